//! The four directions, from keys, the wheel, a gamepad's cross or its stick.

use glam::DVec2;

/// A stick that is tilted this far counts as an arrow.
const STICK_PUSH: f64 = 0.5;

#[derive(Clone, Copy, PartialEq)]
pub enum Arrow {
    Up,
    Down,
    Left,
    Right,
}

impl Arrow {
    pub fn of_button(name: &str) -> Option<Self> {
        match name {
            "Up" | "W" | "Pad Up" | "Wheel Up" => Some(Self::Up),
            "Down" | "S" | "Pad Down" | "Wheel Down" => Some(Self::Down),
            "Left" | "A" | "Pad Left" => Some(Self::Left),
            "Right" | "D" | "Pad Right" => Some(Self::Right),
            _ => None,
        }
    }

    pub fn of_stick(tilt: DVec2) -> Option<Self> {
        let pushes = [
            (Self::Up, tilt.y),
            (Self::Down, -tilt.y),
            (Self::Left, -tilt.x),
            (Self::Right, tilt.x),
        ];
        let (arrow, _) = pushes.into_iter().find(|&(_, push)| push > STICK_PUSH)?;
        Some(arrow)
    }
}
