//! A flow field: places to stand, found nearest first from a goal by Dijkstra's algorithm, each of
//! which knows the next on the way there.

use std::collections::{BTreeMap, HashMap};

use glam::{DVec3, I64Vec2};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::probe::{NavProbe, SPACING, column_of, is_to_be_avoided};
use super::shortcuts::{Shortcut, shortcuts};
use crate::bsp::Sweep;
use crate::format::placements::EntityType;
use crate::game::physics::Walker;
use crate::level::{CollisionWorld, DROP_HEADROOM, EntityId, Level, ObjectProgress};

/// Metres. Two nodes in one column that differ in height by less than this are the same node.
const SAME_FLOOR: f64 = 0.9;
/// Metres that are added to a route for passing a brink, so that it keeps back where it can.
const BRINK_PENALTY: f64 = 2.0;
const SIDES: [I64Vec2; 4] = [I64Vec2::X, I64Vec2::Y, I64Vec2::NEG_X, I64Vec2::NEG_Y];

/// Where a field stops: at this length of route or this many nodes, whichever comes first.
#[derive(Clone, Copy)]
pub struct FieldLimit {
    pub metres: f64,
    pub nodes: usize,
}

#[derive(Clone, Copy)]
pub enum Lead {
    Towards(DVec3),
    Arrived,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FlowField {
    pub origin: FieldOrigin,
    nodes: NavNodes,
    /// The nodes yet to be spread from, nearest first. A key is the millimetres of a node's route,
    /// above the 32 bits of its index.
    frontier: BTreeMap<u64, OpenNode>,
    /// Strides that it has been allowed so far, and that it has tried.
    budget: u32,
    strides: u32,
}

/// All that a field depends on, other than the level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldOrigin {
    goal_feet: DVec3,
    /// The progress of each object that was not at rest. The whole field is found with these.
    moved: BTreeMap<EntityId, Option<f64>>,
}

/// Where feet can be, and the way on. It is a tuple because a save holds up to 100,000.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct NavNode(DVec3, NavLink);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum NavLink {
    /// To the node with this index.
    Walk(u32),
    /// Off a ledge or into a shortcut, towards this point.
    Leap(DVec3),
    Goal,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct OpenNode {
    walker: Walker,
    /// The length of its route.
    metres: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<NavNode>", into = "Vec<NavNode>")]
struct NavNodes {
    all: Vec<NavNode>,
    /// Only ever looked up, so its order reaches no result.
    by_column: HashMap<I64Vec2, SmallVec<[u32; 2]>>,
}

impl FieldOrigin {
    pub fn new(collision: &CollisionWorld, goal_feet: DVec3) -> Self {
        let entities = &collision.level.entities;
        let objects = entities.objects().map(|(id, ..)| id);
        let hazards = entities.of(EntityType::Hazard).map(|(id, _)| id);
        let moved = objects
            .chain(hazards)
            .map(|id| (id, collision.objects.progress(id)))
            .filter(|&(_, progress)| progress != Some(0.0))
            .collect();
        Self { goal_feet, moved }
    }

    /// Whether a field from `other` would be no better than one from here.
    pub fn is_like(&self, other: &Self) -> bool {
        self.goal_feet.distance(other.goal_feet) < SPACING && self.moved == other.moved
    }

    fn collision<'a>(&'a self, level: &'a Level) -> CollisionWorld<'a> {
        CollisionWorld {
            level,
            objects: self,
        }
    }
}

impl ObjectProgress for FieldOrigin {
    fn progress(&self, id: EntityId) -> Option<f64> {
        self.moved.get(&id).copied().unwrap_or(Some(0.0))
    }
}

impl FlowField {
    pub fn new(level: &Level, origin: FieldOrigin, limit: FieldLimit) -> Self {
        let floor = NavProbe::new(&origin.collision(level)).floor_under(origin.goal_feet);
        let mut field = Self {
            origin,
            nodes: NavNodes::default(),
            frontier: BTreeMap::new(),
            budget: 0,
            strides: 0,
        };
        if let Some(walker) = floor {
            field.open(
                OpenNode {
                    walker,
                    metres: 0.0,
                },
                NavLink::Goal,
                limit,
            );
        }
        field
    }

    /// Spreads by about `strides` more, and says whether that finished the field.
    pub fn spread(&mut self, level: &Level, limit: FieldLimit, strides: u32) -> bool {
        let origin = self.origin.clone();
        let collision = origin.collision(level);
        let shortcuts = shortcuts(&collision);
        self.budget = self.budget.saturating_add(strides);
        while self.strides < self.budget
            && let Some((key, from)) = self.frontier.pop_first()
        {
            for shortcut in &shortcuts {
                self.take_shortcut(&collision, shortcut, from, limit);
            }
            let mut step = |way| self.step(&collision, (key as u32, from), way, limit);
            let is_open = SIDES.map(&mut step);
            // Walls are slow to probe, and a corner beside one is seldom free.
            for first in 0..SIDES.len() {
                let second = (first + 1) % SIDES.len();
                if is_open[first] && is_open[second] {
                    step(SIDES[first] + SIDES[second]);
                }
            }
            if self.nodes.all.len() >= limit.nodes {
                self.frontier.clear();
            }
        }
        self.frontier.is_empty()
    }

    /// The way on from the node nearest to `feet`.
    pub fn lead(&self, level: &Level, feet: DVec3) -> Option<Lead> {
        let column = column_of(feet);
        let around = (-1..=1).flat_map(|x| (-1..=1).map(move |z| column + I64Vec2::new(x, z)));
        let NavNode(nearest, link) = around
            .flat_map(|column| self.nodes.at(column, feet.y))
            .min_by(|a, b| a.0.distance(feet).total_cmp(&b.0.distance(feet)))?;
        // No wall can come between a body and a point that is within it.
        if nearest.distance(feet) > level.movement.radius {
            let waist = DVec3::Y * level.movement.body().half_height;
            if !self
                .origin
                .collision(level)
                .is_clear(&Sweep::ray(feet + waist, nearest + waist))
            {
                return None;
            }
        }
        Some(match link {
            NavLink::Walk(index) => Lead::Towards(self.nodes.all.get(index as usize)?.0),
            NavLink::Leap(point) => Lead::Towards(point),
            NavLink::Goal => Lead::Arrived,
        })
    }

    /// Looks for a node in the next column along `way`, and says whether there is one.
    fn step(
        &mut self,
        collision: &CollisionWorld,
        (index, from): (u32, OpenNode),
        way: I64Vec2,
        limit: FieldLimit,
    ) -> bool {
        let start = from.walker.feet;
        let column = column_of(start) + way;
        if self.nodes.has(column, start.y) {
            return true;
        }
        let mut probe = NavProbe::new(collision);
        let walked = probe.walk(from.walker, column);
        let found = walked.or_else(|| probe.ledge_above(start, column));
        self.strides = self.strides.saturating_add(probe.strides);
        let Some(walker) = found.filter(|walker| !self.nodes.has(column, walker.feet.y)) else {
            return false;
        };
        // A goal that is in a hazard still draws enemies to its edge.
        if is_to_be_avoided(collision, walker.feet) && !is_to_be_avoided(collision, start) {
            return false;
        }
        let mut metres = from.metres + walker.feet.distance(start).max(SPACING);
        if probe.is_on_brink(walker.feet) {
            metres += BRINK_PENALTY;
        }
        let link = match walked {
            Some(_) => NavLink::Walk(index),
            None => self.add_leap(walker.feet, start),
        };
        self.open(OpenNode { walker, metres }, link, limit);
        true
    }

    /// Goes on from the entrance of a shortcut that ends at `from`, unless that was found already.
    fn take_shortcut(
        &mut self,
        collision: &CollisionWorld,
        shortcut: &Shortcut,
        from: OpenNode,
        limit: FieldLimit,
    ) {
        /// Metres that a ride counts as.
        const LENGTH: f64 = 2.0;
        let (entrance, feet) = (shortcut.entrance, from.walker.feet);
        if !shortcut.exit.contains_point(feet) || self.nodes.has(column_of(entrance), entrance.y) {
            return;
        }
        if let Some(walker) =
            NavProbe::new(collision).floor_under(entrance + DVec3::Y * DROP_HEADROOM)
        {
            let metres = from.metres + LENGTH;
            self.open(
                OpenNode { walker, metres },
                NavLink::Leap(walker.feet),
                limit,
            );
        }
    }

    /// Aims past the `landing`, and puts a node in the air above that, so that a body that is half
    /// over the edge is not called back.
    fn add_leap(&mut self, ledge: DVec3, landing: DVec3) -> NavLink {
        let outwards = (landing - ledge).with_y(0.0).normalize_or_zero();
        let link = NavLink::Leap(landing + outwards * SPACING);
        self.nodes.push(NavNode(landing.with_y(ledge.y), link));
        link
    }

    fn open(&mut self, node: OpenNode, link: NavLink, limit: FieldLimit) {
        let index = self.nodes.push(NavNode(node.walker.feet, link));
        if node.metres < limit.metres {
            let millimetres = (node.metres * 1000.0) as u32;
            self.frontier
                .insert(u64::from(millimetres) << 32 | u64::from(index), node);
        }
    }
}

impl NavNodes {
    fn push(&mut self, node: NavNode) -> u32 {
        let index = self.all.len() as u32;
        self.all.push(node);
        self.by_column
            .entry(column_of(node.0))
            .or_default()
            .push(index);
        index
    }

    fn has(&self, column: I64Vec2, height: f64) -> bool {
        self.at(column, height).next().is_some()
    }

    fn at(&self, column: I64Vec2, height: f64) -> impl Iterator<Item = NavNode> {
        let indices = self.by_column.get(&column).into_iter().flatten();
        indices
            .map(|&index| self.all[index as usize])
            .filter(move |node| (node.0.y - height).abs() < SAME_FLOOR)
    }
}

impl From<Vec<NavNode>> for NavNodes {
    fn from(all: Vec<NavNode>) -> Self {
        let mut nodes = Self::default();
        for node in all {
            nodes.push(node);
        }
        nodes
    }
}

impl From<NavNodes> for Vec<NavNode> {
    fn from(nodes: NavNodes) -> Self {
        nodes.all
    }
}
