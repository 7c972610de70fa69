//! Shows the coverage mask filling, slowly enough to watch.

use std::collections::HashSet;

use glam::{DVec2, UVec2, Vec4};

use super::lines::DebugDraw;
use crate::draw::scene::VisibleScene;
use crate::level::Level;
use crate::vis::{Camera, Coverage, Found};

/// Seconds from an empty mask to a full one.
const FILL_TIME: f32 = 4.0;
const CLEAR: Vec4 = Vec4::new(0.25, 0.0, 0.3, 0.85);
/// Metres ahead of the culling camera, which is the base of a frozen view's small pyramid.
const DISTANCE: f64 = 1.0;

impl DebugDraw<'_> {
    /// Walks again, but stops part of the way, and darkens the pixels that are still clear.
    pub fn mask(&mut self, level: &Level, scene: &VisibleScene, culler: &Camera, seconds: f32) {
        // A still picture, whose time is 0, shows it half full.
        let share = (seconds / FILL_TIME + 0.5).fract();
        let wanted = (scene.visible.polygons.len() as f32 * share) as usize;
        let (mut coverage, mut met) = (Coverage::default(), HashSet::new());
        coverage.walk(
            level.geometry.packed_tree(),
            culler,
            &scene.objects,
            |found| {
                if let Found::Polygon(index) = found {
                    met.insert(index);
                }
                met.len() <= wanted
            },
        );
        let size = coverage.mask.size();
        let in_world = |(x, y): (usize, u32)| {
            let on_screen = DVec2::new(x as f64, y.into()) / size.as_dvec2() * 2.0 - 1.0;
            culler.eye + culler.rotation * (on_screen * culler.slopes).extend(-1.0) * DISTANCE
        };
        for y in 0..size.y {
            let is_set = |x| coverage.mask.is_set(UVec2::new(x, y));
            let row: Vec<bool> = (0..size.x).map(is_set).collect();
            let mut left = 0;
            for run in row.chunk_by(bool::eq) {
                let right = left + run.len();
                if !run[0] {
                    let corners = [(left, y), (right, y), (right, y + 1), (left, y + 1)];
                    self.pane(&corners.map(in_world), CLEAR);
                }
                left = right;
            }
        }
    }
}
