//! Writes a score as a FastTracker 2 module, version 1.04, with linear frequencies.

use std::collections::BTreeSet;

use super::instruments::Instrument;
use super::notation::MIDDLE_C;
use super::score::{Note, Score};
use super::synthesis::{Envelope, Sample};

const MOST_CHANNELS: usize = 32;
const PATTERN_ROWS: usize = 64;
const MOST_BPM: usize = 255;
/// Middle C's number in a cell, and the points a second at which it plays an untuned sample.
const C_4: i32 = 49;
const C_4_RATE: f32 = 8363.0;
const KEY_OFF: u8 = 97;
const FULL_VOLUME: f32 = 64.0;

/// Ticks in a row, and the tracker's "BPM", at which a tick lasts 2.5 s over it.
struct Timing {
    speed: usize,
    bpm: usize,
}

impl Timing {
    /// Envelopes move once a tick, so ticks are as short as the format allows.
    fn of(score: &Score) -> Self {
        let speed = 6 * MOST_BPM / score.tempo;
        Self {
            speed,
            bpm: (score.tempo * speed + 3) / 6,
        }
    }

    fn ticks(&self, seconds: f32) -> usize {
        (seconds * self.bpm as f32 / 2.5).ceil() as usize
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Free,
    /// An earlier note is still heard.
    Ringing,
    KeyOff,
    /// The note, the instrument, the volume, and an effect with its parameter.
    Note([u8; 5]),
}

pub fn write(name: &str, score: &Score) -> Vec<u8> {
    let used: BTreeSet<Instrument> = score
        .notes
        .iter()
        .map(|note| note.part.instrument)
        .collect();
    let band: Vec<_> = used.into_iter().map(|one| (one, one.sample())).collect();
    let timing = Timing::of(score);
    let channels = assign_channels(score, &band, &timing);
    let starts = (0..score.rows).step_by(PATTERN_ROWS);

    let mut out = b"Extended Module: ".to_vec();
    out.extend(padded(name.as_bytes(), 20));
    out.push(0x1a);
    out.extend(padded(b"deadleaf", 20));
    let (version, header_bytes, restart, linear) = (0x104, 276, 0, 1);
    let patterns = starts.len();
    out.extend(words(&[
        version,
        header_bytes,
        0,
        patterns,
        restart,
        channels.len(),
    ]));
    out.extend(words(&[
        patterns,
        band.len(),
        linear,
        timing.speed,
        timing.bpm,
    ]));
    out.extend(padded(&Vec::from_iter(0..patterns as u8), 256));
    for start in starts {
        let rows = start..score.rows.min(start + PATTERN_ROWS);
        let cells = rows
            .clone()
            .flat_map(|row| channels.iter().map(move |channel| channel[row]));
        let packed: Vec<u8> = cells.flat_map(packed).collect();
        // The header's length, in four bytes, and the only sort of packing that there is.
        out.extend([9, 0, 0, 0, 0]);
        out.extend(words(&[rows.len(), packed.len()]));
        out.extend(packed);
    }
    for (instrument, sample) in &band {
        out.extend(instrument_header(
            &format!("{instrument:?}"),
            sample.envelope,
            &timing,
        ));
        out.extend(sample_with_header(sample));
    }
    out
}

/// A note that cut another off would click, so each takes a channel that is free until it has died
/// away. The last ones ring on into the start, as they will when the piece goes round.
fn assign_channels(
    score: &Score,
    band: &[(Instrument, Sample)],
    timing: &Timing,
) -> Vec<Vec<Cell>> {
    let mut channels = vec![vec![Cell::Free; score.rows]; MOST_CHANNELS];
    let mut notes: Vec<&Note> = score.notes.iter().collect();
    notes.sort_by_key(|note| note.row);
    for note in notes {
        let index = band.partition_point(|(one, _)| *one < note.part.instrument);
        let cells = cells_of(note, index + 1, &band[index].1, timing);
        let rows = (note.row..note.row + cells.len()).map(|row| row % score.rows);
        let is_free = |channel: &&mut Vec<Cell>| rows.clone().all(|row| channel[row] == Cell::Free);
        let channel = channels
            .iter_mut()
            .find(is_free)
            .expect("too many notes sound at once");
        rows.zip(cells).for_each(|(row, cell)| channel[row] = cell);
    }
    let used = channels.partition_point(|channel| channel.iter().any(|&cell| cell != Cell::Free));
    // FastTracker 2 itself needs an even number.
    channels.truncate(used.next_multiple_of(2));
    channels
}

fn cells_of(note: &Note, instrument_number: usize, sample: &Sample, timing: &Timing) -> Vec<Cell> {
    const SET_VOLUME: u8 = 0x10;
    const SET_PANNING: u8 = 8;
    let rows_in = |seconds| (timing.ticks(seconds) + 1).div_ceil(timing.speed);
    let rate = sample.rate * ((note.pitch - MIDDLE_C) as f32 / 12.0).exp2();
    let mut cells = match sample.envelope {
        Envelope::None => vec![Cell::Ringing; rows_in(sample.points.len() as f32 / rate)],
        Envelope::Struck { ring } => vec![Cell::Ringing; rows_in(ring)],
        Envelope::Held {
            attack, release, ..
        } => {
            let held = note.rows.max(rows_in(attack));
            let mut cells = vec![Cell::Ringing; held + rows_in(release)];
            cells[held] = Cell::KeyOff;
            cells
        }
    };
    cells[0] = Cell::Note([
        (note.pitch - MIDDLE_C + C_4) as u8,
        instrument_number as u8,
        SET_VOLUME + (note.part.level.min(1.0) * FULL_VOLUME).round() as u8,
        SET_PANNING,
        (128.0 + 127.0 * note.part.pan) as u8,
    ]);
    cells
}

/// A first byte with its highest bit set says which of the five follow.
fn packed(cell: Cell) -> Vec<u8> {
    match cell {
        Cell::Free | Cell::Ringing => vec![0x80],
        Cell::KeyOff => vec![0x81, KEY_OFF],
        Cell::Note(bytes) => bytes.into(),
    }
}

fn instrument_header(name: &str, envelope: Envelope, timing: &Timing) -> Vec<u8> {
    const LENGTH: usize = 263;
    const SAMPLE_HEADER_BYTES: usize = 40;
    const ENVELOPE_BYTES: usize = 48;
    /// A sine's type, sweep, depth and rate: 5.5 Hz, and about a tenth of a semitone.
    const VIBRATO: [u8; 4] = [0, 120, 7, 14];
    const IS_ON: u8 = 1;
    const SUSTAINS: u8 = 2;
    let (points, flags, has_vibrato) = match envelope {
        Envelope::None => (Vec::new(), 0, false),
        Envelope::Struck { ring } => (dying_away(0, timing.ticks(ring)), IS_ON, false),
        Envelope::Held {
            attack,
            release,
            has_vibrato,
        } => {
            let start = [
                0,
                if attack > 0.0 {
                    0
                } else {
                    FULL_VOLUME as usize
                },
            ];
            let rest = dying_away(timing.ticks(attack).max(1), timing.ticks(release));
            ([vec![start], rest].concat(), IS_ON | SUSTAINS, has_vibrato)
        }
    };
    let mut out = words(&[LENGTH, 0]);
    out.extend(padded(name.as_bytes(), 23));
    out.extend(words(&[1, SAMPLE_HEADER_BYTES, 0]));
    // Every note plays the one sample.
    out.extend([0; 96]);
    // The envelopes of volume and of panning; their lengths; their sustain and loop points; their flags.
    out.extend(padded(&words(points.as_flattened()), 2 * ENVELOPE_BYTES));
    out.extend([points.len() as u8, 0, 1, 0, 0, 0, 0, 0, flags, 0]);
    out.extend(if has_vibrato { VIBRATO } else { [0; 4] });
    padded(&out, LENGTH)
}

/// Points of a tick and a volume, which fall from full to nothing along a curve.
fn dying_away(start: usize, ticks: usize) -> Vec<[usize; 2]> {
    const VOLUMES: [usize; 7] = [64, 40, 24, 13, 6, 2, 0];
    let point = |(step, volume)| [start + step * ticks / (VOLUMES.len() - 1), volume];
    VOLUMES.into_iter().enumerate().map(point).collect()
}

/// Of 16 bits, each stored as its difference from the last.
fn sample_with_header(sample: &Sample) -> Vec<u8> {
    const IS_16_BIT: u8 = 0x10;
    const CENTRE: u8 = 128;
    let length = sample.points.len();
    let looped = sample
        .loop_start
        .map_or([0, 0], |start| [start, length - start]);
    let semitones = 12.0 * (sample.rate / C_4_RATE).log2();
    let finetune = (128.0 * (semitones - semitones.round())).round() as i8;
    let flags = IS_16_BIT | u8::from(sample.loop_start.is_some());

    let in_bytes = |points: usize| (2 * points as u32).to_le_bytes();
    let mut out = [length, looped[0], looped[1]].map(in_bytes).concat();
    out.extend([
        FULL_VOLUME as u8,
        finetune as u8,
        flags,
        CENTRE,
        semitones.round() as i8 as u8,
    ]);
    // A reserved byte, and no name.
    out.extend([0; 23]);
    let mut last = 0;
    for point in &sample.points {
        let whole = (point * f32::from(i16::MAX)).round() as i16;
        out.extend(whole.wrapping_sub(last).to_le_bytes());
        last = whole;
    }
    out
}

/// Of 16 bits. A number of 32 is written as itself and a 0.
fn words(numbers: &[usize]) -> Vec<u8> {
    numbers
        .iter()
        .flat_map(|&number| (number as u16).to_le_bytes())
        .collect()
}

fn padded(bytes: &[u8], length: usize) -> Vec<u8> {
    [bytes, &vec![0; length - bytes.len()]].concat()
}
