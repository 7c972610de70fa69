//! Small sounds that the others are layered from.

use super::wave::{Wave, crackle, noise, saw, sine};

/// Silence, to lay things on.
pub fn mix() -> Wave {
    Wave::default()
}

/// The weight of a blow: a low note that drops.
pub fn thump(seconds: f32, pitch: f32) -> Wave {
    sine(seconds, &[pitch, pitch * 0.45, pitch * 0.35, pitch * 0.3]).struck()
}

/// A latch or a relay.
pub fn click(pitch: f32) -> Wave {
    noise(0.04, pitch as u64).around(&[pitch], 3.0).struck()
}

/// Rings at `ratios` of a pitch. The higher a partial, the weaker and shorter it is.
fn partials(seconds: f32, pitch: f32, ratios: &[f32]) -> Wave {
    let audible = ratios.iter().filter(|&ratio| pitch * ratio < 10_000.0);
    audible.fold(mix(), |wave, ratio| {
        let partial = sine(seconds / ratio.sqrt(), &[pitch * ratio]).struck();
        wave.with(0.0, 1.0 / ratio.sqrt(), partial)
    })
}

/// A struck plate, whose partials make no chord.
pub fn clang(seconds: f32, pitch: f32) -> Wave {
    let ratios = [1.0, 1.59, 2.14, 2.3, 2.92, 3.6, 4.23, 5.4];
    partials(seconds, pitch, &ratios).with(0.0, 2.0, click((pitch * 3.0).min(6000.0)))
}

/// Glass bells, one after another.
pub fn chimes(notes: &[f32], gap: f32, ring: f32) -> Wave {
    (0_u8..).zip(notes).fold(mix(), |wave, (index, &note)| {
        let bell = partials(ring, note, &[1.0, 2.004, 3.01, 5.43]).below(&[note * 2.5]);
        wave.with(f32::from(index) * gap, 1.0, bell)
    })
}

/// Escaping air.
pub fn hiss(seconds: f32, centre: &[f32]) -> Wave {
    noise(seconds, centre[0] as u64).around(centre, 1.2)
}

/// Two windings, slightly out of tune, in a casing.
pub fn motor(seconds: f32, contour: &[f32], casing: f32) -> Wave {
    let detuned: Vec<f32> = contour.iter().map(|pitch| pitch * 1.013).collect();
    let windings = saw(seconds, contour).over(1.0, saw(seconds, &detuned));
    let ringing = windings.clone().around(&[casing], 4.0);
    windings.below(&[casing * 1.5]).over(1.6, ringing)
}

/// A vowel, from the two resonances that tell it from others.
pub fn vowel(seconds: f32, contour: &[f32], throat: &[f32], mouth: &[f32]) -> Wave {
    let cords = saw(seconds, contour).over(0.5, noise(seconds, 7));
    mix()
        .with(0.0, 1.0, cords.clone().around(throat, 6.0))
        .with(0.0, 0.6, cords.around(mouth, 8.0))
}

/// A bubble, whose pitch rises as it bursts.
pub fn bubble(pitch: f32) -> Wave {
    sine(0.09, &[pitch, pitch * 1.5, pitch * 2.4]).struck()
}

/// Small hard things that land one after another.
pub fn debris(seconds: f32, pitch: f32) -> Wave {
    let pieces = [1.0, 1.47, 2.31].into_iter().fold(mix(), |wave, ratio| {
        let ring = pitch * ratio;
        let landings = crackle(seconds, 28.0, ring as u64);
        wave.with(0.0, 1.0, landings.around(&[ring], 40.0))
    });
    pieces.shaped(&[1.0, 0.7, 0.3, 0.1, 0.0])
}
