//! What every mesh reader produces: a file's contents in the engine's space, not yet cleaned up.

use bytes::Bytes;
use glam::{DMat3, DVec3};
use image::RgbaImage;

use super::material::ImportedMaterial;
use super::rig::Rig;
use crate::diag::Diagnostic;
use crate::format::lines::Lines;
use crate::format::placements::EntityType;
use crate::geom::{Bounds, Vertex, polygon};
use crate::limits;

#[derive(Clone, Debug, Default)]
pub struct ImportedScene {
    pub mesh: Mesh,
    /// Every face belongs to one, so a format without objects adds a single unnamed one.
    pub objects: Vec<ImportedObject>,
    /// The positions of AC3D's lights, which have nothing else. Other lamps are `objects`.
    pub lights: Vec<DVec3>,
    /// A material's texture is looked for here first, by name.
    pub images: Vec<ImportedImage>,
    /// What the file says of the whole level, such as its `[sun]`, in the placement file's TOML.
    pub settings: String,
    /// Its animations. The faces are as they lie when none plays.
    pub rig: Option<Rig>,
}

/// A picture that came with the mesh, and is not a file of its own.
#[derive(Clone, Debug)]
pub struct ImportedImage {
    pub name: String,
    pub contents: ImageContents,
}

#[derive(Clone, Debug)]
pub enum ImageContents {
    /// The bytes of an image file.
    Encoded(Bytes),
    Decoded(RgbaImage),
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

/// A named object in the file.
#[derive(Clone, Debug, PartialEq)]
pub struct ImportedObject {
    pub name: String,
    /// The object's own origin, about which it turns when it is animated.
    pub pivot: DVec3,
    /// The file gives it an origin of its own, so `pivot` is no mere default.
    pub has_origin: bool,
    /// Its own x, y and z in the scene's space, scale included. It faces along -z.
    pub axes: DMat3,
    /// The group that holds it, which comes earlier in the list.
    pub parent: Option<u32>,
    /// The format itself makes it an entity of this type, whatever its name.
    pub entity_type: Option<EntityType>,
    /// Further keys of its entity, as lines of TOML. They are read only if it is one.
    pub keys: String,
    /// The line at which it begins. A binary file has none.
    pub line: Option<usize>,
    /// The line at which `keys` begin, if the file holds them just as they are.
    pub keys_line: Option<usize>,
}

impl Default for ImportedObject {
    fn default() -> Self {
        Self {
            name: String::new(),
            pivot: DVec3::ZERO,
            has_origin: false,
            axes: DMat3::IDENTITY,
            parent: None,
            entity_type: None,
            keys: String::new(),
            line: None,
            keys_line: None,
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
            ..Self::default()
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
            corner.normal = corner.normal.map(|normal| normal / factors);
        }
        for light in &mut self.lights {
            *light *= factors;
        }
        for object in &mut self.objects {
            object.pivot *= factors;
            object.axes = DMat3::from_diagonal(factors) * object.axes;
        }
        if factors.element_product() < 0.0 {
            for face in &mut self.mesh.faces {
                face.corners.reverse();
            }
        }
    }
}

/// Whether no coordinate is past the limit for a number. False for NaN too.
pub fn is_in_range(vector: DVec3) -> bool {
    vector.abs().cmple(DVec3::splat(limits::MAGNITUDE)).all()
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
        for face in &mut self.faces {
            face.corners.reverse();
            for corner in &mut face.corners {
                corner.normal = corner.normal.map(|normal| -normal);
            }
        }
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
