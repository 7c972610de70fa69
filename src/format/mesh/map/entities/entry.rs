//! An entry of a placement file, as it is put together for one of Quake's things.

use glam::DVec3;
use toml::{Table, Value};

use super::thing::MapThing;
use crate::format::placements::EntityType;
use crate::geom::Bounds;
use crate::limits;

/// Anything that a thing's keys are taken for is kept in range, so that no value refuses the map.
const LEAST_POSITIVE: f64 = 0.001;

#[derive(Clone)]
pub struct EntryBuilder {
    pub entity_type: EntityType,
    pub keys: Table,
}

impl EntryBuilder {
    pub fn new(entity_type: EntityType) -> Self {
        Self {
            entity_type,
            keys: Table::new(),
        }
    }

    /// One that fills a box.
    pub fn volume(entity_type: EntityType, bounds: Bounds) -> Self {
        let size = bounds.size().max(DVec3::splat(LEAST_POSITIVE));
        Self::new(entity_type)
            .with("at", triple(bounds.centre().with_y(bounds.min.y)))
            .with("size", triple(size))
    }

    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.keys.insert(key.into(), value.into());
        self
    }

    pub fn with_optional(self, key: &str, value: Option<impl Into<Value>>) -> Self {
        match value {
            Some(value) => self.with(key, value),
            None => self,
        }
    }

    /// One line for each key.
    pub fn lines(&self) -> String {
        let line = |(key, value)| format!("{key} = {value}\n");
        self.keys.iter().map(line).collect()
    }
}

pub fn number(value: f64) -> Value {
    value.clamp(-limits::MAGNITUDE, limits::MAGNITUDE).into()
}

pub fn positive(value: f64) -> Value {
    number(value.max(LEAST_POSITIVE))
}

/// Of a mover, in metres a second. `usual` is in the map's units.
pub fn speed(mover: &MapThing, usual: f64) -> Value {
    positive(mover.metres("speed", usual).abs())
}

pub fn triple(vector: DVec3) -> Value {
    vector.to_array().map(number).to_vec().into()
}
