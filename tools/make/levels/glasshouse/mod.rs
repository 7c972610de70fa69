//! The first level: a domed glasshouse that its own tree has outgrown.
//!
//! ```text
//!   vault ------ cistern ------ pump hall          north is -z
//!     |             : bars       |   |  lift
//!   palm house -- rotunda -------'   |
//!     |             | door           |
//!     '---------- court ---------- store
//! ```
//!
//! Upstairs, the lift leads through the control room to the rotunda's gallery, across the tree
//! and out to the exit room. Lights, doors and props are in `levels/glasshouse.toml`.

mod cistern;
mod court;
mod dome;
mod facade;
mod palm_house;
mod passages;
mod pump_hall;
mod rotunda;
mod store;
mod tree;
mod upstairs;
mod vault;

use super::csg::{Face, World};
use super::kit::Site;

/// The height of the upper floor, in metres.
const UPSTAIRS: f32 = 6.0;

pub fn build() -> Vec<Face> {
    let mut world = World::default();
    let mut site = Site::new(&mut world);
    // The order matters here: the rotunda is raised in the court's air, and then hollowed out.
    court::build(&mut site);
    facade::build(&mut site);
    rotunda::build(&mut site);
    dome::build(&mut site);
    tree::build(&mut site);
    palm_house::build(&mut site.moved([-27.0, 0.0, 2.0]));
    vault::build(&mut site.moved([-27.0, 3.0, -23.0]));
    cistern::build(&mut site.moved([0.0, 0.0, -23.0]));
    pump_hall::build(&mut site.moved([28.0, -3.0, -11.5]));
    store::build(&mut site.moved([28.0, 0.0, 18.0]));
    upstairs::control_room(&mut site.moved([16.5, UPSTAIRS, 0.0]));
    upstairs::exit_room(&mut site.moved([0.0, UPSTAIRS, -20.0]));
    passages::build(&mut site);
    world.faces()
}
