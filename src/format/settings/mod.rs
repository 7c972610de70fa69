//! The player's options, as `settings.toml` holds them.

mod bindings;

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::toml_file::read_toml;
use crate::diag::{Diagnostics, Text};

pub use bindings::{ACTIONS, Bindings, InputAction, is_on_pad};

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
    /// The percentage of a stick's travel that does nothing.
    pub stick_dead_zone: Slider<0, 50, 5>,
    pub stick_curve: StickCurve,
    /// A percentage.
    pub rumble: Slider<0, 100, 10>,
    pub invert_look: bool,
    pub always_run: bool,
    /// The button is pressed to start and again to stop, and need not be held.
    pub toggle_run: bool,
    pub toggle_crouch: bool,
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
    /// A percentage.
    pub hud_scale: Slider<50, 200, 25>,
    pub crosshair: Crosshair,
    pub captions: bool,
    pub bindings: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            field_of_view: Slider(90),
            mouse_sensitivity: Slider(100),
            stick_sensitivity: Slider(100),
            stick_dead_zone: Slider(20),
            stick_curve: StickCurve::Squared,
            rumble: Slider(70),
            invert_look: false,
            always_run: false,
            toggle_run: false,
            toggle_crouch: false,
            master_volume: Slider(80),
            effects_volume: Slider(100),
            ambience_volume: Slider(70),
            music_volume: Slider(85),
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
            hud_scale: Slider(100),
            crosshair: Crosshair::Cross,
            captions: false,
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

/// How the rate of turning follows the stick's tilt. A steeper curve leaves more travel for fine aim.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "lowercase")]
pub enum StickCurve {
    Linear,
    Mild,
    Squared,
    Cubed,
}

impl StickCurve {
    pub fn exponent(self) -> f64 {
        match self {
            Self::Linear => 1.0,
            Self::Mild => 1.5,
            Self::Squared => 2.0,
            Self::Cubed => 3.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "lowercase")]
pub enum Crosshair {
    Cross,
    Dot,
    Ring,
    Chevron,
    None,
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
