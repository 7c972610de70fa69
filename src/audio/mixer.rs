//! Mixes the playing sounds and the music to stereo. It needs no audio device.

use std::sync::Arc;

use glam::Vec2;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::listener::{Emitter, Listener};
use super::music::MusicPlayer;
use super::voice::Voice;
use crate::format::audio::Clip;
use crate::level::EntityId;

const MOST_VOICES: usize = 24;
/// The most copies of one clip that start together. More would only make one sound too loud.
const MOST_IN_UNISON: usize = 2;
/// The share by which a pitch may differ, so that a repeated sound does not grate.
const PITCH_SPREAD: f64 = 0.04;
/// Seconds over which a change of gain is spread, so that it does not click.
const GLIDE: f32 = 0.01;
/// The same for a placed loop, which is switched and muffled all at once.
const LOOP_GLIDE: f32 = 0.08;
/// Seconds in which one ambience gives way to the next.
const CROSS_FADE: f32 = 0.4;

/// Each is from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    pub effects: f32,
    pub ambience: f32,
    pub music: f32,
}

pub struct Mixer {
    pub volumes: Volumes,
    pub listener: Listener,
    pub music: MusicPlayer,
    /// Frames a second.
    rate: u32,
    effects: Vec<Voice>,
    loops: Vec<LoopVoice>,
    random: Pcg32,
}

/// A sound that is to play without end. The level's ambience has no entity and no source.
pub struct Loop {
    pub entity: Option<EntityId>,
    pub clip: Arc<Clip>,
    pub source: Option<Emitter>,
}

struct LoopVoice {
    entity: Option<EntityId>,
    voice: Voice,
    /// If not, it is fading out.
    is_wanted: bool,
}

impl Mixer {
    pub fn new(rate: u32) -> Self {
        Self {
            volumes: Volumes {
                effects: 1.0,
                ambience: 1.0,
                music: 1.0,
            },
            listener: Listener::default(),
            music: MusicPlayer::new(rate),
            rate,
            effects: Vec::with_capacity(MOST_VOICES + 1),
            loops: Vec::new(),
            random: Pcg32::seed_from_u64(0),
        }
    }

    /// With too many playing, the one that matters least is dropped, which may be this one.
    pub fn play(&mut self, clip: Arc<Clip>, source: Option<Emitter>) {
        let mut voice = Voice::new(clip.clone(), source, self.rate);
        voice.gains = self.listener.gains(source) * self.volumes.effects;
        if voice.gains == Vec2::ZERO {
            return;
        }
        voice.step *= 1.0 + self.random.random_range(-PITCH_SPREAD..PITCH_SPREAD);
        self.effects.push(voice);
        self.limit(MOST_IN_UNISON, |voice| {
            voice.position == 0.0 && Arc::ptr_eq(&voice.clip, &clip)
        });
        self.limit(MOST_VOICES, |_| true);
    }

    fn limit(&mut self, most: usize, counts: impl Fn(&Voice) -> bool) {
        let counted = || (0..self.effects.len()).filter(|&index| counts(&self.effects[index]));
        let importance = |index: &usize| self.effects[*index].importance();
        let least = counted().min_by(|a, b| importance(a).total_cmp(&importance(b)));
        if let Some(least) = least.filter(|_| counted().count() > most) {
            self.effects.swap_remove(least);
        }
    }

    /// Those that are playing already go on, and any others fade out.
    pub fn set_loops(&mut self, wanted: &[Loop]) {
        self.loops
            .iter_mut()
            .for_each(|playing| playing.is_wanted = false);
        for one in wanted {
            let is_it = |playing: &&mut LoopVoice| {
                playing.entity == one.entity && Arc::ptr_eq(&playing.voice.clip, &one.clip)
            };
            match self.loops.iter_mut().find(is_it) {
                Some(playing) => (playing.is_wanted, playing.voice.source) = (true, one.source),
                None => self.start_loop(one),
            }
        }
    }

    fn start_loop(&mut self, one: &Loop) {
        let mut voice = Voice::new(one.clip.clone(), one.source, self.rate);
        voice.is_looped = true;
        if one.source.is_some() {
            // Copies of one clip that kept in step would sound like a single source.
            voice.position = self.random.random::<f64>() * one.clip.samples.len() as f64;
        }
        self.loops.push(LoopVoice {
            entity: one.entity,
            voice,
            is_wanted: true,
        });
    }

    pub fn fill(&mut self, frames: &mut [[f32; 2]]) {
        const INAUDIBLE: f32 = 1e-4;
        let ease_over = |seconds: f32| 1.0 / (seconds * self.rate as f32);
        frames.fill([0.0; 2]);
        for voice in &mut self.effects {
            let wanted = self.listener.gains(voice.source) * self.volumes.effects;
            voice.add_to(frames, wanted, ease_over(GLIDE));
        }
        for LoopVoice {
            voice, is_wanted, ..
        } in &mut self.loops
        {
            let volume = if *is_wanted {
                self.volumes.ambience
            } else {
                0.0
            };
            let seconds = voice.source.map_or(CROSS_FADE, |_| LOOP_GLIDE);
            voice.add_to(
                frames,
                self.listener.gains(voice.source) * volume,
                ease_over(seconds),
            );
        }
        self.music.add_to(frames, self.volumes.music);
        self.effects.retain(|voice| !voice.is_over());
        self.loops
            .retain(|one| one.is_wanted || one.voice.gains.max_element() >= INAUDIBLE);
        for sample in frames.as_flattened_mut() {
            *sample = softly_limited(*sample);
        }
    }
}

/// A soft limiter: it leaves ordinary levels alone, and rounds off what would clip.
fn softly_limited(sample: f32) -> f32 {
    const KNEE: f32 = 0.7;
    let excess = sample.abs() - KNEE;
    if excess <= 0.0 {
        return sample;
    }
    (KNEE + (1.0 - KNEE) * (excess / (1.0 - KNEE)).tanh()).copysign(sample)
}

#[cfg(test)]
mod tests {
    use glam::{DVec3, dvec3};

    use super::*;

    const RATE: u32 = 1000;

    /// One second of a constant sample value.
    fn steady(level: f32) -> Arc<Clip> {
        Arc::new(Clip {
            rate: RATE / 2,
            samples: vec![level; RATE as usize / 2],
        })
    }

    fn run(mixer: &mut Mixer, count: usize) -> Vec<[f32; 2]> {
        let mut frames = vec![[9.0; 2]; count];
        mixer.fill(&mut frames);
        frames
    }

    fn heard(at: DVec3, yaw: f64) -> [f32; 2] {
        let mut mixer = Mixer::new(RATE);
        mixer.play(steady(0.25), Some(Emitter::new(at)));
        // The listener turns after the sound has begun.
        mixer.listener.yaw = yaw;
        run(&mut mixer, 200)[199]
    }

    #[test]
    fn a_sound_is_louder_in_the_nearer_ear() {
        let [left, right] = heard(dvec3(3.0, 0.0, 0.0), 0.0);
        assert!(right > 2.0 * left && left > 0.0);
        let [left, right] = heard(dvec3(0.0, 0.0, -3.0), -90.0);
        assert!(left > 2.0 * right);
        assert!(heard(DVec3::Z, 0.0)[0] < heard(DVec3::NEG_Z, 0.0)[0]);
    }

    #[test]
    fn a_sound_fades_with_distance_to_nothing() {
        let levels = [0.0, 8.0, 20.0, 50.0, 61.0].map(|far| heard(DVec3::NEG_Z * far, 0.0)[0]);
        assert!(levels.is_sorted_by(|near, far| near > far), "{levels:?}");
        assert_eq!((levels[0], levels[4]), (0.25, 0.0));
        assert_eq!(heard(DVec3::NAN, 0.0), [0.0; 2]);
    }

    #[test]
    fn a_clip_keeps_its_length_but_for_a_slight_change_of_pitch() {
        let mut mixer = Mixer::new(RATE);
        let lengths = [(); 8].map(|()| {
            mixer.play(steady(0.25), None);
            run(&mut mixer, 1200).partition_point(|frame| frame[0] > 0.0)
        });
        assert!(lengths.iter().all(|length| (955..1045).contains(length)));
        assert!(lengths.iter().any(|&length| length != lengths[0]));
    }

    #[test]
    fn a_din_drops_distant_voices_and_never_clips() {
        let mut mixer = Mixer::new(RATE);
        mixer.play(steady(0.9), None);
        for _ in 0..100 {
            mixer.play(steady(0.9), Some(Emitter::new(DVec3::X * 30.0)));
        }
        assert_eq!(mixer.effects.len(), MOST_VOICES);
        assert!(mixer.effects.iter().any(|voice| voice.source.is_none()));
        let frames = run(&mut mixer, 50);
        assert!(
            frames
                .as_flattened()
                .iter()
                .all(|sample| (0.9..=1.0).contains(sample))
        );
    }

    #[test]
    fn a_volley_is_not_many_times_as_loud() {
        let (mut mixer, clip) = (Mixer::new(RATE), steady(0.125));
        (0..9).for_each(|_| mixer.play(clip.clone(), None));
        assert_eq!(run(&mut mixer, 1), [[0.25; 2]]);
    }

    #[test]
    fn ambience_loops_at_its_own_volume_until_it_is_stopped() {
        let (mut mixer, clip) = (Mixer::new(RATE), steady(0.5));
        mixer.volumes = Volumes {
            effects: 0.0,
            ambience: 0.5,
            music: 0.0,
        };
        let ambience = [Loop {
            entity: None,
            clip,
            source: None,
        }];
        mixer.set_loops(&ambience);
        run(&mut mixer, 4000);
        mixer.set_loops(&ambience);
        mixer.play(steady(0.5), None);
        let frames = run(&mut mixer, 3000);
        assert!(frames.iter().all(|frame| (frame[0] - 0.25).abs() < 0.001));
        mixer.set_loops(&[]);
        assert!(run(&mut mixer, 5000)[0][0] > 0.2);
        assert_eq!(run(&mut mixer, 1), [[0.0; 2]]);
    }
}
