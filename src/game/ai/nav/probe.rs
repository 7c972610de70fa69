//! Finds the way between two columns of the lattice by walking it, as the player would.
//!
//! A walker slides round a door's jamb, so a place need not be in the middle of its column, and a
//! doorway need not line up with the lattice.

use glam::{DVec3, I64Vec2, Vec3Swizzles};

use crate::bsp::Sweep;
use crate::format::placements::EntityType;
use crate::game::TICK;
use crate::game::physics::{CharacterController, Walker};
use crate::geom::Bounds;
use crate::level::{CollisionWorld, is_walkable};

/// Metres from one column to the next.
pub const SPACING: f64 = 0.5;
/// Metres that a route may drop off a ledge.
pub const LONGEST_DROP: f64 = 2.0;
/// Metres. A goal further than this above a floor has no routes.
const HIGHEST_GOAL: f64 = 10.0;
/// Metres. With no floor this close under its middle, a body is held only by its rim.
const BRINK_DEPTH: f64 = 0.9;
/// Metres. A stride that gains less than this has come to a stop.
const LEAST_GAIN: f64 = 0.02;
/// Enough to climb two steps and slide round a jamb.
const MOST_STRIDES: usize = 4;

pub fn column_of(feet: DVec3) -> I64Vec2 {
    // Narrowed first, so that even an absurd position has neighbours.
    (feet.xz() / SPACING).round().as_ivec2().as_i64vec2()
}

/// Whether a body that stood at `feet` would be in a hazard.
pub fn is_hazardous(collision: &CollisionWorld, feet: DVec3) -> bool {
    collision.touches(EntityType::Hazard, body_at(collision, feet))
}

/// Whether a body that stood at `feet` would be hurt, or sent somewhere else.
pub fn is_to_be_avoided(collision: &CollisionWorld, feet: DVec3) -> bool {
    let types = [EntityType::Hazard, EntityType::Teleporter, EntityType::Push];
    types
        .into_iter()
        .any(|of_type| collision.touches(of_type, body_at(collision, feet)))
}

fn body_at(collision: &CollisionWorld, feet: DVec3) -> Bounds {
    collision.level.movement.body().bounds_over(feet)
}

/// The level move from `feet` to the middle of a column.
fn offset_to(column: I64Vec2, feet: DVec3) -> DVec3 {
    let offset = column.as_dvec2() * SPACING - feet.xz();
    DVec3::new(offset.x, 0.0, offset.y)
}

pub struct NavProbe<'a> {
    controller: CharacterController<'a>,
    /// How many it has tried, which is the measure of its work.
    pub strides: u32,
}

impl<'a> NavProbe<'a> {
    pub fn new(collision: &'a CollisionWorld<'a>) -> Self {
        Self {
            controller: CharacterController {
                collision,
                body: collision.level.movement.body(),
            },
            strides: 0,
        }
    }

    pub fn floor_under(&self, feet: DVec3) -> Option<Walker> {
        self.come_down(feet, HIGHEST_GOAL)
    }

    pub fn is_on_brink(&self, feet: DVec3) -> bool {
        let down = Sweep::ray(feet + DVec3::Y * LEAST_GAIN, feet - DVec3::Y * BRINK_DEPTH);
        self.controller.collision.trace(&down).is_none()
    }

    /// A place in `column`, as near to its middle as can be reached without leaving the ground. It
    /// takes no step down that it could not take up, so the same way leads back.
    pub fn walk(&mut self, mut walker: Walker, column: I64Vec2) -> Option<Walker> {
        let mut share = 1.0;
        for _ in 0..MOST_STRIDES {
            let offset = offset_to(column, walker.feet);
            if offset.length() < LEAST_GAIN {
                break;
            }
            let mut next = Walker {
                velocity: offset * share / TICK,
                ..walker
            };
            self.strides += 1;
            self.controller.walk(&mut next);
            if next.ground.is_none() {
                // It may have skipped a tread of a steep stair.
                share /= 2.0;
            } else if offset_to(column, next.feet).length() < offset.length() - LEAST_GAIN {
                (walker, share) = (next, 1.0);
            } else {
                break;
            }
        }
        (column_of(walker.feet) == column).then_some(walker)
    }

    /// A place in `column` from which to drop to `feet`, found backwards: up, across and down again.
    pub fn ledge_above(&mut self, feet: DVec3, column: I64Vec2) -> Option<Walker> {
        self.strides += 1;
        let (raised, _) = self.controller.sweep(feet, DVec3::Y * LONGEST_DROP);
        let (across, _) = self.controller.sweep(raised, offset_to(column, raised));
        if column_of(across) != column {
            return None;
        }
        self.come_down(across, raised.y - feet.y)
    }

    fn come_down(&self, from: DVec3, metres: f64) -> Option<Walker> {
        let (feet, floor) = self.controller.sweep(from, DVec3::NEG_Y * metres);
        let floor = floor.filter(|floor| is_walkable(floor.normal))?;
        Some(Walker {
            feet,
            velocity: DVec3::ZERO,
            ground: Some(floor.into()),
        })
    }
}
