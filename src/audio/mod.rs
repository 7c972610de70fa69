//! Plays the game's events and the level's ambience through the mixer. With no audio device, it
//! does nothing.

mod mixer;

use std::sync::{Arc, Mutex, PoisonError};

use glam::DVec3;

use crate::draw::SceneView;
use crate::format::settings::Settings;
use crate::game::{GameEvent, World};
use crate::level::Level;
use crate::platform::AudioOutput;
use mixer::{Listener, Mixer, Volumes};

/// Which music is wanted.
#[allow(dead_code)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Soundtrack {
    Title,
    /// The level's own, or whatever a relay has changed that to.
    Level,
    Ending,
}

pub struct Audio {
    /// Shared with the device's thread.
    mixer: Arc<Mutex<Mixer>>,
    output: Option<AudioOutput>,
}

impl Audio {
    pub fn new() -> Self {
        let mixer = Arc::new(Mutex::new(Mixer::new(AudioOutput::RATE)));
        let shared = mixer.clone();
        let output = AudioOutput::open(move |frames| {
            shared
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .fill(frames);
        });
        Self { mixer, output }
    }

    #[cfg(test)]
    pub fn silent() -> Self {
        Self {
            mixer: Arc::new(Mutex::new(Mixer::new(AudioOutput::RATE))),
            output: None,
        }
    }

    #[allow(dead_code)]
    pub fn frame(
        &self,
        level: &Level,
        scene: Option<&SceneView>,
        _: Soundtrack,
        settings: &Settings,
    ) {
        self.set_volumes(settings);
        self.ambience(level);
        if let Some(SceneView { view, .. }) = scene {
            self.listen_from(view.eye, view.yaw);
        }
    }

    #[allow(dead_code)]
    pub fn tick(&self, world: &World, level: &Level) {
        self.hear(&world.events, level);
    }

    pub fn set_volumes(&self, settings: &Settings) {
        // Squared, so that the steps of a slider sound about equal.
        let gain = |percent: i32| (percent as f32 / 100.0).powi(2);
        let master = gain(settings.master_volume.0);
        self.adjust(|mixer| {
            mixer.volumes = Volumes {
                effects: master * gain(settings.effects_volume.0),
                ambience: master * gain(settings.ambience_volume.0),
            }
        });
    }

    pub fn listen_from(&self, eye: DVec3, yaw: f64) {
        self.adjust(|mixer| mixer.listener = Listener { at: eye, yaw });
    }

    pub fn hear(&self, events: &[GameEvent], level: &Level) {
        for event in events {
            if let GameEvent::Sound { name, at } = event {
                self.play_at(name, *at, level);
            }
        }
    }

    /// Plays a non-positional sound, such as a menu's.
    pub fn play(&self, name: &str, level: &Level) {
        self.play_at(name, None, level);
    }

    /// Loops the level's ambience, in place of any other.
    pub fn ambience(&self, level: &Level) {
        let clip = level
            .ambience
            .as_ref()
            .and_then(|name| level.catalog.sounds.clip(name));
        self.adjust(|mixer| mixer.set_ambience(clip));
    }

    fn play_at(&self, name: &str, at: Option<DVec3>, level: &Level) {
        if let Some(clip) = level.catalog.sounds.clip(name) {
            self.adjust(|mixer| mixer.play(clip, at));
        }
    }

    fn adjust(&self, change: impl FnOnce(&mut Mixer)) {
        if self.output.is_some() {
            change(&mut self.mixer.lock().unwrap_or_else(PoisonError::into_inner));
        }
    }
}
