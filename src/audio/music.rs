//! Fades from one track to the next. It takes only frames that are decoded already, and never waits.

use std::f32::consts::FRAC_PI_2;
use std::vec;

use glam::Vec2;

use super::decoder::Blocks;

/// Seconds. A quicker fade would click.
const SHORTEST_FADE: f64 = 0.02;
/// With more than this fading out at once, the oldest is cut off.
const MOST_TRACKS: usize = 4;

pub struct MusicPlayer {
    /// Frames a second.
    rate: u32,
    /// The hash of the track that is fading in or playing. Any others are fading out.
    wanted: Option<u64>,
    /// The share of the fade that passes in each frame.
    fade_step: f64,
    tracks: Vec<Playing>,
}

struct Playing {
    hash: u64,
    blocks: Blocks,
    block: vec::IntoIter<Vec2>,
    /// How far it has faded in, from 0 to 1.
    level: f64,
}

impl MusicPlayer {
    pub fn new(rate: u32) -> Self {
        Self {
            rate,
            wanted: None,
            fade_step: 1.0,
            tracks: Vec::new(),
        }
    }

    /// Whether the track is playing, if only to fade out.
    pub fn has(&self, hash: u64) -> bool {
        self.tracks.iter().any(|track| track.hash == hash)
    }

    /// Adds a track in silence, for [`Self::fade_to`] to bring in.
    pub fn add(&mut self, hash: u64, blocks: Blocks) {
        if self.tracks.len() == MOST_TRACKS {
            self.tracks.remove(0);
        }
        self.tracks.push(Playing {
            hash,
            blocks,
            block: vec::IntoIter::default(),
            level: 0.0,
        });
    }

    /// Asking for what is wanted already changes nothing.
    pub fn fade_to(&mut self, wanted: Option<u64>, seconds: f64) {
        if wanted != self.wanted {
            self.wanted = wanted;
            self.fade_step = 1.0 / (seconds.max(SHORTEST_FADE) * f64::from(self.rate));
        }
    }

    pub fn add_to(&mut self, frames: &mut [[f32; 2]], volume: f32) {
        self.tracks.retain_mut(|track| {
            let is_wanted = Some(track.hash) == self.wanted;
            let step = if is_wanted {
                self.fade_step
            } else {
                -self.fade_step
            };
            for frame in &mut *frames {
                track.level = (track.level + step).clamp(0.0, 1.0);
                // By sines, the two tracks' power sums to the same all through a fade.
                let gain = volume * (track.level as f32 * FRAC_PI_2).sin();
                *frame =
                    (Vec2::from(*frame) + gain * track.next_frame().unwrap_or_default()).into();
            }
            is_wanted || track.level > 0.0
        });
    }
}

impl Playing {
    fn next_frame(&mut self) -> Option<Vec2> {
        if self.block.as_slice().is_empty() {
            self.block = self.blocks.try_recv().ok()?.into_iter();
        }
        self.block.next()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    const RATE: u32 = 100;

    /// Ten seconds of one frame.
    fn steady(frame: Vec2) -> Blocks {
        let (sender, receiver) = mpsc::channel();
        (0..100).for_each(|_| sender.send(vec![frame; 10]).unwrap());
        receiver
    }

    fn run(player: &mut MusicPlayer, count: usize) -> Vec<Vec2> {
        let mut frames = vec![[0.0; 2]; count];
        player.add_to(&mut frames, 0.5);
        frames.into_iter().map(Vec2::from).collect()
    }

    #[test]
    fn one_track_gives_way_to_the_next_at_a_steady_power() {
        let mut player = MusicPlayer::new(RATE);
        player.add(1, steady(Vec2::X));
        player.fade_to(Some(1), 0.0);
        assert_eq!(run(&mut player, 10)[9], Vec2::X / 2.0);
        player.add(2, steady(Vec2::Y));
        player.fade_to(Some(2), 2.0);
        player.fade_to(Some(2), 9.0);
        let frames = run(&mut player, 210);
        assert!(
            frames
                .iter()
                .all(|frame| (frame.length() - 0.5).abs() < 1e-4)
        );
        assert!((frames[99].x - frames[99].y).abs() < 1e-4 && frames[190].x > 0.0);
        assert_eq!(frames[209], Vec2::Y / 2.0);
        assert!(!player.has(1) && player.has(2));
    }

    #[test]
    fn a_decoder_that_is_behind_gives_silence_and_loses_nothing() {
        let (mut player, (sender, receiver)) = (MusicPlayer::new(RATE), mpsc::channel());
        player.add(1, receiver);
        player.fade_to(Some(1), 0.0);
        assert_eq!(run(&mut player, 5), [Vec2::ZERO; 5]);
        sender.send(vec![Vec2::X, Vec2::Y]).unwrap();
        assert_eq!(
            run(&mut player, 3),
            [Vec2::X / 2.0, Vec2::Y / 2.0, Vec2::ZERO]
        );
    }
}
