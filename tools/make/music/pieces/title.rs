//! The theme in its plain form: D minor, slow, on glass and then on a horn.

use crate::music::instruments::Instrument::*;
use crate::music::score::{Part, Score};

const GLASS: Part = Glass.at(0.82, 0.25).echoing(3);
const HARP: Part = Harp.at(0.48, -0.4);
const FLUTE: Part = Flute.at(0.44, 0.15).echoing(3);
const HORN: Part = Horn.at(0.48, -0.1).transposed(-12).echoing(3);
const STRINGS: Part = Strings.at(0.32, 0.0);
const DRONE: Part = Drone.at(0.34, 0.0);
const TOM: Part = Tom.at(0.94, -0.15).transposed(-3);
const SHAKER: Part = Shaker.at(0.42, 0.5);

const THEME_CHORDS: &str = "Dm | Bb | F | C | Dm | Bb | Gm A | Dm";
const THEME: &str = "D5:4 A5:6 G5:2 F5 E5 | F5:6 G5:2 D5:8 | C5:4 F5 A5 C6 | G5:12 r:4 |
    D5:4 A5:6 G5:2 F5 E5 | F5:6 G5:2 Bb5:8 | A5:4 G5 E5 C#5 | D5:12 r:4";
const DESCANT: &str =
    "r:8 D6:8 | D6 Bb5 | A5 F6 | E6:4 D6 C6 E6 | F6:8 D6 | D6 F6 | D6 C#6 | D6:4 A5 F5 A5";
const ANSWER: &str =
    "F5:4 G5:2 A5 Bb5:4 D6 | C6:6 Bb5:2 G5:8 | E5:4 F5:2 G5 A5:4 C6 | A5:6 G5:2 F5:8 |
    D5:4 E5:2 F5 G5:4 Bb5 | C6:6 G5:2 E5:4 G5 | A5:8 Bb5:4 D6 | C#6:8 A5:4 E5";

pub fn score() -> Score {
    let mut score = Score::new(84);
    score
        .section("Dsus2 | Dm | Bbmaj7 | Asus A")
        .melody(
            GLASS.scaled(0.7),
            "r:8 D5:4 A5 | r:16 | r:8 F5:4 A5 | E5:16",
        )
        .figure(HARP, "G2", "1.5. 8.t. w.t. 8.5.")
        .harmony(STRINGS.scaled(0.8), "F3")
        .roots(DRONE, "G1");
    score
        .section(THEME_CHORDS)
        .melody(GLASS, THEME)
        .figure(HARP, "G2", "1.5. 8.t. w.t. 8.5.")
        .harmony(STRINGS, "F3")
        .roots(DRONE, "G1");
    score
        .section("Bb | C | Am | Dm | Gm | C | F Bb | A")
        .melody(FLUTE, ANSWER)
        .figure(HARP, "G2", "1.58 t.8. w.t8 t.5.")
        .harmony(STRINGS, "A3")
        .roots(DRONE, "G1")
        .rhythm(SHAKER, "..x. ..xo")
        .fill(TOM, "o... o.o. o.x. xxXX");
    score
        .section(THEME_CHORDS)
        .melody(HORN, THEME)
        .melody(GLASS.scaled(0.6), DESCANT)
        .figure(HARP, "G2", "158t wt85")
        .harmony(STRINGS.scaled(1.15), "F3")
        .roots(DRONE, "G1")
        .accent(Cymbal.at(0.4, 0.4).transposed(-5))
        .rhythm(TOM, "X... ..o. x... ..oo")
        .rhythm(SHAKER, "o.x. o.xo");
    score
}
