//! The meshes that nodes hold, as the scene's faces.

use gltf::Mesh;
use gltf::mesh::Mode;

use super::Omissions;
use super::materials::Materials;
use super::primitive::{Primitive, Transform, drop_flat_normals, triangle_count};
use super::quads::joined;
use super::source::Source;
use super::tree::{Instances, PlacedNode};
use crate::diag::Diagnostic;
use crate::format::mesh::Face;
use crate::limits;

pub struct FaceReader<'a> {
    source: &'a Source,
    pub materials: Materials<'a>,
    pub faces: Vec<Face>,
    pub omissions: Omissions,
}

impl<'a> FaceReader<'a> {
    pub fn read(source: &'a Source, nodes: &[PlacedNode]) -> Result<Self, Diagnostic> {
        check_count(source, nodes)?;
        let mut reader = Self {
            source,
            materials: Materials::new(source),
            faces: Vec::new(),
            omissions: Omissions::new(),
        };
        for (object, PlacedNode { node, world, .. }) in (0..).zip(nodes) {
            let Some(mesh) = node.mesh() else { continue };
            let instances = Instances::of(source, node)?;
            for copy in 0..instances.count() {
                let transform = Transform::new(*world * instances.transform(copy));
                for primitive in mesh.primitives() {
                    reader.add_primitive(&mesh, &primitive, &transform, object)?;
                }
            }
        }
        Ok(reader)
    }

    fn add_primitive(
        &mut self,
        mesh: &Mesh,
        written: &gltf::Primitive,
        transform: &Transform,
        object: u32,
    ) -> Result<(), Diagnostic> {
        if !matches!(
            written.mode(),
            Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan
        ) {
            self.omissions.insert("points and lines are ignored");
            return Ok(());
        }
        if written.morph_targets().len() > 0 {
            self.omissions
                .insert("morph targets, or shape keys, are ignored");
        }
        let primitive = Primitive::open(self.source, written)?;
        let material = self
            .materials
            .index_of(&written.material(), &mut self.omissions)?;
        let two_sided = written.material().double_sided();
        let problem = |cause| self.source.problem("meshes", mesh.index(), cause);

        let first = self.faces.len();
        for triangle in 0..triangle_count(written) {
            let vertices = primitive
                .vertices_of(triangle, transform)
                .map_err(problem)?;
            let [a, b, c] = vertices.map(|vertex| {
                primitive
                    .corner(vertex, transform, &mut self.omissions)
                    .map_err(problem)
            });
            let mut corners = [a?, b?, c?];
            drop_flat_normals(&mut corners);
            if let Some(last) = self.faces[first..].last_mut()
                && let Some(quad) = joined(&last.corners, &corners)
            {
                last.corners = quad.to_vec();
                continue;
            }
            self.faces.push(Face {
                corners: corners.to_vec(),
                material,
                object,
                two_sided,
            });
        }
        Ok(())
    }
}

/// Counts before anything is built, since a small file can hold a great many copies of a mesh.
fn check_count(source: &Source, nodes: &[PlacedNode]) -> Result<(), Diagnostic> {
    // What has no triangles still takes time to visit.
    let size = |mesh: Mesh| {
        let counts = mesh
            .primitives()
            .map(|primitive| triangle_count(&primitive).max(1));
        counts.fold(0, usize::saturating_add).max(1)
    };
    let sizes: Vec<usize> = source.document.meshes().map(size).collect();
    let mut total: usize = 0;
    for PlacedNode { node, .. } in nodes {
        let Some(mesh) = node.mesh() else { continue };
        let copies = Instances::of(source, node)?.count();
        total = total.saturating_add(sizes[mesh.index()].saturating_mul(copies));
        if total > limits::FACES {
            let cause = format!("there are over {} triangles, the limit", limits::FACES);
            return Err(source.problem("nodes", node.index(), cause));
        }
    }
    Ok(())
}
