//! Writes a mesh as AC3D text.

use std::collections::HashMap;
use std::fmt::{self, Display, Formatter};
use std::path::Path;
use std::{fs, io};

use glam::Vec3;

use super::{Material, Mesh, Object, Polygon};

const ONE_SIDED_FLAGS: &str = "0x0";
const TWO_SIDED_FLAGS: &str = "0x20";

impl Mesh {
    /// Saves the mesh as an `.ac` file, leaving out empty objects.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        fs::write(path, Ac3d(self).to_string())
    }
}

struct Ac3d<'a>(&'a Mesh);

impl Display for Ac3d<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Mesh { materials, objects } = self.0;
        writeln!(out, "AC3Db")?;
        for material in materials {
            write_material(out, material)?;
        }
        let filled = || objects.iter().filter(|object| !object.polygons.is_empty());
        writeln!(out, "OBJECT world\nkids {}", filled().count())?;
        filled().try_for_each(|object| write_object(out, object))
    }
}

fn write_material(out: &mut Formatter, material: &Material) -> fmt::Result {
    writeln!(
        out,
        "MATERIAL \"{}\" rgb {} amb 0.2 0.2 0.2 emis {} spec 0 0 0 shi 0 trans {}",
        material.name,
        triple(material.rgb),
        triple(material.emis),
        number(material.trans),
    )
}

fn write_object(out: &mut Formatter, object: &Object) -> fmt::Result {
    writeln!(out, "OBJECT poly\nname \"{}\"", object.name)?;
    if object.loc != Vec3::ZERO {
        writeln!(out, "loc {}", triple(object.loc))?;
    }
    if let Some(texture) = &object.texture {
        writeln!(out, "texture \"{texture}\"")?;
    }

    let mut vertices = Vertices::default();
    let mut indices = Vec::new();
    for polygon in &object.polygons {
        let corners = polygon.corners.iter();
        let shared = corners.map(|corner| vertices.index_of(corner.position - object.loc));
        indices.push(shared.collect::<Vec<_>>());
    }

    writeln!(out, "numvert {}", vertices.lines.len())?;
    writeln!(out, "{}", vertices.lines.join("\n"))?;
    writeln!(out, "numsurf {}", object.polygons.len())?;
    for (polygon, indices) in object.polygons.iter().zip(&indices) {
        write_surface(out, polygon, indices)?;
    }
    writeln!(out, "kids 0")
}

fn write_surface(out: &mut Formatter, polygon: &Polygon, indices: &[usize]) -> fmt::Result {
    let flags = if polygon.two_sided {
        TWO_SIDED_FLAGS
    } else {
        ONE_SIDED_FLAGS
    };
    writeln!(out, "SURF {flags}\nmat {}", polygon.material)?;
    writeln!(out, "refs {}", indices.len())?;
    for (corner, index) in polygon.corners.iter().zip(indices) {
        let (u, v) = (number(corner.uv.x), number(corner.uv.y));
        writeln!(out, "{index} {u} {v}")?;
    }
    Ok(())
}

/// An object's vertex list. Positions that print alike share one entry.
#[derive(Default)]
struct Vertices {
    lines: Vec<String>,
    indices: HashMap<String, usize>,
}

impl Vertices {
    fn index_of(&mut self, position: Vec3) -> usize {
        let entry = self.indices.entry(triple(position));
        *entry.or_insert_with_key(|line| {
            self.lines.push(line.clone());
            self.lines.len() - 1
        })
    }
}

fn triple(vector: Vec3) -> String {
    vector.to_array().map(number).join(" ")
}

/// Four decimal places at most (a tenth of a millimetre), with no trailing zeros.
pub fn number(value: f32) -> String {
    let padded = format!("{value:.4}");
    match padded.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".to_owned(),
        short => short.to_owned(),
    }
}
