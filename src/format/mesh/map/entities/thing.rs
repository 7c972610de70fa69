//! One of a map's entities, with its keys read as Quake reads them.

use glam::DVec3;

use super::rules::Meaning;
use crate::format::mesh::map::entity::MapEntity;
use crate::format::mesh::map::space::{self, NORTH, UNITS_PER_METRE};
use crate::format::{Difficulties, Difficulty};

/// The flags that leave a thing out of each difficulty.
const SKILL_FLAGS: [(u32, Difficulty); 3] = [
    (256, Difficulty::Easy),
    (512, Difficulty::Normal),
    (1024, Difficulty::Hard),
];

#[derive(Clone, Copy)]
pub struct MapThing<'a> {
    pub entity: &'a MapEntity,
    pub meaning: &'a Meaning,
}

pub fn flags_of(entity: &MapEntity) -> u32 {
    entity.number("spawnflags").unwrap_or(0.0) as u32
}

impl<'a> MapThing<'a> {
    pub fn has_flag(&self, flag: u32) -> bool {
        flags_of(self.entity) & flag != 0
    }

    /// An empty value counts as none.
    pub fn word(&self, key: &str) -> Option<&'a str> {
        self.entity.get(key).filter(|value| !value.is_empty())
    }

    /// Zero counts as none, and so asks for the default.
    pub fn number(&self, key: &str) -> Option<f64> {
        self.entity.number(key).filter(|&number| number != 0.0)
    }

    pub fn positive(&self, key: &str) -> Option<f64> {
        self.number(key).filter(|&number| number > 0.0)
    }

    /// A length or a speed in metres. `usual` is in the map's units.
    pub fn metres(&self, key: &str, usual: f64) -> f64 {
        self.number(key).unwrap_or(usual) / UNITS_PER_METRE
    }

    pub fn origin(&self) -> DVec3 {
        space::point(self.entity.vector("origin").unwrap_or_default())
    }

    pub fn name(&self) -> Option<&'a str> {
        self.word("targetname")
    }

    /// On one line, and without the codes for Quake's second alphabet.
    pub fn message(&self) -> Option<String> {
        let text = self.word("message")?.replace("\\n", " ").replace("\\b", "");
        let words: Vec<&str> = text.split_whitespace().collect();
        Some(words.join(" ").replace(char::is_control, "")).filter(|text| !text.is_empty())
    }

    pub fn difficulties(&self) -> Difficulties {
        let included = SKILL_FLAGS.iter().filter(|(flag, _)| !self.has_flag(*flag));
        Vec::from_iter(included.map(|&(_, difficulty)| difficulty)).into()
    }

    /// Pitch, which is downwards, and yaw.
    fn angles(&self) -> (f64, f64) {
        match (self.number("angle"), self.entity.vector("angles")) {
            (None, Some(angles)) => (angles.x, angles.y),
            (yaw, _) => (0.0, yaw.unwrap_or(0.0)),
        }
    }

    /// Ours. Quake's counts from +x, a quarter of a turn sooner.
    pub fn yaw(&self) -> f64 {
        (self.angles().1 - NORTH).rem_euclid(360.0)
    }

    /// The way that it moves or pushes. An `angle` of -1 is up, and -2 is down.
    pub fn heading(&self) -> DVec3 {
        match self.angles() {
            (_, -1.0) => DVec3::Y,
            (_, -2.0) => DVec3::NEG_Y,
            (pitch, yaw) => direction(yaw, -pitch),
        }
    }

    pub fn has_heading(&self) -> bool {
        self.angles() != (0.0, 0.0)
    }
}

/// From Quake's yaw, and a pitch that is upwards. One that is along an axis is exactly so.
pub fn direction(yaw: f64, pitch: f64) -> DVec3 {
    const PRECISION: f64 = 1e12;
    let ((north, east), (up, level)) = (
        libm::sincos(yaw.to_radians()),
        libm::sincos(pitch.to_radians()),
    );
    let way = space::direction(DVec3::new(east * level, north * level, up));
    (way * PRECISION).round() / PRECISION
}
