//! Gives each kind of prop, enemy and pickup a class, and a model that TrenchBroom can show.

use glam::{DVec3, Vec3, dvec3};
use image::{Rgba, RgbaImage};

use super::Files;
use super::textures::png;
use crate::assets::{AssetLoader, Model, TextureId, Textures};
use crate::diag::{Diagnostic, Diagnostics, SourceLocation};
use crate::format::mesh::map::{KindClass, UNITS_PER_METRE};
use crate::format::mesh::{Face, ImportedMaterial, ImportedScene, ac3d};
use crate::format::placements::EntityType;
use crate::vfs::Vfs;

/// The editor's models have a folder of their own, so that a mod's `models` do not replace them.
const MODELS: &str = "editor";
/// TrenchBroom takes +z to be a model's front, and ours is -z.
const HALF_TURN: DVec3 = dvec3(-1.0, 1.0, -1.0);
const FOLDERS: [(EntityType, &str); 3] = [
    (EntityType::Enemy, "assets/enemies"),
    (EntityType::Pickup, "assets/pickups"),
    (EntityType::Prop, "assets/props"),
];

/// Also returns the warnings.
pub fn classes(
    game: &Vfs,
    files: &mut Files,
) -> Result<(Vec<KindClass>, Vec<Diagnostic>), Diagnostics> {
    let mut loader = AssetLoader::new(game);
    // A pickup may name a weapon.
    loader.equip_player()?;
    let mut classes = Vec::new();
    for (entity_type, folder) in FOLDERS {
        for name in game.stems_in(folder, &["toml"]) {
            let text = game.read(&format!("{folder}/{name}.toml"))?.text();
            let location = SourceLocation {
                text: &text,
                line: 1,
            };
            if !name
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
            {
                let message =
                    "this kind has no class, whose name takes only letters, digits, `_` and `-`";
                loader
                    .warnings
                    .push(Diagnostic::in_file(&text.name, message));
                continue;
            }
            let model = match entity_type {
                EntityType::Enemy => loader
                    .enemy_kind(&name, location)
                    .map(|id| loader.catalog.enemies[id].model),
                EntityType::Pickup => loader
                    .pickup_kind(&name, location)
                    .map(|id| loader.catalog.pickups[id].model),
                _ => loader
                    .prop_kind(&name, location)
                    .map(|id| loader.catalog.props[id].model),
            };
            let model = &loader.catalog[model?];
            let path = format!("{MODELS}/{}_{name}.ac", entity_type.key());
            add_model(model, &loader.catalog.textures, &path, files)?;
            classes.push(KindClass {
                entity_type,
                name,
                description: opening_comment(&text.contents),
                model: path,
                bounds: model.bounds(),
            });
        }
    }
    Ok((classes, loader.warnings))
}

fn opening_comment(toml: &str) -> String {
    let lines = toml.lines().filter(|line| !line.starts_with("#:"));
    let lines = lines.map_while(|line| line.strip_prefix('#'));
    lines.map(str::trim).collect::<Vec<_>>().join(" ")
}

/// Writes it in the map's units, whatever format it came in, with its textures beside it.
fn add_model(
    model: &Model,
    textures: &Textures,
    path: &str,
    files: &mut Files,
) -> Result<(), Diagnostic> {
    let mut scene = ImportedScene::from_faces(Vec::new(), Vec::new());
    for (index, surface) in (0..).zip(&model.surfaces) {
        let polygons = model
            .tree
            .polygons
            .iter()
            .filter(|polygon| polygon.surface == index);
        let Some(first) = polygons.clone().next() else {
            continue;
        };
        let texture = add_skin(surface.texture, first.corners[0].color, textures, files)?;
        let material = scene.mesh.add_material(ImportedMaterial {
            name: texture.clone(),
            texture: Some(texture),
            ..ImportedMaterial::default()
        });
        scene.mesh.faces.extend(polygons.map(|polygon| Face {
            corners: polygon.corners.clone(),
            material,
            object: 0,
            two_sided: false,
        }));
    }
    for corner in scene
        .mesh
        .faces
        .iter_mut()
        .flat_map(|face| &mut face.corners)
    {
        corner.position *= HALF_TURN * UNITS_PER_METRE;
        corner.normal = corner.normal.map(|normal| normal * HALF_TURN);
    }
    let mut text = String::new();
    ac3d::write(&scene, &mut text).map_err(|error| Diagnostic::in_file(path, error))?;
    files.insert(format!("assets/{path}"), text.into());
    Ok(())
}

/// Returns its file's name. TrenchBroom draws no colour but a texture's, so a plain `color` gets one.
fn add_skin(
    id: TextureId,
    color: Vec3,
    textures: &Textures,
    files: &mut Files,
) -> Result<String, Diagnostic> {
    let texture = textures.get(id);
    let (name, image) = match texture.image().filter(|_| id != TextureId::WHITE) {
        Some(image) => (format!("{:016x}.png", texture.hash), image),
        None => {
            let [red, green, blue] = (color * 255.0).to_array().map(|level| level as u8);
            let plain = RgbaImage::from_pixel(1, 1, Rgba([red, green, blue, u8::MAX]));
            (format!("{red:02x}{green:02x}{blue:02x}.png"), plain.into())
        }
    };
    files.insert(format!("assets/{MODELS}/{name}"), png(&name, &image)?);
    Ok(name)
}
