//! A small polygon mesh, shaped after the AC3D format that it is saved in.
//!
//! Space is right-handed with y up, in metres. A polygon's front is the side from which its
//! corners run counter-clockwise. In a texture, v = 0 is the bottom row.

mod ac3d;
mod polygon;
pub mod shapes;

use glam::Vec3;

pub use ac3d::number;
pub use polygon::Polygon;

/// Everything that goes into one file.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub materials: Vec<Material>,
    pub objects: Vec<Object>,
}

/// How a surface takes light. Its colour multiplies the object's texture.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    pub name: String,
    pub rgb: Vec3,
    /// Light that the surface gives off.
    pub emis: Vec3,
    /// Transparency: 0 is opaque and 1 is invisible.
    pub trans: f32,
}

impl Material {
    /// An opaque white material, which shows the texture as it is.
    pub fn plain(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            rgb: Vec3::ONE,
            emis: Vec3::ZERO,
            trans: 0.0,
        }
    }
}

/// A named group of polygons that share a texture.
#[derive(Clone, Debug)]
pub struct Object {
    pub name: String,
    /// The point that the object turns about. Polygons are given in the mesh's space, and are
    /// made relative to this point only when saved.
    pub loc: Vec3,
    /// A file name, such as `brick.png`.
    pub texture: Option<String>,
    pub polygons: Vec<Polygon>,
}

impl Object {
    /// An empty object with its pivot at the origin.
    pub fn new(name: &str, texture: Option<&str>) -> Self {
        Self {
            name: name.to_owned(),
            loc: Vec3::ZERO,
            texture: texture.map(str::to_owned),
            polygons: Vec::new(),
        }
    }
}
