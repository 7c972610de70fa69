//! The shape of a prop, an enemy or a door.

use glam::{DVec3, Vec2};

use super::surfaces::{Surface, TexturedMesh, dress};
use super::textures::{TextureId, Textures};
use crate::bsp::Tree;
use crate::format::{Face, Material, Mesh, Part};
use crate::geom::{Bounds, Vertex};

/// A small level of its own, with the same polygons and the same tree.
pub struct Model {
    pub tree: Tree,
    pub surfaces: Vec<Surface>,
}

impl Model {
    pub(super) fn new(source: TexturedMesh, textures: &Textures) -> Self {
        let (polygons, surfaces) = dress(source, &[], textures);
        Self {
            tree: Tree::build(polygons),
            surfaces,
        }
    }

    /// A box with `texture` stretched over each face. A narrow face, such as a door's edge, gets
    /// a matching strip of it.
    pub(super) fn block(bounds: &Bounds, texture: TextureId, textures: &Textures) -> Self {
        /// A face is narrow if one side is under this share of the other.
        const NARROW: f64 = 0.25;
        let face = |points: [DVec3; 4]| {
            let (width, height) = (points[0].distance(points[1]), points[0].distance(points[3]));
            let extent = |side: f64, other: f64| {
                if side < NARROW * other {
                    (side / other) as f32
                } else {
                    1.0
                }
            };
            let top_right = Vec2::new(extent(width, height), extent(height, width));
            let uvs = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| corner * top_right);
            let corners = points
                .into_iter()
                .zip(uvs)
                .map(|(point, uv)| Vertex::white(point, uv));
            Face {
                corners: corners.collect(),
                material: 0,
                part: 0,
                two_sided: false,
            }
        };
        let mesh = Mesh {
            faces: bounds.faces().map(face).into(),
            materials: vec![Material::default()],
            parts: vec![Part::default()],
            ..Mesh::default()
        };
        Self::new(
            TexturedMesh {
                mesh,
                textures: vec![texture],
            },
            textures,
        )
    }

    pub fn is_partly_see_through(&self) -> bool {
        self.surfaces.iter().any(Surface::is_see_through)
    }

    pub fn bounds(&self) -> Bounds {
        self.tree.bounds()
    }
}
