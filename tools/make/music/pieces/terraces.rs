//! Sun, wind and turning wheels: G major with a Lydian fourth, in a quick six-eight.

use crate::music::instruments::Instrument::*;
use crate::music::score::{Part, Score};

const FLUTE: Part = Flute.at(0.42, 0.15).echoing(4);
const HORN: Part = Horn.at(0.4, -0.1).echoing(4);
const GLASS: Part = Glass.at(0.52, 0.5);
const HARP: Part = Harp.at(0.42, -0.45);
const WHEEL: Part = Marimba.at(0.56, 0.55);
const STRINGS: Part = Strings.at(0.24, 0.0);
const BASS: Part = Bass.at(0.9, 0.0);
const KICK: Part = Kick.at(0.7, 0.0);
const SNARE: Part = Snare.at(0.52, 0.1).transposed(3);
const SHAKER: Part = Shaker.at(0.4, -0.5);
const RATCHET: Part = Block.at(0.44, 0.7);
const CYMBAL: Part = Cymbal.at(0.3, -0.3).transposed(-3);

const ARPEGGIO: &str = "1.5.8. t.8.5.";
/// Eight rows against a bar of twelve, as one gear turns against another.
const GEAR: &str = "8.5.t.5.";
const THEME_CHORDS: &str = "G | A | G | A | Em | Bm | C | D | G | A | Bm | Em | C | D | Gsus | G";
const THEME: &str = "G5:4 D6:8 | C#6:4 B5:2 A5:6 | B5:4 C#6:2 D6:4 G5:2 | A5:12 |
    E5:4 G5:2 B5:4 E6:2 | D6:6 F#5 | G5:2 A5 B5 C6:4 E6:2 | D6:6 A5 |
    G5:4 D6:8 | C#6:4 B5:2 A5:4 E6:2 | F#6:6 D6 | E6:4 D6:2 B5:6 |
    C6:4 B5:2 G5:4 E5:2 | F#5:4 A5:2 D6:4 F#5:2 | G5:12 | r";
const ANSWER: &str = "G4:6 B4 | A4:4 F#4:2 D4:6 | F#4:6 A4 | B4:4 G4:2 E4:6 | E4:4 G4:2 C5:6 | D5:4 C5:2 A4:6 | B4:6 D5 | G4:12 |
    G4:6 Bb4 | C5:4 A4:2 F4:6 | Bb4:6 D5 | F5:12 | Eb5:4 D5:2 Bb4:6 | C5:4 A4:2 F5:6 | D5:12 | D5:6 r";

pub fn score() -> Score {
    let mut score = Score::new(126);
    score.metre(6, 8);
    score
        .section("G | A | G | A | G | A | Cmaj7 | D")
        .figure(HARP, "D3", ARPEGGIO)
        .figure(WHEEL, "G3", GEAR)
        .harmony(STRINGS, "D4")
        .figure(BASS, "A1", "1..... ......")
        .rhythm(RATCHET, "X.o.o. x.o.oo");
    score.section(THEME_CHORDS).melody(FLUTE, THEME);
    turning(&mut score).rhythm(RATCHET, "...... X...o.");
    score
        .section("Cmaj7 | D | Bm7 | Em | Am7 | D | G | G | Eb | F | Gm | Bb | Eb | F | Dsus | D")
        .melody(HORN.scaled(1.2), ANSWER)
        .melody(GLASS.scaled(0.7).transposed(12), ANSWER);
    turning(&mut score).rhythm(SNARE, "...... X....o");
    score
        .section("Em7 | Em7 | Cmaj7 | Cmaj7 | Am7 | Am7 | Dsus | D")
        .melody(GLASS.echoing(4), "E5:4 B5:8 | A5:4 G5:2 F#5:6 | G5:4 D6:8 | C6:4 B5:2 G5:6 | A5:4 E6:8 | D6:4 C6:2 B5:6 | A5:4 D6:8 | F#6:12")
        .figure(WHEEL, "G3", GEAR)
        .harmony(STRINGS.scaled(1.3), "B3")
        .figure(BASS, "A1", "1..... ......")
        .rhythm(RATCHET, "x.o.o. o.o.o.")
        .fill(SNARE, "o.o.o. xoxxXX");
    score
        .section(THEME_CHORDS)
        .melody(FLUTE, THEME)
        .melody(Horn.at(0.28, -0.3).transposed(-12), THEME)
        .figure(GLASS.scaled(0.5), "D5", "...... 8...5. ...... ......")
        .figure(WHEEL, "G3", GEAR);
    turning(&mut score).rhythm(SNARE, "....o. X...oo");
    score
}

fn turning(score: &mut Score) -> &mut Score {
    score
        .figure(HARP, "D3", ARPEGGIO)
        .harmony(STRINGS, "B3")
        .figure(BASS, "A1", "1...1. 5...8.")
        .accent(CYMBAL)
        .rhythm(KICK, "X..... ....x.")
        .rhythm(SHAKER, "X.o.xo")
}
