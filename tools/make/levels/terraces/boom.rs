//! The tower in the lake, and the boom that turns round it with two pairs of arms.

use super::*;
use crate::levels::finish::{Finish, Skin, Substance};
use crate::levels::finishes::*;
use crate::levels::kit::*;

const SPRAY: Finish = made_of(Substance::Leaves, panel("spray", 3.0, 12.0));
const DECK: Skin = Skin::new(PLANKS, TRIM_COPPER, PANEL_GREEN);
const DEGREES_PER_SECOND: f32 = 9.0;
const TOWER_RADIUS: f32 = 2.8;
const HUB_RADIUS: f32 = 5.2;
const HUB_SIDES: i32 = 12;
/// Half the width of a walkway, which is one side of the hub.
const HALF_WIDTH: f32 = 1.346;
/// The decks are this far below the terraces, so that their ends slide into the cornices.
const DIP: f32 = 0.04;
const GONDOLA_DEPTH: f32 = 3.6;

#[derive(Clone, Copy)]
struct Arm {
    /// At rest.
    bearing: f32,
    height: f32,
    reach: f32,
    /// Degrees from the middle of its gondola to either end.
    half_arc: i32,
}

fn arms() -> [Arm; 4] {
    let arm = |bearing, height, wall: f32, half_arc| Arm {
        bearing,
        height: height - DIP,
        reach: wall - 0.2,
        half_arc,
    };
    [
        arm(45.0, LOW, SHORE, 12),
        arm(225.0, LOW, SHORE, 12),
        arm(100.0, HIGH, MIDDLE, 10),
        arm(280.0, HIGH, MIDDLE, 10),
    ]
}

pub fn build(site: &mut Site) {
    tower(site);
    site.marker("sound.gears", [0.0, LOW + 2.0, TOWER_RADIUS + 1.0], SOUTH)
        .named("boom")
        .set("on", false)
        .set("range", 40);
    site.body("platform.boom", frame)
        .set("spin", DEGREES_PER_SECOND)
        .set("opens", "trigger")
        .set("hint", "The boom is dry. Open the sluice.");
    // It appears at the signal that starts the boom, and so keeps pace with it.
    site.body("platform", spray)
        .hidden_until("boom")
        .set("spin", DEGREES_PER_SECOND);
}

fn tower(site: &mut Site) {
    const ROOM_TOP: f32 = HIGH + 4.0;
    const GALLERY: f32 = 22.5;
    let radius = TOWER_RADIUS;
    site.lathe(
        &[
            (4.8, -0.5),
            (4.6, 1.0),
            (3.4, 2.6),
            (radius, 5.6),
            (radius, HIGH),
        ],
        12,
        SANDSTONE,
    );
    site.fill(
        Plan::octagon(2.0 * radius).between(HIGH - 0.5, ROOM_TOP),
        INDOORS,
    );
    site.lathe(
        &[(radius, ROOM_TOP), (radius - 0.2, 21.0), (3.6, GALLERY)],
        12,
        SANDSTONE,
    );
    site.lathe(&[(2.5, 19.9), (3.1, 20.4), (2.5, 21.1)], 12, COPPER);
    for (y, radius) in [(ROOM_TOP, 3.25), (GALLERY, 3.9)] {
        site.detail(
            disc(radius, [y - 0.55, y], 12),
            Skin::new(FLAGSTONES, FRIEZE, SANDSTONE),
        );
    }
    let mut top = site.moved([0.0, GALLERY, 0.0]);
    pavilion(&mut top, 3.2, 3.6);
    top.lathe(&[(0.0, 0.4), (0.9, 1.2), (0.9, 2.4), (0.0, 3.2)], 6, LAMP);

    for bearing in SQUARE_BEARINGS {
        let mut turned = site.at([0.0; 3], bearing);
        wisteria(
            &mut turned.moved([0.0, ROOM_TOP - 0.5, radius - 0.25]),
            2.2,
            3.6,
        );
    }
    // Behind one of those vines.
    let mut room = site.at([0.0, HIGH, 0.0], NORTH);
    room.carve(
        Plan::octagon(3.6).between(0.0, 3.0),
        Skin::new(TILE_FLOOR, MOSAIC, MOSAIC),
    );
    room.carve(Arch::round(1.4, 2.5).vault(1.0, 3.0), INDOORS);
    room.light([0.0, 2.2, 0.0], LAMPLIGHT, 5.0);
    room.volume("secret", [-1.2, 0.0, -1.2], [1.2, 2.0, 1.2]);
    room.pickup("health_large", [0.0, 0.0, -0.5]);
    room.pickup("cells", [0.8, 0.0, 0.2]);
}

fn frame(site: &mut Site) {
    for arm in arms() {
        let mut site = site.at([0.0, arm.height, 0.0], arm.bearing);
        half_hub(&mut site);
        walkway(&mut site, arm);
        gondola(&mut site, arm);
    }
}

/// The half of the ring round the tower that starts at this arm.
fn half_hub(site: &mut Site) {
    let pitch = 360 / HUB_SIDES;
    for side in 0..HUB_SIDES / 2 {
        let ends = [side * pitch - pitch / 2, side * pitch + pitch / 2];
        site.detail(
            wedge(ends, [TOWER_RADIUS - 0.2, HUB_RADIUS], [-0.5, 0.0]),
            DECK,
        );
        if side > 0 {
            site.railing(
                polar(ends[0], HUB_RADIUS, 0.0),
                polar(ends[1], HUB_RADIUS, 0.0),
            );
        }
    }
}

fn walkway(site: &mut Site, arm: Arm) {
    let (root, end) = (
        polar(180 / HUB_SIDES, HUB_RADIUS, 0.0)[2],
        arm.reach - GONDOLA_DEPTH,
    );
    site.detail(
        block([-HALF_WIDTH, -0.5, root], [HALF_WIDTH, 0.0, end]),
        DECK,
    );
    let main = [
        ([0.0, -2.6, 2.6], 0.55),
        ([0.0, -1.3, 7.0], 0.5),
        ([0.0, -0.9, arm.reach - 1.2], 0.3),
    ];
    site.tube(&main, [5, 1], PANEL_GREEN);
    for side in BOTH_SIDES {
        let x = side * HALF_WIDTH;
        site.railing([x, 0.0, root], [x, 0.0, end]);
        site.rod([x, 6.5, 2.6], [x, 0.0, end], 0.18, COPPER);
    }
}

/// The wide end of an arm. Its outer edge is open, and a tank at each end gives cover.
fn gondola(site: &mut Site, arm: Arm) {
    let radii = [arm.reach - GONDOLA_DEPTH, arm.reach];
    for side in [-1, 1] {
        let end = side * arm.half_arc;
        site.detail(
            wedge([0, end], radii, [-0.5, 0.0]),
            Skin::new(TREAD, TRIM_HAZARD, PANEL_GREEN),
        );
        let corner = polar(end, radii[0], 0.0);
        site.railing([side as f32 * HALF_WIDTH, 0.0, radii[0] - 0.1], corner);
        site.railing(corner, polar(end, arm.reach - 1.2, 0.0));
        let mut tank = site.moved(polar(end - side * 2, radii[0] + 0.7, 0.0));
        tank.lathe(
            &[(0.0, -1.7), (0.7, -1.0), (0.7, 1.7), (0.0, 2.1)],
            8,
            COPPER,
        );
    }
}

fn spray(site: &mut Site) {
    const FALL: f32 = 4.5;
    for arm in arms() {
        let mut site = site.at([0.0, arm.height - 1.2 - FALL, 0.0], arm.bearing);
        site.screen([0.0, 0.0, 7.0], [0.0, 0.0, arm.reach - 1.0], FALL, SPRAY);
    }
}
