//! Ties the vertices of skins and of animated nodes to the joints of a rig. Each node is a joint.

mod clips;

use std::collections::HashMap;
use std::ops::Range;

use glam::{DAffine3, DMat4};
use gltf::Skin;

use self::clips::read_clips;
use super::source::{Accessor, Source};
use super::tree::{PlacedNode, local_pose};
use crate::diag::Diagnostic;
use crate::format::mesh::rig::{Bone, Joint, Rig, RiggedVertex, Transform};

pub struct Rigging<'a> {
    source: &'a Source,
    nodes: &'a [PlacedNode<'a>],
    rig: Rig,
    /// For each of the file's nodes that is in the scene, its index in `nodes`.
    joints: Vec<Option<u32>>,
    /// For each of `nodes`, whether a clip moves it or one above it.
    is_moved: Vec<bool>,
    /// For each bone, its matrix when no clip plays.
    at_rest: Vec<DAffine3>,
    /// By a skin's index in the file, its bones.
    skins: HashMap<usize, Range<u32>>,
}

impl<'a> Rigging<'a> {
    pub fn new(source: &'a Source, nodes: &'a [PlacedNode<'a>]) -> Result<Self, Diagnostic> {
        let mut joints = vec![None; source.document.nodes().len()];
        for (joint, placed) in (0..).zip(nodes) {
            joints[placed.node.index()] = Some(joint);
        }
        let clips = read_clips(source, &joints)?;
        let mut is_moved = vec![false; nodes.len()];
        for channel in clips.iter().flat_map(|clip| &clip.channels) {
            is_moved[channel.joint as usize] = true;
        }
        for (joint, placed) in nodes.iter().enumerate() {
            is_moved[joint] |= placed
                .parent
                .is_some_and(|parent| is_moved[parent as usize]);
        }
        Ok(Self {
            source,
            nodes,
            rig: Rig {
                clips,
                ..Rig::default()
            },
            joints,
            is_moved,
            at_rest: Vec::new(),
            skins: HashMap::new(),
        })
    }

    /// The one bone of a mesh that lies at `offset` in a node, if the node ever moves.
    pub fn bone_of_node(&mut self, joint: u32, offset: DAffine3) -> Option<Range<u32>> {
        let bone = self.rig.bones.len() as u32;
        self.is_moved[joint as usize].then(|| {
            self.add_bone(joint, offset);
            bone..bone + 1
        })
    }

    pub fn bones_of_skin(&mut self, skin: &Skin) -> Result<Range<u32>, Diagnostic> {
        if let Some(bones) = self.skins.get(&skin.index()) {
            return Ok(bones.clone());
        }
        let source = self.source;
        let problem = |cause| source.problem("skins", skin.index(), cause);
        let matrices = skin.inverse_bind_matrices();
        let matrices = matrices
            .map(|all| Accessor::open(source, &all, 16..=16))
            .transpose()?;
        if matrices
            .as_ref()
            .is_some_and(|all| all.count < skin.joints().count())
        {
            return Err(problem("it has fewer inverse bind matrices than joints"));
        }
        let first = self.rig.bones.len() as u32;
        for (index, node) in skin.joints().enumerate() {
            let joint = self.joints[node.index()];
            let joint = joint.ok_or_else(|| problem("one of its joints is not in the scene"))?;
            let matrix = matrices
                .as_ref()
                .map(|all| DMat4::from_cols_array(&all.get(index)));
            self.add_bone(joint, DAffine3::from_mat4(matrix.unwrap_or_default()));
        }
        let bones = first..self.rig.bones.len() as u32;
        self.skins.insert(skin.index(), bones.clone());
        Ok(bones)
    }

    fn add_bone(&mut self, joint: u32, inverse_bind: DAffine3) {
        self.at_rest
            .push(self.nodes[joint as usize].world * inverse_bind);
        self.rig.bones.push(Bone {
            joint,
            inverse_bind,
        });
    }

    pub fn add_vertex(&mut self, vertex: RiggedVertex) -> u32 {
        self.rig.vertices.push(vertex);
        self.rig.vertices.len() as u32 - 1
    }

    /// What takes a vertex to the scene's space when no clip plays.
    pub fn at_rest(&self, vertex: u32) -> Transform {
        self.rig.vertices[vertex as usize].transform(&self.at_rest)
    }

    pub fn add_triangle(&mut self, face: usize, vertices: [u32; 3]) {
        self.rig.triangles.resize(face, None);
        self.rig.triangles.push(Some(vertices));
    }

    /// `None` if no clip moves any polygon.
    pub fn finish(self) -> Option<Rig> {
        let joint = |placed: &PlacedNode| Joint {
            parent: placed.parent,
            rest: local_pose(&placed.node),
        };
        (!self.rig.clips.is_empty() && !self.rig.vertices.is_empty()).then(|| Rig {
            joints: self.nodes.iter().map(joint).collect(),
            ..self.rig
        })
    }
}
