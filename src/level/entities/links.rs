//! Turns the names in entries into ids, once every entity is spawned.

use std::collections::{BTreeMap, BTreeSet};

use super::{Class, Entity, EntityId};
use crate::diag::{Diagnostic, SourceLocation};
use crate::limits;

/// By lower-case name, which several may share. A broken entry's name is known, but has no id.
pub type Names = BTreeMap<String, Vec<EntityId>>;

/// The names that one entry refers to.
pub struct References<'a> {
    /// `None` if the entry is broken. Its names are still checked.
    pub from: Option<EntityId>,
    pub location: SourceLocation<'a>,
    pub targets: &'a [String],
    pub shut_targets: &'a [String],
    pub removes: &'a [String],
    pub destination: Option<&'a str>,
}

pub fn link(
    entities: &mut [Entity],
    names: &Names,
    all: &[References],
    errors: &mut Vec<Diagnostic>,
) {
    for references in all {
        let mut look_up = |name: &str| match names.get(&name.to_lowercase()) {
            Some(ids) => ids.as_slice(),
            None => {
                if errors.len() < limits::ERRORS {
                    errors.push(references.location.unknown(name, "names", names.keys()));
                }
                &[]
            }
        };
        let lists = [
            references.targets,
            references.shut_targets,
            references.removes,
        ];
        let [targets, shut_targets, removes]: [Vec<EntityId>; 3] = lists.map(|list| {
            list.iter()
                .flat_map(|name| look_up(name))
                .copied()
                .collect()
        });
        let arrival = references
            .destination
            .and_then(|name| look_up(name).first());
        let arrival = arrival.map(|id| entities[id.index()].pose.at);
        let Some(id) = references.from else { continue };
        for removed in &removes {
            entities[removed.index()].is_removable = true;
        }
        let entity = &mut entities[id.index()];
        entity.action.targets = targets;
        entity.action.removes = removes;
        match (&mut entity.class, arrival) {
            (Class::Mover(mover), _) => mover.shut_targets = shut_targets,
            (Class::Teleporter(teleporter), Some(point)) => teleporter.to = point,
            _ => {}
        }
    }
    if let Some(circle) = instant_loop(entities) {
        let name = |id: &EntityId| {
            entities[id.index()]
                .identity
                .name
                .clone()
                .unwrap_or_default()
        };
        let names: Vec<String> = circle.iter().chain(circle.first()).map(name).collect();
        let message = format!(
            "these relays set each other off for ever: {}; give one a `delay`",
            names.join(" -> ")
        );
        let first = all
            .iter()
            .find(|entry| entry.from == circle.first().copied());
        errors.extend(first.map(|entry| entry.location.problem(message)));
    }
}

/// Relays with no delay that lead back to themselves, in order, found by a depth-first search.
fn instant_loop(entities: &[Entity]) -> Option<Vec<EntityId>> {
    let is_instant = |id: &EntityId| {
        let entity = &entities[id.index()];
        matches!(entity.class, Class::Relay(_)) && entity.action.delay <= 0.0
    };
    let next_of = |id: EntityId| entities[id.index()].action.targets.iter().copied();
    let (mut met, mut on_path) = (BTreeSet::new(), BTreeSet::new());
    for start in (0..entities.len())
        .map(EntityId::from_index)
        .filter(is_instant)
    {
        let mut path = Vec::from_iter(met.insert(start).then(|| (start, next_of(start))));
        while let Some((id, untried)) = path.last_mut() {
            on_path.insert(*id);
            match untried.find(is_instant) {
                Some(next) if on_path.contains(&next) => {
                    let ids = path.iter().map(|(id, _)| *id);
                    return Some(ids.skip_while(|&id| id != next).collect());
                }
                Some(next) => path.extend(met.insert(next).then(|| (next, next_of(next)))),
                None => {
                    on_path.remove(id);
                    path.pop();
                }
            }
        }
    }
    None
}
