//! The sprayer, the warden, the pruner and the head gardener, and the lance. Each signal lasts as
//! long as its warning does, and rises towards the attack.

use super::Sound;
use super::machines::{HELD, SWELL};
use super::voices::{bubble, chimes, clang, click, debris, hiss, mix, motor, thump, vowel};
use super::wave::{Wave, crackle, noise, saw, sine, square};

pub const ALL: &[Sound] = &[
    ("lance", 0.85, lance),
    ("splat", 0.65, splat),
    ("sprayer_alert", 0.65, sprayer_alert),
    ("sprayer_signal", 0.65, sprayer_signal),
    ("sprayer_attack", 0.7, sprayer_attack),
    ("warden_alert", 0.6, warden_alert),
    ("warden_signal", 0.65, warden_signal),
    ("warden_attack", 0.8, warden_attack),
    ("warden_shield", 0.6, warden_shield),
    ("pruner_alert", 0.65, pruner_alert),
    ("pruner_signal", 0.7, pruner_signal),
    ("pruner_attack", 0.9, pruner_attack),
    ("gardener_alert", 0.9, gardener_alert),
    ("gardener_signal", 0.75, gardener_signal),
    ("gardener_attack", 0.8, gardener_attack),
    ("gardener_stamp_signal", 0.85, gardener_stamp_signal),
    ("gardener_stamp", 0.95, gardener_stamp),
    ("gardener_summon", 0.75, gardener_summon),
    ("gardener_phase", 0.9, gardener_phase),
    ("gardener_shield", 0.5, gardener_shield),
    ("gardener_death", 0.95, gardener_death),
];

/// A discharge, and then the coil winds up again.
fn lance() -> Wave {
    let arc = saw(0.55, &[2400.0, 420.0, 180.0, 120.0]).throbbing(&[90.0, 50.0], 0.6);
    let recharge = sine(0.6, &[500.0, 2200.0]).shaped(&[0.0, 0.6, 1.0, 0.0]);
    mix()
        .with(0.0, 1.0, arc.struck())
        .with(0.0, 0.9, thump(0.35, 190.0))
        .with(0.0, 0.6, crackle(0.5, 2500.0, 40).above(&[2000.0]).struck())
        .driven(3.5)
        .in_room(0.6, 0.25)
        .with(0.5, 0.08, recharge)
}

/// Bubbles that come evenly over `seconds`, each `rise` times the pitch of the last.
fn bubbles(seconds: f32, count: u8, pitch: f32, rise: f32) -> Wave {
    (0..count).fold(mix(), |wave, number| {
        let wobble = [1.0, 1.3, 0.85][usize::from(number % 3)];
        let start = seconds * f32::from(number) / f32::from(count);
        wave.with(
            start,
            1.0,
            bubble(pitch * wobble * rise.powi(number.into())),
        )
    })
}

fn splat() -> Wave {
    mix()
        .with(
            0.0,
            1.0,
            noise(0.2, 41).around(&[1600.0, 350.0], 3.0).struck(),
        )
        .with(0.0, 0.6, thump(0.14, 190.0))
        .with(0.06, 0.3, bubbles(0.4, 6, 520.0, 0.95))
        .with(
            0.05,
            0.25,
            hiss(0.9, &[6000.0, 4500.0]).shaped(&[1.0, 0.6, 0.3, 0.0]),
        )
}

/// A breath through a mask, and a gargle.
fn sprayer_alert() -> Wave {
    let gargle = vowel(0.5, &[85.0, 120.0, 75.0], &[350.0, 520.0], &[800.0, 1000.0]);
    mix()
        .with(0.0, 0.5, hiss(0.28, &[700.0, 1500.0]).shaped(HELD))
        .with(0.28, 1.0, gargle.throbbing(&[19.0], 0.9).shaped(HELD))
        .with(0.3, 0.5, bubbles(0.5, 8, 260.0, 1.04))
        .driven(2.0)
}

fn sprayer_signal() -> Wave {
    let pump = hiss(0.7, &[600.0, 2600.0]).throbbing(&[5.0, 9.0], 1.0);
    mix()
        .with(0.0, 0.6, pump.shaped(SWELL))
        .with(0.0, 1.0, bubbles(0.62, 12, 220.0, 1.12))
        .driven(1.8)
}

fn sprayer_attack() -> Wave {
    mix()
        .with(0.0, 1.0, sine(0.2, &[130.0, 420.0, 520.0]).struck())
        .with(
            0.0,
            0.8,
            noise(0.25, 42).around(&[300.0, 900.0], 7.0).struck(),
        )
        .with(0.03, 0.35, hiss(0.35, &[3500.0, 1500.0]).struck())
        .driven(2.5)
}

/// Two blasts on a keeper's whistle.
fn warden_alert() -> Wave {
    let blast = |seconds| {
        let note = sine(seconds, &[2050.0, 2250.0, 2200.0]).over(0.3, hiss(seconds, &[2200.0]));
        note.throbbing(&[34.0], 0.7).shaped(HELD)
    };
    mix()
        .with(0.0, 0.8, clang(0.3, 170.0))
        .with(0.08, 0.7, blast(0.14))
        .with(0.28, 0.8, blast(0.42))
        .in_room(0.4, 0.2)
}

/// Three bolts are drawn, each higher than the last.
fn warden_signal() -> Wave {
    mix()
        .with(0.0, 0.8, clang(0.14, 300.0))
        .with(0.18, 0.9, clang(0.14, 400.0))
        .with(0.36, 1.0, clang(0.16, 535.0))
        .with(0.0, 0.5, motor(0.6, &[60.0, 130.0], 420.0).shaped(SWELL))
        .driven(2.0)
}

fn warden_attack() -> Wave {
    mix()
        .with(
            0.0,
            1.0,
            noise(0.35, 43).below(&[5000.0, 700.0, 300.0]).struck(),
        )
        .with(0.0, 0.9, thump(0.3, 140.0))
        .with(0.01, 0.5, clang(0.4, 210.0))
        .driven(3.5)
        .in_room(0.4, 0.2)
}

/// Low and dull, where a hit is high and bright.
fn warden_shield() -> Wave {
    mix()
        .with(0.0, 1.0, clang(0.4, 235.0).below(&[2500.0]))
        .with(0.01, 0.25, sine(0.25, &[3200.0, 1700.0]).struck())
}

/// Two snips, and a heron's croak.
fn pruner_alert() -> Wave {
    let snip = || {
        hiss(0.07, &[3000.0, 6500.0])
            .shaped(SWELL)
            .with(0.06, 1.0, clang(0.1, 1900.0))
    };
    let croak = vowel(0.3, &[330.0, 390.0, 250.0], &[900.0], &[2300.0, 1700.0]);
    mix()
        .with(0.0, 0.8, snip())
        .with(0.16, 0.8, snip())
        .with(0.34, 1.0, croak.throbbing(&[48.0], 0.8).shaped(HELD))
        .driven(2.0)
        .in_room(0.5, 0.25)
}

/// Pips that quicken until they run together, so that the shot can be timed by ear.
fn pruner_signal() -> Wave {
    let pips = square(1.6, &[880.0, 990.0, 1760.0]).throbbing(&[3.0, 7.0, 32.0], 1.0);
    mix()
        .with(0.0, 0.7, click(2400.0))
        .with(0.0, 1.0, pips.below(&[4000.0]).shaped(&[0.6, 0.7, 1.0]))
        .with(0.0, 0.3, sine(1.6, &[220.0, 880.0]).shaped(SWELL))
}

fn pruner_attack() -> Wave {
    mix()
        .with(0.0, 1.0, hiss(0.12, &[7000.0, 1800.0]).struck())
        .with(0.0, 0.7, clang(0.3, 1650.0))
        .with(0.0, 0.7, thump(0.22, 240.0))
        .driven(5.0)
        .in_room(0.9, 0.35)
}

/// A works hooter: two notes a tritone apart.
fn hooter(seconds: f32, contour: &[f32]) -> Wave {
    let upper: Vec<f32> = contour.iter().map(|pitch| pitch * 1.414).collect();
    motor(seconds, contour, 380.0).over(2.0, motor(seconds, &upper, 620.0))
}

/// The under-gardener's bark, an octave down.
fn gardener_alert() -> Wave {
    let first = vowel(0.45, &[49.0, 55.0], &[300.0, 520.0], &[1400.0, 950.0]);
    let second = vowel(1.0, &[65.0, 65.0, 46.0], &[600.0, 330.0], &[900.0, 620.0]);
    mix()
        .with(0.0, 0.7, clang(0.7, 110.0))
        .with(0.1, 0.9, first.shaped(HELD))
        .with(0.62, 1.0, second.shaped(HELD))
        .with(0.62, 0.4, hooter(1.0, &[65.0, 65.0, 46.0]).shaped(HELD))
        .driven(4.0)
        .in_room(0.9, 0.3)
}

fn gardener_signal() -> Wave {
    let charge = square(0.8, &[110.0, 620.0]).throbbing(&[9.0, 36.0], 0.7);
    mix()
        .with(0.0, 0.9, clang(0.2, 250.0))
        .with(0.03, 0.9, charge.below(&[2400.0]).shaped(SWELL))
        .with(0.03, 0.3, hiss(0.8, &[700.0, 3500.0]).shaped(SWELL))
        .driven(2.0)
}

fn gardener_attack() -> Wave {
    mix()
        .with(0.0, 1.0, saw(0.35, &[800.0, 170.0, 60.0]).struck())
        .with(0.0, 0.8, hiss(0.25, &[1800.0, 400.0]).struck())
        .with(0.0, 1.0, thump(0.3, 140.0))
        .driven(3.5)
        .in_room(0.4, 0.2)
}

/// A ratchet winds the rammer up.
fn gardener_stamp_signal() -> Wave {
    let ratchet = (0..9_u8).map(f32::from).fold(mix(), |wave, tooth| {
        wave.with(0.1 * tooth, 1.0, clang(0.09, 330.0 + 45.0 * tooth))
    });
    mix()
        .with(0.0, 1.0, ratchet)
        .with(0.0, 0.8, motor(1.0, &[38.0, 115.0], 300.0).shaped(SWELL))
        .driven(2.5)
}

fn gardener_stamp() -> Wave {
    let rumble = noise(1.6, 44)
        .below(&[900.0, 260.0, 140.0])
        .throbbing(&[18.0, 11.0], 0.6);
    mix()
        .with(0.0, 1.0, thump(0.8, 120.0))
        .with(0.0, 0.6, clang(0.6, 140.0))
        .with(0.02, 0.6, rumble.shaped(&[1.0, 0.7, 0.4, 0.0]))
        .driven(4.0)
        .with(0.15, 0.15, debris(0.8, 700.0))
}

/// A hand bell calls the staff.
fn gardener_summon() -> Wave {
    chimes(&[784.0, 740.0, 784.0, 740.0, 784.0, 1047.0], 0.15, 0.7)
        .driven(1.8)
        .in_room(0.6, 0.3)
}

fn gardener_phase() -> Wave {
    mix()
        .with(0.0, 0.8, clang(0.8, 125.0))
        .with(
            0.05,
            1.0,
            hooter(1.7, &[70.0, 110.0, 110.0, 110.0, 98.0]).shaped(HELD),
        )
        .with(0.05, 0.35, hiss(1.7, &[2000.0, 4500.0]).shaped(HELD))
        .driven(3.0)
        .in_room(0.9, 0.3)
}

fn gardener_shield() -> Wave {
    let buzz = square(0.25, &[340.0, 170.0])
        .throbbing(&[60.0], 0.8)
        .below(&[2000.0]);
    mix()
        .with(0.0, 1.0, buzz.struck())
        .with(0.0, 0.6, sine(0.3, &[1300.0, 1900.0]).struck())
}

/// The hooter runs down while the boiler bursts in stages.
fn gardener_death() -> Wave {
    let burst = |seed| noise(0.9, seed).below(&[5000.0, 500.0, 150.0]).struck();
    let running_down = hooter(2.8, &[120.0, 90.0, 50.0, 24.0]).shaped(&[1.0, 0.8, 0.5, 0.0]);
    mix()
        .with(0.0, 1.0, burst(45))
        .with(0.0, 0.5, running_down)
        .with(0.45, 0.8, burst(46))
        .with(0.9, 0.9, thump(1.0, 100.0))
        .with(0.9, 0.6, clang(1.2, 105.0))
        .with(1.5, 0.4, clang(0.8, 160.0))
        .driven(3.5)
        .with(0.8, 0.25, debris(2.0, 800.0))
        .in_room(0.9, 0.3)
}
