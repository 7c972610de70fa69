//! Shots, and what they do.

use super::voices::{clang, click, debris, hiss, mix, thump};
use super::wave::{Wave, crackle, noise, sine};

/// A crack of air, the nail's ring, and the piston going back.
pub fn nailer() -> Wave {
    mix()
        .with(0.0, 1.0, hiss(0.09, &[3800.0, 1200.0]).struck())
        .with(0.0, 0.9, thump(0.16, 260.0))
        .with(0.004, 0.35, clang(0.14, 1150.0))
        .driven(2.5)
        .with(0.09, 0.2, click(2100.0))
        .with(0.05, 0.1, hiss(0.2, &[6000.0, 4000.0]).struck())
        .in_room(0.3, 0.15)
}

/// A blast, and then the slide is worked.
pub fn scatter() -> Wave {
    let blast = noise(0.5, 11).below(&[8000.0, 1400.0, 500.0, 250.0]);
    mix()
        .with(0.0, 1.0, blast.struck())
        .with(0.0, 0.8, thump(0.4, 170.0))
        .driven(4.0)
        .in_room(0.6, 0.3)
        .with(0.38, 0.25, clang(0.08, 620.0))
        .with(0.4, 0.1, hiss(0.11, &[1500.0, 2600.0]))
        .with(0.52, 0.33, clang(0.1, 840.0))
}

/// The hollow pop of a tube, and the pod rushing off.
pub fn launcher() -> Wave {
    let tube = noise(0.3, 12).around(&[420.0, 190.0, 160.0], 9.0);
    let rush = hiss(0.6, &[2600.0, 1300.0, 500.0]).shaped(&[0.3, 1.0, 0.5, 0.2, 0.08, 0.0]);
    mix()
        .with(0.0, 1.0, thump(0.35, 150.0))
        .with(0.0, 0.9, tube.struck())
        .with(0.0, 0.5, click(1400.0))
        .with(0.02, 0.35, rush)
        .driven(2.5)
        .in_room(0.4, 0.2)
}

pub fn explosion() -> Wave {
    let roar = noise(1.6, 13).below(&[5000.0, 700.0, 300.0, 160.0, 90.0]);
    let embers = crackle(1.0, 300.0, 14).below(&[3000.0, 900.0]);
    mix()
        .with(0.0, 1.0, roar.struck().throbbing(&[31.0, 9.0], 0.4))
        .with(0.0, 0.7, thump(1.1, 110.0))
        .with(0.04, 0.3, embers.struck())
        .driven(5.0)
        .with(0.3, 0.12, debris(1.0, 900.0))
        .in_room(0.9, 0.3)
}

pub fn ricochet() -> Wave {
    let whine = sine(0.34, &[3900.0, 2500.0, 1900.0]).throbbing(&[140.0, 70.0], 0.6);
    mix()
        .with(0.0, 1.0, click(2700.0))
        .with(0.0, 0.6, hiss(0.1, &[1500.0, 700.0]).struck())
        .with(0.01, 0.35, whine.struck())
}

/// Short and bright, so that it is heard through the shot.
pub fn hit() -> Wave {
    mix()
        .with(0.0, 1.0, clang(0.16, 1480.0))
        .with(0.0, 0.6, thump(0.08, 420.0))
        .driven(1.8)
}

pub fn dry_fire() -> Wave {
    mix()
        .with(0.0, 0.7, click(3100.0))
        .with(0.045, 1.0, clang(0.05, 900.0))
        .with(0.05, 0.15, hiss(0.14, &[5000.0, 3000.0]).struck())
}

pub fn draw() -> Wave {
    let slide = hiss(0.17, &[900.0, 2800.0]).shaped(&[0.0, 0.7, 1.0]);
    mix()
        .with(0.0, 0.3, slide)
        .with(0.16, 0.8, clang(0.09, 700.0))
        .with(0.23, 1.0, clang(0.12, 1020.0))
        .with(0.23, 0.5, thump(0.08, 240.0))
}

/// Planks and pots giving way.
pub fn breakage() -> Wave {
    let splinters = crackle(0.35, 900.0, 15).around(&[1900.0, 800.0], 2.0);
    mix()
        .with(0.0, 1.0, splinters.struck())
        .with(0.0, 0.7, thump(0.2, 210.0))
        .with(0.0, 0.6, noise(0.2, 16).around(&[430.0], 7.0).struck())
        .driven(2.5)
        .with(0.08, 0.5, debris(0.7, 520.0))
        .in_room(0.3, 0.15)
}
