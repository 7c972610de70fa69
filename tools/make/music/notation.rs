//! Notes and chords as text. A row is a sixteenth note, and a pitch is a MIDI number: `C4` is 60.

pub const MIDDLE_C: i32 = 60;

pub struct Chord {
    /// Its first row in its section, and its length.
    pub start: usize,
    pub rows: usize,
    /// Semitones above C.
    root: i32,
    /// Semitones above the root: the third, the fifth, and the seventh or else the octave.
    intervals: [i32; 3],
}

/// Semitones above C, and the rest of the word.
fn pitch_class(word: &str) -> (i32, &str) {
    let (letter, rest) = word.split_at(1);
    let natural = "C D EF G A B"
        .find(letter)
        .expect("a note is a letter from A to G") as i32;
    match rest.split_at_checked(1) {
        Some(("#", rest)) => (natural + 1, rest),
        Some(("b", rest)) => (natural - 1, rest),
        _ => (natural, rest),
    }
}

/// Of a word such as `F#4`.
pub fn pitch(word: &str) -> i32 {
    let (class, octave) = pitch_class(word);
    class + 12 * (octave.parse::<i32>().expect("a note ends with its octave") + 1)
}

/// Reads `D5:4 A5:6 r:6 | ...`: notes and rests with their rows, where a missing length repeats the
/// last. Gives each note's first row, its length and its pitch.
pub fn melody(text: &str, bar_rows: usize) -> Vec<(usize, usize, i32)> {
    let (mut notes, mut row, mut rows) = (Vec::new(), 0, 0);
    for bar in text.split('|') {
        for word in bar.split_whitespace() {
            let (name, length) = word.split_once(':').unwrap_or((word, ""));
            rows = length.parse().unwrap_or(rows);
            notes.extend((name != "r").then(|| (row, rows, pitch(name))));
            row += rows;
        }
        assert!(row % bar_rows == 0, "`{bar}` does not fill its bar");
    }
    notes
}

/// Reads `Dm | Gm7 A | ...`. The chords of a bar share it equally.
pub fn chords(text: &str, bar_rows: usize) -> Vec<Chord> {
    let mut chords = Vec::new();
    for (number, bar) in text.split('|').enumerate() {
        let rows = bar_rows / bar.split_whitespace().count();
        for (place, word) in bar.split_whitespace().enumerate() {
            let (root, quality) = pitch_class(word);
            chords.push(Chord {
                start: number * bar_rows + place * rows,
                rows,
                root,
                intervals: intervals(quality),
            });
        }
    }
    chords
}

fn intervals(quality: &str) -> [i32; 3] {
    match quality {
        "" => [4, 7, 12],
        "m" => [3, 7, 12],
        "7" => [4, 7, 10],
        "m7" => [3, 7, 10],
        "maj7" => [4, 7, 11],
        "sus" => [5, 7, 12],
        "sus2" => [2, 7, 12],
        "dim" => [3, 6, 12],
        _ => panic!("there is no chord of the quality `{quality}`"),
    }
}

impl Chord {
    fn within_octave(&self, lowest: i32, interval: i32) -> i32 {
        lowest + (self.root + interval - lowest).rem_euclid(12)
    }

    /// Its three upper notes within the octave from `lowest`, so that each moves little from one
    /// chord to the next.
    pub fn close_voicing(&self, lowest: i32) -> [i32; 3] {
        self.intervals
            .map(|interval| self.within_octave(lowest, interval))
    }

    /// `1`, `3`, `5`, `7` and `8`, and `t`, `w` and `f` for the tenth, twelfth and fifteenth, over
    /// a root in the octave from `lowest`. `2` is the semitone above the root.
    pub fn degree(&self, symbol: char, lowest: i32) -> i32 {
        let [third, fifth, seventh] = self.intervals;
        let interval = match symbol {
            '1' => 0,
            '2' => 1,
            '3' => third,
            '5' => fifth,
            '7' => seventh,
            '8' => 12,
            't' => 12 + third,
            'w' => 12 + fifth,
            'f' => 24,
            _ => panic!("`{symbol}` is no degree of a chord"),
        };
        self.within_octave(lowest, 0) + interval
    }
}
