//! The last level: the great maple, which the Head Gardener is poisoning. It is dark until the
//! player shuts the two mains of weedkiller, and each one brings back some of its light.
//!
//! ```text
//!                 crown (44 m up)                 north is -z
//!                   | lift
//!   cellar ------- hall ------- press house
//!      \-- ladder --/ \- gallery -/   |
//!                   |                 | outside stair
//!                  yard --------------/
//! ```
//!
//! Everything is placed in the mesh, so the level has no placement file.

mod cellar;
mod crown;
mod hall;
mod pieces;
mod press_house;
mod yard;

use super::csg::World;
use super::kit::Site;

const ENDING: &str = "\
The Head Gardener kneels among the leaves, and its furnace ticks as it cools.

All over the station the machines set down their tools. For the first time in years, it is quiet.

Sap climbs the old maple. Far below, under the glass, a seed splits its coat.";

pub fn build() -> World {
    let mut world = World::default();
    let mut site = Site::new(&mut world);
    site.setting("level")
        .set("title", "The Heartwood")
        .set("music", "heartwood")
        .set("ending", ENDING)
        .set("ambience", "wind")
        .set("ambient", [0.17, 0.18, 0.25]);
    site.setting("sun")
        .set("yaw", 140)
        .set("pitch", 32)
        .set("color", [0.5, 0.42, 0.55]);
    site.setting("sky")
        .set("texture", "sky.png")
        .set("color", [0.36, 0.4, 0.72]);
    // The yard comes first: it fills the trunk, which the hall then hollows out.
    yard::build(&mut site.moved([0.0, 0.0, 10.0]));
    crown::build(&mut site.moved([0.0, hall::LIFT_RISE, -26.0]));
    cellar::build(&mut site.moved([-31.0, -4.0, -7.0]));
    press_house::build(&mut site.moved([33.0, hall::GALLERY, -4.0]));
    hall::build(&mut site);
    world
}
