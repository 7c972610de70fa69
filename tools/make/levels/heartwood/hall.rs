//! The hollow of the trunk, with the lift in its middle. The origin is on the floor there.

use super::pieces::*;
use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

pub const GALLERY: f32 = 6.0;
pub const LIFT_RISE: f32 = 44.0;

const RADIUS: f32 = 12.0;
const GALLERY_EDGE: f32 = 8.5;
const HEIGHT: f32 = 36.0;
const LIFT: Plan = Plan::octagon(4.0);
const LIFT_THICKNESS: f32 = 0.4;

pub fn build(site: &mut Site) {
    let wood = Skin::new(PLANKS, GRAIN, GRAIN);
    site.carve(round((RADIUS, 0.0), (RADIUS, 14.0)), wood);
    site.carve(round((RADIUS, 14.0), (5.0, HEIGHT)), wood);
    site.fill(round((5.0, -1.0), (5.0, 0.0)), TILE_FLOOR);
    doors(site);
    gallery(&mut site.moved([0.0, GALLERY, 0.0]));
    ribs(site);
    lift(site);
    things(site);
}

fn doors(site: &mut Site) {
    let mut porch = site.wall(SOUTH, RADIUS);
    porch.passage(Arch::round(4.0, 5.0), 11.5, TUNNEL);
    toadstools(&mut porch, [-1.4, 0.0, -5.0], 0.5);
    let arch = Arch::round(3.0, 3.8);
    let mut down = site.wall(WEST, RADIUS);
    down.passage(arch, 5.0, TUNNEL);
    lantern(&mut down, 2.1, 2.6);
    for bearing in [WEST, EAST] {
        let mut upstairs = site.moved([0.0, GALLERY, 0.0]);
        upstairs.wall(bearing, RADIUS).passage(arch, 5.0, TUNNEL);
    }
    let mut upstairs = site.moved([0.0, GALLERY, 0.0]);
    let mut onwards = upstairs.wall(EAST, RADIUS);
    lantern(&mut onwards, -2.1, 2.6);
    onwards.moved([0.0, 4.4, 0.0]).sign(SIGN_PUMPS);
}

/// It runs round the north side, from the cellar's upper door to the press house.
fn gallery(site: &mut Site) {
    let (inner, outer) = (half_wall(GALLERY_EDGE), half_wall(RADIUS));
    for side in 0..=SIDES / 2 {
        let bearing = EAST + side as f32 * SIDE_DEGREES;
        let mut bay = site.at([0.0; 3], bearing);
        let floor = [
            [-inner, 0.0, GALLERY_EDGE],
            [inner, 0.0, GALLERY_EDGE],
            [outer, 0.0, RADIUS],
            [-outer, 0.0, RADIUS],
        ];
        bay.detail(prism(&floor, [0.0, -0.5, 0.0]), DECK);
        // The jump pad lands in the gap.
        if bearing != NORTH {
            bay.railing([-inner, 0.0, GALLERY_EDGE], [inner, 0.0, GALLERY_EDGE]);
        }
    }
}

/// Ribs of living wood that wind upwards. Sap shows in half of them for each valve that is shut.
fn ribs(site: &mut Site) {
    /// (degrees of twist, distance from the axis, height, radius)
    const RIB: [(f32, f32, f32, f32); 6] = [
        (0.0, 10.6, -1.0, 1.3),
        (0.0, 12.2, 3.0, 1.1),
        (0.0, 12.3, 9.0, 1.0),
        (14.0, 11.0, 16.0, 1.1),
        (45.0, 8.0, 25.0, 1.0),
        (90.0, 4.6, HEIGHT, 0.8),
    ];
    let bearings = [22.5, 67.5, 112.5, 157.5, 202.5, 247.5, 292.5, 337.5];
    for (seed, bearing) in (0..).zip(bearings) {
        let joints =
            RIB.map(|(twist, distance, y, radius)| (towards(bearing + twist, distance, y), radius));
        site.trunk(&joints, [8, 3], OLD_BARK, seed);
        let valve = if bearing > NORTH {
            FIRST_VALVE
        } else {
            SECOND_VALVE
        };
        let vein = RIB.map(|(twist, distance, y, radius)| {
            (towards(bearing + twist, distance - radius - 0.05, y), 0.16)
        });
        site.body("prop", |sap| sap.tube(&vein, [5, 3], SAP))
            .hidden_until(valve)
            .set("drop", false);
    }
    for (valve, side) in [(FIRST_VALVE, -1.0), (SECOND_VALVE, 1.0)] {
        later_light(site, valve, [side * 5.5, 3.5, 1.0], GOLD, 14.0);
        later_light(site, valve, [side * 4.0, 15.0, -2.0], GOLD, 24.0);
    }
    site.light([0.0, 30.0, 0.0], BLUE, 22.0);
}

/// A cage keeps the player off it until both valves are shut.
fn lift(site: &mut Site) {
    const CAGE: f32 = 2.3;
    const CAGE_HEIGHT: f32 = 10.0;
    const GATE_HEIGHT: f32 = 3.0;
    let well = LIFT.grown(0.05);
    site.carve(well.between(-LIFT_THICKNESS, 0.0), PANEL_IRON);
    site.carve(well.between(HEIGHT, LIFT_RISE), COPPER);
    let floor = Skin::new(TREAD, TRIM_HAZARD, PANEL_IRON);
    site.body("lift", |car| {
        car.detail(LIFT.between(-LIFT_THICKNESS, 0.0), floor)
    })
    .vector("slide", [0.0, LIFT_RISE, 0.0])
    .set("speed", 4.5);
    site.light([0.0, HEIGHT + 4.0, 0.0], WARM, 6.0);
    let half = half_side(CAGE);
    for bearing in all_bearings() {
        let mut side = site.at([0.0; 3], bearing);
        side.tube(
            &[([half, 0.0, CAGE], 0.12), ([half, HEIGHT, CAGE], 0.12)],
            [5, 1],
            COPPER,
        );
        let foot = if bearing == SOUTH { GATE_HEIGHT } else { 0.0 };
        side.screen(
            [-half, foot, CAGE],
            [half, foot, CAGE],
            CAGE_HEIGHT - foot,
            CLIP,
        );
        if bearing != SOUTH {
            side.screen([-half, 0.0, CAGE], [half, 0.0, CAGE], GATE_HEIGHT, GRATE);
        }
    }
    for y in [GATE_HEIGHT, CAGE_HEIGHT, 18.0, 26.0] {
        let hoop = [
            (2.45, y),
            (2.75, y + 0.15),
            (2.75, y + 0.35),
            (2.45, y + 0.5),
            (2.45, y),
        ];
        site.lathe(&hoop, SIDES, COPPER);
    }
    site.marker("relay", [0.0; 3], SOUTH)
        .named(FIRST_VALVE)
        .targets("cage");
    site.marker("relay", [0.0; 3], SOUTH)
        .named(SECOND_VALVE)
        .targets("cage");
    gate(
        &mut site.moved([-half, 0.0, CAGE]),
        "cage",
        [2.0 * half, GATE_HEIGHT],
        DOOR,
    )
    .set("needs", 2)
    .set("hint", "The lift needs sap. Shut both mains of weedkiller");
}

fn things(site: &mut Site) {
    for (at, size) in [
        ([6.5, 0.0, -6.5], 1.3),
        ([8.0, 0.0, 6.0], 0.9),
        ([-6.5, 0.0, -7.0], 0.9),
    ] {
        toadstools(site, at, size);
    }
    toadstools(site, [-1.2, GALLERY, -11.2], 0.6);
    site.light([0.0, 2.5, 4.5], GREEN, 6.0);
    // A way back up, for whoever drops from the gallery.
    jump_pad(site, [0.0, 0.0, -5.5], [0.0, 17.5, -4.0]).hidden_until(FIRST_VALVE);

    site.enemy("sprayer", [6.0, 0.0, -3.0], SOUTH);
    site.enemy("mower", [-6.0, 0.0, -4.0], SOUTH);
    site.enemy("grunt", towards(135.0, 9.8, GALLERY), SOUTH_WEST);
    site.enemy("grunt", towards(225.0, 9.8, GALLERY), SOUTH_EAST)
        .set("difficulty", "normal");
    pickups(
        site,
        &[
            ("health", [10.0, 0.0, 0.0]),
            ("shells", [10.0, 0.0, 1.5]),
            ("nails", [-8.0, 0.0, 2.0]),
            ("lance", towards(NORTH, 10.0, GALLERY)),
            ("cells", towards(135.0, 10.2, GALLERY)),
            ("health", towards(225.0, 10.2, GALLERY)),
        ],
    );
    let machines = [
        ("wasp", [5.0, 13.0, 4.0], "easy"),
        ("wasp", [-3.0, 16.0, 6.0], "normal"),
    ];
    ambush(site, FIRST_VALVE, &machines);
    site.volume(
        "trigger",
        [-14.0, GALLERY, -1.5],
        [-13.0, GALLERY + 3.0, 1.5],
    )
    .set("checkpoint", true);

    // A bracket fungus on the south wall, a long jump from the gallery's end.
    let shelf = [
        (0.0, -0.9),
        (1.7, -0.2),
        (2.0, -0.05),
        (1.8, 0.0),
        (0.0, 0.0),
    ];
    let mut ledge = site.moved(towards(50.0, 10.6, GALLERY - 1.0));
    ledge.lathe(&shelf, 12, tiled("skin_clay"));
    ledge.volume("secret", [-1.0, 0.0, -1.0], [1.0, 1.0, 1.0]);
    ledge.pickup("health_large", [-0.4, 0.0, -0.4]);
}
