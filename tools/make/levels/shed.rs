//! A small level for the `.zfx` format: a gardener's shed with a loft, and its walled yard.

use glam::Vec3;

use super::csg::{Face, World};
use super::finish::Skin;
use super::finishes::*;
use super::kit::*;
use super::zfx::Lamp;

const HALF_WIDTH: f32 = 4.0;
const HALF_LENGTH: f32 = 6.0;
const EAVES: f32 = 4.5;
const RIDGE: f32 = 7.0;
const LOFT: f32 = 2.5;
const YARD_WALL: f32 = 3.5;

const SODIUM: Vec3 = Vec3::new(1.15, 0.85, 0.5);
const DUSK: Vec3 = Vec3::new(0.3, 0.38, 0.6);
/// Each lantern's light is just outside it, where the lantern casts no shadow.
pub const LAMPS: [Lamp; 6] = [
    Lamp::new([0.0, 2.9, 2.0], SODIUM, 8.0),
    Lamp::new([0.0, 4.6, -4.0], SODIUM, 6.0),
    Lamp::new([-1.5, 1.6, -5.2], Vec3::new(0.4, 0.8, 1.0), 5.0),
    Lamp::new([0.0, 3.9, 7.6], SODIUM, 8.0),
    Lamp::new([-3.0, 8.0, 12.0], DUSK, 18.0),
    Lamp::new([2.0, 2.0, 14.0], SODIUM, 5.0),
];

const INSIDE: RoomStyle = RoomStyle {
    floor: TILE_FLOOR,
    skirting: BRICK,
    skirting_height: 1.0,
    wall: PLASTER,
    cornice: PLANKS,
    ceiling: PLANKS,
};

pub fn build() -> Vec<Face> {
    let mut world = World::default();
    let mut site = Site::new(&mut world);
    yard(&mut site.moved([0.0, 0.0, 11.0]));
    gable(&mut site.moved([0.0, 0.0, HALF_LENGTH + 0.5]));
    hall(&mut site);
    loft(&mut site);
    let mut front = site.wall(SOUTH, HALF_LENGTH);
    front.archway(Arch::round(2.25, 3.0), 0.5, Skin::new(COBBLE, BRICK, BRICK));
    for side in BOTH_SIDES {
        front
            .moved([side * 2.75, 1.25, 0.0])
            .window(Arch::round(1.0, 1.75), 0.5, BRICK, GRATE);
    }
    world.faces()
}

fn yard(site: &mut Site) {
    site.carve(
        block([-7.5, YARD_WALL, -4.5], [7.5, 9.0, 6.0]),
        Skin::new(STONE_MOSS, SKY, SKY),
    );
    site.room(Plan::new(13.0, 9.0, 1.5), YARD_WALL, RoomStyle::GARDEN);
    site.fill(block([-1.0, -0.5, -4.5], [1.0, 0.0, 4.5]), COBBLE);
    site.moved([-4.0, 0.0, 0.0])
        .bed(Plan::new(3.0, 4.0, 0.75), LEAF_LITTER);
    site.wall(EAST, 6.5)
        .moved([0.0, YARD_WALL, 0.0])
        .ivy(4.0, 2.5);
    let mut back = site.wall(SOUTH, 4.5);
    back.niche(Arch::round(2.0, 2.5), 0.5, STONE_BLOCK, PLANKS);
    back.moved([-2.0, 2.0, 0.125]).wall_lamp(LAMP);
}

/// The shed's front, as the yard sees it.
fn gable(site: &mut Site) {
    let (x, eaves) = (HALF_WIDTH + 0.5, EAVES + 0.5);
    let outline = [
        [-x, 0.0, 0.0],
        [x, 0.0, 0.0],
        [x, eaves, 0.0],
        [0.0, RIDGE + 0.5, 0.0],
        [-x, eaves, 0.0],
    ];
    site.fill(prism(&outline, [0.0, 0.0, -0.5]), BRICK);
    for side in BOTH_SIDES {
        let thickness = 0.5 + side * 0.03125; // Unequal, so that the two do not share a face.
        site.beam(
            [side * 5.0, 4.625, 0.125],
            [0.0, 7.5, 0.125],
            thickness,
            PANEL_GREEN,
        );
        site.moved([side * 4.375, 0.0, 0.0])
            .pillar(0.625, 4.75, STONE_BLOCK);
    }
    site.moved([0.0, 3.9, 0.125]).wall_lamp(LAMP);
    site.moved([0.0, 5.0, 0.0]).board(1.25, 1.25, VENT);
}

fn hall(site: &mut Site) {
    site.room(
        Plan::new(2.0 * HALF_WIDTH, 2.0 * HALF_LENGTH, 0.0),
        EAVES,
        INSIDE,
    );
    let attic = [
        [-HALF_WIDTH, EAVES, -HALF_LENGTH],
        [HALF_WIDTH, EAVES, -HALF_LENGTH],
        [0.0, RIDGE, -HALF_LENGTH],
    ];
    site.carve(prism(&attic, [0.0, 0.0, 2.0 * HALF_LENGTH]), PLANKS);
    for z in [-2.0, 2.0] {
        site.moved([0.0, 0.0, z]).arch_band(
            Arch::new(7.25, 3.5, 2.5),
            0.375,
            [-0.125, 0.125],
            GIRDER,
        );
    }
    site.moved([0.0, 6.0, 2.0]).pendant(2.25, LAMP);
    site.moved([0.0, RIDGE, -4.0]).pendant(1.5, LAMP);
    for z in [0.0, 4.0] {
        let mut bay = site.at([-HALF_WIDTH, 1.0, z], EAST);
        bay.niche(Arch::new(2.0, 1.5, 0.75), 0.375, BRICK, SEED_DRAWERS);
    }
    site.at([HALF_WIDTH, EAVES, 4.0], WEST).ivy(3.0, 2.5);
}

fn loft(site: &mut Site) {
    let floor = block(
        [-HALF_WIDTH, LOFT - 0.25, -HALF_LENGTH],
        [HALF_WIDTH, LOFT, -2.5],
    );
    site.fill(floor, Skin::new(PLANKS, TRIM_COPPER, PLANKS));
    site.at([2.625, 0.0, 1.5], NORTH)
        .stairs(1.75, LOFT, 4.0, PLANKS);
    site.railing([-HALF_WIDTH, LOFT, -2.625], [1.75, LOFT, -2.625]);
    for x in [-1.5, 1.25] {
        site.beam([x, 0.0, -2.75], [x, LOFT - 0.25, -2.75], 0.25, GIRDER);
    }
    let mut north = site.wall(NORTH, HALF_LENGTH);
    north.moved([-1.5, 1.6, 0.125]).wall_lamp(LAMP_COLD);
    north
        .moved([0.0, LOFT + 0.25, 0.0])
        .niche(Arch::round(3.0, 3.0), 0.375, BRICK, PIPE);
}
