//! `.zfx`: a list of convex polygons, each with its triangles' colours and its texture.
//!
//! The format comes from Direct3D: it is left-handed, with v = 0 at the top of the image. Reading
//! and writing both negate z, reverse the corners and flip v.

use std::collections::HashMap;
use std::fmt::{self, Write};

use glam::{DVec3, Vec2, Vec3};

use super::{Face, ImportedMaterial, ImportedObject, ImportedScene, OpenSibling};
use crate::diag::Diagnostic;
use crate::format::lines::{Lines, hex_digits};
use crate::geom::{Vertex, convex_pieces, polygon};
use crate::limits;
use crate::vfs::File;

pub fn read(
    file: &File,
    _: OpenSibling,
    _: &mut Vec<Diagnostic>,
) -> Result<ImportedScene, Diagnostic> {
    let text = file.text();
    let mut lines = Lines::new(&text);
    let mut scene = ImportedScene::default();
    let object = scene.add_object(ImportedObject::default());
    let mesh = &mut scene.mesh;
    mesh.prelit = true;
    let mut materials = HashMap::new();
    while lines.flow() {
        let mut vertices = read_vertices(&mut lines)?;
        let triangles = read_triangles(&mut lines, &mut vertices)?;
        let texture = read_texture(&mut lines);
        let material = *materials
            .entry(texture.map(str::to_lowercase))
            .or_insert_with(|| {
                let texture = texture.map(str::to_owned);
                mesh.add_material(ImportedMaterial {
                    texture,
                    line: lines.line_number(),
                    ..ImportedMaterial::default()
                })
            });
        for outline in outlines(vertices, &triangles) {
            let corners = swap_handedness(&outline).collect();
            let face = Face {
                corners,
                material,
                object,
                two_sided: false,
            };
            mesh.add_face(face, &lines)?;
        }
    }
    Ok(scene)
}

/// Moves to the next word, on whichever line it is: the format does not care about line breaks.
fn next<'a, 'text>(lines: &'a mut Lines<'text>) -> Result<&'a mut Lines<'text>, Diagnostic> {
    if lines.flow() {
        Ok(lines)
    } else {
        Err(lines.problem("the file ends inside a polygon"))
    }
}

fn read_vertices(lines: &mut Lines) -> Result<Vec<Vertex>, Diagnostic> {
    let count = lines.count("a polygon's number of vertices", limits::CORNERS)?;
    let mut number = || next(lines)?.number();
    let mut read_vertex = || {
        let position = DVec3::new(number()?, number()?, number()?);
        Ok(Vertex::white(
            position,
            Vec2::new(number()? as f32, number()? as f32),
        ))
    };
    (0..count).map(|_| read_vertex()).collect()
}

/// Each triangle also gives its colour to its three vertices.
fn read_triangles(
    lines: &mut Lines,
    vertices: &mut [Vertex],
) -> Result<Vec<[usize; 3]>, Diagnostic> {
    let mut triangles = Vec::new();
    for _ in 0..next(lines)?.count("a polygon's number of triangles", limits::CORNERS)? {
        let mut index = || next(lines)?.vertex_index(vertices.len());
        let triangle = [index()?, index()?, index()?];
        let color = read_color(next(lines)?)?;
        triangle
            .iter()
            .for_each(|&index| vertices[index].color = color);
        triangles.push(triangle);
    }
    Ok(triangles)
}

fn read_color(lines: &mut Lines) -> Result<Vec3, Diagnostic> {
    let word = lines.expect_word("a colour")?;
    let digits = hex_digits(word).unwrap_or(word);
    let packed = u32::from_str_radix(digits, 16);
    let packed = packed.map_err(|_| lines.unexpected(word, "a colour in hex, such as ffc080"))?;
    let [_alpha, red, green, blue] = packed.to_be_bytes().map(f32::from);
    Ok(Vec3::new(red, green, blue) / 255.0)
}

/// The rest of the next line, unless that starts the next polygon.
fn read_texture<'a>(lines: &mut Lines<'a>) -> Option<&'a str> {
    let is_numbers = |line: &str| {
        line.split_ascii_whitespace()
            .all(|word| word.parse::<f64>().is_ok())
    };
    (lines.flow() && !is_numbers(lines.rest())).then(|| lines.take_rest().trim_matches('"'))
}

/// One outline if the triangles tile the polygon that the vertices run round, as they should.
/// Otherwise it is the triangles that say what was meant.
fn outlines(mut vertices: Vec<Vertex>, triangles: &[[usize; 3]]) -> Vec<Vec<Vertex>> {
    /// The share of the area by which the two may differ.
    const MISMATCH: f64 = 1e-4;
    let corners = |triangle: &[usize; 3]| triangle.map(|index| vertices[index]);
    let tiled: DVec3 = triangles
        .iter()
        .map(|triangle| polygon::newell(&corners(triangle)))
        .sum();
    let outlined = polygon::newell(&vertices);
    let matches = |vector: DVec3| tiled.distance(vector) < MISMATCH * vector.length();
    if matches(-outlined) {
        vertices.reverse();
    } else if !matches(outlined) {
        return triangles
            .iter()
            .map(|triangle| corners(triangle).to_vec())
            .collect();
    }
    vec![vertices]
}

fn swap_handedness(corners: &[Vertex]) -> impl Iterator<Item = Vertex> {
    corners.iter().rev().map(|corner| Vertex {
        position: corner.position.with_z(0.0 - corner.position.z),
        uv: corner.uv.with_y(1.0 - corner.uv.y),
        ..*corner
    })
}

/// The format has only convex, one-sided polygons, so others are cut up or written twice.
pub fn write(scene: &ImportedScene, out: &mut impl Write) -> fmt::Result {
    let mesh = &scene.mesh;
    for face in &mesh.faces {
        let material = &mesh.materials[face.material as usize];
        let mut pieces = Vec::new();
        convex_pieces(face.corners.clone(), |piece, _| pieces.push(piece));
        for mut piece in pieces {
            write_polygon(&piece, material, out)?;
            if face.two_sided {
                piece.reverse();
                write_polygon(&piece, material, out)?;
            }
        }
    }
    Ok(())
}

/// What writing `scene` would lose, if anything.
pub fn loss(scene: &ImportedScene) -> Option<&'static str> {
    let is_special =
        |material: &ImportedMaterial| material.opacity < 1.0 || material.emission != Vec3::ZERO;
    let loses = scene.mesh.materials.iter().any(is_special) || !scene.lights.is_empty();
    loses.then_some(
        ".zfx has no lights and no see-through or glowing materials, so those are left out",
    )
}

fn write_polygon(
    corners: &[Vertex],
    material: &ImportedMaterial,
    out: &mut impl Write,
) -> fmt::Result {
    let corners: Vec<Vertex> = swap_handedness(corners).collect();
    writeln!(out, "{}", corners.len())?;
    for Vertex { position, uv, .. } in &corners {
        writeln!(
            out,
            "{:.6} {:.6} {:.6} {} {}",
            position.x, position.y, position.z, uv.x, uv.y
        )?;
    }
    writeln!(out, "{}", corners.len() - 2)?;
    for [a, b, c] in polygon::fan(corners.len()) {
        // Of a fan's triangle, only the middle corner is not coloured again by the next one.
        let levels = (corners[b].color * material.color * 255.0).round();
        let [red, green, blue] = levels.to_array().map(|level| level as u8);
        writeln!(out, "{a} {b} {c} {red:02x}{green:02x}{blue:02x}")?;
    }
    match &material.texture {
        Some(texture) => writeln!(out, "{texture}"),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use glam::{dvec3, vec2, vec3};

    use super::*;

    const FLOOR: &str =
        "4\n0 0 0 0 0\n0 0 2 0 1\n3 0 2 1 1\n3 0 0 1 0\n2\n0 1 2 ff0000\n0 2 3 0x800000ff\n";

    fn parse(text: &str) -> Result<ImportedScene, Diagnostic> {
        read(
            &File::new("test.zfx", text.as_bytes()),
            &|_, _| None,
            &mut Vec::new(),
        )
    }

    #[test]
    fn a_left_handed_floor_still_faces_up() {
        let scene = parse(FLOOR).unwrap();
        let corners = &scene.mesh.faces[0].corners;
        assert_eq!(polygon::newell(corners), dvec3(0.0, 6.0, 0.0));
        let expected = Vertex {
            color: Vec3::X,
            ..Vertex::white(dvec3(0.0, 0.0, -2.0), vec2(0.0, 0.0))
        };
        assert_eq!(corners[2], expected);
        assert_eq!(
            corners[1].color,
            vec3(0.0, 0.0, 1.0),
            "the last triangle wins a shared vertex"
        );
    }

    #[test]
    fn the_triangles_decide_which_side_is_the_front() {
        let reversed = FLOOR
            .replace("0 1 2 ", "2 1 0 ")
            .replace("0 2 3 ", "3 2 0 ");
        assert_eq!(
            polygon::newell(&parse(&reversed).unwrap().mesh.faces[0].corners).y,
            -6.0
        );
    }

    #[test]
    fn textures_are_optional_may_hold_spaces_and_ignore_case() {
        let scene = parse(&format!(
            "{FLOOR}{FLOOR}\nc:\\my art\\A.BMP\n{FLOOR}C:\\My Art\\a.bmp\n"
        ))
        .unwrap();
        let textures: Vec<_> = scene
            .mesh
            .materials
            .iter()
            .map(|material| material.texture.as_deref())
            .collect();
        assert_eq!(textures, [None, Some("c:\\my art\\A.BMP")]);
        assert_eq!(scene.mesh.faces.len(), 3);
    }

    #[test]
    fn faults_name_their_line() {
        let fault = |text: &str| parse(text).unwrap_err().to_string();
        assert_eq!(
            fault(&FLOOR.replace("0 2 3", "0 2 4")),
            "test.zfx:8: vertex 4 does not exist: there are 4"
        );
        assert_eq!(
            fault("4\n0 0 0 0 0\n"),
            "test.zfx:2: the file ends inside a polygon"
        );
    }

    #[test]
    fn what_is_written_reads_back() {
        let scene = parse(&format!("{FLOOR}stone.bmp\n")).unwrap();
        let mut text = String::new();
        write(&scene, &mut text).unwrap();
        let again = parse(&text).unwrap();
        assert_eq!(again.mesh.faces[0].corners, scene.mesh.faces[0].corners);
        assert_eq!(again.mesh.materials, scene.mesh.materials);
    }
}
