//! Direct light with shadows, for the vertices of a small level.

use glam::Vec3;

use crate::levels::csg::{Face, ON_PLANE};
use crate::levels::kit::Point;

/// A cold floor under the light, so that shadows are blue rather than black.
const AMBIENT: Vec3 = Vec3::new(0.2, 0.23, 0.32);
/// The share of a lamp's light that reaches a surface however it is turned or shaded. It stands
/// in for bounced light, and softens shadows that the coarse grid would make jagged.
const SCATTERED: f32 = 0.25;
/// Shadow rays start this many metres off the face and in from its edge, clear of its neighbours.
const CLEARANCE: f32 = 0.05;

pub struct Lamp {
    position: Vec3,
    colour: Vec3,
    /// The light falls to zero at this many metres.
    range: f32,
}

impl Lamp {
    pub const fn new(position: Point, colour: Vec3, range: f32) -> Self {
        Self {
            position: Vec3::from_array(position),
            colour,
            range,
        }
    }
}

pub struct Scene<'a> {
    pub faces: &'a [Face],
    pub lamps: &'a [Lamp],
}

impl Scene<'_> {
    pub fn light_at(&self, corner: Vec3, face: &Face) -> Vec3 {
        if !face.finish.substance.is_plain() {
            return Vec3::ONE;
        }
        let normal = face.normal();
        let point = corner.move_towards(face.middle(), CLEARANCE) + normal * CLEARANCE;
        let lights = self
            .lamps
            .iter()
            .map(|lamp| self.light_from(lamp, point, normal));
        AMBIENT + lights.sum::<Vec3>()
    }

    fn light_from(&self, lamp: &Lamp, point: Vec3, normal: Vec3) -> Vec3 {
        let (direction, distance) = (lamp.position - point).normalize_and_length();
        let falloff = (1.0 - distance / lamp.range).max(0.0);
        let is_shaded = self
            .faces
            .iter()
            .any(|face| blocks(face, point, lamp.position));
        let direct = if is_shaded {
            0.0
        } else {
            direction.dot(normal).max(0.0)
        };
        lamp.colour * falloff * (SCATTERED + direct)
    }
}

/// Sheets are leaves and bars, which let most light through.
fn blocks(face: &Face, from: Vec3, to: Vec3) -> bool {
    let [start, end] = [from, to].map(|point| face.plane.distance(point.as_dvec3()));
    if face.two_sided || start * end >= 0.0 || start.abs().min(end.abs()) < ON_PLANE {
        return false;
    }
    let crossing = from.lerp(to, (start / (start - end)) as f32);
    let is_inside =
        |(tail, head): (Vec3, Vec3)| (head - tail).cross(crossing - tail).dot(face.normal()) >= 0.0;
    face.edges().all(is_inside)
}
