//! A dense level: vaulted rooms hewn from rock, in which nearly every triangle is small and slopes.
//!
//! The rock is a signed distance field, and surface nets turn it into a closed mesh.

use glam::{DVec2, DVec3, IVec3, Vec3Swizzles, dvec2, dvec3, ivec3};

const ROOMS_A_SIDE: i32 = 5;
// All in metres.
/// From the middle of one room to the middle of the next.
const PITCH: f64 = 15.0;
const ROOM_REACH: f64 = 6.0;
const ROOM_HEIGHT: f64 = 6.0;
const PILLAR_RADIUS: f64 = 0.8;
/// From a room's middle to its four pillars, along both axes.
const PILLAR_REACH: f64 = 2.8;
const TUNNEL_RADIUS: f64 = 1.5;
/// How far off the middle of its wall a tunnel is. Tunnels alternate, so no two are in line.
const TUNNEL_OFFSET: f64 = 3.5;
const ROUGHNESS: f64 = 0.22;
const LAMP_HEIGHT: f64 = 3.5;
/// The side of a cell of the lattice, which is about that of a triangle.
const CELL: f64 = 0.85;
/// One repeat of a texture.
const TEXTURE_SIDE: f64 = 2.0;

pub const MATERIALS: &str = "newmtl floor\nmap_Kd cobble.png\nnewmtl rock\nmap_Kd rock.png\n";

/// A placement file, with a lamp in each room.
pub fn placements() -> String {
    let mut text = String::from("[player]\nat = [0, 0.3, 0]\n");
    for room in 0..ROOMS_A_SIDE.pow(2) {
        let [x, z] = [room % ROOMS_A_SIDE, room / ROOMS_A_SIDE].map(|n| f64::from(n) * PITCH);
        text += &format!("[[light]]\nat = [{x}, {LAMP_HEIGHT}, {z}]\nrange = {PITCH}\n");
    }
    text
}

/// The text of an `.obj` file, whose materials are in the file `library`.
pub fn mesh(library: &str) -> String {
    let mut text = format!("mtllib {library}\n");
    for point in lattice() {
        for axis in 0..3 {
            if let Some(corners) = quad_across(point, axis) {
                add_triangles(&mut text, corners);
            }
        }
    }
    text
}

/// Every point of the lattice that may be next to open space.
fn lattice() -> impl Iterator<Item = IVec3> {
    let cells = |from: f64, to: f64| (from / CELL).floor() as i32..=(to / CELL).ceil() as i32;
    let across = move || cells(-PITCH / 2.0, (f64::from(ROOMS_A_SIDE) - 0.5) * PITCH);
    let plan = across().flat_map(move |x| across().map(move |z| (x, z)));
    plan.flat_map(move |(x, z)| cells(-1.0, ROOM_HEIGHT + 1.0).map(move |y| ivec3(x, y, z)))
}

/// The quad that faces open space, if the lattice's edge from `point` along `axis` leaves or
/// enters rock. It has a corner in each of the four cells round that edge.
fn quad_across(point: IVec3, axis: usize) -> Option<[DVec3; 4]> {
    let [along, u, v] = [0, 1, 2].map(|turn| IVec3::AXES[(axis + turn) % 3]);
    crossing(point, point + along)?;
    let mut corners = [point - u - v, point - v, point, point - u].map(vertex_in);
    if clearance(position(point)) > 0.0 {
        corners.reverse();
    }
    Some(corners)
}

/// The mean of the places where the surface crosses the edges of a cell.
fn vertex_in(cell: IVec3) -> DVec3 {
    let mut crossings = Vec::new();
    for axis in 0..3 {
        let [along, u, v] = [0, 1, 2].map(|turn| IVec3::AXES[(axis + turn) % 3]);
        for start in [cell, cell + u, cell + v, cell + u + v] {
            crossings.extend(crossing(start, start + along));
        }
    }
    crossings.iter().sum::<DVec3>() / crossings.len() as f64
}

fn crossing(from: IVec3, to: IVec3) -> Option<DVec3> {
    let (from, to) = (position(from), position(to));
    let (before, after) = (clearance(from), clearance(to));
    ((before > 0.0) != (after > 0.0)).then(|| from.lerp(to, before / (before - after)))
}

/// The floor lies half way between two layers of the lattice.
fn position(point: IVec3) -> DVec3 {
    (point.as_dvec3() + 0.5) * CELL
}

/// Roughly the metres from `point` to rock. It is negative inside rock.
fn clearance(point: DVec3) -> f64 {
    let last = f64::from(ROOMS_A_SIDE - 1);
    let room = (point.xz() / PITCH)
        .round()
        .clamp(DVec2::ZERO, DVec2::splat(last));
    let in_room = room_clearance(point.xz() - room * PITCH, point.y);
    let in_tunnels = [point, point.zyx()].map(tunnel_clearance);
    let hollow = in_room.max(in_tunnels[0]).max(in_tunnels[1]);
    // The floor is worn nearly smooth, so that it can be walked on.
    (hollow + bumps(point)).min(point.y + bumps(point) / 4.0)
}

/// A groin vault on four pillars. `place` is measured from the room's middle.
fn room_clearance(place: DVec2, height: f64) -> f64 {
    let arch = |across: f64| ROOM_HEIGHT - dvec2(across * 0.7, height).length();
    let walls = ROOM_REACH - place.abs().max_element();
    let pillars = (place.abs() - PILLAR_REACH).length() - PILLAR_RADIUS;
    arch(place.x).max(arch(place.y)).min(walls).min(pillars)
}

/// For the tunnels that run along x, each from the middle line of one room to the next's.
fn tunnel_clearance(point: DVec3) -> f64 {
    let last = f64::from(ROOMS_A_SIDE - 1);
    let column = (point.x / PITCH).floor();
    let row = (point.z / PITCH).round().clamp(0.0, last);
    if !(0.0..last).contains(&column) {
        return -PITCH;
    }
    let side = if (column + row) % 2.0 == 0.0 {
        1.0
    } else {
        -1.0
    };
    let axis = dvec2(row * PITCH + side * TUNNEL_OFFSET, TUNNEL_RADIUS * 0.8);
    // It stops short of the pillars.
    let beyond_pillars = (point.x - (point.x / PITCH).round() * PITCH).abs() - ROOM_REACH + 1.0;
    (TUNNEL_RADIUS - point.zy().distance(axis)).min(beyond_pillars)
}

/// Metres. Waves of unrelated lengths, so that no two parts of the rock are alike.
fn bumps(point: DVec3) -> f64 {
    const WAVES: [DVec3; 3] = [
        dvec3(1.9, 0.7, -1.1),
        dvec3(-0.8, 2.3, 1.7),
        dvec3(1.3, -1.5, 2.9),
    ];
    let sum: f64 = WAVES.iter().map(|wave| wave.dot(point).sin()).sum();
    ROUGHNESS * sum / 2.0
}

/// The texture is projected along the axis that the quad most nearly faces.
fn add_triangles(text: &mut String, corners: [DVec3; 4]) {
    let normal = (corners[2] - corners[0]).cross(corners[3] - corners[1]);
    let axis = normal.abs().max_position();
    let is_floor = axis == 1 && corners.iter().all(|corner| corner.y < CELL);
    *text += if is_floor {
        "usemtl floor\n"
    } else {
        "usemtl rock\n"
    };
    for corner in corners {
        let uv = [corner.zy(), corner.xz(), corner.xy()][axis] / TEXTURE_SIDE;
        *text += &format!("v {:.3} {:.3} {:.3}\n", corner.x, corner.y, corner.z);
        *text += &format!("vt {:.3} {:.3}\n", uv.x, uv.y);
    }
    *text += "f -4/-4 -3/-3 -2/-2\nf -4/-4 -2/-2 -1/-1\n";
}
