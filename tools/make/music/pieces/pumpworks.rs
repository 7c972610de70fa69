//! Pistons and steam: C minor over a motor bass, with the theme drawn out on a horn.

use crate::music::instruments::Instrument::*;
use crate::music::score::{Part, Score};

const HORN: Part = Horn.at(0.44, 0.1).echoing(3);
const DRIPS: Part = Marimba.at(0.7, 0.5).echoing(3);
const STRINGS: Part = Strings.at(0.26, 0.0);
const MOTOR: Part = Motor.at(1.0, 0.0);
const PIPES: Part = Motor.at(0.58, -0.55).echoing(3);
const KICK: Part = Kick.at(0.98, 0.0);
const SNARE: Part = Snare.at(0.86, 0.0);
const HAT: Part = Hat.at(0.52, 0.4);
const ANVIL: Part = Anvil.at(0.62, -0.4);
const STEAM: Part = Cymbal.at(0.26, 0.6).transposed(-7);

const PISTONS: &str = "1.11 8.1. 11.1 8.5.";
const THEME_CHORDS: &str = "Cm | Cm | Ab | Ab | Eb | Bb | Fm | G";
const THEME: &str = "C4:6 G4:10 | r:4 F4 Eb4 D4 | Eb4:10 F4:2 C4:4 | C4:8 r |
    Bb3:6 Eb4 G4:4 | Bb4:6 F4:10 | Ab4:6 G4 F4:4 | D4:6 B3:10";
const THEME_RISING: &str = "C4:6 G4:10 | r:4 F4 Eb4 D4 | Eb4:10 F4:2 Ab4:4 | C5:12 r:4 |
    Bb4:6 G4 Eb5:4 | D5:6 Bb4:10 | C5:6 Ab4 F4:4 | G4:6 B4 D5:4";
const ANSWER: &str =
    "F4:3 F4 Ab4:2 C5:8 | Eb5:3 D5 C5:2 G4:8 | F4:3 F4 Ab4:2 Db5:8 | Eb5:3 D5 C5:2 G4:8 |
    Ab4:3 Ab4 C5:2 Eb5:8 | F5:3 Eb5 D5:2 Bb4:8 | C5:6 D5 G4:4 | B4:12 r:4";

pub fn score() -> Score {
    let mut score = Score::new(116);
    score
        .section("Cm | Cm | Cm | Db | Cm | Cm | Db | G")
        .figure(MOTOR, "G1", PISTONS)
        .figure(DRIPS, "G4", ".... ..5. .... .... ..8. ...3 .... ....")
        .rhythm(KICK, "X... .... x... ....")
        .rhythm(ANVIL, ".... X... .... x.o.")
        .rhythm(STEAM, ".... .... .... .... .... .... ..X. ....")
        .fill(SNARE, "o.o. xxXX");
    score.section(THEME_CHORDS).melody(HORN, THEME);
    engine(&mut score);
    score
        .section("Fm | Cm | Db | Cm | Ab | Bb | Gsus | G")
        .melody(HORN, ANSWER)
        .figure(PIPES, "C3", "..5. ..8. ..5. .38.");
    engine(&mut score).fill(SNARE, ".o.x .xXX");
    score
        .section("Cm7 | Cm7 | Abmaj7 | Abmaj7 | Fm7 | Fm7 | Db | G")
        .figure(DRIPS, "C4", "1..5 ..7. .t.. 5.3.")
        .figure(MOTOR, "G1", "1..1 .... .... ..1.")
        .harmony(STRINGS.scaled(1.5), "G3")
        .rhythm(
            ANVIL.transposed(-12),
            "X... .... .... .... .... .... x... ....",
        )
        .rhythm(STEAM, ".... .... X... .... .... .... .... ....")
        .rhythm(HAT, "..o.")
        .fill(SNARE, "o... o... o.o. o.o. x.x. x.x. xxxx XXXX");
    score
        .section(THEME_CHORDS)
        .melody(HORN, THEME_RISING)
        .figure(PIPES, "C3", "8.5. 3.58 .5.3 5.8.")
        .figure(DRIPS.scaled(0.7), "G4", "8..5 ..3. .... ....");
    engine(&mut score);
    score
}

fn engine(score: &mut Score) -> &mut Score {
    score
        .figure(MOTOR, "G1", PISTONS)
        .harmony(STRINGS, "Eb3")
        .accent(STEAM.scaled(1.5))
        .rhythm(KICK, "X... x... X... x..o")
        .rhythm(SNARE, ".... X...")
        .rhythm(HAT, "o.Xo")
        .rhythm(ANVIL, ".... ..x. .... .... ...x ..x. .... ..X.")
}
