//! A long nave under a glass vault, with a canal, and steps up to the seed vault.

use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

const HALF_WIDTH: f32 = 6.0;
const HALF_LENGTH: f32 = 16.0;
const EAVES: f32 = 5.0;
const TERRACE_HEIGHT: f32 = 3.0;
const ROOF: Arch = Arch::new(11.0, 0.0, 5.0);
/// Where the ribs and their pilasters stand, along z.
const RIBS: [f32; 7] = [-12.0, -8.0, -4.0, 0.0, 4.0, 8.0, 12.0];

const STYLE: RoomStyle = RoomStyle {
    floor: TILE_FLOOR,
    skirting: BRICK_MOSS,
    skirting_height: 1.0,
    wall: TILE_WALL,
    cornice: TRIM_COPPER,
    ceiling: SKY,
};

pub fn build(site: &mut Site) {
    let sky = Plan::new(2.0 * HALF_WIDTH + 2.0, 2.0 * HALF_LENGTH + 2.0, 0.0);
    site.carve(sky.between(EAVES, 12.0), Skin::new(STONE_BLOCK, SKY, SKY));
    site.room(
        Plan::new(2.0 * HALF_WIDTH, 2.0 * HALF_LENGTH, 0.0),
        EAVES,
        STYLE,
    );
    roof(&mut site.moved([0.0, EAVES, 0.0]));
    side_walls(site);
    planting(site);
    site.moved([0.0, 0.0, -2.0]).plinth();
    terrace(&mut site.moved([0.0, 0.0, -12.0]));
    // The cornice would otherwise run across the vault's door and the south niche.
    for bearing in [NORTH, SOUTH] {
        let gap = block([-3.0, EAVES - 0.5, 0.0], [3.0, EAVES, 0.5]);
        site.wall(bearing, HALF_LENGTH).carve(gap, TRIM_COPPER);
    }
    let mut south = site.wall(SOUTH, HALF_LENGTH);
    south.niche(Arch::round(5.0, 8.0), 0.75, STONE_BLOCK, STONE_MOSS);
    south.moved([0.0, 6.5, -0.75]).ivy(4.0, 4.0);
    south.moved([0.0, 2.5, -0.625]).wall_lamp(LAMP);
}

fn roof(site: &mut Site) {
    let glazing = ROOF.grown(0.25);
    for edge in glazing.outline(-HALF_LENGTH).windows(2) {
        let far = |[x, y, _]: Point| [x, y, HALF_LENGTH];
        site.sheet(&[edge[0], edge[1], far(edge[1]), far(edge[0])], GLASS);
    }
    for z in RIBS {
        site.arch_band(ROOF, 0.4375, [z - 0.1875, z + 0.1875], GIRDER);
    }
    site.beam(
        [0.0, 5.0, -HALF_LENGTH],
        [0.0, 5.0, HALF_LENGTH],
        0.25,
        TRIM_COPPER,
    );
    for bearing in [NORTH, SOUTH] {
        let mut gable = site.wall(bearing, HALF_LENGTH);
        gable.fill(ROOF.grown(1.0).vault(-1.0, 0.0), BRICK_MOSS);
        gable.arch_band(ROOF.grown(-0.375), 0.75, [0.0, 0.375], TRIM_STONE);
    }
    for z in [-8.0, 0.0, 8.0] {
        site.moved([0.0, 5.0, z]).pendant(4.0, LAMP);
    }
}

fn side_walls(site: &mut Site) {
    for side in BOTH_SIDES {
        let (x, facing) = (side * HALF_WIDTH, -side * EAST);
        for z in RIBS {
            site.at([x, 0.0, z], facing)
                .pilaster(0.625, EAVES - 0.5, BRICK);
        }
        for z in [-6.0, 2.0, 10.0] {
            site.at([x, EAVES, z], facing).ivy(3.5, 2.75);
        }
    }
    for z in [-2.0, 14.0] {
        let mut bay = site.at([-HALF_WIDTH, 1.0, z], EAST);
        bay.niche(Arch::round(2.0, 2.75), 0.5, BRICK, PIPE);
    }
}

fn planting(site: &mut Site) {
    let mut middle = site.moved([0.0, 0.0, 6.0]);
    middle.pool(Plan::new(2.5, 11.0, 0.75), STONE_BLOCK, WATER);
    for side in BOTH_SIDES {
        let mut bed = middle.moved([side * 5.0, 0.0, 0.0]);
        bed.bed(Plan::new(2.75, 11.0, 0.75), SOIL);
        for z in [-4.25, 0.0, 4.25] {
            bed.fern([-side * 0.25, 0.5, z], 1.75);
        }
    }
}

/// The origin is the foot of its front wall.
fn terrace(site: &mut Site) {
    let body = block([-HALF_WIDTH, 0.0, -4.0], [HALF_WIDTH, TERRACE_HEIGHT, 0.0]);
    site.fill(body, Skin::new(TILE_CHECK, STONE_MOSS, STONE_MOSS));
    site.at([0.0, 0.0, 6.0], NORTH)
        .stairs(4.0, TERRACE_HEIGHT, 6.0, STONE_BLOCK);
    for side in BOTH_SIDES {
        site.railing(
            [side * 2.0, TERRACE_HEIGHT, -0.125],
            [side * HALF_WIDTH, TERRACE_HEIGHT, -0.125],
        );
        site.beam(
            [side * 2.0, 0.25, 6.0],
            [side * 2.0, TERRACE_HEIGHT + 0.25, 0.0],
            0.5,
            TRIM_STONE,
        );
        site.moved([side * 2.0, 0.0, 6.0])
            .pilaster(0.625, 1.25, BRICK);
        site.moved([side * 2.75, 5.75, -3.875]).wall_lamp(LAMP_COLD);
        let mut alcove = site.moved([side * 3.875, 0.0, 0.0]);
        alcove.recess(Arch::new(2.0, 1.75, 0.625), 0.75, ROCK);
        alcove.moved([0.0, TERRACE_HEIGHT, -0.25]).ivy(3.0, 3.75);
    }
    hiding_place(site);
}

/// A secret: behind its ivy, the west alcove goes on into a den under the terrace.
fn hiding_place(site: &mut Site) {
    let earth = Skin::new(SOIL, ROCK, PLANKS);
    site.carve(block([-4.625, 0.0, 0.0], [-3.125, 2.125, -2.0]), earth);
    site.moved([-2.0, 0.0, -2.625])
        .carve(Plan::new(6.5, 2.5, 0.625).between(0.0, 2.5), earth);
    site.at([1.125, 1.5, -2.625], WEST).wall_lamp(LAMP_COLD);
}
