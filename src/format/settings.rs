//! The player's options, as `settings.toml` holds them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::toml_file::read_toml;
use crate::diag::{Diagnostics, Text};

pub const MOST_SAMPLES: u32 = 8;
pub const MOST_ANISOTROPY: u32 = 16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Degrees across a 4:3 picture.
    pub field_of_view: Slider<60, 130, 5>,
    /// Percentages.
    pub mouse_sensitivity: Slider<10, 400, 10>,
    pub stick_sensitivity: Slider<10, 400, 10>,
    pub invert_look: bool,
    pub always_run: bool,
    /// Percentages.
    pub master_volume: Slider<0, 100, 5>,
    pub effects_volume: Slider<0, 100, 5>,
    pub ambience_volume: Slider<0, 100, 5>,
    pub music_volume: Slider<0, 100, 5>,
    pub full_screen: bool,
    pub vsync: bool,
    /// Frames a second, or 0 for no cap.
    pub frame_cap: Slider<0, 360, 30>,
    /// The scene is drawn in pixels this many times as wide as the window's.
    pub pixel_size: Slider<1, 8, 1>,
    /// A percentage.
    pub brightness: Slider<50, 200, 10>,
    pub palette: bool,
    pub dither: bool,
    pub smooth_textures: bool,
    /// Samples in each pixel.
    pub samples: PowerOfTwo<MOST_SAMPLES>,
    pub anisotropy: PowerOfTwo<MOST_ANISOTROPY>,
    pub head_bob: bool,
    pub flashes: bool,
    pub bindings: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            field_of_view: Slider(90),
            mouse_sensitivity: Slider(100),
            stick_sensitivity: Slider(100),
            invert_look: false,
            always_run: false,
            master_volume: Slider(80),
            effects_volume: Slider(100),
            ambience_volume: Slider(70),
            music_volume: Slider(70),
            full_screen: false,
            vsync: true,
            frame_cap: Slider(0),
            pixel_size: Slider(1),
            brightness: Slider(100),
            palette: false,
            dither: false,
            smooth_textures: false,
            samples: PowerOfTwo(1),
            anisotropy: PowerOfTwo(1),
            head_bob: true,
            flashes: true,
            bindings: Bindings::default(),
        }
    }
}

impl Settings {
    pub fn read(text: &Text) -> Result<Self, Diagnostics> {
        let mut settings: Self = read_toml(text)?;
        settings.bindings.fill_gaps();
        Ok(settings)
    }
}

/// A whole number within limits, which a menu moves `STEP` at a time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "i32")]
pub struct Slider<const LEAST: i32, const MOST: i32, const STEP: i32>(pub i32);

impl<const LEAST: i32, const MOST: i32, const STEP: i32> Slider<LEAST, MOST, STEP> {
    /// A percentage as a multiplier.
    pub fn factor(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

impl<const LEAST: i32, const MOST: i32, const STEP: i32> TryFrom<i32>
    for Slider<LEAST, MOST, STEP>
{
    type Error = String;

    fn try_from(number: i32) -> Result<Self, String> {
        if (LEAST..=MOST).contains(&number) {
            Ok(Self(number))
        } else {
            Err(format!("expected a number from {LEAST} to {MOST}"))
        }
    }
}

/// One of 1, 2, 4 and so on up to `MOST`, where 1 means that the option is off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub struct PowerOfTwo<const MOST: u32>(pub u32);

impl<const MOST: u32> TryFrom<u32> for PowerOfTwo<MOST> {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        if number.is_power_of_two() && number <= MOST {
            Ok(Self(number))
        } else {
            Err(format!("expected a power of two from 1 to {MOST}"))
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum InputAction {
    Forward,
    Back,
    Left,
    Right,
    Run,
    Jump,
    Crouch,
    Use,
    Fire,
    NextWeapon,
    PreviousWeapon,
    Map,
    Fly,
    QuickSave,
    QuickLoad,
}

/// Each action, its label in the menu, and its default buttons.
pub const ACTIONS: [(InputAction, &str, &[&str]); 15] = [
    (InputAction::Forward, "Forward", &["W", "Up"]),
    (InputAction::Back, "Back", &["S", "Down"]),
    (InputAction::Left, "Step left", &["A", "Left"]),
    (InputAction::Right, "Step right", &["D", "Right"]),
    (InputAction::Run, "Run", &["Left Shift", "Pad LT"]),
    (InputAction::Jump, "Jump, swim up", &["Space", "Pad A"]),
    (InputAction::Crouch, "Crouch", &["C", "Pad B"]),
    (InputAction::Use, "Use", &["E", "Pad X"]),
    (InputAction::Fire, "Fire", &["Mouse Left", "Pad RT"]),
    (
        InputAction::NextWeapon,
        "Next weapon",
        &["Wheel Down", "Pad RB"],
    ),
    (
        InputAction::PreviousWeapon,
        "Previous weapon",
        &["Wheel Up", "Pad LB"],
    ),
    (InputAction::Map, "Map", &["Tab", "Pad Back"]),
    (InputAction::Fly, "Fly", &["V"]),
    (InputAction::QuickSave, "Quick save", &["F5"]),
    (InputAction::QuickLoad, "Quick load", &["F9"]),
];

/// The names of the buttons for each action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bindings(BTreeMap<InputAction, Vec<String>>);

impl Default for Bindings {
    fn default() -> Self {
        let mut bindings = Self(BTreeMap::new());
        bindings.fill_gaps();
        bindings
    }
}

impl Bindings {
    pub fn buttons(&self, action: InputAction) -> &[String] {
        self.0.get(&action).map_or(&[], Vec::as_slice)
    }

    pub fn action(&self, button: &str) -> Option<InputAction> {
        let mut all = self.0.iter();
        let found = all.find(|(_, names)| names.iter().any(|name| name == button));
        found.map(|(&action, _)| action)
    }

    /// Binds `button` to `action` alone. It replaces the action's buttons on the same sort of
    /// device, so a new key leaves the gamepad as it was.
    pub fn bind(&mut self, action: InputAction, button: &str) {
        let is_on_pad = |name: &str| name.starts_with("Pad ");
        for names in self.0.values_mut() {
            names.retain(|name| name != button);
        }
        let names = self.0.entry(action).or_default();
        names.retain(|name| is_on_pad(name) != is_on_pad(button));
        names.push(button.to_owned());
        names.sort_by_key(|name| is_on_pad(name));
    }

    /// Gives each action that the file omits those of its default buttons that are free.
    fn fill_gaps(&mut self) {
        for (action, _, usual) in ACTIONS {
            let free = usual.iter().filter(|name| self.action(name).is_none());
            let free = free.map(ToString::to_string).collect();
            self.0.entry(action).or_insert(free);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Settings, Diagnostics> {
        Settings::read(&Text::decode("settings.toml", text.as_bytes()))
    }

    #[test]
    fn what_a_file_leaves_out_is_as_usual() {
        let settings = parse("vsync = false\n[bindings]\njump = ['E']").unwrap();
        assert!(!settings.vsync && settings.head_bob);
        assert_eq!((settings.samples.0, settings.anisotropy.0), (1, 1));
        assert_eq!(settings.bindings.action("E"), Some(InputAction::Jump));
        assert_eq!(settings.bindings.buttons(InputAction::Use), ["Pad X"]);
    }

    #[test]
    fn a_new_key_leaves_the_pad_alone_and_has_one_job() {
        let mut bindings = Bindings::default();
        bindings.bind(InputAction::Jump, "W");
        assert_eq!(bindings.buttons(InputAction::Jump), ["W", "Pad A"]);
        assert_eq!(bindings.buttons(InputAction::Forward), ["Up"]);
    }

    #[test]
    fn faults_name_their_line() {
        let lines = [
            "field_of_view = 500",
            "vsinc = true",
            "flashes = 3",
            "samples = 3",
            "anisotropy = 32",
        ];
        for line in lines {
            let Diagnostics(problems) = parse(&format!("\n{line}")).unwrap_err();
            assert_eq!(problems[0].line, Some(2), "{line}");
        }
    }
}
