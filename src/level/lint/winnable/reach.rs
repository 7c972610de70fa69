//! What stops the player's middle and what stops a shot, and from where each entity is worked.
//!
//! Each distance is the one that play goes by, with a margin on the generous side.

use glam::DVec3;

use super::space::{Gate, Space};
use crate::bsp::{Polygon, SurfaceFlags, Sweep};
use crate::format::placements::{EntityType, Movement, Opens};
use crate::geom::Bounds;
use crate::level::ground::SWITCH_RECESS;
use crate::level::lint::wiring::{key_given, receivers, signals_needed};
use crate::level::player_start::FREE_PLACE_RANGE;
use crate::level::{Class, CollisionWorld, Entity, EntityId, Level, has_room};

/// A level with more solid polygons, gates or teleporters than these has only its keys and signals
/// checked, since its portals would take longer than all the rest of `check`.
const MOST_POLYGONS: usize = 50_000;
const MOST_GATES: usize = 500;
const MOST_TELEPORTERS: usize = 500;

/// The share of a crouched player's half size round a gate that their middle never comes into. The
/// body is round, so at an upright edge that is only the radius over √2.
const CLEARANCE: DVec3 = DVec3::new(0.66, 0.9, 0.66);
/// Metres more than in play, so that rounding never rules out a press.
const SPARE_REACH: f64 = 0.05;
const RECESS: DVec3 = DVec3::splat(SWITCH_RECESS + 0.01);
/// Metres that a teleporter may move its arrival, to find room.
const ARRIVAL_SEARCH: DVec3 = DVec3::splat(FREE_PLACE_RANGE);
/// Metres round a point, so that it is in more than a sliver of a leaf.
const POINT: DVec3 = DVec3::splat(0.02);

/// One that is `None` stops nothing.
#[derive(Default)]
pub struct Spaces {
    /// For the player's middle.
    pub body: Option<Space>,
    /// For what passes any gap: shots, blasts, a reaching hand, and enemies of any size.
    pub line: Option<Space>,
}

impl Spaces {
    pub fn build(level: &Level) -> Self {
        let gates: Vec<Gate> = level.entities.iter().filter_map(gate).collect();
        let is_too_large = solids(level).count() > MOST_POLYGONS
            || gates.len() > MOST_GATES
            || level.entities.of(EntityType::Teleporter).count() > MOST_TELEPORTERS;
        if is_too_large || level.start.flying || is_exit_in_view(level) {
            return Self::default();
        }
        let is_revealed_way = |(_, entity): (EntityId, &Entity)| {
            signals_needed(entity) > 0
                && matches!(entity.class, Class::Exit { .. } | Class::Teleporter(_))
        };
        let do_signals_matter = !gates.is_empty() || level.entities.iter().any(is_revealed_way);
        let (body, line) = rayon::join(
            || body_space(level, &gates),
            || do_signals_matter.then(|| line_space(level, &gates))?,
        );
        Self { body, line }
    }
}

/// A mover that is not always there, or that begins open, is no gate: the player may pass meanwhile.
fn gate((id, entity): (EntityId, &Entity)) -> Option<Gate> {
    let mover = entity.as_mover()?;
    let is_locked = mover.key.is_some() || mover.opens == Some(Opens::Trigger);
    (is_locked && entity.is_always_there() && !mover.starts_open).then_some(Gate {
        id,
        pose: entity.pose_at(0.0),
        extent: entity.shape?.extent,
    })
}

fn solids(level: &Level) -> impl Iterator<Item = &Polygon> {
    let polygons = level.tree().polygons.iter();
    polygons.filter(|polygon| polygon.flags.has(SurfaceFlags::SOLID))
}

/// Whether the player could fly straight to an exit, so that no portals are needed.
fn is_exit_in_view(level: &Level) -> bool {
    let mut exits = level.entities.of(EntityType::Exit);
    exits.any(|(_, exit)| {
        let sweep = Sweep {
            from: middle_at(level, level.start.feet).max,
            to: exit.bounds.centre(),
            body: level.movement.body(),
        };
        exit.is_always_there() && CollisionWorld::at_rest(level).is_clear(&sweep)
    })
}

fn body_space(level: &Level, gates: &[Gate]) -> Option<Space> {
    let clearance = level.movement.crouched_body().half_size() * CLEARANCE;
    let grown = |gate: &Gate| Gate {
        extent: gate.extent.grown(clearance),
        ..*gate
    };
    let reaches = influential(level).map(|(id, entity)| (id, body_reach(entity, &level.movement)));
    Space::build(solids(level), gates.iter().map(grown).collect(), reaches)
}

fn line_space(level: &Level, gates: &[Gate]) -> Option<Space> {
    let walls = solids(level).filter(|polygon| polygon.flags.has(SurfaceFlags::STOPS_SHOTS));
    let reaches = influential(level).map(|(id, entity)| (id, line_reach(entity)));
    Space::build(walls, gates.to_vec(), reaches)
}

/// The entities that could have a bearing on the way to an exit.
fn influential(level: &Level) -> impl Iterator<Item = (EntityId, &Entity)> {
    level.entities.iter().filter(|(_, entity)| {
        matches!(
            entity.class,
            Class::Mover(_) | Class::Teleporter(_) | Class::Exit { .. }
        ) || receivers(entity).next().is_some()
            || key_given(level, entity).is_some()
    })
}

/// Where the player's middle has to be to use, take or enter an entity.
fn body_reach(entity: &Entity, movement: &Movement) -> Bounds {
    entity.bounds.grown(match entity.class {
        Class::Mover(_) | Class::Switch(_) => DVec3::splat(movement.use_range() + SPARE_REACH),
        Class::Pickup { .. } => movement.pickup_reach(),
        _ => movement.body().half_size() + POINT,
    })
}

/// Where a line to an entity has to end.
fn line_reach(entity: &Entity) -> Bounds {
    /// The share of the height of an enemy or a pickup that counts. All of it would reach through
    /// the floor.
    const CORE: DVec3 = DVec3::new(1.0, 0.9, 1.0);
    let bounds = entity.bounds;
    match entity.class {
        Class::Enemy(_) | Class::Pickup { .. } => {
            Bounds::around(bounds.centre(), bounds.size() * CORE / 2.0)
        }
        _ => bounds.grown(RECESS),
    }
}

/// Round the middle of a player who stands at `feet`.
pub fn middle_at(level: &Level, feet: DVec3) -> Bounds {
    Bounds::around(level.movement.body().centre_over(feet), POINT)
}

/// Round everywhere that a teleporter which leads `to` a point may put the player's middle.
pub fn arrival(level: &Level, to: DVec3) -> Bounds {
    let body = level.movement.body().bounds_over(to);
    let mut may_be_blocked = !has_room(&CollisionWorld::at_rest(level), to, level.movement.body());
    level.visit_objects(
        |bounds| bounds.meets(&body),
        |_, object| {
            let is_solid = object.shape.is_some_and(|shape| shape.solid.is_some());
            let may_come = !object.is_always_there() || object.as_mover().is_some();
            may_be_blocked |= is_solid && may_come && object.travel.meets(&body);
        },
    );
    match may_be_blocked {
        true => middle_at(level, to).grown(ARRIVAL_SEARCH),
        false => middle_at(level, to),
    }
}
