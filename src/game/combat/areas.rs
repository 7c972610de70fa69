//! Harm that covers ground for a time: puddles, and waves that spread in a ring.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::damage::{Damage, Victim};
use super::shots::Shooter;
use crate::bsp::Sweep;
use crate::format::kinds::{Attack, PuddleKind, WaveKind};
use crate::game::event::GameEvent;
use crate::game::world::World;
use crate::game::{TICK, ticks_in};
use crate::level::Level;

/// Beyond this many puddles, or waves, the oldest go.
const MOST_AREAS: usize = 32;
/// Metres that a puddle may run down to find a floor.
const LONGEST_DRIP: f64 = 8.0;
/// Metres below a wave at which it still reaches feet.
const WAVE_DEPTH: f64 = 0.6;
/// Metres to each side of a wave's ring. Nobody runs through this in one tick.
const WAVE_WIDTH: f64 = 0.2;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Areas {
    pub puddles: Vec<Puddle>,
    pub waves: Vec<Wave>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Puddle {
    /// Its middle, on the floor.
    pub at: DVec3,
    pub kind: PuddleKind,
    pub ticks_left: u32,
    /// The player made it, so it harms enemies instead.
    pub is_friendly: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wave {
    /// Its middle, on the floor.
    pub at: DVec3,
    pub kind: WaveKind,
    /// Metres: now, and when it ends.
    pub radius: f64,
    pub range: f64,
    /// It is 0 once it has struck.
    damage: i32,
}

impl Puddle {
    /// Metres above or below its middle that it reaches, on stairs or a slope.
    pub const REACH: f64 = 0.5;

    pub fn covers(&self, feet: DVec3) -> bool {
        let way = feet - self.at;
        way.with_y(0.0).length() < self.kind.radius && way.y.abs() < Self::REACH
    }
}

impl Wave {
    fn touches(&self, feet: DVec3) -> bool {
        let way = feet - self.at;
        let behind = self.radius - way.with_y(0.0).length();
        (-WAVE_WIDTH..WAVE_WIDTH + self.kind.speed * TICK).contains(&behind)
            && (-WAVE_DEPTH..self.kind.height).contains(&way.y)
    }
}

impl Areas {
    pub fn start_wave(&mut self, at: DVec3, kind: WaveKind, attack: &Attack) {
        let wave = Wave {
            at,
            kind,
            radius: 0.0,
            range: attack.range.0,
            damage: attack.damage,
        };
        add(&mut self.waves, wave);
    }
}

/// Leaves a puddle on the floor below `at`, unless that floor may move from under it.
pub fn spill(world: &mut World, level: &Level, at: DVec3, kind: PuddleKind, by: Shooter) {
    let color = kind.color;
    world.events.push(GameEvent::Splash { at, color });
    world.events.push(GameEvent::sound("splat", Some(at)));
    let down = Sweep::ray(at, at - DVec3::Y * LONGEST_DRIP);
    let floor = world.objects.collision(level).trace(&down);
    let is_mover = |id| level.entities[id].as_mover().is_some();
    if let Some(floor) = floor.filter(|floor| !floor.object.is_some_and(is_mover)) {
        let puddle = Puddle {
            at: down.at(floor.fraction),
            kind,
            ticks_left: ticks_in(kind.seconds),
            is_friendly: by == Shooter::Player,
        };
        add(&mut world.areas.puddles, puddle);
    }
}

fn add<T>(all: &mut Vec<T>, one: T) {
    all.push(one);
    all.drain(..all.len().saturating_sub(MOST_AREAS));
}

pub fn tick(world: &mut World, level: &Level, damages: &mut Vec<Damage>) {
    if !world.areas.puddles.is_empty() {
        for body in world.bodies(level) {
            let per_second = puddle_damage(world, level, body.who, body.walker.feet);
            damages.extend(Damage::over_time(body.who, per_second, world.ticks));
        }
    }
    let areas = &mut world.areas;
    areas.puddles.retain_mut(|puddle| {
        puddle.ticks_left = puddle.ticks_left.saturating_sub(1);
        puddle.ticks_left > 0
    });
    areas.waves.retain_mut(|wave| {
        wave.radius += wave.kind.speed * TICK;
        if wave.touches(world.player.walker.feet) {
            damages.push(Damage {
                victim: Victim::Player,
                amount: std::mem::take(&mut wave.damage),
                from: Some(wave.at),
                by: None,
            });
        }
        wave.radius > 0.0 && wave.radius < wave.range
    });
}

/// Each second, from the worst puddle that is underfoot, and not beyond a wall.
fn puddle_damage(world: &World, level: &Level, victim: Victim, feet: DVec3) -> f64 {
    let (collision, lift) = (world.objects.collision(level), DVec3::Y * Puddle::REACH);
    let puddles = world.areas.puddles.iter();
    puddles
        .filter(|puddle| puddle.is_friendly != (victim == Victim::Player) && puddle.covers(feet))
        .filter(|puddle| {
            collision
                .trace_shot(puddle.at + lift, feet + lift)
                .is_none()
        })
        .fold(0.0, |worst, puddle| puddle.kind.damage.max(worst))
}
