//! The start, and what is of a kind: monsters, items and barrels.

use glam::DVec3;

use crate::format::mesh::map::entities::entry::{EntryBuilder, triple};
use crate::format::mesh::map::entities::rules::QuakeRules;
use crate::format::mesh::map::entities::thing::MapThing;
use crate::format::mesh::map::entities::wiring::Chain;
use crate::format::mesh::map::space::UNITS_PER_METRE;
use crate::format::placements::EntityType;
use crate::geom::Bounds;

/// Metres from the `origin` of a player or a monster down to its feet.
const LEG: f64 = 24.0 / UNITS_PER_METRE;

/// A little above the floor, as Quake has it.
pub fn feet_at_start(start: &MapThing) -> DVec3 {
    start.origin() + DVec3::Y * (1.0 / UNITS_PER_METRE - LEG)
}

pub fn start(start: &MapThing) -> EntryBuilder {
    EntryBuilder::new(EntityType::Player)
        .with("at", triple(feet_at_start(start)))
        .with("yaw", start.yaw())
}

pub fn of_kind(entity_type: EntityType, kind: &str, at: DVec3) -> EntryBuilder {
    EntryBuilder::new(entity_type)
        .with("kind", kind)
        .with("at", triple(at))
}

/// `supports` are the solid things that are no part of the level's own polygons, where they begin.
pub fn enemy(monster: &MapThing, kind: &str, chain: &Chain, supports: &[Bounds]) -> EntryBuilder {
    const AMBUSH: u32 = 1;
    /// Metres. Over a longer fall, a floor may well come first.
    const LONGEST_FALL: f64 = 2.0;
    let feet = monster.origin() - DVec3::Y * LEG;
    let top = top_under(feet, supports).filter(|top| feet.y - top < LONGEST_FALL);
    let patrol = chain.corners.iter().map(|corner| triple(corner.origin()));
    of_kind(EntityType::Enemy, kind, feet.with_y(top.unwrap_or(feet.y)))
        .with("yaw", monster.yaw())
        .with("deaf", monster.has_flag(AMBUSH))
        .with("patrol", Vec::from_iter(patrol))
        .with_optional("drop", top.map(|_| false))
}

pub fn pickup(
    item: &MapThing,
    kind: &str,
    rules: &QuakeRules,
    supports: &[Bounds],
) -> EntryBuilder {
    let at = underside(item, rules);
    of_kind(EntityType::Pickup, kind, at).with("loose", top_under(at, supports).is_some())
}

pub fn prop(thing: &MapThing, kind: &str, rules: &QuakeRules) -> EntryBuilder {
    of_kind(EntityType::Prop, kind, underside(thing, rules))
}

fn underside(thing: &MapThing, rules: &QuakeRules) -> DVec3 {
    /// Metres from a box's corner to the middle of its underside.
    const TO_MIDDLE: DVec3 = DVec3::new(0.5, 0.0, -0.5);
    let class = thing.entity.classname();
    match rules.placed_by_corner.iter().any(|name| name == class) {
        true => thing.origin() + TO_MIDDLE,
        false => thing.origin(),
    }
}

/// The height of the highest of `supports` that is below a point.
fn top_under(point: DVec3, supports: &[Bounds]) -> Option<f64> {
    /// Metres by which a thing may be sunk into what it stands on.
    const SUNK: f64 = 0.25;
    let is_under = |support: &&Bounds| {
        let above = point.with_y(support.max.y);
        support.max.y <= point.y + SUNK && support.nearest(above) == above
    };
    let tops = supports
        .iter()
        .filter(is_under)
        .map(|support| support.max.y);
    tops.max_by(f64::total_cmp)
}
