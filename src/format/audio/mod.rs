//! Sounds and music: WAV, Ogg Vorbis and tracker modules, each decoded as its samples are asked for.

mod codebooks;
mod module_header;
#[cfg(any(test, fuzzing))]
pub mod samples;
#[cfg(test)]
pub mod tests;
mod tracker;
mod vorbis;
mod wav;

use std::panic::{self, AssertUnwindSafe};

use crate::limits;

/// Each list is in the order of preference.
pub const SOUND_EXTENSIONS: [&str; 2] = ["wav", "ogg"];
pub const MUSIC_EXTENSIONS: [&str; 6] = ["ogg", "wav", "it", "xm", "s3m", "mod"];

/// A file as it is decoded. A module's never ends, since it says itself where it goes back to.
pub struct Stream<'a> {
    /// Frames a second.
    pub rate: u32,
    channels: usize,
    /// Interleaved.
    samples: Box<dyn Iterator<Item = f32> + 'a>,
}

/// A whole sound, in one channel.
#[derive(Debug, Default)]
pub struct Clip {
    /// Samples a second.
    pub rate: u32,
    /// From -1 to 1.
    pub samples: Vec<f32>,
}

impl Stream<'_> {
    fn next_sample(&mut self) -> Option<f32> {
        let sample = self.samples.next()?;
        Some(if sample.is_nan() {
            0.0
        } else {
            sample.clamp(-1.0, 1.0)
        })
    }
}

/// Frames of left and right, from -1 to 1. Any other number of channels is mixed into both.
impl Iterator for Stream<'_> {
    type Item = [f32; 2];

    fn next(&mut self) -> Option<[f32; 2]> {
        if self.channels == 2 {
            return Some([self.next_sample()?, self.next_sample()?]);
        }
        let sum: Option<f32> = (0..self.channels).map(|_| self.next_sample()).sum();
        Some([sum? / self.channels as f32; 2])
    }
}

/// Hands `consume` the file's stream, which borrows from what is loaded here. Modules have no
/// sure signature, so the file's `extension` picks their reader.
pub fn decode<T>(
    bytes: &[u8],
    extension: &str,
    consume: impl FnOnce(Stream) -> T,
) -> Result<T, String> {
    let checked = |stream: Stream| {
        if stream.channels == 0 || !(1..=limits::SAMPLE_RATE).contains(&stream.rate) {
            let Stream { rate, channels, .. } = stream;
            return Err(format!("{channels} channels at {rate} Hz cannot be played"));
        }
        Ok(consume(stream))
    };
    let run = || match bytes.get(..4) {
        Some(b"RIFF" | b"RF64") => checked(wav::open(bytes)?),
        Some(b"OggS") => checked(vorbis::open(bytes)?),
        _ if SOUND_EXTENSIONS.contains(&extension) => {
            Err("it is neither a WAV nor an Ogg file".into())
        }
        _ => checked(tracker::play(&tracker::load(bytes, extension)?)),
    };
    // The Vorbis and module crates trust some of the numbers that they read.
    panic::catch_unwind(AssertUnwindSafe(run)).unwrap_or(Err("it is damaged".into()))
}

/// Says why a file cannot be played. Only its start is decoded.
pub fn check(bytes: &[u8], extension: &str) -> Result<(), String> {
    let first = decode(bytes, extension, |mut stream| stream.next())?;
    first.map(drop).ok_or("it holds no samples".into())
}

/// Of a WAV or an Ogg file.
pub fn read_clip(bytes: &[u8]) -> Result<Clip, String> {
    decode(bytes, "wav", |stream| {
        // Only a compressed file can hold more samples than bytes.
        let most_frames = limits::SOUND_SAMPLES.max(bytes.len()) / stream.channels;
        let mono = |[left, right]: [f32; 2]| (left + right) / 2.0;
        Clip {
            rate: stream.rate,
            samples: stream.take(most_frames).map(mono).collect(),
        }
    })
}
