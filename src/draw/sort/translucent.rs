//! Draws what must go back to front: translucent polygons, and all of them under the painter's
//! algorithm.

use super::merge::CallMerger;
use super::object_bsp::{ObjectFragment, ObjectPieces};
use super::order::{Layer, back_to_front};
use super::smoke::Smoke;
use crate::bsp::{Fragment, Polygon};
use crate::draw::buffers::{StaticBuffers, level_vertices};
use crate::draw::frame::Frame;
use crate::draw::options::DrawOrder;
use crate::draw::scene::ModelInstance;
use crate::geom::polygon::centre;
use crate::geom::{Plane, Vertex};
use crate::light::Facing;

/// Takes from `smoke` the particles that are behind something.
pub fn add(frame: &Frame, buffers: &StaticBuffers, smoke: &mut Smoke, merger: &mut CallMerger) {
    let tree = frame.level.tree();
    let polygons = frame.scene.visible.polygons.iter();
    let mut fragments: Vec<u32> = polygons
        .filter(|&&index| frame.needs_order(buffers.summaries[index as usize].flags))
        .flat_map(|&index| tree.fragments_by_polygon.of(index))
        .copied()
        .collect();
    fragments.sort_unstable();
    let owner = |index: &u32| &tree.fragments[*index as usize];
    let layer = |index: &u32| {
        Some(
            frame
                .level
                .geometry
                .repairs()
                .decal(owner(index).polygon)?
                .layer,
        )
    };
    for in_plane in fragments.chunk_by_mut(|a, b| owner(a).node == owner(b).node) {
        in_plane.sort_by_key(layer);
    }
    let instances = frame.scene.instances.iter().enumerate();
    let objects = instances.filter_map(|(index, instance)| object_pieces(frame, index, instance));

    back_to_front(
        tree,
        frame.camera.eye,
        &fragments,
        objects.collect(),
        |layer| match layer {
            Layer::Fragment(fragment) => add_fragment(frame, buffers, fragment, smoke, merger),
            Layer::ObjectFragment(piece) => add_piece(frame, buffers, piece, smoke, merger),
        },
    );
}

fn add_fragment(
    frame: &Frame,
    buffers: &StaticBuffers,
    fragment: &Fragment,
    smoke: &mut Smoke,
    merger: &mut CallMerger,
) {
    let tree = frame.level.tree();
    let polygon = tree.owner_of(fragment);
    let facing = Facing::towards(polygon, frame.camera.eye);
    let material = buffers.materials[buffers.material_of(frame.level, fragment.polygon)];
    if material.blended {
        smoke.add_behind(tree.corners_of(fragment), &polygon.plane, merger);
    }
    let vertices = level_vertices(
        frame.level,
        frame.lightmap,
        fragment.polygon,
        tree.corners_of(fragment),
        facing,
    );
    merger.add(frame.state(material), &vertices);
}

fn add_piece(
    frame: &Frame,
    buffers: &StaticBuffers,
    piece: &ObjectFragment,
    smoke: &mut Smoke,
    merger: &mut CallMerger,
) {
    let instance = &frame.scene.instances[piece.instance];
    let facing = Facing::of_plane(&piece.plane, frame.camera.eye);
    let posed = (instance.model, instance.pose);
    let (material, vertices) =
        buffers.model_side(frame.level, posed, piece.polygon, &piece.corners, facing);
    if material.blended {
        smoke.add_behind(&piece.corners, &piece.plane, merger);
    }
    let mut state = frame.state(material);
    state.light *= instance.light_for(&material);
    merger.add(state, &vertices);
}

/// An instance's polygons that need sorting, ordered by the model's own tree. The tree is walked
/// with the eye in model space, so it never has to be rebuilt as the instance moves.
fn object_pieces(frame: &Frame, index: usize, instance: &ModelInstance) -> Option<ObjectPieces> {
    let model = &frame.level.catalog[instance.model];
    if frame.options.order == DrawOrder::Depth && !model.is_partly_see_through() {
        return None;
    }
    let (tree, pose) = (&model.tree, instance.pose);
    let eye = pose.to_model(frame.camera.eye);
    let is_wanted =
        |polygon: &Polygon| frame.needs_order(polygon.flags) && instance.holds(polygon, model);
    let piece = |polygon: u32, plane: &Plane, corners: &[Vertex]| ObjectFragment {
        instance: index,
        polygon,
        plane: pose.world_plane(plane),
        corners: corners
            .iter()
            .map(|corner| pose.world_vertex(corner))
            .collect(),
    };
    if let Some(posed) = instance.posed(frame.level, frame.camera.eye) {
        // The tree no longer fits a model that bends, so distance has to do.
        let polygons = posed.polygons(is_wanted);
        let mut pieces =
            Vec::from_iter(polygons.map(|one| piece(one.index, &one.plane, &one.corners)));
        let distance =
            |piece: &ObjectFragment| centre(&piece.corners).distance_squared(frame.camera.eye);
        pieces.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
        return ObjectPieces::new(pieces);
    }
    let shows = |polygon: &Polygon| is_wanted(polygon) && polygon.faces(eye);
    let numbered = (0..)
        .zip(&tree.fragments)
        .filter(|(_, fragment)| shows(tree.polygon(fragment.polygon)));
    let fragments: Vec<u32> = numbered.map(|(number, _)| number).collect();

    let mut pieces = Vec::new();
    back_to_front(tree, eye, &fragments, Vec::new(), |layer| {
        let Layer::Fragment(fragment) = layer else {
            return;
        };
        let plane = &tree.polygon(fragment.polygon).plane;
        pieces.push(piece(fragment.polygon, plane, tree.corners_of(fragment)));
    });
    ObjectPieces::new(pieces)
}
