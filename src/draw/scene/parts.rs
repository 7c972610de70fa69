//! Moves the rigid parts of an enemy, as its kind says. It is a pure function of the world.

use std::f64::consts::TAU;

use glam::{DQuat, Vec3};

use super::instances::{Interpolation, ModelInstance};
use crate::format::animations::{Motion, PartMotion};
use crate::format::kinds::{AttackStyle, EnemyAttack};
use crate::game::{Activity, Enemy, TICK, ticks_in};
use crate::geom::Pose;
use crate::level::Level;

/// Metres in which both legs take a step.
const STRIDE: f64 = 1.9;
/// Beats a second.
const FLAP_RATE: f64 = 11.0;
/// Multiplies the colour of a machine that is about to attack.
const SIGNAL_GLOW: Vec3 = Vec3::new(3.4, 1.3, 0.5);

/// How an enemy is moving, between two ticks.
struct Gait<'a> {
    seconds: f64,
    travelled: f64,
    /// From 0 when it stands to 1 when it walks.
    pace: f64,
    /// The name of its attack.
    attack: &'a str,
    readiness: f64,
    backswing: f64,
    is_awake: bool,
}

impl Gait<'_> {
    fn turn(&self, part: &PartMotion) -> DQuat {
        let is_used =
            part.attacks.is_empty() || part.attacks.iter().any(|name| name == self.attack);
        let share = match part.motion {
            Motion::Stride => self.pace * (TAU * self.travelled / STRIDE).sin(),
            Motion::Roll => self.travelled,
            Motion::Spin if self.is_awake => self.seconds,
            Motion::Spin => 0.0,
            Motion::Flap => (TAU * FLAP_RATE * self.seconds).sin(),
            Motion::Aim | Motion::Strike if !is_used => 0.0,
            Motion::Aim => self.readiness,
            Motion::Strike => self.backswing,
        };
        let turn = part.axis.normalize_or_zero() * (part.degrees * share).to_radians();
        Some(DQuat::from_scaled_axis(turn))
            .filter(|turn| turn.is_finite())
            .unwrap_or_default()
    }
}

/// Rises from 0 to 1 while it signals, and stays there through the attack.
fn readiness(enemy: &Enemy, attack: &EnemyAttack) -> f64 {
    match enemy.activity {
        Activity::Signalling { ticks_left } => {
            let left = f64::from(ticks_left) / f64::from(ticks_in(attack.signal).max(1));
            (1.0 - left).max(0.0).sqrt()
        }
        Activity::Attacking { .. } => 1.0,
        _ => 0.0,
    }
}

/// Rises towards 1 before each blow, and is back at 0 as the blow lands.
fn backswing(enemy: &Enemy, attack: &EnemyAttack) -> f64 {
    /// Seconds that the swing itself takes.
    const SWING_TIME: f64 = 0.12;
    let (ticks_left, whole) = match (enemy.activity, attack.style) {
        (Activity::Signalling { ticks_left }, _) => (ticks_left, attack.signal),
        (Activity::Attacking { ticks_left }, AttackStyle::Shoot { gap, .. }) => {
            (ticks_left % ticks_in(gap).max(1), gap)
        }
        _ => return 0.0,
    };
    let left = f64::from(ticks_left) * TICK;
    let drawn_back = (1.0 - left / whole.max(TICK)).max(0.0).sqrt();
    drawn_back.min(left / SWING_TIME)
}

/// Adds an enemy in as few instances as will show its motion. `whole` is its model as one piece.
pub fn add_enemy(
    whole: ModelInstance,
    [before, after]: [&Enemy; 2],
    interpolation: &Interpolation,
    level: &Level,
    instances: &mut Vec<ModelInstance>,
) {
    let blend = |measure: &dyn Fn(&Enemy) -> f64| {
        measure(before) + (measure(after) - measure(before)) * interpolation.fraction
    };
    let kind = &level.catalog.enemies[after.kind].rules;
    let attack = after.current_attack(level);
    let gait = Gait {
        seconds: interpolation.seconds(),
        travelled: blend(&|enemy| enemy.travelled),
        pace: blend(&|enemy| enemy.walker.velocity.with_y(0.0).length().min(1.0)),
        attack: attack.name,
        readiness: blend(&|enemy| readiness(enemy, &attack)),
        backswing: blend(&|enemy| backswing(enemy, &attack)),
        is_awake: before.is_awake(),
    };
    let mut whole = whole;
    if let Activity::Signalling { .. } = after.activity {
        whole.tint *= Vec3::ONE.lerp(SIGNAL_GLOW, gait.readiness as f32);
    }
    if kind
        .parts
        .values()
        .all(|part| gait.turn(part) == DQuat::IDENTITY)
    {
        return instances.push(whole);
    }
    for (number, part) in level.catalog[whole.model].parts.iter().enumerate() {
        let motion = part.names().find_map(|(name, origin)| {
            let motion = kind.parts.get(name)?;
            Some((gait.turn(motion), motion.pivot.unwrap_or(origin)))
        });
        let (turn, pivot) = motion.unwrap_or_default();
        let pose = Pose {
            at: whole.pose.to_world(pivot - turn * pivot),
            rotation: whole.pose.rotation * turn,
            ..whole.pose
        };
        instances.push(ModelInstance {
            part: Some(number),
            pose,
            ..whole
        });
    }
}
