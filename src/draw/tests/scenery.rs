//! Levels to look at, and a ray caster that uses no tree.

use glam::{DVec2, DVec3, UVec2, Vec2, dvec3};

use crate::bsp::{Polygon, SurfaceFlags};
use crate::draw::scene::{Interpolation, ModelInstance};
use crate::format::mesh::{Face, ImportedMaterial, ImportedScene, ac3d};
use crate::format::views::View;
use crate::game::World;
use crate::geom::tolerance::ROUNDING;
use crate::geom::{Bounds, Pose, Vertex, polygon};
use crate::level::{EntityId, Level};
use crate::testing::{Outline, TestRng, level_from, room};
use crate::vis::Camera;

/// Pixels.
const PICTURE: UVec2 = UVec2::new(160, 90);
/// Metres along the side of a building's rooms, which are cubes.
pub const ROOM: f64 = 4.0;
pub const ROOMS_A_SIDE: u32 = 4;

/// An `.ac` file in which every `glass_every`th face is glass, and every seventh two-sided.
fn mesh(outlines: Vec<Outline>, glass_every: usize) -> String {
    let face = |(number, outline): (usize, Outline)| Face {
        corners: outline
            .into_iter()
            .map(|point| Vertex::white(point, Vec2::ZERO))
            .collect(),
        material: u32::from(number % glass_every == 0),
        object: 0,
        two_sided: number % 7 == 0,
    };
    let material = |opacity| ImportedMaterial {
        opacity,
        ..ImportedMaterial::default()
    };
    let faces = outlines.into_iter().enumerate().map(face).collect();
    let materials = [1.0, 0.5].map(material).into();
    let scene = ImportedScene::from_faces(faces, materials);
    let mut text = String::new();
    ac3d::write(&scene, &mut text).unwrap();
    text
}

/// With enemies, and props that are tangles of glass, in pairs that are sunk into each other.
pub fn furnished(rng: &mut TestRng, outlines: Vec<Outline>, glass_every: usize) -> Level {
    let bounds = Bounds::of_points(outlines.iter().flatten().copied());
    let mut placements = format!("[player]\nat = {}\n", bounds.centre());
    for _ in 0..8 {
        let [pair, enemy] = [(); 2].map(|()| rng.point_in(&bounds));
        for (table, kind, at) in [
            ("prop", "tangle", pair),
            ("prop", "tangle", pair),
            ("enemy", "wasp", enemy),
        ] {
            let yaw = rng.between(0.0, 360.0);
            placements +=
                &format!("[[{table}]]\nkind = '{kind}'\nat = {at}\nyaw = {yaw}\ndrop = false\n");
        }
    }
    let shrunk = |_| {
        rng.convex_outline(8.0)
            .iter()
            .map(|&point| point / 8.0)
            .collect()
    };
    let tangle = mesh((0..9).map(shrunk).collect(), 2);
    level_from(&[
        ("level.ac", mesh(outlines, glass_every).as_bytes()),
        ("level.toml", placements.as_bytes()),
        ("assets/models/tangle.ac", tangle.as_bytes()),
        ("assets/props/tangle.toml", b"model = 'tangle.ac'"),
    ])
}

/// A grid of rooms with a doorway in the middle of each inner wall. A few faces are missing, and
/// a few are flipped.
pub fn building(rng: &mut TestRng, pose: Pose) -> Vec<Outline> {
    let side = ROOM * f64::from(ROOMS_A_SIDE);
    let mut outlines = room([0.0; 3], [side, ROOM, side]);
    let beside_a_doorway = [[0.0, 1.5, 0.0], [1.5, 2.5, 2.0], [2.5, ROOM, 0.0]];
    for (wall, bay) in
        (1..ROOMS_A_SIDE).flat_map(|wall| (0..ROOMS_A_SIDE).map(move |bay| (wall, bay)))
    {
        let start = dvec3(f64::from(bay), 0.0, f64::from(wall)) * ROOM;
        for [left, right, bottom] in beside_a_doorway {
            let corners = [(left, bottom), (right, bottom), (right, ROOM), (left, ROOM)];
            let along_x = corners.map(|(x, y)| start + dvec3(x, y, 0.0));
            let along_z = along_x.map(|point| dvec3(point.z, point.y, point.x));
            for front in [along_x, along_z] {
                outlines.extend([front.into(), front.into_iter().rev().collect()]);
            }
        }
    }
    outlines.retain(|_| rng.between(0.0, 1.0) > 0.02);
    outlines
        .iter_mut()
        .skip(9)
        .step_by(31)
        .for_each(|outline| outline.reverse());
    outlines
        .iter_mut()
        .flatten()
        .for_each(|point| *point = pose.to_world(*point));
    outlines
}

pub fn camera_at(rng: &mut TestRng, eye: DVec3) -> Camera {
    let (yaw, pitch) = (rng.between(0.0, 360.0), rng.between(-60.0, 60.0));
    Camera::new(&View { eye, yaw, pitch }, PICTURE, Camera::USUAL_FIELD)
}

/// The centre of a pixel, from -1 to 1 both ways.
pub fn any_pixel(rng: &mut TestRng) -> DVec2 {
    let size = PICTURE.as_dvec2();
    let anywhere = DVec2::new(rng.between(0.0, size.x), rng.between(0.0, size.y));
    (anywhere.floor() + 0.5) / size * 2.0 - 1.0
}

pub fn all_instances(level: &Level, world: &World) -> Vec<ModelInstance> {
    let interpolation = Interpolation::still(world);
    let objects = level
        .entities
        .objects()
        .filter_map(|(id, ..)| interpolation.object(level, id));
    let enemies = interpolation
        .enemies()
        .map(|pair| interpolation.enemy(level, pair));
    objects.chain(enemies).collect()
}

#[derive(Clone, Copy, Debug)]
pub enum Owner {
    Polygon(u32),
    ModelInstance(Option<EntityId>),
}

pub struct Seen {
    /// Metres ahead of the eye.
    pub depth: f64,
    pub point: DVec3,
    pub owner: Owner,
    is_glass: bool,
}

/// What shows at a pixel, nearest first. `None` if the eye is up against a polygon there, or
/// if two polygons coincide and so have no order.
pub fn cast(
    level: &Level,
    instances: &[ModelInstance],
    camera: &Camera,
    pixel: DVec2,
) -> Option<Vec<Seen>> {
    /// Metres: a little more than the near plane's distance.
    const TOUCHING: f64 = 0.1;
    let way = camera.rotation * (pixel * camera.slopes).extend(-1.0);
    let (mut seen, mut is_touching) = (Vec::new(), false);
    let mut test = |polygon: &Polygon, eye: DVec3, ahead: DVec3, owner: Owner| {
        let (plane, step) = (&polygon.plane, ahead - eye);
        let depth = -plane.distance(eye) / plane.normal.dot(step);
        if depth > -TOUCHING
            && polygon::surrounds(&polygon.corners, plane.normal, eye + step * depth, 0.0)
        {
            is_touching |= depth < TOUCHING;
            let is_glass = polygon.flags.has(SurfaceFlags::SEE_THROUGH);
            let point = camera.eye + way * depth;
            seen.extend(polygon.shows_to(eye).then_some(Seen {
                depth,
                point,
                owner,
                is_glass,
            }));
        }
    };
    for (index, polygon) in (0..).zip(&level.tree().polygons) {
        test(polygon, camera.eye, camera.eye + way, Owner::Polygon(index));
    }
    for instance in instances {
        let [eye, ahead] =
            [camera.eye, camera.eye + way].map(|point| instance.pose.to_model(point));
        for polygon in &level.catalog[instance.model].tree.polygons {
            test(polygon, eye, ahead, Owner::ModelInstance(instance.entity));
        }
    }
    seen.sort_by(|a, b| a.depth.total_cmp(&b.depth));
    let wall = seen.iter().position(|seen| !seen.is_glass);
    let shown = wall.map_or(seen.len(), |place| place + 1);
    let is_tied = seen
        .windows(2)
        .take(shown)
        .any(|pair| pair[1].depth - pair[0].depth < ROUNDING);
    seen.truncate(shown);
    (!is_touching && !is_tied).then_some(seen)
}
