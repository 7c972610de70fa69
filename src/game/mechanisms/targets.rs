//! One entity setting off others, or removing them: at once, or after its delay.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::lights::switch_light;
use super::sounds::work_sound;
use super::switches::turn_on;
use super::transport::switch_on_teleporter;
use super::volumes::trip;
use crate::format::placements::ActsOn;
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
    /// Entities that get a signal from outside the level in the next tick.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub requested: Vec<EntityId>,
    /// The relay that last changed the music.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub music: Option<EntityId>,
}

impl World {
    /// Targets everything called `name` in the next tick, and says how many things that is.
    pub fn set_off(&mut self, level: &Level, name: &str) -> usize {
        let name = Some(name.to_lowercase());
        let all = level.entities.iter();
        let named = all.filter(|(_, entity)| entity.identity.name == name);
        self.signals
            .requested
            .extend(named.clone().map(|(id, _)| id));
        named.count()
    }
}

impl Signals {
    fn schedule(&mut self, source: EntityId, level: &Level) {
        if self.pending.len() < MOST_PENDING {
            let ticks = ticks_in(level.entities[source].action.delay);
            self.pending.push((source, ticks));
        }
    }
}

/// Counts a signal to a relay, and says whether it now has enough.
fn count(world: &mut World, id: EntityId, relay: &Relay) -> bool {
    let count = world.signals.counts.entry(id).or_default();
    *count = count.saturating_add(1);
    let lacks = match relay.repeats {
        true => Some((relay.needs - *count % relay.needs) % relay.needs),
        false => relay.needs.checked_sub(*count),
    };
    if let Some(more @ 1..) = lacks.filter(|_| relay.counts_aloud) {
        world
            .events
            .push(GameEvent::Message(format!("{more} more to go")));
    }
    lacks == Some(0)
}

/// Has the entity `source` act, once its delay is over.
pub fn fire_targets(world: &mut World, level: &Level, source: EntityId) {
    if level.entities[source].action.delay > 0.0 {
        world.signals.schedule(source, level);
    } else {
        act(world, level, source);
    }
}

/// Shows the message of `source`, removes what it removes, and tells each of its targets.
fn act(world: &mut World, level: &Level, source: EntityId) {
    let action = &level.entities[source].action;
    world
        .events
        .extend(action.message.clone().map(GameEvent::Message));
    world
        .events
        .extend(action.is_checkpoint.then_some(GameEvent::Checkpoint));
    action
        .removes
        .iter()
        .for_each(|&id| remove(world, level, id));
    signal_all(world, level, source, &action.targets);
}

/// It sets off nothing as it goes. A light is baked in, so it stays as it is.
pub fn remove(world: &mut World, level: &Level, id: EntityId) {
    world.objects.removed.insert(id);
    world.pickups.retain(|pickup| pickup.entity != Some(id));
    if let Some(enemy) = find_enemy(&mut world.enemies, id) {
        enemy.vanish();
    } else if level.entities[id].as_light().is_none() {
        world.objects.hidden.insert(id);
        world.objects.revealed.remove(&id);
    }
}

pub fn signal_all(world: &mut World, level: &Level, source: EntityId, targets: &[EntityId]) {
    targets
        .iter()
        .for_each(|&id| signal(world, level, Some(source), id));
}

/// The first signal to something hidden only makes it appear.
fn signal(world: &mut World, level: &Level, source: Option<EntityId>, id: EntityId) {
    let entity = &level.entities[id];
    if world.objects.removed.contains(&id) || !entity.difficulties.has(world.difficulty) {
        return;
    }
    world
        .events
        .push(GameEvent::Signalled { source, target: id });
    if world.objects.hidden.contains(&id) {
        world.objects.revealed.insert(id);
        return;
    }
    let acts = match &entity.class {
        Class::Relay(relay) => count(world, id, relay),
        Class::Switch(switch) => turn_on(world, level, id, switch),
        Class::Breakable { .. } => shatter(world, level, id),
        Class::Light(light) => switch_light(world, level, id, light),
        Class::Sound(sound) => work_sound(world, id, sound),
        _ if entity.acts_on().is_some_and(|cause| cause != ActsOn::Entry) => {
            trip(world, level, id, true)
        }
        _ => {
            set_going(world, level, id);
            false
        }
    };
    if acts {
        world.signals.schedule(id, level);
    }
}

/// For those that set off their own targets only later, if ever.
fn set_going(world: &mut World, level: &Level, id: EntityId) {
    match level.entities[id].class {
        Class::Mover(_) => world.objects.movers.entry(id).or_default().signal(),
        Class::Teleporter(teleporter) if teleporter.is_on_signal => switch_on_teleporter(world, id),
        Class::Enemy(_) => {
            if let Some(enemy) = find_enemy(&mut world.enemies, id) {
                enemy.summon(level, &mut world.events);
            }
        }
        _ => {}
    }
}

/// Sets off what is due, and brings in what has been revealed.
pub fn tick_signals(world: &mut World, level: &Level) {
    for id in std::mem::take(&mut world.signals.requested) {
        signal(world, level, None, id);
    }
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
            if relay.music.is_some() {
                world.signals.music = Some(source);
            }
        }
        act(world, level, source);
    }
    for id in &world.objects.hidden & &world.objects.revealed {
        appear(world, level, id);
    }
}

/// Something solid waits until nobody is standing where it would be.
fn appear(world: &mut World, level: &Level, id: EntityId) {
    let entity = &level.entities[id];
    let is_solid = entity.shape.is_some_and(|shape| shape.solid.is_some());
    let is_in_the_way = |body: Body| entity.bounds.meets(&body.bounds());
    if is_solid && world.bodies(level).any(is_in_the_way) {
        return;
    }
    world.objects.hidden.remove(&id);
    let pickup = Pickup::placed(id, entity);
    if pickup.is_some() || entity.shape.is_some() {
        let at = entity.bounds.centre();
        world.events.push(GameEvent::appearance(at));
        world.events.push(GameEvent::sound("teleport", Some(at)));
    }
    world.pickups.extend(pickup);
    // A restored world has the placed ones first, in order, and has to go on as this one does.
    world
        .pickups
        .sort_by_key(|pickup| (pickup.entity.is_none(), pickup.entity));
}
