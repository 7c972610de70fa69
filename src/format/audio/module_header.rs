//! Adds up what a module's header claims, before `xmrs` allocates it.
//!
//! IT and S3M files point to their patterns and samples, so a small one can claim the same large
//! thing thousands of times. Whatever lies past the end of the file counts as 0 here, and is left
//! for `xmrs` to refuse.

use crate::limits;

pub fn check(bytes: &[u8], extension: &str) -> Result<(), String> {
    let header = Header(bytes);
    let is_signed =
        |offset: usize, word: &[u8]| bytes.get(offset..offset + word.len()) == Some(word);
    let claims = match extension {
        "it" if is_signed(0, b"IMPM") => header.impulse_tracker(),
        "s3m" if is_signed(0x2c, b"SCRM") => header.scream_tracker(),
        "xm" if is_signed(0, b"Extended Module") => header.fast_tracker(),
        // Its counts are single bytes, and the oldest have no signature.
        "mod" => Claims::default(),
        _ => return Err(format!("it is not an .{extension} module")),
    };
    let sizes = [
        (bytes.len() as u64, limits::MODULE_BYTES, "bytes"),
        (
            claims.parts,
            limits::MODULE_PARTS,
            "instruments, samples and patterns",
        ),
        (claims.cells, limits::MODULE_CELLS, "cells"),
        (claims.points, limits::MODULE_BYTES, "points in its samples"),
    ];
    match sizes
        .into_iter()
        .find(|&(size, limit, _)| size > limit as u64)
    {
        Some((_, limit, what)) => Err(format!("it has over {limit} {what}, the limit")),
        None => Ok(()),
    }
}

#[derive(Default)]
struct Claims {
    /// Instruments, samples and patterns.
    parts: u64,
    /// In all the patterns, where the format does not bound them.
    cells: u64,
    /// In all the samples, likewise.
    points: u64,
}

struct Header<'a>(&'a [u8]);

impl Header<'_> {
    /// Little-endian, of `width` bytes.
    fn number(&self, offset: u64, width: u64) -> u64 {
        let byte = |place: u64| self.0.get(usize::try_from(offset + place).ok()?).copied();
        (0..width)
            .map(|place| u64::from(byte(place).unwrap_or(0)) << (8 * place))
            .sum()
    }

    /// The offsets in a table, but for 0, which stands for none.
    fn table(&self, start: u64, count: u64, width: u64) -> impl Iterator<Item = u64> {
        let offsets = (0..count).map(move |index| self.number(start + index * width, width));
        offsets.filter(|&offset| offset != 0)
    }

    fn impulse_tracker(&self) -> Claims {
        const COUNTS: [u64; 4] = [0x20, 0x22, 0x24, 0x26];
        const ORDERS: u64 = 0xc0;
        /// Offsets in a sample's header, and in a pattern's.
        const LENGTH: u64 = 0x30;
        const ROWS: u64 = 2;
        const CHANNELS: u64 = 64;
        let [orders, instruments, samples, patterns] = COUNTS.map(|offset| self.number(offset, 2));
        let sample_table = ORDERS + orders + 4 * instruments;
        let lengths = self
            .table(sample_table, samples, 4)
            .map(|sample| self.number(sample + LENGTH, 4));
        let rows = self
            .table(sample_table + 4 * samples, patterns, 4)
            .map(|pattern| self.number(pattern + ROWS, 2));
        Claims {
            parts: instruments + samples + patterns,
            cells: CHANNELS * rows.sum::<u64>(),
            points: lengths.sum(),
        }
    }

    fn scream_tracker(&self) -> Claims {
        const COUNTS: [u64; 3] = [0x20, 0x22, 0x24];
        const ORDERS: u64 = 0x60;
        /// The unit of its offsets, in bytes.
        const PARAGRAPH: u64 = 16;
        /// The first byte of an instrument that is a sample, and the offset of its length.
        const IS_SAMPLE: u64 = 1;
        const LENGTH: u64 = 0x10;
        let [orders, instruments, patterns] = COUNTS.map(|offset| self.number(offset, 2));
        let offsets = self
            .table(ORDERS + orders, instruments, 2)
            .map(|offset| offset * PARAGRAPH);
        let samples = offsets.filter(|&offset| self.number(offset, 1) == IS_SAMPLE);
        Claims {
            parts: instruments + patterns,
            points: samples.map(|sample| self.number(sample + LENGTH, 4)).sum(),
            ..Claims::default()
        }
    }

    fn fast_tracker(&self) -> Claims {
        const PATTERNS_AND_INSTRUMENTS: [u64; 2] = [70, 72];
        Claims {
            parts: PATTERNS_AND_INSTRUMENTS
                .map(|offset| self.number(offset, 2))
                .iter()
                .sum(),
            ..Claims::default()
        }
    }
}
