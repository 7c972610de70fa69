//! Doors and lifts: what sets them going, and how they treat a body in their way.

use glam::DVec3;

use super::movement::Mobility;
use super::{Player, TICK, World};
use crate::bsp::Path;
use crate::format::placements::Opens;
use crate::format::script::Command;
use crate::geom::yaw_rotation;
use crate::level::{Fixture, Level, Mover, PLAYER_BODY, Scene};

/// Seconds for a door to open, however far it slides.
const DOOR_TIME: f64 = 0.8;
/// Metres a second.
const LIFT_SPEED: f64 = 2.0;
/// Seconds that a lift waits for its passenger to get both feet on, or to step off again.
const LIFT_DELAY: f64 = 0.4;
/// Metres from the player's middle.
const TOUCH_RANGE: f64 = 1.6;
const USE_RANGE: f64 = 2.0 + PLAYER_BODY.radius;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FixtureState {
    /// How much of its travel is done, from 0 to 1.
    pub openness: f64,
    phase: Phase,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Phase {
    #[default]
    Resting,
    Starting {
        seconds_left: f64,
    },
    Opening,
    Waiting {
        seconds_left: f64,
    },
    Returning,
}

pub(super) fn tick(world: &mut World, level: &Level, command: &Command) {
    for (index, fixture) in level.fixtures.iter().enumerate() {
        let Some(mover) = fixture.as_mover() else {
            continue;
        };
        let is_called = is_called(index, fixture, mover, &world.player, command);
        let now = world.fixtures[index];
        let next = now.advanced(mover, is_called);
        let is_free =
            next.openness == now.openness || make_room(world, level, index, next.openness);
        // Nothing is ever crushed: a blocked lift turns round, and a blocked door stays open.
        world.fixtures[index] = if is_free {
            next
        } else {
            now.turned_round(mover)
        };
    }
}

impl FixtureState {
    fn advanced(self, mover: &Mover, is_called: bool) -> Self {
        let duration = if mover.is_lift {
            mover.slide.length() / LIFT_SPEED
        } else {
            DOOR_TIME
        };
        let stride = TICK / duration.max(TICK);
        let holds_open = is_called && !mover.is_lift;
        let (openness, phase) = match self.phase {
            Phase::Resting if holds_open => (0.0, Phase::Opening),
            Phase::Resting if is_called => (
                0.0,
                Phase::Starting {
                    seconds_left: LIFT_DELAY,
                },
            ),
            Phase::Resting => (0.0, Phase::Resting),
            Phase::Starting {
                seconds_left: ..=0.0,
            } => (0.0, Phase::Opening),
            Phase::Starting { seconds_left } => (
                0.0,
                Phase::Starting {
                    seconds_left: seconds_left - TICK,
                },
            ),
            Phase::Opening if self.openness + stride < 1.0 => {
                (self.openness + stride, Phase::Opening)
            }
            Phase::Opening => (
                1.0,
                Phase::Waiting {
                    seconds_left: mover.wait,
                },
            ),
            Phase::Waiting { .. } | Phase::Returning if holds_open => {
                (self.openness, Phase::Opening)
            }
            Phase::Waiting {
                seconds_left: ..=0.0,
            } => (1.0, Phase::Returning),
            Phase::Waiting { seconds_left } => (
                1.0,
                Phase::Waiting {
                    seconds_left: seconds_left - TICK,
                },
            ),
            Phase::Returning if self.openness > stride => {
                (self.openness - stride, Phase::Returning)
            }
            Phase::Returning => (0.0, Phase::Resting),
        };
        Self { openness, phase }
    }

    fn turned_round(self, mover: &Mover) -> Self {
        let phase = match self.phase {
            Phase::Opening if mover.is_lift => Phase::Returning,
            _ => Phase::Opening,
        };
        Self { phase, ..self }
    }
}

fn is_called(
    index: usize,
    fixture: &Fixture,
    mover: &Mover,
    player: &Player,
    command: &Command,
) -> bool {
    let centre = player.centre();
    let nearest = centre.clamp(fixture.bounds.min, fixture.bounds.max);
    match mover.opens {
        Opens::Touch if mover.is_lift => is_riding(player, index),
        Opens::Touch => !player.flying && centre.distance(nearest) <= TOUCH_RANGE,
        Opens::Use => {
            let facing = yaw_rotation(player.yaw) * DVec3::NEG_Z;
            let is_ahead = facing.dot(nearest - centre) >= -PLAYER_BODY.radius;
            command.activate && is_ahead && centre.distance(nearest) <= USE_RANGE
        }
    }
}

fn is_riding(player: &Player, index: usize) -> bool {
    player
        .walker
        .ground
        .is_some_and(|ground| ground.fixture == Some(index))
}

/// Carries the player along with a mover that is about to reach `openness`. Says no, and changes
/// nothing, if the mover would press into them.
fn make_room(world: &mut World, level: &Level, index: usize, openness: f64) -> bool {
    let fixture = &level.fixtures[index];
    let Some(solid) = fixture.solid.filter(|_| !world.player.flying) else {
        return true;
    };
    let pose = fixture.pose.moved(fixture.offset(openness));
    let presses_into = |feet: DVec3| {
        let centre = feet + DVec3::Y * PLAYER_BODY.half_height;
        let rest = Path {
            from: centre,
            to: centre,
            body: PLAYER_BODY,
        }
        .in_model(&pose);
        level.catalog[solid].tree.overlaps(rest.from, rest.body)
    };
    let mut feet = world.player.walker.feet;
    let by = fixture.offset(openness) - fixture.offset(world.fixtures[index].openness);
    // A rising lift also picks up someone who is in the air just above it.
    if is_riding(&world.player, index)
        || (by.y > 0.0 && presses_into(feet) && !presses_into(feet + by))
    {
        let all_but_this = |other: usize| (other != index).then(|| world.fixtures[other].openness);
        let scene = Scene {
            level,
            openness: &all_but_this,
        };
        feet = Mobility {
            scene: &scene,
            body: PLAYER_BODY,
        }
        .sweep(feet, by)
        .0;
    }
    let is_free = !presses_into(feet);
    if is_free {
        world.player.walker.feet = feet;
    }
    is_free
}
