//! The meshes that nodes hold, as the scene's faces.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use glam::DAffine3;
use gltf::mesh::Mode;
use gltf::{Mesh, Semantic};

use super::Omissions;
use super::materials::GltfMaterials;
use super::primitive::{Primitive, triangle_count};
use super::quads::joined;
use super::rigging::Rigging;
use super::source::Source;
use super::tree::{Instances, PlacedNode};
use crate::diag::Diagnostic;
use crate::format::mesh::Face;
use crate::format::mesh::rig::Transform;
use crate::format::mesh::smoothing::tidy_normals;
use crate::geom::Vertex;
use crate::limits;

pub struct FaceReader<'a> {
    source: &'a Source,
    pub materials: GltfMaterials<'a>,
    pub rigging: Rigging<'a>,
    pub faces: Vec<Face>,
    pub omissions: Omissions,
}

/// One copy of a primitive, while its triangles are read.
struct PrimitiveCopy {
    primitive: Primitive,
    anchor: Anchor,
    /// The index that each of its vertices has been given in the rig.
    rigged: HashMap<usize, u32>,
}

/// What holds a primitive's vertices in the scene.
enum Anchor {
    Fixed(Box<Transform>),
    Bones { bones: Range<u32>, has_skin: bool },
}

impl<'a> FaceReader<'a> {
    pub fn read(source: &'a Source, nodes: &'a [PlacedNode<'a>]) -> Result<Self, Diagnostic> {
        check_count(source, nodes)?;
        let mut reader = Self {
            source,
            materials: GltfMaterials::new(source),
            rigging: Rigging::new(source, nodes)?,
            faces: Vec::new(),
            omissions: Omissions::new(),
        };
        for (object, placed) in (0..).zip(nodes) {
            let Some(mesh) = placed.node.mesh() else {
                continue;
            };
            let instances = Instances::of(source, &placed.node)?;
            for offset in (0..instances.count()).map(|copy| instances.transform(copy)) {
                for written in mesh.primitives() {
                    note_omissions(&written, &mut reader.omissions);
                    if triangle_count(&written) > 0 {
                        let piece = reader.piece(&written, placed, object, offset)?;
                        reader.add_faces(piece, &mesh, &written, object)?;
                    }
                }
            }
        }
        Ok(reader)
    }

    fn piece(
        &mut self,
        written: &gltf::Primitive,
        placed: &PlacedNode,
        object: u32,
        offset: DAffine3,
    ) -> Result<PrimitiveCopy, Diagnostic> {
        let primitive = Primitive::open(self.source, written)?;
        // A skin's joints alone place its mesh, wherever its node is.
        let skin = placed.node.skin().filter(|_| primitive.is_skinned());
        let bones = match &skin {
            Some(skin) => Some(self.rigging.bones_of_skin(skin)?),
            None => self.rigging.bone_of_node(object, offset),
        };
        let anchor = match bones {
            Some(bones) => Anchor::Bones {
                bones,
                has_skin: skin.is_some(),
            },
            None => Anchor::Fixed(Transform::new(placed.world * offset).into()),
        };
        Ok(PrimitiveCopy {
            primitive,
            anchor,
            rigged: HashMap::new(),
        })
    }

    fn add_faces(
        &mut self,
        mut piece: PrimitiveCopy,
        mesh: &Mesh,
        written: &gltf::Primitive,
        object: u32,
    ) -> Result<(), Diagnostic> {
        let material = self
            .materials
            .index_of(&written.material(), &mut self.omissions)?;
        let two_sided = written.material().double_sided();
        let first = self.faces.len();
        for triangle in 0..triangle_count(written) {
            let corners = self.corners(&mut piece, triangle);
            let mut corners =
                corners.map_err(|cause| self.source.problem("meshes", mesh.index(), cause))?;
            tidy_normals(&mut corners);
            // A quad that moves would not stay flat.
            if let Anchor::Fixed(_) = piece.anchor
                && let Some(last) = self.faces[first..].last_mut()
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

    /// The corners of what is to be the next face. If it moves, it is added to the rig.
    fn corners(
        &mut self,
        piece: &mut PrimitiveCopy,
        triangle: usize,
    ) -> Result<[Vertex; 3], String> {
        let mut vertices = piece.primitive.vertices_of(triangle)?;
        if self.transform(piece, vertices[0])?.is_mirrored {
            vertices.swap(1, 2);
        }
        let [a, b, c] = vertices.map(|vertex| {
            let transform = self.transform(piece, vertex)?;
            piece
                .primitive
                .corner(vertex, &transform, &mut self.omissions)
        });
        let corners = [a?, b?, c?];
        if let Anchor::Bones { .. } = piece.anchor {
            let rigged = vertices.map(|vertex| piece.rigged[&vertex]);
            self.rigging.add_triangle(self.faces.len(), rigged);
        }
        Ok(corners)
    }

    /// What takes a vertex to the scene's space. One that moves joins the rig when first asked for.
    fn transform(&mut self, piece: &mut PrimitiveCopy, vertex: usize) -> Result<Transform, String> {
        let (bones, has_skin) = match &piece.anchor {
            Anchor::Fixed(transform) => return Ok(**transform),
            Anchor::Bones { bones, has_skin } => (bones, *has_skin),
        };
        let rigged = match piece.rigged.entry(vertex) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                let rigged = piece.primitive.rigged(vertex, bones, has_skin)?;
                *new.insert(self.rigging.add_vertex(rigged))
            }
        };
        Ok(self.rigging.at_rest(rigged))
    }
}

fn note_omissions(primitive: &gltf::Primitive, omissions: &mut Omissions) {
    if !matches!(
        primitive.mode(),
        Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan
    ) {
        omissions.insert("points and lines are ignored");
    }
    if primitive.morph_targets().len() > 0 {
        omissions.insert("morph targets, or shape keys, are ignored");
    }
    if primitive.get(&Semantic::Joints(1)).is_some() {
        omissions.insert("a vertex follows its first four joints, and any more are ignored");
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
