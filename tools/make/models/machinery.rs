//! The station's waterworks and controls.

use super::{
    Model,
    part::Part,
    shape::{Shape, Triple},
    skin::*,
    solids::*,
};

pub const ALL: &[Model] = &[("pump", pump), ("tank", tank), ("terminal", terminal)];

/// A spoked hand wheel that faces the front.
fn valve(radius: f32) -> Shape {
    const SIDES: usize = 6;
    let thickness = radius * 0.16;
    let side = radius * 0.62;
    let rim = rod(3, thickness, [-side, 0.0, radius], [side, 0.0, radius]);
    let spoke = rod(
        3,
        thickness * 0.8,
        [0.0, -radius * 0.5, 0.0],
        [0.0, 0.0, radius],
    );
    Shape([rim.around(SIDES).0, spoke.around(3).0].concat()).forward()
}

/// Builds a pressure gauge that faces the front, and lets `place` move it.
pub fn add_gauge(machine: &mut Part, radius: f32, place: impl Fn(Shape) -> Shape) {
    let cup = [
        (radius * 0.6, -radius * 1.5),
        (radius * 1.1, -radius * 0.05),
    ];
    machine.add(BRASS, place(turned(8, &cup).forward()));
    machine.add(DIAL, place(disc(8, radius)));
}

fn pump() -> Vec<Part> {
    const SHAFT: Triple = [-0.1, 0.62, 0.0];
    let mut pump = Part::body();
    let plinth = block([1.6, 0.16, 0.9]).repeated(2.0, 1.0);
    pump.add(HAZARD, plinth.at([0.0, 0.08, 0.0]));
    pump.add(IRON, block([1.5, 0.06, 0.8]).at([0.0, 0.19, 0.0]));
    pump.add(DARK, block([0.5, 0.16, 0.4]).at([-0.36, 0.3, 0.0]));
    let motor = turned(
        8,
        &[
            (0.16, -0.65),
            (0.3, -0.55),
            (0.3, 0.05),
            (0.1, 0.12),
            (0.1, 0.3),
        ],
    );
    pump.add(RIBBED, motor.sideways().at(SHAFT));
    pump.add(RED, block([0.3, 0.14, 0.26]).at([-0.36, 0.95, 0.0]));
    let casing = [
        (0.34, 0.22),
        (0.28, 0.32),
        (0.33, 0.6),
        (0.33, 0.95),
        (0.16, 1.12),
    ];
    pump.add(GREEN, turned(8, &casing).at([0.42, 0.0, 0.0]));
    let vessel = [
        (0.19, 1.12),
        (0.1, 1.2),
        (0.22, 1.4),
        (0.2, 1.58),
        (0.0, 1.7),
    ];
    pump.add(
        PLATING,
        turned(8, &vessel).repeated(0.5, 0.5).at([0.42, 0.0, 0.0]),
    );
    let outlet = [
        [0.3, 1.42, 0.0],
        [-0.2, 1.42, 0.1],
        [-0.4, 1.2, 0.33],
        [-0.4, 0.22, 0.33],
    ];
    pump.add(COPPER, hose(0.075, &outlet));
    pump.add(RED, valve(0.17).at([0.42, 0.62, -0.39]));
    add_gauge(&mut pump, 0.1, |gauge| gauge.at([0.42, 1.0, -0.36]));
    vec![pump]
}

fn tank() -> Vec<Part> {
    const SIDES: usize = 10;
    let mut tank = Part::body();
    let shell = [
        (0.4, 0.35),
        (0.9, 0.65),
        (0.9, 2.3),
        (0.65, 2.6),
        (0.25, 2.72),
    ];
    tank.add(PLATING, turned(SIDES, &shell).repeated(1.5, 1.25));
    for y in [0.65, 2.15] {
        let hoop = drum(SIDES, 0.94, 0.14).repeated(5.0, 1.0);
        tank.add(GREEN, hoop.at([0.0, y, 0.0]));
    }
    tank.add(IRON, drum(8, 0.3, 0.12).at([0.0, 2.68, 0.0]));
    let leg = slab(
        0.16,
        &[(-0.8, 0.0), (-1.0, 0.0), (-0.9, 0.7), (-0.55, 0.55)],
    );
    tank.add(IRON, leg.yaw(45.0).around(4));
    tank.add(DARK, block([0.18, 1.1, 0.1]).at([0.0, 1.42, -0.87]));
    tank.add(LIGHT_GREEN, block([0.09, 0.7, 0.04]).at([0.0, 1.28, -0.92]));
    add_gauge(&mut tank, 0.14, |gauge| gauge.at([0.0, 2.0, -1.0]));
    let drain = [[0.0, 0.45, -0.4], [0.0, 0.45, -0.85], [0.0, 0.05, -0.85]];
    tank.add(GREEN, hose(0.1, &drain));
    tank.add(RED, valve(0.17).at([0.0, 0.45, -1.0]));
    tank.add(
        IVY,
        card(0.55, 1.3).at([0.0, 1.63, -0.91]).yaw(72.0).around(2),
    );
    vec![tank]
}

fn terminal() -> Vec<Part> {
    const SCREEN: Triple = [0.0, 1.3, 0.04];
    const SCREEN_TILT: f32 = 10.0;
    let mut terminal = Part::body();
    terminal.add(DARK, block([0.8, 0.1, 0.6]).at([0.0, 0.05, 0.03]));
    let cabinet = block([0.7, 0.85, 0.46]).repeated(0.5, 0.5);
    terminal.add(PANEL, cabinet.at([0.0, 0.525, 0.07]));
    terminal.add(CONSOLE, card(0.54, 0.54).at([0.0, 0.46, -0.165]));
    let desk = slab(
        0.82,
        &[
            (0.32, 0.82),
            (0.32, 1.04),
            (-0.1, 1.04),
            (-0.4, 0.9),
            (-0.4, 0.82),
        ],
    );
    terminal.add(WHITE, desk);
    terminal.add(
        KEYBOARD,
        card(0.7, 0.27).pitch(65.0).at([0.0, 0.976, -0.252]),
    );
    let hood = hull(&[
        [-0.27, 0.4, 0.32, -0.03],
        [-0.05, 0.66, 0.52, 0.0],
        [0.14, 0.66, 0.52, 0.0],
    ]);
    terminal.add(WHITE, hood.forward().pitch(SCREEN_TILT).at(SCREEN));
    let glass = card(0.48, 0.38).at([0.0, 0.0, -0.145]);
    terminal.add(MONITOR, glass.pitch(SCREEN_TILT).at(SCREEN));
    terminal.add(LIGHT_RED, drum(6, 0.04, 0.09).at([0.14, 1.55, 0.06]));
    vec![terminal]
}
