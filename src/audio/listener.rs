//! How loud a sound is in each ear, from where it is.

use glam::{DVec3, Vec2};

use crate::geom::yaw_rotation;

/// Metres within which a sound is at full strength, unless that is more than the share of its range.
const NEAR: f64 = 4.0;
const NEAR_SHARE: f64 = 0.2;
/// Metres.
const USUAL_RANGE: f64 = 60.0;
/// The power of the distance that a sound weakens by. In open air it would be 1.
const ROLL_OFF: f64 = 0.7;
/// How much quieter a sound is for being wholly muffled.
const MUFFLED_LOSS: f32 = 0.6;

#[derive(Clone, Copy, Default)]
pub struct Listener {
    pub at: DVec3,
    pub yaw: f64,
}

/// Where a sound comes from.
#[derive(Clone, Copy, Debug)]
pub struct Emitter {
    pub at: DVec3,
    /// Metres beyond which it is not heard.
    pub range: f64,
    pub volume: f32,
    /// From 0 in the open to 1 behind a wall.
    pub muffling: f32,
}

impl Emitter {
    /// That of a shot, a door or an enemy.
    pub fn new(at: DVec3) -> Self {
        Self {
            at,
            range: USUAL_RANGE,
            volume: 1.0,
            muffling: 0.0,
        }
    }
}

impl Listener {
    /// For the left ear and the right. A sound with no source is the listener's own.
    pub fn gains(&self, source: Option<Emitter>) -> Vec2 {
        /// The far ear still hears something.
        const WIDTH: f64 = 0.85;
        /// How much quieter a sound is from straight behind.
        const SHADOW: f64 = 0.2;
        let Some(source) = source else {
            return Vec2::ONE;
        };
        let offset = yaw_rotation(-self.yaw) * (source.at - self.at);
        let distance = offset.length();
        if !distance.is_finite() {
            return Vec2::ZERO;
        }
        // Panning fades out within a metre, so that a very near sound does not jump between the
        // ears.
        let direction = offset / distance.max(1.0);
        let near = NEAR.min(NEAR_SHARE * source.range);
        let nearness =
            (near / distance.max(near)).powf(ROLL_OFF) * (1.0 - (distance / source.range).powi(2));
        let strength = nearness.max(0.0) * (1.0 - SHADOW * direction.z.max(0.0));
        let ear = |side: f64| (strength * (1.0 + side * WIDTH * direction.x).sqrt()) as f32;
        Vec2::new(ear(-1.0), ear(1.0)) * source.volume * (1.0 - MUFFLED_LOSS * source.muffling)
    }
}
