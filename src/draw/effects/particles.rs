//! Sparks, fire and smoke: untextured billboards with vertex colours.

use std::collections::VecDeque;

use glam::{DVec3, Vec3, Vec4, vec4};

use super::disc::Disc;
use super::{Comfort, EffectRng};
use crate::draw::frame::Frame;
use crate::format::kinds::Color;
use crate::game::{Projectile, TICK};
use crate::geom::Bounds;
use crate::vis::Camera;

/// Beyond this many, the oldest go.
const MOST_PARTICLES: usize = 800;

/// How a sort of particle looks and moves. Each pair holds the values at birth and at death.
struct ParticleStyle {
    /// Seconds.
    life: f64,
    /// Times the particle's own size.
    radius: [f64; 2],
    core: [Vec4; 2],
    rim: [Vec4; 2],
    /// Metres a second, each second.
    rise: f64,
    /// The share of its speed that it keeps in a tick.
    glide: f64,
    /// Seconds of its flight that it is smeared over.
    streak: f64,
    is_flash: bool,
}

const SPARK: ParticleStyle = ParticleStyle {
    life: 0.45,
    radius: [1.0, 0.4],
    core: [vec4(1.0, 1.0, 0.85, 1.0), vec4(1.0, 0.5, 0.1, 1.0)],
    rim: [vec4(1.0, 0.8, 0.3, 0.9), vec4(0.8, 0.2, 0.0, 0.3)],
    rise: -12.0,
    glide: 0.97,
    streak: 0.014,
    is_flash: false,
};
const SMOKE: ParticleStyle = ParticleStyle {
    life: 0.9,
    radius: [0.5, 1.6],
    core: [vec4(0.42, 0.4, 0.36, 0.65), vec4(0.25, 0.25, 0.25, 0.0)],
    rim: [vec4(0.3, 0.29, 0.27, 0.05), vec4(0.2, 0.2, 0.2, 0.0)],
    rise: 2.0,
    glide: 0.92,
    streak: 0.0,
    is_flash: false,
};
const FIRE: ParticleStyle = ParticleStyle {
    life: 0.5,
    radius: [0.6, 1.3],
    core: [vec4(1.0, 0.95, 0.55, 1.5), vec4(0.95, 0.3, 0.0, 0.0)],
    rim: [vec4(1.0, 0.4, 0.03, 0.35), vec4(0.25, 0.03, 0.0, 0.0)],
    glide: 0.87,
    ..SMOKE
};
const FLARE: ParticleStyle = ParticleStyle {
    life: 0.09,
    radius: [1.0, 0.7],
    core: [vec4(1.0, 1.0, 0.95, 1.0), vec4(1.0, 0.9, 0.5, 0.4)],
    rim: [vec4(1.0, 0.7, 0.2, 0.0), vec4(1.0, 0.5, 0.1, 0.0)],
    is_flash: true,
    ..SMOKE
};
/// It is white, to take the colour of its liquid.
const DROP: ParticleStyle = ParticleStyle {
    core: [Vec4::ONE, Vec4::ONE],
    rim: [vec4(0.7, 0.7, 0.7, 0.7), vec4(0.6, 0.6, 0.6, 0.3)],
    ..SPARK
};

struct Particle {
    style: &'static ParticleStyle,
    /// Multiplies the style's colours.
    tint: Vec3,
    at: DVec3,
    velocity: DVec3,
    /// Metres.
    size: f64,
    /// From 0 to 1, and what a tick adds to it.
    age: f64,
    ageing: f64,
}

#[derive(Default)]
pub struct Particles(VecDeque<Particle>);

/// Many particles that fly apart from one place.
struct Spray {
    style: &'static ParticleStyle,
    count: usize,
    /// Metres, and metres a second.
    size: f64,
    speed: f64,
}

impl Spray {
    fn new(style: &'static ParticleStyle, count: usize, size: f64, speed: f64) -> Self {
        Self {
            style,
            count,
            size,
            speed,
        }
    }
}

impl Particles {
    pub fn tick(&mut self) {
        self.0.retain_mut(|particle| {
            particle.velocity *= particle.style.glide;
            particle.velocity.y += particle.style.rise * TICK;
            particle.at += particle.velocity * TICK;
            particle.age += particle.ageing;
            particle.age < 1.0
        });
    }

    fn add(
        &mut self,
        style: &'static ParticleStyle,
        at: DVec3,
        velocity: DVec3,
        size: f64,
        life: f64,
    ) {
        if self.0.len() == MOST_PARTICLES {
            self.0.pop_front();
        }
        let ageing = TICK / life;
        self.0.push_back(Particle {
            style,
            tint: Vec3::ONE,
            at,
            velocity,
            size,
            age: 0.0,
            ageing,
        });
    }

    fn spray(&mut self, spray: Spray, at: DVec3, bias: DVec3, rng: &mut EffectRng) {
        for _ in 0..spray.count {
            let velocity = (rng.direction() + bias) * spray.speed * rng.between(0.35, 1.0);
            let size = spray.size * rng.between(0.7, 1.2);
            let life = spray.style.life * rng.between(0.6, 1.2);
            self.add(spray.style, at, velocity, size, life);
        }
    }

    pub fn flare(&mut self, at: DVec3, size: f64) {
        self.add(&FLARE, at, DVec3::ZERO, size, FLARE.life);
    }

    pub fn impact(&mut self, at: DVec3, normal: DVec3, on_target: bool, rng: &mut EffectRng) {
        let at = at + normal * 0.06;
        if on_target {
            self.flare(at, 0.22);
            self.spray(Spray::new(&SPARK, 9, 0.016, 4.5), at, normal * 0.6, rng);
        } else {
            self.flare(at, 0.1);
            self.spray(Spray::new(&SPARK, 4, 0.011, 2.5), at, normal, rng);
            self.spray(Spray::new(&SMOKE, 1, 0.17, 0.8), at, normal, rng);
        }
    }

    pub fn explosion(&mut self, at: DVec3, radius: f64, rng: &mut EffectRng) {
        self.flare(at, radius * 0.6);
        self.spray(
            Spray::new(&SMOKE, 9, radius * 0.22, radius * 1.6),
            at,
            DVec3::Y * 0.3,
            rng,
        );
        self.spray(
            Spray::new(&FIRE, 20, radius * 0.22, radius * 4.0),
            at,
            DVec3::ZERO,
            rng,
        );
        self.spray(
            Spray::new(&SPARK, 40, 0.025, radius * 4.0),
            at,
            DVec3::Y * 0.3,
            rng,
        );
    }

    pub fn wreck(&mut self, at: DVec3, rng: &mut EffectRng) {
        self.spray(Spray::new(&SMOKE, 6, 0.45, 2.5), at, DVec3::ZERO, rng);
        self.spray(Spray::new(&SPARK, 20, 0.018, 6.0), at, DVec3::Y * 0.5, rng);
    }

    pub fn splash(&mut self, at: DVec3, color: Color, rng: &mut EffectRng) {
        self.spray_drops(Spray::new(&DROP, 22, 0.05, 4.0), at, color, rng);
    }

    fn spray_drops(&mut self, spray: Spray, at: DVec3, color: Color, rng: &mut EffectRng) {
        let count = spray.count;
        self.spray(spray, at, DVec3::Y * 0.7, rng);
        for drop in self.0.iter_mut().rev().take(count) {
            drop.tint = color.into();
        }
    }

    /// A trail shows where a shot came from, and so which way to step.
    pub fn trail(&mut self, projectile: &Projectile, rng: &mut EffectRng) {
        let behind = projectile.at - projectile.velocity * TICK * rng.between(1.0, 2.0);
        match projectile.puddle {
            Some(puddle) => {
                self.spray_drops(Spray::new(&DROP, 1, 0.045, 0.6), behind, puddle.color, rng)
            }
            None => self.add(&FIRE, behind, rng.direction() * 0.3, 0.04, 0.15),
        }
    }

    /// Round each particle as it would be drawn, in the order that [`Self::discs`] expects.
    pub fn boxes(&self, camera: &Camera, fraction: f64) -> impl Iterator<Item = Bounds> {
        self.0.iter().map(move |particle| {
            let Disc { centre, axes, .. } = particle.disc(camera, fraction);
            Bounds::around(centre, axes[0].abs() + axes[1].abs())
        })
    }

    pub fn discs(
        &self,
        frame: &Frame,
        fraction: f64,
        comfort: Comfort,
    ) -> impl Iterator<Item = Disc> {
        let unculled = self.0.iter().zip(frame.scene.shown_particles());
        unculled
            .filter_map(|(particle, &shows)| shows.then_some(particle))
            .filter(move |particle| comfort.flashes || !particle.style.is_flash)
            .map(move |particle| particle.disc(frame.camera, fraction))
    }
}

impl Particle {
    fn disc(&self, camera: &Camera, fraction: f64) -> Disc {
        /// Metres. Nearer than this it thins out, so that it never blinds the player.
        const NEAR: f64 = 1.2;
        let ParticleStyle {
            radius,
            core,
            rim,
            streak,
            ..
        } = self.style;
        let centre = self.at - self.velocity * TICK * (1.0 - fraction);
        let radius = self.size * (radius[0] + (radius[1] - radius[0]) * self.age);
        let facing = camera.rotation * DVec3::Z;
        let sideways = self.velocity.reject_from_normalized(facing);
        let along = sideways.normalize_or(camera.rotation * DVec3::X);
        let thinning = self
            .tint
            .extend((centre.distance(camera.eye) / NEAR).min(1.0).powi(2) as f32);
        let color = |[young, old]: &[Vec4; 2]| young.lerp(*old, self.age as f32) * thinning;
        Disc {
            centre,
            axes: [
                along * radius + sideways * *streak,
                facing.cross(along) * radius,
            ],
            notch: 1.0,
            core: color(core),
            rim: color(rim),
        }
    }
}
