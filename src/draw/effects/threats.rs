//! Shows what has no model and yet matters in a fight: puddles, waves, beams and shields.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3, dvec3};

use super::glow::{Glow, Paint, Shape};
use crate::bsp::Sweep;
use crate::format::kinds::Color;
use crate::game::{Activity, Enemy, GameEvent, Projectile, Puddle, TICK, Wave, World, ticks_in};
use crate::geom::{look_rotation, yaw_rotation};
use crate::level::{CollisionWorld, Level, is_walkable};

/// Radians. Points that are this far apart round a spiral never line up.
const GOLDEN_ANGLE: f64 = 2.399_963;
/// Seconds for which a shot's trail shows.
const TRAIL_TIME: f64 = 0.55;
/// Beyond this many, the oldest go.
const MOST_TRAILS: usize = 24;
const SHIELD_COLOR: Color = [0.3, 0.8, 1.0];

#[derive(Default)]
pub struct Threats {
    /// As of the latest tick.
    pub glows: Vec<Glow>,
    trails: Vec<Trail>,
}

struct Trail {
    from: DVec3,
    to: DVec3,
    color: Color,
    /// From 0 to 1.
    age: f64,
}

impl Threats {
    pub fn tick(&mut self, level: &Level, world: &World) {
        self.trails.retain_mut(|trail| {
            trail.age += TICK / TRAIL_TIME;
            trail.age < 1.0
        });
        let begun = world
            .events
            .iter()
            .filter_map(|event| Trail::of(event, world));
        self.trails.extend(begun);
        self.trails
            .drain(..self.trails.len().saturating_sub(MOST_TRAILS));

        let (glows, collision) = (&mut self.glows, world.objects.collision(level));
        glows.clear();
        for trail in &self.trails {
            trail.add_to(glows);
        }
        for puddle in &world.areas.puddles {
            add_puddle(puddle, &collision, glows);
        }
        glows.extend(world.projectiles.iter().filter_map(halo));
        for wave in &world.areas.waves {
            add_wave(wave, glows);
        }
        for enemy in world.enemies.iter().filter(|enemy| enemy.is_awake()) {
            add_aiming_beam(enemy, level, glows);
            add_shield(enemy, world, level, glows);
        }
    }
}

impl Trail {
    fn of(event: &GameEvent, world: &World) -> Option<Self> {
        /// Metres from the eye to where the player's weapon seems to end.
        const MUZZLE: DVec3 = dvec3(0.16, -0.2, -0.85);
        let &GameEvent::Beam { from, to, color } = event else {
            return None;
        };
        let player = &world.player;
        let is_players = from.distance(player.eye()) < player.body().radius;
        let muzzle = from + look_rotation(player.yaw, player.pitch) * MUZZLE;
        Some(Self {
            from: if is_players { muzzle } else { from },
            to,
            color,
            age: 0.0,
        })
    }

    /// A core that thins, inside a spiral that spreads.
    fn add_to(&self, glows: &mut Vec<Glow>) {
        /// Metres between the dots of the spiral, and radians.
        const PITCH: f64 = 0.14;
        const TWIST: f64 = 0.7;
        const MOST_DOTS: usize = 160;
        let left = 1.0 - self.age;
        let core = Paint::new(self.color, left, left.sqrt(), 0.25 * left);
        glows.extend(Glow::line(self.from, self.to, 0.02 + 0.05 * left, core));
        let along = (self.to - self.from).normalize_or(DVec3::Y);
        let out = along.any_orthonormal_vector() * (0.05 + 0.14 * self.age);
        let count = (self.from.distance(self.to) / PITCH) as usize;
        glows.extend(
            (3_u32..)
                .take(count.saturating_sub(3).min(MOST_DOTS))
                .map(|number| {
                    let turn = DQuat::from_axis_angle(along, TWIST * f64::from(number));
                    let at = self.from + along * PITCH * f64::from(number) + turn * out;
                    Glow::new(
                        Shape::Ball,
                        at,
                        0.03,
                        Paint::new(self.color, 0.4, left, 0.0),
                    )
                }),
        );
    }
}

/// Gives a projectile the colour of the puddle that it will leave.
fn halo(projectile: &Projectile) -> Option<Glow> {
    let paint = Paint::new(projectile.puddle?.color, 0.0, 1.0, 0.1);
    Some(Glow {
        velocity: projectile.velocity,
        ..Glow::new(Shape::Ball, projectile.at, 0.36, paint)
    })
}

/// Blobs that each lie on the floor under them, so that it follows stairs and ends at a ledge.
fn add_puddle(puddle: &Puddle, collision: &CollisionWorld, glows: &mut Vec<Glow>) {
    const BLOBS: u32 = 18;
    /// A blob's share of the puddle's radius.
    const BLOB_SIZE: f64 = 0.36;
    /// Metres above the floor, to avoid z-fighting, and that a bubble rises.
    const LIFT: f64 = 0.03;
    const BUBBLE_RISE: f64 = 0.6;
    /// Seconds in which it dries up.
    const DRYING_TIME: f64 = 0.6;
    let (kind, reach) = (puddle.kind, DVec3::Y * Puddle::REACH);
    let seconds_left = f64::from(puddle.ticks_left) * TICK;
    let wet = (seconds_left / DRYING_TIME).min(1.0);
    for number in (0..BLOBS).map(f64::from) {
        let out = kind.radius * (1.0 - BLOB_SIZE / 2.0) * (number / f64::from(BLOBS)).sqrt();
        let turn = DQuat::from_rotation_y(GOLDEN_ANGLE * number + puddle.at.x);
        let over = puddle.at + turn * DVec3::X * out;
        let down = Sweep::ray(over + reach, over - reach);
        let Some(floor) = collision
            .trace(&down)
            .filter(|floor| is_walkable(floor.normal))
        else {
            continue;
        };
        let (at, normal) = (down.at(floor.fraction) + floor.normal * LIFT, floor.normal);
        let phase = GOLDEN_ANGLE * number - seconds_left;
        let shade = (0.68 + 0.27 * (TAU * phase).sin()) as f32;
        let paint = Paint::new(
            kind.color.map(|part| part * shade),
            0.1,
            0.8 * wet,
            0.4 * wet,
        );
        glows.push(Glow::new(
            Shape::Flat { normal },
            at,
            kind.radius * BLOB_SIZE,
            paint,
        ));
        let risen = phase.rem_euclid(1.0);
        let paint = Paint::new(
            kind.color,
            0.5,
            wet * (1.0 - risen),
            0.3 * wet * (1.0 - risen),
        );
        glows.push(Glow::new(
            Shape::Ball,
            at + DVec3::Y * BUBBLE_RISE * risen,
            0.06,
            paint,
        ));
    }
}

/// A band as high as the harm reaches.
fn add_wave(wave: &Wave, glows: &mut Vec<Glow>) {
    /// Metres from one link to the next, and the limits of their number.
    const LINK: f64 = 0.8;
    const LINKS: [f64; 2] = [16.0, 160.0];
    /// Metres before its end over which it fades.
    const FADE: f64 = 2.0;
    let count = (TAU * wave.radius / LINK).ceil().clamp(LINKS[0], LINKS[1]);
    let strength = ((wave.range - wave.radius) / FADE).min(1.0);
    let paint = Paint::new(wave.kind.color, 0.5, strength, 0.3 * strength);
    let half_height = wave.kind.height / 2.0;
    glows.extend((0..count as u32).map(|number| {
        let out = DQuat::from_rotation_y(TAU * f64::from(number) / count) * DVec3::X;
        let half = out.cross(DVec3::Y) * TAU * wave.radius / count;
        let at = wave.at + out * wave.radius + DVec3::Y * half_height;
        Glow {
            velocity: out * wave.kind.speed,
            ..Glow::new(Shape::Link { half }, at, half_height, paint)
        }
    }));
}

/// It thickens and whitens towards the shot, and a glint shows where it comes from.
fn add_aiming_beam(enemy: &Enemy, level: &Level, glows: &mut Vec<Glow>) {
    /// Metres of the glint's radius for each metre of the beam, so that it shows from afar.
    const GLINT_GROWTH: f64 = 0.012;
    let attack = enemy.current_attack(level);
    let (Activity::Signalling { ticks_left }, Some(color)) =
        (enemy.activity, attack.rules.aiming_beam)
    else {
        return;
    };
    let left = f64::from(ticks_left) / f64::from(ticks_in(attack.signal).max(1));
    let charge = (1.0 - left).max(0.0).powi(2);
    let from = enemy.walker.feet + yaw_rotation(enemy.yaw) * attack.muzzle;
    let paint = Paint::new(color, charge.powi(3), 0.75 + 0.25 * charge, 0.25);
    glows.extend(Glow::line(from, enemy.aim, 0.012 + 0.025 * charge, paint));
    let glint = Paint::new(color, 0.7, 1.0, 0.1);
    let radius = (0.1 + GLINT_GROWTH * from.distance(enemy.aim)) * (1.0 + charge);
    glows.push(Glow::new(Shape::Ball, from, radius, glint));
}

/// A shell of cells round the enemy, fed along a line from each thing that keeps it up.
fn add_shield(enemy: &Enemy, world: &World, level: &Level, glows: &mut Vec<Glow>) {
    const CELLS: u32 = 110;
    /// Metres: outside the enemy's cylinder, and between the pulses on a line.
    const MARGIN: f64 = 0.5;
    const PULSE_GAP: f64 = 3.0;
    const MOST_PULSES: usize = 16;
    const MOST_LINES: usize = 16;
    /// Radians a second, and pulses a second.
    const SPIN: f64 = 0.5;
    const PULSE_RATE: f64 = 2.5;
    let mut sources = enemy.shield_sources(world, level).peekable();
    if sources.peek().is_none() {
        return;
    }
    let (centre, seconds) = (enemy.centre(level), world.ticks as f64 * TICK);
    let radius = enemy.target(level).half_size().max_element() + MARGIN;
    glows.extend((0..CELLS).map(f64::from).map(|number| {
        let y = 1.0 - (2.0 * number + 1.0) / f64::from(CELLS);
        let turn = DQuat::from_rotation_y(GOLDEN_ANGLE * number + SPIN * seconds);
        let normal = turn * dvec3((1.0 - y * y).sqrt(), y, 0.0);
        let paint = Paint::new(SHIELD_COLOR, 0.0, 0.05, 0.45);
        Glow::new(
            Shape::Flat { normal },
            centre + normal * radius,
            0.17 * radius,
            paint,
        )
    }));
    let paint = Paint::new(SHIELD_COLOR, 0.6, 0.9, 0.15);
    for (_, from) in sources.take(MOST_LINES) {
        let to = centre.move_towards(from, radius);
        glows.extend(Glow::line(from, to, 0.1, paint));
        let gone = (0..MOST_PULSES)
            .map(|pulse| PULSE_GAP * (pulse as f64 + (PULSE_RATE * seconds).fract()));
        let pulses = gone.take_while(|&metres| metres < from.distance(to));
        glows.extend(
            pulses.map(|metres| Glow::new(Shape::Ball, from.move_towards(to, metres), 0.28, paint)),
        );
    }
}
