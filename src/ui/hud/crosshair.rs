//! The shapes that can mark the middle of the view.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use crate::format::settings::Crosshair;
use crate::ui::overlay::{Overlay, colors};

const RING_SIDES: u8 = 16;
/// In the overlay's pixels.
const RING_RADIUS: f32 = 4.5;

pub fn draw_crosshair(overlay: &mut Overlay, centre: Vec2, crosshair: Crosshair) {
    let strokes = strokes_of(crosshair);
    for &[from, to] in &strokes {
        let overhang = (to - from).normalize() / 2.0;
        let shadow = colors::NIGHT.with_w(0.5);
        overlay.line(
            centre + from - overhang,
            centre + to + overhang,
            2.0,
            shadow,
        );
    }
    for [from, to] in strokes {
        overlay.line(centre + from, centre + to, 1.0, colors::BONE);
    }
}

/// Each is from the centre.
fn strokes_of(crosshair: Crosshair) -> Vec<[Vec2; 2]> {
    let dot = [vec2(-0.5, 0.0), vec2(0.5, 0.0)];
    match crosshair {
        Crosshair::Cross => [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
            .map(|way| [way * 2.0, way * 5.0])
            .into(),
        Crosshair::Dot => vec![dot],
        Crosshair::Ring => {
            let corner = |index: u8| {
                Vec2::from_angle(TAU * f32::from(index) / f32::from(RING_SIDES)) * RING_RADIUS
            };
            let sides = (0..RING_SIDES).map(|index| [corner(index), corner(index + 1)]);
            sides.chain([dot]).collect()
        }
        Crosshair::Chevron => [-4.0, 4.0].map(|side| [Vec2::ZERO, vec2(side, 4.0)]).into(),
        Crosshair::None => Vec::new(),
    }
}
