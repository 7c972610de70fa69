//! What shows a fight but has no part in it. It hears each tick's events, and the simulation never
//! reads it.

mod actors;
mod debris;
mod disc;
mod glow;
mod particles;
pub mod shadows;
#[cfg(test)]
mod tests;
mod threats;
mod view_model;

use std::collections::HashMap;

use actors::Actors;
use debris::Debris;
use glam::{DVec3, Vec3, Vec4};
use particles::Particles;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use threats::Threats;
use view_model::ViewModel;

use super::buffers::StaticBuffers;
use super::draw_list::{DrawList, FLASH_COUNT};
use super::frame::Frame;
use super::options::DrawOrder;
use super::scene::ModelInstance;
use crate::bsp::{SurfaceFlags, Sweep};
use crate::game::{GameEvent, TICK, World};
use crate::geom::{Bounds, Pose};
use crate::level::{EntityId, Level};
use crate::vis::Camera;

pub use actors::idling;
pub use disc::Disc;

const FIRELIGHT: Vec3 = Vec3::new(1.0, 0.7, 0.35);
/// Seconds for which a machine that is hit is lit up.
const HIT_FLASH: f64 = 0.12;

/// The default shows nothing, not even a weapon, until it has been told of a tick.
#[derive(Default)]
pub struct Effects {
    pub comfort: Comfort,
    /// There are none while flashes are off.
    pub flashes: Vec<Flash>,
    /// Seconds left of the flash on each enemy that has one.
    struck: HashMap<EntityId, f64>,
    particles: Particles,
    debris: Debris,
    threats: Threats,
    pub actors: Actors,
    view_model: ViewModel,
    rng: EffectRng,
}

/// What a player may switch off.
#[derive(Clone, Copy, Default)]
pub struct Comfort {
    pub head_bob: bool,
    pub flashes: bool,
}

impl Comfort {
    pub const ALL_ON: Self = Self {
        head_bob: true,
        flashes: true,
    };
}

/// A brief light.
#[derive(Clone, Copy, Debug)]
pub struct Flash {
    pub at: DVec3,
    /// At its centre. It dims with each tick.
    pub color: Vec3,
    /// Metres.
    pub radius: f64,
}

struct EffectRng(Pcg32);

impl Default for EffectRng {
    fn default() -> Self {
        Self(Pcg32::seed_from_u64(0))
    }
}

impl EffectRng {
    fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0.random_range(low..=high)
    }

    fn direction(&mut self) -> DVec3 {
        DVec3::from_array([(); 3].map(|()| self.between(-1.0, 1.0))).normalize_or(DVec3::Y)
    }
}

impl Effects {
    pub fn tick(&mut self, level: &Level, before: &World, world: &World) {
        self.fade();
        self.particles.tick();
        self.debris.tick(level, world);
        self.threats.tick(level, world);
        self.actors.tick(level, before, world);
        self.view_model.tick(level, before, world);
        for (was, is) in before.enemies.iter().zip(&world.enemies) {
            if is.health < was.health {
                self.struck.insert(is.id, HIT_FLASH);
            }
        }
        for projectile in &world.projectiles {
            self.particles.trail(projectile, &mut self.rng);
        }
        for event in &world.events {
            self.show(event, level, world);
        }
    }

    fn fade(&mut self) {
        /// The share of a flash that is left after a tick, and the level at which it is out.
        const AFTERGLOW: f32 = 0.72;
        const DARK: f32 = 0.05;
        self.flashes.retain_mut(|flash| {
            flash.color *= AFTERGLOW;
            flash.color.max_element() > DARK
        });
        self.struck.retain(|_, left| {
            *left -= TICK;
            *left > 0.0
        });
    }

    fn show(&mut self, event: &GameEvent, level: &Level, world: &World) {
        let (particles, rng) = (&mut self.particles, &mut self.rng);
        let (at, strength, radius) = match *event {
            GameEvent::Fired => (world.player.eye(), 0.8, 5.0),
            GameEvent::EnemyFired { at } => {
                particles.flare(at, 0.3);
                (at, 0.8, 4.0)
            }
            GameEvent::Impact {
                at,
                normal,
                on_target,
            } => {
                return particles.impact(at, normal, on_target, rng);
            }
            GameEvent::Splash { at, color } => return particles.splash(at, color, rng),
            GameEvent::Explosion { at, radius } => {
                particles.explosion(at, radius, rng);
                (at, 2.5, 2.5 * radius)
            }
            GameEvent::Shattered {
                entity,
                model,
                at,
                yaw,
                scale,
            } => {
                let pose = Pose::new(at, yaw, scale);
                if self.actors.die(entity, model, pose, level, world) {
                    return;
                }
                particles.wreck(pose.to_world(level.catalog[model].bounds().centre()), rng);
                return self.debris.shatter(model, pose, level, rng);
            }
            _ => return,
        };
        let color = FIRELIGHT * strength;
        self.flashes
            .extend(self.comfort.flashes.then_some(Flash { at, color, radius }));
    }

    /// Metres by which walking lifts the eye.
    pub fn head_bob(&self, fraction: f64) -> f64 {
        /// The head moves this many times as far as the weapon does before it.
        const SWING: f64 = 2.0;
        SWING * self.view_model.bob(fraction, self.comfort).y
    }

    /// What multiplies the colour of a thing that the flashes fall on.
    fn light_at(&self, point: DVec3) -> Vec3 {
        const BRIGHTEST: Vec3 = Vec3::splat(2.5);
        let share = |flash: &Flash| (1.0 - flash.at.distance(point) / flash.radius).max(0.0);
        let lights = self
            .flashes
            .iter()
            .map(|flash| flash.color * share(flash) as f32);
        (Vec3::ONE + lights.sum::<Vec3>()).min(BRIGHTEST)
    }

    pub fn tint_of_enemy(&self, id: EntityId, at: DVec3) -> Vec3 {
        const STRUCK: Vec3 = Vec3::new(3.0, 2.8, 2.4);
        let left = self.struck.get(&id).filter(|_| self.comfort.flashes);
        self.light_at(at) + STRUCK * left.map_or(0.0, |left| (left / HIT_FLASH) as f32)
    }

    pub fn debris(&self, level: &Level, fraction: f64) -> impl Iterator<Item = ModelInstance> {
        self.debris.instances(level, fraction)
    }

    pub fn particle_boxes(&self, camera: &Camera, fraction: f64) -> impl Iterator<Item = Bounds> {
        self.particles.boxes(camera, fraction)
    }

    /// The brightest flashes, as [`Atmosphere`](super::Atmosphere) holds them.
    pub fn wall_lights(&self, eye: DVec3) -> Option<[[Vec4; 2]; FLASH_COUNT]> {
        let mut flashes: Vec<&Flash> = self.flashes.iter().collect();
        flashes.sort_by(|a, b| b.color.x.total_cmp(&a.color.x));
        let packed = |flash: &&Flash| {
            [
                (flash.at - eye).extend(flash.radius.recip()).as_vec4(),
                flash.color.extend(0.0),
            ]
        };
        (!flashes.is_empty()).then(|| {
            std::array::from_fn(|index| flashes.get(index).map(packed).unwrap_or_default())
        })
    }

    /// The particles and the glows that may show, furthest first.
    pub fn discs(&self, frame: &Frame, fraction: f64) -> Vec<Disc> {
        let eye = frame.camera.eye;
        let glows = self
            .threats
            .glows
            .iter()
            .map(|glow| glow.disc(eye, fraction));
        // The painter's algorithm writes no depth buffer, so a ray tests whether a disc is hidden.
        let is_hidden = |disc: &Disc| {
            let sight = Sweep::ray(eye, disc.centre);
            frame.options.order == DrawOrder::Painter
                && frame
                    .level
                    .tree()
                    .trace(&sight, SurfaceFlags::OPAQUE)
                    .is_some()
        };
        let all = self
            .particles
            .discs(frame, fraction, self.comfort)
            .chain(glows);
        let mut shown: Vec<_> = all.filter(|disc| !is_hidden(disc)).collect();
        let distance = |disc: &Disc| disc.centre.distance_squared(eye);
        shown.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
        shown
    }

    /// Adds what is drawn over the rest of the scene.
    pub fn draw(&self, frame: &Frame, fraction: f64, buffers: &StaticBuffers, list: &mut DrawList) {
        let camera = frame.camera;

        if let Some(held) = self.view_model.held(frame.level, fraction, self.comfort) {
            let light =
                buffers.light_at(frame.level, camera.eye, None) + self.light_at(camera.eye) - 1.0;
            held.draw(frame.level, camera, light, buffers, list);
        }
    }
}
