//! The hall under the high walk, where a lever lets the water through to the boom.

use super::*;
use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

const HALF_WIDTH: f32 = 7.0;
/// Along the site's z, which points out of the door.
const FRONT: f32 = -1.5;
const REAR: f32 = -14.0;
const HEIGHT: f32 = 6.2;
const GALLERY: f32 = 3.3;
const RACE_HALF_WIDTH: f32 = 1.5;

pub fn build(site: &mut Site) {
    let mut hall = bay(site, 120, OUTER, LOW);
    let style = RoomStyle {
        floor: TILE_FLOOR,
        skirting: MOSAIC,
        skirting_height: 1.25,
        wall: SANDSTONE,
        cornice: FRIEZE,
        ceiling: PLANKS,
    };
    hall.moved([0.0, 0.0, (FRONT + REAR) / 2.0]).room(
        Plan::new(2.0 * HALF_WIDTH, FRONT - REAR, 0.0),
        HEIGHT,
        style,
    );
    portal(&mut hall, -FRONT);
    race(&mut hall.at([-HALF_WIDTH, 0.0, REAR + 3.0], EAST));
    gallery(&mut hall);
    guards(&mut hall);
    hall.moved([0.0, 3.0, 1.0]).sign(picture("sign_sluice"));
    for side in BOTH_SIDES {
        lantern(&mut hall, [side * 4.5, 3.2, REAR], 9.0);
        lantern(
            &mut hall.at([side * HALF_WIDTH, 2.2, -5.0], -side * EAST),
            [0.0; 3],
            8.0,
        );
    }

    // The main that feeds the tower shows where to go.
    site.water_main(
        &[
            polar(125, SHORE + 0.5, 5.0),
            polar(125, 18.6, 3.5),
            polar(125, 18.0, -0.3),
            polar(125, 4.0, -0.3),
        ],
        0.6,
    );
    for (bearing, radius, difficulty) in [
        (150, 30.0, "easy"),
        (95, 28.0, "easy"),
        (150, 34.0, "normal"),
        (90, 31.0, "hard"),
    ] {
        site.enemy("wasp", polar(bearing, radius, 10.0), WEST)
            .hidden_until("boom")
            .set("difficulty", difficulty);
    }
}

/// The gates in a side wall, and the wheel in front of them.
fn race(site: &mut Site) {
    const LENGTH: f32 = 10.5;
    const WHEEL: f32 = 2.5;
    let half = RACE_HALF_WIDTH;
    site.carve(
        block([-half, -0.5, -1.0], [half, 0.0, LENGTH]),
        Skin::new(MOSAIC, FRIEZE, MOSAIC),
    );
    site.carve(block([-half, -0.5, -1.0], [half, 4.0, 0.2]), MOSAIC);
    site.detail(
        block([-half - 0.5, 4.0, 0.0], [half + 0.5, 4.5, 0.4]),
        TRIM_COPPER,
    );
    for side in BOTH_SIDES {
        let leaf = block([0.0, -0.5, -0.1], [-side * half, 4.0, 0.1]);
        site.moved([side * half, 0.0, 0.0])
            .body("door.sluice", |gate| gate.detail(leaf, PANEL_RUST))
            .set("turn", side * 120.0)
            .set("speed", 1.5)
            .set("opens", "trigger")
            .set("stays", true)
            .set("hint", "The sluice is worked from the gallery.");
        site.detail(
            block([side * 0.9, -0.5, 6.7], [side * 1.3, WHEEL + 0.1, 7.3]),
            PANEL_GREEN,
        );
    }
    site.body("prop", |water| {
        let row = |(y, z): (f32, f32)| [-half, half].map(|x| [x, y, z].into()).to_vec();
        water.surface(
            &[(-0.2, LENGTH), (-0.2, 0.6), (2.5, -0.2), (3.6, -1.0)].map(row),
            WATERFALL,
        );
    })
    .hidden_until("sluice");
    site.light([0.0, 1.5, 1.5], COLD_LIGHT, 7.0)
        .hidden_until("sluice");
    site.marker("sound.water", [0.0, 1.0, 2.0], SOUTH)
        .named("sluice")
        .set("on", false);
    let mut axle = site.at([0.0, WHEEL - 0.2, 7.0], EAST);
    axle.body("platform.boom", |wheel| {
        wheel.spoked_wheel(WHEEL, PANEL_GREEN);
        for paddle in 0..8 {
            wheel.rolled(paddle as f32 * 45.0).detail(
                block([-0.05, WHEEL - 0.7, -0.7], [0.05, WHEEL, 0.7]),
                PLANKS,
            );
        }
    })
    .set("spin", 50)
    .vector("axis", [0.0, 0.0, 1.0])
    .set("opens", "trigger")
    .set("hint", "");
}

/// Along one side and the front, to a window from which the boom is seen to start.
fn gallery(site: &mut Site) {
    const EDGE: f32 = HALF_WIDTH - 2.5;
    const END: f32 = -9.0;
    let deck = Skin::new(PLANKS, TRIM_COPPER, PLANKS);
    site.detail(
        block([EDGE, GALLERY - 0.3, END], [HALF_WIDTH, GALLERY, FRONT]),
        deck,
    );
    site.fill(
        block([EDGE, 0.0, END], [HALF_WIDTH, GALLERY - 0.3, END + 2.0]),
        SANDSTONE,
    );
    site.railing([EDGE, GALLERY, END + 2.0], [EDGE, GALLERY, FRONT]);
    site.railing([EDGE, GALLERY, END], [HALF_WIDTH, GALLERY, END]);
    ladder(&mut site.at([EDGE, 0.0, END + 1.0], WEST), GALLERY);
    lantern(
        &mut site.at([HALF_WIDTH, GALLERY + 1.8, END + 1.0], WEST),
        [0.0; 3],
        7.0,
    );
    let mut window = site.moved([EDGE + 0.5, GALLERY, 0.0]);
    window.carve(Arch::new(2.2, 1.9, 0.6).vault(FRONT - 0.2, 1.6), INDOORS);
    window
        .at([1.55, 0.0, FRONT], NORTH)
        .marker("switch", [0.0, 1.3, 0.0], SOUTH)
        .targets("sluice");
    site.light([EDGE, GALLERY + 2.0, -2.8], LAMPLIGHT, 4.0);
    site.marker("relay.sluice", [0.0; 3], SOUTH)
        .set("delay", 1)
        .set("checkpoint", true)
        .targets("boom")
        .set("message", "The boom turns. Ride it west.");
    site.light([EDGE - 1.5, 2.6, END + 1.0], LAMPLIGHT, 5.0);
    site.pickup("launcher", [EDGE + 1.25, GALLERY, -5.5]);
}

fn guards(site: &mut Site) {
    site.enemy("sprayer", [-4.5, 0.0, -8.0], SOUTH)
        .set("deaf", true);
    site.enemy("grunt", [-3.0, 0.0, -4.0], SOUTH)
        .set("deaf", true);
    site.enemy("grunt", [5.8, GALLERY, -4.5], WEST)
        .set("deaf", true);
    site.enemy("mower", [5.5, 0.0, -12.0], SOUTH)
        .set("deaf", true)
        .set("difficulty", "normal");
    site.enemy("grunt", [5.5, 0.0, -6.0], WEST)
        .set("deaf", true)
        .set("difficulty", "hard");
    site.prop("barrel", [-6.0, 0.0, -7.2], 20.0);
    site.prop("crate", [-6.0, 0.0, -2.5], 10.0);
    site.water_main(
        &[
            [3.0, -0.5, -11.0],
            [3.0, 5.4, -11.0],
            [0.0, 5.4, -8.0],
            [0.0, 5.4, FRONT + 0.2],
        ],
        0.5,
    );
    site.pickup("health", [-6.0, 0.0, -4.5]);
    site.pickup("health", [6.0, 0.0, -10.5]);
    site.pickup("shells", [6.0, 0.0, -3.0]);
    site.pickup("nails", [5.0, 0.0, -13.0]);
}
