//! Quake's `.map` files, in the standard and Valve 220 forms, as TrenchBroom saves them.
//!
//! A map has no polygons. It is a list of entities, of which some hold brushes: convex solids that
//! are given by their planes. [`read`] is the whole way from there to a scene.

mod brushes;
mod entities;
mod entity;
mod faces;
mod own;
#[cfg(any(test, fuzzing))]
pub mod samples;
mod solids;
mod source;
mod space;
mod style;
#[cfg(test)]
mod tests;
mod textures;

use glam::DVec3;
use toml::{Table, Value};

use self::brushes::BrushEntity;
use self::entity::MapEntity;
use self::solids::{Budget, Solids};
use self::textures::{MapMaterials, MapTextures};
use super::{ImportedObject, ImportedScene, OpenSibling};
use crate::diag::Diagnostic;
use crate::format::placements::Role;
use crate::limits;
use crate::vfs::File;

pub use own::{KindClass, write_fgd};
pub use space::UNITS_PER_METRE;

/// The index of the `worldspawn`, among the entities and among the scene's objects.
const WORLD: u32 = 0;

pub fn read(
    file: &File,
    open: OpenSibling,
    warnings: &mut Vec<Diagnostic>,
) -> Result<ImportedScene, Diagnostic> {
    let mut faults = Vec::new();
    let mut source = source::parse(file, &mut faults)?;
    source::drop_omitted(&mut source.entities);
    let wads = source.entities.iter().find_map(|one| one.entity.get("wad"));
    let textures = MapTextures::load(source.textures, wads.unwrap_or_default(), open, warnings);
    let assembled = brushes::assemble(source.entities, &textures.all, &file.name, &mut faults);
    faults.sort_by_key(|fault| fault.line);
    warnings.extend(faults.into_iter().take(limits::ERRORS));

    let mut scene = ImportedScene {
        objects: assembled.iter().map(object_of).collect(),
        ..ImportedScene::default()
    };
    let mut materials = MapMaterials::new(textures);
    let entities = add_faces(assembled, &mut materials, &mut scene, file)?;
    let panorama = materials.add_panorama(&mut scene);
    let missing = materials.finish(&mut scene).into_iter();
    warnings.extend(missing.map(|message| Diagnostic::at(&file.name, entities[0].line, message)));

    let mut settings = own::translate(&entities, &mut scene, &file.name, warnings);
    let quakes = entities::translate(&entities, &mut scene, file, open, warnings)?;
    fill_in(&mut settings, quakes);
    if let Some(image) = panorama {
        fill_in(&mut settings, toml::toml! { sky.texture = image });
    }
    scene.settings = settings.to_string();
    Ok(scene)
}

/// Leaves only what a compiler would keep as the drawn faces of the world.
pub fn keep_only_world(scene: &mut ImportedScene) {
    let mesh = &mut scene.mesh;
    let is_drawn = |material: u32| mesh.materials[material as usize].role != Role::Invisible;
    mesh.faces
        .retain(|face| face.object == WORLD && is_drawn(face.material));
    scene.objects.truncate(1);
    scene.settings.clear();
    let is_worn = |name: &String| {
        mesh.materials
            .iter()
            .any(|one| one.texture.as_ref() == Some(name))
    };
    scene.images.retain(|image| is_worn(&image.name));
}

fn object_of(assembled: &BrushEntity) -> ImportedObject {
    let entity = &assembled.entity;
    let origin = match assembled.brushes.is_empty() {
        true => entity.vector("origin").map(space::point),
        false => assembled.origin.map(|bounds| bounds.centre()),
    };
    let origin = origin.filter(|_| entity.object != WORLD);
    ImportedObject {
        name: entity.classname().to_owned(),
        pivot: origin.unwrap_or_default(),
        has_origin: origin.is_some(),
        line: Some(entity.line),
        ..ImportedObject::default()
    }
}

/// Each entity's brushes bury only one another, since it may move or vanish.
fn add_faces(
    assembled: Vec<BrushEntity>,
    materials: &mut MapMaterials,
    scene: &mut ImportedScene,
    file: &File,
) -> Result<Vec<MapEntity>, Diagnostic> {
    let parts = assembled.into_iter().map(|one| (one.entity, one.brushes));
    let (entities, brushes): (Vec<_>, Vec<_>) = parts.unzip();
    let budget = Budget::new(limits::BRUSH_STEPS);
    for (entity, brushes) in entities.iter().zip(brushes) {
        let refusal = |message: String| Diagnostic::at(&file.name, entity.line, message);
        let solids = Solids::new(brushes);
        let mut pieces = solids.surface(&budget).ok_or_else(|| {
            let limit = limits::BRUSH_STEPS;
            refusal(format!(
                "so many brushes overlap that cutting them takes over {limit} steps, the limit"
            ))
        })?;
        if entity.object == WORLD {
            solids::drop_outside(&mut pieces, &solids, &occupants(&entities));
        }
        let faces = faces::faces_of(pieces, &solids, entity.object, &entities[0], materials);
        scene.mesh.faces.extend(faces);
        if scene.mesh.faces.len() > limits::FACES {
            return Err(refusal(format!(
                "there are over {} faces, the limit",
                limits::FACES
            )));
        }
    }
    Ok(entities)
}

/// Points that have to be inside the map for it to be sealed. A lamp in the void is no sign that
/// anybody goes there.
fn occupants(entities: &[MapEntity]) -> Vec<DVec3> {
    /// Metres. It lifts a point that stands on a floor clear of it.
    const LIFT: DVec3 = DVec3::new(0.0, 0.01, 0.0);
    let counts =
        |entity: &&MapEntity| entity.bounds.is_none() && !entity.classname().contains("light");
    let origins = entities
        .iter()
        .filter(counts)
        .filter_map(|entity| entity.vector("origin"));
    origins.map(|origin| space::point(origin) + LIFT).collect()
}

/// Adds to `settings` whatever of `more` they lack, key by key within a table.
fn fill_in(settings: &mut Table, more: Table) {
    for (key, value) in more {
        match (settings.get_mut(&key), value) {
            (Some(Value::Table(own)), Value::Table(more)) => fill_in(own, more),
            (Some(_), _) => {}
            (None, value) => _ = settings.insert(key, value),
        }
    }
}
