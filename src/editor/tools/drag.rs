//! Dragging with the left button: a handle, the selection, or a rectangle that selects.

use glam::{DVec3, Vec2};
use toml::Value;

use super::handles::{Handle, HandleKind, PointSpace, Route};
use super::placing::angles_of;
use super::shift;
use super::snapping::Seat;
use crate::bsp::Sweep;
use crate::diag::Diagnostics;
use crate::editor::Editor;
use crate::editor::input::Modifiers;
use crate::editor::thing::{SUN, Thing, triple};
use crate::format::placements::edit::Document;

/// Radians that the aim has to turn before a press is a drag.
const LEAST_TURN: f64 = 0.012;
/// The sine of the angle below the horizon beyond which a drag goes level, and not up and down.
const STEEP: f64 = 0.3;
/// Metres: the least side of a box, and the least range.
const LEAST_SIZE: f64 = 0.05;

pub struct Drag {
    /// The selection, as it was at the press.
    things: Vec<Thing>,
    target: DragTarget,
    start: Sweep,
    /// The ray that the draft was last changed for.
    latest: Option<Sweep>,
}

enum DragTarget {
    Handle(Handle),
    /// A point on one of the things.
    Body(DVec3),
    /// The rectangle's first corner.
    Band(Vec2),
}

fn way_of(ray: &Sweep) -> DVec3 {
    (ray.to - ray.from).normalize()
}

impl Drag {
    /// How far the aim has gone in the plane through `point`. `None` once it misses the plane.
    fn across(&self, ray: &Sweep, point: DVec3, normal: DVec3) -> Option<DVec3> {
        let meet = |ray: &Sweep| {
            let share = (point - ray.from).dot(normal) / (ray.to - ray.from).dot(normal);
            (0.0..=1.0).contains(&share).then(|| ray.at(share))
        };
        Some(meet(ray)? - meet(&self.start)?)
    }

    fn along(&self, ray: &Sweep, point: DVec3, axis: DVec3) -> Option<f64> {
        let normal = way_of(&self.start).reject_from(axis);
        Some(self.across(ray, point, normal)?.dot(axis))
    }

    /// Seen from above, a drag goes level. From the side, it goes across and up.
    /// `axes` are the two level ones that it keeps to.
    fn freely(&self, ray: &Sweep, point: DVec3, axes: [DVec3; 2]) -> Option<DVec3> {
        let way = way_of(&self.start);
        let normal = match axes.map(|axis| axis.dot(way).abs()) {
            _ if way.y < -STEEP => DVec3::Y,
            [first, second] if first > second => axes[0],
            _ => axes[1],
        };
        self.across(ray, point, normal)
    }
}

fn set_point(document: &mut Document, thing: &Thing, route: &Route, index: usize, point: DVec3) {
    if !route.is_list {
        return thing.set(document, route.key, triple(point));
    }
    let list = thing.keys.get(route.key).and_then(Value::as_array);
    let mut list = list.cloned().unwrap_or_default();
    match list.get_mut(index) {
        Some(Value::Table(timed)) => _ = timed.insert("offset".into(), triple(point)),
        Some(plain) => *plain = triple(point),
        None => list.push(triple(point)),
    }
    thing.set(document, route.key, list);
}

/// Moves one side out by `growth`, and leaves the side across from it where it is.
fn resize(document: &mut Document, thing: &Thing, side: DVec3, growth: f64) {
    let size = thing.extent.size();
    let growth = growth.max(LEAST_SIZE - size.dot(side.abs()));
    if growth == 0.0 {
        return;
    }
    thing.set(document, "size", triple(size + side.abs() * growth));
    // `at` is the middle of the underside.
    let moved = (side / 2.0).with_y(side.y.min(0.0)) * growth;
    shift(document, thing, thing.pose.rotation * moved, false);
}

type Edit = Box<dyn FnOnce(&mut Document, &[Thing])>;

impl Editor {
    pub(super) fn begin_drag(&mut self, held: Modifiers) {
        let start = self.ray();
        let target = match (self.aimed_handle(), self.aimed_at().cloned()) {
            (Some(handle), _) if !held.adds() => DragTarget::Handle(handle),
            (_, Some(thing)) if held.adds() => return self.select(Some(thing.entry), held),
            (_, Some(thing)) => {
                if !self.draft.is_selected(&thing) {
                    self.select(Some(thing.entry.clone()), held);
                }
                let share = thing.struck_at(&start);
                DragTarget::Body(share.map_or(thing.centre(), |share| start.at(share)))
            }
            (_, None) => {
                self.select(None, held);
                DragTarget::Band(self.aim())
            }
        };
        self.draft.begin_drag();
        self.drag = Some(Drag {
            things: self.selection(),
            target,
            start,
            latest: None,
        });
    }

    pub(in crate::editor) fn continue_drag(&mut self) -> Result<(), Diagnostics> {
        let ray = self.ray();
        let Some(drag) = &mut self.drag else {
            return Ok(());
        };
        let has_moved = match &drag.latest {
            Some(latest) => latest.to != ray.to,
            None => way_of(&ray).distance(way_of(&drag.start)) > LEAST_TURN,
        };
        if !has_moved {
            return Ok(());
        }
        drag.latest = Some(ray);
        let things = drag.things.clone();
        match self.dragged_edit(&ray) {
            Some(edit) => self.draft.change(|document| edit(document, &things)),
            None => Ok(()),
        }
    }

    pub(in crate::editor) fn end_drag(&mut self, held: Modifiers) -> Result<(), Diagnostics> {
        let outcome = self.continue_drag();
        self.draft.end_drag();
        let band = self.band();
        let Some(drag) = self.drag.take() else {
            return outcome;
        };
        if let Some(corner) = band {
            let (low, high) = (corner.min(self.aim()), corner.max(self.aim()));
            let is_within = |mark: Vec2| mark.cmpge(low).all() && mark.cmple(high).all();
            let things = self.draft.things.iter().filter(|thing| thing.is_placed());
            let things = things.filter(|thing| !self.draft.is_selected(thing));
            let caught = things.filter(|thing| self.mark_of(thing).is_some_and(is_within));
            let caught: Vec<_> = caught.map(|thing| thing.entry.clone()).collect();
            self.draft.now.selected.extend(caught);
        } else if drag.latest.is_none() && matches!(drag.target, DragTarget::Body(_)) {
            self.select_aimed(held);
        }
        outcome
    }

    /// The first corner of the rectangle that is being dragged out.
    pub(in crate::editor) fn band(&self) -> Option<Vec2> {
        match self.drag.as_ref()? {
            Drag {
                target: DragTarget::Band(corner),
                latest: Some(_),
                ..
            } if self.mouse.points => Some(*corner),
            _ => None,
        }
    }

    /// A range's handle keeps its share of the range for as long as it is held.
    pub(super) fn dragged_share(&self) -> Option<f64> {
        match self.drag.as_ref()?.target {
            DragTarget::Handle(Handle {
                kind: HandleKind::Range { share, .. },
                ..
            }) => Some(share),
            _ => None,
        }
    }

    fn dragged_edit(&self, ray: &Sweep) -> Option<Edit> {
        let drag = self.drag.as_ref()?;
        let first = drag.things.first()?;
        match &drag.target {
            DragTarget::Band(_) => None,
            DragTarget::Handle(handle) => self.handle_edit(drag, first, handle, ray),
            DragTarget::Body(_) if first.entry.table == SUN => {
                let (yaw, pitch) = angles_of(way_of(ray));
                Some(Box::new(move |document, things| {
                    things[0].set(document, "yaw", yaw);
                    things[0].set(document, "pitch", pitch);
                }))
            }
            DragTarget::Body(point) => {
                let moved = drag.freely(ray, *point, [DVec3::X, DVec3::Z])?;
                let mut by = self.snapping.on_grid(moved);
                let to_floor = self.snapping.to_floor;
                if to_floor && drag.things.iter().any(|thing| Seat::of(thing).stands()) {
                    by.y = 0.0;
                }
                let level = self.draft.level.clone();
                Some(Box::new(move |document, things| {
                    for thing in things {
                        shift(document, thing, by, by.y != 0.0 && thing.drops(&level));
                    }
                }))
            }
        }
    }

    fn handle_edit(
        &self,
        drag: &Drag,
        thing: &Thing,
        handle: &Handle,
        ray: &Sweep,
    ) -> Option<Edit> {
        let snapped = |metres: f64| self.snapping.on_grid(DVec3::X * metres).x;
        Some(match handle.kind.clone() {
            HandleKind::Side(side) => {
                let growth = snapped(drag.along(ray, handle.at, thing.pose.rotation * side)?);
                Box::new(move |document, things| resize(document, &things[0], side, growth))
            }
            HandleKind::Range { way, share } => {
                let range = thing.range()? + drag.along(ray, handle.at, way)? / share;
                let range = snapped(range).max(LEAST_SIZE);
                Box::new(move |document, things| things[0].set(document, "range", range))
            }
            HandleKind::Point(route, index) => {
                let point = self.dragged_point(drag, &route, index, handle.at, ray)?;
                Box::new(move |document, things| {
                    set_point(document, &things[0], &route, index, point)
                })
            }
        })
    }

    /// In the space of `route`. `from` is where its handle was.
    fn dragged_point(
        &self,
        drag: &Drag,
        route: &Route,
        index: usize,
        from: DVec3,
        ray: &Sweep,
    ) -> Option<DVec3> {
        if route.space == PointSpace::Floor {
            return Some(self.aimed_spot(Seat::Floor).at);
        }
        let axes = [DVec3::X, DVec3::Z].map(|axis| route.frame.rotation * axis);
        let aimed = route.frame.to_model(from + drag.freely(ray, from, axes)?);
        // The grid counts from where it was, so that the numbers that are not dragged stay.
        let known = route.points.get(index).or(route.points.last());
        let origin = known.copied().unwrap_or_default();
        Some(origin + self.snapping.on_grid(aimed - origin))
    }
}
