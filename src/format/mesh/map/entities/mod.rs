//! Turns Quake's things into entries of our own tables, by the rules that its game code gives them.
//!
//! Nothing that a thing says refuses the map. What cannot be used is left out, and listed in one
//! warning for each sort of fault.

mod classes;
mod entry;
mod faults;
mod rules;
#[cfg(test)]
mod tests;
mod thing;
mod translator;
mod wiring;

use std::collections::HashSet;

use glam::DVec3;
use toml::Table;

use self::classes::{actors, lamps, world};
use self::entry::{EntryBuilder, triple};
use self::faults::Faults;
use self::rules::{Meaning, QuakeRules};
use self::thing::{MapThing, flags_of};
use self::translator::{Translation, Translator};
use self::wiring::{PlacedNames, connected};
use super::entity::MapEntity;
use super::fill_in;
use super::own::is_ours;
use crate::diag::Diagnostic;
use crate::format::mesh::{ImportedObject, ImportedScene, OpenSibling};
use crate::format::placements::EntityType;
use crate::vfs::File;

/// Copies of lamps that have a `_surface`, in all.
const MOST_SURFACE_LAMPS: usize = 1024;
const MOST_SURFACES: usize = 64;

/// The first of `entities` is `worldspawn`. Those of our own classes have their entries already.
/// Returns the level's settings.
pub fn translate(
    entities: &[MapEntity],
    scene: &mut ImportedScene,
    file: &File,
    open: OpenSibling,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Table, Diagnostic> {
    let Some((world, others)) = entities.split_first() else {
        return Ok(Table::new());
    };
    let (rules, mut faults) = (QuakeRules::open(open)?, Faults::default());
    let classify = |entity| classified(entity, &rules, &mut faults);
    let things: Vec<MapThing> = others.iter().map(classify).collect();
    let has_own_start = scene
        .objects
        .iter()
        .any(|object| object.entity_type == Some(EntityType::Player));
    let world = MapThing {
        entity: world,
        meaning: &Meaning::Wall,
    };
    let translator = Translator::new(world, &things, &rules, has_own_start, open);

    let quakes = things.iter().filter(|thing| !is_ours(thing.entity));
    let mut translations: Vec<_> = quakes
        .map(|thing| (*thing, translator.translation(thing, &mut faults)))
        .collect();
    drop_shapeless(&mut translations, scene);
    let mut placed = placed_names(&translations);
    let ours = things.iter().filter(|thing| is_ours(thing.entity));
    placed.all.extend(ours.filter_map(MapThing::name));
    add_surface_lamps(scene, &things, &translator);
    place(scene, translations, &placed, &translator);

    if let Some(start) = &translator.start {
        add_first_pickups(scene, start, &rules);
    }
    warnings.extend(faults.warnings(file));

    let mut settings = world::settings(&world, &things, &translator.wiring);
    if !has_own_start {
        fill_in(&mut settings, world::defaults(&things, &rules));
    }
    Ok(settings)
}

fn classified<'a>(
    entity: &'a MapEntity,
    rules: &'a QuakeRules,
    faults: &mut Faults,
) -> MapThing<'a> {
    if is_ours(entity) {
        let meaning = &Meaning::Nothing;
        return MapThing { entity, meaning };
    }
    let (class, flags) = (entity.classname(), flags_of(entity));
    let meaning = rules.classes.of(class, flags).unwrap_or_else(|| {
        faults.unknown_classes.note(class, entity.line);
        rules.stand_ins.of(class, flags).unwrap_or(&Meaning::Wall)
    });
    MapThing { entity, meaning }
}

/// An entry with no `at` takes its place and its shape from its faces, and its brushes may have none.
fn drop_shapeless(translations: &mut [(MapThing, Translation)], scene: &ImportedScene) {
    let shaped: HashSet<u32> = scene.mesh.faces.iter().map(|face| face.object).collect();
    for (thing, translation) in translations {
        let needs_faces =
            matches!(translation, Translation::Entry(entry) if !entry.keys.contains_key("at"));
        if needs_faces && !shaped.contains(&thing.entity.object) {
            *translation = Translation::Nothing;
        }
    }
}

fn placed_names<'a>(translations: &[(MapThing<'a>, Translation)]) -> PlacedNames<'a> {
    let mut placed = PlacedNames::default();
    for (thing, translation) in translations {
        if let (Translation::Entry(entry), Some(name)) = (translation, thing.name()) {
            placed.all.insert(name);
            placed
                .relays
                .extend((entry.entity_type == EntityType::Relay).then_some(name));
        }
    }
    placed
}

/// Gives each thing's object its entry, and moves or drops its faces.
fn place(
    scene: &mut ImportedScene,
    translations: Vec<(MapThing, Translation)>,
    placed: &PlacedNames,
    translator: &Translator,
) {
    // `None` for an object whose faces go.
    let mut offsets = vec![Some(DVec3::ZERO); scene.objects.len()];
    for (thing, translation) in translations {
        let (index, offset) = (
            thing.entity.object as usize,
            translator.offset_of_faces(&thing),
        );
        let object = &mut scene.objects[index];
        object.pivot += offset;
        offsets[index] = (!matches!(translation, Translation::Nothing)).then_some(offset);
        match translation {
            Translation::Entry(entry) => {
                object.entity_type = Some(entry.entity_type);
                object.keys = connected(entry, &thing, placed).lines();
            }
            // An empty that is called `trigger_once` would be taken for a misspelt thing.
            Translation::Nothing => object.name.clear(),
            Translation::Wall => {}
        }
    }
    scene.mesh.faces.retain_mut(|face| {
        let offset = offsets[face.object as usize];
        for corner in &mut face.corners {
            corner.position += offset.unwrap_or_default();
        }
        offset.is_some()
    });
}

fn add_surface_lamps(scene: &mut ImportedScene, things: &[MapThing], translator: &Translator) {
    let lamps = things
        .iter()
        .filter(|thing| *thing.meaning == Meaning::Lamp);
    let templates = lamps.filter_map(|lamp| Some((lamp, lamp.word("_surface")?)));
    let mut allowance = MOST_SURFACE_LAMPS;
    for (lamp, texture) in templates.take(MOST_SURFACES) {
        let entry = translator.lamp(lamp).with("on", true);
        for at in lamps::places_on(scene, lamp, texture, allowance) {
            add_beside(scene, lamp, &entry.clone().with("at", triple(at)));
            allowance -= 1;
        }
    }
}

/// What the player starts with lies at their feet.
fn add_first_pickups(scene: &mut ImportedScene, start: &MapThing, rules: &QuakeRules) {
    for kind in &rules.start_with {
        let pickup = actors::of_kind(EntityType::Pickup, kind, actors::feet_at_start(start));
        add_beside(scene, start, &pickup.with("drop", false));
    }
}

/// Adds an entry that has no thing of its own. Any fault in it is laid to `cause`.
fn add_beside(scene: &mut ImportedScene, cause: &MapThing, entry: &EntryBuilder) {
    scene.add_object(ImportedObject {
        name: cause.entity.classname().into(),
        entity_type: Some(entry.entity_type),
        keys: entry.lines(),
        line: Some(cause.entity.line),
        ..ImportedObject::default()
    });
}
