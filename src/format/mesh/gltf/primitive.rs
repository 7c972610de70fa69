//! The triangles of a primitive, which is the share of a mesh that has one material.

use std::ops::Range;

use glam::{DVec2, DVec3, DVec4, Vec2, Vec3};
use gltf::Semantic;
use gltf::material::AlphaMode;
use gltf::mesh::Mode;

use super::Omissions;
use super::materials::Mapping;
use super::source::{Accessor, Source};
use crate::diag::Diagnostic;
use crate::format::mesh::rig::{RiggedVertex, Transform};
use crate::format::mesh::{gamma_encoded, is_in_range};
use crate::geom::Vertex;
use crate::limits;

pub struct Primitive {
    mode: Mode,
    indices: Option<Accessor>,
    positions: Accessor,
    normals: Option<Accessor>,
    uvs: Option<Accessor>,
    colors: Option<Accessor>,
    /// Each vertex's joints in its skin, and their weights.
    skinning: Option<(Accessor, Accessor)>,
    mapping: Mapping,
    uses_alpha: bool,
}

pub fn triangle_count(primitive: &gltf::Primitive) -> usize {
    let corners = primitive.indices().or(primitive.get(&Semantic::Positions));
    let corners = corners.map_or(0, |accessor| accessor.count());
    match primitive.mode() {
        Mode::Triangles => corners / 3,
        Mode::TriangleStrip | Mode::TriangleFan => corners.saturating_sub(2),
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => 0,
    }
}

impl Primitive {
    pub fn open(source: &Source, primitive: &gltf::Primitive) -> Result<Self, Diagnostic> {
        let positions = primitive.get(&Semantic::Positions);
        let positions = positions.expect("a primitive with no positions has been removed");
        let attribute = |name, components| match primitive.get(&name) {
            Some(accessor) if accessor.count() < positions.count() => {
                let cause = "it has fewer elements than the POSITION that it goes with";
                Err(source.problem("accessors", accessor.index(), cause))
            }
            Some(accessor) => Accessor::open(source, &accessor, components).map(Some),
            None => Ok(None),
        };
        let indices = primitive.indices();
        let indices = indices.map(|indices| Accessor::open(source, &indices, 1..=1));
        let mapping = Mapping::of_material(&primitive.material());
        Ok(Self {
            mode: primitive.mode(),
            indices: indices.transpose()?,
            positions: Accessor::open(source, &positions, 3..=3)?,
            normals: attribute(Semantic::Normals, 3..=3)?,
            uvs: attribute(Semantic::TexCoords(mapping.set), 2..=2)?,
            colors: attribute(Semantic::Colors(0), 3..=4)?,
            skinning: attribute(Semantic::Joints(0), 4..=4)?
                .zip(attribute(Semantic::Weights(0), 4..=4)?),
            mapping,
            uses_alpha: primitive.material().alpha_mode() != AlphaMode::Opaque,
        })
    }

    /// The indices of a triangle's vertices, counter-clockwise from its front.
    pub fn vertices_of(&self, triangle: usize) -> Result<[usize; 3], String> {
        let places = match self.mode {
            Mode::TriangleFan => [0, triangle + 1, triangle + 2],
            Mode::TriangleStrip if triangle % 2 == 1 => [triangle, triangle + 2, triangle + 1],
            Mode::TriangleStrip => [triangle, triangle + 1, triangle + 2],
            _ => [0, 1, 2].map(|corner| 3 * triangle + corner),
        };
        let [a, b, c] = match &self.indices {
            Some(indices) => places.map(|place| indices.get::<1>(place)[0] as usize),
            None => places,
        };
        let (highest, count) = (a.max(b).max(c), self.positions.count);
        if highest >= count {
            return Err(format!(
                "a triangle uses vertex {highest}, and there are only {count}"
            ));
        }
        Ok([a, b, c])
    }

    pub fn is_skinned(&self) -> bool {
        self.skinning.is_some()
    }

    /// `bones` are those of its skin. Without one, they are the single bone of its node.
    pub fn rigged(
        &self,
        vertex: usize,
        bones: &Range<u32>,
        has_skin: bool,
    ) -> Result<RiggedVertex, String> {
        let (joints, weights) = match &self.skinning {
            Some((joints, weights)) if has_skin => (joints.get(vertex), weights.get(vertex).into()),
            _ => ([0.0; 4], DVec4::X),
        };
        let weights = weights.map(|weight| weight.max(0.0));
        let weights = Some(weights / weights.element_sum())
            .filter(|shares| shares.is_finite())
            .unwrap_or(DVec4::X);
        let mut influences = [(bones.start, 0.0); 4];
        for place in (0..4).filter(|&place| weights[place] > 0.0) {
            let bone = bones.clone().nth(joints[place] as usize);
            let bone =
                bone.ok_or_else(|| format!("vertex {vertex} has a joint that its skin lacks"))?;
            influences[place] = (bone, weights[place]);
        }
        Ok(RiggedVertex {
            position: self.positions.get(vertex).into(),
            normal: self.normal(vertex),
            influences,
        })
    }

    fn normal(&self, vertex: usize) -> DVec3 {
        let normals = self.normals.as_ref();
        normals.map_or(DVec3::ZERO, |normals| normals.get(vertex).into())
    }

    pub fn corner(
        &self,
        vertex: usize,
        transform: &Transform,
        omissions: &mut Omissions,
    ) -> Result<Vertex, String> {
        let position = transform.point(self.positions.get(vertex).into());
        if !is_in_range(position) {
            let limit = limits::MAGNITUDE;
            return Err(format!(
                "vertex {vertex} is not finite, or is past {limit}, the limit"
            ));
        }

        let color = self
            .colors
            .as_ref()
            .map(|colors| DVec4::from(colors.get(vertex)));
        if self.uses_alpha && color.is_some_and(|color| color.w < 1.0) {
            omissions.insert("the alpha of vertex colours is ignored");
        }
        Ok(Vertex {
            position,
            uv: self.uv(vertex),
            color: color.map_or(Vec3::ONE, encoded),
            normal: transform.normal(self.normal(vertex)),
        })
    }

    fn uv(&self, vertex: usize) -> Vec2 {
        let written = self.uvs.as_ref().map(|uvs| DVec2::from(uvs.get(vertex)));
        let uv = self
            .mapping
            .transform
            .transform_point2(written.unwrap_or_default());
        // Exporters write NaN for a face that was never unwrapped.
        match is_in_range(uv.extend(0.0)) {
            true => Vec2::new(uv.x as f32, (1.0 - uv.y) as f32),
            false => Vec2::ZERO,
        }
    }
}

fn encoded(linear: DVec4) -> Vec3 {
    let level = |level: f32| {
        if level.is_nan() {
            1.0
        } else {
            level.clamp(0.0, 1.0)
        }
    };
    gamma_encoded(linear.truncate().as_vec3().map(level))
}
