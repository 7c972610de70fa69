//! Green and curious: E Dorian, with the theme syncopated over a marimba.

use crate::music::instruments::Instrument::*;
use crate::music::score::{Part, Score};

const GLASS: Part = Glass.at(0.78, 0.2).echoing(3);
const FLUTE: Part = Flute.at(0.42, -0.15).echoing(3);
const MARIMBA: Part = Marimba.at(0.86, -0.45);
const HARP: Part = Harp.at(0.46, 0.45);
const STRINGS: Part = Strings.at(0.24, 0.0);
const BASS: Part = Bass.at(1.0, 0.0);
const KICK: Part = Kick.at(0.84, 0.0);
const SNARE: Part = Snare.at(0.7, 0.1);
const SHAKER: Part = Shaker.at(0.48, 0.5);
const BLOCK: Part = Block.at(0.54, -0.6);

const OSTINATO: &str = "1..5 ..8. t.8. .5.8";
const BASS_LINE: &str = "1..1 ..5. 1... ..8.";
const THEME_CHORDS: &str = "Em | A | G | D | Em | A | C D | Em";
const THEME: &str =
    "E5:3 B5:5 A5:2 G5 F#5:4 | G5:3 A5 E5:6 C#5:4 | D5:3 G5 B5:2 D6:4 B5 | A5:10 r:2 F#5 D5 |
    E5:3 B5:5 A5:2 G5 F#5:4 | G5:3 A5 C#6:10 | B5:3 G5 E5:2 F#5:3 A5 D5:2 | E5:12 r:4";
const REPLIES: &str = "r:16 | r:8 A6:2 E6 C#6 A5 | r:16 | r:4 D6:2 F#6 A6:8 |
    r:16 | r:8 E6:2 F#6 A6:4 | G6:8 F#6 | r:4 B6:2 G6 E6 B5 G5:4";
const ANSWER: &str =
    "r:2 E5 G5 B5:6 A5:2 G5 | A5:6 F#5:2 D5:8 | r:2 D5 F#5 A5:6 G5:2 F#5 | G5:6 E5:2 B4:8 |
    r:2 C5 E5 G5 C6:4 B5 | A5:6 F#5:2 D6:8 | B5:6 A5:2 G5:4 F#5 | E5:8 D#5";
const FRAGMENTS: &str = "E5:3 B5:13 | r:8 A5:2 G5 F#5:4 | E5:3 B5:13 | r:8 D6:2 B5 G5:4 |
    A5:3 E6:13 | r:8 D6:2 C6 B5:4 | B5:3 F#6:13 | r:4 F#6 D#6 B5";

pub fn score() -> Score {
    let mut score = Score::new(104);
    score
        .section("Em7 | A | Em7 | A | Em7 | A | Cmaj7 | D")
        .figure(MARIMBA.echoing(3), "E3", OSTINATO)
        .figure(BASS, "A1", "1... .... .... ..5.")
        .harmony(STRINGS, "G3")
        .rhythm(SHAKER, "x.o. x.oo")
        .fill(BLOCK, "..x. .x.. x.x. xoxX");
    score.section(THEME_CHORDS).melody(GLASS, THEME);
    groove(&mut score).rhythm(BLOCK, ".... X... .... X..o");
    score
        .section("Cmaj7 | D | Bm7 | Em | Am7 | D | Gmaj7 | Bsus B")
        .melody(FLUTE, ANSWER)
        .figure(HARP, "G3", "..35 ..7. ..53 ..5.");
    groove(&mut score).rhythm(SNARE, ".... x... .... x...");
    score
        .section("Em | Em7 | Cmaj7 | Cmaj7 | Am7 | Am7 | Bsus | B")
        .melody(GLASS.scaled(0.8), FRAGMENTS)
        .figure(HARP, "A2", "1.5. 7.t. w.t. 7.5.")
        .harmony(STRINGS.scaled(1.3), "B3")
        .figure(BASS, "A1", "1... .... .... ....")
        .fill(SNARE, "o... o... o.o. xoxX");
    score
        .section(THEME_CHORDS)
        .melody(FLUTE, THEME)
        .melody(GLASS.scaled(0.55), REPLIES)
        .rhythm(BLOCK, "..o. ...o ..o. .o..");
    groove(&mut score).rhythm(SNARE, ".... X..o .... X...");
    score
}

fn groove(score: &mut Score) -> &mut Score {
    score
        .figure(MARIMBA, "E3", OSTINATO)
        .figure(BASS, "A1", BASS_LINE)
        .harmony(STRINGS, "G3")
        .rhythm(KICK, "X... ..x. X... ....")
        .rhythm(SHAKER, "xoxo Xoxo")
}
