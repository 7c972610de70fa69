//! The player's body, what it finds, and the menus.

use super::voices::{bubble, chimes, clang, click, debris, hiss, mix, thump, vowel};
use super::wave::{Wave, crackle, noise, sine, square};

/// Heel, then toe, on grit.
pub fn step() -> Wave {
    let grit = crackle(0.13, 1500.0, 21).around(&[2400.0], 1.0);
    mix()
        .with(0.0, 1.0, noise(0.12, 20).below(&[700.0, 200.0]).struck())
        .with(0.0, 0.7, thump(0.1, 150.0))
        .with(0.035, 0.3, grit.struck())
}

pub fn jump() -> Wave {
    let breath = vowel(0.17, &[125.0, 150.0], &[480.0], &[1100.0]);
    mix()
        .with(0.0, 0.7, step())
        .with(0.01, 0.8, breath.shaped(&[0.0, 1.0, 0.5, 0.15, 0.0]))
        .with(
            0.0,
            0.2,
            hiss(0.2, &[900.0, 1900.0]).shaped(&[0.0, 1.0, 0.0]),
        )
}

pub fn land() -> Wave {
    mix()
        .with(0.0, 1.0, thump(0.25, 130.0))
        .with(0.0, 0.7, step())
        .with(0.04, 0.6, step())
        .with(0.03, 0.12, debris(0.2, 1700.0))
        .driven(1.6)
}

pub fn splash() -> Wave {
    let spray = hiss(0.7, &[1200.0, 3600.0, 2400.0]).throbbing(&[37.0, 13.0], 0.5);
    let plunge = mix().with(0.0, 0.6, thump(0.2, 190.0)).with(
        0.0,
        1.0,
        spray.shaped(&[0.3, 1.0, 0.5, 0.25, 0.1, 0.04, 0.0]),
    );
    let bubbles = [
        (0.06, 310.0),
        (0.17, 520.0),
        (0.24, 400.0),
        (0.37, 760.0),
        (0.5, 610.0),
    ];
    bubbles.into_iter().fold(plunge, |wave, (start, pitch)| {
        wave.with(start, 0.55 - start * 0.7, bubble(pitch))
    })
}

pub fn hurt() -> Wave {
    let cry = vowel(
        0.27,
        &[165.0, 150.0, 105.0],
        &[680.0, 480.0],
        &[1200.0, 950.0],
    );
    mix()
        .with(0.0, 0.8, thump(0.15, 180.0))
        .with(0.0, 0.4, click(1100.0))
        .with(0.01, 1.0, cry.shaped(&[0.2, 1.0, 0.8, 0.4, 0.15, 0.0]))
        .driven(2.0)
}

pub fn death() -> Wave {
    let pitch = [175.0, 190.0, 140.0, 100.0, 62.0];
    let cry = vowel(0.95, &pitch, &[760.0, 650.0, 380.0], &[1250.0, 800.0])
        .throbbing(&[40.0, 17.0], 0.45)
        .shaped(&[0.3, 1.0, 0.9, 0.6, 0.35, 0.15, 0.0]);
    mix()
        .with(0.0, 1.0, cry.driven(2.0))
        .with(0.7, 1.0, land())
        .with(0.82, 0.3, clang(0.25, 540.0))
        .in_room(0.7, 0.25)
}

pub fn pickup() -> Wave {
    mix()
        .with(0.0, 0.8, clang(0.08, 760.0))
        .with(0.0, 0.4, debris(0.15, 2100.0))
        .with(0.07, 1.0, clang(0.16, 1140.0))
        .with(0.07, 0.5, thump(0.1, 280.0))
}

pub fn pickup_health() -> Wave {
    mix()
        .with(0.0, 0.5, bubble(330.0))
        .with(0.0, 0.15, hiss(0.3, &[3000.0, 6000.0]).struck())
        .with(0.04, 1.0, chimes(&[523.3, 659.3, 784.0], 0.06, 0.45))
}

pub fn pickup_key() -> Wave {
    mix()
        .with(0.0, 0.5, debris(0.25, 3000.0))
        .with(0.03, 1.0, chimes(&[880.0, 1318.5, 1760.0], 0.1, 0.9))
        .in_room(0.5, 0.2)
}

pub fn secret() -> Wave {
    let drone = sine(1.3, &[146.8]).shaped(&[0.0, 1.0, 0.6, 0.2, 0.0]);
    let tune = chimes(&[587.3, 698.5, 880.0, 1318.5, 1174.7], 0.13, 1.1);
    mix()
        .with(0.0, 1.0, tune)
        .with(0.0, 0.2, drone)
        .in_room(0.9, 0.35)
}

pub fn menu_move() -> Wave {
    mix().with(0.0, 0.5, click(2400.0)).with(
        0.0,
        1.0,
        square(0.08, &[660.0]).below(&[1500.0]).struck(),
    )
}

pub fn menu_select() -> Wave {
    mix()
        .with(0.0, 0.6, click(1600.0))
        .with(0.0, 0.5, thump(0.1, 260.0))
        .with(0.0, 1.0, chimes(&[660.0, 990.0], 0.06, 0.3))
}
