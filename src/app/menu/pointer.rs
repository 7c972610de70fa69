//! The mouse pointer, which a menu ignores until the player moves it.
//!
//! In play the pointer is hidden and could be anywhere. Showing it again makes the system report a
//! move that nobody made, and that must not select a row.

use glam::Vec2;

/// Frames in which moves may still be left over from play.
const SETTLING_FRAMES: u32 = 2;
/// In the overlay's pixels. A hand that rests on the mouse moves it less than this.
const LEAST_MOVE: f32 = 4.0;

#[derive(Default)]
pub struct Pointer {
    frames: u32,
    /// Where it was found when the menu opened.
    resting_place: Option<Vec2>,
    position: Option<Vec2>,
}

impl Pointer {
    pub fn count_frame(&mut self) {
        self.frames = self.frames.saturating_add(1);
    }

    pub fn move_to(&mut self, point: Vec2) {
        match self
            .resting_place
            .filter(|_| self.frames >= SETTLING_FRAMES)
        {
            None => self.resting_place = Some(point),
            Some(rest) if self.position.is_none() && rest.distance(point) < LEAST_MOVE => {}
            Some(_) => self.position = Some(point),
        }
    }

    /// `None` until it has been moved.
    pub fn position(&self) -> Option<Vec2> {
        self.position
    }
}
