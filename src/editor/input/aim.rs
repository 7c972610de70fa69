//! Between points of the screen and things in the level.

use glam::{DVec2, DVec3, Vec2, dvec2, vec2};

use crate::bsp::{SurfaceFlags, Sweep};
use crate::editor::Editor;
use crate::editor::thing::{SUN, Thing};
use crate::editor::tools::{Hand, Seat, Spot};
use crate::format::views::View;
use crate::geom::look_rotation;
use crate::vis::Camera;

/// Metres within which things can be placed and picked.
const REACH: f64 = 200.0;
/// In the overlay's pixels: how near the aim has to be to a mark or a handle.
pub const PICK_RADIUS: f32 = 6.0;

/// What the editor is drawn on.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    /// In the overlay's pixels.
    pub size: Vec2,
    /// The y below which it is free.
    pub top: f32,
    /// The camera's.
    pub slopes: DVec2,
}

impl Default for Screen {
    fn default() -> Self {
        Self {
            size: vec2(640.0, 360.0),
            top: 0.0,
            slopes: dvec2(4.0 / 3.0, 3.0 / 4.0),
        }
    }
}

impl Screen {
    /// `None` for a point behind the eye.
    pub fn project(&self, view: &View, point: DVec3) -> Option<Vec2> {
        let seen = look_rotation(view.yaw, view.pitch).inverse() * (point - view.eye);
        let across = dvec2(seen.x, -seen.y) / -seen.z / self.slopes;
        (-seen.z > Camera::NEAR).then(|| (across.as_vec2() + 1.0) / 2.0 * self.size)
    }

    fn direction(&self, view: &View, point: Vec2) -> DVec3 {
        let across = (point / self.size * 2.0 - 1.0).as_dvec2() * self.slopes;
        look_rotation(view.yaw, view.pitch) * DVec3::new(across.x, -across.y, -1.0).normalize()
    }
}

impl Editor {
    /// The pointer, or the middle of the screen while the mouse turns the view.
    pub(in crate::editor) fn aim(&self) -> Vec2 {
        self.pointer().unwrap_or(self.screen.size / 2.0)
    }

    pub(in crate::editor) fn ray(&self) -> Sweep {
        let way = self.screen.direction(&self.view, self.aim());
        Sweep::ray(self.view.eye, self.view.eye + way * REACH)
    }

    pub(in crate::editor) fn project(&self, point: DVec3) -> Option<Vec2> {
        self.screen.project(&self.view, point)
    }

    /// The first door or other solid box that `ray` meets, and the share of it that is before that.
    fn box_across(&self, ray: &Sweep) -> Option<(f64, &Thing)> {
        let is_carried =
            |thing: &Thing| self.hand == Hand::Selection && self.draft.is_selected(thing);
        let things = self.draft.things.iter();
        let boxes = things.filter(|thing| thing.is_solid_box && !is_carried(thing));
        let struck = boxes.filter_map(|thing| Some((thing.struck_at(ray)?, thing)));
        struck.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn is_in_sight(&self, thing: &Thing) -> bool {
        let ray = Sweep::ray(self.view.eye, thing.centre());
        let wall = self.level().tree().trace(&ray, SurfaceFlags::OPAQUE);
        let solid_box = self.box_across(&ray);
        wall.is_none() && solid_box.is_none_or(|(_, first)| first.entry == thing.entry)
    }

    /// Where something goes if it is put down now. A shut door stops the aim as a wall does.
    pub(in crate::editor) fn aimed_spot(&self, seat: Seat) -> Spot {
        let (ray, tree) = (self.ray(), self.level().tree());
        let wall = tree.trace(&ray, SurfaceFlags::SOLID);
        let wall = wall.map(|hit| (hit.fraction, hit.normal));
        let solid_box = self.box_across(&ray).map(|(share, thing)| {
            let own = thing.pose.to_model(ray.at(share)) - thing.extent.centre();
            let side = DVec3::AXES[(own / thing.extent.size()).abs().max_position()];
            (share, thing.pose.rotation * (side * own.signum()))
        });
        let hit = wall
            .into_iter()
            .chain(solid_box)
            .min_by(|a, b| a.0.total_cmp(&b.0));
        self.snapping.spot(&ray, hit, seat, tree)
    }

    /// Its middle. The sun is far off in its own direction, and other tables are nowhere.
    pub(in crate::editor) fn place_of(&self, thing: &Thing) -> Option<DVec3> {
        if thing.entry.table != SUN {
            return thing.is_placed().then(|| thing.centre());
        }
        let rotation = look_rotation(thing.number("yaw")?, thing.number("pitch")?);
        Some(self.view.eye + rotation * DVec3::NEG_Z * REACH)
    }

    /// Where the mark at its middle is on the screen, unless a wall hides it. None hides the sun.
    pub(in crate::editor) fn mark_of(&self, thing: &Thing) -> Option<Vec2> {
        let place = self.place_of(thing)?;
        let mark = self.project(place)?;
        let is_on_screen = mark.cmpge(Vec2::ZERO).all() && mark.cmple(self.screen.size).all();
        (is_on_screen && (thing.entry.table == SUN || self.is_in_sight(thing))).then_some(mark)
    }

    /// A thing whose mark is aimed at, or else the nearest in the line of sight. A volume can be
    /// seen through, so it is picked only if nothing else is.
    pub(in crate::editor) fn aimed_at(&self) -> Option<&Thing> {
        let (ray, aim) = (self.ray(), self.aim());
        let wall = self.level().tree().trace(&ray, SurfaceFlags::OPAQUE);
        let rank = |thing: &Thing| {
            let miss = self
                .project(self.place_of(thing)?)
                .map(|at| at.distance(aim));
            if let Some(miss) = miss.filter(|&miss| miss < PICK_RADIUS && thing.has_mark())
                && self.mark_of(thing).is_some()
            {
                return Some((0, f64::from(miss)));
            }
            let share = thing.struck_at(&ray)?;
            let is_seen = wall.as_ref().is_none_or(|wall| share <= wall.fraction);
            is_seen.then_some((1 + u8::from(thing.is_volume()), share))
        };
        let things = self.draft.things.iter();
        let ranked = things.filter_map(|thing| Some((rank(thing)?, thing)));
        let best = ranked.min_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        best.map(|(_, thing)| thing)
    }

    /// The way of looking, to the nearest axis.
    pub(in crate::editor) fn square_yaw(&self) -> f64 {
        ((self.view.yaw / 90.0).round() * 90.0).rem_euclid(360.0)
    }
}
