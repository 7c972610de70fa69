//! Collects polygons into one of the engine's scenes, and saves it with the engine's AC3D writer.
//!
//! Space is right-handed with y up, in metres. A polygon's front is the side from which its
//! corners run counter-clockwise. In a texture, v = 0 is the bottom row.

pub mod curves;
mod polygon;
pub mod shapes;

use std::error::Error;
use std::fs;
use std::path::Path;

pub use deadleaf::unsupported::ImportedMaterial as Material;
use deadleaf::unsupported::{
    Face, ImportedObject, ImportedScene, ShadingNormal, Vertex, decimal, write_ac3d,
};
use glam::{DMat3, DVec3, Mat3, Vec2, Vec3};

use polygon::Corner;
pub use polygon::Polygon;

/// A tenth of a millimetre, which keeps the files short and hides single-precision rounding.
const DECIMAL_PLACES: usize = 4;

/// Everything that goes into one file.
#[derive(Default)]
pub struct Mesh(ImportedScene);

impl Mesh {
    /// Objects are saved in the order in which they are added, apart from empty ones.
    pub fn add_object(&mut self, name: &str, pivot: Vec3) -> u32 {
        self.0.add_object(ImportedObject {
            name: name.to_owned(),
            pivot: rounded_point(pivot),
            ..ImportedObject::default()
        })
    }

    /// An object that is saved even if it is empty. `keys` are lines of TOML.
    pub fn add_thing(&mut self, name: &str, origin: Vec3, axes: Mat3, keys: String) -> u32 {
        self.0.add_object(ImportedObject {
            name: format!("@{name}"),
            pivot: rounded_point(origin),
            has_origin: true,
            axes: DMat3::from_cols_array(&axes.to_cols_array().map(rounded)),
            keys,
            ..ImportedObject::default()
        })
    }

    /// `polygon` is in the mesh's space, not relative to the object's pivot.
    pub fn add_polygon(&mut self, object: u32, polygon: &Polygon, material: &Material) {
        let pivot = self.0.objects[object as usize].pivot;
        let vertex = |corner: &Corner| {
            // The file holds offsets from the pivot, so it is those that have to be round.
            let offset = rounded_point(corner.position - pivot.as_vec3());
            let uv = corner.uv.to_array().map(|value| rounded(value) as f32);
            Vertex {
                normal: ShadingNormal::new(corner.normal.as_dvec3()),
                ..Vertex::white(pivot + offset, Vec2::from(uv))
            }
        };
        let mesh = &mut self.0.mesh;
        let material = mesh.add_material(material.clone());
        mesh.faces.push(Face {
            corners: polygon.corners.iter().map(vertex).collect(),
            material,
            object,
            two_sided: polygon.two_sided,
        });
    }

    pub fn save(&self, path: &Path) -> Result<(), Box<dyn Error>> {
        let mut text = String::new();
        write_ac3d(&self.0, &mut text)?;
        Ok(fs::write(path, text)?)
    }
}

/// An opaque white material, which shows the texture as it is.
pub fn plain_material(name: &str) -> Material {
    Material {
        name: name.to_owned(),
        ..Material::default()
    }
}

pub fn number(value: f32) -> String {
    decimal(value.into(), DECIMAL_PLACES)
}

fn rounded(value: f32) -> f64 {
    let scale = 10_f64.powi(DECIMAL_PLACES as i32);
    // Adding zero turns -0 into 0.
    (f64::from(value) * scale).round_ties_even() / scale + 0.0
}

fn rounded_point(point: Vec3) -> DVec3 {
    point.to_array().map(rounded).into()
}
