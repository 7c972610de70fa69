//! How a mover travels and what sets it going. A door and a lift are two sets of these values.

use glam::DVec3;

use crate::format::placements::{MoverEntry, Opens};
use crate::geom::yaw_rotation;

/// Seconds for a door to open, however far it slides.
const DOOR_TIME: f64 = 0.8;
/// Metres a second.
const LIFT_SPEED: f64 = 2.0;
/// Seconds that a lift waits for its passenger to get both feet on, or to step off again.
const LIFT_DELAY: f64 = 0.4;

#[derive(Clone, Debug)]
pub struct Mover {
    /// From rest to the far end, in the world.
    pub slide: DVec3,
    /// Seconds from one end to the other.
    pub travel_time: f64,
    /// Seconds from being called to moving.
    pub start_delay: Option<f64>,
    /// Seconds at the far end.
    pub wait: f64,
    /// It never goes back.
    pub stays: bool,
    pub opens: Opens,
    pub sensor: Sensor,
    pub when_blocked: WhenBlocked,
    /// In lower case.
    pub key: Option<String>,
    /// How many times it has to be targeted: at least once.
    pub needs: u32,
    /// The names of the sounds of its setting out and of its going back.
    pub sounds: [&'static str; 2],
}

/// What counts as touching a mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sensor {
    /// Standing near it, which also holds it open.
    Proximity,
    /// Standing on it.
    Rider,
}

/// What a mover does instead of pressing into a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhenBlocked {
    Open,
    Reverse,
}

impl Mover {
    pub fn door(entry: &MoverEntry) -> Self {
        Self {
            slide: yaw_rotation(entry.yaw) * entry.slide,
            travel_time: DOOR_TIME,
            start_delay: None,
            wait: entry.wait,
            stays: entry.stays,
            opens: entry.opens,
            sensor: Sensor::Proximity,
            when_blocked: WhenBlocked::Open,
            key: entry.key.as_deref().map(str::to_lowercase),
            needs: entry.needs.max(1),
            sounds: ["door_open", "door_close"],
        }
    }

    pub fn lift(entry: &MoverEntry) -> Self {
        let door = Self::door(entry);
        Self {
            travel_time: door.slide.length() / LIFT_SPEED,
            start_delay: Some(LIFT_DELAY),
            sensor: Sensor::Rider,
            when_blocked: WhenBlocked::Reverse,
            sounds: ["lift", "lift"],
            ..door
        }
    }

    /// Enemies open any door that needs neither a key nor a switch.
    pub fn admits_enemies(&self) -> bool {
        self.sensor == Sensor::Proximity && self.key.is_none() && self.opens != Opens::Trigger
    }
}
