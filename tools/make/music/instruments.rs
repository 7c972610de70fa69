//! The band. A module holds only those that its piece plays.

use super::synthesis::{Cycles, Envelope, Partial, Sample, drum, ensemble};
use crate::sounds::wave::{Wave, noise, sine};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Instrument {
    Glass,
    Harp,
    Marimba,
    Flute,
    Horn,
    Strings,
    Choir,
    Drone,
    Bass,
    Motor,
    Kick,
    Snare,
    Tom,
    Hat,
    Shaker,
    Block,
    Anvil,
    Cymbal,
}

impl Instrument {
    pub fn sample(self) -> Sample {
        match self {
            Self::Glass => glass(),
            Self::Harp => harp(),
            Self::Marimba => marimba(),
            Self::Flute => flute(),
            Self::Horn => horn(),
            Self::Strings => section((1..=16).map(|number| (number as f32).powf(-1.15)), 0.35),
            Self::Choir => section(
                [1.0, 0.7, 0.55, 0.2, 0.05, 0.03, 0.03, 0.05, 0.09, 0.06],
                0.6,
            ),
            Self::Drone => drone(),
            Self::Bass => bass(),
            Self::Motor => motor(),
            Self::Kick => drum(kick()),
            Self::Snare => drum(snare()),
            Self::Tom => drum(tom()),
            Self::Hat => drum(noise(0.07, 3).above(&[6500.0]).struck()),
            Self::Shaker => drum(
                noise(0.09, 4)
                    .around(&[5500.0], 1.2)
                    .shaped(&[0.0, 1.0, 0.35, 0.1, 0.0]),
            ),
            Self::Block => drum(sine(0.06, &[1250.0]).struck().with(
                0.0,
                0.5,
                sine(0.03, &[2900.0]).struck(),
            )),
            Self::Anvil => drum(anvil()),
            Self::Cymbal => drum(
                noise(0.6, 7)
                    .above(&[3500.0])
                    .shaped(&[1.0, 0.5, 0.28, 0.15, 0.07, 0.02, 0.0])
                    .released(),
            ),
        }
    }
}

fn held(attack: f32, release: f32, has_vibrato: bool) -> Envelope {
    Envelope::Held {
        attack,
        release,
        has_vibrato,
    }
}

/// The first `count` harmonics, each from its number.
fn harmonics(count: u8, partial: impl Fn(f32) -> Partial) -> impl Iterator<Item = Partial> {
    (1..=count).map(f32::from).map(partial)
}

fn glass() -> Sample {
    let partials = [
        Partial::steady(1.0, 1.0),
        Partial::dying(2.0, 0.35, 1.0).settling(0.12),
        Partial::dying(3.0, 0.15, 1.5).settling(0.02),
        Partial::dying(4.0, 0.35, 2.0),
        Partial::dying(5.42, 0.2, 5.0),
        Partial::dying(6.8, 0.12, 9.0),
    ];
    let cycles = Cycles {
        points: 32,
        onset: 1.0,
        attack: 160,
        looped: 2,
    };
    cycles.sample(partials, Envelope::Struck { ring: 1.7 })
}

fn harp() -> Sample {
    let string = |number: f32| {
        Partial::dying(number, number.powf(-1.2), 0.6 * number).settling(number.powf(-3.0))
    };
    let cycles = Cycles {
        points: 64,
        onset: 0.6,
        attack: 70,
        looped: 2,
    };
    cycles.sample(harmonics(14, string), Envelope::Struck { ring: 1.0 })
}

fn marimba() -> Sample {
    let bar = [(1.0, 1.0, 3.5), (4.0, 0.45, 12.0), (9.9, 0.15, 40.0)];
    let cycles = Cycles {
        points: 48,
        onset: 0.5,
        attack: 120,
        looped: 0,
    };
    cycles.sample(
        bar.map(|(ratio, level, fall)| Partial::dying(ratio, level, fall)),
        Envelope::None,
    )
}

fn flute() -> Sample {
    let pipe = [
        (1.0, 0.8, 1.0),
        (2.0, 0.55, 0.3),
        (3.0, 0.3, 0.16),
        (4.0, 0.12, 0.05),
        (5.0, 0.08, 0.025),
    ];
    let pipe = pipe.map(|(ratio, first, last)| Partial::dying(ratio, first, 2.0).settling(last));
    let breath = harmonics(40, |number| {
        Partial::dying(1.5 + 0.131 * number, 0.012, 2.0)
    });
    let cycles = Cycles {
        points: 32,
        onset: 16.0,
        attack: 80,
        looped: 2,
    };
    cycles.sample(pipe.into_iter().chain(breath), held(0.0, 0.22, true))
}

/// Brass grows brighter as it speaks.
fn horn() -> Sample {
    let lips = |number: f32| {
        let level = number.powf(-0.7) * (-number / 7.0).exp();
        Partial::dying(number, level / number, 3.0).settling(level)
    };
    let cycles = Cycles {
        points: 64,
        onset: 6.0,
        attack: 50,
        looped: 2,
    };
    cycles.sample(harmonics(16, lips), held(0.0, 0.2, true))
}

/// Of many players, who swell over `attack` seconds.
fn section(harmonics: impl IntoIterator<Item = f32>, attack: f32) -> Sample {
    let cycles = Cycles {
        points: 56,
        onset: 2.0,
        attack: 2,
        looped: 200,
    };
    let partials = ensemble(harmonics, cycles.looped);
    cycles.sample(partials, held(attack, 0.9, false))
}

fn drone() -> Sample {
    let cycles = Cycles {
        points: 128,
        onset: 6.0,
        attack: 6,
        looped: 2,
    };
    let partial = |number: f32| Partial::steady(number, number.powf(-1.5));
    cycles.sample(harmonics(7, partial), held(0.0, 0.45, false))
}

fn bass() -> Sample {
    let string = |number: f32| Partial::dying(number, number.powf(-1.1), 0.8 + 0.5 * number);
    let cycles = Cycles {
        points: 128,
        onset: 0.25,
        attack: 36,
        looped: 0,
    };
    cycles.sample(harmonics(18, string), Envelope::None)
}

/// A sawtooth whose upper harmonics shut quickly, like a synthesiser's bass.
fn motor() -> Sample {
    let saw = |number: f32| Partial::dying(number, number.powf(-0.75), 0.9 + 0.12 * number);
    let cycles = Cycles {
        points: 256,
        onset: 0.15,
        attack: 14,
        looped: 0,
    };
    cycles.sample(harmonics(56, saw), Envelope::None)
}

fn kick() -> Wave {
    let body = sine(0.3, &[170.0, 62.0, 52.0, 48.0, 46.0, 45.0, 44.0])
        .struck()
        .driven(1.8);
    body.with(0.0, 0.2, noise(0.015, 1).around(&[2200.0], 0.8).struck())
}

fn snare() -> Wave {
    let wires = noise(0.24, 2)
        .around(&[3200.0, 2200.0], 0.5)
        .struck()
        .peaking_at(1.0);
    wires
        .with(0.0, 0.7, sine(0.13, &[240.0, 175.0]).struck())
        .driven(1.6)
}

fn tom() -> Wave {
    let head = sine(0.45, &[150.0, 104.0, 96.0, 92.0, 90.0]).struck();
    let overtone = sine(0.2, &[240.0, 165.0]).struck();
    head.with(0.0, 0.35, overtone)
        .with(0.0, 0.3, noise(0.06, 5).below(&[1800.0]).struck())
}

fn anvil() -> Wave {
    let modes = [
        (784.0, 0.3),
        (1245.0, 0.35),
        (2093.0, 0.25),
        (2890.0, 0.18),
        (4310.0, 0.1),
    ];
    let strike = noise(0.02, 6).above(&[2000.0]).struck();
    let ring = |wave: Wave, (hertz, seconds)| wave.with(0.0, 0.5, sine(seconds, &[hertz]).struck());
    modes.into_iter().fold(strike, ring)
}
