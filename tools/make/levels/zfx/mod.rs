//! Writes faces as `.zfx` text, with light baked into their vertex colours.

mod lighting;

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use deadleaf::unsupported::Plane;
use glam::Vec3;

pub use lighting::Lamp;

use super::csg::Face;
use super::export::to_polygon;
use crate::mesh::number;
use lighting::Scene;

/// Light is known only at vertices, so faces are cut on a grid of this many metres.
const CELL_METRES: f32 = 1.0;

pub fn save(faces: &[Face], lamps: &[Lamp], path: &Path) -> io::Result<()> {
    let scene = Scene { faces, lamps };
    let mut out = BufWriter::new(File::create(path)?);
    for cell in faces.iter().flat_map(cells) {
        write_record(&mut out, &cell, &scene)?;
        // The format has no two-sided polygons.
        if cell.two_sided {
            write_record(&mut out, &cell.flipped(), &scene)?;
        }
    }
    out.flush()
}

fn cells(face: &Face) -> Vec<Face> {
    let mut cells = vec![face.clone()];
    if face.finish.substance.is_plain() {
        for axis in Vec3::AXES {
            cells = cells
                .into_iter()
                .flat_map(|cell| slices(cell, axis))
                .collect();
        }
    }
    cells
}

/// Cuts a face at every grid line along one axis.
fn slices(face: Face, axis: Vec3) -> Vec<Face> {
    let lowest = face
        .points
        .iter()
        .map(|point| point.dot(axis))
        .fold(f32::MAX, f32::min);
    let mut line = (lowest / CELL_METRES).floor();
    let mut slices = Vec::new();
    let mut rest = Some(face);
    while let Some(face) = rest {
        line += 1.0;
        let (beyond, slice) = face.split(&Plane {
            normal: axis.as_dvec3(),
            offset: f64::from(line * CELL_METRES),
        });
        slices.extend(slice);
        rest = beyond;
    }
    slices
}

/// The format is left-handed with v = 0 at the top, so z, the winding and v are all reversed.
fn write_record(out: &mut impl Write, face: &Face, scene: &Scene) -> io::Result<()> {
    let mut corners = to_polygon(face).corners;
    corners.reverse();
    writeln!(out, "{}", corners.len())?;
    for corner in &corners {
        let (point, uv) = (corner.position, corner.uv);
        let fields = [point.x, point.y, -point.z, uv.x, 1.0 - uv.y];
        writeln!(out, "{}", fields.map(number).join(" "))?;
    }
    let colours: Vec<_> = corners
        .iter()
        .map(|corner| hex(scene.light_at(corner.position, face)))
        .collect();
    write_triangles(out, &colours)?;
    writeln!(out, "{}.png", face.finish.name)
}

/// A triangle paints all three of its vertices, and the last to do so wins. A fan therefore
/// leaves its final three vertices alike, and two triangles with no area repaint two of them.
fn write_triangles(out: &mut impl Write, colours: &[String]) -> io::Result<()> {
    let last = colours.len() - 1;
    writeln!(out, "{}", colours.len())?;
    for (index, colour) in colours.iter().enumerate().take(last).skip(1) {
        writeln!(out, "0 {index} {} {colour}", index + 1)?;
    }
    for index in [0, last] {
        writeln!(out, "{index} {index} {index} {}", colours[index])?;
    }
    Ok(())
}

fn hex(colour: Vec3) -> String {
    let bytes = (colour.min(Vec3::ONE) * 255.0).round().as_u8vec3();
    format!("{:02x}{:02x}{:02x}", bytes.x, bytes.y, bytes.z)
}
