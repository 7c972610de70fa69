//! Decodes a track on a thread of its own, a little ahead of the mixer, round and round.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::{mem, thread};

use glam::Vec2;

use crate::assets::Track;
use crate::format::audio::{self, Stream};

/// Together, 0.37 s at 44.1 kHz: how long the thread may be kept waiting before there is a gap.
const BLOCK_FRAMES: usize = 1024;
const BLOCKS_AHEAD: usize = 16;

pub type Blocks = Receiver<Vec<Vec2>>;

/// The thread ends when the receiver is dropped. A track that cannot be decoded sends nothing.
pub fn start(track: Track, rate: u32) -> Blocks {
    let (sender, receiver) = mpsc::sync_channel(BLOCKS_AHEAD);
    let mut resampler = Resampler {
        rate,
        recent: [Vec2::ZERO; 4],
        position: 0.0,
        block: Vec::new(),
        sender,
    };
    let run = move || {
        let mut play_once = || {
            audio::decode(&track.bytes, &track.extension, |stream| {
                resampler.send(stream)
            })
        };
        while play_once() == Ok(ControlFlow::Continue(())) {}
    };
    // Without a thread there is no music, which is no reason to stop the game.
    _ = thread::Builder::new().name("music".into()).spawn(run);
    receiver
}

/// It lasts from one pass through the file to the next, so the join is as smooth as any other frame.
struct Resampler {
    /// The mixer's.
    rate: u32,
    /// The latest frames of the file, and how far the next output is from the second to the third.
    recent: [Vec2; 4],
    position: f64,
    block: Vec<Vec2>,
    sender: SyncSender<Vec<Vec2>>,
}

impl Resampler {
    /// Breaks if nobody is listening, or if the stream is empty.
    fn send(&mut self, stream: Stream) -> ControlFlow<()> {
        let step = f64::from(stream.rate) / f64::from(self.rate);
        let mut outcome = ControlFlow::Break(());
        for frame in stream {
            outcome = ControlFlow::Continue(());
            self.recent = [self.recent[1], self.recent[2], self.recent[3], frame.into()];
            while self.position < 1.0 {
                self.push(catmull_rom(self.recent, self.position as f32))?;
                self.position += step;
            }
            self.position -= 1.0;
        }
        outcome
    }

    fn push(&mut self, frame: Vec2) -> ControlFlow<()> {
        self.block.push(frame);
        if self.block.len() == BLOCK_FRAMES {
            let full = mem::replace(&mut self.block, Vec::with_capacity(BLOCK_FRAMES));
            if self.sender.send(full).is_err() {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }
}

/// A cubic through four frames, at `share` of the way from the second to the third.
fn catmull_rom([before, from, to, after]: [Vec2; 4], share: f32) -> Vec2 {
    let linear = to - before;
    let square = 2.0 * before - 5.0 * from + 4.0 * to - after;
    let cubic = 3.0 * (from - to) + after - before;
    from + 0.5 * share * (linear + share * (square + share * cubic))
}

#[cfg(test)]
mod tests {
    use std::f32::consts::TAU;

    use super::*;

    fn track(bytes: &[u8]) -> Track {
        Track {
            bytes: bytes.to_vec().into(),
            extension: "wav".into(),
            hash: 0,
        }
    }

    #[test]
    fn a_track_goes_round_with_no_gap_at_the_mixer_s_rate() {
        // One cycle at 8 kHz, so every fortieth frame is a join.
        let wave = |seconds: f32| Vec2::from_angle(TAU * 200.0 * seconds) / 2.0;
        let cycle: Vec<[f32; 2]> = (0..40)
            .map(|index| wave(index as f32 / 8000.0).into())
            .collect();
        let blocks = start(track(&audio::tests::wav(&cycle)), 44_100);
        let frames: Vec<Vec2> = blocks.iter().take(5).flatten().collect();
        assert_eq!(frames.len(), 5 * BLOCK_FRAMES);
        let delay = 2.0 / 8000.0;
        for (index, frame) in frames.into_iter().enumerate().skip(20) {
            assert!(
                frame.abs_diff_eq(wave(index as f32 / 44_100.0 - delay), 0.001),
                "{index}"
            );
        }
    }

    #[test]
    fn a_broken_or_empty_track_ends_its_thread() {
        for bytes in [b"RIFF".to_vec(), audio::tests::wav(&[])] {
            assert!(start(track(&bytes), 44_100).recv().is_err());
        }
    }
}
