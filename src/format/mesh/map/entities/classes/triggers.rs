//! The boxes that act on whoever is in them, and the relays that they set off.

use glam::DVec3;

use crate::format::mesh::map::entities::entry::{EntryBuilder, number, positive, triple};
use crate::format::mesh::map::entities::rules::Meaning;
use crate::format::mesh::map::entities::thing::MapThing;
use crate::format::mesh::map::space::UNITS_PER_METRE;
use crate::format::placements::EntityType;
use crate::geom::Bounds;

/// Of a trigger or a secret.
fn acts_on(thing: &MapThing) -> &'static str {
    const NO_TOUCH: u32 = 1;
    match thing.positive("health") {
        Some(_) => "shot",
        None if thing.has_flag(NO_TOUCH) && thing.name().is_some() => "signal",
        None => "either",
    }
}

pub fn trigger(thing: &MapThing, bounds: Bounds) -> EntryBuilder {
    /// Seconds.
    const USUAL_INTERVAL: f64 = 0.2;
    let interval = thing.number("wait").unwrap_or(USUAL_INTERVAL);
    let repeats = *thing.meaning == Meaning::Multiple && interval > 0.0;
    let faces = thing.has_heading() && thing.heading().y.abs() < 1.0;
    EntryBuilder::volume(EntityType::Trigger, bounds)
        .with("acts_on", acts_on(thing))
        .with_optional("interval", repeats.then(|| positive(interval)))
        .with_optional("facing", faces.then(|| thing.yaw()))
}

pub fn secret(thing: &MapThing, bounds: Bounds) -> EntryBuilder {
    EntryBuilder::volume(EntityType::Secret, bounds).with("acts_on", acts_on(thing))
}

/// A counter too, and a trigger that has no brushes.
pub fn relay(thing: &MapThing) -> EntryBuilder {
    const NO_MESSAGE: u32 = 1;
    const USUAL_COUNT: f64 = 2.0;
    let entry = EntryBuilder::new(EntityType::Relay).with("at", triple(thing.origin()));
    match thing.meaning {
        Meaning::Counter => entry
            .with(
                "needs",
                thing.positive("count").unwrap_or(USUAL_COUNT) as u32,
            )
            .with("counts_aloud", !thing.has_flag(NO_MESSAGE)),
        meaning => entry.with("repeats", *meaning != Meaning::Once),
    }
}

pub fn teleporter(thing: &MapThing, bounds: Bounds, destination: &MapThing) -> EntryBuilder {
    const PLAYER_ONLY: u32 = 1;
    /// Metres from a destination up to the feet, and metres a second on arrival.
    const RISE: f64 = 3.0 / UNITS_PER_METRE;
    const SPEED: f64 = 300.0 / UNITS_PER_METRE;
    EntryBuilder::volume(EntityType::Teleporter, bounds)
        .with("to", triple(destination.origin() + DVec3::Y * RISE))
        .with("facing", destination.yaw())
        .with("speed", SPEED)
        .with("on_signal", thing.name().is_some())
        .with("player_only", thing.has_flag(PLAYER_ONLY))
        .with("visible", false)
}

pub fn push(thing: &MapThing, bounds: Bounds) -> EntryBuilder {
    /// Quake multiplies `speed` by this, and then limits each axis, in metres a second.
    const FACTOR: f64 = 10.0;
    const FASTEST: DVec3 = DVec3::splat(2000.0 / UNITS_PER_METRE);
    /// Units a second.
    const USUAL_SPEED: f64 = 1000.0;
    let velocity = thing.heading() * thing.metres("speed", USUAL_SPEED) * FACTOR;
    EntryBuilder::volume(EntityType::Push, bounds)
        .with("velocity", triple(velocity.clamp(-FASTEST, FASTEST)))
        .with("visible", false)
}

pub fn hurt(thing: &MapThing, bounds: Bounds) -> EntryBuilder {
    /// Each second.
    const USUAL_DAMAGE: f64 = 5.0;
    let damage = thing.positive("dmg").unwrap_or(USUAL_DAMAGE);
    EntryBuilder::volume(EntityType::Hazard, bounds).with("damage", number(damage.max(1.0)))
}
