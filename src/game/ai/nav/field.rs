//! Places to stand, found nearest first from a goal, each of which knows the next on the way there.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use glam::{DVec3, I64Vec2};
use smallvec::SmallVec;

use super::probe::{NavProbe, SPACING, column_of, is_hazardous};
use crate::bsp::Sweep;
use crate::game::physics::Walker;
use crate::level::{CollisionWorld, PLAYER_BODY};

/// Metres. Two places in one column that differ in height by less than this are the same place.
const SAME_FLOOR: f64 = 0.9;
/// Metres that are added to a route for passing a brink, so that it keeps back where it can.
const BRINK_PENALTY: f64 = 2.0;

const SIDES: [I64Vec2; 4] = [I64Vec2::X, I64Vec2::Y, I64Vec2::NEG_X, I64Vec2::NEG_Y];

/// Where a field stops: at this length of route or this many places, whichever comes first.
#[derive(Clone, Copy)]
pub struct Extent {
    pub metres: f64,
    pub places: usize,
}

#[derive(Clone, Copy)]
pub enum Lead {
    Towards(DVec3),
    Arrived,
}

pub struct FlowField {
    extent: Extent,
    places: Vec<NavNode>,
    /// Only ever looked up, so its order reaches no result.
    columns: HashMap<I64Vec2, SmallVec<[u32; 2]>>,
    /// Places yet to be spread from, by the millimetres of their routes.
    frontier: BinaryHeap<Reverse<(u32, u32)>>,
    /// Strides tried so far, and as many as had been when it last chose to go on.
    strides: u32,
    last_went_on_at: Option<u32>,
}

#[derive(Clone, Copy)]
struct NavNode {
    walker: Walker,
    /// The length of its route.
    metres: f64,
    lead: Lead,
    /// It is known to a survey of more strides than this.
    found_at: u32,
}

impl FlowField {
    pub fn new(collision: &CollisionWorld, goal_feet: DVec3, extent: Extent) -> Self {
        let mut field = Self {
            extent,
            places: Vec::new(),
            columns: HashMap::new(),
            frontier: BinaryHeap::new(),
            strides: 0,
            last_went_on_at: None,
        };
        if let Some(walker) = NavProbe::new(collision).floor_under(goal_feet) {
            field.add(NavNode {
                walker,
                metres: 0.0,
                lead: Lead::Arrived,
                found_at: 0,
            });
        }
        field
    }

    /// Goes on until it has tried `strides` in all.
    pub fn spread(&mut self, collision: &CollisionWorld, strides: u32) {
        while self.strides < strides
            && let Some(Reverse((_, index))) = self.frontier.pop()
        {
            self.last_went_on_at = Some(self.strides);
            self.spread_from(collision, index);
            if self.places.len() >= self.extent.places {
                self.frontier.clear();
            }
        }
    }

    /// Whether `strides` were enough to finish it.
    pub fn is_finished(&self, strides: u32) -> bool {
        self.frontier.is_empty() && self.last_went_on_at.is_none_or(|last| last < strides)
    }

    /// The way on from the place nearest to `feet`, among those that `strides` were enough to find.
    pub fn lead(&self, collision: &CollisionWorld, feet: DVec3, strides: u32) -> Option<Lead> {
        let column = column_of(feet);
        let around = (-1..=1).flat_map(|x| (-1..=1).map(move |z| column + I64Vec2::new(x, z)));
        let distance = |place: &NavNode| place.walker.feet.distance(feet);
        let nearest = around
            .flat_map(|column| self.places_at(column, feet.y))
            .filter(|place| place.found_at < strides)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        // No wall can come between a body and a point that is within it.
        let is_walled_off = distance(nearest) > PLAYER_BODY.radius && {
            let waist = DVec3::Y * PLAYER_BODY.half_height;
            let sight = Sweep::ray(feet + waist, nearest.walker.feet + waist);
            collision.trace(&sight).is_some()
        };
        (!is_walled_off).then_some(nearest.lead)
    }

    fn spread_from(&mut self, collision: &CollisionWorld, index: u32) {
        let found_at = self.strides;
        let is_open = SIDES.map(|side| self.reach(collision, index, side, found_at));
        // Walls are dear to probe, and a corner beside one is seldom free.
        for first in 0..SIDES.len() {
            let second = (first + 1) % SIDES.len();
            if is_open[first] && is_open[second] {
                self.reach(collision, index, SIDES[first] + SIDES[second], found_at);
            }
        }
    }

    /// Looks for a place in the next column along `way`, and says whether there is one.
    fn reach(
        &mut self,
        collision: &CollisionWorld,
        index: u32,
        way: I64Vec2,
        found_at: u32,
    ) -> bool {
        let from = self.places[index as usize];
        let column = column_of(from.walker.feet) + way;
        if self.has_place(column, from.walker.feet.y) {
            return true;
        }
        let mut probe = NavProbe::new(collision);
        let walked = probe.walk(from.walker, column);
        let found = walked.or_else(|| probe.ledge_above(from.walker.feet, column));
        self.strides += probe.strides;
        let Some(walker) = found.filter(|walker| !self.has_place(column, walker.feet.y)) else {
            return false;
        };
        // A goal that is in a hazard still draws enemies to its edge.
        if is_hazardous(collision.level, walker.feet)
            && !is_hazardous(collision.level, from.walker.feet)
        {
            return false;
        }
        let mut place = NavNode {
            walker,
            metres: from.metres + walker.feet.distance(from.walker.feet).max(SPACING),
            lead: Lead::Towards(from.walker.feet),
            found_at,
        };
        if probe.is_on_brink(walker.feet) {
            place.metres += BRINK_PENALTY;
        }
        if walked.is_none() {
            self.add_leap(&mut place, from.walker.feet);
        }
        self.add(place);
        true
    }

    /// Aims `ledge` past its `landing`, and claims the air above that, so that a body that is half
    /// over the edge is not called back.
    fn add_leap(&mut self, ledge: &mut NavNode, landing: DVec3) {
        let outwards = (landing - ledge.walker.feet).with_y(0.0);
        ledge.lead = Lead::Towards(landing + outwards.normalize_or_zero() * SPACING);
        let mut air = *ledge;
        air.walker.feet = landing.with_y(ledge.walker.feet.y);
        air.metres = f64::INFINITY;
        self.add(air);
    }

    fn add(&mut self, place: NavNode) {
        let index = self.places.len() as u32;
        self.places.push(place);
        let column = column_of(place.walker.feet);
        self.columns.entry(column).or_default().push(index);
        if place.metres < self.extent.metres {
            let millimetres = (place.metres * 1000.0) as u32;
            self.frontier.push(Reverse((millimetres, index)));
        }
    }

    fn has_place(&self, column: I64Vec2, height: f64) -> bool {
        self.places_at(column, height).next().is_some()
    }

    fn places_at(&self, column: I64Vec2, height: f64) -> impl Iterator<Item = &NavNode> {
        let indices = self.columns.get(&column).into_iter().flatten();
        indices
            .map(|&index| &self.places[index as usize])
            .filter(move |place| (place.walker.feet.y - height).abs() < SAME_FLOOR)
    }
}
