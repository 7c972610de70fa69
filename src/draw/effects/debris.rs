//! Debris: the parts of broken models, which tumble and come to rest on their flattest sides.

use std::collections::VecDeque;

use glam::{DQuat, DVec3, Vec3};

use super::EffectRng;
use crate::assets::ModelId;
use crate::bsp::{Cylinder, Sweep};
use crate::draw::scene::ModelInstance;
use crate::game::{TICK, World};
use crate::geom::Pose;
use crate::level::{CollisionWorld, Level, is_walkable};

/// Beyond this many, the oldest go.
const MOST_PIECES: usize = 160;
/// Metres a second, each second.
pub const GRAVITY: f64 = 16.0;
/// The shares of its speed that a piece keeps when it lands: off the surface, and along it.
const BOUNCE: f64 = 0.35;
const SKID: f64 = 0.65;
/// Metres a second. Any slower, and a piece lies down.
const SETTLING_SPEED: f64 = 1.2;
/// Debris is darkened, so that it is not mistaken for a live enemy.
const SCORCHED: Vec3 = Vec3::splat(0.7);

#[derive(Default)]
pub struct Debris(VecDeque<DebrisPiece>);

struct DebrisPiece {
    model: ModelId,
    part: usize,
    /// The poses about the part's centre at the previous tick and at the latest, for interpolation.
    before: Pose,
    pose: Pose,
    velocity: DVec3,
    /// Angular velocity: the axis, scaled by radians a second.
    spin: DVec3,
    /// The part's own axis along which it is thinnest.
    thin_axis: DVec3,
    body: Cylinder,
    is_at_rest: bool,
}

impl Debris {
    pub fn shatter(&mut self, model: ModelId, whole: Pose, level: &Level, rng: &mut EffectRng) {
        let shape = &level.catalog[model];
        let middle = whole.to_world(shape.bounds().centre());
        for (number, part) in shape.parts.iter().enumerate() {
            let size = part.bounds.size() * whole.scale;
            let at = whole.to_world(part.bounds.centre()) + DVec3::Y * 0.05;
            let pose = Pose { at, ..whole };
            let outwards = (at - middle).normalize_or_zero() * 1.5 + rng.direction();
            self.0.push_back(DebrisPiece {
                model,
                part: number,
                before: pose,
                pose,
                velocity: outwards + DVec3::Y * rng.between(2.0, 4.5),
                spin: rng.direction() * rng.between(4.0, 11.0),
                thin_axis: DVec3::AXES[size.min_position()],
                body: Cylinder {
                    radius: 0.4 * size.min_element().max(0.1),
                    half_height: 0.4 * size.min_element().max(0.05),
                },
                is_at_rest: false,
            });
        }
        self.0.drain(..self.0.len().saturating_sub(MOST_PIECES));
    }

    pub fn tick(&mut self, level: &Level, world: &World) {
        let collision = world.objects.collision(level);
        for piece in &mut self.0 {
            piece.before = piece.pose;
            if !piece.is_at_rest {
                piece.tumble(&collision);
            }
        }
        let bottom = level.tree().bounds().min.y - 1.0;
        self.0.retain(|piece| piece.pose.at.y > bottom);
    }

    pub fn instances(&self, level: &Level, fraction: f64) -> impl Iterator<Item = ModelInstance> {
        self.0.iter().map(move |piece| {
            let bounds = level.catalog[piece.model].parts[piece.part].bounds;
            let about_centre = Pose {
                at: piece.before.at.lerp(piece.pose.at, fraction),
                rotation: piece.before.rotation.slerp(piece.pose.rotation, fraction),
                ..piece.pose
            };
            let pose = Pose {
                at: about_centre.to_world(-bounds.centre()),
                ..about_centre
            };
            ModelInstance {
                part: Some(piece.part),
                tint: SCORCHED,
                bounds: pose.world_bounds(&bounds),
                ..ModelInstance::loose(piece.model, pose, level)
            }
        })
    }
}

impl DebrisPiece {
    fn tumble(&mut self, collision: &CollisionWorld) {
        self.velocity.y -= GRAVITY * TICK;
        self.pose.rotation =
            (DQuat::from_scaled_axis(self.spin * TICK) * self.pose.rotation).normalize();
        let path = Sweep {
            from: self.pose.at,
            to: self.pose.at + self.velocity * TICK,
            body: self.body,
        };
        let contact = collision.trace(&path);
        self.pose.at = path.at(contact.map_or(1.0, |contact| contact.fraction));
        let Some(contact) = contact else {
            return;
        };
        let into = self.velocity.project_onto_normalized(contact.normal);
        self.velocity = (self.velocity - into) * SKID - into * BOUNCE;
        self.spin *= SKID;
        if is_walkable(contact.normal) && self.velocity.length() < SETTLING_SPEED {
            (self.velocity, self.spin) = (DVec3::ZERO, DVec3::ZERO);
            // An object may move or break, so debris that lies on one keeps testing for support.
            self.is_at_rest = self.lie_down_on(contact.normal) && contact.object.is_none();
        }
    }

    /// Topples a little further, and says whether it now lies flat.
    fn lie_down_on(&mut self, floor: DVec3) -> bool {
        /// Radians a second.
        const TOPPLING: f64 = 7.0;
        let thin = self.pose.rotation * self.thin_axis;
        let left =
            DQuat::from_rotation_arc(thin * thin.dot(floor).signum(), floor).to_scaled_axis();
        let turn = left.clamp_length_max(TOPPLING * TICK);
        self.pose.rotation = DQuat::from_scaled_axis(turn) * self.pose.rotation;
        turn == left
    }
}
