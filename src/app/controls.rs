//! Turns keys, the mouse and the gamepad into commands.

use std::collections::HashSet;
use std::time::Duration;

use glam::DVec2;

use crate::format::settings::{InputAction, Settings};
use crate::format::views::View;
use crate::game::{Command, GameEvent, Player};
use crate::platform::{InputEvent, Sticks};

/// Degrees for each count of the mouse, at the usual sensitivity.
const MOUSE_TURN: f64 = 0.12;
/// Degrees a second across and up, at full tilt and the usual sensitivity.
const STICK_TURN: DVec2 = DVec2::new(220.0, 140.0);

#[derive(Default)]
pub struct Controls {
    /// Degrees. The view follows the mouse in every frame, ahead of the simulation.
    pub yaw: f64,
    pub pitch: f64,
    /// The tilt of the stick that moves the player.
    pub stick: DVec2,
    held: HashSet<String>,
    /// Since the last tick, so that a tap between two ticks is not lost.
    pressed: Vec<String>,
}

impl Controls {
    pub fn press(&mut self, name: &str) {
        self.pressed.push(name.to_owned());
        self.held.insert(name.to_owned());
    }

    pub fn release(&mut self, name: &str) {
        self.held.remove(name);
    }

    pub fn is_held(&self, name: &str) -> bool {
        self.held.contains(name)
    }

    pub fn look_by_mouse(&mut self, counts: DVec2, settings: &Settings) {
        let degrees = MOUSE_TURN * settings.mouse_sensitivity.factor();
        self.turn(DVec2::new(counts.x, -counts.y) * degrees, settings);
    }

    pub fn look_by_stick(&mut self, tilt: DVec2, seconds: f64, settings: &Settings) {
        let strength = tilt.length().powf(settings.stick_curve.exponent());
        let rate =
            tilt.normalize_or_zero() * strength * STICK_TURN * settings.stick_sensitivity.factor();
        self.turn(rate * seconds, settings);
    }

    /// Rightwards and upwards.
    fn turn(&mut self, degrees: DVec2, settings: &Settings) {
        let rise = if settings.invert_look {
            -degrees.y
        } else {
            degrees.y
        };
        self.yaw = (self.yaw - degrees.x).rem_euclid(360.0);
        self.pitch = Player::limit_pitch(self.pitch + rise);
    }

    /// Turns the view with the player, when the game has turned them.
    pub fn follow_game(&mut self, events: &[GameEvent]) {
        for event in events {
            if let GameEvent::Turned { degrees } = event {
                self.yaw = (self.yaw + degrees).rem_euclid(360.0);
            }
        }
    }

    /// With nothing held.
    pub fn looking(view: &View) -> Self {
        Self {
            yaw: view.yaw,
            pitch: view.pitch,
            ..Self::default()
        }
    }

    /// Takes the mouse's moves and the buttons' releases. The caller decides which presses count.
    pub fn follow(&mut self, event: &InputEvent, settings: &Settings) {
        match event {
            InputEvent::MouseMoved { counts, .. } => self.look_by_mouse(*counts, settings),
            InputEvent::Button {
                name,
                is_down: false,
                ..
            } => self.release(name),
            _ => {}
        }
    }

    pub fn follow_sticks(&mut self, sticks: Sticks, elapsed: Duration, settings: &Settings) {
        /// Seconds. A stall must not spin the view.
        const LONGEST_TURN: f64 = 0.1;
        self.stick = sticks.left;
        self.look_by_stick(
            sticks.right,
            elapsed.as_secs_f64().min(LONGEST_TURN),
            settings,
        );
    }

    pub fn next_command(&mut self, settings: &Settings) -> Command {
        let bindings = &settings.bindings;
        let pressed = std::mem::take(&mut self.pressed);
        let tapped = |action| {
            bindings
                .buttons(action)
                .iter()
                .any(|name| pressed.contains(name))
        };
        let held = |action| {
            tapped(action)
                || bindings
                    .buttons(action)
                    .iter()
                    .any(|name| self.held.contains(name))
        };
        let axis = |more, less| f64::from(held(more)) - f64::from(held(less));
        let keys = DVec2::new(
            axis(InputAction::Right, InputAction::Left),
            axis(InputAction::Forward, InputAction::Back),
        );
        let unbound = pressed
            .iter()
            .filter(|name| bindings.action(name).is_none());
        let mut digits = unbound.filter_map(|name| name.parse().ok());
        Command {
            movement: (keys + self.stick).clamp(DVec2::NEG_ONE, DVec2::ONE),
            run: held(InputAction::Run) != settings.always_run,
            jump: held(InputAction::Jump),
            crouch: held(InputAction::Crouch),
            activate: held(InputAction::Use),
            fire: held(InputAction::Fire),
            toggle_flight: tapped(InputAction::Fly),
            weapon: digits.rfind(|&slot| slot != 0),
            cycle_weapon: i8::from(tapped(InputAction::NextWeapon))
                - i8::from(tapped(InputAction::PreviousWeapon)),
            yaw: Some(self.yaw),
            pitch: Some(self.pitch),
            teleport: None,
        }
    }
}

/// Makes the run and crouch buttons stay down from one press to the next, where the options ask.
#[derive(Default)]
pub struct Toggles {
    run: Toggle,
    crouch: Toggle,
}

#[derive(Default)]
struct Toggle {
    was_held: bool,
    is_on: bool,
}

impl Toggle {
    fn follow(&mut self, is_held: bool, is_enabled: bool) -> bool {
        let is_pressed = is_held && !self.was_held;
        self.was_held = is_held;
        self.is_on = is_enabled && self.is_on != is_pressed;
        if is_enabled { self.is_on } else { is_held }
    }
}

impl Toggles {
    pub fn apply(&mut self, command: &mut Command, player: &Player, settings: &Settings) {
        let is_run_held = command.run != settings.always_run;
        command.run = self.run.follow(is_run_held, settings.toggle_run) != settings.always_run;
        // In flight and under water the button means downwards, and has to be held.
        let is_on_foot = !player.flying && !player.is_under_liquid;
        command.crouch = self
            .crouch
            .follow(command.crouch, settings.toggle_crouch && is_on_foot);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::settings::StickCurve;

    #[test]
    fn a_tap_between_ticks_counts_once() {
        let (mut controls, settings) = (Controls::default(), Settings::default());
        for name in ["Mouse Left", "Wheel Up", "2"] {
            controls.press(name);
            controls.release(name);
        }
        let mut next = || {
            let command = controls.next_command(&settings);
            (command.fire, command.cycle_weapon, command.weapon)
        };
        assert_eq!([next(), next()], [(true, -1, Some(2)), (false, 0, None)]);
    }

    #[test]
    fn each_curve_gives_its_rate_at_a_quarter_tilt() {
        let share = |stick_curve| {
            let mut controls = Controls::default();
            let settings = Settings {
                stick_curve,
                ..Settings::default()
            };
            controls.look_by_stick(DVec2::Y / 4.0, 1.0, &settings);
            (STICK_TURN.y / controls.pitch).round()
        };
        let curves = [
            StickCurve::Linear,
            StickCurve::Mild,
            StickCurve::Squared,
            StickCurve::Cubed,
        ];
        assert_eq!(curves.map(share), [4.0, 8.0, 16.0, 64.0]);
    }

    #[test]
    fn sticks_move_and_look_by_degrees() {
        let settings = Settings {
            invert_look: true,
            ..Settings::default()
        };
        let mut controls = Controls {
            stick: DVec2::new(0.0, 0.4),
            ..Controls::default()
        };
        controls.look_by_stick(DVec2::new(0.0, 0.5), 1.0, &settings);
        let command = controls.next_command(&settings);
        assert_eq!(command.movement, DVec2::new(0.0, 0.4));
        assert_eq!(command.pitch, Some(-STICK_TURN.y / 4.0));
    }
}
