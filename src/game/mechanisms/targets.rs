//! One entity setting off others: at once, or later through a relay.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::lights::switch_light;
use super::switches::turn_on;
use crate::game::ai::find_enemy;
use crate::game::bodies::Body;
use crate::game::combat::damage::shatter;
use crate::game::event::GameEvent;
use crate::game::player::Pickup;
use crate::game::ticks_in;
use crate::game::world::World;
use crate::level::{Class, EntityId, Level, Relay};

/// Relays that multiply a signal at each turn of a loop would otherwise fill the memory.
const MOST_PENDING: usize = 4096;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Signals {
    /// How often each relay has been targeted.
    pub counts: BTreeMap<EntityId, u32>,
    /// Entities that are yet to set off their targets, each with the ticks until then. Whatever is
    /// set off by a signal waits here, even with no delay, so that a long chain does not recurse.
    pub pending: Vec<(EntityId, u32)>,
}

impl Signals {
    fn schedule(&mut self, source: EntityId, ticks: u32) {
        if self.pending.len() < MOST_PENDING {
            self.pending.push((source, ticks));
        }
    }

    fn count(&mut self, id: EntityId, relay: &Relay) {
        let count = self.counts.entry(id).or_default();
        *count = count.saturating_add(1);
        if *count == relay.needs || (relay.repeats && count.is_multiple_of(relay.needs)) {
            self.schedule(id, ticks_in(relay.delay));
        }
    }
}

/// Shows the message of the entity `source`, and tells each of its targets.
pub fn fire_targets(world: &mut World, level: &Level, source: EntityId) {
    let action = &level.entities[source].action;
    world
        .events
        .extend(action.message.clone().map(GameEvent::Message));
    signal_all(world, level, &action.targets);
}

pub fn signal_all(world: &mut World, level: &Level, targets: &[EntityId]) {
    targets.iter().for_each(|&id| signal(world, level, id));
}

/// The first signal to something hidden only makes it appear.
fn signal(world: &mut World, level: &Level, id: EntityId) {
    if world.objects.hidden.contains(&id) {
        world.objects.revealed.insert(id);
        return;
    }
    match &level.entities[id].class {
        Class::Mover(_) => world.objects.movers.entry(id).or_default().signal(),
        Class::Enemy(spawn) if spawn.difficulty <= world.difficulty => {
            if let Some(enemy) = find_enemy(&mut world.enemies, id) {
                enemy.summon(level, &mut world.events);
            }
        }
        Class::Relay(relay) => world.signals.count(id, relay),
        Class::Switch(switch) if turn_on(world, level, id, switch) => world.signals.schedule(id, 0),
        Class::Breakable { .. } if shatter(world, level, id) => world.signals.schedule(id, 0),
        Class::Light(light) if switch_light(world, level, id, light) => {
            world.signals.schedule(id, 0);
        }
        _ => {}
    }
}

/// Sets off what is due, and brings in what has been revealed.
pub fn tick_signals(world: &mut World, level: &Level) {
    // Each acts once in a tick, and any more of its signals wait for the next.
    let (mut fired, mut place) = (BTreeSet::new(), 0);
    while let Some((source, ticks_left)) = world.signals.pending.get_mut(place) {
        let source = *source;
        if *ticks_left > 0 || !fired.insert(source) {
            *ticks_left = ticks_left.saturating_sub(1);
            place += 1;
            continue;
        }
        world.signals.pending.remove(place);
        let entity = &level.entities[source];
        if let Class::Relay(relay) = &entity.class {
            let at = Some(entity.pose.at).filter(|&at| at != DVec3::ZERO);
            world
                .events
                .extend(GameEvent::named_sound(&relay.sound, at));
        }
        fire_targets(world, level, source);
    }
    for id in &world.objects.hidden & &world.objects.revealed {
        appear(world, level, id);
    }
}

/// Something solid waits until nobody is standing where it would be.
fn appear(world: &mut World, level: &Level, id: EntityId) {
    let entity = &level.entities[id];
    let is_solid = entity.shape.is_some_and(|shape| shape.solid.is_some());
    let is_in_the_way = |(_, walker, shape): Body| entity.bounds.meets(&walker.bounds(shape));
    if is_solid && world.bodies(level).any(is_in_the_way) {
        return;
    }
    world.objects.hidden.remove(&id);
    let pickup = Pickup::placed(id, entity);
    if pickup.is_some() || entity.shape.is_some() {
        world
            .events
            .push(GameEvent::appearance(entity.bounds.centre()));
        world
            .events
            .push(GameEvent::sound("teleport", Some(entity.bounds.centre())));
    }
    world.pickups.extend(pickup);
    // A restored world has the placed ones first, in order, and has to go on as this one does.
    world
        .pickups
        .sort_by_key(|pickup| (pickup.entity.is_none(), pickup.entity));
}
