//! Geometry as a file gives it: in the engine's space, but not yet cleaned up.

pub mod ac3d;
pub mod obj;
pub mod zfx;

use glam::{DVec3, Vec3};

use super::lines::Lines;
use crate::diag::Diagnostic;
use crate::geom::{Bounds, Vertex, polygon};
use crate::limits;

#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub faces: Vec<Face>,
    pub materials: Vec<ImportedMaterial>,
    pub parts: Vec<Part>,
    pub lights: Vec<DVec3>,
    /// The vertex colours are finished light.
    pub prelit: bool,
}

/// Three or more corners, which may be concave, warped or all in a line.
#[derive(Clone, Debug)]
pub struct Face {
    pub corners: Vec<Vertex>,
    pub material: u32,
    pub part: u32,
    pub two_sided: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ImportedMaterial {
    pub name: String,
    pub color: Vec3,
    pub emission: Vec3,
    pub opacity: f32,
    /// The path as its author wrote it.
    pub texture: Option<String>,
    /// The line of the mesh's file to blame if the texture is missing.
    pub line: usize,
}

/// A named object in the file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Part {
    pub name: String,
    /// The object's own origin, about which it turns when it is animated.
    pub pivot: DVec3,
    /// The group that holds it, which comes earlier in the list.
    pub parent: Option<u32>,
}

impl Default for ImportedMaterial {
    fn default() -> Self {
        Self {
            name: String::new(),
            color: Vec3::ONE,
            emission: Vec3::ZERO,
            opacity: 1.0,
            texture: None,
            line: 1,
        }
    }
}

impl Mesh {
    pub fn area(&self) -> f64 {
        self.faces
            .iter()
            .map(|face| polygon::area(&face.corners))
            .sum()
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of_boxes(self.faces.iter().map(|face| polygon::bounds(&face.corners)))
    }

    /// A part and then each group around it.
    pub fn lineage(&self, part: u32) -> impl Iterator<Item = &Part> {
        let first = &self.parts[part as usize];
        std::iter::successors(Some(first), |part| Some(&self.parts[part.parent? as usize]))
    }

    /// Scales about the origin. A negative factor mirrors, and the faces keep their fronts.
    pub fn scale(&mut self, factors: DVec3) {
        for corner in self.faces.iter_mut().flat_map(|face| &mut face.corners) {
            corner.position *= factors;
        }
        self.lights.iter_mut().for_each(|light| *light *= factors);
        self.parts.iter_mut().for_each(|part| part.pivot *= factors);
        if factors.element_product() < 0.0 {
            self.flip();
        }
    }

    /// Turns every face to look the other way.
    pub fn flip(&mut self) {
        self.faces
            .iter_mut()
            .for_each(|face| face.corners.reverse());
    }

    /// Adds a face that `lines` has just read. One with under three corners is not geometry.
    pub fn add_face(&mut self, face: Face, lines: &Lines) -> Result<(), Diagnostic> {
        if self.faces.len() >= limits::FACES {
            return Err(lines.problem(format!("there are over {} faces, the limit", limits::FACES)));
        }
        if face.corners.len() > limits::CORNERS {
            let limit = limits::CORNERS;
            return Err(lines.problem(format!("a face has over {limit} corners, the limit")));
        }
        if face.corners.len() >= 3 {
            self.faces.push(face);
        }
        Ok(())
    }

    pub fn add_material(&mut self, material: ImportedMaterial) -> u32 {
        self.materials.push(material);
        self.materials.len() as u32 - 1
    }

    pub fn add_part(&mut self, part: Part) -> u32 {
        self.parts.push(part);
        self.parts.len() as u32 - 1
    }
}
