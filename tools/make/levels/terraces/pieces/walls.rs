//! Dresses the retaining walls. A wall is a line of joints along its top, from left to right.

use glam::Vec3;

use super::*;
use crate::levels::kit::*;
use crate::levels::thing::Thing;

const BALUSTRADE: Finish = panel("balustrade", 2.0, 1.0);
const CORNICE_DEPTH: f32 = 0.3;
const CORNICE_HEIGHT: f32 = 0.8;
/// The opening of a [`portal`].
const DOORWAY: [f32; 2] = [4.0, 3.0];

/// What is between two pilasters.
#[derive(Clone, Copy)]
pub enum Bay {
    Bare,
    Niche,
    Vine,
    /// A niche with a vine over its head.
    Bower,
}

/// `bays` repeats along the wall.
pub fn facade(site: &mut Site, wall: &[Point], height: f32, bays: &[Bay]) {
    cornice(site, wall);
    for (index, (ends, bay)) in wall.windows(2).zip(bays.iter().cycle()).enumerate() {
        let (mut top, width) = span(site, ends[0], ends[1]);
        match bay {
            Bay::Vine => wisteria(&mut top, width, height.min(5.5) - 0.5),
            Bay::Bower => wisteria(&mut top, width, 2.75),
            _ => {}
        }
        let mut foot = top.moved([0.0, -height, 0.0]);
        if matches!(bay, Bay::Niche | Bay::Bower) {
            let arch = Arch::round((width - 1.7).min(3.2), height - 2.0);
            niche(&mut foot.moved([0.0, 0.6, 0.0]), arch);
        }
        if index > 0 {
            let shaft = Plan::new(0.8, 0.56, 0.0).between(0.0, height - CORNICE_HEIGHT + 0.25);
            foot.moved([-width / 2.0, 0.0, 0.0])
                .detail(shaft, Skin::new(UNSEEN, FLUTED, UNSEEN));
        }
    }
}

/// A blue frieze that stands out from the top of a wall, mitred at each joint.
pub fn cornice(site: &mut Site, wall: &[Point]) {
    let points: Vec<_> = wall.iter().copied().map(Vec3::from).collect();
    let normal = |ends: &[Vec3]| (ends[1] - ends[0]).cross(Vec3::Y).normalize();
    let normals: Vec<_> = points.windows(2).map(normal).collect();
    let section = |joint: usize| -> [Point; 4] {
        let before = normals[joint.saturating_sub(1)];
        let after = normals[joint.min(normals.len() - 1)];
        let out = (before + after) / (1.0 + before.dot(after)) * CORNICE_DEPTH;
        let profile = [
            Vec3::ZERO,
            out,
            out - Vec3::Y * 0.55,
            -Vec3::Y * CORNICE_HEIGHT,
        ];
        profile.map(|offset| (points[joint] + offset).into())
    };
    for joint in 0..normals.len() {
        let (left, right) = (section(joint), section(joint + 1));
        for (top, finish) in [RISER, FRIEZE, MOULDING].into_iter().enumerate() {
            site.facet(
                &[left[top + 1], right[top + 1], right[top], left[top]],
                finish,
            );
        }
    }
    let [a, b, c, d] = section(0);
    site.facet(&[d, c, b, a], SANDSTONE);
    site.facet(&section(normals.len()), SANDSTONE);
}

pub fn balustrade(site: &mut Site, wall: &[Point]) {
    for ends in wall.windows(2) {
        site.screen(ends[0], ends[1], 1.0, BALUSTRADE);
    }
}

/// A striped edge, where the boom can be boarded.
pub fn landing(site: &mut Site, [from, to]: [i32; 2], radius: f32, y: f32) {
    for bearing in (from..to).step_by(BAY as usize) {
        let strip = wedge(
            [bearing, bearing + BAY],
            [radius, radius + 0.5],
            [y - 0.25, y],
        );
        site.fill(strip, Skin::new(TRIM_HAZARD, SANDSTONE, SANDSTONE));
    }
}

fn niche(site: &mut Site, arch: Arch) {
    const DEPTH: f32 = 0.6;
    site.recess(arch, DEPTH, SANDSTONE);
    site.fill(arch.vault(-DEPTH - 0.125, -DEPTH), MOSAIC);
}

/// An opening through a wall, between columns and under a tiled arch.
pub fn portal(site: &mut Site, thickness: f32) {
    let [half, height] = [DOORWAY[0] / 2.0, DOORWAY[1]];
    site.carve(
        block([-half, 0.0, 0.1], [half, height, -thickness - 0.2]),
        INDOORS,
    );
    let lintel = block([-half - 0.9, height, 0.0], [half + 0.9, height + 0.5, 1.0]);
    site.detail(lintel, Skin::new(SANDSTONE, FRIEZE, SANDSTONE));
    let arch = Arch::new(DOORWAY[0] + 0.6, 0.0, 1.9);
    let mut head = site.moved([0.0, height + 0.5, 0.0]);
    head.fill(arch.vault(-0.1, 0.4), MOSAIC);
    head.arch_band(arch, 0.45, [0.0, 0.9], MOULDING);
    head.moved([0.0, 0.7, 0.5]).wall_lamp(LAMP);
    site.light([0.0, 2.8, 2.2], LAMPLIGHT, 7.0);
    for side in BOTH_SIDES {
        column(&mut site.moved([side * (half + 0.45), 0.0, 0.6]), height);
    }
}

/// Two doors for a [`portal`], which swing away from the site's +z. `keys` gives each its own.
pub fn double_doors(site: &mut Site, name: &str, face: Finish, keys: impl Fn(&mut Thing)) {
    let [half, height] = [DOORWAY[0] / 2.0, DOORWAY[1]];
    for side in BOTH_SIDES {
        let mut hinge = site.moved([side * half, 0.0, 0.0]);
        let leaf = block([0.0, 0.0, -0.08], [-side * half, height, 0.08]);
        let door = hinge.body(&format!("door.{name}"), |door| door.detail(leaf, face));
        keys(
            door.set("turn", -side * 88.0)
                .set("link", name)
                .set("stays", true),
        );
    }
}

/// A ladder on a wall that need not be square to the level.
pub fn ladder(site: &mut Site, height: f32) {
    let (foot, yaw) = site.moved([0.0, 0.0, 0.2]).place();
    site.marker("ladder", [0.0; 3], SOUTH)
        .set("at", foot)
        .set("yaw", yaw)
        .set("size", [1.0, height, 0.4]);
}
