//! What every mesh reader produces: a file's contents in the engine's space, not yet cleaned up.

use glam::{DVec3, Vec3};

use crate::diag::Diagnostic;
use crate::format::lines::Lines;
use crate::geom::{Bounds, Vertex, polygon};
use crate::limits;

#[derive(Clone, Debug, Default)]
pub struct ImportedScene {
    pub mesh: Mesh,
    /// Every face belongs to one, so a format without objects adds a single unnamed one.
    pub objects: Vec<ImportedObject>,
    /// The positions of the file's point lights.
    pub lights: Vec<DVec3>,
}

/// The faces of all of a scene's objects, with the objects' transforms applied.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub faces: Vec<Face>,
    pub materials: Vec<ImportedMaterial>,
    /// The vertex colours hold baked light, so the mesh needs no lightmap.
    pub prelit: bool,
}

/// Three or more corners, which may be concave, warped or all in a line.
#[derive(Clone, Debug)]
pub struct Face {
    pub corners: Vec<Vertex>,
    /// An index into [`Mesh::materials`].
    pub material: u32,
    /// An index into [`ImportedScene::objects`].
    pub object: u32,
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
pub struct ImportedObject {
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

impl ImportedScene {
    /// A scene of one unnamed object, for geometry that is made in code.
    pub fn from_faces(faces: Vec<Face>, materials: Vec<ImportedMaterial>) -> Self {
        Self {
            mesh: Mesh {
                faces,
                materials,
                prelit: false,
            },
            objects: vec![ImportedObject::default()],
            lights: Vec::new(),
        }
    }

    pub fn add_object(&mut self, object: ImportedObject) -> u32 {
        self.objects.push(object);
        self.objects.len() as u32 - 1
    }

    /// An object, then its parent, and so on up to the root.
    pub fn ancestry(&self, object: u32) -> impl Iterator<Item = &ImportedObject> {
        let parent = |child: &&ImportedObject| Some(&self.objects[child.parent? as usize]);
        std::iter::successors(Some(&self.objects[object as usize]), parent)
    }

    /// Scales about the origin. A negative factor mirrors, and the faces keep their fronts.
    pub fn scale(&mut self, factors: DVec3) {
        for corner in self
            .mesh
            .faces
            .iter_mut()
            .flat_map(|face| &mut face.corners)
        {
            corner.position *= factors;
        }
        for light in &mut self.lights {
            *light *= factors;
        }
        for object in &mut self.objects {
            object.pivot *= factors;
        }
        if factors.element_product() < 0.0 {
            self.mesh.flip();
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
}
