//! One clip as it plays.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::Vec2;

use super::listener::Emitter;
use crate::format::audio::Clip;

/// Hertz. A wall lets through what is lower.
const MUFFLED_CUTOFF: f32 = 600.0;

pub struct Voice {
    pub clip: Arc<Clip>,
    /// `None` is a non-positional sound.
    pub source: Option<Emitter>,
    /// In the clip's samples, as is the step from one frame to the next.
    pub position: f64,
    pub step: f64,
    pub is_looped: bool,
    /// Left and right.
    pub gains: Vec2,
    /// It follows the source's, as the gains follow what is wanted.
    muffling: f32,
    /// The state of a one-pole low-pass filter, and the share of each sample that enters it.
    low: f32,
    low_share: f32,
}

impl Voice {
    /// It is silent, until its gains are set or ease up. `rate` is the mixer's.
    pub fn new(clip: Arc<Clip>, source: Option<Emitter>, rate: u32) -> Self {
        Self {
            step: f64::from(clip.rate) / f64::from(rate),
            clip,
            source,
            position: 0.0,
            is_looped: false,
            gains: Vec2::ZERO,
            muffling: source.map_or(0.0, |source| source.muffling),
            low: 0.0,
            low_share: 1.0 - (-TAU * MUFFLED_CUTOFF / rate as f32).exp(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.position >= self.clip.samples.len() as f64
    }

    /// Mixes the voice into `frames`. Each frame moves its gains the share `ease` of the way to
    /// `wanted`.
    pub fn add_to(&mut self, frames: &mut [[f32; 2]], wanted: Vec2, ease: f32) {
        let samples = &self.clip.samples;
        let after_last = samples.first().filter(|_| self.is_looped).unwrap_or(&0.0);
        let wanted_muffling = self.source.map_or(0.0, |source| source.muffling);
        for frame in frames {
            let index = self.position as usize;
            let Some(sample) = samples.get(index) else {
                return;
            };
            let next = samples.get(index + 1).unwrap_or(after_last);
            let between = sample + (next - sample) * self.position.fract() as f32;
            self.low += (between - self.low) * self.low_share;
            self.muffling += (wanted_muffling - self.muffling) * ease;
            let heard = between + (self.low - between) * self.muffling;
            self.gains = self.gains.lerp(wanted, ease);
            *frame = (Vec2::from(*frame) + self.gains * heard).into();
            self.position += self.step;
            if self.is_looped {
                self.position %= samples.len() as f64;
            }
        }
    }

    /// The voice's priority when there are too many.
    pub fn importance(&self) -> f32 {
        let left = 1.0 - self.position / self.clip.samples.len() as f64;
        self.gains.max_element() * left as f32
    }
}
