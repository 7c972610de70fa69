//! Everything that is placed in a level.

mod fixtures;
mod placer;
mod rules;

pub use fixtures::{Fixture, FixtureKind, Mover};
pub use placer::Placer;
pub use rules::{EnemySpawn, PickupSpawn, Target, TriggerAction, Volume, VolumeKind};
