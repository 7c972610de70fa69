//! The audio output device.

use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired};

/// Frames in one callback: 12 ms, which is the latency of a sound.
const BUFFER: u16 = 512;

/// Dropping it stops playback.
pub struct AudioOutput {
    _device: AudioDevice<Callback>,
}

type Fill = dyn FnMut(&mut [[f32; 2]]) + Send;

struct Callback(Box<Fill>);

impl AudioCallback for Callback {
    type Channel = f32;

    fn callback(&mut self, samples: &mut [f32]) {
        (self.0)(samples.as_chunks_mut().0);
    }
}

impl AudioOutput {
    /// Frames a second. SDL converts them to whatever the device takes.
    pub const RATE: u32 = 44_100;

    /// `fill` is called on another thread for frames of left and right. `None` if there is no device.
    pub fn open(fill: impl FnMut(&mut [[f32; 2]]) + Send + 'static) -> Option<Self> {
        let wanted = AudioSpecDesired {
            freq: Some(Self::RATE as i32),
            channels: Some(2),
            samples: Some(BUFFER),
        };
        let audio = sdl2::init().ok()?.audio().ok()?;
        let device = audio.open_playback(None, &wanted, |_| Callback(Box::new(fill)));
        let device = device.ok()?;
        device.resume();
        Some(Self { _device: device })
    }
}
