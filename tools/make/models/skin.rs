//! The surfaces that a model can wear: a texture, and how it takes light.

use crate::mesh::{Material, plain_material};
use glam::Vec3;

const GLASS_OPACITY: f32 = 0.6;

#[derive(Clone, Copy)]
enum Finish {
    Solid,
    Glowing,
    CutOut,
    Glass,
}

/// A finish, and the name of a texture in `assets/textures/`.
#[derive(Clone, Copy)]
pub struct Skin(Finish, &'static str);

impl Skin {
    pub fn file_name(self) -> String {
        format!("{}.png", self.1)
    }

    pub fn is_two_sided(self) -> bool {
        matches!(self.0, Finish::CutOut | Finish::Glass)
    }

    pub fn material(self) -> Material {
        match self.0 {
            Finish::Solid | Finish::CutOut => plain_material("plain"),
            Finish::Glowing => Material {
                emission: Vec3::ONE,
                ..plain_material("glow")
            },
            Finish::Glass => Material {
                opacity: GLASS_OPACITY,
                ..plain_material("glass")
            },
        }
    }
}

pub const APRON: Skin = Skin(Finish::Solid, "skin_apron");
pub const BARK: Skin = Skin(Finish::Solid, "bark");
pub const BLUE: Skin = Skin(Finish::Solid, "skin_blue");
pub const BORE: Skin = Skin(Finish::Solid, "skin_bore");
pub const BRASS: Skin = Skin(Finish::Solid, "skin_brass");
pub const CLAY: Skin = Skin(Finish::Solid, "skin_clay");
pub const CONSOLE: Skin = Skin(Finish::Solid, "console");
pub const COPPER: Skin = Skin(Finish::Solid, "skin_copper");
pub const CRATE: Skin = Skin(Finish::Solid, "crate");
pub const DARK: Skin = Skin(Finish::Solid, "skin_dark");
pub const DIAL: Skin = Skin(Finish::Solid, "skin_dial");
pub const DRUM: Skin = Skin(Finish::Solid, "skin_drum");
pub const EMBLEM: Skin = Skin(Finish::Solid, "skin_emblem");
pub const FIRST_AID: Skin = Skin(Finish::Solid, "skin_first_aid");
pub const FUSELAGE: Skin = Skin(Finish::Solid, "skin_fuselage");
pub const GREEN: Skin = Skin(Finish::Solid, "skin_green");
pub const GRILLE: Skin = Skin(Finish::Solid, "skin_grille");
pub const HAZARD: Skin = Skin(Finish::Solid, "skin_hazard");
pub const HUB: Skin = Skin(Finish::Solid, "skin_hub");
pub const HUSK: Skin = Skin(Finish::Solid, "skin_husk");
pub const IRON: Skin = Skin(Finish::Solid, "skin_iron");
pub const JACKET: Skin = Skin(Finish::Solid, "skin_jacket");
pub const JAWS: Skin = Skin(Finish::Solid, "skin_jaws");
pub const KERB: Skin = Skin(Finish::Solid, "trim_stone");
pub const KEYBOARD: Skin = Skin(Finish::Solid, "skin_keyboard");
pub const NAIL_LABEL: Skin = Skin(Finish::Solid, "skin_nail_label");
pub const PANEL: Skin = Skin(Finish::Solid, "panel_green");
pub const PAVISE: Skin = Skin(Finish::Solid, "skin_pavise");
pub const PLATING: Skin = Skin(Finish::Solid, "copper");
pub const RED: Skin = Skin(Finish::Solid, "skin_red");
pub const RIBBED: Skin = Skin(Finish::Solid, "skin_ribbed");
pub const SHIELD: Skin = Skin(Finish::Solid, "skin_shield");
pub const SOIL: Skin = Skin(Finish::Solid, "soil");
pub const STEEL: Skin = Skin(Finish::Solid, "skin_steel");
pub const STONE: Skin = Skin(Finish::Solid, "stone_moss");
pub const TYRE: Skin = Skin(Finish::Solid, "skin_tyre");
pub const WEATHERED: Skin = Skin(Finish::Solid, "skin_weathered");
pub const WASP: Skin = Skin(Finish::Solid, "skin_wasp");
pub const WHITE: Skin = Skin(Finish::Solid, "skin_white");
pub const WOOD: Skin = Skin(Finish::Solid, "skin_wood");
pub const YELLOW: Skin = Skin(Finish::Solid, "skin_yellow");

pub const ACID: Skin = Skin(Finish::Glowing, "skin_acid");
pub const COIL: Skin = Skin(Finish::Glowing, "skin_coil");
pub const FURNACE: Skin = Skin(Finish::Glowing, "skin_furnace");
pub const KERNEL: Skin = Skin(Finish::Glowing, "skin_kernel");
pub const LAMP: Skin = Skin(Finish::Glowing, "lamp");
pub const LIGHT_AMBER: Skin = Skin(Finish::Glowing, "skin_light_amber");
pub const LIGHT_BLUE: Skin = Skin(Finish::Glowing, "skin_light_blue");
pub const LIGHT_GREEN: Skin = Skin(Finish::Glowing, "skin_light_green");
pub const LIGHT_RED: Skin = Skin(Finish::Glowing, "skin_light_red");
pub const MONITOR: Skin = Skin(Finish::Glowing, "skin_monitor");

pub const AUTUMN_LEAVES: Skin = Skin(Finish::CutOut, "foliage");
pub const FERN: Skin = Skin(Finish::CutOut, "fern");
pub const GREEN_LEAVES: Skin = Skin(Finish::CutOut, "foliage_green");
pub const IVY: Skin = Skin(Finish::CutOut, "ivy");
pub const PALM_FROND: Skin = Skin(Finish::CutOut, "palm_frond");
pub const SAW: Skin = Skin(Finish::CutOut, "skin_saw");

pub const CANOPY: Skin = Skin(Finish::Glass, "skin_canopy");
pub const WING: Skin = Skin(Finish::Glass, "skin_wing");
