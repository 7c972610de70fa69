//! Writes a scene as version b, which every AC3D reader knows.

use std::collections::HashMap;
use std::fmt::{Result, Write};

use glam::{DAffine3, DMat3, DVec3, Vec3};

use super::outline::{OutlineNode, outline};
use super::{POLYGON, SMOOTH, TWO_SIDED};
use crate::format::mesh::scene::{Face, ImportedScene, Mesh};
use crate::format::mesh::{ImportedMaterial, Wrap};
use crate::geom::{ShadingNormal, Vertex};

/// Positions are written to the micrometre.
const DECIMAL_PLACES: usize = 6;

pub fn write(scene: &ImportedScene, out: &mut impl Write) -> Result {
    let nodes = outline(scene);
    writeln!(out, "AC3Db")?;
    let palette = write_palette(&scene.mesh, out)?;
    writeln!(
        out,
        "OBJECT world\nkids {}",
        nodes.len() + scene.lights.len()
    )?;
    for node in &nodes {
        write_node(node, &DAffine3::IDENTITY, &palette, out)?;
    }
    for &light in &scene.lights {
        writeln!(out, "OBJECT light\nloc {}\nkids 0", point(light))?;
    }
    Ok(())
}

/// `parent` is the frame of the object that holds it.
fn write_node(
    node: &OutlineNode,
    parent: &DAffine3,
    palette: &HashMap<PaletteKey, usize>,
    out: &mut impl Write,
) -> Result {
    let sort = if node.faces.is_empty() {
        "group"
    } else {
        "poly"
    };
    writeln!(out, "OBJECT {sort}\nname {}", quoted(&node.name))?;
    let data = node.data.trim_end().replace('\r', "");
    if !data.is_empty() {
        writeln!(out, "data {}\n{data}", data.len())?;
    }
    if let Some(frame) = node.frame {
        write_transform(&(parent.inverse() * frame), out)?;
    }
    if let Some(texture) = node.texture {
        writeln!(out, "texture {}", quoted(texture))?;
    }
    let frame = node.frame.unwrap_or(*parent);
    if !node.faces.is_empty() {
        write_faces(&node.faces, &frame.inverse(), palette, out)?;
    }
    writeln!(out, "kids {}", node.kids.len())?;
    let mut kids = node.kids.iter();
    kids.try_for_each(|kid| write_node(kid, &frame, palette, out))
}

fn write_transform(transform: &DAffine3, out: &mut impl Write) -> Result {
    /// A vertex far from its origin multiplies any error in these.
    const PLACES: usize = 12;
    if transform.matrix3 != DMat3::IDENTITY {
        let numbers = transform
            .matrix3
            .to_cols_array()
            .map(|value| decimal(value, PLACES));
        writeln!(out, "rot {}", numbers.join(" "))?;
    }
    writeln!(out, "loc {}", point(transform.translation))
}

/// AC3D has no way to escape a quote or a line break.
fn quoted(name: &str) -> String {
    format!(
        "\"{}\"",
        name.replace('"', "'").replace(char::is_control, " ")
    )
}

/// What writing `scene` would lose, if anything.
pub fn loss(scene: &ImportedScene) -> Option<String> {
    let has_gradient = |face: &Face| {
        face.corners
            .iter()
            .any(|corner| corner.color != face.corners[0].color)
    };
    let any_material = |test: fn(&ImportedMaterial) -> bool| scene.mesh.materials.iter().any(test);
    let losses = [
        (
            scene.mesh.faces.iter().any(has_gradient),
            "vertex colours, so each face gets their mean",
        ),
        (
            !scene.images.is_empty(),
            "images inside it, so save those beside it, under the names that it gives",
        ),
        (
            any_material(|one| one.emission_texture.is_some() || one.alpha_texture.is_some()),
            "textures for emission or alpha",
        ),
        (
            any_material(|one| one.wrap != [Wrap::Repeat; 2]),
            "clamped or mirrored textures",
        ),
        (any_material(|one| one.is_unlit), "unlit materials"),
    ];
    let lost: Vec<&str> = losses
        .iter()
        .filter(|loss| loss.0)
        .map(|loss| loss.1)
        .collect();
    (!lost.is_empty()).then(|| format!("AC3D has no {}", lost.join("; no ")))
}

/// AC3D has no vertex colours, so each face's mean colour becomes part of its material.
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
    let name = quoted(&material.name);
    let rgb = point((material.color * Vec3::from(tint.map(f32::from)) / 255.0).as_dvec3());
    // AC3D's emission shows the surface's own texture.
    let glows_as_a_whole =
        material.emission_texture.is_none() || material.emission_texture == material.texture;
    let emis = point(material.emission.as_dvec3() * f64::from(glows_as_a_whole));
    let trans = decimal((1.0 - material.opacity).into(), DECIMAL_PLACES);
    format!("MATERIAL {name} rgb {rgb} amb 0.2 0.2 0.2 emis {emis} spec 0 0 0 shi 0 trans {trans}")
}

fn write_faces(
    faces: &[&Face],
    to_object: &DAffine3,
    palette: &HashMap<PaletteKey, usize>,
    out: &mut impl Write,
) -> Result {
    // Corners at one place share a vertex, so that the mesh holds together in a modeller.
    // Those with different normals do not, which keeps a hard edge hard.
    let key = |corner: &Vertex| (corner.position.to_array().map(f64::to_bits), corner.normal);
    let is_smooth = |face: &Face| {
        face.corners
            .iter()
            .any(|corner| corner.normal != ShadingNormal::FLAT)
    };
    if faces.iter().any(|face| is_smooth(face)) {
        writeln!(out, "crease 180")?;
    }
    let mut vertices = Vec::new();
    let mut indices = HashMap::new();
    for corner in faces.iter().flat_map(|face| &face.corners) {
        indices.entry(key(corner)).or_insert_with(|| {
            vertices.push(to_object.transform_point3(corner.position));
            vertices.len() - 1
        });
    }
    writeln!(out, "numvert {}", vertices.len())?;
    for vertex in vertices {
        writeln!(out, "{}", point(vertex))?;
    }
    writeln!(out, "numsurf {}", faces.len())?;
    for face in faces {
        let flags = POLYGON
            | (TWO_SIDED * u32::from(face.two_sided))
            | (SMOOTH * u32::from(is_smooth(face)));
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
                indices[&key(corner)],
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
