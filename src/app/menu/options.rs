//! The table of options. A new one needs a field in `Settings` and a line here.

use std::fmt::Display;

use strum::VariantArray;

use crate::format::settings::{Crosshair, PowerOfTwo, Settings, Slider, StickCurve};
use crate::ui::Row;

/// An option's label, what follows its number, and where it is kept.
type OptionRow = (
    &'static str,
    &'static str,
    fn(&mut Settings) -> &mut dyn Adjustable,
);

/// Each page of options, with its heading.
pub const OPTION_PAGES: [(&str, &[OptionRow]); 4] = [
    ("Mouse and gamepad", INPUT),
    ("Picture", PICTURE),
    ("Sound", SOUND),
    ("HUD and comfort", COMFORT),
];
pub const HUD_PAGE: usize = 3;

const INPUT: &[OptionRow] = &[
    ("Mouse sensitivity", "%", |all| &mut all.mouse_sensitivity),
    ("Stick sensitivity", "%", |all| &mut all.stick_sensitivity),
    ("Stick dead zone", "%", |all| &mut all.stick_dead_zone),
    ("Stick curve", "", |all| &mut all.stick_curve),
    ("Rumble", "%", |all| &mut all.rumble),
    ("Invert look", "", |all| &mut all.invert_look),
    ("Always run", "", |all| &mut all.always_run),
    ("Toggle run", "", |all| &mut all.toggle_run),
    ("Toggle crouch", "", |all| &mut all.toggle_crouch),
];

const PICTURE: &[OptionRow] = &[
    ("Field of view", "", |all| &mut all.field_of_view),
    ("Full screen", "", |all| &mut all.full_screen),
    ("Vsync", "", |all| &mut all.vsync),
    ("Frame cap", "", |all| &mut all.frame_cap),
    ("Pixel size", "x", |all| &mut all.pixel_size),
    ("Brightness", "%", |all| &mut all.brightness),
    ("Palette", "", |all| &mut all.palette),
    ("Dither", "", |all| &mut all.dither),
    ("Smooth textures", "", |all| &mut all.smooth_textures),
    ("Multisampling", "x", |all| &mut all.samples),
    ("Anisotropic filter", "x", |all| &mut all.anisotropy),
];

const SOUND: &[OptionRow] = &[
    ("Volume", "%", |all| &mut all.master_volume),
    ("Effects", "%", |all| &mut all.effects_volume),
    ("Ambience", "%", |all| &mut all.ambience_volume),
    ("Music", "%", |all| &mut all.music_volume),
];

const COMFORT: &[OptionRow] = &[
    ("HUD scale", "%", |all| &mut all.hud_scale),
    ("Crosshair", "", |all| &mut all.crosshair),
    ("Captions", "", |all| &mut all.captions),
    ("Head bob", "", |all| &mut all.head_bob),
    ("Flashes", "", |all| &mut all.flashes),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// The option's row was chosen.
    Flip,
    Step(i32),
    /// To this share of the way along its slider.
    Slide(f32),
}

pub trait Adjustable {
    fn change(&mut self, change: Change);
    fn row(&self, label: &str, unit: &str) -> Row;
}

impl Adjustable for bool {
    fn change(&mut self, _: Change) {
        *self = !*self;
    }

    fn row(&self, label: &str, _: &str) -> Row {
        Row::new(label, if *self { "On" } else { "Off" })
    }
}

/// An option that is one of a few, which follow each other in a circle.
trait OneOf: VariantArray + Copy + PartialEq + Display {
    fn icon(self) -> Option<Crosshair> {
        None
    }
}

impl OneOf for Crosshair {
    fn icon(self) -> Option<Crosshair> {
        Some(self)
    }
}

impl OneOf for StickCurve {}

impl<T: OneOf> Adjustable for T {
    fn change(&mut self, change: Change) {
        let steps = if let Change::Step(steps) = change {
            steps
        } else {
            1
        };
        let place = T::VARIANTS.iter().position(|own| own == self).unwrap_or(0);
        *self = T::VARIANTS[(place as i32 + steps).rem_euclid(T::VARIANTS.len() as i32) as usize];
    }

    fn row(&self, label: &str, _: &str) -> Row {
        Row {
            icon: self.icon(),
            ..Row::new(label, self.to_string())
        }
    }
}

impl<const LEAST: i32, const MOST: i32, const STEP: i32> Adjustable for Slider<LEAST, MOST, STEP> {
    fn change(&mut self, change: Change) {
        let wanted = match change {
            Change::Flip => self.0,
            Change::Step(steps) => self.0 + steps * STEP,
            Change::Slide(share) => {
                LEAST + (share * ((MOST - LEAST) / STEP) as f32).round() as i32 * STEP
            }
        };
        self.0 = wanted.clamp(LEAST, MOST);
    }

    fn row(&self, label: &str, unit: &str) -> Row {
        let value = match self.0 {
            0 => "Off".to_owned(),
            number => format!("{number}{unit}"),
        };
        Row {
            slider: Some((self.0 - LEAST) as f32 / (MOST - LEAST) as f32),
            ..Row::new(label, value)
        }
    }
}

/// Its slider moves the exponent.
impl<const MOST: u32> Adjustable for PowerOfTwo<MOST> {
    fn change(&mut self, change: Change) {
        let (exponent, greatest) = (self.0.ilog2(), MOST.ilog2());
        let wanted = match change {
            Change::Flip => exponent,
            Change::Step(steps) => exponent.saturating_add_signed(steps),
            Change::Slide(share) => (share * greatest as f32).round() as u32,
        };
        self.0 = 1 << wanted.min(greatest);
    }

    fn row(&self, label: &str, unit: &str) -> Row {
        let value = match self.0 {
            1 => "Off".to_owned(),
            number => format!("{number}{unit}"),
        };
        Row {
            slider: Some(self.0.ilog2() as f32 / MOST.ilog2() as f32),
            ..Row::new(label, value)
        }
    }
}
