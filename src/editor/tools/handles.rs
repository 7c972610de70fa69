//! The handles of a selected thing: on the sides of its box, at its points, and at its range.

use glam::{DVec3, Vec2};
use toml::Value;

use super::Hand;
use crate::diag::Diagnostics;
use crate::editor::Editor;
use crate::editor::input::PICK_RADIUS;
use crate::editor::thing::{Thing, point_in};
use crate::format::placements::schema::{of_type, schema_of};
use crate::geom::{Pose, look_rotation};

/// What the three numbers of a key are measured from.
#[derive(Clone, Copy, PartialEq)]
pub enum PointSpace {
    /// The thing's middle, along its own axes.
    Own,
    /// The thing's middle, along the level's axes, and shown at this scale.
    Vector(f64),
    Level,
    /// The level's, for a point that somebody stands on.
    Floor,
}

/// The keys that hold a point, or a list of them.
const POINT_KEYS: [(&str, PointSpace); 8] = [
    ("slide", PointSpace::Own),
    ("via", PointSpace::Own),
    ("path", PointSpace::Own),
    ("velocity", PointSpace::Vector(0.2)),
    ("direction", PointSpace::Vector(1.0)),
    ("hinge", PointSpace::Level),
    ("patrol", PointSpace::Floor),
    ("to", PointSpace::Floor),
];
/// The cosine of the angle within which a side faces the eye too squarely to be dragged.
const HEAD_ON: f64 = 0.9;
/// Of the distance from the eye: how far the handle that adds a point is from the last point.
const ADDER_GAP: f64 = 0.12;
/// The share of the screen's width within which the handle of a range is kept from its thing.
const RANGE_ROOM: f32 = 0.12;

/// The points of one key.
#[derive(Clone)]
pub struct Route {
    pub key: &'static str,
    pub space: PointSpace,
    /// From the key's numbers to the level.
    pub frame: Pose,
    pub points: Vec<DVec3>,
    pub is_list: bool,
}

impl Route {
    /// Where the way through its points begins.
    pub fn start(&self, thing: &Thing) -> DVec3 {
        match self.space {
            PointSpace::Floor => thing.pose.at,
            _ => thing.centre(),
        }
    }
}

pub fn routes_of(thing: &Thing) -> Vec<Route> {
    let route = |(key, space): (&'static str, PointSpace)| {
        let list = of_type(schema_of(thing.entry.table, key)?, "array")?;
        let is_list = of_type(&list["items"], "array").is_some();
        let points = match thing.keys.get(key) {
            Some(Value::Array(items)) if is_list => items.iter().filter_map(point_in).collect(),
            other => Vec::from_iter(other.and_then(point_in)),
        };
        let frame = match space {
            PointSpace::Own => thing.pose.moved(thing.centre() - thing.pose.at),
            PointSpace::Vector(scale) => Pose::new(thing.centre(), 0.0, scale),
            PointSpace::Level | PointSpace::Floor => Pose::new(DVec3::ZERO, 0.0, 1.0),
        };
        Some(Route {
            key,
            space,
            frame,
            points,
            is_list,
        })
    };
    // The mesh gives a hinge to every mover, though only one that turns has a use for it.
    let turns = thing.keys.contains_key("turn") || thing.keys.contains_key("spin");
    let keys = POINT_KEYS.into_iter();
    let keys = keys.filter(|&(key, _)| key != "hinge" || turns);
    keys.filter_map(route).collect()
}

#[derive(Clone)]
pub enum HandleKind {
    /// The side of the box that faces this way, in the thing's own axes.
    Side(DVec3),
    /// The point of this number. One past the last is added by dragging it.
    Point(Route, usize),
    /// It stands this way from the thing, at `share` of the range.
    Range { way: DVec3, share: f64 },
}

#[derive(Clone)]
pub struct Handle {
    pub at: DVec3,
    pub kind: HandleKind,
}

impl Handle {
    pub fn label(&self) -> String {
        match &self.kind {
            HandleKind::Side(_) => String::new(),
            HandleKind::Point(route, index) if *index == route.points.len() => {
                format!("+{}", route.key)
            }
            HandleKind::Point(route, index) if route.is_list => {
                format!("{} {}", route.key, index + 1)
            }
            HandleKind::Point(route, _) => route.key.into(),
            HandleKind::Range { .. } => "range".into(),
        }
    }
}

impl Editor {
    /// Only a thing that is selected alone has any.
    pub(in crate::editor) fn handles(&self) -> Vec<Handle> {
        let mut selection = self.draft.selection();
        let (Some(thing), None, Hand::Empty) = (selection.next(), selection.next(), self.hand)
        else {
            return Vec::new();
        };
        let rightwards = look_rotation(self.view.yaw, 0.0) * DVec3::X;
        let routes = routes_of(thing).into_iter();
        let points = routes.flat_map(|route| self.point_handles(thing, &route, rightwards));
        let range = self.range_handle(thing, rightwards);
        points
            .chain(range)
            .chain(self.side_handles(thing))
            .collect()
    }

    fn side_handles(&self, thing: &Thing) -> Vec<Handle> {
        let Some(size) = thing.point("size").filter(|_| !thing.has_own_model) else {
            return Vec::new();
        };
        let middle_of = |side| {
            thing
                .pose
                .to_world(thing.extent.centre() + side * size / 2.0)
        };
        let handle = |side: DVec3| {
            let (at, kind) = (middle_of(side), HandleKind::Side(side));
            let way = (at - self.view.eye).normalize_or_zero();
            let is_head_on = way.dot(thing.pose.rotation * side).abs() > HEAD_ON;
            // Two handles that overlap could not be told apart.
            let opposite = self.project(middle_of(-side));
            let gap = self.project(at).zip(opposite).map(|(a, b)| a.distance(b));
            (!is_head_on && gap.is_none_or(|gap| gap > PICK_RADIUS)).then_some(Handle { at, kind })
        };
        let sides = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        sides.filter_map(handle).collect()
    }

    fn point_handles(&self, thing: &Thing, route: &Route, rightwards: DVec3) -> Vec<Handle> {
        let points = route.points.iter();
        let mut places: Vec<_> = points.map(|&point| route.frame.to_world(point)).collect();
        if route.is_list {
            let last = places.last().copied().unwrap_or(route.start(thing));
            places.push(last + rightwards * last.distance(self.view.eye) * ADDER_GAP);
        }
        let handle = |(index, at)| Handle {
            at,
            kind: HandleKind::Point(route.clone(), index),
        };
        places.into_iter().enumerate().map(handle).collect()
    }

    /// A range is mostly wider than the view, so its handle stands part of the way out.
    fn range_handle(&self, thing: &Thing, way: DVec3) -> Option<Handle> {
        let (range, centre) = (thing.range()?, thing.centre());
        let pixels_per_metre = self.project(centre)?.distance(self.project(centre + way)?);
        let room = f64::from(self.screen.size.x * RANGE_ROOM / pixels_per_metre);
        let share = self.dragged_share().unwrap_or((room / range).min(1.0));
        Some(Handle {
            at: centre + way * range * share,
            kind: HandleKind::Range { way, share },
        })
    }

    pub(in crate::editor) fn aimed_handle(&self) -> Option<Handle> {
        let miss = |at: Vec2| Some(at.distance(self.aim())).filter(|&miss| miss < PICK_RADIUS);
        let handles = self.handles().into_iter();
        let near = handles.filter_map(|handle| Some((miss(self.project(handle.at)?)?, handle)));
        near.min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, handle)| handle)
    }

    /// Says whether a point of a list was aimed at.
    pub(in crate::editor) fn remove_aimed_point(&mut self) -> Result<bool, Diagnostics> {
        let Some(HandleKind::Point(route, index)) = self.aimed_handle().map(|handle| handle.kind)
        else {
            return Ok(false);
        };
        let list = self
            .draft
            .selection()
            .find_map(|thing| thing.keys.get(route.key)?.as_array());
        let Some(mut list) = list
            .filter(|list| route.is_list && index < list.len())
            .cloned()
        else {
            return Ok(false);
        };
        list.remove(index);
        self.set_key(route.key, Some(Value::Array(list)))?;
        Ok(true)
    }
}
