//! Writes a scene as version b, which every AC3D reader knows.

use std::collections::{BTreeMap, HashMap};
use std::fmt::{Result, Write};

use glam::{DVec3, Vec3};

use super::{POLYGON, TWO_SIDED};
use crate::format::mesh::ImportedMaterial;
use crate::format::mesh::scene::{Face, ImportedScene, Mesh};

/// Positions are written to the micrometre.
const DECIMAL_PLACES: usize = 6;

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
        writeln!(out, "OBJECT poly\nname \"{}\"", object.name)?;
        if object.pivot != DVec3::ZERO {
            writeln!(out, "loc {}", point(object.pivot))?;
        }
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
    let has_gradient = |face: &Face| {
        face.corners
            .iter()
            .any(|corner| corner.color != face.corners[0].color)
    };
    scene
        .mesh
        .faces
        .iter()
        .any(has_gradient)
        .then_some("AC3D has no vertex colours, so each face gets their mean")
}

/// AC3D has no vertex colours, so each face's mean colour becomes object of its material.
type PaletteKey = (u32, [u8; 3]);

fn palette_key(face: &Face) -> PaletteKey {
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
) -> std::result::Result<HashMap<PaletteKey, usize>, std::fmt::Error> {
    let mut palette = HashMap::new();
    // Textures belong to objects in AC3D, so materials that differ only in texture share a line.
    let mut written: HashMap<String, usize> = HashMap::new();
    for (index, levels) in mesh.faces.iter().map(palette_key) {
        if palette.contains_key(&(index, levels)) {
            continue;
        }
        let line = material_line(&mesh.materials[index as usize], levels);
        if !written.contains_key(&line) {
            writeln!(out, "{line}")?;
            written.insert(line.clone(), written.len());
        }
        palette.insert((index, levels), written[&line]);
    }
    Ok(palette)
}

fn material_line(material: &ImportedMaterial, tint: [u8; 3]) -> String {
    let name = &material.name;
    let rgb = point((material.color * Vec3::from(tint.map(f32::from)) / 255.0).as_dvec3());
    let emis = point(material.emission.as_dvec3());
    let trans = decimal((1.0 - material.opacity).into(), DECIMAL_PLACES);
    format!(
        "MATERIAL \"{name}\" rgb {rgb} amb 0.2 0.2 0.2 emis {emis} spec 0 0 0 shi 0 trans {trans}"
    )
}

fn write_faces(
    faces: &[&Face],
    origin: DVec3,
    palette: &HashMap<PaletteKey, usize>,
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
            "SURF {flags:#x}\nmat {}\nrefs {}",
            palette[&palette_key(face)],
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
    let coordinates = point.to_array().map(|value| decimal(value, DECIMAL_PLACES));
    coordinates.join(" ")
}

/// `value` rounded to `places` decimals (at least one), with no trailing zeros and no `-0`.
pub fn decimal(value: f64, places: usize) -> String {
    let padded = format!("{value:.places$}");
    match padded.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".to_owned(),
        short => short.to_owned(),
    }
}
