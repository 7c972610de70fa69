//! What can never work, wherever the player goes: a lock with no key, a count with too few senders.

use std::collections::{BTreeSet, HashMap, HashSet};

use glam::DVec3;

use super::Linter;
use super::wiring::{key_given, key_needed, link_of, most_firings, receivers, signals_needed};
use crate::diag::{Diagnostic, suggestion};
use crate::format::mesh::MESH_EXTENSIONS;
use crate::geom::exact_key;
use crate::level::source::LevelSource;
use crate::level::{Class, Entity, EntityId, Level};
use crate::limits;
use crate::vfs::split_extension;

/// What a level lacks even on the hardest difficulty, with everything in reach.
pub struct Shortages {
    /// The keys that the level does have, in lower case.
    keys: BTreeSet<String>,
    /// Those whose key it does not have.
    pub keyless: Vec<EntityId>,
    /// Those that get too few signals, each with the most that it gets.
    pub unsignalled: Vec<(EntityId, u32)>,
}

impl Shortages {
    pub fn find(level: &Level) -> Self {
        let all = level.entities.iter();
        let keys: BTreeSet<String> = all
            .clone()
            .filter_map(|(_, entity)| key_given(level, entity))
            .collect();
        let lacks_key = |entity| key_needed(entity).is_some_and(|key| !keys.contains(key));
        let keyless = all.filter(|(_, entity)| lacks_key(entity));
        Self {
            keyless: keyless.map(|(id, _)| id).collect(),
            unsignalled: unsignalled(level),
            keys,
        }
    }
}

fn unsignalled(level: &Level) -> Vec<(EntityId, u32)> {
    let all = level.entities.iter();
    let mut signals = vec![0u32; all.clone().count()];
    for (_, sender) in all.clone() {
        let firings = most_firings(level, sender);
        for id in receivers(sender) {
            signals[id.index()] = signals[id.index()].saturating_add(firings);
        }
    }
    let has_enough =
        |(id, entity): &(EntityId, &Entity)| signals[id.index()] >= signals_needed(entity);
    // Linked movers work if one of them does, and are one fault if none does.
    let working = all.clone().filter(has_enough);
    let mut settled_links: HashSet<&str> = working.filter_map(|(_, one)| link_of(one)).collect();
    let destinations = destinations(level);
    let mut short = Vec::new();
    for (id, entity) in all.filter(|one| !has_enough(one)) {
        let count = signals[id.index()];
        let is_marker = count == 0 && destinations.contains(&exact_key(entity.pose.at));
        // One that has a hint for the player, and that nothing targets, is meant to stay shut.
        let is_scenery = count == 0 && entity.as_mover().is_some_and(|mover| mover.hint.is_some());
        let stays_hidden = entity.is_hidden && count == 0;
        let is_settled = link_of(entity).is_some_and(|link| !settled_links.insert(link));
        if !is_marker && (stays_hidden || !(is_settled || is_scenery)) {
            short.push((id, count));
        }
    }
    short
}

/// Where teleporters lead. A relay or a hidden thing may be there only to mark such a place.
fn destinations(level: &Level) -> HashSet<[u64; 3]> {
    let destination = |(_, entity): (EntityId, &Entity)| match entity.class {
        Class::Teleporter(pad) if pad.to != DVec3::ZERO => Some(exact_key(pad.to)),
        _ => None,
    };
    level.entities.iter().filter_map(destination).collect()
}

impl Linter<'_> {
    pub fn locked_with_no_key(&self, shortages: &Shortages) -> Vec<Diagnostic> {
        let known: Vec<&str> = shortages.keys.iter().map(String::as_str).collect();
        let warnings = shortages.keyless.iter().filter_map(|&id| {
            let entity = &self.level.entities[id];
            let key = key_needed(entity)?;
            let hint = match known[..] {
                [] => "place a [[pickup]] that gives it".into(),
                _ => suggestion(key, &known),
            };
            let message = format!("it is locked, and the level has no `{key}` key; {hint}");
            Some(self.blame_entry_at(entity.source_offset, "key", message))
        });
        warnings.take(limits::ERRORS).collect()
    }

    pub fn never_set_off(&self, shortages: &Shortages) -> Vec<Diagnostic> {
        let warnings = shortages.unsignalled.iter().map(|&(id, count)| {
            let entity = &self.level.entities[id];
            let (start, needs) = (entity.source_offset, signals_needed(entity));
            let too_few = format!("it needs {needs} signals, and gets {count}");
            let message = match count {
                0 => "nothing sets it off; put its `name` in the `targets` of something".into(),
                _ if entity.is_hidden => format!("{too_few}; the first only reveals it"),
                _ => too_few,
            };
            match entity.class {
                _ if entity.is_hidden => self.blame_entry_at(start, "hidden", message),
                _ if count > 0 => self.blame_entry_at(start, "needs", message),
                Class::Mover(_) => self.blame_entry_at(start, "opens", message),
                _ => self.text.problem_at(start, message),
            }
        });
        warnings.take(limits::ERRORS).collect()
    }

    pub fn exits_to_nowhere(&self, source: &LevelSource) -> Vec<Diagnostic> {
        self.blame_exits(|next| lack_of(next, source))
    }

    /// Blames each exit for whose next level `fault_of` has a message.
    pub fn blame_exits(&self, fault_of: impl Fn(&str) -> Option<String>) -> Vec<Diagnostic> {
        let mut faults = HashMap::new();
        let warnings = self.placements.exit.iter().filter_map(|entry| {
            let name = entry.get_ref().next.as_ref()?;
            let fault = faults.entry(name).or_insert_with(|| fault_of(name));
            Some(self.blame(entry, "next", fault.clone()?))
        });
        warnings.take(limits::ERRORS).collect()
    }
}

/// What to warn of, if no level called `name` can be reached from `source`.
fn lack_of(name: &str, source: &LevelSource) -> Option<String> {
    source.neighbour(name).and_then(|next| next.open()).err()?;
    let names = source.level_names();
    let known: Vec<&str> = names.iter().map(String::as_str).collect();
    let hint = match split_extension(name) {
        (stem, extension) if MESH_EXTENSIONS.contains(&extension.as_str()) => {
            format!("leave out the extension: `{stem}`")
        }
        _ => suggestion(name, &known),
    };
    Some(format!(
        "the exit leads to `{name}`, and there is no such level; {hint}"
    ))
}
