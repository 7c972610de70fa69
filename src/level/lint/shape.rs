//! Geometry that was exported in other units, or inside out.

use glam::DVec3;

use super::Linter;
use crate::bsp::{Polygon, SurfaceFlags, Tree};
use crate::diag::Diagnostic;
use crate::geom::{Bounds, axis_directions, polygon};
use crate::level::collision::CollisionWorld;
use crate::level::ground::{PLAYER_BODY, back_seen};

/// What modellers work in, and how many metres each is.
const SMALL_UNITS: [(&str, f64); 3] = [
    ("inches", 0.0254),
    ("centimetres", 0.01),
    ("millimetres", 0.001),
];

/// Metres.
const USUAL_HEIGHT: f64 = 4.0;
const USUAL_WIDTH: f64 = 20.0;

impl Linter<'_> {
    pub fn other_units(&self) -> Option<Diagnostic> {
        /// Metres. Nobody can walk about in less.
        const NARROWEST: f64 = 2.0;
        /// Metres. A landscape is as tall, but is not made of polygons as large.
        const TALLEST: f64 = 60.0;
        const LARGEST_USUAL_POLYGON: f64 = 30.0;
        let tree = self.level.tree();
        let (size, scale) = (tree.bounds().size(), self.placements.scale.0);
        let width = size.x.max(size.z);
        let hint = if width < NARROWEST && size.y < NARROWEST {
            let power = (USUAL_WIDTH * scale / size.max_element()).log10().round();
            format!("too small to walk in; try `scale = {}`", 10f64.powf(power))
        } else if size.y > TALLEST && median_side(tree) > LARGEST_USUAL_POLYGON {
            hint_for_height(size.y / scale)
        } else {
            return None;
        };
        let [x, y, z] = size.to_array();
        let message = format!("the level is {x:.1} x {y:.1} x {z:.1} m, {hint}");
        Some(self.about_setting("scale", scale != 1.0, message))
    }

    pub fn inside_out(&self) -> Option<Diagnostic> {
        /// Of the six ways along the axes. One may lead out of a door, or to the sky.
        const LEAST_BACKS: usize = 5;
        /// With no start to go by, only a shell that fills this share of the level is a room.
        const LEAST_SHARE: f64 = 0.8;
        let (tree, start) = (self.level.tree(), self.placements.player.as_ref());
        let chest = start.map(|start| PLAYER_BODY.centre_over(start.get_ref().at));
        let eye = chest.unwrap_or(tree.bounds().centre());
        let size = tree.bounds().size();
        let walls = CollisionWorld::without_objects(self.level);
        let backs = axis_directions().filter_map(|way| back_seen(&walls, eye, way * size.length()));
        let backs: Vec<DVec3> = backs.collect();
        if backs.len() < LEAST_BACKS {
            return None;
        }
        let shell = Bounds::of_points(backs).size();
        let is_roomy = shell.min_element() > 2.0 * PLAYER_BODY.half_height;
        let is_room = start.is_some() || (is_roomy && shell.cmpge(size * LEAST_SHARE).all());
        if !is_room || !is_mostly_turned_from(tree, eye) {
            return None;
        }
        let flip = self.placements.flip;
        let message = format!(
            "the room's polygons face outwards, so its walls are not drawn from inside; \
             try `flip = {}` at the top of the placement file",
            !flip
        );
        Some(self.about_setting("flip", flip, message))
    }

    /// Blames the setting if it was changed, and otherwise the geometry.
    fn about_setting(&self, key: &str, is_changed: bool, message: String) -> Diagnostic {
        match self.text.find_key(key, 0).filter(|_| is_changed) {
            Some(offset) => self.text.problem_at(offset, message),
            None => Diagnostic::in_file(&self.mesh, message),
        }
    }
}

/// `height` is in the file's own units.
fn hint_for_height(height: f64) -> String {
    let misfit = |&(_, metres): &(&str, f64)| (height * metres / USUAL_HEIGHT).ln().abs();
    let units = SMALL_UNITS.into_iter().chain([("metres", 1.0)]);
    let best = units.min_by(|a, b| misfit(a).total_cmp(&misfit(b)));
    let (name, metres) = best.unwrap_or(SMALL_UNITS[0]);
    format!("which suggests other units; if the mesh is in {name}, try `scale = {metres}`")
}

/// The side of a square as large as the middling polygon, from a sample.
fn median_side(tree: &Tree) -> f64 {
    const SAMPLES: usize = 256;
    let sample = tree
        .polygons
        .iter()
        .step_by(tree.polygons.len() / SAMPLES + 1);
    let mut areas: Vec<f64> = sample.map(|one| polygon::area(&one.corners)).collect();
    areas.sort_by(f64::total_cmp);
    areas.get(areas.len() / 2).map_or(0.0, |area| area.sqrt())
}

/// Tells a room that is inside out from a pillar in a sound one, by the sign of the whole volume.
fn is_mostly_turned_from(tree: &Tree, eye: DVec3) -> bool {
    let is_one_sided = |one: &&Polygon| !one.flags.has(SurfaceFlags::TWO_SIDED);
    let cone = |one: &Polygon| polygon::area(&one.corners) * one.plane.distance(eye);
    tree.polygons
        .iter()
        .filter(is_one_sided)
        .map(cone)
        .sum::<f64>()
        < 0.0
}
