//! Morning: the title's theme and its answer, in D major at last.

use crate::music::instruments::Instrument::*;
use crate::music::score::{Part, Score};

const GLASS: Part = Glass.at(0.78, 0.3).echoing(3);
const HARP: Part = Harp.at(0.52, -0.4);
const FLUTE: Part = Flute.at(0.44, 0.15).echoing(3);
const HORN: Part = Horn.at(0.48, -0.15).transposed(-12).echoing(3);
const MARIMBA: Part = Marimba.at(0.56, 0.55);
const STRINGS: Part = Strings.at(0.3, 0.0);
const DRONE: Part = Drone.at(0.34, 0.0);
const TOM: Part = Tom.at(0.8, -0.15).transposed(-3);
const SHAKER: Part = Shaker.at(0.38, 0.5);

const THEME_CHORDS: &str = "D | G | Bm | A | D | G | Em A | D";
const THEME: &str = "D5:4 A5:6 G5:2 F#5 E5 | F#5:6 G5:2 D5:8 | B4:4 F#5 B5 D6 | A5:12 r:4 |
    D5:4 A5:6 G5:2 F#5 E5 | F#5:6 G5:2 B5:8 | A5:4 G5 E5 C#5 | D5:12 r:4";
const DESCANT: &str =
    "r:8 D6:8 | D6 B5 | D6 F#6 | E6:4 D6 C#6 E6 | F#6:8 D6 | D6 G6 | E6:12 A5:4 | D6:12 r:4";
const ANSWER: &str =
    "D5:4 E5:2 F#5 G5:4 B5 | A5:6 G5:2 E5:8 | C#5:4 D5:2 E5 F#5:4 A5 | F#5:6 E5:2 D5:8 |
    E5:4 F#5:2 G5 B5:4 E6 | D6:6 A5:2 F#5:8 | F5:4 Bb5 D6:8 | E6:8 C6:4 G5";

pub fn score() -> Score {
    let mut score = Score::new(76);
    score
        .section(THEME_CHORDS)
        .melody(FLUTE, THEME)
        .figure(HARP, "G2", "1.5. 8.t. w.t. 8.5.")
        .harmony(STRINGS.scaled(0.8), "F#3")
        .roots(DRONE.scaled(0.8), "G1");
    score
        .section("G | A | F#m | Bm | Em | D | Bb | C")
        .melody(GLASS, ANSWER)
        .figure(MARIMBA, "E3", "1..5 ..8. t.8. .5.8")
        .figure(HARP, "G2", "1... 5... t... 8...")
        .harmony(STRINGS, "A3")
        .roots(DRONE, "G1")
        .rhythm(SHAKER, "..x. ..xo")
        .fill(TOM, "o... o.o. o.x. xxXX");
    score
        .section(THEME_CHORDS)
        .melody(HORN, THEME)
        .melody(FLUTE.scaled(0.6), DESCANT)
        .figure(HARP, "G2", "158t wt85")
        .harmony(STRINGS.scaled(1.15), "F#3")
        .roots(DRONE, "G1")
        .accent(Cymbal.at(0.4, 0.4).transposed(-5))
        .rhythm(TOM, "X... ..o. x... ....")
        .rhythm(SHAKER, "o.x. o.xo");
    score
        .section("Gmaj7 | Gm | D | Bm7 | Em7 | Asus A")
        .melody(
            GLASS,
            "G5:4 D6:12 | D6:4 C6 Bb5 G5 | D5:4 A5:12 | B5:4 A5 F#5:8 | E5:4 B5:12 | A5:16",
        )
        .figure(HARP, "G2", "1.5. 8.t. w... ....")
        .harmony(STRINGS.scaled(0.9), "A3")
        .roots(DRONE.scaled(0.8), "G1");
    score
}
