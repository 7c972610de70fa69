//! The second level: the works that watered the station, round a basin and its great wheel.
//!
//! ```text
//!      cistern ~~~~~~~~.       exit                north is -z
//!         | stairs     ~ sluice |
//!    boiler room       ~      tower ===.           ~~~ flooded
//!         '-------- behind the wheel --|-- engine house
//!    filter hall ----- basin           '=== lift   --- the middle catwalk
//!                        |                         === the top catwalk
//!                      intake
//! ```
//!
//! Lights, doors and props are in `levels/pumpworks.toml`.

mod basin;
mod boiler_room;
mod catwalks;
mod cistern;
mod engine_house;
mod filter_hall;
mod intake;
mod tower;
mod wheel;

use super::csg::{Face, World};
use super::finish::Skin;
use super::finishes::*;
use super::kit::{RoomStyle, Site};

/// Heights above the quays, in metres.
const BED: f32 = -1.0;
const WATERLINE: f32 = -0.375;
const MIDDLE: f32 = 5.0;
const TOP: f32 = 11.0;
/// The thickness of the walls between the basin and the halls on either side.
const PARTY_WALL: f32 = 3.0;

const TUNNEL: Skin = Skin::new(COBBLE, BRICK_MOSS, BRICK_MOSS);
const STAGING: Skin = Skin::new(TREAD, TRIM_HAZARD, PANEL_IRON);

const BRICKWORK: RoomStyle = RoomStyle {
    floor: COBBLE,
    skirting: STONE_MOSS,
    skirting_height: 1.0,
    wall: BRICK,
    cornice: TRIM_STONE,
    ceiling: PANEL_RUST,
};

pub fn build() -> Vec<Face> {
    let mut world = World::default();
    let mut site = Site::new(&mut world);
    // The basin comes first: the tower is raised in its air, and the rest opens into it.
    basin::build(&mut site);
    tower::build(&mut site.moved([0.0, 0.0, -15.0]));
    wheel::build(&mut site.moved([0.0, 0.0, -4.25]));
    intake::build(&mut site.moved([0.0, 0.0, basin::REACH]));
    filter_hall::build(&mut site.moved([-34.0, 0.0, 10.0]));
    boiler_room::build(&mut site.moved([-30.0, MIDDLE, -12.0]));
    cistern::build(&mut site.moved([-22.0, 0.0, -43.0]));
    engine_house::build(&mut site.moved([33.0, 0.0, -2.0]));
    catwalks::build(&mut site);
    world.faces()
}
