//! Following a route.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3};

use crate::game::{Row, ticks_in};
use crate::input::{Wish, turn_towards};
use crate::route::{Deed, Point};

/// Metres from a point, across and in height, at which it has been reached.
const NEAR: f64 = 0.35;
const NEAR_IN_HEIGHT: f64 = 1.2;
/// Metres from the next point's height at which a ride is over.
const LEVEL: f64 = 0.15;
/// Metres before a point from which the view turns to the one after it.
const LOOK_AHEAD: f64 = 1.8;
/// The most that the view rises or falls for each metre across.
const STEEPEST_GAZE: f64 = 0.35;
/// Degrees within which the bot faces something well enough to use it.
const FACING: f64 = 12.0;
/// Metres. A longer jump is taken at a run.
const LONG_JUMP: f64 = 2.5;
/// Metres from a lift or a take-off within which it is too late to stop for a fight.
const RUN_UP: f64 = 3.5;
/// Metres nearer to a point that count as getting somewhere.
const PROGRESS: f64 = 0.1;
/// Seconds of getting nowhere between tries at a door or a ledge, and before giving up.
const RETRY_TIME: f64 = 1.2;
const PATIENCE: f64 = 20.0;
/// Seconds that a platform may take to come, or to arrive.
const PLATFORM_PATIENCE: f64 = 90.0;
/// Metres of floor ahead that show a platform to have come.
const FOOTHOLD: f64 = 2.0;
/// Metres from the next point at which a platform is left.
const STEP_OFF: f64 = 3.5;

pub struct Walk<'a> {
    route: &'a [Point],
    /// The point being made for, or at which something is being done.
    index: usize,
    has_arrived: bool,
    /// Metres: the nearest that the point has been.
    nearest: f64,
    /// Since arriving, or since last getting somewhere.
    idle_ticks: u64,
}

impl<'a> Walk<'a> {
    pub fn new(route: &'a [Point]) -> Self {
        Self {
            route,
            index: 0,
            has_arrived: false,
            nearest: f64::INFINITY,
            idle_ticks: 0,
        }
    }

    pub fn point(&self) -> &'a Point {
        &self.route[self.index]
    }

    /// The last point is its own next.
    fn next(&self) -> &'a Point {
        self.route.get(self.index + 1).unwrap_or(self.point())
    }

    fn last_deed(&self) -> Option<Deed> {
        self.route[self.index.checked_sub(1)?].deed
    }

    pub fn is_stuck(&self) -> bool {
        match self.point().deed.filter(|_| self.has_arrived) {
            Some(Deed::Wait { .. }) => false,
            Some(Deed::Board | Deed::Travel) => self.idle_ticks > ticks_in(PLATFORM_PATIENCE),
            _ => self.idle_ticks > ticks_in(PATIENCE),
        }
    }

    /// Whether a fight has to be fought without leaving the route, so as not to miss a lift or a
    /// landing.
    pub fn is_committed(&self, row: &Row) -> bool {
        let is_delicate = |deed| matches!(deed, Some(Deed::Jump | Deed::Ride));
        let is_close = across(row.feet, self.point().feet).length() < RUN_UP;
        let has_just_left = is_delicate(self.last_deed())
            && across(row.feet, self.route[self.index - 1].feet).length() < RUN_UP;
        let is_aboard = [self.point().deed, self.last_deed()].contains(&Some(Deed::Travel));
        !row.grounded || is_aboard || has_just_left || (is_delicate(self.point().deed) && is_close)
    }

    pub fn step(&mut self, row: &Row) -> Wish {
        self.idle_ticks += 1;
        if !self.has_arrived && self.is_at_the_point(row) {
            self.has_arrived = true;
            self.idle_ticks = 0;
        }
        if self.has_arrived {
            self.do_the_deed(row)
        } else {
            self.approach(row)
        }
    }

    fn is_at_the_point(&self, row: &Row) -> bool {
        let point = self.point();
        let needs_ground = [point.deed, self.last_deed()].contains(&Some(Deed::Jump));
        across(row.feet, point.feet).length() < NEAR
            && (row.feet.y - point.feet.y).abs() < NEAR_IN_HEIGHT
            && (row.grounded || !needs_ground)
    }

    fn approach(&mut self, row: &Row) -> Wish {
        let (point, next) = (self.point(), self.next());
        let distance = row.feet.distance(point.feet);
        if distance < self.nearest - PROGRESS {
            self.nearest = distance;
            self.idle_ticks = 0;
        }
        let way = across(row.feet, point.feet);
        let is_turning = way.length() < LOOK_AHEAD && self.idle_ticks < ticks_in(RETRY_TIME) / 2;
        let mut wish = Wish {
            heading: (way / NEAR).clamp_length_max(1.0),
            gaze: gaze(row.feet, if is_turning { next.feet } else { point.feet }),
            ..Wish::default()
        };
        // A door may have shut again during a fight, or a ledge be a little more than a step.
        let is_retrying = self.idle_ticks % ticks_in(RETRY_TIME) == ticks_in(RETRY_TIME) - 1;
        let is_persisting = self.idle_ticks > 2 * ticks_in(RETRY_TIME);
        let is_afloat_below = !row.grounded && point.feet.y > row.feet.y;
        wish.buttons.activate = is_retrying;
        wish.buttons.jump = (is_retrying && is_persisting) || is_afloat_below;
        wish.buttons.run = self.is_long_jump(self.index)
            || (self.index > 0 && self.is_long_jump(self.index - 1) && way.length() > LOOK_AHEAD);
        wish
    }

    fn is_long_jump(&self, index: usize) -> bool {
        let [from, to, ..] = &self.route[index..] else {
            return false;
        };
        from.deed == Some(Deed::Jump) && across(from.feet, to.feet).length() > LONG_JUMP
    }

    fn do_the_deed(&mut self, row: &Row) -> Wish {
        let (point, next) = (self.point(), self.next());
        let onwards = across(row.feet, next.feet).normalize_or_zero();
        let mut wish = Wish {
            gaze: gaze(row.feet, next.feet),
            ..Wish::default()
        };
        let is_done = match point.deed {
            None | Some(Deed::Jump) => {
                wish.heading = onwards;
                wish.buttons.jump = point.deed.is_some();
                wish.buttons.run = self.is_long_jump(self.index);
                true
            }
            Some(Deed::Use) => {
                wish.buttons.activate = turn_towards(wish.gaze, &row.senses).x.abs() < FACING;
                wish.buttons.activate
            }
            Some(Deed::Ride) => (row.feet.y - next.feet.y).abs() < LEVEL,
            Some(Deed::Board) => room_along(onwards, row) >= FOOTHOLD,
            Some(Deed::Travel) => row.feet.distance(next.feet) < STEP_OFF,
            Some(Deed::Wait { seconds }) => self.idle_ticks >= ticks_in(seconds),
            Some(Deed::Repeat { .. }) => true,
        };
        let index = match point.deed {
            Some(Deed::Repeat { points }) if row.senses.boss.is_some() => {
                self.index.saturating_sub(points)
            }
            _ => self.index + 1,
        };
        if is_done && index < self.route.len() {
            *self = Self {
                index,
                ..Self::new(self.route)
            };
        }
        wish
    }
}

/// The level part of the way from one place to another.
pub fn across(from: DVec3, to: DVec3) -> DVec3 {
    (to - from).with_y(0.0)
}

/// None at all if the place is underfoot, where the view would spin.
fn gaze(from: DVec3, to: DVec3) -> DVec3 {
    let distance = across(from, to).length();
    if distance < NEAR {
        return DVec3::ZERO;
    }
    let most = STEEPEST_GAZE * distance;
    across(from, to).with_y((to.y - from.y).clamp(-most, most))
}

/// Metres, along the nearest bearing that the game reports.
pub fn room_along(way: DVec3, row: &Row) -> f64 {
    let room = &row.senses.room;
    let likeness = |index: usize| {
        let yaw = TAU * index as f64 / room.len() as f64;
        way.dot(DQuat::from_rotation_y(yaw) * DVec3::NEG_Z)
    };
    let nearest = (0..room.len()).max_by(|&a, &b| likeness(a).total_cmp(&likeness(b)));
    nearest.map_or(0.0, |index| room[index])
}
