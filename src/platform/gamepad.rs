//! Game controllers, which may come and go at any time. All of them act as one.

use glam::DVec2;
use sdl2::controller::{Axis, Button, GameController};
use sdl2::event::Event as SdlEvent;
use sdl2::{GameControllerSubsystem, Sdl};

use super::events::InputEvent;

/// A share of a stick's travel. Worn sticks do not reach the rim.
const FULL_TILT: f64 = 0.95;
/// Shares of a trigger's travel. The gap keeps a half-held trigger from chattering.
const TRIGGER_PULL: f64 = 0.35;
const TRIGGER_RELEASE: f64 = 0.25;
/// Motors are set in this many steps, so that a fade is not sent to the pad in every frame.
const RUMBLE_STEPS: f64 = 16.0;
/// Milliseconds after which the motors stop by themselves, should the game stall.
const RUMBLE_TIMEOUT: u32 = 300;

const TRIGGERS: [(Axis, &str); 2] = [
    (Axis::TriggerLeft, "Pad LT"),
    (Axis::TriggerRight, "Pad RT"),
];

/// Each is rightwards and upwards, and no longer than 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sticks {
    pub left: DVec2,
    pub right: DVec2,
}

/// How hard each of a pad's two motors turns, from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rumble {
    pub low: f64,
    pub high: f64,
}

pub(super) struct Gamepads {
    open: Vec<GameController>,
    /// `None` if the system cannot offer controllers, and then there simply are none.
    subsystem: Option<GameControllerSubsystem>,
    pulled: [bool; TRIGGERS.len()],
    /// What the motors were last told.
    motors: [u16; 2],
}

impl Gamepads {
    /// SDL reports controllers that are already plugged in with the same event as new ones.
    pub fn new(sdl: &Sdl) -> Self {
        Self {
            open: Vec::new(),
            subsystem: sdl.game_controller().ok(),
            pulled: Default::default(),
            motors: [0; 2],
        }
    }

    pub fn translate(&mut self, event: &SdlEvent) -> Option<InputEvent> {
        match *event {
            SdlEvent::ControllerDeviceAdded { which, .. } => {
                self.open.push(self.subsystem.as_ref()?.open(which).ok()?);
                None
            }
            SdlEvent::ControllerDeviceRemoved { which, .. } => {
                self.open.retain(|pad| pad.instance_id() != which);
                Some(InputEvent::GamepadLost)
            }
            SdlEvent::ControllerButtonDown { button, .. } => {
                Some(InputEvent::button(name(button), true))
            }
            SdlEvent::ControllerButtonUp { button, .. } => {
                Some(InputEvent::button(name(button), false))
            }
            SdlEvent::ControllerAxisMotion { axis, value, .. } => self.trigger(axis, travel(value)),
            _ => None,
        }
    }

    fn trigger(&mut self, axis: Axis, travel: f64) -> Option<InputEvent> {
        let index = TRIGGERS.iter().position(|&(own, _)| own == axis)?;
        let was_pulled = self.pulled[index];
        let is_pulled = travel
            > if was_pulled {
                TRIGGER_RELEASE
            } else {
                TRIGGER_PULL
            };
        self.pulled[index] = is_pulled;
        (is_pulled != was_pulled).then(|| InputEvent::button(TRIGGERS[index].1, is_pulled))
    }

    pub fn rumble(&mut self, Rumble { low, high }: Rumble) {
        let speed = |share: f64| (share * RUMBLE_STEPS).ceil() / RUMBLE_STEPS * f64::from(u16::MAX);
        let motors = [low, high].map(|share| speed(share) as u16);
        if std::mem::replace(&mut self.motors, motors) != motors {
            for pad in &mut self.open {
                // A pad with no motors refuses.
                let _ = pad.set_rumble(motors[0], motors[1], RUMBLE_TIMEOUT);
            }
        }
    }

    /// `dead_zone` is the share of each stick's travel that does nothing.
    pub fn sticks(&self, dead_zone: f64) -> Sticks {
        let stick = |across, down| {
            let tilt = |pad: &GameController| {
                let tilt = DVec2::new(travel(pad.axis(across)), -travel(pad.axis(down)));
                past_dead_zone(tilt, dead_zone)
            };
            self.open
                .iter()
                .map(tilt)
                .sum::<DVec2>()
                .clamp_length_max(1.0)
        };
        Sticks {
            left: stick(Axis::LeftX, Axis::LeftY),
            right: stick(Axis::RightX, Axis::RightY),
        }
    }
}

fn travel(value: i16) -> f64 {
    f64::from(value) / f64::from(i16::MAX)
}

/// A radial dead zone: the direction is kept exactly, and the tilt grows from 0 at its edge.
fn past_dead_zone(tilt: DVec2, dead_zone: f64) -> DVec2 {
    let length = (tilt.length() - dead_zone) / (FULL_TILT - dead_zone);
    tilt.normalize_or_zero() * length.clamp(0.0, 1.0)
}

pub(super) fn pad_button_names() -> impl Iterator<Item = String> {
    /// As SDL's mappings have them.
    const BUTTONS: &str = "a b x y back guide start leftstick rightstick leftshoulder rightshoulder \
        dpup dpdown dpleft dpright misc1 paddle1 paddle2 paddle3 paddle4 touchpad";
    let buttons = BUTTONS.split(' ').filter_map(Button::from_string).map(name);
    buttons.chain(TRIGGERS.map(|(_, name)| name.to_owned()))
}

fn name(button: Button) -> String {
    let label = match button {
        Button::LeftShoulder => "LB",
        Button::RightShoulder => "RB",
        Button::LeftStick => "LS",
        Button::RightStick => "RS",
        Button::DPadUp => "Up",
        Button::DPadDown => "Down",
        Button::DPadLeft => "Left",
        Button::DPadRight => "Right",
        other => return format!("Pad {other:?}"),
    };
    format!("Pad {label}")
}

#[cfg(test)]
#[allow(unsafe_code, reason = "the sdl2 crate does not wrap virtual joysticks")]
mod tests {
    use sdl2::sys;

    use super::*;
    use crate::platform::queue::EventQueue;

    /// A controller that SDL treats as a real one.
    struct VirtualPad {
        index: i32,
        joystick: *mut sys::SDL_Joystick,
    }

    // SAFETY, throughout: SDL is running, and `joystick` is open until `unplug` consumes it.
    impl VirtualPad {
        fn plug_in() -> Self {
            let sort = sys::SDL_JoystickType::SDL_JOYSTICK_TYPE_GAMECONTROLLER;
            let index = unsafe { sys::SDL_JoystickAttachVirtual(sort, 6, 15, 0) };
            let joystick = unsafe { sys::SDL_JoystickOpen(index) };
            assert!(!joystick.is_null(), "{}", sdl2::get_error());
            Self { index, joystick }
        }

        fn tilt(&self, axis: Axis, travel: f64) {
            let value = (travel * f64::from(i16::MAX)) as i16;
            unsafe { sys::SDL_JoystickSetVirtualAxis(self.joystick, axis as i32, value) };
        }

        fn press(&self, button: Button) {
            unsafe { sys::SDL_JoystickSetVirtualButton(self.joystick, button as i32, 1) };
        }

        fn unplug(self) {
            unsafe { sys::SDL_JoystickClose(self.joystick) };
            unsafe { sys::SDL_JoystickDetachVirtual(self.index) };
        }
    }

    /// Sends what sdl2-compat does for the first button that only SDL 3 has.
    fn press_unknown_button() {
        // SAFETY: an event is plain numbers, and SDL copies it.
        unsafe {
            let mut event: sys::SDL_Event = std::mem::zeroed();
            event.type_ = sys::SDL_EventType::SDL_CONTROLLERBUTTONDOWN as u32;
            event.cbutton.button = 21;
            assert_eq!(sys::SDL_PushEvent(&mut event), 1);
        }
    }

    #[test]
    fn the_dead_zone_takes_its_share_of_the_travel() {
        let past = |dead_zone| past_dead_zone(DVec2::X * 0.35, dead_zone).x;
        assert_eq!([past(0.0), past(0.35)], [0.35 / FULL_TILT, 0.0]);
    }

    #[test]
    fn a_pad_is_plugged_in_played_and_unplugged() {
        sdl2::hint::set("SDL_NO_SIGNAL_HANDLERS", "1");
        let sdl = sdl2::init().unwrap();
        let mut pads = Gamepads::new(&sdl);
        let mut queue = EventQueue::new(&sdl).unwrap();
        let mut poll = || {
            let queued = queue.take_all();
            let events = queued.iter().filter_map(|event| pads.translate(event));
            (events.collect::<Vec<_>>(), pads.sticks(0.2))
        };
        let pad = VirtualPad::plug_in();
        pad.tilt(Axis::TriggerRight, -1.0);
        poll();

        pad.tilt(Axis::LeftX, 0.15);
        assert_eq!(poll().1, Sticks::default());
        // A square zone would lose the small sideways part.
        pad.tilt(Axis::LeftY, -0.6);
        let left = poll().1.left;
        assert!((left.x / left.y - 0.25).abs() < 0.01 && (0.5..0.6).contains(&left.length()));

        press_unknown_button();
        pad.press(Button::A);
        assert_eq!(poll().0, [InputEvent::button("Pad A", true)]);
        pad.tilt(Axis::TriggerRight, 1.0);
        assert_eq!(poll().0, [InputEvent::button("Pad RT", true)]);

        pad.unplug();
        let (events, sticks) = poll();
        assert!(events.contains(&InputEvent::GamepadLost));
        assert_eq!(sticks, Sticks::default());
    }
}
