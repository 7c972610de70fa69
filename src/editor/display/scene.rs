//! The boxes, arrows and marks that show the things and how they are linked.

use std::collections::HashMap;

use glam::DVec3;

use crate::bsp::Sweep;
use crate::editor::Editor;
use crate::editor::thing::{SUN, Thing};
use crate::editor::tools::{Hand, LINK_KEYS, PointSpace, routes_of};
use crate::format::placements::EntityType;
use crate::ui::editor::{Figure, FigureShape, Highlight, Mark, MarkShape};

/// Metres. The editor opens inside the start's box, whose edges would cross the whole screen.
const BESIDE_THE_START: f64 = 2.0;
/// Metres within which a mark has its label.
const LABEL_RANGE: f64 = 14.0;
/// Metres of the arrow that shows which way a thing faces.
const NOSE: f64 = 0.5;

fn box_of(thing: &Thing) -> Vec<FigureShape> {
    let mut shapes = vec![FigureShape::Box(thing.pose, thing.extent)];
    if thing.takes("yaw") && !thing.takes("size") && !thing.is(EntityType::Switch) {
        let nose = thing.extent.centre().with_z(thing.extent.min.z);
        let nose = thing.pose.to_world(nose);
        shapes.push(FigureShape::Arrow(
            nose,
            nose + thing.pose.rotation * DVec3::NEG_Z * NOSE,
        ));
    }
    shapes
}

/// It stops at the target's box, where its head can be seen.
fn link_between(source: &Thing, target: &Thing) -> FigureShape {
    let line = Sweep::ray(source.centre(), target.centre());
    FigureShape::Arrow(line.from, line.at(target.struck_at(&line).unwrap_or(1.0)))
}

/// Where it goes, or sends others.
fn travel_of(thing: &Thing) -> Vec<FigureShape> {
    let mut shapes = Vec::new();
    for route in routes_of(thing) {
        let mut from = route.start(thing);
        for to in route
            .points
            .iter()
            .map(|&point| route.frame.to_world(point))
        {
            shapes.push(FigureShape::Arrow(std::mem::replace(&mut from, to), to));
            if route.space == PointSpace::Own {
                shapes.push(FigureShape::Ghost(
                    thing.pose.moved(to - thing.centre()),
                    thing.extent,
                ));
            }
        }
    }
    shapes
}

impl Editor {
    /// The selection shows through walls, so that all of its travel and its links are seen.
    pub fn figures(&self) -> Vec<Figure> {
        let mut figures = self.links();
        let mut add = |shapes: Vec<FigureShape>, highlight| {
            figures.extend(shapes.into_iter().map(|shape| Figure {
                shape,
                highlight,
                shows_through_walls: highlight == Highlight::Selected,
            }));
        };
        let (aimed_at, in_hand) = self.under_aim();
        for thing in self.draft.things.iter().filter(|thing| thing.is_placed()) {
            let highlight = self.highlight_of(thing, aimed_at);
            let is_picked = matches!(highlight, Highlight::Selected | Highlight::AimedAt);
            let is_near = self.view.eye.distance(thing.pose.at) < BESIDE_THE_START;
            let is_plain_to_see =
                thing.takes("kind") && !thing.has_mark() && highlight != Highlight::Danger;
            if is_picked || !(is_plain_to_see || is_near && thing.is(EntityType::Player)) {
                add(box_of(thing), highlight);
                add(travel_of(thing), highlight);
            }
            if let Some(range) = (highlight == Highlight::Selected)
                .then(|| thing.range())
                .flatten()
            {
                add(vec![FigureShape::Sphere(thing.centre(), range)], highlight);
            }
        }
        for thing in in_hand.iter().filter(|thing| thing.is_placed()) {
            add(box_of(thing), Highlight::InHand);
            add(travel_of(thing), Highlight::InHand);
        }
        figures
    }

    /// What a click would pick, and what it would put down.
    fn under_aim(&self) -> (Option<&Thing>, Vec<Thing>) {
        let is_on_panel = self.pointer().is_some_and(|at| self.layout().covers(at));
        match is_on_panel || self.drag.is_some() {
            true => (None, Vec::new()),
            false => (self.aimed_at(), self.in_hand()),
        }
    }

    fn highlight_of(&self, thing: &Thing, aimed_at: Option<&Thing>) -> Highlight {
        match aimed_at {
            _ if self.draft.is_selected(thing) => Highlight::Selected,
            Some(aimed_at) if aimed_at.entry == thing.entry => Highlight::AimedAt,
            _ if thing.is(EntityType::Enemy) || thing.is(EntityType::Hazard) => Highlight::Danger,
            _ if thing.is(EntityType::Light) || thing.entry.table == SUN => Highlight::Light,
            _ => Highlight::Other,
        }
    }

    /// An arrow from each thing to each that it names, and from the selection to a target in the making.
    fn links(&self) -> Vec<Figure> {
        let things = &self.draft.things;
        let mut named: HashMap<String, Vec<&Thing>> = HashMap::new();
        for thing in things {
            if let Some(name) = thing.text("name") {
                named.entry(name.to_lowercase()).or_default().push(thing);
            }
        }
        let mut figures = Vec::new();
        for (source, key) in things
            .iter()
            .flat_map(|one| LINK_KEYS.map(|key| (one, key)))
        {
            let names = source.words(key).into_iter();
            let targets = names.filter_map(|name| named.get(&name.to_lowercase()));
            figures.extend(targets.flatten().map(|target| Figure {
                shape: link_between(source, target),
                highlight: if key == "removes" {
                    Highlight::Danger
                } else {
                    Highlight::Link
                },
                shows_through_walls: self.draft.is_selected(source)
                    || self.draft.is_selected(target),
            }));
        }
        if self.hand == Hand::Link {
            let tip = self
                .aimed_at()
                .map_or_else(|| self.aimed_place(), Thing::centre);
            figures.extend(self.draft.selection().map(|source| Figure {
                shape: FigureShape::Arrow(source.centre(), tip),
                highlight: Highlight::InHand,
                shows_through_walls: true,
            }));
        }
        figures
    }

    pub fn marks(&self) -> Vec<Mark> {
        let (aimed_at, in_hand) = self.under_aim();
        let things = self.draft.things.iter().filter(|thing| thing.has_mark());
        let placed = things.map(|thing| (thing, self.highlight_of(thing, aimed_at)));
        let suns = in_hand.iter().filter(|thing| thing.entry.table == SUN);
        let marked = placed.chain(suns.map(|sun| (sun, Highlight::InHand)));
        let mut marks: Vec<_> = marked
            .filter_map(|(thing, highlight)| self.mark(thing, highlight))
            .collect();

        let aimed_handle = self.aimed_handle().map(|handle| handle.at);
        marks.extend(self.handles().iter().filter_map(|handle| {
            let is_aimed_at = aimed_handle == Some(handle.at);
            Some(Mark {
                at: self.project(handle.at)?,
                shape: MarkShape::Handle,
                label: handle.label(),
                highlight: if is_aimed_at {
                    Highlight::AimedAt
                } else {
                    Highlight::Selected
                },
            })
        }));
        let crosshair = (!self.mouse.points).then_some(MarkShape::Crosshair);
        marks.extend(
            crosshair
                .or(self.band().map(MarkShape::Band))
                .map(|shape| Mark {
                    at: self.aim(),
                    shape,
                    label: String::new(),
                    highlight: Highlight::Light,
                }),
        );
        marks
    }

    fn mark(&self, thing: &Thing, highlight: Highlight) -> Option<Mark> {
        let at = self.mark_of(thing)?;
        let is_sun = thing.entry.table == SUN;
        let is_near = self.view.eye.distance(thing.centre()) < LABEL_RANGE;
        let label = match thing.flag("hidden") {
            _ if !is_sun && !is_near || highlight == Highlight::Selected => String::new(),
            Some(true) => format!("hidden {}", thing.title()),
            _ => thing.title(),
        };
        Some(Mark {
            at,
            shape: if is_sun {
                MarkShape::Sun
            } else {
                MarkShape::Dot
            },
            label,
            highlight,
        })
    }
}
