//! Constructive solid geometry on convex volumes.
//!
//! The world starts as solid rock. Volumes of air and of solid are applied in order, and the
//! last one to cover a point decides what is there. The result is the boundary between air and
//! solid, which is sealed however the volumes overlap.

mod face;
mod merge;
mod volume;

pub use face::{Face, ON_PLANE};
pub use volume::{Fill, Volume};

use super::finish::Finish;
use super::thing::Thing;
use crate::mesh::Polygon;
use volume::Side;

#[derive(Default)]
pub struct World {
    /// What is there before any volume is applied. A mover is built in air.
    pub background: Fill,
    /// The volumes that shape the level, in order.
    pub structure: Vec<Volume>,
    /// Small solids, such as beams and lamps. The structure trims them, but they cut nothing
    /// themselves, so a lamp does not break its wall into five polygons.
    pub details: Vec<Volume>,
    /// Faces that are kept as they are, such as glass, water and leaves.
    pub sheets: Vec<Face>,
    /// Pieces of curved surfaces, which have their own normals and texture coordinates.
    pub curved: Vec<(Polygon, Finish)>,
    pub things: Vec<Thing>,
}

impl World {
    /// Every face of the finished level, but for the curved ones.
    pub fn faces(&self) -> Vec<Face> {
        let mut faces = Vec::new();
        for index in 0..self.structure.len() {
            faces.extend(self.structure_faces(index));
        }
        let mut faces = merge::merge_all(faces);
        let detail_faces = self.details.iter().flat_map(|detail| &detail.faces);
        faces.extend(detail_faces.filter_map(|face| self.trimmed(face)));
        faces.extend(self.sheets.iter().cloned());
        faces
    }

    /// The parts of one volume's surface that lie between air and solid in the end.
    fn structure_faces(&self, index: usize) -> Vec<Face> {
        let volume = &self.structure[index];
        let mut faces = volume.faces.clone();
        // A later volume that even touches a face takes it over, so no two faces coincide.
        for later in &self.structure[index + 1..] {
            faces = later.split(faces, Side::Either).outside;
        }
        let earlier = &self.structure[..index];
        match volume.fill {
            Fill::Air => self.parts_against(Fill::Solid, Side::Back, faces, earlier),
            Fill::Solid => self.parts_against(Fill::Air, Side::Front, faces, earlier),
        }
    }

    /// What shows of a detail's face. It stays one polygon, even if some of that is buried.
    fn trimmed(&self, face: &Face) -> Option<Face> {
        if self.details.iter().any(|other| other.hides(face)) {
            return None;
        }
        let parts = self.parts_against(Fill::Air, Side::Front, vec![face.clone()], &self.structure);
        merge::envelope(&self.parts_against(Fill::Air, Side::Back, parts, &self.structure))
    }

    /// The parts of `faces` that have `fill` on the given side once `volumes` are applied.
    fn parts_against(
        &self,
        fill: Fill,
        side: Side,
        faces: Vec<Face>,
        volumes: &[Volume],
    ) -> Vec<Face> {
        let mut kept = Vec::new();
        let mut undecided = faces;
        for volume in volumes.iter().rev() {
            let parts = volume.split(undecided, side);
            if volume.fill == fill {
                kept.extend(parts.inside);
            }
            undecided = parts.outside;
        }
        if fill == self.background {
            kept.extend(undecided);
        }
        kept
    }
}
