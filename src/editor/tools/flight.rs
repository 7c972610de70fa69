//! Going to a thing, or to what a warning is about.

use glam::DVec3;

use super::Hand;
use super::placing::angles_of;
use crate::bsp::{SurfaceFlags, Sweep};
use crate::editor::Editor;
use crate::editor::input::Modifiers;
use crate::format::placements::TOP_LEVEL;
use crate::format::placements::edit::Entry;
use crate::game::Player;
use crate::geom::look_rotation;

/// Metres from a thing, beyond its own size.
const STAND_OFF: f64 = 2.5;
/// Degrees from the present yaw, in the order that they are tried.
const TURNS: [f64; 8] = [0.0, 45.0, -45.0, 90.0, -90.0, 135.0, -135.0, 180.0];
const PITCHES: [f64; 3] = [-20.0, 0.0, 25.0];
/// The share of the way to a wall that the eye goes.
const SHORT_OF_WALL: f64 = 0.9;
/// Metres.
const WALL_DEPTH: f64 = 0.1;

impl Editor {
    pub(super) fn go_to(&mut self, entry: Entry) {
        self.hand = Hand::Empty;
        self.select(Some(entry.clone()), Modifiers::default());
        let Some(thing) = self.draft.thing(&entry) else {
            return;
        };
        let size = (thing.extent.size() * thing.pose.scale).max_element();
        match self.place_of(thing) {
            Some(centre) if thing.is_placed() => self.fly_to(centre, size + STAND_OFF),
            Some(sun) => self.face(sun),
            None => {}
        }
    }

    /// A warning that is about no thing and no point is about the level's own keys.
    pub(super) fn go_to_warning(&mut self, index: usize) {
        let warning = self.warnings.as_ref().and_then(|all| all.get(index));
        let Some(warning) = warning.cloned() else {
            return;
        };
        match (warning.about, warning.at) {
            (Some(entry), _) => self.go_to(entry),
            (None, Some(point)) => self.fly_to(point, 2.0 * STAND_OFF),
            (None, None) => self.go_to(Entry::first(TOP_LEVEL)),
        }
        self.note = warning.message;
    }

    /// Looks at `point` from the first direction that has the most room, up to `distance`.
    fn fly_to(&mut self, point: DVec3, distance: f64) {
        let stand = |yaw: f64, pitch: f64| {
            let back = look_rotation(yaw, pitch) * DVec3::Z * distance;
            // A thing that is set in a wall is not hidden by that wall.
            let ray = Sweep::ray(point + back.normalize() * WALL_DEPTH, point + back);
            let tree = self.level().tree();
            let wall = tree.trace(&ray, SurfaceFlags::SOLID);
            let share = wall.map_or(1.0, |wall| wall.fraction * SHORT_OF_WALL);
            let is_inside = tree.bounds().nearest(ray.at(share)) == ray.at(share);
            (share + f64::from(is_inside), ray.at(share))
        };
        let yaws = TURNS.map(|turn| self.view.yaw + turn);
        let stands = PITCHES.map(|pitch| yaws.map(|yaw| stand(yaw, pitch)));
        let best = (stands.into_iter().flatten()).min_by(|a, b| b.0.total_cmp(&a.0));
        self.view.eye = best.map_or(self.view.eye, |(_, eye)| eye);
        self.face(point);
    }

    fn face(&mut self, point: DVec3) {
        let (yaw, pitch) = angles_of(point - self.view.eye);
        (self.view.yaw, self.view.pitch) = (yaw, Player::limit_pitch(pitch));
    }
}
