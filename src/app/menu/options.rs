//! The table of options. A new one needs a field in `Settings` and a line here.

use crate::format::settings::{PowerOfTwo, Settings, Slider};
use crate::ui::Row;

/// An option's label, what follows its number, and where it is kept.
type OptionRow = (
    &'static str,
    &'static str,
    fn(&mut Settings) -> &mut dyn Adjustable,
);

pub const OPTIONS: &[OptionRow] = &[
    ("Field of view", "", |all| &mut all.field_of_view),
    ("Mouse sensitivity", "%", |all| &mut all.mouse_sensitivity),
    ("Stick sensitivity", "%", |all| &mut all.stick_sensitivity),
    ("Invert look", "", |all| &mut all.invert_look),
    ("Always run", "", |all| &mut all.always_run),
    ("Volume", "%", |all| &mut all.master_volume),
    ("Effects volume", "%", |all| &mut all.effects_volume),
    ("Ambience volume", "%", |all| &mut all.ambience_volume),
    ("Music volume", "%", |all| &mut all.music_volume),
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
