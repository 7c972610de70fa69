//! The synthesiser: sources, filters and envelopes, which are chained and layered.
//!
//! Times are in seconds and pitches in hertz. A *contour* is a list of values that are spread
//! evenly over a wave's length, so `&[800.0, 100.0]` is a fall and `&[440.0]` is steady.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// Samples a second.
pub const RATE: u32 = 22_050;
const HERTZ: f32 = RATE as f32;

#[derive(Clone, Default)]
pub struct Wave(pub Vec<f32>);

fn samples_in(seconds: f32) -> usize {
    (seconds * HERTZ).round() as usize
}

fn along(contour: &[f32], share: f32) -> f32 {
    let place = share * (contour.len() - 1) as f32;
    let from = contour[place as usize];
    let to = contour.get(place as usize + 1).unwrap_or(&from);
    from + (to - from) * place.fract()
}

/// The ear hears ratios, so pitches glide by octaves.
fn pitches(contour: &[f32], count: usize) -> impl Iterator<Item = f32> + use<> {
    let octaves: Vec<f32> = contour.iter().map(|pitch| pitch.log2()).collect();
    (0..count).map(move |index| along(&octaves, index as f32 / count as f32).exp2())
}

pub fn noise(seconds: f32, seed: u64) -> Wave {
    let mut random = Pcg32::seed_from_u64(seed);
    let samples = (0..samples_in(seconds)).map(|_| random.random_range(-1.0..1.0));
    Wave(samples.collect())
}

/// Single clicks at random times, about `per_second` of them.
pub fn crackle(seconds: f32, per_second: f32, seed: u64) -> Wave {
    let mut random = Pcg32::seed_from_u64(seed);
    noise(seconds, seed + 1).mapped(|_, sample| {
        let is_click = random.random_bool(f64::from(per_second / HERTZ));
        if is_click { sample } else { 0.0 }
    })
}

/// `cycle` gives the sample for a phase in radians and the pitch at that time.
fn oscillator(seconds: f32, contour: &[f32], cycle: impl Fn(f32, f32) -> f32) -> Wave {
    let mut phase = 0.0;
    let samples = pitches(contour, samples_in(seconds)).map(|pitch| {
        phase = (phase + TAU * pitch / HERTZ) % TAU;
        cycle(phase, pitch)
    });
    Wave(samples.collect())
}

pub fn sine(seconds: f32, contour: &[f32]) -> Wave {
    oscillator(seconds, contour, |phase, _| phase.sin())
}

/// Every harmonic: a motor or a voice.
pub fn saw(seconds: f32, contour: &[f32]) -> Wave {
    oscillator(seconds, contour, |phase, pitch| harmonics(phase, pitch, 1))
}

/// The odd harmonics: a buzzer.
pub fn square(seconds: f32, contour: &[f32]) -> Wave {
    oscillator(seconds, contour, |phase, pitch| harmonics(phase, pitch, 2))
}

/// Stops short of half the rate, above which a harmonic would fold back as a whistle.
fn harmonics(phase: f32, pitch: f32, step: usize) -> f32 {
    let numbers = (1..=(0.45 * HERTZ / pitch) as u32).step_by(step);
    numbers
        .map(|number| (phase * number as f32).sin() / number as f32)
        .sum()
}

impl Wave {
    pub fn peak(&self) -> f32 {
        self.0.iter().fold(0.0, |peak, next| next.abs().max(peak))
    }

    /// `change` is given the time and the sample.
    fn mapped(mut self, mut change: impl FnMut(f32, f32) -> f32) -> Self {
        for (index, sample) in self.0.iter_mut().enumerate() {
            *sample = change(index as f32 / HERTZ, *sample);
        }
        self
    }

    fn seconds(&self) -> f32 {
        self.0.len() as f32 / HERTZ
    }

    pub fn peaking_at(self, level: f32) -> Self {
        let gain = level / self.peak().max(f32::EPSILON);
        self.mapped(|_, sample| sample * gain)
    }

    /// Mixes in `layer` from the time `start`, with its peak at `level`.
    pub fn with(mut self, start: f32, level: f32, layer: Self) -> Self {
        let start = samples_in(start);
        let layer = layer.released().peaking_at(level);
        self.0.resize(self.0.len().max(start + layer.0.len()), 0.0);
        for (sample, added) in self.0[start..].iter_mut().zip(layer.0) {
            *sample += added;
        }
        self
    }

    /// Fades the very end, which would otherwise click.
    pub fn released(self) -> Self {
        const FADE: f32 = 0.008;
        let end = self.seconds();
        self.mapped(|time, sample| sample * ((end - time) / FADE).min(1.0))
    }

    /// Starts at once and dies away by 50 dB over its length.
    pub fn struck(self) -> Self {
        const ATTACK: f32 = 0.001;
        let decay = 5.75 / self.seconds();
        self.mapped(|time, sample| sample * (time / ATTACK).min(1.0) * (-decay * time).exp())
    }

    pub fn shaped(self, loudness: &[f32]) -> Self {
        let length = self.seconds();
        self.mapped(|time, sample| sample * along(loudness, time / length))
    }

    /// Pulses at the rates of `contour`. A `depth` of 1 is silent between pulses.
    pub fn throbbing(self, contour: &[f32], depth: f32) -> Self {
        let mut pulse = sine(self.seconds(), contour).0.into_iter();
        self.mapped(|_, sample| sample * (1.0 - depth * (0.5 - 0.5 * pulse.next().unwrap_or(0.0))))
    }

    /// Overdrives, which makes a sound dense and loud.
    pub fn driven(self, gain: f32) -> Self {
        self.peaking_at(gain).mapped(|_, sample| sample.tanh())
    }

    pub fn below(self, cutoff: &[f32]) -> Self {
        self.filtered(cutoff, 0.8, |[low, _, _]| low)
    }

    /// A resonance, which rings for longer the greater its `sharpness`.
    pub fn around(self, centre: &[f32], sharpness: f32) -> Self {
        self.filtered(centre, sharpness, |[_, band, _]| band)
    }

    pub fn above(self, cutoff: &[f32]) -> Self {
        self.filtered(cutoff, 0.7, |[_, _, high]| high)
    }

    /// A state-variable filter, which stays stable while it is swept.
    fn filtered(mut self, contour: &[f32], sharpness: f32, pick: fn([f32; 3]) -> f32) -> Self {
        let (mut band_state, mut low_state) = (0.0, 0.0);
        for (pitch, sample) in pitches(contour, self.0.len()).zip(&mut self.0) {
            let gain = (PI * pitch / HERTZ).tan();
            let feedback = gain + 1.0 / sharpness;
            let high = (*sample - feedback * band_state - low_state) / (1.0 + gain * feedback);
            let band = gain * high + band_state;
            let low = gain * band + low_state;
            (band_state, low_state) = (band + gain * high, low + gain * band);
            *sample = pick([low, band, high]);
        }
        self
    }

    /// Adds the echoes of a stone room, which last for `tail` and peak at `share` of the sound.
    pub fn in_room(self, tail: f32, share: f32) -> Self {
        let walls = crackle(tail, 1500.0, 99).struck();
        let mut echoes = vec![0.0; self.0.len() + walls.0.len()];
        for (delay, gain) in walls.0.iter().enumerate().filter(|(_, gain)| **gain != 0.0) {
            for (echo, sample) in echoes[delay..].iter_mut().zip(&self.0) {
                *echo += gain * sample;
            }
        }
        let level = share * self.peak();
        self.with(0.015, level, Self(echoes).below(&[3500.0, 900.0]))
    }

    /// A seamless loop of `length`, in which what follows that time fades into the start.
    pub fn looped(mut self, length: f32) -> Self {
        let overhang = self.0.split_off(samples_in(length));
        for (index, (sample, late)) in self.0.iter_mut().zip(&overhang).enumerate() {
            let (rising, falling) = (FRAC_PI_2 * index as f32 / overhang.len() as f32).sin_cos();
            *sample = *sample * rising + late * falling;
        }
        self
    }

    /// Mixes a layer of the same length into a loop, with no fade at its end.
    pub fn over(self, level: f32, layer: Self) -> Self {
        let mut added = layer.peaking_at(level).0.into_iter();
        self.mapped(|_, sample| sample + added.next().unwrap_or(0.0))
    }

    /// Drops the end that is too quiet to hear.
    pub fn trimmed(mut self) -> Self {
        let audible = self.peak() * 0.004;
        let last = self.0.iter().rposition(|sample| sample.abs() > audible);
        self.0.truncate(last.unwrap_or(0) + 1);
        self.released()
    }
}
