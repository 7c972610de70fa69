//! Plays the game's events, its placed sounds and its music through the mixer. With no audio
//! device, it does nothing.
//!
//! The device's thread holds the mixer's lock while it mixes, so nothing slow is done under that
//! lock: no decoding, and no tracing.

mod decoder;
mod listener;
mod mixer;
mod muffling;
mod music;
#[cfg(test)]
mod tests;
mod voice;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::DVec3;

use self::listener::{Emitter, Listener};
use self::mixer::{Loop, Mixer, Volumes};
use self::muffling::muffling;
use crate::assets::{Music, Track};
use crate::draw::SceneView;
use crate::format::placements::EntityType;
use crate::format::settings::Settings;
use crate::game::{GameEvent, World};
use crate::level::{Entity, Level, PlacedSound};
use crate::platform::AudioOutput;

/// Seconds in which music changes, unless a relay says otherwise.
const USUAL_FADE: f64 = 0.5;
/// The most placed sounds that loop at once. The loudest are chosen.
const MOST_LOOPS: usize = 8;

/// Which music is wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Soundtrack {
    Title,
    /// The level's own, or whatever a relay has changed that to.
    Level,
    Ending,
}

pub struct Audio {
    /// Shared with the device's thread. `None` if there is no device.
    mixer: Option<Arc<Mutex<Mixer>>>,
    _output: Option<AudioOutput>,
}

impl Audio {
    pub fn new() -> Self {
        let mixer = Arc::new(Mutex::new(Mixer::new(AudioOutput::RATE)));
        let shared = mixer.clone();
        let output = AudioOutput::open(move |frames| lock(&shared).fill(frames));
        Self {
            mixer: output.is_some().then_some(mixer),
            _output: output,
        }
    }

    #[cfg(test)]
    pub fn silent() -> Self {
        Self {
            mixer: None,
            _output: None,
        }
    }

    /// Follows the view, the loops and the music. With no scene, they go on as they are.
    pub fn frame(
        &self,
        level: &Level,
        scene: Option<&SceneView>,
        soundtrack: Soundtrack,
        settings: &Settings,
    ) {
        let Some(mixer) = &self.mixer else { return };
        let volumes = volumes(settings, soundtrack);
        lock(mixer).volumes = volumes;
        let Some(SceneView {
            interpolation,
            view,
            ..
        }) = scene
        else {
            return;
        };
        let world = interpolation.after;
        let listener = Listener {
            at: view.eye,
            yaw: view.yaw,
        };
        let loops = loops(level, world, &listener);
        lock(mixer).listener = listener;
        lock(mixer).set_loops(&loops);
        let (track, fade) = wanted_music(level, world, soundtrack);
        // Music that nobody hears is not worth decoding.
        play_music(mixer, track.filter(|_| volumes.music > 0.0), fade);
    }

    /// Plays the sounds of the tick that has just run. Each stays as muffled as it began.
    pub fn tick(&self, world: &World, level: &Level) {
        if self.mixer.is_none() {
            return;
        }
        let muffled = |source| muffled(source, world.player.eye(), level, world);
        for event in &world.events {
            match event {
                GameEvent::Sound { name, at } => {
                    self.play_from(name, at.map(Emitter::new).map(muffled), level)
                }
                GameEvent::Sounded(id) => {
                    if let Some((sound, source)) = placed(&level.entities[*id]) {
                        self.play_from(&sound.name, Some(muffled(source)), level);
                    }
                }
                _ => {}
            }
        }
    }

    /// Plays a non-positional sound, such as a menu's.
    pub fn play(&self, name: &str, level: &Level) {
        self.play_from(name, None, level);
    }

    fn play_from(&self, name: &str, source: Option<Emitter>, level: &Level) {
        if let Some(mixer) = &self.mixer
            && let Some(clip) = level.catalog.sounds.clip(name)
        {
            lock(mixer).play(clip, source);
        }
    }
}

fn lock(mixer: &Mutex<Mixer>) -> MutexGuard<'_, Mixer> {
    mixer.lock().unwrap_or_else(PoisonError::into_inner)
}

fn volumes(settings: &Settings, soundtrack: Soundtrack) -> Volumes {
    /// Behind the title and the ending, where the music matters more.
    const BACKDROP: f32 = 0.35;
    let level = if soundtrack == Soundtrack::Level {
        1.0
    } else {
        BACKDROP
    };
    // Squared, so that the steps of a slider sound about equal.
    let gain = |percent: i32| (percent as f32 / 100.0).powi(2);
    let master = gain(settings.master_volume.0);
    Volumes {
        effects: master * gain(settings.effects_volume.0),
        ambience: level * master * gain(settings.ambience_volume.0),
        music: master * gain(settings.music_volume.0),
    }
}

fn placed(entity: &Entity) -> Option<(&PlacedSound, Emitter)> {
    let sound = entity.as_sound()?;
    let source = Emitter {
        range: sound.range,
        volume: sound.volume,
        ..Emitter::new(entity.pose.at)
    };
    Some((sound, source))
}

fn muffled(mut source: Emitter, ear: DVec3, level: &Level, world: &World) -> Emitter {
    if ear.distance(source.at) < source.range {
        source.muffling = muffling(&world.objects.collision(level), ear, source.at);
    }
    source
}

/// The ambience, and the placed sounds that are on and in range.
fn loops(level: &Level, world: &World, listener: &Listener) -> Vec<Loop> {
    let loudness = |source: &Emitter| listener.gains(Some(*source)).length();
    let sounds = level.entities.of(EntityType::Sound);
    let mut heard: Vec<_> = sounds
        .filter_map(|(id, entity)| Some((id, placed(entity)?)))
        .filter(|(id, (sound, source))| {
            listener.at.distance(source.at) < source.range && world.is_looping(*id, sound)
        })
        .collect();
    heard.sort_by(|(_, (_, a)), (_, (_, b))| loudness(b).total_cmp(&loudness(a)));
    let looped = |entity, name: &str, source| {
        let clip = level.catalog.sounds.clip(name)?;
        Some(Loop {
            entity,
            clip,
            source,
        })
    };
    let mut loops = Vec::from_iter(
        level
            .ambience
            .as_ref()
            .and_then(|name| looped(None, name, None)),
    );
    for (id, (sound, source)) in heard.into_iter().take(MOST_LOOPS) {
        let source = muffled(source, listener.at, level, world);
        loops.extend(looped(Some(id), &sound.name, Some(source)));
    }
    loops
}

/// With the seconds in which to fade to it.
fn wanted_music<'a>(
    level: &'a Level,
    world: &World,
    soundtrack: Soundtrack,
) -> (Option<&'a Track>, f64) {
    let (name, fade) = match (soundtrack, world.music_change(level)) {
        (Soundtrack::Title, _) => (Some(Music::TITLE), USUAL_FADE),
        (Soundtrack::Ending, _) => (Some(Music::ENDING), USUAL_FADE),
        (Soundtrack::Level, Some(change)) => (Some(change.name.as_str()), change.fade),
        (Soundtrack::Level, None) => (level.music.as_deref(), USUAL_FADE),
    };
    (name.and_then(|name| level.catalog.music.track(name)), fade)
}

fn play_music(mixer: &Mutex<Mixer>, track: Option<&Track>, fade: f64) {
    let new = track.filter(|track| !lock(mixer).music.has(track.hash));
    let started = new.map(|track| (track.hash, decoder::start(track.clone(), AudioOutput::RATE)));
    let music = &mut lock(mixer).music;
    if let Some((hash, blocks)) = started {
        music.add(hash, blocks);
    }
    music.fade_to(track.map(|track| track.hash), fade);
}
