//! Draws what needs an order: everything see-through, and for the painter everything.

use super::figures::Figure;
use super::frame::Frame;
use super::object_bsp::{Bundle, Shard};
use super::order::{Layer, back_to_front};
use super::runs::Runs;
use super::surfaces::{level_vertices, model_paint, model_vertices};
use super::{Order, Stock};
use crate::bsp::{Fragment, Polygon};
use crate::geom::{Plane, Vertex};
use crate::light::Facing;

pub fn add(frame: &Frame, stock: &Stock, runs: &mut Runs) {
    let tree = frame.level.tree();
    let polygons = frame.sighting.visible.polygons.iter();
    let mut fragments: Vec<u32> = polygons
        .filter(|&&index| frame.needs_order(tree.polygon(index)))
        .flat_map(|&index| tree.fragments_by_polygon.of(index))
        .copied()
        .collect();
    fragments.sort_unstable();
    let figures = frame.sighting.figures.iter().enumerate();
    let bundles = figures.filter_map(|(index, figure)| bundle(frame, index, figure));

    back_to_front(
        tree,
        frame.camera.eye,
        &fragments,
        bundles.collect(),
        |layer| match layer {
            Layer::Fragment(fragment) => add_fragment(frame, stock, fragment, runs),
            Layer::Shard(shard) => add_shard(frame, shard, runs),
        },
    );
}

fn add_fragment(frame: &Frame, stock: &Stock, fragment: &Fragment, runs: &mut Runs) {
    let tree = frame.level.tree();
    let polygon = tree.owner_of(fragment);
    let facing = Facing::towards(polygon, frame.camera.eye);
    let paint = stock.paint_of(polygon);
    let vertices = level_vertices(
        frame.level,
        frame.lightmap,
        fragment.polygon,
        tree.corners_of(fragment),
        facing,
    );
    runs.add(frame.setting(paint), &vertices);
}

fn add_shard(frame: &Frame, shard: &Shard, runs: &mut Runs) {
    let figure = &frame.sighting.figures[shard.figure];
    let model = &frame.level.catalog[figure.model];
    let polygon = model.tree.polygon(shard.polygon);
    let facing = Facing::towards(polygon, figure.pose.to_model(frame.camera.eye));
    let paint = model_paint(model, polygon);
    let vertices = model_vertices(model, polygon, &shard.corners, facing);
    let mut setting = frame.setting(paint);
    setting.light *= figure.light_for(&paint);
    runs.add(setting, &vertices);
}

/// A figure's polygons that need an order, put in it by the model's own tree. That is walked
/// with the eye in the model's space, so it never has to be built again as the figure moves.
fn bundle(frame: &Frame, index: usize, figure: &Figure) -> Option<Bundle> {
    let model = &frame.level.catalog[figure.model];
    if frame.options.order == Order::Depth && !model.is_partly_see_through() {
        return None;
    }
    let (tree, pose) = (&model.tree, figure.pose);
    let eye = pose.to_model(frame.camera.eye);
    let belongs = |polygon: &Polygon| {
        figure
            .part
            .is_none_or(|part| part == model.part_of(polygon))
    };
    let shows =
        |polygon: &Polygon| frame.needs_order(polygon) && polygon.faces(eye) && belongs(polygon);
    let numbered = (0..)
        .zip(&tree.fragments)
        .filter(|(_, fragment)| shows(tree.polygon(fragment.polygon)));
    let fragments: Vec<u32> = numbered.map(|(number, _)| number).collect();

    let mut shards = Vec::new();
    back_to_front(tree, eye, &fragments, Vec::new(), |layer| {
        let Layer::Fragment(fragment) = layer else {
            return;
        };
        let placed = |corner: &Vertex| Vertex {
            position: pose.to_world(corner.position),
            ..*corner
        };
        let corners = tree.corners_of(fragment).iter().map(placed).collect();
        let Plane { normal, offset } = tree.polygon(fragment.polygon).plane;
        let plane = Plane::through(pose.to_world(normal * offset), pose.rotation * normal);
        shards.push(Shard {
            figure: index,
            polygon: fragment.polygon,
            plane,
            corners,
        });
    });
    Bundle::new(shards)
}
