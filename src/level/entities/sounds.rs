//! Sounds that stand at a place, and the changes of music that relays make.

use glam::DVec3;

use super::spawn::{Spawn, SpawnContext};
use super::{Class, Entity};
use crate::diag::Diagnostics;
use crate::format::placements::SoundEntry;

#[derive(Clone, Debug)]
pub struct MusicChange {
    pub name: String,
    /// Seconds.
    pub fade: f64,
}

#[derive(Clone, Debug)]
pub struct PlacedSound {
    pub name: String,
    pub volume: f32,
    /// Metres.
    pub range: f64,
    pub loops: bool,
    pub starts_on: bool,
}

impl Entity {
    pub fn as_sound(&self) -> Option<&PlacedSound> {
        match &self.class {
            Class::Sound(sound) => Some(sound),
            _ => None,
        }
    }
}

impl Spawn for SoundEntry {
    fn spawn(&self, context: &mut SpawnContext) -> Result<Entity, Diagnostics> {
        const LOUDEST: f64 = 4.0;
        if self.volume.0 > LOUDEST {
            let message = format!("`volume` multiplies the sound, by at most {LOUDEST}");
            return Err(context.location.problem(message).into());
        }
        context.loader.expect_sound(&self.sound, context.location);
        let sound = PlacedSound {
            name: self.sound.clone(),
            volume: self.volume.0 as f32,
            range: self.range.0,
            loops: self.loops,
            starts_on: self.on,
        };
        Ok(context.standing(Class::Sound(sound), DVec3::ZERO, false))
    }
}
