//! The map of what has been seen, drawn from above with the way ahead upwards.

use std::collections::BTreeSet;

use glam::{DVec3, Vec2, vec2};

use super::overlay::{Pen, ink};
use super::{Overlay, Viewer};
use crate::bsp::{Polygon, Traits};
use crate::format::views::View;
use crate::geom::yaw_rotation;
use crate::level::{Level, is_walkable};

/// Metres from the top of the screen to the bottom, at each zoom.
const SPANS: [f32; 5] = [15.0, 30.0, 60.0, 120.0, 400.0];
const USUAL_ZOOM: usize = 2;
/// A wall's normal rises or falls by less than this.
const WALL_LEAN: f64 = 0.2;
/// Metres below the eye. A wall that crosses this height is in the player's way.
const WAIST: f64 = 1.0;
/// Metres below the eye at which a floor has faded as far as it will.
const DEEPEST: f64 = 10.0;

pub struct Chart {
    /// Indices of the level's polygons.
    pub seen: BTreeSet<u32>,
    /// The same, quicker to ask in every frame.
    is_seen: Vec<bool>,
    zoom: usize,
}

impl Chart {
    /// Any of `seen` that the level does not have are dropped.
    pub fn new(level: &Level, mut seen: BTreeSet<u32>) -> Self {
        let count = level.tree().polygons.len() as u32;
        seen.retain(|&index| index < count);
        Self {
            is_seen: (0..count).map(|index| seen.contains(&index)).collect(),
            seen,
            zoom: USUAL_ZOOM,
        }
    }

    /// Adds what the viewer last found visible.
    pub fn note(&mut self, viewer: &Viewer) {
        for &index in &viewer.sighting.visible.polygons {
            if !std::mem::replace(&mut self.is_seen[index as usize], true) {
                self.seen.insert(index);
            }
        }
    }

    pub fn zoom_out(&mut self, steps: isize) {
        self.zoom = self.zoom.saturating_add_signed(steps).min(SPANS.len() - 1);
    }

    pub fn draw(&self, overlay: &mut Overlay, level: &Level, view: &View, caption: &str) {
        overlay.tint(ink::NIGHT.with_w(0.9));
        let (centre, scale) = (overlay.size / 2.0, overlay.size.y / SPANS[self.zoom]);
        let turn = yaw_rotation(-view.yaw);
        let place = |point: DVec3| {
            let offset = (turn * (point - view.eye)).as_vec3();
            centre + vec2(offset.x, offset.z) * scale
        };
        let seen = self.seen.iter().map(|&index| level.tree().polygon(index));
        let mut shown: Vec<_> = seen
            .filter(|polygon| is_charted(polygon, view.eye))
            .collect();
        shown.sort_by(|a, b| a.bounds.max.y.total_cmp(&b.bounds.max.y));

        for floor in shown
            .iter()
            .filter(|polygon| is_walkable(polygon.plane.normal))
        {
            let depth = ((view.eye.y - floor.bounds.max.y) / DEEPEST).clamp(0.0, 1.0) as f32;
            let color = if floor.traits.has(Traits::LIQUID) {
                ink::SKY
            } else {
                ink::MOSS
            };
            let corners = floor.corners.iter().map(|corner| place(corner.position));
            overlay.shape(corners, color.lerp(ink::NIGHT, 0.5 + 0.35 * depth));
        }
        for wall in shown
            .iter()
            .filter(|polygon| polygon.plane.normal.y.abs() < WALL_LEAN)
        {
            let [from, to] = ends(wall).map(place);
            if wall.bounds.max.y > view.eye.y - WAIST {
                overlay.line(from, to, 1.0, ink::BONE);
            } else {
                overlay.line(from, to, 0.6, ink::MOSS);
            }
        }
        for side in [-3.5, 3.5] {
            let arrow = [vec2(0.0, -5.0), vec2(side, 4.0), vec2(0.0, 2.0)];
            overlay.shape(arrow.map(|point| centre + point), ink::AMBER);
        }
        draw_caption(overlay, &level.title, caption);
    }
}

/// What is overhead would hide the floor that the player is on.
fn is_charted(polygon: &Polygon, eye: DVec3) -> bool {
    polygon.traits.has(Traits::SOLID | Traits::LIQUID)
        && !polygon.traits.has(Traits::SKY)
        && polygon.bounds.min.y < eye.y
}

/// A wall's two furthest corners, seen from above.
fn ends(wall: &Polygon) -> [DVec3; 2] {
    let along = wall.plane.normal.cross(DVec3::Y);
    [along, -along].map(|way| {
        let corners = wall.corners.iter().map(|corner| corner.position);
        corners
            .max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)))
            .unwrap_or_default()
    })
}

fn draw_caption(overlay: &mut Overlay, title: &str, caption: &str) {
    let top = vec2(overlay.size.x / 2.0, overlay.size.y - 32.0);
    let strip = top.with_x(0.0) - Vec2::Y * 4.0;
    overlay.panel(strip, overlay.size - strip, ink::NIGHT.with_w(0.8));
    overlay.write(top, title, Pen::new(ink::AMBER).centred());
    overlay.write(
        top + Vec2::Y * 12.0,
        caption,
        Pen::new(ink::FADED).centred(),
    );
}
