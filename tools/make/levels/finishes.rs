//! The finishes that levels choose from: one for each texture in `assets/textures/`.

use glam::Vec2;

use super::finish::{Finish, Mapping, Substance};

pub const BRICK: Finish = tiled("brick");
pub const BRICK_MOSS: Finish = tiled("brick_moss");
pub const STONE_BLOCK: Finish = tiled("stone_block");
pub const STONE_MOSS: Finish = tiled("stone_moss");
pub const PLASTER: Finish = tiled("plaster");
pub const CONCRETE: Finish = tiled("concrete");
pub const TILE_FLOOR: Finish = tiled("tile_floor");
pub const TILE_CHECK: Finish = tiled("tile_check");
pub const TILE_WALL: Finish = tiled("tile_wall");
pub const COBBLE: Finish = tiled("cobble");
pub const SOIL: Finish = tiled("soil");
pub const LEAF_LITTER: Finish = tiled("leaf_litter");
pub const GRASS: Finish = tiled("grass");
pub const PLANKS: Finish = tiled("planks");
pub const ROCK: Finish = tiled("rock");
pub const PANEL_GREEN: Finish = tiled("panel_green");
pub const PANEL_RUST: Finish = tiled("panel_rust");
pub const PANEL_IRON: Finish = tiled("panel_iron");
pub const TREAD: Finish = tiled("tread");
pub const COPPER: Finish = tiled("copper");
pub const PIPE: Finish = tiled("pipe");
pub const SLUDGE: Finish = tiled("sludge");
pub const BARK: Finish = tiled("bark");
pub const GRATE: Finish = tiled("grate");

pub const TRIM_STONE: Finish = trim("trim_stone");
pub const TRIM_COPPER: Finish = trim("trim_copper");
pub const TRIM_HAZARD: Finish = trim("trim_hazard");
pub const STEP: Finish = trim("step");
pub const GIRDER: Finish = Finish {
    mapping: Mapping::Lattice,
    ..tiled("girder")
};

pub const VENT: Finish = panel("vent", 2.0, 2.0);
pub const CONSOLE: Finish = panel("console", 2.0, 2.0);
pub const SEED_DRAWERS: Finish = panel("seed_drawers", 2.0, 2.0);
pub const SIGN_EXIT: Finish = picture("sign_exit");
pub const SIGN_GLASSHOUSE: Finish = picture("sign_glasshouse");
pub const SIGN_PUMPS: Finish = picture("sign_pumps");
pub const DOOR: Finish = panel("door", 2.0, 3.0);
pub const RAILING: Finish = panel("railing", 2.0, 1.0);
pub const IVY: Finish = made_of(Substance::Leaves, panel("ivy", 2.0, 8.0));
pub const FERN: Finish = leaves("fern");
pub const FOLIAGE_GREEN: Finish = leaves("foliage_green");
pub const LIFT: Finish = picture("lift");
pub const SIGN_VAULT: Finish = picture("sign_vault");
pub const FOLIAGE: Finish = leaves("foliage");

pub const LAMP: Finish = made_of(Substance::WarmLamp, panel("lamp", 1.0, 1.0));
pub const LAMP_COLD: Finish = made_of(Substance::ColdLamp, panel("lamp_cold", 1.0, 1.0));
pub const GLASS: Finish = made_of(Substance::Glass, panel("glass", 2.0, 2.0));
pub const WATER: Finish = made_of(Substance::Water, tiled("water"));
pub const SKY: Finish = made_of(Substance::Sky, tiled("sky"));
pub const CLIP: Finish = made_of(Substance::Clip, tiled("clip"));

pub const fn tiled(name: &'static str) -> Finish {
    Finish {
        name,
        substance: Substance::Opaque,
        mapping: Mapping::World,
    }
}

/// One repeat covers `metres`.
pub const fn broad(name: &'static str, metres: f32) -> Finish {
    Finish {
        mapping: Mapping::Broad(metres),
        ..tiled(name)
    }
}

pub const fn trim(name: &'static str) -> Finish {
    Finish {
        mapping: Mapping::Trim,
        ..tiled(name)
    }
}

pub const fn panel(name: &'static str, width: f32, height: f32) -> Finish {
    Finish {
        mapping: Mapping::Panel(Vec2::new(width, height)),
        ..tiled(name)
    }
}

/// Shown once, however large the face is.
pub const fn picture(name: &'static str) -> Finish {
    panel(name, f32::INFINITY, f32::INFINITY)
}

pub const fn leaves(name: &'static str) -> Finish {
    made_of(Substance::Leaves, picture(name))
}

pub const fn made_of(substance: Substance, finish: Finish) -> Finish {
    Finish {
        substance,
        ..finish
    }
}
