//! The finishes, colours and small pieces that the level's rooms share.

use glam::Vec2;

use crate::levels::finish::{Finish, Skin, Substance};
use crate::levels::finishes::*;
use crate::levels::kit::*;
use crate::levels::thing::Thing;
use crate::mesh::shapes;

pub const OLD_BARK: Finish = broad("bark", 4.0);
pub const GRAIN: Finish = broad("bark", 7.0);
pub const CANOPY: Finish = broad("leaf_litter", 5.0);
pub const CRAG: Finish = broad("rock", 4.0);
pub const SAP: Finish = made_of(Substance::WarmLamp, tiled("skin_kernel"));
pub const CAP: Finish = made_of(Substance::ColdLamp, broad("skin_light_blue", 0.7));
pub const WEEDKILLER: Finish = made_of(Substance::Water, SLUDGE);

pub const DECK: Skin = Skin::new(PLANKS, TRIM_COPPER, PLANKS);
pub const TUNNEL: Skin = Skin::new(PLANKS, OLD_BARK, OLD_BARK);

pub const WARM: [f32; 3] = [1.5, 0.95, 0.45];
pub const GOLD: [f32; 3] = [1.25, 0.95, 0.5];
pub const BLUE: [f32; 3] = [0.3, 0.7, 1.25];
pub const GREEN: [f32; 3] = [0.45, 0.95, 0.25];

/// What the two valves set off.
pub const FIRST_VALVE: &str = "cellar_valve";
pub const SECOND_VALVE: &str = "press_valve";

/// Round rooms have this many sides.
pub const SIDES: usize = 16;
pub const SIDE_DEGREES: f32 = 360.0 / SIDES as f32;

/// Half the length of a round room's side.
pub fn half_wall(apothem: f32) -> f32 {
    let way = Vec2::from_angle((SIDE_DEGREES / 2.0).to_radians());
    apothem * way.y / way.x
}

/// A round room or tower, from one (apothem, height) to another.
pub fn round(bottom: (f32, f32), top: (f32, f32)) -> Shape {
    let ring =
        |(apothem, y): (f32, f32)| Vec2::new(Vec2::new(apothem, half_wall(apothem)).length(), y);
    shapes::lathe(&[ring(bottom), ring(top)], SIDES)
}

/// A clump of glowing toadstools, and their light.
pub fn toadstools(site: &mut Site, at: Point, size: f32) {
    const STALK: [(f32, f32); 3] = [(0.14, -0.2), (0.08, 0.4), (0.1, 0.9)];
    const HOOD: [(f32, f32); 4] = [(0.0, 0.85), (0.55, 0.78), (0.4, 1.02), (0.0, 1.12)];
    let mut clump = site.moved(at);
    for ([x, z], share) in [([0.0, 0.0], 1.0), ([0.6, 0.35], 0.6), ([-0.3, 0.6], 0.4)] {
        let scaled = |(radius, y): (f32, f32)| (radius * size * share, y * size * share);
        let mut foot = clump.moved([x * size, 0.0, z * size]);
        foot.lathe(&STALK.map(scaled), 5, PLASTER);
        foot.lathe(&HOOD.map(scaled), 9, CAP);
    }
    clump.light([0.0, 1.2 * size + 0.6, 0.0], BLUE, 5.0 + 3.0 * size);
}

pub fn lamp_post(site: &mut Site, [x, y, z]: Point) {
    site.prop("lamp_post", [x, y, z], SOUTH);
    site.light([x, y + 2.7, z + 0.5], WARM, 10.0);
}

/// A lantern on a wall, and its light.
pub fn lantern(wall: &mut Site, x: f32, y: f32) {
    wall.moved([x, y, 0.2]).wall_lamp(LAMP);
    wall.light([x, y, 1.0], WARM, 7.5);
}

/// A light that comes on when `name` is targeted.
pub fn later_light(site: &mut Site, name: &str, at: Point, color: [f32; 3], range: f32) {
    site.light(at, color, range).named(name).set("on", false);
}

/// A main's stop valve, on a wall: a switch below a wheel that turns once it is pressed.
pub fn valve(wall: &mut Site, name: &str, message: &str) {
    let body = block([-1.5, 0.0, 0.0], [1.5, 2.0, 0.5]);
    wall.detail(body, Skin::new(TRIM_HAZARD, PANEL_GREEN, PANEL_IRON));
    wall.marker("switch", [0.0, 1.3, 0.5], SOUTH)
        .targets(name)
        .set("message", message);
    wall.drum([0.0, 3.2, 0.0], [0.0, 3.2, 0.6], 0.7, COPPER);
    wall.moved([0.0, 3.2, 0.75])
        .body("door", |wheel| wheel.spoked_wheel(1.1, tiled("skin_red")))
        .named(name)
        .set("turn", 270)
        .vector("axis", [0.0, 0.0, 1.0])
        .set("speed", 2)
        .set("opens", "trigger")
        .set("stays", true)
        .set("hint", "");
    wall.marker("sound.hum", [0.0, 3.0, 1.5], SOUTH).named(name);
    wall.light([0.0, 2.5, 2.5], GREEN, 8.0)
        .set("style", "pulse");
}

/// A leaf that is hinged at the origin and reaches `width` along x, to swing when `name` is targeted.
pub fn gate<'a>(
    site: &'a mut Site,
    name: &str,
    [width, height]: [f32; 2],
    face: Finish,
) -> &'a mut Thing {
    let leaf = block([0.0, 0.0, -0.1], [width, height, 0.1]);
    site.body("door", |door| {
        door.detail(leaf, Skin::new(PANEL_IRON, face, PANEL_IRON))
    })
    .named(name)
    .set("turn", -95.0 * width.signum())
    .set("speed", 2.5)
    .set("opens", "trigger")
    .set("stays", true)
    .set("sound", "door_swing")
}

/// A jump pad that lies round `at`.
pub fn jump_pad<'a>(site: &'a mut Site, [x, y, z]: Point, velocity: Point) -> &'a mut Thing {
    site.volume("push", [x - 0.8, y, z - 0.8], [x + 0.8, y + 0.4, z + 0.8])
        .vector("velocity", velocity)
}

pub fn pickups(site: &mut Site, placed: &[(&str, Point)]) {
    for &(kind, at) in placed {
        site.pickup(kind, at);
    }
}

/// Enemies that appear when `name` is targeted, each with the easiest difficulty that has it.
pub fn ambush(site: &mut Site, name: &str, placed: &[(&str, Point, &str)]) {
    for &(kind, at, difficulty) in placed {
        site.enemy(kind, at, SOUTH)
            .hidden_until(name)
            .set("difficulty", difficulty);
    }
}
