//! The hall under the dome: an arcade that carries a gallery, two sides of which have fallen.

use super::UPSTAIRS;
use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

/// From the centre to the middle of a wall, in metres.
pub const APOTHEM: f32 = 12.0;
pub const HEIGHT: f32 = 11.0;
pub const WALL_THICKNESS: f32 = 1.0;
/// From the centre to the gallery's edge.
pub const GALLERY_APOTHEM: f32 = 8.75;

const ARCADE_APOTHEM: f32 = 9.0;
const ARCADE_THICKNESS: f32 = 0.625;
const SOFFIT: f32 = UPSTAIRS - 0.5;
const ARCADE_ARCH: Arch = Arch::new(6.0, 3.0, 2.0);
const LOWER_WINDOW: Arch = Arch::new(4.5, 2.0, 1.75);
const UPPER_WINDOW: Arch = Arch::new(5.0, 1.75, 1.75);

const LOWER_STOREY: RoomStyle = RoomStyle {
    floor: TILE_FLOOR,
    skirting: STONE_MOSS,
    skirting_height: 1.0,
    wall: BRICK_MOSS,
    cornice: TRIM_STONE,
    ceiling: PLANKS,
};
const UPPER_STOREY: RoomStyle = RoomStyle {
    skirting: TRIM_STONE,
    skirting_height: 0.5,
    wall: BRICK,
    ..LOWER_STOREY
};

pub fn build(site: &mut Site) {
    let plan = Plan::octagon(2.0 * APOTHEM);
    site.room(plan, UPSTAIRS, LOWER_STOREY);
    site.moved([0.0, UPSTAIRS, 0.0])
        .room(plan, HEIGHT - UPSTAIRS, UPPER_STOREY);
    arcade(site);
    for bearing in [NORTH_EAST, NORTH_WEST] {
        fallen_side(&mut site.wall(bearing, ARCADE_APOTHEM), bearing as u64);
    }
    for bearing in [SOUTH, SOUTH_EAST, EAST, NORTH, WEST, SOUTH_WEST] {
        let has_bridge = bearing == EAST || bearing == NORTH;
        gallery(&mut site.wall(bearing, GALLERY_APOTHEM), has_bridge);
        site.wall(bearing, ARCADE_APOTHEM).opening(
            ARCADE_ARCH,
            ARCADE_THICKNESS,
            Skin::new(TILE_FLOOR, STONE_BLOCK, STONE_BLOCK),
        );
    }
    for bearing in all_bearings() {
        corner_posts(site, bearing);
    }
    windows(site);
}

/// A ring of wall, which the arches are then cut from.
fn arcade(site: &mut Site) {
    let inner = Plan::octagon(2.0 * ARCADE_APOTHEM);
    site.fill(
        inner.grown(ARCADE_THICKNESS).between(0.0, SOFFIT),
        STONE_MOSS,
    );
    site.carve(
        inner.between(0.0, SOFFIT),
        Skin::new(TILE_FLOOR, STONE_MOSS, STONE_MOSS),
    );
}

/// One side of the gallery. The origin is on the ground under its edge.
fn gallery(site: &mut Site, has_bridge: bool) {
    const BRIDGE_HALF_WIDTH: f32 = 1.125;
    let (front, back) = (half_side(GALLERY_APOTHEM), half_side(APOTHEM));
    let wall = GALLERY_APOTHEM - APOTHEM;
    let outline = [
        [-front, SOFFIT, 0.0],
        [front, SOFFIT, 0.0],
        [back, SOFFIT, wall],
        [-back, SOFFIT, wall],
    ];
    site.fill(
        prism(&outline, [0.0, UPSTAIRS - SOFFIT, 0.0]),
        Skin::new(TILE_CHECK, TRIM_COPPER, PLANKS),
    );
    if has_bridge {
        for side in BOTH_SIDES {
            site.railing(
                [side * BRIDGE_HALF_WIDTH, UPSTAIRS, 0.0],
                [side * front, UPSTAIRS, 0.0],
            );
        }
    } else {
        site.railing([-front, UPSTAIRS, 0.0], [front, UPSTAIRS, 0.0]);
        site.moved([1.0, SOFFIT + 0.25, -0.25]).ivy(4.0, 2.25);
    }
}

/// The gaps leave the tree as the only way to the north gallery.
fn fallen_side(site: &mut Site, seed: u64) {
    let gap = [
        [-3.0, 0.0, 0.125],
        [3.0, 0.0, 0.125],
        [3.5, UPSTAIRS, 0.125],
        [-3.375, UPSTAIRS, 0.125],
    ];
    site.carve(
        prism(&gap, [0.0, 0.0, -1.0]),
        Skin::new(TILE_FLOOR, ROCK, ROCK),
    );
    let mut heap = site.moved([0.0, 0.0, -1.5]);
    heap.mound(Plan::new(6.5, 4.0, 1.5), 0.5, LEAF_LITTER);
    heap.moved([0.0, 0.375, -0.5])
        .rubble(4, 1.0, STONE_BLOCK, seed);
}

/// The pier and the wall post at the corner that follows a side.
fn corner_posts(site: &mut Site, bearing: f32) {
    const HALF_TURN_OF_SIDE: f32 = 22.5;
    /// An octagon's radius, for each metre of its apothem.
    const RADIUS_PER_APOTHEM: f32 = 1.0824;
    let corner = bearing + HALF_TURN_OF_SIDE;
    let mut pier = site.wall(corner, ARCADE_APOTHEM * RADIUS_PER_APOTHEM);
    // Its top shows where the gallery has fallen, and must not be level with the arcade's.
    pier.pilaster(0.875, SOFFIT + 0.0625, BRICK);
    pier.moved([0.0, 3.25, 0.625]).wall_lamp(LAMP);
    let mut post = site.wall(corner, APOTHEM * RADIUS_PER_APOTHEM);
    post.beam([0.0, UPSTAIRS, 0.25], [0.0, HEIGHT, 0.25], 0.75, GIRDER);
}

fn windows(site: &mut Site) {
    const LOWER_SILL: Point = [0.0, 1.0, 0.0];
    const UPPER_SILL: Point = [0.0, UPSTAIRS + 0.5, 0.0];
    for bearing in [SOUTH_EAST, SOUTH_WEST] {
        let mut wall = site.wall(bearing, APOTHEM);
        wall.moved(LOWER_SILL)
            .window(LOWER_WINDOW, WALL_THICKNESS, STONE_BLOCK, GLASS);
        wall.moved(UPPER_SILL)
            .window(UPPER_WINDOW, WALL_THICKNESS, STONE_BLOCK, GLASS);
    }
    for bearing in [NORTH_EAST, NORTH_WEST, WEST] {
        let mut wall = site.wall(bearing, APOTHEM);
        wall.moved(UPPER_SILL)
            .niche(UPPER_WINDOW, 0.5, STONE_BLOCK, TILE_WALL);
        wall.moved([-1.0, HEIGHT, 0.0]).ivy(6.0, 3.0);
    }
    // This one has lost its glass, and only ivy hides the way on to the porch.
    let mut south = site.wall(SOUTH, APOTHEM);
    south
        .moved(UPPER_SILL)
        .archway(UPPER_WINDOW, WALL_THICKNESS, STONE_BLOCK.into());
    for top in [HEIGHT - 0.75, HEIGHT - 2.25] {
        south.moved([0.0, top, -0.75]).ivy(5.0, 3.0);
    }
}
