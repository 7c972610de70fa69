//! Turns keys and the mouse into commands.

use std::collections::HashSet;

use glam::DVec2;

use crate::format::script::Command;
use crate::game::Player;

/// Degrees for each count of the mouse.
const SENSITIVITY: f64 = 0.12;

#[derive(Default)]
pub struct Controls {
    /// Degrees. The view follows the mouse in every frame, ahead of the simulation.
    pub yaw: f64,
    pub pitch: f64,
    held: HashSet<String>,
    /// Since the last tick, so that a tap between two ticks is not lost.
    pressed: HashSet<String>,
}

impl Controls {
    pub fn button(&mut self, name: String, is_down: bool) {
        if is_down {
            self.pressed.insert(name.clone());
            self.held.insert(name);
        } else {
            self.held.remove(&name);
        }
    }

    pub fn look(&mut self, counts: DVec2) {
        self.yaw = (self.yaw - counts.x * SENSITIVITY).rem_euclid(360.0);
        self.pitch = Player::limit_pitch(self.pitch - counts.y * SENSITIVITY);
    }

    /// Lets go of everything, and looks where the player does.
    pub fn reset(&mut self, player: &Player) {
        *self = Self {
            yaw: player.yaw,
            pitch: player.pitch,
            ..Self::default()
        };
    }

    pub fn next_command(&mut self) -> Command {
        let any = |names: &[&str]| {
            names
                .iter()
                .any(|&name| self.held.contains(name) || self.pressed.contains(name))
        };
        let axis = |more: &[&str], less: &[&str]| f64::from(any(more)) - f64::from(any(less));
        let command = Command {
            movement: DVec2::new(
                axis(&["D", "Right"], &["A", "Left"]),
                axis(&["W", "Up"], &["S", "Down"]),
            ),
            run: any(&["Left Shift", "Right Shift"]),
            jump: any(&["Space"]),
            activate: any(&["E"]),
            fire: any(&["Mouse Left"]),
            toggle_flight: self.pressed.contains("V"),
            yaw: Some(self.yaw),
            pitch: Some(self.pitch),
            ..Command::default()
        };
        self.pressed.clear();
        command
    }
}
