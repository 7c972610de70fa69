//! Works out which entity each state in a save of version 1 belongs to.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::ops::Range;

use glam::DVec3;

use super::{FixtureV1, PickupV1, column_key};
use crate::assets::{Catalog, KindId};
use crate::format::placements::EntityType;
use crate::game::{Activity, Enemy, Inventory, MoverState};
use crate::level::{EntityId, Identity};

/// Entries looked through for the owner of one state, which keeps the work linear.
const LONGEST_SEARCH: usize = 64;

/// The places of the entities from one type to another. `entities` are sorted by type.
fn span_of(entities: &[Identity], first: EntityType, last: EntityType) -> Range<usize> {
    let start = entities.partition_point(|one| one.entity_type < first);
    start..entities.partition_point(|one| one.entity_type <= last)
}

/// Nothing is known of a volume but its place in the list.
pub fn align_volumes(count: usize, entities: &[Identity]) -> Vec<Option<EntityId>> {
    let mut span = span_of(entities, EntityType::Trigger, EntityType::Exit);
    (0..count)
        .map(|_| span.next().map(EntityId::from_index))
        .collect()
}

/// A state shows whether it is a prop's, a mover's or a switch's. It goes to the entity at the same
/// place from the start of the list if that is of the right type, or else from the end.
pub fn align_objects(saved: &[FixtureV1], entities: &[Identity]) -> Vec<Option<EntityId>> {
    let count = span_of(entities, EntityType::Prop, EntityType::Switch).end;
    let aligned = |(index, state): (usize, &FixtureV1)| {
        let fits = |&place: &usize| match entities[place].entity_type {
            of_type if state.is_on => of_type == EntityType::Switch,
            of_type if state.damage > 0 => of_type == EntityType::Prop,
            EntityType::Door | EntityType::Lift => true,
            _ => state.mover == MoverState::default(),
        };
        let is_touched = state.is_on || state.damage > 0 || state.mover != MoverState::default();
        let from_end = (index + count).checked_sub(saved.len());
        let mut places = [index]
            .into_iter()
            .chain(from_end)
            .filter(|&place| place < count);
        let place = places
            .find(fits)
            .filter(|_| is_touched || count == saved.len());
        place.map(EntityId::from_index)
    };
    saved.iter().enumerate().map(aligned).collect()
}

/// Finds, each once, the entities in `span` that were placed right above or below a point.
fn column_finder(entities: &[Identity], span: Range<usize>) -> impl FnMut(DVec3) -> Option<usize> {
    let mut columns: HashMap<_, VecDeque<usize>> = HashMap::new();
    for place in span {
        columns
            .entry(column_key(entities[place].at))
            .or_default()
            .push_back(place);
    }
    move |at| columns.get_mut(&column_key(at))?.pop_front()
}

/// An enemy that has not moved is known by its position, which also tells what its kind's number
/// means. The rest go in order, each to the nearest entity that can be of its kind and keeps
/// that order.
pub fn align_enemies(saved: &[Enemy], entities: &[Identity]) -> Vec<Option<EntityId>> {
    let span = span_of(entities, EntityType::Enemy, EntityType::Enemy);
    let mut places: Vec<Option<usize>> = span.clone().map(Some).collect();
    if places.len() != saved.len() || !kinds_agree(saved, &entities[span.clone()]) {
        let mut find = column_finder(entities, span.clone());
        places = saved.iter().map(|enemy| find(enemy.walker.feet)).collect();
        fill_gaps(&mut places, saved, entities, span);
    }
    places
        .into_iter()
        .map(|place| place.map(EntityId::from_index))
        .collect()
}

/// Whether each number stands for one kind throughout, and each kind has one number.
fn kinds_agree(saved: &[Enemy], entities: &[Identity]) -> bool {
    let (mut names, mut numbers) = (HashMap::new(), HashMap::new());
    saved.iter().zip(entities).all(|(enemy, entity)| {
        **names.entry(enemy.kind).or_insert(&entity.kind) == entity.kind
            && *numbers.entry(&entity.kind).or_insert(enemy.kind) == enemy.kind
    })
}

fn fill_gaps(
    places: &mut [Option<usize>],
    saved: &[Enemy],
    entities: &[Identity],
    span: Range<usize>,
) {
    let mut is_taken = vec![false; entities.len()];
    let mut kinds: BTreeMap<KindId, &String> = BTreeMap::new();
    for (enemy, &place) in saved.iter().zip(&*places) {
        if let Some(place) = place {
            is_taken[place] = true;
            kinds.insert(enemy.kind, &entities[place].kind);
        }
    }
    let mut next = span.start;
    for (index, enemy) in saved.iter().enumerate() {
        let can_be = |&place: &usize| match kinds.get(&enemy.kind) {
            Some(&kind) => *kind == entities[place].kind,
            None => kinds.values().all(|&kind| *kind != entities[place].kind),
        };
        // One that has not moved and is not where it was has been removed.
        if places[index].is_none() && !matches!(enemy.activity, Activity::Idle | Activity::Absent) {
            let later = places[index + 1..].iter().take(LONGEST_SEARCH);
            let gap = later.clone().take_while(|place| place.is_none()).count();
            let end = later.flatten().next().map_or(span.end, |&place| place);
            // Room is left for the others of this gap.
            let end = end.saturating_sub(gap).max(next + 1).min(span.end);
            let free = (next..end)
                .take(LONGEST_SEARCH)
                .filter(|&place| !is_taken[place]);
            let distance = |&place: &usize| entities[place].at.distance(enemy.walker.feet);
            places[index] = free
                .filter(can_be)
                .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        }
        if let Some(place) = places[index] {
            is_taken[place] = true;
            kinds.insert(enemy.kind, &entities[place].kind);
            next = place + 1;
        }
    }
}

/// The placed pickups that have not been taken.
///
/// A save lists those that are left, with their positions and their old places. The gaps between
/// those places tell how many were taken in between, and any more entities there are new. A key
/// or a weapon that the player does not hold was never taken, whatever the count says.
pub fn remaining_pickups(
    saved: &[PickupV1],
    entities: &[Identity],
    inventory: &Inventory,
    catalog: &Catalog,
) -> Vec<EntityId> {
    let span = span_of(entities, EntityType::Pickup, EntityType::Pickup);
    let mut find = column_finder(entities, span.clone());
    let old_places: BTreeMap<usize, usize> = saved
        .iter()
        .filter_map(|pickup| pickup.supply.and_then(|old| Some((find(pickup.at)?, old))))
        .collect();
    let is_lacked = |place: usize| {
        let lacks = |name: &Option<String>, held: &BTreeSet<String>| {
            name.as_ref()
                .is_some_and(|name| !held.contains(&name.to_lowercase()))
        };
        let kind = catalog
            .pickups
            .iter()
            .find(|kind| kind.name == entities[place].kind);
        kind.is_some_and(|kind| {
            lacks(&kind.rules.key, &inventory.keys) || lacks(&kind.rules.weapon, &inventory.weapons)
        })
    };
    let (mut remaining, mut old_place) = (Vec::new(), 0);
    for place in span {
        let next_left = old_places.range(place..).next();
        match next_left {
            Some((&next, &old)) if next == place => old_place = old.saturating_add(1),
            _ if !is_lacked(place) && next_left.is_none_or(|(_, &old)| old_place < old) => {
                old_place = old_place.saturating_add(1);
                continue;
            }
            _ => {}
        }
        remaining.push(EntityId::from_index(place));
    }
    remaining
}
