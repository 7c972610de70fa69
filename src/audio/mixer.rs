//! Mixes the playing sounds to stereo, with attenuation and panning. It needs no audio device.

use std::sync::Arc;

use glam::{DVec3, Vec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::format::wav::Clip;
use crate::geom::yaw_rotation;

const MOST_VOICES: usize = 24;
/// The most copies of one clip that start together. More would only make one sound too loud.
const MOST_IN_UNISON: usize = 2;
/// Metres: a sound is at full strength within the first, and is not heard beyond the second.
const NEAR: f64 = 4.0;
const FAR: f64 = 60.0;
/// The share by which a pitch may differ, so that a repeated sound does not grate.
const PITCH_SPREAD: f64 = 0.04;
/// Seconds over which a change of gain is spread, so that it does not click.
const GLIDE: f32 = 0.01;
/// Seconds in which one ambience gives way to the next.
const CROSS_FADE: f32 = 0.4;

/// Each is from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    pub effects: f32,
    pub ambience: f32,
}

pub struct Mixer {
    pub volumes: Volumes,
    pub listener: Listener,
    /// Frames a second.
    rate: u32,
    effects: Vec<Voice>,
    ambience: Option<Voice>,
    /// The previous ambience, while it fades out.
    fading: Option<Voice>,
    random: Pcg32,
}

#[derive(Clone, Copy, Default)]
pub struct Listener {
    pub at: DVec3,
    pub yaw: f64,
}

struct Voice {
    clip: Arc<Clip>,
    /// `None` is a non-positional sound.
    at: Option<DVec3>,
    /// In the clip's samples, as is the step from one frame to the next.
    position: f64,
    step: f64,
    is_looped: bool,
    /// Left and right.
    gains: Vec2,
}

impl Listener {
    /// For the left ear and the right.
    fn gains(&self, at: Option<DVec3>) -> Vec2 {
        /// The far ear still hears something.
        const WIDTH: f64 = 0.85;
        /// How much quieter a sound is from straight behind.
        const SHADOW: f64 = 0.2;
        let Some(at) = at else {
            return Vec2::ONE;
        };
        let offset = yaw_rotation(-self.yaw) * (at - self.at);
        let distance = offset.length();
        if !distance.is_finite() {
            return Vec2::ZERO;
        }
        // Panning fades out within a metre, so that a very near sound does not jump between the
        // ears.
        let direction = offset / distance.max(1.0);
        let nearness = (NEAR / distance.max(NEAR)).powf(0.7) * (1.0 - (distance / FAR).powi(2));
        let strength = nearness.max(0.0) * (1.0 - SHADOW * direction.z.max(0.0));
        let ear = |side: f64| (strength * (1.0 + side * WIDTH * direction.x).sqrt()) as f32;
        Vec2::new(ear(-1.0), ear(1.0))
    }
}

impl Voice {
    fn is_over(&self) -> bool {
        self.position >= self.clip.samples.len() as f64
    }

    /// Mixes the voice into `frames`. Each frame moves its gains the share `ease` of the way to
    /// `wanted`.
    fn add_to(&mut self, frames: &mut [[f32; 2]], wanted: Vec2, ease: f32) {
        let samples = &self.clip.samples;
        let after_last = samples.first().filter(|_| self.is_looped).unwrap_or(&0.0);
        for frame in frames {
            let index = self.position as usize;
            let Some(sample) = samples.get(index) else {
                return;
            };
            let next = samples.get(index + 1).unwrap_or(after_last);
            let between = sample + (next - sample) * self.position.fract() as f32;
            self.gains = self.gains.lerp(wanted, ease);
            *frame = (Vec2::from(*frame) + self.gains * between).into();
            self.position += self.step;
            if self.is_looped {
                self.position %= samples.len() as f64;
            }
        }
    }

    /// The voice's priority when there are too many.
    fn importance(&self) -> f32 {
        let left = 1.0 - self.position / self.clip.samples.len() as f64;
        self.gains.max_element() * left as f32
    }
}

impl Mixer {
    pub fn new(rate: u32) -> Self {
        Self {
            volumes: Volumes {
                effects: 1.0,
                ambience: 1.0,
            },
            listener: Listener::default(),
            rate,
            effects: Vec::with_capacity(MOST_VOICES + 1),
            ambience: None,
            fading: None,
            random: Pcg32::seed_from_u64(0),
        }
    }

    fn voice(&self, clip: Arc<Clip>) -> Voice {
        Voice {
            step: f64::from(clip.rate) / f64::from(self.rate),
            clip,
            at: None,
            position: 0.0,
            is_looped: false,
            gains: Vec2::ZERO,
        }
    }

    /// With too many playing, the one that matters least is dropped, which may be this one.
    pub fn play(&mut self, clip: Arc<Clip>, at: Option<DVec3>) {
        let gains = self.listener.gains(at) * self.volumes.effects;
        if gains == Vec2::ZERO {
            return;
        }
        let mut voice = Voice {
            at,
            gains,
            ..self.voice(clip.clone())
        };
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

    /// Asking for the loop that is already playing changes nothing.
    pub fn set_ambience(&mut self, clip: Option<Arc<Clip>>) {
        let playing = self.ambience.as_ref().map(|voice| Arc::as_ptr(&voice.clip));
        if playing == clip.as_ref().map(Arc::as_ptr) {
            return;
        }
        self.fading = self.ambience.take().or(self.fading.take());
        self.ambience = clip.map(|clip| Voice {
            is_looped: true,
            ..self.voice(clip)
        });
    }

    pub fn fill(&mut self, frames: &mut [[f32; 2]]) {
        const INAUDIBLE: f32 = 1e-4;
        let ease_over = |seconds: f32| 1.0 / (seconds * self.rate as f32);
        frames.fill([0.0; 2]);
        for voice in &mut self.effects {
            let wanted = self.listener.gains(voice.at) * self.volumes.effects;
            voice.add_to(frames, wanted, ease_over(GLIDE));
        }
        let loops = [
            (&mut self.ambience, self.volumes.ambience),
            (&mut self.fading, 0.0),
        ];
        for (voice, volume) in loops {
            if let Some(voice) = voice {
                voice.add_to(frames, Vec2::splat(volume), ease_over(CROSS_FADE));
            }
        }
        self.effects.retain(|voice| !voice.is_over());
        self.fading.take_if(|voice| voice.gains.x < INAUDIBLE);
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
    use glam::dvec3;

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
        mixer.play(steady(0.25), Some(at));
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
            mixer.play(steady(0.9), Some(DVec3::X * 30.0));
        }
        assert_eq!(mixer.effects.len(), MOST_VOICES);
        assert!(mixer.effects.iter().any(|voice| voice.at.is_none()));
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
        };
        mixer.set_ambience(Some(clip.clone()));
        run(&mut mixer, 4000);
        mixer.set_ambience(Some(clip));
        mixer.play(steady(0.5), None);
        let frames = run(&mut mixer, 3000);
        assert!(frames.iter().all(|frame| (frame[0] - 0.25).abs() < 0.001));
        mixer.set_ambience(None);
        assert!(run(&mut mixer, 5000)[0][0] > 0.2);
        assert_eq!(run(&mut mixer, 1), [[0.0; 2]]);
    }
}
