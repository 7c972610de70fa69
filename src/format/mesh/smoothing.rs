//! Shading normals: makes them for faces that a file only marks as smooth, and tidies given ones.

use glam::{DVec3, Vec3};
use rayon::prelude::*;

use super::scene::Face;
use crate::geom::{ShadingNormal, Vertex, polygon};

/// The cosine of a degree. A normal this close to its face's makes no difference.
const SAME_WAY: f64 = 0.999_85;
/// Where more faces than this meet, each is compared with a sample of the others.
const MOST_NEIGHBOURS: usize = 64;

/// Gathers smooth faces, and then blends the normals of those that meet at a vertex.
#[derive(Default)]
pub struct Smoother {
    /// Each one's place in the mesh, and its own normal.
    faces: Vec<(u32, Vec3)>,
    corners: Vec<SharedCorner>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SharedCorner {
    vertex: u32,
    group: u32,
    /// An index into [`Smoother::faces`].
    face: u32,
    corner: u32,
}

impl Smoother {
    /// Adds the last of `faces`, with the file's number for the vertex at each of its corners. It is
    /// blended only with faces of the same `group`.
    pub fn add(&mut self, faces: &[Face], group: u32, vertices: impl Iterator<Item = u32>) {
        let (place, face) = (faces.len() - 1, self.faces.len() as u32);
        let normal = polygon::newell(&faces[place].corners).normalize_or_zero();
        self.faces.push((place as u32, normal.as_vec3()));
        let shared = |(corner, vertex)| SharedCorner {
            vertex,
            group,
            face,
            corner,
        };
        self.corners.extend((0..).zip(vertices).map(shared));
    }

    /// Faces that turn from each other by more than `crease` degrees keep a sharp edge.
    pub fn apply(mut self, faces: &mut [Face], crease: f64) {
        /// An edge at exactly the crease angle is smooth, whatever the rounding.
        const SLACK: f64 = 1e-4;
        let least_cosine = (libm::cos(crease.clamp(0.0, 180.0).to_radians()) - SLACK) as f32;
        self.corners.par_sort_unstable();
        let meet = |a: &SharedCorner, b: &SharedCorner| (a.vertex, a.group) == (b.vertex, b.group);
        let mut neighbours = Vec::new();
        for meeting in self.corners.chunk_by(meet) {
            let sample = meeting
                .iter()
                .step_by(meeting.len().div_ceil(MOST_NEIGHBOURS));
            neighbours.clear();
            neighbours.extend(sample.map(|shared| {
                let (place, normal) = self.faces[shared.face as usize];
                (
                    normal,
                    angle_at(&faces[place as usize].corners, shared.corner as usize),
                )
            }));
            for shared in meeting {
                let (place, own) = self.faces[shared.face as usize];
                let blended = neighbours
                    .iter()
                    .filter(|(normal, _)| normal.dot(own) >= least_cosine);
                let sum: Vec3 = blended.map(|(normal, angle)| normal * angle).sum();
                let corner = &mut faces[place as usize].corners[shared.corner as usize];
                corner.normal = ShadingNormal::new(sum.as_dvec3());
            }
        }
        for (place, _) in self.faces {
            tidy_normals(&mut faces[place as usize].corners);
        }
    }
}

/// Radians. As a weight, it makes a normal the same however the faces were cut into triangles.
fn angle_at(corners: &[Vertex], corner: usize) -> f32 {
    let towards = |step: usize| {
        let other = &corners[(corner + step) % corners.len()];
        (other.position - corners[corner].position)
            .as_vec3()
            .normalize_or_zero()
    };
    libm::acosf(towards(1).dot(towards(corners.len() - 1)).clamp(-1.0, 1.0))
}

/// Leaves a face with a normal at every corner, or flat at every one if none differs from its own.
/// A normal that points behind the face is replaced by the face's.
pub fn tidy_normals(corners: &mut [Vertex]) {
    if corners
        .iter()
        .all(|corner| corner.normal == ShadingNormal::FLAT)
    {
        return;
    }
    let own = polygon::newell(corners).normalize_or_zero();
    let cosine = |corner: &Vertex| corner.normal.get().unwrap_or(DVec3::ZERO).dot(own);
    let is_curved = corners
        .iter()
        .map(cosine)
        .any(|cosine| cosine > 0.0 && cosine < SAME_WAY);
    for corner in corners {
        if !is_curved {
            corner.normal = ShadingNormal::FLAT;
        } else if cosine(corner) <= 0.0 {
            corner.normal = ShadingNormal::new(own);
        }
    }
}
