//! Makes a tracker's sample from a sum of sines, with a loop that holds a whole number of each.

use std::f32::consts::TAU;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::sounds::wave::{RATE, Wave};

const MIDDLE_C_HERTZ: f32 = 261.6256;

pub struct Sample {
    /// From -1 to 1.
    pub points: Vec<f32>,
    pub loop_start: Option<usize>,
    /// The points a second at which it sounds middle C, or at which a drum sounds as it was made.
    pub rate: f32,
    pub envelope: Envelope,
}

/// Times are in seconds.
#[derive(Clone, Copy)]
pub enum Envelope {
    /// The sample dies away by itself.
    None,
    Struck {
        ring: f32,
    },
    Held {
        attack: f32,
        release: f32,
        has_vibrato: bool,
    },
}

/// One sine. It falls from `first` to `last` during the attack, the faster for a higher `fall`.
#[derive(Clone, Copy)]
pub struct Partial {
    /// To the note's frequency.
    pub ratio: f32,
    pub first: f32,
    pub last: f32,
    pub fall: f32,
}

impl Partial {
    pub fn steady(ratio: f32, level: f32) -> Self {
        Self {
            ratio,
            first: level,
            last: level,
            fall: 1.0,
        }
    }

    pub fn dying(ratio: f32, level: f32, fall: f32) -> Self {
        Self {
            ratio,
            first: level,
            last: 0.0,
            fall,
        }
    }

    pub fn settling(self, last: f32) -> Self {
        Self { last, ..self }
    }
}

/// The shape of a sample, counted in cycles of its note.
pub struct Cycles {
    /// Points in each. Four or more to a cycle of the highest partial keep a player's interpolation
    /// from being heard.
    pub points: usize,
    /// Those in which it rises from silence. The players have no ramp of their own.
    pub onset: f32,
    pub attack: usize,
    /// With none, the sample ends after its attack.
    pub looped: usize,
}

impl Cycles {
    pub fn sample(self, partials: impl IntoIterator<Item = Partial>, envelope: Envelope) -> Sample {
        let mut random = Pcg32::seed_from_u64(1);
        let mut points = vec![0.0; (self.attack + self.looped) * self.points];
        for partial in partials {
            self.add(partial, random.random(), &mut points);
        }
        Sample {
            points: Wave(points).peaking_at(1.0).0,
            loop_start: (self.looped > 0).then_some(self.attack * self.points),
            rate: MIDDLE_C_HERTZ * self.points as f32,
            envelope,
        }
    }

    /// `phase` is in turns.
    fn add(&self, partial: Partial, phase: f32, points: &mut [f32]) {
        let Partial {
            mut ratio,
            first,
            last,
            fall,
        } = partial;
        if last > 0.0 {
            ratio = (ratio * self.looped as f32).round() / self.looped as f32;
        }
        for (index, point) in points.iter_mut().enumerate() {
            let cycles = index as f32 / self.points as f32;
            let left = (1.0 - cycles / self.attack as f32).max(0.0).powf(fall);
            let level = (last + (first - last) * left) * (cycles / self.onset).min(1.0);
            *point += level * (TAU * (ratio * cycles + phase).fract()).sin();
        }
    }
}

/// Several players of one note: each harmonic has neighbours a little sharp and flat, as far as a
/// loop of `looped` cycles can hold them.
pub fn ensemble(harmonics: impl IntoIterator<Item = f32>, looped: usize) -> Vec<Partial> {
    /// Of the outermost neighbours, as a share of the frequency.
    const DETUNING: f32 = 0.005;
    let mut partials = Vec::new();
    for (level, number) in harmonics.into_iter().zip(1..) {
        let reach = (DETUNING * (number * looped) as f32).round() as i32;
        let level = level / ((2 * reach + 1) as f32).sqrt();
        for step in -reach..=reach {
            let weight = 1.0 - step.abs() as f32 / (reach as f32 + 0.5);
            partials.push(Partial::steady(
                number as f32 + step as f32 / looped as f32,
                level * weight,
            ));
        }
    }
    partials
}

pub fn drum(wave: Wave) -> Sample {
    Sample {
        points: wave.trimmed().peaking_at(1.0).0,
        loop_start: None,
        rate: RATE as f32,
        envelope: Envelope::None,
    }
}
