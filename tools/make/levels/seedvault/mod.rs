//! The third level: a seed bank cut into the rock, in a ring round the shaft of the great seed.
//!
//! ```text
//!   grotto ---- antechamber ---- nursery           north is -z
//!    |  |           | amber         |
//!    |  |         shaft             |  lift
//!    |  |           : glass         |
//!   stacks ------ lobby ------- cold store
//!                   |     blue
//!                 cave
//! ```
//!
//! The blue key is in the grotto and the amber key in the nursery. Lights, doors and props are in
//! `levels/seedvault.toml`.

mod antechamber;
mod cold_store;
mod entrance;
mod grotto;
mod nursery;
mod pieces;
mod seed;
mod shaft;
mod stacks;
mod styles;

use super::csg::{Face, World};
use super::kit::Site;

pub fn build() -> Vec<Face> {
    let mut world = World::default();
    let mut site = Site::new(&mut world);
    // The order matters: a room that cuts a door comes after the room that the door leads to.
    shaft::build(&mut site);
    seed::build(&mut site);
    grotto::build(&mut site.moved([-28.0, 0.0, -21.0]));
    stacks::build(&mut site.moved([-26.0, 0.0, 8.0]));
    antechamber::build(&mut site.moved([0.0, 0.0, -22.0]));
    cold_store::build(&mut site.moved([27.0, 3.0, 13.0]));
    nursery::build(&mut site.moved([24.0, 9.0, -16.0]));
    entrance::cave(&mut site.moved([0.0, 6.0, 37.0]));
    entrance::lobby(&mut site.moved([0.0, 6.0, 21.0]));
    world.faces()
}
