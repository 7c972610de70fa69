//! The fight: D minor at speed, with a middle in seven-eight.

use crate::music::instruments::Instrument::*;
use crate::music::score::{Part, Score};

const HORN: Part = Horn.at(0.5, 0.1).echoing(3);
const STABS: Part = Motor.at(0.7, -0.55);
const RUNS: Part = Marimba.at(0.7, 0.55);
const GLASS: Part = Glass.at(0.5, 0.4);
const STRINGS: Part = Strings.at(0.3, 0.0);
const MOTOR: Part = Motor.at(1.0, 0.0);
const KICK: Part = Kick.at(1.0, 0.0);
const SNARE: Part = Snare.at(1.0, 0.0);
const HAT: Part = Hat.at(0.56, 0.4);
const TOM: Part = Tom.at(0.9, -0.3);
const ANVIL: Part = Anvil.at(0.66, -0.5).transposed(-5);
const CYMBAL: Part = Cymbal.at(0.48, 0.4).transposed(-4);

const GALLOP: &str = "1.11 8.11 1.11 8.51";
const THEME_CHORDS: &str = "Dm | Bb | F | C | Dm | Eb | Gm A | Dm";
const THEME: &str =
    "D4:3 A4:7 G4:2 F4 E4 | F4:3 G4 D4:10 | C4:3 F4 A4:2 C5:4 A4 | G4:10 E4:2 F4 G4 |
    D4:3 A4:7 G4:2 F4 E4 | G4:3 Bb4 Eb5:10 | D5:3 Bb4 G4:2 A4:3 C#5 E5:2 | D5:12 r:4";
const ANSWER: &str = "G4:6 Bb4 D5:4 | F5:6 E5:2 D5:8 | G4:6 Bb4 Eb5:4 | F5:6 E5:2 D5:4 A4 |
    Bb4:6 D5 F5:4 | G5:6 E5 C5:4 | D5:6 E5 A4:4 | C#5:8 E5";
const SEVENS: &str = "D4:4 Ab4:6 G4:2 F4 | G4:4 Eb4:10 | D4:4 Ab4:6 G4:2 F4 | G4:4 Bb4:10 |
    F4:4 B4:6 Bb4:2 Ab4 | Bb4:4 Gb4:10 | G4:4 Db5:6 C5:2 Bb4 | A4:4 C#5 E5:6";

pub fn score() -> Score {
    let mut score = Score::new(152);
    score
        .section("Dm | Dm | Dm | Eb | Dm | Dm | Eb | A")
        .figure(MOTOR, "A1", GALLOP)
        .figure(
            STABS.echoing(3),
            "A2",
            "8..8 ..5. .... .... 8..8 ..t. ..8. 5...",
        )
        .harmony(STRINGS, "D3")
        .accent(CYMBAL)
        .rhythm(KICK, "X..x ..X. ..x. X...")
        .rhythm(ANVIL, ".... .... .... X...")
        .rhythm(HAT, "X.o.")
        .fill(SNARE, "x.xo x.xo xxxx XXXX");
    score.section(THEME_CHORDS).melody(HORN, THEME);
    drive(&mut score);
    score
        .section("Gm | Dm | Eb | Dm | Bb | C | Asus | A")
        .melody(HORN, ANSWER)
        .figure(RUNS, "D4", "1358 5358");
    drive(&mut score);
    score
        .metre(7, 8)
        .section("Ddim | Eb | Ddim | Eb | Fdim | Gb | Gdim | A")
        .melody(HORN, SEVENS)
        .figure(MOTOR, "A1", "1.11 1.11 8.5.1.")
        .figure(STABS, "A2", "8... 8... t.8.5.")
        .accent(CYMBAL)
        .rhythm(KICK, "X... X... X...x.")
        .rhythm(SNARE, "..x. ..x. ..X...")
        .rhythm(ANVIL, ".... .... X...x.");
    score
        .metre(4, 4)
        .section("Dm | Dm | Bb | Bb | Gm | Eb | Asus | A")
        .melody(GLASS.echoing(3), "D5:4 A5:12 | G5:4 F5 E5:8 | F5:4 D6:12 | C6:4 Bb5 F5:8 | G5:4 D6:12 | Eb6:8 G6 | E6:8 D6 | C#6:16")
        .figure(MOTOR, "A1", "1.1. 1.1.")
        .harmony(STRINGS.scaled(1.3), "A3")
        .rhythm(TOM, "X..o ..x. X.o. x.oo")
        .fill(SNARE, "o.o. o.o. o.o. x.x. xoxo xxxx xxxx XXXX");
    score
        .section(THEME_CHORDS)
        .melody(HORN, THEME)
        .melody(GLASS.transposed(12), THEME)
        .figure(RUNS, "D4", "8531 3585")
        .figure(STABS, "A2", "8..8 ..8. ..8. 5...");
    drive(&mut score);
    score
}

fn drive(score: &mut Score) -> &mut Score {
    score
        .figure(MOTOR, "A1", GALLOP)
        .harmony(STRINGS, "F3")
        .accent(CYMBAL)
        .rhythm(KICK, "X... ..x. X.x. ....")
        .rhythm(SNARE, ".... X... .... X..o")
        .rhythm(HAT, "X.xo")
        .fill(TOM, "xx.x .xXX")
}
