//! Moves the rigid parts of an enemy, as its kind says. It is a pure function of the world.

use std::f64::consts::TAU;

use glam::{DQuat, Vec3};

use super::instances::{Interpolation, ModelInstance};
use crate::format::animations::{Motion, PartMotion};
use crate::format::kinds::EnemyKind;
use crate::game::{Activity, Enemy, ticks_in};
use crate::geom::Pose;
use crate::level::Level;

/// Metres in which both legs take a step.
const STRIDE: f64 = 1.9;
/// Beats a second.
const FLAP_RATE: f64 = 11.0;
/// Multiplies the colour of a machine that is about to attack.
const SIGNAL_GLOW: Vec3 = Vec3::new(3.4, 1.3, 0.5);

/// How an enemy is moving, between two ticks.
struct Gait {
    seconds: f64,
    travelled: f64,
    /// From 0 when it stands to 1 when it walks.
    pace: f64,
    readiness: f64,
    is_awake: bool,
}

impl Gait {
    fn turn(&self, part: &PartMotion) -> DQuat {
        let share = match part.motion {
            Motion::Stride => self.pace * (TAU * self.travelled / STRIDE).sin(),
            Motion::Roll => self.travelled,
            Motion::Spin if self.is_awake => self.seconds,
            Motion::Spin => 0.0,
            Motion::Flap => (TAU * FLAP_RATE * self.seconds).sin(),
            Motion::Aim => self.readiness,
        };
        let turn = part.axis.normalize_or_zero() * (part.degrees * share).to_radians();
        Some(DQuat::from_scaled_axis(turn))
            .filter(|turn| turn.is_finite())
            .unwrap_or_default()
    }
}

/// Rises from 0 to 1 while it signals, and stays there through the attack.
fn readiness(enemy: &Enemy, kind: &EnemyKind) -> f64 {
    match enemy.activity {
        Activity::Signalling { ticks_left } => {
            let left = f64::from(ticks_left) / f64::from(ticks_in(kind.signal).max(1));
            (1.0 - left).max(0.0).sqrt()
        }
        Activity::Attacking { .. } => 1.0,
        _ => 0.0,
    }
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
    let gait = Gait {
        seconds: interpolation.seconds(),
        travelled: blend(&|enemy| enemy.travelled),
        pace: blend(&|enemy| enemy.walker.velocity.with_y(0.0).length().min(1.0)),
        readiness: blend(&|enemy| readiness(enemy, kind)),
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
