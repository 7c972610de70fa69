//! The bot's hands: from what it wants to the buttons, the stick and the mouse.

use glam::{DQuat, DVec2, DVec3};

use crate::game::Senses;

/// Degrees a tick: the fastest turn, and the most by which a turn speeds up.
const FASTEST_TURN: f64 = 5.0;
const TURN_ACCELERATION: f64 = 0.5;
/// The share of what is left of a turn that one tick makes, in a fight and out of one.
const AIMING_BRISKNESS: f64 = 0.3;
const STROLLING_BRISKNESS: f64 = 0.09;
/// The steps in a degree and in the stick's travel. Coarse ones keep the demo short.
const ANGLE_STEPS: f64 = 10.0;
const STICK_STEPS: f64 = 10.0;

/// What the bot wants in one tick, in the level's space.
#[derive(Clone, Copy, Default)]
pub struct Wish {
    /// The way to go. Its length is the share of full speed.
    pub heading: DVec3,
    /// The way to look.
    pub gaze: DVec3,
    pub is_aiming: bool,
    pub buttons: Buttons,
    pub weapon: Option<u8>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Buttons {
    pub run: bool,
    pub jump: bool,
    pub activate: bool,
    pub fire: bool,
}

/// One tick of a script.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Input {
    /// To the right and forwards.
    stick: DVec2,
    buttons: Buttons,
    weapon: Option<u8>,
    yaw: Option<f64>,
    pitch: Option<f64>,
}

impl Input {
    /// What lasts after the first tick of a line.
    pub fn held(&self) -> Self {
        Self {
            stick: self.stick,
            buttons: self.buttons,
            ..Self::default()
        }
    }

    pub fn line(&self, ticks: u32) -> String {
        let movement = match self.stick {
            DVec2::ZERO => None,
            DVec2::Y => Some("forward".into()),
            DVec2 { x, y } => Some(format!("move={x},{y}")),
        };
        let words = [
            Some(ticks.to_string()),
            movement,
            self.buttons.run.then(|| "run".into()),
            self.buttons.jump.then(|| "jump".into()),
            self.buttons.activate.then(|| "use".into()),
            self.buttons.fire.then(|| "fire".into()),
            self.weapon.map(|slot| format!("weapon={slot}")),
            self.yaw.map(|degrees| format!("yaw={degrees}")),
            self.pitch.map(|degrees| format!("pitch={degrees}")),
        ];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ") + "\n"
    }
}

#[derive(Default)]
pub struct Hands {
    /// Degrees a tick, of yaw and of pitch.
    turning: DVec2,
}

impl Hands {
    pub fn carry_out(&mut self, wish: &Wish, senses: &Senses) -> Input {
        let briskness = if wish.is_aiming {
            AIMING_BRISKNESS
        } else {
            STROLLING_BRISKNESS
        };
        let wanted = turn_towards(wish.gaze, senses) * briskness;
        self.turning =
            wanted.clamp_length_max((self.turning.length() + TURN_ACCELERATION).min(FASTEST_TURN));
        let yaw = rounded(senses.yaw + self.turning.x, ANGLE_STEPS);
        let pitch = rounded(senses.pitch + self.turning.y, ANGLE_STEPS);
        let local = DQuat::from_rotation_y(-yaw.to_radians()) * wish.heading;
        Input {
            stick: DVec2::new(local.x, -local.z).map(|share| rounded(share, STICK_STEPS)),
            buttons: wish.buttons,
            weapon: wish.weapon,
            yaw: (yaw != senses.yaw).then_some(yaw),
            pitch: (pitch != senses.pitch).then_some(pitch),
        }
    }
}

/// The degrees of yaw and of pitch from the present view to one along `gaze`, the short way round.
pub fn turn_towards(gaze: DVec3, senses: &Senses) -> DVec2 {
    let across = gaze.with_y(0.0).length();
    if across == 0.0 {
        return DVec2::ZERO;
    }
    let yaw = libm::atan2(-gaze.x, -gaze.z).to_degrees();
    let pitch = libm::atan2(gaze.y, across).to_degrees();
    DVec2::new(
        (yaw - senses.yaw + 180.0).rem_euclid(360.0) - 180.0,
        pitch - senses.pitch,
    )
}

fn rounded(number: f64, steps: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (number * steps).round() / steps + 0.0
}
