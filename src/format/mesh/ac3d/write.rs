//! Writes a scene as version b, which every AC3D reader knows.

use std::collections::{BTreeMap, HashMap};
use std::fmt::{Result, Write};

use glam::{DVec3, Vec3};

use super::{POLYGON, TWO_SIDED};
use crate::format::mesh::{Face, ImportedMaterial, ImportedScene, Mesh};

pub fn write(scene: &ImportedScene, out: &mut impl Write) -> Result {
    let mesh = &scene.mesh;
    // An AC3D object has one texture, so an object is written once for each that it uses.
    let mut objects: BTreeMap<(u32, Option<&str>), Vec<&Face>> = BTreeMap::new();
    for face in &mesh.faces {
        let texture = mesh.materials[face.material as usize].texture.as_deref();
        objects
            .entry((face.object, texture))
            .or_default()
            .push(face);
    }

    writeln!(out, "AC3Db")?;
    let palette = write_palette(mesh, out)?;
    writeln!(
        out,
        "OBJECT world\nkids {}",
        objects.len() + scene.lights.len()
    )?;
    for ((object, texture), faces) in objects {
        let object = &scene.objects[object as usize];
        writeln!(
            out,
            "OBJECT poly\nname \"{}\"\nloc {}",
            object.name,
            point(object.pivot)
        )?;
        if let Some(texture) = texture {
            writeln!(out, "texture \"{texture}\"")?;
        }
        write_faces(&faces, object.pivot, &palette, out)?;
        writeln!(out, "kids 0")?;
    }
    for &light in &scene.lights {
        writeln!(out, "OBJECT light\nloc {}\nkids 0", point(light))?;
    }
    Ok(())
}

/// What writing `scene` would lose, if anything.
pub fn loss(scene: &ImportedScene) -> Option<&'static str> {
    let is_shaded = |face: &Face| {
        face.corners
            .iter()
            .any(|corner| corner.color != face.corners[0].color)
    };
    scene
        .mesh
        .faces
        .iter()
        .any(is_shaded)
        .then_some("AC3D has no vertex colours, so each face gets their mean")
}

/// AC3D has no vertex colours, so each face's mean colour becomes object of its material.
type Shade = (u32, [u8; 3]);

fn shade(face: &Face) -> Shade {
    let sum: Vec3 = face.corners.iter().map(|corner| corner.color).sum();
    let mean = sum / face.corners.len() as f32;
    (
        face.material,
        (mean * 255.0).round().to_array().map(|level| level as u8),
    )
}

fn write_palette(
    mesh: &Mesh,
    out: &mut impl Write,
) -> std::result::Result<HashMap<Shade, usize>, std::fmt::Error> {
    let mut palette = HashMap::new();
    for (index, levels) in mesh.faces.iter().map(shade) {
        if palette.contains_key(&(index, levels)) {
            continue;
        }
        palette.insert((index, levels), palette.len());
        let ImportedMaterial {
            name,
            color,
            emission,
            opacity,
            ..
        } = &mesh.materials[index as usize];
        let rgb = point((color * Vec3::from(levels.map(f32::from)) / 255.0).as_dvec3());
        let emis = point(emission.as_dvec3());
        let trans = 1.0 - opacity;
        write!(
            out,
            "MATERIAL \"{name}\" rgb {rgb}  amb 0.2 0.2 0.2  emis {emis}"
        )?;
        writeln!(out, "  spec 0 0 0  shi 0  trans {trans}")?;
    }
    Ok(palette)
}

fn write_faces(
    faces: &[&Face],
    origin: DVec3,
    palette: &HashMap<Shade, usize>,
    out: &mut impl Write,
) -> Result {
    // Corners at one place share a vertex, so that the mesh holds together in a modeller.
    let key = |position: DVec3| position.to_array().map(f64::to_bits);
    let mut vertices = Vec::new();
    let mut indices = HashMap::new();
    for corner in faces.iter().flat_map(|face| &face.corners) {
        indices.entry(key(corner.position)).or_insert_with(|| {
            vertices.push(corner.position - origin);
            vertices.len() - 1
        });
    }
    writeln!(out, "numvert {}", vertices.len())?;
    for vertex in vertices {
        writeln!(out, "{}", point(vertex))?;
    }
    writeln!(out, "numsurf {}", faces.len())?;
    for face in faces {
        let flags = if face.two_sided { TWO_SIDED } else { POLYGON };
        writeln!(
            out,
            "SURF {flags:#04x}\nmat {}\nrefs {}",
            palette[&shade(face)],
            face.corners.len()
        )?;
        for corner in &face.corners {
            writeln!(
                out,
                "{} {} {}",
                indices[&key(corner.position)],
                corner.uv.x,
                corner.uv.y
            )?;
        }
    }
    Ok(())
}

fn point(point: DVec3) -> String {
    format!("{:.6} {:.6} {:.6}", point.x, point.y, point.z)
}
