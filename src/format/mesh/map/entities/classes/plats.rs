//! Plats and trains.

use glam::DVec3;
use toml::{Table, Value};

use crate::format::mesh::map::entities::entry::{EntryBuilder, number, speed, triple};
use crate::format::mesh::map::entities::thing::MapThing;
use crate::format::mesh::map::entities::wiring::Chain;
use crate::format::mesh::map::space::UNITS_PER_METRE;
use crate::format::placements::EntityType;
use crate::geom::Bounds;

/// It is placed at the top, and rests at the bottom. One with a name stays up until it is targeted.
pub fn plat(plat: &MapThing, bounds: Bounds) -> EntryBuilder {
    /// Seconds at the top.
    const WAIT: f64 = 3.0;
    /// Units a second.
    const USUAL_SPEED: f64 = 150.0;
    let is_named = plat.name().is_some();
    EntryBuilder::new(EntityType::Lift)
        .with("slide", triple(descent(plat, bounds)))
        .with("reversed", true)
        .with("speed", speed(plat, USUAL_SPEED))
        .with("wait", WAIT)
        .with("holds", true)
        .with("starts_open", is_named)
        .with("hint", "")
        .with_optional("opens", is_named.then_some("trigger"))
}

pub fn descent(plat: &MapThing, bounds: Bounds) -> DVec3 {
    /// Units of it that stay above the floor.
    const LIP: f64 = 8.0;
    DVec3::NEG_Y * plat.metres("height", bounds.size().y * UNITS_PER_METRE - LIP)
}

/// From where a train is built to its first corner, which is where its least x, y and z in the
/// map's axes go.
pub fn offset_to_start(bounds: Bounds, chain: &Chain) -> DVec3 {
    let first = chain.corners.first();
    first.map_or(DVec3::ZERO, |corner| {
        corner.origin() - bounds.min.with_z(bounds.max.z)
    })
}

/// `None` if it has nowhere to go.
pub fn train(train: &MapThing, chain: &Chain) -> Option<EntryBuilder> {
    /// Seconds at a corner that gives no `wait`.
    const USUAL_WAIT: f64 = 0.1;
    /// Units a second.
    const USUAL_SPEED: f64 = 100.0;
    /// Damage to whatever blocks it.
    const USUAL_BLOW: f64 = 2.0;
    const BLOWS_A_SECOND: f64 = 2.0;
    let wait_at = |corner: &MapThing| corner.number("wait").unwrap_or(USUAL_WAIT);
    let (start, rest) = chain.corners.split_first()?;
    let mut path = rest.to_vec();
    if chain.loops_to == Some(0) && wait_at(start) < 0.0 {
        path.push(*start);
    }
    // It never leaves a corner whose `wait` is negative.
    let terminus = path
        .iter()
        .position(|corner| wait_at(corner) < 0.0)
        .map(|index| index + 1);
    path.truncate(terminus.unwrap_or(path.len()));
    let returns_to = terminus.or(chain.loops_to).unwrap_or(path.len());
    let point = |corner: &MapThing| {
        let offset = ("offset".into(), triple(corner.origin() - start.origin()));
        Value::Table(Table::from_iter([
            offset,
            ("wait".into(), number(wait_at(corner))),
        ]))
    };
    let entry = EntryBuilder::new(EntityType::Platform)
        .with("path", Vec::from_iter(path.iter().map(point)))
        .with("returns_to", returns_to as u32)
        .with("wait", number(wait_at(start)))
        .with("speed", speed(train, USUAL_SPEED))
        .with(
            "damage",
            number(train.number("dmg").unwrap_or(USUAL_BLOW) * BLOWS_A_SECOND),
        )
        .with("hint", "")
        .with_optional("opens", train.name().map(|_| "trigger"));
    (!path.is_empty()).then_some(entry)
}
