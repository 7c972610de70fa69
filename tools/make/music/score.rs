//! A piece as a list of notes, written a section at a time: first its chords, and then each part.

use super::instruments::Instrument;
use super::notation::{self, Chord, MIDDLE_C};

/// An instrument, and its place in the mix.
#[derive(Clone, Copy)]
pub struct Part {
    pub instrument: Instrument,
    /// From 0 to 1.
    pub level: f32,
    /// From -1, the left, to 1.
    pub pan: f32,
    /// Rows after which each note is repeated quietly on the other side, or 0.
    echo: usize,
    /// Semitones.
    transposition: i32,
}

pub struct Note {
    pub part: Part,
    pub row: usize,
    pub rows: usize,
    pub pitch: i32,
}

pub struct Score {
    /// Quarter notes a minute.
    pub tempo: usize,
    pub notes: Vec<Note>,
    /// The length so far.
    pub rows: usize,
    /// These are of the latest section.
    bar_rows: usize,
    beat_rows: usize,
    section_start: usize,
    chords: Vec<Chord>,
}

impl Instrument {
    pub const fn at(self, level: f32, pan: f32) -> Part {
        Part {
            instrument: self,
            level,
            pan,
            echo: 0,
            transposition: 0,
        }
    }
}

impl Part {
    pub const fn echoing(self, echo: usize) -> Self {
        Self { echo, ..self }
    }

    pub const fn transposed(self, transposition: i32) -> Self {
        Self {
            transposition,
            ..self
        }
    }

    pub const fn scaled(self, share: f32) -> Self {
        Self {
            level: self.level * share,
            ..self
        }
    }
}

impl Score {
    /// It is in four-four until [`Self::metre`] says otherwise.
    pub fn new(tempo: usize) -> Self {
        Self {
            tempo,
            notes: Vec::new(),
            rows: 0,
            bar_rows: 16,
            beat_rows: 4,
            section_start: 0,
            chords: Vec::new(),
        }
    }

    /// Sets the time signature of the sections that follow. Six-eight has two beats.
    pub fn metre(&mut self, count: usize, note_value: usize) -> &mut Self {
        self.bar_rows = 16 * count / note_value;
        self.beat_rows = if (count, note_value) == (6, 8) { 6 } else { 4 };
        self
    }

    /// Begins a section, which is as long as its chords.
    pub fn section(&mut self, chords: &str) -> &mut Self {
        self.chords = notation::chords(chords, self.bar_rows);
        self.section_start = self.rows;
        self.rows += chords.split('|').count() * self.bar_rows;
        self
    }

    pub fn melody(&mut self, part: Part, text: &str) -> &mut Self {
        for (row, rows, pitch) in notation::melody(text, self.bar_rows) {
            self.add(part, row, rows, pitch);
        }
        self
    }

    /// Holds each chord, in the octave from the note `lowest`.
    pub fn harmony(&mut self, part: Part, lowest: &str) -> &mut Self {
        const SPREAD: [f32; 3] = [-0.6, 0.0, 0.6];
        for index in 0..self.chords.len() {
            let Chord { start, rows, .. } = self.chords[index];
            let mut pitches = self.chords[index].close_voicing(notation::pitch(lowest));
            pitches.sort();
            for (pitch, pan) in pitches.into_iter().zip(SPREAD) {
                self.add(Part { pan, ..part }, start, rows, pitch);
            }
        }
        self
    }

    /// Repeats a figure through the section, on each chord in turn. It has a symbol for each row:
    /// one of [`Chord::degree`]'s, `-` to hold the last, or `.` for none.
    pub fn figure(&mut self, part: Part, lowest: &str, symbols: &str) -> &mut Self {
        /// Of notes that are not on a beat.
        const WEAK: f32 = 0.75;
        for (row, rows, symbol) in self.repeated(symbols) {
            let chord = &self.chords[self.chords.partition_point(|chord| chord.start <= row) - 1];
            let pitch = chord.degree(symbol, notation::pitch(lowest));
            let is_on_beat = (row % self.bar_rows).is_multiple_of(self.beat_rows);
            self.add(
                part.scaled(if is_on_beat { 1.0 } else { WEAK }),
                row,
                rows,
                pitch,
            );
        }
        self
    }

    /// Holds the root of each chord, in the octave from the note `lowest`.
    pub fn roots(&mut self, part: Part, lowest: &str) -> &mut Self {
        for index in 0..self.chords.len() {
            let chord = &self.chords[index];
            self.add(
                part,
                chord.start,
                chord.rows,
                chord.degree('1', notation::pitch(lowest)),
            );
        }
        self
    }

    /// Repeats a drum's rhythm through the section: `X` is loud, `x` less so and `o` faint.
    pub fn rhythm(&mut self, part: Part, symbols: &str) -> &mut Self {
        for (row, _, symbol) in self.repeated(symbols) {
            self.add(part.scaled(force(symbol)), row, 1, MIDDLE_C);
        }
        self
    }

    /// Plays a rhythm once, so that it ends with the section.
    pub fn fill(&mut self, part: Part, symbols: &str) -> &mut Self {
        let length = self.rows - self.section_start;
        let rests = ".".repeat(length - symbols.replace(' ', "").len());
        self.rhythm(part, &(rests + symbols))
    }

    /// Strikes a drum once, as the section begins.
    pub fn accent(&mut self, part: Part) -> &mut Self {
        self.add(part, 0, 1, MIDDLE_C);
        self
    }

    /// The first row, the length and the symbol of each note. Spaces are only for the reader.
    fn repeated(&self, symbols: &str) -> Vec<(usize, usize, char)> {
        let cycle = symbols.chars().filter(|&symbol| symbol != ' ').cycle();
        let rows: Vec<char> = cycle.take(self.rows - self.section_start).collect();
        let length = |row: usize| {
            1 + rows[row + 1..]
                .iter()
                .take_while(|&&next| next == '-')
                .count()
        };
        let starts = (0..rows.len()).filter(|&row| !matches!(rows[row], '.' | '-'));
        starts.map(|row| (row, length(row), rows[row])).collect()
    }

    fn add(&mut self, part: Part, row: usize, rows: usize, pitch: i32) {
        const ECHO_LEVEL: f32 = 0.25;
        const ECHO_PAN: f32 = 0.8;
        let (row, pitch) = (self.section_start + row, pitch + part.transposition);
        assert!(
            row < self.rows,
            "a part is longer than its section's chords"
        );
        self.notes.push(Note {
            part,
            row,
            rows,
            pitch,
        });
        if part.echo > 0 {
            let pan = ECHO_PAN.copysign(-part.pan);
            self.notes.push(Note {
                part: Part {
                    pan,
                    ..part.scaled(ECHO_LEVEL)
                },
                row: row + part.echo,
                rows,
                pitch,
            });
        }
    }
}

fn force(symbol: char) -> f32 {
    match symbol {
        'X' => 1.0,
        'x' => 0.65,
        'o' => 0.35,
        _ => panic!("`{symbol}` is no stroke of a drum"),
    }
}
