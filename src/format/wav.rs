//! WAV files: whole or floating-point samples, at any rate and with any number of channels.

use std::io::{Cursor, Read};

use hound::{SampleFormat, WavReader};

/// A sound in one channel.
#[derive(Debug, Default)]
pub struct Clip {
    /// Samples a second.
    pub rate: u32,
    /// From -1 to 1.
    pub samples: Vec<f32>,
}

/// Says why a file cannot be played, without the cost of decoding it.
pub fn check(bytes: &[u8]) -> Result<(), String> {
    samples(bytes).map(drop)
}

pub fn read(bytes: &[u8]) -> Result<Clip, String> {
    let (layout, samples) = samples(bytes)?;
    let interleaved: Vec<f32> = samples.collect();
    let frames = interleaved.chunks_exact(layout.channels.into());
    let mean = |frame: &[f32]| frame.iter().sum::<f32>() / frame.len() as f32;
    Ok(Clip {
        rate: layout.sample_rate,
        samples: frames.map(mean).collect(),
    })
}

type Samples<'a> = Box<dyn Iterator<Item = f32> + 'a>;

fn samples(bytes: &[u8]) -> Result<(hound::WavSpec, Samples<'_>), String> {
    let cause = |error| format!("it is not a WAV file of plain samples ({error})");
    let reader = WavReader::new(essentials(bytes)?).map_err(cause)?;
    let layout = reader.spec();
    if layout.sample_rate == 0 || layout.bits_per_sample > 32 {
        return Err(format!(
            "{} bits at {} Hz cannot be played",
            layout.bits_per_sample, layout.sample_rate
        ));
    }
    let samples: Box<dyn Iterator<Item = hound::Result<f32>>> = match layout.sample_format {
        SampleFormat::Float => Box::new(reader.into_samples()),
        SampleFormat::Int => {
            let full_scale = (f32::from(layout.bits_per_sample) - 1.0).exp2();
            let scaled = move |sample: i32| sample as f32 / full_scale;
            Box::new(reader.into_samples().map(move |sample| sample.map(scaled)))
        }
    };
    // An unsupported width only shows when a sample is read.
    let mut samples = samples.peekable();
    match samples.peek() {
        None => return Err("it holds no samples".into()),
        Some(Err(error)) => return Err(format!("its samples cannot be read ({error})")),
        Some(Ok(_)) => {}
    }
    let tame = |sample: f32| {
        if sample.is_nan() {
            0.0
        } else {
            sample.clamp(-1.0, 1.0)
        }
    };
    Ok((layout, Box::new(samples.map_while(Result::ok).map(tame))))
}

/// The file reduced to its `fmt ` chunk and its whole frames. Editors add chunks of odd lengths,
/// and recorders leave the last length wrong; `hound` accepts neither.
fn essentials(bytes: &[u8]) -> Result<impl Read, String> {
    /// The offset of the bytes-per-frame field (block align) in the `fmt ` chunk.
    const FRAME_SIZE: usize = 12;
    if !bytes.starts_with(b"RIFF") || bytes.get(8..12) != Some(b"WAVE") {
        return Err("it is not a WAV file".into());
    }
    let layout =
        chunk(&bytes[12..], b"fmt ").ok_or("it does not say how its samples are laid out")?;
    let data = chunk(&bytes[12..], b"data").ok_or("it holds no samples")?;
    let frame = match layout.get(FRAME_SIZE..FRAME_SIZE + 2) {
        Some(&[low, high]) => usize::from(u16::from_le_bytes([low, high])).max(1),
        _ => return Err("it is cut short".into()),
    };
    let data = &data[..data.len() - data.len() % frame];
    let length = |chunk: &[u8]| (chunk.len() as u32).to_le_bytes();
    let start = b"RIFF\0\0\0\0WAVEfmt ".as_slice();
    let header = [start, &length(layout), layout, b"data", &length(data)].concat();
    Ok(Cursor::new(header).chain(data))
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

#[cfg(test)]
pub mod tests {
    use hound::{WavSpec, WavWriter};

    use super::*;

    /// A hundred frames at 8 kHz, with `level` in the first channel and silence in the others.
    pub fn file(channels: u16, bits: u16, sample_format: SampleFormat, level: f32) -> Vec<u8> {
        let layout = WavSpec {
            channels,
            sample_rate: 8000,
            bits_per_sample: bits,
            sample_format,
        };
        let mut bytes = Cursor::new(Vec::new());
        let mut writer = WavWriter::new(&mut bytes, layout).unwrap();
        for index in 0..100 * channels {
            let sample = if index % channels == 0 { level } else { 0.0 };
            let whole = (sample * (f32::from(bits) - 1.0).exp2()) as i32;
            match sample_format {
                SampleFormat::Float => writer.write_sample(sample).unwrap(),
                SampleFormat::Int => writer.write_sample(whole).unwrap(),
            }
        }
        writer.finalize().unwrap();
        bytes.into_inner()
    }

    #[test]
    fn every_ordinary_layout_gives_the_same_sound() {
        let whole = [8, 16, 24, 32].map(|bits| (bits, SampleFormat::Int));
        for (bits, format) in whole.into_iter().chain([(32, SampleFormat::Float)]) {
            for channels in [1, 2, 6] {
                let clip = read(&file(channels, bits, format, -0.5)).unwrap();
                assert_eq!(clip.rate, 8000);
                assert_eq!(clip.samples, [-0.5 / f32::from(channels); 100]);
            }
        }
    }

    #[test]
    fn odd_chunks_and_a_missing_end_are_borne() {
        let mut bytes = file(1, 16, SampleFormat::Int, 0.5);
        bytes.splice(12..12, *b"LIST\x03\0\0\0abc\0");
        bytes.truncate(bytes.len() - 3);
        assert_eq!(read(&bytes).unwrap().samples, [0.5; 98]);
    }

    #[test]
    fn a_damaged_file_is_refused_or_plays_within_range() {
        for format in [SampleFormat::Int, SampleFormat::Float] {
            let whole = file(2, 32, format, 0.5);
            for place in 0..80 {
                for byte in [0, 1, 0x7f, 0xff] {
                    let mut bytes = whole.clone();
                    bytes[place] = byte;
                    assert_eq!(check(&bytes).is_ok(), read(&bytes).is_ok());
                    let clip = read(&bytes).unwrap_or_default();
                    assert!(clip.samples.iter().all(|sample| sample.abs() <= 1.0));
                }
            }
            assert!((0..44).all(|length| check(&whole[..length]).is_err()));
        }
    }
}
