//! Decides what each thing becomes.

use glam::DVec3;

use super::classes::doors::{self, DoorGroups};
use super::classes::{actors, lamps, plats, triggers};
use super::entry::EntryBuilder;
use super::faults::Faults;
use super::rules::{Meaning, QuakeRules};
use super::thing::MapThing;
use super::wiring::Wiring;
use crate::format::Difficulties;
use crate::format::mesh::{MESH_EXTENSIONS, OpenSibling};
use crate::format::placements::EntityType;
use crate::geom::Bounds;

/// The most solid things that each monster and item is tried against, which keeps the work linear.
const MOST_SUPPORTS: usize = 4096;

pub enum Translation {
    Nothing,
    /// Its faces are part of the level.
    Wall,
    Entry(EntryBuilder),
}

pub struct Translator<'a> {
    world: MapThing<'a>,
    rules: &'a QuakeRules,
    open: OpenSibling<'a>,
    pub wiring: Wiring<'a>,
    doors: DoorGroups,
    /// The one of Quake's starts that is used.
    pub start: Option<MapThing<'a>>,
    /// The brushes that may move or go, where they begin.
    supports: Vec<Bounds>,
}

fn is_ever_there(thing: &MapThing) -> bool {
    thing.difficulties().iter().next().is_some()
}

impl<'a> Translator<'a> {
    pub fn new(
        world: MapThing<'a>,
        things: &[MapThing<'a>],
        rules: &'a QuakeRules,
        has_own_start: bool,
        open: OpenSibling<'a>,
    ) -> Self {
        let present: Vec<MapThing> = things.iter().copied().filter(is_ever_there).collect();
        let first = |meaning: Meaning| things.iter().find(|thing| *thing.meaning == meaning);
        let start = first(Meaning::Start).or(first(Meaning::SpareStart));
        let mut translator = Self {
            world,
            rules,
            open,
            wiring: Wiring::new(things),
            doors: DoorGroups::find(&present),
            start: start.copied().filter(|_| !has_own_start),
            supports: Vec::new(),
        };
        let supports = present
            .iter()
            .flat_map(|thing| translator.brushes_at_first(thing));
        translator.supports = supports.take(MOST_SUPPORTS).collect();
        translator
    }

    pub fn translation(&self, thing: &MapThing<'a>, faults: &mut Faults) -> Translation {
        let is_start = self
            .start
            .is_some_and(|start| start.entity.object == thing.entity.object);
        if is_start {
            return Translation::Entry(actors::start(thing));
        }
        if !is_ever_there(thing) && *thing.meaning != Meaning::Lamp {
            return Translation::Nothing;
        }
        for name in self.wiring.dangling(thing) {
            faults.dangling_targets.note(name, thing.entity.line);
        }
        let brushes = thing.entity.bounds;
        let of_brushes = brushes.and_then(|bounds| self.entry_of_brushes(thing, bounds, faults));
        match (
            of_brushes.or_else(|| self.entry_of_point(thing)),
            thing.meaning,
        ) {
            (Some(entry), _) => Translation::Entry(entry),
            (None, Meaning::Wall | Meaning::Train) if brushes.is_some() => Translation::Wall,
            (None, _) => Translation::Nothing,
        }
    }

    fn entry_of_brushes(
        &self,
        thing: &MapThing,
        bounds: Bounds,
        faults: &mut Faults,
    ) -> Option<EntryBuilder> {
        Some(match thing.meaning {
            Meaning::Wall if self.may_go(thing) => {
                EntryBuilder::new(EntityType::Prop).with("drop", false)
            }
            Meaning::Door => self.doors.door(thing, bounds, self.rules)?,
            Meaning::SecretDoor => doors::secret_door(thing, bounds),
            Meaning::Button => doors::button(thing, bounds),
            Meaning::Plat => plats::plat(thing, bounds),
            Meaning::Train => plats::train(thing, &self.wiring.chain_from(thing))?,
            Meaning::Once | Meaning::Multiple => triggers::trigger(thing, bounds),
            Meaning::Secret => triggers::secret(thing, bounds),
            Meaning::Teleporter => {
                triggers::teleporter(thing, bounds, &self.wiring.target_of(thing)?)
            }
            Meaning::Push => triggers::push(thing, bounds),
            Meaning::Hurt => triggers::hurt(thing, bounds),
            Meaning::Exit => EntryBuilder::volume(EntityType::Exit, bounds)
                .with_optional("next", self.next_level(thing, faults)),
            _ => return None,
        })
    }

    fn entry_of_point(&self, thing: &MapThing) -> Option<EntryBuilder> {
        Some(match thing.meaning {
            Meaning::Lamp if !lamps::is_celestial(thing) && thing.word("_surface").is_none() => {
                self.lamp(thing)
            }
            Meaning::Relay | Meaning::Counter | Meaning::Once | Meaning::Multiple
                if self.wiring.is_targeted(thing) =>
            {
                triggers::relay(thing)
            }
            Meaning::Enemy(kind) => {
                actors::enemy(thing, kind, &self.wiring.chain_from(thing), &self.supports)
            }
            Meaning::Pickup(kind) => actors::pickup(thing, kind, self.rules, &self.supports),
            Meaning::Prop(kind) => actors::prop(thing, kind, self.rules),
            _ => return None,
        })
    }

    pub fn lamp(&self, thing: &MapThing) -> EntryBuilder {
        lamps::lamp(thing, &self.world, &self.wiring, self.rules)
    }

    fn may_go(&self, wall: &MapThing) -> bool {
        self.wiring.is_killed(wall) || wall.difficulties() != Difficulties::default()
    }

    /// `None` if there is no such level, so that the exit wins the game.
    fn next_level(&self, exit: &MapThing, faults: &mut Faults) -> Option<String> {
        let name = exit.word("map")?;
        let exists =
            |extension: &&str| (self.open)(&format!("{name}.{extension}"), "levels").is_some();
        if MESH_EXTENSIONS.iter().any(exists) {
            return Some(name.into());
        }
        faults.missing_levels.note(name, exit.entity.line);
        None
    }

    /// A train is built anywhere, and is moved to the start of its path.
    pub fn offset_of_faces(&self, thing: &MapThing) -> DVec3 {
        match (thing.meaning, thing.entity.bounds) {
            (Meaning::Train, Some(bounds)) => {
                plats::offset_to_start(bounds, &self.wiring.chain_from(thing))
            }
            _ => DVec3::ZERO,
        }
    }

    /// None, unless it is solid and may move or go.
    fn brushes_at_first(&self, thing: &MapThing) -> Vec<Bounds> {
        let offset = match (thing.meaning, thing.entity.bounds) {
            (Meaning::Door, Some(bounds)) => doors::offset_at_rest(thing, bounds),
            (Meaning::Plat, Some(bounds)) if thing.name().is_none() => {
                plats::descent(thing, bounds)
            }
            (Meaning::Plat | Meaning::SecretDoor | Meaning::Button | Meaning::Train, _) => {
                self.offset_of_faces(thing)
            }
            (Meaning::Wall, _) if self.may_go(thing) => DVec3::ZERO,
            _ => return Vec::new(),
        };
        let brushes = thing.entity.brush_bounds.iter();
        brushes.map(|brush| brush.moved(offset)).collect()
    }
}
