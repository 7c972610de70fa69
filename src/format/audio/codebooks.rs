//! Measures the codebooks of a Vorbis setup header, laid out as in section 3.2.1 of the Vorbis I
//! specification.
//!
//! A few bytes can claim a codebook of terabytes. `lewton` would ask for that memory, and a failed
//! allocation ends the program.

use crate::limits;

/// The packet's type and the word "vorbis".
const SIGNATURE_BITS: u64 = 7 * 8;
const SYNC_PATTERN: u64 = 0x56_43_42;

pub fn check(setup: &[u8]) -> Result<(), String> {
    const DAMAGED: &str = "its codebooks are damaged";
    let mut bits = Bits {
        bytes: setup,
        position: SIGNATURE_BITS,
    };
    let mut values = 0;
    for _ in 0..=bits.read(8).ok_or(DAMAGED)? {
        values += bits.codebook().ok_or(DAMAGED)?;
        if values > limits::CODEBOOK_VALUES {
            let limit = limits::CODEBOOK_VALUES;
            return Err(format!("its codebooks hold over {limit} values, the limit"));
        }
    }
    Ok(())
}

struct Bits<'a> {
    bytes: &'a [u8],
    position: u64,
}

impl Bits<'_> {
    /// The lowest bit comes first.
    fn read(&mut self, count: u32) -> Option<u64> {
        let mut number = 0;
        for place in 0..count {
            let byte = self.bytes.get(usize::try_from(self.position / 8).ok()?)?;
            number |= u64::from((byte >> (self.position % 8)) & 1) << place;
            self.position += 1;
        }
        Some(number)
    }

    /// Steps over one, and gives its number of values.
    fn codebook(&mut self) -> Option<u64> {
        self.read(24).filter(|&sync| sync == SYNC_PATTERN)?;
        let dimensions = self.read(16).filter(|&count| count > 0)?;
        let entries = self.read(24)?;
        self.codeword_lengths(entries)?;
        let fits = |base: &u64| {
            base.checked_pow(dimensions as u32)
                .is_some_and(|power| power <= entries)
        };
        let multiplicands = match self.read(4)? {
            0 => return Some(entries),
            1 => (1..).take_while(fits).count() as u64,
            _ => entries * dimensions,
        };
        // The least value and the step.
        self.position += 2 * 32;
        let (value_bits, _is_sequence) = (self.read(4)? + 1, self.read(1)?);
        self.position += multiplicands * value_bits;
        Some(entries * dimensions)
    }

    fn codeword_lengths(&mut self, entries: u64) -> Option<()> {
        const LENGTH_BITS: u32 = 5;
        let is_ordered = self.read(1)? == 1;
        if is_ordered {
            self.read(LENGTH_BITS)?;
            let mut left = entries;
            while left > 0 {
                left = left.checked_sub(self.read(left.ilog2() + 1)?)?;
            }
            return Some(());
        }
        let is_sparse = self.read(1)? == 1;
        for _ in 0..entries {
            if !is_sparse || self.read(1)? == 1 {
                self.read(LENGTH_BITS)?;
            }
        }
        Some(())
    }
}
