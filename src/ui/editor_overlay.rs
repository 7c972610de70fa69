//! Draws the placement editor: boxes in the level, and panels over it.

use glam::{DVec3, Vec2, Vec4, vec2};

use super::overlay::{GLYPH, Overlay, TextStyle, colors, width_of, wrap};
use crate::draw::{DebugDraw, Depth, DrawList};
use crate::geom::{Bounds, Pose};
use crate::vis::Camera;

/// In the overlay's pixels.
const MARGIN: f32 = 4.0;
const BACKING: Vec4 = Vec4::new(0.02, 0.035, 0.03, 0.72);
const MOST_KINDS: usize = 11;

pub struct EditorOverlay {
    pub markers: Vec<Marker>,
    /// The palette's page.
    pub group: &'static str,
    pub kinds: Vec<String>,
    pub chosen: usize,
    pub keys: &'static [(&'static str, &'static str)],
    /// The two ends of the bottom line, and what goes above it.
    pub subject: String,
    pub state: String,
    pub note: String,
}

pub struct Marker {
    pub pose: Pose,
    /// `extent` and `slide` are in the marker's own space.
    pub extent: Bounds,
    pub slide: Option<DVec3>,
    pub has_front: bool,
    pub role: MarkerRole,
}

#[derive(Clone, Copy, PartialEq)]
pub enum MarkerRole {
    Selected,
    AimedAt,
    InHand,
    Enemy,
    Light,
    Other,
}

impl Marker {
    fn draw(&self, debug: &mut DebugDraw) {
        let (color, fill) = match self.role {
            MarkerRole::Selected => (colors::AMBER, 0.1),
            MarkerRole::AimedAt => (Vec4::ONE, 0.06),
            MarkerRole::InHand => (Vec4::new(0.5, 1.0, 0.6, 1.0), 0.06),
            MarkerRole::Enemy => (colors::RUST, 0.0),
            MarkerRole::Light => (colors::BONE, 0.35),
            MarkerRole::Other => (colors::SKY, 0.04),
        };
        self.draw_box(debug, &self.extent, color, fill);
        let centre = self.extent.centre();
        if let Some(slide) = self.slide {
            self.draw_box(debug, &self.extent.moved(slide), color.with_w(0.45), 0.0);
            self.draw_arrow(debug, centre, slide, color);
        }
        if self.has_front {
            let nose = centre.with_z(self.extent.min.z);
            self.draw_arrow(debug, nose, DVec3::NEG_Z * 0.5 / self.pose.scale, color);
        }
    }

    fn draw_box(&self, debug: &mut DebugDraw, bounds: &Bounds, color: Vec4, fill: f32) {
        for face in bounds.faces() {
            let corners = face.map(|corner| self.pose.to_world(corner));
            debug.outline(&corners, color);
            debug.pane(&corners, color.with_w(fill));
        }
    }

    fn draw_arrow(&self, debug: &mut DebugDraw, from: DVec3, along: DVec3, color: Vec4) {
        /// Metres.
        const HEAD: f64 = 0.15;
        let (tail, tip) = (self.pose.to_world(from), self.pose.to_world(from + along));
        let Some(way) = (tip - tail).try_normalize() else {
            return;
        };
        let (across, up) = way.any_orthonormal_pair();
        let barbs = [across, -across, up, -up].map(|side| tip + (side / 2.0 - way) * HEAD);
        for end in barbs.into_iter().chain([tail]) {
            debug.outline(&[end, tip], color);
        }
    }
}

impl EditorOverlay {
    /// The selection shows through walls, so that all of a door's travel is seen.
    pub fn draw_markers(&self, list: &mut DrawList, camera: &Camera) {
        let mut debug = DebugDraw::new(camera);
        for (is_selected, depth) in [(false, Depth::Test), (true, Depth::Ignore)] {
            for marker in &self.markers {
                if (marker.role == MarkerRole::Selected) == is_selected {
                    marker.draw(&mut debug);
                }
            }
            debug.flush(depth, list);
        }
    }

    pub fn draw_panels(&self, overlay: &mut Overlay) {
        /// In the overlay's pixels.
        const SIGHT: f32 = 3.0;
        for arm in [Vec2::X, Vec2::Y] {
            let middle = overlay.size / 2.0;
            overlay.line(
                middle - arm * SIGHT,
                middle + arm * SIGHT,
                1.0,
                colors::BONE,
            );
        }
        self.draw_palette(overlay);
        self.draw_keys(overlay);
        self.draw_status(overlay);
    }

    fn draw_palette(&self, overlay: &mut Overlay) {
        let last_first = self.kinds.len().saturating_sub(MOST_KINDS);
        let first = self.chosen.saturating_sub(MOST_KINDS / 2).min(last_first);
        let heading = format!(
            "{} {}/{}",
            self.group.to_uppercase(),
            self.chosen + 1,
            self.kinds.len()
        );
        let widths = self.kinds.iter().map(|kind| width_of(kind));
        let width = widths.fold(width_of(&heading), f32::max) + 2.0 * MARGIN;
        let rows = self.kinds.len().min(MOST_KINDS) + 1;
        let corner = vec2(0.0, overlay.free_top);
        overlay.panel(corner, vec2(width, top_of(rows) + MARGIN), BACKING);
        overlay.text(corner + MARGIN, &heading, colors::MOSS);
        for (row, index) in (1..rows).zip(first..) {
            let top = corner.y + top_of(row);
            let mut color = colors::FADED;
            if index == self.chosen {
                overlay.panel(
                    vec2(0.0, top),
                    vec2(width, GLYPH.y),
                    colors::MOSS.with_w(0.4),
                );
                color = colors::BONE;
            }
            overlay.text(vec2(MARGIN, top), &self.kinds[index], color);
        }
    }

    fn draw_keys(&self, overlay: &mut Overlay) {
        let widths = self
            .keys
            .iter()
            .map(|(key, verb)| width_of(key) + GLYPH.x + width_of(verb));
        let width = widths.fold(0.0, f32::max) + 2.0 * MARGIN;
        let (left, right) = (overlay.size.x - width, overlay.size.x - MARGIN);
        overlay.panel(
            vec2(left, overlay.free_top),
            vec2(width, top_of(self.keys.len()) + MARGIN),
            BACKING,
        );
        for (row, (key, verb)) in self.keys.iter().enumerate() {
            let top = overlay.free_top + top_of(row);
            overlay.text(vec2(left + MARGIN, top), key, colors::BONE);
            overlay.write(
                vec2(right, top),
                verb,
                TextStyle::new(colors::FADED).flush_right(),
            );
        }
    }

    fn draw_status(&self, overlay: &mut Overlay) {
        let size = overlay.size;
        let mut notes = wrap(&self.note, size.x - 2.0 * MARGIN);
        notes.retain(|line| !line.is_empty());
        let height = top_of(notes.len() + 1) + MARGIN;
        let top = size.y - height;
        overlay.panel(vec2(0.0, top), vec2(size.x, height), BACKING);
        for (row, line) in notes.iter().enumerate() {
            overlay.text(vec2(MARGIN, top + top_of(row)), line, colors::BONE);
        }
        let last = top + top_of(notes.len());
        overlay.text(vec2(MARGIN, last), &self.subject, colors::AMBER);
        let style = TextStyle::new(colors::FADED).flush_right();
        overlay.write(vec2(size.x - MARGIN, last), &self.state, style);
    }
}

/// The y of a row, measured within its panel.
fn top_of(row: usize) -> f32 {
    MARGIN + GLYPH.y * row as f32
}
