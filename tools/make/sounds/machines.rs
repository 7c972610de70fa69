//! The enemies. Each has a register of its own, and each signal rises towards the attack.

use super::voices::{clang, click, debris, hiss, mix, motor, thump, vowel};
use super::wave::{Wave, crackle, noise, saw, sine, square};

pub const SWELL: &[f32] = &[0.0, 0.5, 0.7, 0.85, 1.0, 1.0];
pub const HELD: &[f32] = &[0.0, 1.0, 1.0, 1.0, 1.0, 0.9, 0.6, 0.0];

/// Two barked syllables from a worn loudspeaker.
pub fn grunt_alert() -> Wave {
    let first = vowel(0.17, &[98.0], &[400.0, 700.0], &[1900.0, 1300.0]);
    let second = vowel(
        0.34,
        &[131.0, 131.0, 110.0],
        &[750.0, 450.0],
        &[1150.0, 850.0],
    );
    mix()
        .with(0.0, 0.5, click(1800.0))
        .with(0.03, 0.9, first.shaped(HELD))
        .with(0.23, 1.0, second.shaped(HELD))
        .throbbing(&[55.0], 0.6)
        .driven(3.5)
        .in_room(0.4, 0.2)
}

pub fn grunt_signal() -> Wave {
    let charge = square(0.45, &[260.0, 1250.0]).throbbing(&[14.0, 44.0], 0.7);
    mix()
        .with(0.0, 0.9, clang(0.09, 560.0))
        .with(0.03, 0.8, charge.below(&[3500.0]).shaped(SWELL))
        .with(0.03, 0.25, hiss(0.45, &[1500.0, 5000.0]).shaped(SWELL))
}

pub fn grunt_attack() -> Wave {
    mix()
        .with(0.0, 1.0, saw(0.3, &[1500.0, 300.0, 110.0]).struck())
        .with(0.0, 0.8, hiss(0.18, &[2500.0, 600.0]).struck())
        .with(0.0, 0.8, thump(0.2, 200.0))
        .driven(3.0)
        .in_room(0.35, 0.2)
}

/// A two-stroke engine that coughs and catches.
pub fn mower_alert() -> Wave {
    let revs = [16.0, 24.0, 70.0, 88.0, 58.0];
    let exhaust = noise(0.85, 30).below(&[1500.0]).throbbing(&revs, 1.0);
    mix()
        .with(0.0, 0.5, hiss(0.15, &[700.0, 2400.0]).shaped(SWELL))
        .with(0.1, 1.0, motor(0.85, &revs, 520.0).shaped(HELD))
        .with(0.1, 0.5, exhaust.shaped(HELD))
        .driven(3.0)
}

pub fn mower_signal() -> Wave {
    let blade = sine(0.45, &[900.0, 2900.0]).throbbing(&[30.0, 110.0], 0.8);
    mix()
        .with(0.0, 1.0, motor(0.45, &[55.0, 165.0], 750.0).shaped(SWELL))
        .with(0.0, 0.35, blade.shaped(SWELL))
        .driven(2.5)
}

pub fn mower_attack() -> Wave {
    let grinding = noise(0.4, 31).around(&[3300.0, 2300.0], 6.0);
    mix()
        .with(0.0, 0.8, clang(0.25, 690.0))
        .with(
            0.0,
            1.0,
            grinding
                .throbbing(&[75.0, 40.0], 0.9)
                .shaped(&[1.0, 0.7, 0.0]),
        )
        .with(
            0.0,
            0.8,
            motor(0.45, &[165.0, 75.0], 700.0).shaped(&[1.0, 0.8, 0.0]),
        )
        .driven(3.0)
}

pub fn wasp_alert() -> Wave {
    let wings = motor(0.65, &[190.0, 290.0, 240.0, 330.0, 260.0], 2100.0);
    let chirp = || sine(0.07, &[2300.0, 3400.0]).shaped(HELD);
    mix()
        .with(0.0, 1.0, wings.throbbing(&[27.0], 0.4).shaped(HELD))
        .with(0.05, 0.4, chirp())
        .with(0.16, 0.4, chirp())
}

pub fn wasp_signal() -> Wave {
    let pips = sine(0.42, &[1900.0, 3300.0]).throbbing(&[11.0, 30.0], 1.0);
    mix()
        .with(0.0, 0.8, motor(0.42, &[280.0, 560.0], 2400.0).shaped(SWELL))
        .with(0.0, 0.7, pips.shaped(SWELL))
}

pub fn wasp_attack() -> Wave {
    mix()
        .with(0.0, 0.8, click(3600.0))
        .with(0.0, 1.0, square(0.2, &[3000.0, 900.0, 600.0]).struck())
        .with(0.0, 0.7, hiss(0.28, &[6500.0, 2000.0]).struck())
        .driven(1.8)
}

pub fn pain() -> Wave {
    let stutter = square(0.2, &[620.0, 800.0, 330.0]).throbbing(&[42.0], 1.0);
    mix()
        .with(0.0, 1.0, clang(0.3, 390.0))
        .with(0.02, 0.4, stutter.shaped(&[1.0, 0.8, 0.0]))
        .with(0.0, 0.4, crackle(0.25, 700.0, 32).above(&[2500.0]).struck())
        .driven(2.0)
}

/// It bursts, winds down, and lands in pieces.
pub fn death() -> Wave {
    let winding_down = motor(0.95, &[420.0, 150.0, 34.0], 900.0).throbbing(&[30.0, 7.0], 0.6);
    mix()
        .with(0.0, 1.0, noise(0.35, 33).below(&[6000.0, 500.0]).struck())
        .with(0.0, 0.8, thump(0.35, 160.0))
        .with(0.0, 0.7, clang(0.5, 270.0))
        .with(0.03, 0.4, winding_down.shaped(&[1.0, 0.6, 0.0]))
        .driven(2.8)
        .with(0.42, 0.55, clang(0.3, 350.0))
        .with(0.63, 0.35, clang(0.25, 520.0))
        .with(0.3, 0.3, debris(0.9, 1300.0))
        .in_room(0.5, 0.2)
}
