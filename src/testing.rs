//! Seeded dice and small shapes that the unit tests share.

use std::f64::consts::TAU;

use glam::{DVec3, Vec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::bsp::{Polygon, SurfaceFlags};
use crate::diag::Text;
use crate::format::mesh::{Face, ImportedMaterial, ImportedScene, ac3d};
use crate::game::World;
use crate::geom::{Bounds, Vertex, convex_pieces};
use crate::level::{Level, LevelSource};
use crate::script::{self, Script};
use crate::vfs::Vfs;

pub type Outline = Vec<DVec3>;

pub struct TestRng(Pcg32);

impl TestRng {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0.random_range(low..=high)
    }

    pub fn point_in(&mut self, bounds: &Bounds) -> DVec3 {
        DVec3::from_array(std::array::from_fn(|axis| {
            self.between(bounds.min[axis], bounds.max[axis])
        }))
    }

    pub fn direction(&mut self) -> DVec3 {
        self.point_in(&Bounds::around(DVec3::ZERO, DVec3::ONE))
            .normalize()
    }

    /// A regular polygon at any angle, near the origin. Half are square to the axes, on a grid.
    pub fn convex_outline(&mut self, radius: f64) -> Outline {
        let mut centre = self.point_in(&Bounds::around(DVec3::ZERO, DVec3::splat(8.0)));
        let mut normal = self.direction();
        if self.0.random_bool(0.5) {
            centre = centre.round();
            normal = DVec3::AXES[normal.abs().max_position()] * normal.x.signum();
        }
        let (across, up) = normal.any_orthonormal_pair();
        let sides = self.0.random_range(3..7);
        let angles = (0..sides).map(|side| TAU * f64::from(side) / f64::from(sides));
        angles
            .map(|angle| centre + (across * angle.cos() + up * angle.sin()) * radius)
            .collect()
    }

    pub fn outlines(&mut self, count: usize) -> Vec<Outline> {
        let outline = |_| {
            let radius = self.between(0.3, 3.0);
            self.convex_outline(radius)
        };
        (0..count).map(outline).collect()
    }

    /// Polygons that cross each other anyhow. Every fifth is two-sided.
    pub fn soup(&mut self, count: usize) -> Vec<Polygon> {
        let mut soup = polygons(self.outlines(count));
        soup.iter_mut()
            .step_by(5)
            .for_each(|polygon| polygon.flags = polygon.flags | SurfaceFlags::TWO_SIDED);
        soup
    }
}

/// A box that faces outwards.
pub fn block(min: [f64; 3], max: [f64; 3]) -> Vec<Outline> {
    Bounds {
        min: min.into(),
        max: max.into(),
    }
    .faces()
    .map(Vec::from)
    .into()
}

/// A box that faces inwards.
pub fn room(min: [f64; 3], max: [f64; 3]) -> Vec<Outline> {
    block(min, max)
        .into_iter()
        .map(|face| face.into_iter().rev().collect())
        .collect()
}

fn corners(outline: Outline) -> Vec<Vertex> {
    outline
        .into_iter()
        .map(|point| Vertex::white(point, Vec2::ZERO))
        .collect()
}

pub fn polygons(outlines: Vec<Outline>) -> Vec<Polygon> {
    let flags = SurfaceFlags::SOLID | SurfaceFlags::DRAWN | SurfaceFlags::OPAQUE;
    let mut polygons = Vec::new();
    for (face, outline) in (0..).zip(outlines) {
        convex_pieces(corners(outline), |piece, plane| {
            polygons.push(Polygon::new(piece, plane, flags, 0, face))
        });
    }
    polygons
}

/// The text of an `.ac` file in one white material.
pub fn ac3d_text(outlines: Vec<Outline>) -> String {
    let face = |outline| Face {
        corners: corners(outline),
        material: 0,
        object: 0,
        two_sided: false,
    };
    let faces = outlines.into_iter().map(face).collect();
    let materials = vec![ImportedMaterial {
        name: "wall".into(),
        ..ImportedMaterial::default()
    }];
    let scene = ImportedScene::from_faces(faces, materials);
    let mut text = String::new();
    ac3d::write(&scene, &mut text).unwrap();
    text
}

/// A level loaded from files in memory, one of which is `level.ac`.
pub fn level_from(files: &[(&str, &[u8])]) -> Level {
    try_level_from(files).unwrap()
}

/// The first file is the mesh.
pub fn try_level_from(files: &[(&str, &[u8])]) -> Result<Level, crate::diag::Diagnostics> {
    let all = files
        .iter()
        .map(|&(path, bytes)| (path.to_owned(), bytes.into()));
    Level::load(&Vfs::in_memory(files[0].0, all.collect()))
}

pub fn level(outlines: Vec<Outline>, placements: &str) -> Level {
    level_from(&[
        ("level.ac", ac3d_text(outlines).as_bytes()),
        ("level.toml", placements.as_bytes()),
    ])
}

/// A built-in level and its demo.
#[cfg(test)]
pub fn built_in(name: &str) -> (Level, Script) {
    let source = LevelSource {
        level: name.into(),
        ..LevelSource::default()
    };
    let files = source.open().unwrap();
    let demo = script::read(&files.companion("demo").unwrap().unwrap().text());
    (Level::load(&files).unwrap(), demo.unwrap())
}

#[cfg(test)]
pub fn play_on(mut world: World, level: &Level, script: &str) -> World {
    let script = script::read(&Text::decode("script", script.as_bytes())).unwrap();
    script
        .commands()
        .for_each(|command| world.tick(level, &command));
    world
}
