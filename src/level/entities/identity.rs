//! Recognises an entity in another version of its level.
//!
//! Authors write no ids, so an entity is known by what its entry says: its type, its kind, its name
//! and its position. The order of the entries counts only between exact twins.

use std::collections::HashMap;
use std::hash::Hash;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{Entities, EntityId};
use crate::format::placements::EntityType;
use crate::geom::exact_key;

/// Metres. An unnamed entity that is moved further than this counts as a new one.
const LONGEST_MOVE: f64 = 3.0;
/// Pairs compared in one group of look-alikes. Past this, those that moved count as new.
const MOST_COMPARISONS: usize = 1_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    #[serde(rename = "type")]
    pub entity_type: EntityType,
    /// In lower case, as is the name. Empty for a type that has no kinds.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub kind: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// As written, before it is dropped to the floor.
    pub at: DVec3,
}

impl Identity {
    /// Its kind, or else its type.
    pub fn label(&self) -> &str {
        match self.kind.as_str() {
            "" => self.entity_type.key(),
            kind => kind,
        }
    }
}

impl Entities {
    pub fn identities(&self) -> Vec<Identity> {
        self.iter().map(|(_, one)| one.identity.clone()).collect()
    }

    /// For each of `earlier`, the entity that it has become, unless it was removed.
    pub fn recognise(&self, earlier: &[Identity]) -> Vec<Option<EntityId>> {
        let mut matcher = Matcher {
            earlier,
            entities: self,
            matches: vec![None; earlier.len()],
            is_taken: vec![false; self.0.len()],
        };
        matcher.pair(|one| Some((one.name.clone(), exact_key(one.at))), 0.0);
        matcher.pair(|one| Some(exact_key(one.at)), 0.0);
        matcher.pair(|one| one.name.clone(), f64::INFINITY);
        matcher.pair(|_| Some(()), LONGEST_MOVE);
        matcher.matches
    }
}

struct Matcher<'a> {
    earlier: &'a [Identity],
    entities: &'a Entities,
    matches: Vec<Option<EntityId>>,
    is_taken: Vec<bool>,
}

impl Matcher<'_> {
    /// Pairs off the unmatched that agree in type, kind and `key`, and are within `metres`.
    fn pair<Key: Hash + Eq>(&mut self, key: impl Fn(&Identity) -> Option<Key>, metres: f64) {
        let group_of = |one: &Identity| Some((one.entity_type, one.kind.clone(), key(one)?));
        let mut groups: HashMap<_, (Vec<usize>, Vec<EntityId>)> = HashMap::new();
        for (index, identity) in self.earlier.iter().enumerate() {
            if let (None, Some(group)) = (self.matches[index], group_of(identity)) {
                groups.entry(group).or_default().0.push(index);
            }
        }
        for (id, entity) in self.entities.iter() {
            if let (false, Some(group)) = (self.is_taken[id.index()], group_of(&entity.identity)) {
                groups.entry(group).or_default().1.push(id);
            }
        }
        // No entity is in two groups, so the order of the groups changes nothing.
        for (old, new) in groups.into_values() {
            if metres == 0.0 {
                old.into_iter().zip(new).for_each(|pair| self.join(pair));
            } else if old.len() * new.len() <= MOST_COMPARISONS {
                self.pair_nearest_first(&old, &new, metres);
            }
        }
    }

    fn pair_nearest_first(&mut self, old: &[usize], new: &[EntityId], metres: f64) {
        let mut pairs = Vec::new();
        for &index in old {
            for &id in new {
                let distance = self.earlier[index]
                    .at
                    .distance(self.entities[id].identity.at);
                pairs.extend((distance <= metres).then_some((distance, (index, id))));
            }
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        pairs.into_iter().for_each(|(_, pair)| self.join(pair));
    }

    /// Does nothing if either is matched already.
    fn join(&mut self, (index, id): (usize, EntityId)) {
        if self.matches[index].is_none() && !self.is_taken[id.index()] {
            self.matches[index] = Some(id);
            self.is_taken[id.index()] = true;
        }
    }
}
