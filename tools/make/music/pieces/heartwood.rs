//! Dark and tense: C sharp Phrygian in five-four, over a heartbeat. The theme's fifth falls short,
//! to a tritone.

use crate::music::instruments::Instrument::*;
use crate::music::score::{Part, Score};

const HORN: Part = Horn.at(0.42, -0.15).echoing(6);
const GLASS: Part = Glass.at(0.46, 0.55).echoing(3);
const KNOCKS: Part = Marimba.at(0.9, -0.5);
const CHOIR: Part = Choir.at(0.24, 0.0);
const STRINGS: Part = Strings.at(0.28, 0.4);
const DRONE: Part = Drone.at(0.38, 0.0);
const MOTOR: Part = Motor.at(0.68, 0.1);
const HEART: Part = Kick.at(0.96, 0.0).transposed(-2);
const TOM: Part = Tom.at(0.78, 0.3).transposed(-4);
const CREAK: Part = Anvil.at(0.46, -0.7).transposed(-17).echoing(3);
const BREATH: Part = Cymbal.at(0.22, 0.6).transposed(-22);

const HEARTBEAT: &str = "X.x. .... ..X. x... ....";
const THEME_CHORDS: &str = "C#dim | D | C#m | Am | C#dim | D | G#";
const THEME: &str =
    "C#4:4 G4:10 F#4:2 E4 D4 | D4:6 F#4:2 A3:12 | G#3:4 C#4 E4 G#4:8 | A4:6 E4:2 C4:12 |
    C#4:4 G4:10 F#4:2 E4 D4 | D4:6 F#4:2 A4:12 | G#4:8 D#4:4 C4:8";

pub fn score() -> Score {
    let mut score = Score::new(84);
    score.metre(5, 4);
    score
        .section("C#m | C#m | D | C#m")
        .melody(GLASS, "r:12 C#6:4 G6 | r:20 | r:12 D6:4 G#6 | r:20")
        .harmony(CHOIR, "E3")
        .melody(DRONE, "C#2:80")
        .rhythm(HEART, HEARTBEAT)
        .accent(CREAK)
        .fill(BREATH, "X... .... ....");
    score
        .section(THEME_CHORDS)
        .melody(HORN, THEME)
        .figure(KNOCKS, "G#2", "1..1 ..5. ..1. .1.. 3.1.")
        .harmony(CHOIR, "E3")
        .roots(DRONE, "G#1")
        .rhythm(HEART, HEARTBEAT);
    score
        .section("F#m | Gm | F#m | Gm | Am | G#")
        .melody(STRINGS, "C#5:20 | D5 | F#5:12 A5:8 | Bb5:20 | C6:12 B5:4 A5 | G#5:20")
        .melody(GLASS, "r:8 F#5:4 C6:8 | r:8 G5:4 C#6:8 | r:8 F#6:4 C#6:8 | r:8 G6:4 D6:8 | r:8 A5:4 D#6:8 | r:8 D#6:4 C6:8")
        .figure(MOTOR, "E2", "1.1. 1.2. 1.1. 1.1. 2.1.")
        .harmony(CHOIR, "F#3")
        .rhythm(HEART, HEARTBEAT)
        .accent(CREAK)
        .fill(TOM, "o... o... o.o. x.x. xxXX");
    score
        .section(THEME_CHORDS)
        .melody(HORN, THEME)
        .melody(STRINGS.transposed(12), THEME)
        .figure(MOTOR, "G#1", "1.11 ..1. 1.8. .11. 5.1.")
        .figure(KNOCKS.scaled(0.7), "G#3", "..5. .8.. 5... ..3. .5.8")
        .harmony(CHOIR, "E3")
        .accent(BREATH.scaled(1.5))
        .rhythm(HEART, HEARTBEAT)
        .rhythm(TOM, ".... ..x. .... ..o. X.xo");
    score
        .section("C#m | Am | D | Dm")
        .melody(
            GLASS,
            "G#5:8 E5:12 | A5:8 C5:12 | F#5:8 E5:4 D5:8 | F5:8 D5:12",
        )
        .harmony(CHOIR, "C#3")
        .roots(DRONE, "G#1")
        .accent(CREAK)
        .rhythm(HEART, "X.x. .... .... .... ....");
    score
}
