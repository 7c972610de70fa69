//! Levels of any size, as the text of `.obj` files.

use glam::{DVec3, dvec3};

/// Metres.
const ROOM: DVec3 = dvec3(8.0, 3.0, 8.0);
const DOOR_HEIGHT: f64 = 2.2;
/// Where along a wall its doorway may start, as a share of it, and how wide that is.
const DOOR_STARTS: [f64; 3] = [0.1, 0.4, 0.7];
const DOOR_WIDTH: f64 = 0.2;
/// A floor, a ceiling, and four walls of three pieces each.
const POLYGONS_PER_ROOM: usize = 14;

/// A placement file for a building, with one enemy of each kind for `bench --crowd` to copy.
pub const ENEMIES: &str = "enemy = [
    { kind = 'grunt', at = [2, 0, 4] },
    { kind = 'mower', at = [4, 0, 4] },
    { kind = 'wasp', at = [6, 0, 4] },
]";

fn add_quad(text: &mut String, corners: [DVec3; 4]) {
    for DVec3 { x, y, z } in corners {
        *text += &format!("v {x:.3} {y:.3} {z:.3}\n");
    }
    *text += "f -4 -3 -2 -1\n";
}

/// Storeys of rooms, each joined to its neighbours by doorways that are not in line.
pub fn building(polygons: usize) -> String {
    let side = ((polygons / POLYGONS_PER_ROOM) as f64).cbrt().round() as i32;
    let mut text = String::new();
    for index in 0..side.pow(3) {
        let cell = dvec3(
            (index % side).into(),
            (index / side % side).into(),
            (index / side / side).into(),
        );
        let plan =
            [(0., 0.), (0., 1.), (1., 1.), (1., 0.)].map(|(x, z)| (cell + dvec3(x, 0.0, z)) * ROOM);
        add_quad(&mut text, plan);
        add_quad(
            &mut text,
            [3, 2, 1, 0].map(|corner| plan[corner] + DVec3::Y * ROOM.y),
        );
        for corner in 0..4 {
            add_wall(
                &mut text,
                plan[(corner + 1) % 4],
                plan[corner],
                f64::from(side),
            );
        }
    }
    text
}

/// Faces whoever has `left` on their left. An outside wall has its doorway filled in.
fn add_wall(text: &mut String, left: DVec3, right: DVec3, side: f64) {
    let middle = (left + right) / 2.0 / ROOM;
    let is_outside = [middle.x, middle.z]
        .iter()
        .any(|&at| at == 0.0 || at == side);
    let start = DOOR_STARTS[(middle.dot(dvec3(2.0, 1.0, 4.0)) as usize) % DOOR_STARTS.len()];
    // The two faces of a wall run opposite ways, and have to agree where the doorway is.
    let start = if (right - left).element_sum() > 0.0 {
        start
    } else {
        1.0 - start - DOOR_WIDTH
    };
    let sill = if is_outside { 0.0 } else { DOOR_HEIGHT };
    for (from, to, bottom) in [
        (0.0, start, 0.0),
        (start, start + DOOR_WIDTH, sill),
        (start + DOOR_WIDTH, 1.0, 0.0),
    ] {
        let corners = [(from, bottom), (to, bottom), (to, ROOM.y), (from, ROOM.y)];
        add_quad(
            text,
            corners.map(|(along, height)| left.lerp(right, along) + DVec3::Y * height),
        );
    }
}

/// Rolling hills under open sky. Each warped square becomes two triangles.
pub fn hills(polygons: usize) -> String {
    /// Metres.
    const SQUARE: f64 = 5.0;
    let side = (polygons as f64).sqrt() as i32;
    let point = |column: i32, row: i32| {
        let (x, z) = (f64::from(column) * SQUARE, f64::from(row) * SQUARE);
        dvec3(
            x,
            6.0 * (x / 31.0).sin() * (z / 23.0).cos() + (x / 7.0 + z / 11.0).sin(),
            z,
        )
    };
    let mut text = String::new();
    for (x, z) in (0..side * side).map(|index| (index % side, index / side)) {
        add_quad(
            &mut text,
            [
                point(x, z),
                point(x, z + 1),
                point(x + 1, z + 1),
                point(x + 1, z),
            ],
        );
    }
    text
}
