//! Draws the sky behind everything, wherever the view leaves the level through a hole.

use glam::{DMat4, Vec2, Vec3, dvec3};

use super::draw_list::{Depth, DrawList, DrawState, GpuVertex, Material, Shading};
use super::frame::Frame;
use super::options::DrawOrder;
use crate::geom::Vertex;
use crate::level::Level;
use crate::vis::{Projector, Rect};

pub fn material(level: &Level) -> Material {
    Material::plain(level.sky, Shading::Sky)
}

/// The parts of the screen in which the view may leave the level. Indoors there are none.
fn openings<'a>(frame: &Frame<'a>, projector: &Projector) -> &'a [Rect] {
    let visible = &frame.scene.visible;
    let is_frozen = visible.projector != *projector;
    if is_frozen || frame.level.fog.is_some() {
        return &[Rect::WHOLE];
    }
    &visible.uncovered
}

pub fn add(frame: &Frame, list: &mut DrawList) {
    /// Metres ahead of an eye at the origin.
    const LEAST_AHEAD: f64 = 100.0;
    let projector = Projector::new(frame.camera);
    let openings = openings(frame, &projector);
    if openings.is_empty() || frame.options.flat {
        return;
    }
    // The far plane's depth is exactly 0, so no rounding can put the sky beyond it.
    let flatten = DMat4::from_scale(dvec3(1.0, 1.0, 0.0));
    let depth = if frame.options.order == DrawOrder::Painter {
        Depth::Ignore
    } else {
        Depth::Test
    };
    let state = DrawState {
        to_clip: (flatten * frame.to_clip).as_mat4(),
        depth,
        ..frame.state(material(frame.level))
    };
    // Only the corners' directions matter. Rounding grows with the distance from the origin, and
    // would spoil short ones.
    let ahead = LEAST_AHEAD + frame.camera.eye.length();
    let vertex = |ray: Vec3| {
        let point = frame.camera.eye + ray.as_dvec3() * ahead;
        GpuVertex::new(&Vertex::white(point, Vec2::ZERO), 1.0)
    };
    let quads = openings
        .iter()
        .map(|opening| projector.rays(opening).map(vertex));
    list.add_triangles(state, quads.flat_map(|[a, b, c, d]| [a, b, c, a, c, d]));
}
