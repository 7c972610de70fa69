//! The finishes that only this level uses, and the sets that its rooms share.

use glam::Vec2;

use crate::levels::finish::{Finish, Mapping, Skin, Substance};
use crate::levels::finishes::*;
use crate::levels::kit::RoomStyle;

pub const PANEL_FROST: Finish = Finish {
    name: "panel_frost",
    ..VENT
};
pub const HUSK: Finish = Finish {
    name: "skin_husk",
    ..ROCK
};
pub const KERNEL: Finish = Finish {
    name: "skin_light_amber",
    substance: Substance::WarmLamp,
    mapping: Mapping::Panel(Vec2::INFINITY),
};

pub const DECK: Skin = Skin::new(TREAD, TRIM_COPPER, PANEL_IRON);
pub const TUNNEL: Skin = Skin::new(COBBLE, STONE_BLOCK, ROCK);
pub const OUTCROP: Skin = Skin::new(COBBLE, ROCK, ROCK);

pub const FROSTED: RoomStyle = RoomStyle {
    floor: STONE_BLOCK,
    skirting: PANEL_IRON,
    skirting_height: 1.0,
    wall: PANEL_FROST,
    cornice: TRIM_COPPER,
    ceiling: ROCK,
};

/// Panes large enough to see the seed through.
pub const PANE: Finish = Finish {
    mapping: Mapping::Panel(Vec2::new(7.5, 6.5)),
    ..GLASS
};
