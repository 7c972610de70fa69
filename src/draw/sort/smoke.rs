//! Orders particles against glass and water: each is drawn just before the first polygon that is in
//! front of it. A particle is small and soft, so it is never cut.

use glam::{DVec3, Mat4};

use super::merge::CallMerger;
use crate::draw::effects::Disc;
use crate::geom::{Plane, Vertex, polygon};

/// The particles that are yet to be drawn, furthest first.
pub struct Smoke {
    pub discs: Vec<Disc>,
    pub eye: DVec3,
    pub to_clip: Mat4,
}

impl Smoke {
    /// Adds those that are seen through a polygon.
    pub fn add_behind(&mut self, corners: &[Vertex], plane: &Plane, merger: &mut CallMerger) {
        let eye = self.eye;
        let is_behind = |disc: &mut Disc| {
            let (from, to) = (plane.distance(eye), plane.distance(disc.centre));
            if from * to >= 0.0 {
                return false;
            }
            // On the plane the disc is smaller for being nearer, and longer for being at a slant.
            let fraction = from / (from - to);
            let slant = eye.distance(disc.centre) / (from - to).abs();
            let reach = disc.axes[0].length() * fraction * slant;
            polygon::surrounds(
                corners,
                plane.normal,
                eye.lerp(disc.centre, fraction),
                reach,
            )
        };
        for disc in self.discs.extract_if(.., is_behind) {
            merger.add_triangles(Disc::state(self.to_clip), &Vec::from_iter(disc.triangles()));
        }
    }
}
