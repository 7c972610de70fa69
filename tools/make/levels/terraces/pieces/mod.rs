//! What the terraces are made of. Places are given by bearing and distance from the tower.

mod flight;
mod ornaments;
mod planting;
mod rings;
mod walls;

pub use flight::flight;
pub use ornaments::*;
pub use planting::*;
pub use rings::*;
pub use walls::*;

use crate::levels::finish::{Finish, Skin, Substance};
use crate::levels::finishes::*;

pub const SANDSTONE: Finish = broad("sandstone", 4.0);
pub const FLUTED: Finish = tiled("sandstone_fluted");
pub const MOULDING: Finish = trim("sandstone_trim");
pub const RISER: Finish = trim("sandstone_step");
pub const FLAGSTONES: Finish = tiled("flagstones");
pub const FRIEZE: Finish = trim("frieze");
pub const MOSAIC: Finish = tiled("mosaic");
pub const CLIFF: Finish = broad("cliff", 12.0);
pub const MEADOW: Finish = broad("meadow", 4.0);
pub const HEDGE: Finish = tiled("hedge");
pub const WATERFALL: Finish = made_of(Substance::MurkyWater, tiled("waterfall"));
pub const UNSEEN: Finish = made_of(Substance::Unseen, tiled("unseen"));

pub const PAVED: Skin = Skin::new(FLAGSTONES, SANDSTONE, UNSEEN);
pub const TURFED: Skin = Skin::new(MEADOW, SANDSTONE, UNSEEN);
pub const INDOORS: Skin = Skin::new(FLAGSTONES, SANDSTONE, SANDSTONE);

pub const LAMPLIGHT: [f32; 3] = [1.0, 0.7, 0.36];
pub const COLD_LIGHT: [f32; 3] = [0.4, 0.7, 1.0];
