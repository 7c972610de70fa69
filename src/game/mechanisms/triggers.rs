//! Switches and volumes, and the actions that they set off.

use serde::{Deserialize, Serialize};

use super::movers;
use crate::game::combat::damage::{Damage, Victim};
use crate::game::command::Command;
use crate::game::event::GameEvent;
use crate::game::ticks_in;
use crate::game::world::{State, World};
use crate::geom::Bounds;
use crate::level::{FixtureKind, Level, PLAYER_BODY, Target, TriggerAction, VolumeKind};

/// Seconds between one bite of a hazard and the next.
const HAZARD_INTERVAL: f64 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct VolumeState {
    pub was_entered: bool,
    /// For how long the player has now been in it.
    ticks_inside: u32,
}

pub fn tick(world: &mut World, level: &Level, command: &Command, damages: &mut Vec<Damage>) {
    if world.player.flying {
        return;
    }
    if command.activate {
        press_switches(world, level);
    }
    let body = Bounds::around(world.player.centre(), PLAYER_BODY.half_size());
    for (index, volume) in level.volumes.iter().enumerate() {
        let before = world.volumes[index];
        if volume.bounds.meets(&body) {
            world.volumes[index] = VolumeState {
                was_entered: true,
                ticks_inside: before.ticks_inside.saturating_add(1),
            };
            affect(world, level, &volume.kind, before, damages);
        } else {
            world.volumes[index].ticks_inside = 0;
        }
    }
}

fn affect(
    world: &mut World,
    level: &Level,
    kind: &VolumeKind,
    before: VolumeState,
    damages: &mut Vec<Damage>,
) {
    match kind {
        VolumeKind::Trigger { action, repeats }
            if before.ticks_inside == 0 && (*repeats || !before.was_entered) =>
        {
            act(world, level, action);
        }
        VolumeKind::Hazard(per_second)
            if before
                .ticks_inside
                .is_multiple_of(ticks_in(HAZARD_INTERVAL)) =>
        {
            damages.push(Damage {
                victim: Victim::Player,
                amount: (per_second * HAZARD_INTERVAL).ceil() as i32,
                from: None,
            });
        }
        VolumeKind::Secret if !before.was_entered => {
            world.events.extend([
                GameEvent::Message("You found a secret".into()),
                GameEvent::sound("secret", None),
            ]);
        }
        VolumeKind::Exit(next) => world.state = State::Won { next: next.clone() },
        _ => {}
    }
}

/// A switch works once, and stays on.
fn press_switches(world: &mut World, level: &Level) {
    for (index, fixture) in level.fixtures.iter().enumerate() {
        if let FixtureKind::Switch { action, .. } = &fixture.kind
            && !world.fixtures[index].is_on
            && movers::can_use(world, level, index)
        {
            world.fixtures[index].is_on = true;
            world
                .events
                .push(GameEvent::sound("switch", Some(fixture.bounds.centre())));
            act(world, level, action);
        }
    }
}

pub fn act(world: &mut World, level: &Level, action: &TriggerAction) {
    world
        .events
        .extend(action.message.clone().map(GameEvent::Message));
    for &target in &action.targets {
        match target {
            Target::Mover(index) => world.fixtures[index].signal(),
            Target::Enemy(index) if level.enemies[index].difficulty <= world.difficulty => {
                world.enemies[index].summon(level, &mut world.events);
            }
            Target::Enemy(_) => {}
        }
    }
}
