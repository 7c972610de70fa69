//! The building: its mechanisms, and the loops of its air.

use super::voices::{bubble, clang, click, hiss, mix, motor, thump};
use super::wave::{Wave, crackle, noise, sine, square};

const RUNNING: &[f32] = &[0.0, 0.9, 1.0, 1.0, 1.0, 0.8, 0.0];
/// Seconds: the length of each loop, and that with the overhang which fades into its start.
const LOOP: f32 = 6.0;
const WITH_OVERHANG: f32 = 7.0;

fn rollers(seconds: f32, contour: &[f32]) -> Wave {
    let rumble = noise(seconds, 40).below(&[380.0]).throbbing(&[13.0], 0.5);
    let drive = motor(seconds, contour, 480.0).peaking_at(1.0);
    drive.over(0.9, rumble).shaped(RUNNING)
}

pub fn door_open() -> Wave {
    mix()
        .with(0.0, 0.9, clang(0.2, 240.0))
        .with(0.03, 0.5, hiss(0.55, &[4800.0, 2400.0]).struck())
        .with(0.08, 0.65, rollers(0.8, &[55.0, 88.0, 96.0, 90.0]))
        .in_room(0.4, 0.2)
}

pub fn door_close() -> Wave {
    mix()
        .with(0.0, 0.55, rollers(0.65, &[90.0, 86.0, 58.0]))
        .with(0.56, 1.0, thump(0.3, 125.0))
        .with(0.56, 0.6, clang(0.35, 175.0))
        .with(0.66, 0.25, click(1500.0))
        .in_room(0.5, 0.25)
}

pub fn door_swing() -> Wave {
    let hinge = square(0.65, &[34.0, 52.0, 71.0, 58.0]).around(&[900.0, 1350.0, 1100.0], 9.0);
    mix()
        .with(0.0, 0.7, click(1300.0))
        .with(0.02, 0.6, clang(0.15, 330.0))
        .with(0.1, 0.7, hinge.peaking_at(1.0).shaped(RUNNING))
        .in_room(0.4, 0.2)
}

pub fn climb() -> Wave {
    mix()
        .with(0.0, 0.8, thump(0.08, 190.0))
        .with(0.0, 0.6, clang(0.18, 520.0))
}

pub fn push() -> Wave {
    mix()
        .with(0.0, 1.0, thump(0.25, 110.0))
        .with(0.0, 0.7, hiss(0.55, &[900.0, 4200.0]).struck())
        .with(0.0, 0.4, sine(0.35, &[160.0, 620.0]).struck())
}

pub fn teleport() -> Wave {
    let sweep = |from: f32| sine(0.55, &[from, 4.0 * from, 3.0 * from]).throbbing(&[34.0], 0.6);
    mix()
        .with(0.0, 0.6, sweep(220.0).struck())
        .with(0.04, 0.4, sweep(331.0).struck())
        .with(0.0, 0.3, hiss(0.4, &[6000.0, 1500.0]).struck())
        .in_room(0.5, 0.3)
}

pub fn locked() -> Wave {
    let buzz = |seconds, pitch| square(seconds, &[pitch]).below(&[1300.0]).shaped(RUNNING);
    mix()
        .with(0.0, 1.0, clang(0.1, 310.0))
        .with(0.06, 0.6, buzz(0.13, 156.0))
        .with(0.22, 0.6, buzz(0.24, 117.0))
}

pub fn lift() -> Wave {
    let chain = crackle(1.5, 40.0, 41).around(&[1250.0], 14.0);
    mix()
        .with(0.0, 0.8, thump(0.25, 130.0))
        .with(0.0, 0.6, clang(0.3, 200.0))
        .with(0.05, 0.8, rollers(1.6, &[36.0, 62.0, 66.0, 66.0, 50.0]))
        .with(0.1, 0.25, chain.shaped(RUNNING))
}

pub fn switch() -> Wave {
    let current = motor(0.35, &[100.0], 900.0).shaped(&[1.0, 0.5, 0.0]);
    mix()
        .with(0.0, 0.5, click(1900.0))
        .with(0.07, 1.0, clang(0.14, 430.0))
        .with(0.07, 0.7, thump(0.12, 220.0))
        .with(0.1, 0.25, current)
        .in_room(0.3, 0.15)
}

/// Gusts, a whistle through broken panes, and leaves.
pub fn wind() -> Wave {
    let gusts = [0.55, 0.8, 1.0, 0.6, 0.45, 0.85, 0.55, 0.8];
    let following = |pitch: f32| gusts.map(|gust| pitch * (0.4 + gust));
    let air = |seed| noise(WITH_OVERHANG, seed);
    let leaves = crackle(WITH_OVERHANG, 2500.0, 44).around(&[4200.0], 1.0);
    air(42)
        .around(&following(260.0), 1.1)
        .below(&[1200.0])
        .peaking_at(1.0)
        .over(0.25, air(43).around(&following(720.0), 22.0))
        .over(0.14, leaves.shaped(&gusts))
        .shaped(&gusts)
        .looped(LOOP)
}

/// Pumps behind a wall. Each note fits the loop a whole number of times.
pub fn hum() -> Wave {
    let fans = noise(WITH_OVERHANG, 45)
        .around(&[310.0], 1.0)
        .below(&[900.0]);
    let notes = [
        (50.0, 0.8),
        (100.0, 1.0),
        (100.5, 0.4),
        (150.0, 0.35),
        (301.0, 0.1),
    ];
    let bed = fans.throbbing(&[1.5], 0.5).looped(LOOP).peaking_at(1.0);
    notes.into_iter().fold(bed, |wave, (pitch, level)| {
        wave.over(level, sine(LOOP, &[pitch]))
    })
}

/// Drops in a cistern. The last has died away before the loop ends.
pub fn drip() -> Wave {
    let drops = [
        (0.2, 1.0, 820.0),
        (1.15, 0.45, 1260.0),
        (1.5, 0.3, 640.0),
        (2.7, 0.85, 900.0),
        (3.55, 0.35, 1480.0),
        (4.3, 0.6, 700.0),
        (4.55, 0.25, 1130.0),
    ];
    let falling = drops
        .into_iter()
        .fold(mix(), |wave, (start, level, pitch)| {
            wave.with(start, level, bubble(pitch))
        });
    let cavern = noise(WITH_OVERHANG, 46)
        .around(&[120.0], 1.5)
        .below(&[400.0]);
    let bed = cavern.looped(LOOP).peaking_at(0.22);
    bed.over(1.0, falling.in_room(1.3, 0.35))
}

/// A large wheel: a rumble, the tick of each tooth, and a knock twice in the loop.
pub fn gears() -> Wave {
    const LENGTH: f32 = 3.0;
    const TEETH: u8 = 16;
    let ticks = (0..TEETH).fold(mix(), |wave, tooth| {
        let (level, pitch) = [(1.0, 900.0), (0.55, 1250.0)][usize::from(tooth % 2)];
        wave.with(
            0.05 + LENGTH * f32::from(tooth) / f32::from(TEETH),
            level,
            click(pitch),
        )
    });
    let knocks = mix()
        .with(0.05, 1.0, clang(0.7, 140.0))
        .with(1.55, 0.7, clang(0.6, 118.0));
    let rumble = noise(LENGTH + 0.5, 47)
        .around(&[130.0], 2.0)
        .below(&[500.0]);
    let bed = rumble.throbbing(&[2.0], 0.4).looped(LENGTH).peaking_at(0.6);
    bed.over(0.7, ticks).over(0.6, knocks)
}

/// A stream over stones.
pub fn water() -> Wave {
    const LENGTH: f32 = 4.0;
    let rush = |seed, centre| noise(LENGTH + 0.5, seed).around(&[centre], 0.7);
    let gurgles = [430.0, 610.0, 870.0, 1190.0, 1630.0].into_iter().zip(50..);
    let stream = rush(48, 700.0).peaking_at(1.0).over(0.4, rush(49, 2400.0));
    let gurgling = gurgles.fold(stream, |wave, (pitch, seed)| {
        wave.over(
            0.7,
            crackle(LENGTH + 0.5, 9.0, 2 * seed).around(&[pitch], 40.0),
        )
    });
    gurgling.below(&[2500.0]).looped(LENGTH)
}
