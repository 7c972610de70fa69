//! Doors and lifts: what sets them going, and how they treat a body in their way.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::bsp::{Cylinder, Sweep};
use crate::format::placements::Opens;
use crate::game::TICK;
use crate::game::command::Command;
use crate::game::event::GameEvent;
use crate::game::physics::{CharacterController, Walker};
use crate::game::world::World;
use crate::geom::yaw_rotation;
use crate::level::{CollisionWorld, Level, Mover, PLAYER_BODY};

/// Seconds for a door to open, however far it slides.
const DOOR_TIME: f64 = 0.8;
/// Metres a second.
const LIFT_SPEED: f64 = 2.0;
/// Seconds that a lift waits for its passenger to get both feet on, or to step off again.
const LIFT_DELAY: f64 = 0.4;
/// Metres from a body's middle.
const TOUCH_RANGE: f64 = 1.6;
const USE_RANGE: f64 = 2.0 + PLAYER_BODY.radius;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FixtureState {
    /// How much of a mover's travel is done, from 0 to 1.
    pub openness: f64,
    phase: Phase,
    /// How often a mover has been targeted, and whether once was in this tick.
    signals: u32,
    is_signalled: bool,
    /// The player was turned away in the last tick too, and has been told why.
    was_refused: bool,
    /// What a prop has taken.
    pub damage: i32,
    pub is_broken: bool,
    /// A switch has been pressed.
    pub is_on: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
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

/// Calls `work` with all that is solid now.
pub fn with_collision<T>(
    level: &Level,
    fixtures: &[FixtureState],
    work: impl FnOnce(&CollisionWorld) -> T,
) -> T {
    work(&CollisionWorld {
        level,
        openness: &|index| fixtures[index].presence(),
    })
}

pub fn tick(world: &mut World, level: &Level, command: &Command) {
    let hunters = world.enemies.iter().filter(|enemy| enemy.is_awake());
    let hunters: Vec<DVec3> = hunters.map(|enemy| enemy.centre(level)).collect();
    for (index, fixture) in level.fixtures.iter().enumerate() {
        let Some(mover) = fixture.as_mover() else {
            continue;
        };
        let is_near =
            |&centre: &DVec3| fixture.bounds.nearest(centre).distance(centre) <= TOUCH_RANGE;
        let by_enemy = mover.admits_enemies() && hunters.iter().any(is_near);
        let by_player = answers_player(world, level, index, mover, command);
        let by_signal = std::mem::take(&mut world.fixtures[index].is_signalled)
            && world.fixtures[index].signals >= mover.needs;

        let now = world.fixtures[index];
        let next = now.advanced(mover, by_player || by_enemy || by_signal);
        let is_free =
            next.openness == now.openness || make_room(world, level, index, next.openness);
        // Nothing is ever crushed: a blocked lift turns round, and a blocked door stays open.
        world.fixtures[index] = if is_free {
            next
        } else {
            now.turned_round(mover)
        };
        let sound = sound_of(now, next, mover);
        world
            .events
            .extend(sound.map(|name| GameEvent::sound(name, Some(fixture.bounds.centre()))));
    }
}

impl FixtureState {
    pub fn presence(&self) -> Option<f64> {
        (!self.is_broken).then_some(self.openness)
    }

    pub fn signal(&mut self) {
        self.signals = self.signals.saturating_add(1);
        self.is_signalled = true;
    }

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
            Phase::Waiting { .. } if mover.stays => (1.0, self.phase),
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
        Self {
            openness,
            phase,
            ..self
        }
    }

    fn turned_round(self, mover: &Mover) -> Self {
        let phase = match self.phase {
            Phase::Opening if mover.is_lift => Phase::Returning,
            _ => Phase::Opening,
        };
        Self { phase, ..self }
    }
}

/// A mover is heard as it leaves either end.
fn sound_of(now: FixtureState, next: FixtureState, mover: &Mover) -> Option<&'static str> {
    let name = match (now.phase, next.phase) {
        (Phase::Resting | Phase::Starting { .. }, Phase::Opening) => "door_open",
        (Phase::Waiting { .. }, Phase::Returning) => "door_close",
        _ => return None,
    };
    Some(if mover.is_lift { "lift" } else { name })
}

/// Whether the player is setting a mover going. If they try and may not, they are told why.
fn answers_player(
    world: &mut World,
    level: &Level,
    index: usize,
    mover: &Mover,
    command: &Command,
) -> bool {
    let (player, bounds) = (&world.player, level.fixtures[index].bounds);
    let is_touching = match mover.is_lift {
        true => is_riding(&player.walker, index),
        false => {
            !player.flying
                && bounds.nearest(player.centre()).distance(player.centre()) <= TOUCH_RANGE
        }
    };
    let is_trying = (mover.opens != Opens::Use && is_touching)
        || (command.activate && can_use(world, level, index));
    let state = world.fixtures[index];
    let refusal = match (&mover.key, mover.opens) {
        _ if !is_trying => None,
        (Some(key), _) if !player.inventory.keys.contains(key) => {
            Some(format!("You need the {key} key"))
        }
        // A lift that has been switched on stays in service, or a fall would strand the player.
        (_, Opens::Trigger) if !(mover.is_lift && state.signals >= mover.needs) => {
            Some("This is worked from elsewhere".into())
        }
        _ => None,
    };
    let is_refused = refusal.is_some();
    if let Some(message) = refusal.filter(|_| !state.was_refused && state.phase == Phase::Resting) {
        world.events.extend([
            GameEvent::Message(message),
            GameEvent::sound("locked", None),
        ]);
    }
    world.fixtures[index].was_refused = is_refused;
    is_trying && !is_refused
}

/// Whether a fixture is within the player's reach, ahead of them, and not behind a wall.
pub fn can_use(world: &World, level: &Level, index: usize) -> bool {
    /// Metres. A switch may be sunk this far into its wall.
    const RECESS: f64 = 0.1;
    let (centre, bounds) = (world.player.centre(), level.fixtures[index].bounds);
    let nearest = bounds.nearest(centre);
    let facing = yaw_rotation(world.player.yaw) * DVec3::NEG_Z;
    let is_in_sight = |point: DVec3| {
        let ray = Sweep::ray(centre, point.move_towards(centre, RECESS));
        let obstacle = with_collision(level, &world.fixtures, |collision| collision.trace(&ray));
        obstacle.is_none_or(|obstacle| obstacle.fixture == Some(index))
    };
    centre.distance(nearest) <= USE_RANGE
        && facing.dot(nearest - centre) >= -PLAYER_BODY.radius
        && (is_in_sight(nearest) || is_in_sight(bounds.centre()))
}

fn is_riding(walker: &Walker, index: usize) -> bool {
    walker
        .ground
        .is_some_and(|ground| ground.fixture == Some(index))
}

/// Carries bodies along with a mover that is about to reach `openness`. Says no, and changes
/// nothing, if the mover would press into one.
fn make_room(world: &mut World, level: &Level, index: usize, openness: f64) -> bool {
    let region = level.fixtures[index].travel();
    let player = (!world.player.flying).then_some((&mut world.player.walker, PLAYER_BODY));
    let enemies = world
        .enemies
        .iter_mut()
        .filter(|enemy| enemy.is_present())
        .map(|enemy| {
            let body = enemy.body(level);
            (&mut enemy.walker, body)
        });
    let is_near = |walker: &Walker, body: Cylinder| {
        region.nearest(walker.feet).distance(walker.feet) <= 2.0 * body.half_size().length()
    };
    let bodies = player
        .into_iter()
        .chain(enemies)
        .filter(|(walker, body)| is_near(walker, *body));
    let moves = bodies.map(|(walker, body)| {
        Some((
            carried(walker, body, level, &world.fixtures, index, openness)?,
            walker,
        ))
    });
    let Some(moves) = moves.collect::<Option<Vec<_>>>() else {
        return false;
    };
    moves
        .into_iter()
        .for_each(|(feet, walker)| walker.feet = feet);
    true
}

/// Where a body's feet will be once the mover has moved, or `None` if it would be pressed.
fn carried(
    walker: &Walker,
    body: Cylinder,
    level: &Level,
    states: &[FixtureState],
    index: usize,
    openness: f64,
) -> Option<DVec3> {
    let fixture = &level.fixtures[index];
    let pose = fixture.pose.moved(fixture.offset(openness));
    let presses_into = |feet: DVec3| {
        let centre = feet + DVec3::Y * body.half_height;
        let rest = Sweep {
            from: centre,
            to: centre,
            body,
        }
        .in_model(&pose);
        level.catalog[fixture.model]
            .tree
            .overlaps(rest.from, rest.body)
    };
    let mut feet = walker.feet;
    let by = fixture.offset(openness) - fixture.offset(states[index].openness);
    // A rising lift also picks up someone who is in the air just above it.
    if is_riding(walker, index) || (by.y > 0.0 && presses_into(feet) && !presses_into(feet + by)) {
        let all_but_this = |other: usize| states[other].presence().filter(|_| other != index);
        feet = CharacterController {
            collision: &CollisionWorld {
                level,
                openness: &all_but_this,
            },
            body,
        }
        .sweep(feet, by)
        .0;
    }
    (!presses_into(feet)).then_some(feet)
}
