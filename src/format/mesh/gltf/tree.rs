//! The tree of nodes as a list, with parents before their children.

use glam::{DAffine3, DVec3, Mat4, Vec3, Vec4};
use gltf::Node;
use gltf::scene::Transform;

use super::source::{Accessor, Source};
use crate::diag::Diagnostic;
use crate::format::mesh::is_in_range;
use crate::format::mesh::rig::JointPose;
use crate::limits;

pub struct PlacedNode<'a> {
    pub node: Node<'a>,
    /// An index into the same list.
    pub parent: Option<u32>,
    /// From its own space to the scene's.
    pub world: DAffine3,
}

/// A node has one parent at most, so refusing a second visit stops both cycles and blow-ups.
pub fn flatten(source: &Source) -> Result<Vec<PlacedNode<'_>>, Diagnostic> {
    let mut is_placed = vec![false; source.document.nodes().len()];
    let mut placed: Vec<PlacedNode> = Vec::new();
    let roots = roots(source).into_iter().rev();
    let mut waiting: Vec<_> = roots.map(|node| (node, None, 1)).collect();
    while let Some((node, parent, depth)) = waiting.pop() {
        let problem = |cause: &str| Err(source.problem("nodes", node.index(), cause));
        if std::mem::replace(&mut is_placed[node.index()], true) {
            return problem("it is inside itself, or has two parents");
        }
        if depth > limits::NESTING {
            return problem(&format!(
                "nodes are over {} deep, the limit",
                limits::NESTING
            ));
        }
        let outer = parent.map_or(DAffine3::IDENTITY, |parent: u32| {
            placed[parent as usize].world
        });
        let world = outer * local_transform(&node);
        if !world
            .to_cols_array_2d()
            .into_iter()
            .all(|column| is_in_range(column.into()))
        {
            return problem(&format!(
                "its place or scale is past {}, the limit",
                limits::MAGNITUDE
            ));
        }
        let (first, own) = (waiting.len(), Some(placed.len() as u32));
        waiting.extend(node.children().map(|child| (child, own, depth + 1)));
        waiting[first..].reverse();
        placed.push(PlacedNode {
            node,
            parent,
            world,
        });
    }
    Ok(placed)
}

/// Those of the scene that the file shows. With no scene, all that are no node's child.
fn roots(source: &Source) -> Vec<Node<'_>> {
    let document = &source.document;
    if let Some(scene) = document.default_scene().or(document.scenes().next()) {
        return scene.nodes().collect();
    }
    let mut is_child = vec![false; document.nodes().len()];
    for child in document.nodes().flat_map(|node| node.children()) {
        is_child[child.index()] = true;
    }
    document
        .nodes()
        .filter(|node| !is_child[node.index()])
        .collect()
}

/// A matrix may shear, which a pose cannot.
fn local_transform(node: &Node) -> DAffine3 {
    match node.transform() {
        Transform::Matrix { matrix } => {
            DAffine3::from_mat4(Mat4::from_cols_array_2d(&matrix).as_dmat4())
        }
        Transform::Decomposed { .. } => local_pose(node).matrix(),
    }
}

pub fn local_pose(node: &Node) -> JointPose {
    let (translation, rotation, scale) = node.transform().decomposed();
    JointPose {
        translation: Vec3::from(translation).as_dvec3(),
        rotation: JointPose::unit_rotation(Vec4::from(rotation).as_dvec4()),
        scale: Vec3::from(scale).as_dvec3(),
    }
}

/// `EXT_mesh_gpu_instancing`: the copies of a node's mesh. Without it there is one.
pub struct Instances {
    translations: Option<Accessor>,
    rotations: Option<Accessor>,
    scales: Option<Accessor>,
}

impl Instances {
    pub fn of(source: &Source, node: &Node) -> Result<Self, Diagnostic> {
        let extension = node.extension_value("EXT_mesh_gpu_instancing");
        let open = |name: &str, components| {
            let index = extension?["attributes"][name].as_u64()?;
            let missing =
                || source.problem("nodes", node.index(), format!("its {name} does not exist"));
            let accessor = source
                .document
                .accessors()
                .nth(index as usize)
                .ok_or_else(missing);
            Some(accessor.and_then(|accessor| Accessor::open(source, &accessor, components)))
        };
        Ok(Self {
            translations: open("TRANSLATION", 3..=3).transpose()?,
            rotations: open("ROTATION", 4..=4).transpose()?,
            scales: open("SCALE", 3..=3).transpose()?,
        })
    }

    pub fn count(&self) -> usize {
        let given = [&self.translations, &self.rotations, &self.scales]
            .into_iter()
            .flatten();
        given.map(|accessor| accessor.count).min().unwrap_or(1)
    }

    /// From a copy's space to its node's.
    pub fn transform(&self, copy: usize) -> DAffine3 {
        let vector =
            |given: &Option<Accessor>| given.as_ref().map(|all| DVec3::from(all.get(copy)));
        let rotation = self
            .rotations
            .as_ref()
            .map(|all| JointPose::unit_rotation(all.get(copy).into()));
        DAffine3::from_scale_rotation_translation(
            vector(&self.scales).unwrap_or(DVec3::ONE),
            rotation.unwrap_or_default(),
            vector(&self.translations).unwrap_or_default(),
        )
    }
}
