//! Cold and still: a waltz in B minor for a music box, over a choir.

use crate::music::instruments::Instrument::*;
use crate::music::score::{Part, Score};

const GLASS: Part = Glass.at(0.78, 0.3).echoing(3);
const FROST: Part = Glass.at(0.28, -0.6);
const HARP: Part = Harp.at(0.54, -0.35);
const FLUTE: Part = Flute.at(0.42, -0.1).echoing(6);
const CHOIR: Part = Choir.at(0.26, 0.0);
const DRONE: Part = Drone.at(0.34, 0.0);
const PULSE: Part = Tom.at(0.74, 0.0).transposed(-7);
const CLOCK: Part = Block.at(0.24, 0.7).transposed(7);

const THEME_CHORDS: &str = "Bm | Bsus2 | Gmaj7 | Em | D | Asus2 | Em7 | F#";
const THEME: &str = "B5:4 F#6:8 | E6:4 D6 C#6 | D6:6 E6:2 B5:4 | B5:12 |
    A5:4 D6 F#6 | E6:12 | G6:4 F#6 E6 | C#6:8 A#5:4";
const ANSWER: &str =
    "D5:8 B4:4 | F#5:12 | Eb5:8 Bb4:4 | D5:12 | E5:4 G5 B5 | F#5:8 D5:4 | E5:4 G5 C5 | C#5:12";

pub fn score() -> Score {
    let mut score = Score::new(72);
    score.metre(3, 4);
    score
        .section("Bsus2 | Bm | Gmaj7 | F#sus")
        .figure(FROST, "F#4", "8.5. t... w...")
        .harmony(CHOIR, "F#3")
        .roots(DRONE, "G1");
    score
        .section(THEME_CHORDS)
        .melody(GLASS, THEME)
        .figure(HARP, "F#2", "1... w... t...")
        .harmony(CHOIR, "F#3")
        .roots(DRONE, "G1");
    score
        .section("Gmaj7 | Bm | Eb | Gm | Em | Bm | C | F#")
        .melody(FLUTE, ANSWER)
        .figure(FROST, "F#4", "..8. 5.t. 8.w.")
        .harmony(CHOIR, "A3")
        .roots(DRONE, "G1")
        .rhythm(PULSE, "X..o .... ....");
    score
        .section(THEME_CHORDS)
        .melody(GLASS.scaled(0.7), THEME)
        .melody(FLUTE, "D5:12 | C#5:8 F#5:4 | F#5:8 D5:4 | G5:4 F#5 E5 | F#5:12 | A5:4 E5 B4 | B4:4 D5 G5 | F#5:12")
        .figure(HARP, "F#2", "1.5. 8.t. w.t.")
        .harmony(CHOIR, "B3")
        .roots(DRONE, "G1")
        .rhythm(PULSE, "X..o .... ....")
        .rhythm(CLOCK, ".... X... x...");
    score
        .section("Bm | Gm | Bm | Gm | Em | C | F#sus | F#")
        .melody(HARP.scaled(1.5).echoing(3), "B3:4 F#4:8 | G4:4 D4 Bb3 | B3:4 F#4:8 | Bb4:4 G4 D4 | E4:4 B4:8 | C5:4 G4 E4 | F#4:4 C#5:8 | A#4:12")
        .harmony(CHOIR, "D3")
        .roots(DRONE, "G1")
        .rhythm(CLOCK, "o... X... x...");
    score
}
