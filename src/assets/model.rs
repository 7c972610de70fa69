//! The shape of a prop, an enemy or a door.

use std::collections::{HashMap, HashSet};

use glam::{DVec2, DVec3, Vec2, dvec2};

use super::surfaces::{Surface, TexturedMesh, build_polygons};
use super::textures::{TextureId, Textures};
use crate::bsp::{Polygon, Tree};
use crate::format::mesh::rig::Rig;
use crate::format::mesh::{Face, ImportedMaterial, ImportedObject, ImportedScene};
use crate::geom::{Bounds, Vertex};

/// A model has the same kind of polygons and BSP tree as a level, in its own space.
pub struct Model {
    pub tree: Tree,
    pub surfaces: Vec<Surface>,
    /// The rigid parts, which animate separately and become debris when the model breaks.
    pub parts: Vec<RigidPart>,
    /// The file has only one named object, so `parts` are its sides, which have no thickness.
    pub is_shell: bool,
    /// Its animations, which move it only to the eye: `tree` is as it lies at rest.
    pub rig: Option<Rig>,
    /// For each imported face, its index in `parts`.
    part_of_face: Vec<usize>,
}

/// All the objects of a model that share a name.
pub struct RigidPart {
    pub name: String,
    pub pivot: DVec3,
    pub bounds: Bounds,
    /// The name and the origin of the object that holds it, if that has no polygons of its own.
    /// An OBJ object with groups in it is such a one.
    group: Option<(String, DVec3)>,
}

impl RigidPart {
    fn new(object: &ImportedObject, group: Option<&ImportedObject>) -> Self {
        Self {
            name: object.name.clone(),
            pivot: object.pivot,
            bounds: Bounds::EMPTY,
            group: group.map(|group| (group.name.clone(), group.pivot)),
        }
    }

    /// What a kind may call it, each with the origin that it then turns about.
    pub fn names(&self) -> impl Iterator<Item = (&String, DVec3)> {
        let group = self.group.iter().map(|(name, pivot)| (name, *pivot));
        std::iter::once((&self.name, self.pivot)).chain(group)
    }
}

impl Model {
    pub fn new(mut source: TexturedMesh, textures: &Textures) -> Self {
        let rig = source.scene.rig.take();
        let objects = source.scene.objects.clone();
        let owners: Vec<&ImportedObject> = source
            .scene
            .mesh
            .faces
            .iter()
            .map(|face| &objects[face.object as usize])
            .collect();
        let names: HashSet<&String> = owners.iter().map(|owner| &owner.name).collect();
        let is_shell = names.len() <= 1;
        let (polygons, surfaces) = build_polygons(source, &[], textures);

        let (mut parts, mut places) = (Vec::new(), HashMap::new());
        let mut part_of_face = vec![0; owners.len()];
        for pieces in polygons.chunk_by(|a, b| a.face == b.face) {
            let (face, normal) = (pieces[0].face as usize, pieces[0].plane.normal);
            let owner = owners[face];
            let axis = normal.abs().max_position();
            let side = is_shell.then_some((axis, normal[axis] > 0.0));
            let place = *places.entry((&owner.name, side)).or_insert_with(|| {
                let group = owner.parent.map(|parent| &objects[parent as usize]);
                let group =
                    group.filter(|group| !group.name.is_empty() && !names.contains(&group.name));
                parts.push(RigidPart::new(owner, group));
                parts.len() - 1
            });
            part_of_face[face] = place;
            let bounds = Bounds::of_boxes(pieces.iter().map(|piece| piece.bounds));
            parts[place].bounds = parts[place].bounds.union(&bounds);
        }
        Self {
            tree: Tree::build(polygons),
            surfaces,
            parts,
            is_shell,
            rig,
            part_of_face,
        }
    }

    /// The index in `parts` of the part that holds `polygon`.
    pub fn part_of(&self, polygon: &Polygon) -> usize {
        self.part_of_face[polygon.face as usize]
    }

    /// Boxes with `texture` fitted to each face.
    pub fn blocks(boxes: &[Bounds], texture: TextureId, textures: &Textures) -> Self {
        let picture = textures.get(texture).size.as_dvec2();
        let face = |points: [DVec3; 4]| {
            let size = dvec2(points[0].distance(points[1]), points[0].distance(points[3]));
            let top_right = repeats_on_face(size, picture).as_vec2();
            let uvs = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| corner * top_right);
            let corners = points
                .into_iter()
                .zip(uvs)
                .map(|(point, uv)| Vertex::white(point, uv));
            Face {
                corners: corners.collect(),
                material: 0,
                object: 0,
                two_sided: false,
            }
        };
        let faces = boxes.iter().flat_map(Bounds::faces).map(face).collect();
        let scene = ImportedScene::from_faces(faces, vec![ImportedMaterial::default()]);
        Self::new(
            TexturedMesh {
                scene,
                textures: vec![texture.into()],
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

/// How many times a texture repeats across and up a face. A wide door gets several panels, and a
/// narrow face, such as its edge, a matching strip of one.
fn repeats_on_face(face: DVec2, picture: DVec2) -> DVec2 {
    /// A face is narrow if one side is under this share of the other.
    const NARROW: f64 = 0.25;
    if face.min_element() < NARROW * face.max_element() {
        return face / face.max_element();
    }
    let fitting = (face.x / face.y) / (picture.x / picture.y);
    let fewer = fitting.floor().max(1.0);
    let more = fewer + 1.0;
    let (stretch, squeeze) = (fitting / fewer, more / fitting);
    dvec2(if stretch <= squeeze { fewer } else { more }, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_is_repeated_across_a_face_as_often_as_distorts_it_least() {
        for (face, repeats) in [
            ([2.0, 3.0], [1.0, 1.0]),
            ([1.0, 3.0], [1.0, 1.0]),
            ([3.2, 4.1], [1.0, 1.0]),
            ([3.0, 3.0], [2.0, 1.0]),
            ([6.0, 3.0], [3.0, 1.0]),
            ([0.25, 2.0], [0.125, 1.0]),
            ([4.0, 0.25], [1.0, 0.0625]),
        ] {
            let found = repeats_on_face(face.into(), dvec2(64.0, 96.0));
            assert_eq!(found.to_array(), repeats, "{face:?}");
        }
    }
}
