//! Questions about floors and walls that spawning, linting, the editor and play all ask.

use glam::DVec3;

use super::collision::CollisionWorld;
use crate::bsp::{Cylinder, Polygon, SurfaceFlags, Sweep, Tree};
use crate::format::placements::Movement;

/// For a rough guess. The rules go by [`Movement::body`].
pub const PLAYER_BODY: Cylinder = Movement::USUAL.body();
/// Metres. A switch may be sunk this far into its wall.
pub const SWITCH_RECESS: f64 = 0.1;
/// Metres. The search for a floor starts this far up, so that a thing placed exactly on a floor,
/// or sunk a little into it, does not fall to the storey below.
pub const DROP_HEADROOM: f64 = 0.25;

impl Movement {
    pub const fn body(&self) -> Cylinder {
        Cylinder {
            radius: self.radius,
            half_height: self.height / 2.0,
        }
    }

    pub fn crouched_body(&self) -> Cylinder {
        Cylinder {
            radius: self.radius,
            half_height: self.crouch_height.min(self.height) / 2.0,
        }
    }

    /// Metres from the player's middle that the use button reaches.
    pub fn use_range(&self) -> f64 {
        /// Metres beyond the body.
        const ARM: f64 = 2.0;
        ARM + self.radius
    }

    /// Metres each way from the player's middle that a pickup is taken from.
    pub fn pickup_reach(&self) -> DVec3 {
        const USUAL_REACH: DVec3 = DVec3::new(0.9, 1.3, 0.9);
        USUAL_REACH + (self.body().half_size() - PLAYER_BODY.half_size())
    }
}

/// Whether a floor with this normal is no steeper than 45 degrees, give or take rounding.
pub fn is_walkable(normal: DVec3) -> bool {
    const LEAST_COSINE: f64 = 0.705;
    normal.y >= LEAST_COSINE
}

/// Whether a side of it that shows can be walked on.
pub fn is_floor(polygon: &Polygon) -> bool {
    let normal = polygon.plane.normal;
    is_walkable(normal) || (polygon.flags.has(SurfaceFlags::TWO_SIDED) && is_walkable(-normal))
}

/// Where something that is placed `at` would land, if there is a floor below.
pub fn landing(tree: &Tree, at: DVec3) -> Option<DVec3> {
    let lowest = tree.under(at).y;
    let floor = tree.floor_below(at + DVec3::Y * DROP_HEADROOM, lowest, SurfaceFlags::SOLID);
    floor.map(|(point, _)| point)
}

/// The point on the floor below `at`, or `at` itself if there is none.
pub fn dropped(tree: &Tree, at: DVec3) -> DVec3 {
    landing(tree, at).unwrap_or(at)
}

/// Where a ray from `eye` ends, if the first thing that it meets is the back of a polygon.
pub fn back_seen(collision: &CollisionWorld, eye: DVec3, reach: DVec3) -> Option<DVec3> {
    let ray = Sweep::ray(eye, eye + reach);
    let contact = collision.trace(&ray)?;
    contact.from_behind.then(|| ray.at(contact.fraction))
}

/// Whether a point has the back of a polygon on each side. Inside a pillar, or between the faces of
/// a thick wall, a body touches nothing and yet is not in the level.
pub fn is_buried(collision: &CollisionWorld, point: DVec3) -> bool {
    /// Metres. A larger space than this with its faces turned outwards is a room, and no wall.
    const THICKEST_WALL: f64 = 4.0;
    let is_backed = |way: DVec3| back_seen(collision, point, way * THICKEST_WALL).is_some();
    let is_between_backs = |axis: DVec3| is_backed(axis) && is_backed(-axis);
    is_between_backs(DVec3::X) || is_between_backs(DVec3::Z)
}

/// Whether a body fits at `feet`, and is not buried.
pub fn has_room(collision: &CollisionWorld, feet: DVec3, body: Cylinder) -> bool {
    let centre = body.centre_over(feet);
    !collision.overlaps(centre, body) && !is_buried(collision, centre)
}

/// The yaw, in degrees, that looks from one point to another.
pub fn yaw_towards(from: DVec3, to: DVec3) -> f64 {
    libm::atan2(from.x - to.x, from.z - to.z).to_degrees()
}
