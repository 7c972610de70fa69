//! Every way from one area to another. They are cut last, so that nothing fills them in again.

use super::UPSTAIRS;
use super::rotunda::{APOTHEM, WALL_THICKNESS};
use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

const ARCH_HEIGHT: f32 = 4.0;
const ARCH: Arch = Arch::round(3.0, ARCH_HEIGHT);
const TILED: Skin = Skin::new(TILE_CHECK, TILE_WALL, TILE_WALL);
const BRICKED: Skin = Skin::new(COBBLE, BRICK_MOSS, BRICK_MOSS);
const STONE: Skin = Skin::new(STONE_BLOCK, BRICK, BRICK);

pub fn build(site: &mut Site) {
    from_rotunda(site);
    from_gallery(&mut site.moved([0.0, UPSTAIRS, 0.0]));
    // From the court to the palm house, and to the store.
    tunnel(&mut site.at([-16.0, 0.0, 16.0], EAST), 5.0, BRICKED);
    tunnel(&mut site.at([16.0, 0.0, 16.0], WEST), 6.0, BRICKED);
    // From the cistern up to the vault, and on to the pump hall.
    site.at([-11.0, 0.0, -23.0], EAST).stairway(STONE);
    tunnel(&mut site.at([11.0, 0.0, -23.0], WEST), 9.0, BRICKED);
    // From the pump hall up to the store.
    site.at([28.0, -3.0, 4.5], NORTH).stairway(STONE);

    let mut vault_door = site.moved([-27.0, 3.0, -14.0]);
    vault_door.doorway(2.0);
    vault_door
        .moved([0.0, 3.5, 0.0])
        .board(3.0, 0.75, SIGN_VAULT);
}

fn from_rotunda(site: &mut Site) {
    const OVER_ARCH: Point = [0.0, ARCH_HEIGHT + 0.4375, 0.0];
    site.wall(SOUTH, APOTHEM).doorway(WALL_THICKNESS);
    for (bearing, length, sign) in [(WEST, 9.0, SIGN_VAULT), (EAST, 8.0, SIGN_PUMPS)] {
        let mut wall = site.wall(bearing, APOTHEM);
        tunnel(&mut wall, length, TILED);
        wall.moved(OVER_ARCH).sign(sign);
    }
    // The cistern can be seen from here long before it is reached.
    site.wall(NORTH, APOTHEM)
        .window(ARCH, 4.625, STONE_MOSS, GRATE);
}

fn from_gallery(site: &mut Site) {
    site.wall(EAST, APOTHEM)
        .archway(Arch::round(3.0, 3.5), 2.0, TILED);
    site.wall(EAST, 19.0).doorway(1.0);
    let mut north = site.wall(NORTH, APOTHEM);
    north.doorway(3.0);
    north.moved([0.0, 3.5, 0.0]).board(3.0, 0.75, SIGN_EXIT);
}

/// An archway long enough to need a lamp of its own.
fn tunnel(site: &mut Site, length: f32, skin: Skin) {
    site.archway(ARCH, length, skin);
    site.moved([0.0, ARCH_HEIGHT, -length / 2.0])
        .pendant(0.375, LAMP);
}
