//! Which things name which: `target`, `killtarget` and the chains of corners.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::entry::{EntryBuilder, number};
use super::rules::Meaning;
use super::thing::MapThing;
use crate::format::Difficulties;
use crate::format::placements::EntityType;

/// Quake has only the first of each. The rest are its mods'.
const TARGET_KEYS: [&str; 4] = ["target", "target2", "target3", "target4"];
const KILL_KEYS: [&str; 2] = ["killtarget", "killtarget2"];
/// In one path or patrol.
const MOST_CORNERS: usize = 256;
/// Seconds: one tick. Relays that pass a signal round in a ring are refused unless it takes time.
const RELAY_PAUSE: f64 = 1.0 / 60.0;

pub struct Wiring<'a> {
    /// The first that has each name.
    named: HashMap<&'a str, MapThing<'a>>,
    targeted: HashSet<&'a str>,
    killed: HashSet<&'a str>,
}

/// The corners that follow each other from a thing's `target`.
pub struct Chain<'a> {
    pub corners: Vec<MapThing<'a>>,
    /// The index of the corner that follows the last, if any does.
    pub loops_to: Option<usize>,
}

/// The names of the things that have an entry.
#[derive(Default)]
pub struct PlacedNames<'a> {
    pub all: HashSet<&'a str>,
    pub relays: HashSet<&'a str>,
}

fn names_in<'a>(thing: &MapThing<'a>, keys: &[&str]) -> Vec<&'a str> {
    keys.iter().filter_map(|key| thing.word(key)).collect()
}

impl<'a> Wiring<'a> {
    pub fn new(things: &[MapThing<'a>]) -> Self {
        let named = things
            .iter()
            .rev()
            .filter_map(|thing| Some((thing.name()?, *thing)));
        let all_in = |keys: &[&str]| {
            things
                .iter()
                .flat_map(|thing| names_in(thing, keys))
                .collect()
        };
        Self {
            named: named.collect(),
            targeted: all_in(&TARGET_KEYS),
            killed: all_in(&KILL_KEYS),
        }
    }

    pub fn target_of(&self, thing: &MapThing) -> Option<MapThing<'a>> {
        self.named.get(thing.word("target")?).copied()
    }

    pub fn is_targeted(&self, thing: &MapThing) -> bool {
        thing
            .name()
            .is_some_and(|name| self.targeted.contains(name))
    }

    pub fn is_killed(&self, thing: &MapThing) -> bool {
        thing.name().is_some_and(|name| self.killed.contains(name))
    }

    pub fn chain_from(&self, thing: &MapThing) -> Chain<'a> {
        let next_after = |thing: &MapThing| {
            self.target_of(thing)
                .filter(|next| *next.meaning == Meaning::Corner)
        };
        let (mut corners, mut next) = (Vec::<MapThing>::new(), next_after(thing));
        while let Some(corner) = next.filter(|_| corners.len() < MOST_CORNERS) {
            let is_same = |met: &MapThing| met.entity.object == corner.entity.object;
            if let loops_to @ Some(_) = corners.iter().position(is_same) {
                return Chain { corners, loops_to };
            }
            next = next_after(&corner);
            corners.push(corner);
        }
        Chain {
            corners,
            loops_to: None,
        }
    }

    /// The names that `thing` refers to and that nothing has.
    pub fn dangling(&self, thing: &MapThing<'a>) -> BTreeSet<&'a str> {
        let names = [names_in(thing, &TARGET_KEYS), names_in(thing, &KILL_KEYS)].concat();
        names
            .into_iter()
            .filter(|name| !self.named.contains_key(name))
            .collect()
    }
}

/// Adds the keys that all tables share.
pub fn connected(entry: EntryBuilder, thing: &MapThing, placed: &PlacedNames) -> EntryBuilder {
    // A lamp is baked whatever its flags, and its `target` and `delay` mean other things.
    match entry.entity_type {
        EntityType::Player => return entry,
        EntityType::Light => return entry.with_optional("name", thing.name()),
        _ => {}
    }
    let present = |keys: &[&str]| {
        let mut names = names_in(thing, keys);
        names.retain(|name| placed.all.contains(name));
        Some(names).filter(|names| !names.is_empty())
    };
    let is_target_a_place = matches!(thing.meaning, Meaning::Teleporter | Meaning::Train);
    let targets = present(&TARGET_KEYS[usize::from(is_target_a_place)..]);
    let is_chained = entry.entity_type == EntityType::Relay
        && targets
            .iter()
            .flatten()
            .any(|name| placed.relays.contains(name));
    let delay = thing
        .positive("delay")
        .or(is_chained.then_some(RELAY_PAUSE));
    let difficulties = Some(thing.difficulties()).filter(|&some| some != Difficulties::default());
    let difficulties = difficulties.map(|some| Vec::<&str>::from_iter(some.iter().map(Into::into)));
    // A door's is its hint.
    let message = thing
        .message()
        .filter(|_| entry.entity_type != EntityType::Door);
    entry
        .with_optional("name", thing.name())
        .with_optional("targets", targets)
        .with_optional("removes", present(&KILL_KEYS))
        .with_optional("delay", delay.map(number))
        .with_optional("difficulties", difficulties)
        .with_optional("message", message)
}
