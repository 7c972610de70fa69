//! Arranges a scene's objects as the tree that an AC3D file holds.

use std::collections::BTreeMap;

use glam::{DAffine3, DMat3, DVec3};

use crate::format::mesh::{Face, ImportedObject, ImportedScene};

/// One `OBJECT` of the file.
#[derive(Default)]
pub struct OutlineNode<'a> {
    pub name: String,
    pub data: &'a str,
    /// From its space to the scene's. Without one, it is in its parent's space.
    pub frame: Option<DAffine3>,
    pub texture: Option<&'a str>,
    pub faces: Vec<&'a Face>,
    pub kids: Vec<Self>,
}

/// The kids of the file's `world`.
pub fn outline(scene: &ImportedScene) -> Vec<OutlineNode<'_>> {
    let mut faces = vec![BTreeMap::<_, Vec<&Face>>::new(); scene.objects.len()];
    for face in &scene.mesh.faces {
        let texture = scene.mesh.materials[face.material as usize]
            .texture
            .as_deref();
        faces[face.object as usize]
            .entry(texture)
            .or_default()
            .push(face);
    }
    // Kids come after their parents, so going backwards finishes each before it is needed.
    let mut kids: Vec<Vec<OutlineNode>> = scene.objects.iter().map(|_| Vec::new()).collect();
    let mut top = Vec::new();
    for (index, (object, faces)) in scene.objects.iter().zip(faces).enumerate().rev() {
        let mut own_kids = std::mem::take(&mut kids[index]);
        own_kids.reverse();
        let parent = object.parent.map(|parent| parent as usize);
        let parent_pivot = parent.map_or(DVec3::ZERO, |parent| scene.objects[parent].pivot);
        let nodes = nodes_of(object, parent_pivot, faces, own_kids);
        let siblings = parent.map_or(&mut top, |parent| &mut kids[parent]);
        siblings.extend(nodes.into_iter().rev());
    }
    top.reverse();
    top.extend((!scene.settings.is_empty()).then(|| OutlineNode {
        name: "@level".into(),
        data: &scene.settings,
        ..OutlineNode::default()
    }));
    top
}

/// An object that says nothing of its own is replaced by its kids.
fn nodes_of<'a>(
    object: &'a ImportedObject,
    parent_pivot: DVec3,
    faces: BTreeMap<Option<&'a str>, Vec<&'a Face>>,
    kids: Vec<OutlineNode<'a>>,
) -> Vec<OutlineNode<'a>> {
    let name = match object.entity_type {
        Some(entity_type) if !object.name.starts_with('@') => format!("@{}", entity_type.key()),
        _ => object.name.clone(),
    };
    let is_thing = name.starts_with('@');
    let is_of_use = is_thing || (!name.is_empty() && (object.has_origin || !kids.is_empty()));
    if faces.is_empty() && !is_of_use {
        return kids;
    }
    // Only markers need to be turned. Polygons stay exact if they are not.
    let axes = match is_thing || faces.is_empty() {
        true => writable(object.axes),
        false => DMat3::IDENTITY,
    };
    let has_frame = object.has_origin || object.pivot != parent_pivot || axes != DMat3::IDENTITY;
    // An AC3D object has one texture. The others go to kids that share its name.
    let mut parts = faces.into_iter().map(|(texture, faces)| OutlineNode {
        name: name.clone(),
        texture,
        faces,
        ..OutlineNode::default()
    });
    let first = parts.next().unwrap_or_default();
    vec![OutlineNode {
        data: &object.keys,
        frame: has_frame.then(|| DAffine3::from_mat3_translation(axes, object.pivot)),
        kids: parts.chain(kids).collect(),
        name,
        ..first
    }]
}

/// Axes that face the same way, but neither mirror nor flatten what they hold.
fn writable(axes: DMat3) -> DMat3 {
    const LEAST_VOLUME: f64 = 1e-6;
    match axes.determinant() {
        volume if volume >= LEAST_VOLUME => axes,
        volume if volume <= -LEAST_VOLUME => DMat3 {
            x_axis: -axes.x_axis,
            ..axes
        },
        _ => DMat3::IDENTITY,
    }
}
