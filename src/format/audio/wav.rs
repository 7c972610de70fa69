//! WAV files of whole or floating-point samples.
//!
//! Programs disagree about the header's length, its redundant fields and the last chunk's length,
//! and `hound` refuses many of their files. So this reads only the fields that decide the samples.

use super::Stream;

/// Format tags. An extensible header has the real one at the start of its subformat.
const INTEGER: u16 = 1;
const FLOAT: u16 = 3;
const EXTENSIBLE: u16 = 0xfffe;

/// Offsets in the `fmt ` chunk.
const TAG: usize = 0;
const CHANNELS: usize = 2;
const RATE: usize = 4;
const FRAME_BYTES: usize = 12;
const SUBFORMAT: usize = 24;

pub fn open(bytes: &[u8]) -> Result<Stream<'_>, String> {
    if bytes.get(8..12) != Some(b"WAVE") {
        return Err("it is not a WAV file".into());
    }
    let chunks = &bytes[12..];
    let layout = chunk(chunks, b"fmt ").ok_or("it does not say how its samples are laid out")?;
    let data = chunk(chunks, b"data").ok_or("it holds no samples")?;
    let tag = match u16::from_le_bytes(field(layout, TAG)?) {
        EXTENSIBLE => u16::from_le_bytes(field(layout, SUBFORMAT)?),
        tag => tag,
    };
    let channels = usize::from(u16::from_le_bytes(field(layout, CHANNELS)?));
    let width = usize::from(u16::from_le_bytes(field(layout, FRAME_BYTES)?)) / channels.max(1);
    let samples: Box<dyn Iterator<Item = f32>> = match (tag, width) {
        (INTEGER, 1) => Box::new(data.iter().map(|&byte| f32::from(byte) / 128.0 - 1.0)),
        (INTEGER, 2..=4) => Box::new(data.chunks_exact(width).map(signed)),
        (FLOAT, 4) => Box::new(
            data.as_chunks()
                .0
                .iter()
                .map(|&bytes| f32::from_le_bytes(bytes)),
        ),
        (FLOAT, 8) => Box::new(
            data.as_chunks()
                .0
                .iter()
                .map(|&bytes| f64::from_le_bytes(bytes) as f32),
        ),
        (INTEGER | FLOAT, _) => return Err(format!("samples of {width} bytes cannot be played")),
        _ => return Err("it is compressed; save it as PCM, or as Ogg Vorbis".into()),
    };
    Ok(Stream {
        rate: u32::from_le_bytes(field(layout, RATE)?),
        channels,
        samples,
    })
}

/// A sample with fewer bits than it has room for fills the highest, so their number is not needed.
fn signed(bytes: &[u8]) -> f32 {
    let mut widened = [0; 4];
    widened[4 - bytes.len()..].copy_from_slice(bytes);
    i32::from_le_bytes(widened) as f32 / -(i32::MIN as f32)
}

fn field<const N: usize>(layout: &[u8], offset: usize) -> Result<[u8; N], &'static str> {
    let bytes = layout.get(offset..).and_then(<[u8]>::first_chunk);
    bytes.copied().ok_or("its header is cut short")
}

fn chunk<'a>(mut chunks: &'a [u8], wanted: &[u8; 4]) -> Option<&'a [u8]> {
    loop {
        let (name, rest) = chunks.split_first_chunk()?;
        let (length, rest) = rest.split_first_chunk()?;
        let length = rest.len().min(u32::from_le_bytes(*length) as usize);
        if name == wanted {
            return Some(&rest[..length]);
        }
        chunks = rest.get(length.next_multiple_of(2)..)?;
    }
}
