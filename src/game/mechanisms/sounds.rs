//! Which placed sounds are playing, and which music.

use crate::game::event::GameEvent;
use crate::game::world::World;
use crate::level::{Class, EntityId, Level, MusicChange, PlacedSound};

impl World {
    pub fn is_looping(&self, id: EntityId, sound: &PlacedSound) -> bool {
        let is_on = sound.starts_on != self.objects.switched_sounds.contains(&id);
        sound.loops && is_on && !self.objects.hidden.contains(&id)
    }

    /// The last that a relay has made. Until there is one, the level's own music plays.
    pub fn music_change<'a>(&self, level: &'a Level) -> Option<&'a MusicChange> {
        match &level.entities[self.signals.music?].class {
            Class::Relay(relay) => relay.music.as_ref(),
            _ => None,
        }
    }
}

/// Switches a loop, or plays any other sound once. Says whether it is now heard.
pub fn work_sound(world: &mut World, id: EntityId, sound: &PlacedSound) -> bool {
    if !sound.loops {
        world.events.push(GameEvent::Sounded(id));
        return true;
    }
    let switched = &mut world.objects.switched_sounds;
    if !switched.remove(&id) {
        switched.insert(id);
    }
    world.is_looping(id, sound)
}
