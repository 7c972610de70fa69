//! Blob shadows: a soft dark patch on the ground under each enemy.

use glam::{DVec3, Vec4};

use super::disc::Disc;
use crate::bsp::SurfaceFlags;
use crate::draw::draw_list::DrawList;
use crate::draw::frame::Frame;
use crate::geom::Bounds;

/// Metres below a flyer at which its shadow has faded away.
pub const LONGEST: f64 = 3.0;
/// Metres by which it is wider than the model, all round.
pub const SPREAD: f64 = 0.25;
/// Metres above the floor, to avoid z-fighting.
const LIFT: f64 = 0.02;
/// The share of the floor's light that the middle of a shadow takes.
const DARKNESS: f64 = 0.75;

/// `bounds` are those of an enemy's model.
pub fn add(bounds: &Bounds, frame: &Frame, list: &mut DrawList) {
    let (tree, lowest) = (frame.level.tree(), bounds.min.y - LONGEST);
    let Some((point, floor)) = tree.floor_below(bounds.centre(), lowest, SurfaceFlags::OPAQUE)
    else {
        return;
    };
    let centre = point + floor.normal * LIFT;
    let strength = DARKNESS * (1.0 - (bounds.min.y - centre.y).max(0.0) / LONGEST);
    let radius = bounds.size().with_y(f64::INFINITY).min_element() / 2.0 + SPREAD;
    let (across, along): (DVec3, DVec3) = floor.normal.any_orthonormal_pair();
    let disc = Disc {
        centre,
        axes: [across * radius, along * radius],
        notch: 1.0,
        core: Vec4::W * strength as f32,
        rim: Vec4::ZERO,
    };
    disc.draw(frame.to_clip.as_mat4(), list);
}
