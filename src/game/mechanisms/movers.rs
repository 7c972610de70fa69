//! Doors, lifts, buttons and platforms: what sets them going, and what comes of their moving.

use std::collections::BTreeSet;

use glam::DVec3;

use super::mover_state::{MoverPhase, MoverState};
use super::riders::make_room;
use super::switches::can_use;
use super::targets::{fire_targets, signal_all};
use crate::format::placements::Opens;
use crate::game::combat::damage::Damage;
use crate::game::command::Command;
use crate::game::event::GameEvent;
use crate::game::world::World;
use crate::level::{Entity, EntityId, Level, Mover, Returns, Sensor};

/// Metres from a body's middle.
const TOUCH_RANGE: f64 = 1.6;
/// Metres. A body this close to a button is pressing it.
const CONTACT_GAP: DVec3 = DVec3::splat(0.03);

pub fn tick_movers(world: &mut World, level: &Level, command: &Command, damages: &mut Vec<Damage>) {
    let ids = world.objects.movers.keys().copied();
    let present = ids.filter(|id| !world.objects.hidden.contains(id));
    let movers = present.filter_map(|id| Some((id, level.entities[id].as_mover()?)));
    let movers: Vec<(EntityId, &Mover)> = movers.collect();
    let calls = calls_of(&movers, world, level, command);
    let called = movers
        .iter()
        .zip(&calls)
        .filter(|(_, is_called)| **is_called);
    let called_links: BTreeSet<_> = called
        .filter_map(|((_, mover), _)| mover.link.as_ref())
        .collect();
    for ((id, mover), is_called) in movers.into_iter().zip(calls) {
        let is_linked = mover
            .link
            .as_ref()
            .is_some_and(|link| called_links.contains(link));
        let now = world.objects.movers[&id];
        let mut next = now.advanced(mover, is_called || is_linked);
        if next.progress != now.progress {
            let blockers = make_room(world, level, id, next.progress);
            if !blockers.is_empty() {
                next = now.blocked(mover, next);
            }
            let crush = |victim| Damage::over_time(victim, mover.damage, world.ticks);
            damages.extend(blockers.into_iter().filter_map(crush));
        }
        world.objects.movers.insert(id, next);
        announce(world, level, (id, mover), [now, next]);
    }
}

/// For each mover, whether the player, an enemy or a signal calls it in this tick.
fn calls_of(
    movers: &[(EntityId, &Mover)],
    world: &mut World,
    level: &Level,
    command: &Command,
) -> Vec<bool> {
    let hunters = world.enemies.iter().filter(|enemy| enemy.is_awake());
    let hunters = hunters.map(|enemy| (enemy.centre(level), enemy.walker));
    let hunters: Vec<_> = hunters.collect();
    let is_called = |&(id, mover): &(EntityId, &Mover)| {
        let mut state = world.objects.movers[&id];
        // An enemy never shuts a door.
        let would_shut = mover.returns == Returns::WhenCalled && state.phase != MoverPhase::Resting;
        let by_enemy = mover.admits_enemies()
            && !would_shut
            && hunters.iter().any(|(centre, walker)| match mover.sensor {
                Sensor::Proximity => is_near(&level.entities[id], *centre),
                Sensor::Rider => walker.is_riding(id),
                Sensor::Contact => false,
            });
        let is_tried = is_tried_by_player(world, level, (id, mover), command);
        let by_player = answer(&mut state, is_tried, mover, world);
        let by_signal = std::mem::take(&mut state.is_signalled) && state.signals >= mover.needs;
        world.objects.movers.insert(id, state);
        by_player || by_enemy || by_signal
    };
    movers.iter().map(is_called).collect()
}

/// Whether the player's try sets it going. If it does not, they are told why, once.
fn answer(state: &mut MoverState, is_tried: bool, mover: &Mover, world: &mut World) -> bool {
    // A lift that has been switched on stays in service, or a fall would strand the player.
    let is_in_service = mover.sensor == Sensor::Rider
        && mover.returns != Returns::WhenCalled
        && state.signals >= mover.needs;
    let excuse = match mover.opens {
        Some(Opens::Trigger) if !is_in_service => Some("This is worked from elsewhere"),
        Some(Opens::Shot) => Some(""),
        _ => None,
    };
    let refusal = if is_tried {
        let locked = world.player.inventory.lacking(mover.key.as_deref());
        locked.or_else(|| excuse.map(|usual| mover.hint.as_deref().unwrap_or(usual).into()))
    } else {
        None
    };
    let was_refused = std::mem::replace(&mut state.was_refused, refusal.is_some());
    let is_news = !was_refused && state.phase == MoverPhase::Resting;
    if let Some(message) = refusal.filter(|message| is_news && !message.is_empty()) {
        world.events.extend(GameEvent::refusal(message));
    }
    is_tried && !state.was_refused
}

/// A mover is heard as it leaves either end, and sets off its targets as it arrives. A platform does
/// both at the start of its path.
fn announce(
    world: &mut World,
    level: &Level,
    (id, mover): (EntityId, &Mover),
    [now, next]: [MoverState; 2],
) {
    use MoverPhase::{Opening, Resting, Returning, Starting, Unworked, Waiting};
    let [setting_out, going_back] = &mover.sounds;
    let rounds = |state: MoverState| mover.motion.rounds_at(state.progress);
    let has_gone_round = rounds(now) != rounds(next);
    let sets_out = matches!(now.phase, Resting | Starting { .. }) && next.phase == Opening;
    let arrives = now.progress < 1.0 && matches!(next.phase, Waiting { .. });
    let sound = match (now.phase, next.phase) {
        (Waiting { .. } | Unworked, Returning) => Some(going_back),
        _ => (sets_out || has_gone_round).then_some(setting_out),
    };
    if let Some(name) = sound {
        let at = level.entities[id].bounds_at(now.progress).centre();
        world.events.push(GameEvent::sound(name, Some(at)));
    }
    let is_due = if mover.is_early { sets_out } else { arrives };
    if has_gone_round || is_due {
        fire_targets(world, level, id);
    } else if (now.phase, next.phase) == (Returning, Resting) {
        signal_all(world, level, id, &mover.shut_targets);
    }
}

fn is_tried_by_player(
    world: &World,
    level: &Level,
    (id, mover): (EntityId, &Mover),
    command: &Command,
) -> bool {
    let (player, entity) = (&world.player, &level.entities[id]);
    let is_touching = match mover.sensor {
        Sensor::Rider => player.walker.is_riding(id),
        Sensor::Proximity => !player.flying && is_near(entity, player.centre()),
        Sensor::Contact => {
            !player.flying && entity.bounds.grown(CONTACT_GAP).meets(&player.bounds())
        }
    };
    let is_used = || {
        let toggles = mover.returns == Returns::WhenCalled;
        let bounds_now = entity.bounds_at(world.objects.movers[&id].progress);
        can_use(world, level, id, &entity.bounds)
            || (toggles && can_use(world, level, id, &bounds_now))
    };
    mover.opens.is_some_and(|opens| {
        (opens != Opens::Use && is_touching) || (command.activate && is_used())
    })
}

fn is_near(entity: &Entity, point: DVec3) -> bool {
    entity.bounds.distance_to(point) <= TOUCH_RANGE
}
