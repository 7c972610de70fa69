//! The `.obj` file itself: vertices, faces, and the objects that hold them.

use std::collections::HashMap;

use glam::{DVec3, Vec2, Vec3};

use super::is_from_blender;
use super::materials::ObjMaterials;
use crate::diag::Diagnostic;
use crate::format::lines::Lines;
use crate::format::mesh::smoothing::{Smoother, tidy_normals};
use crate::format::mesh::{Face, ImportedObject, ImportedScene, OpenSibling};
use crate::geom::{ShadingNormal, Vertex};
use crate::vfs::File;

/// Degrees. A smoothing group has no sharp edges.
const CREASE: f64 = 180.0;
/// A vertex colour above this shows that the file's run from 0 to 255.
const BRIGHTEST_FRACTION: f32 = 2.0;

pub fn read(
    file: &File,
    open: OpenSibling,
    warnings: &mut Vec<Diagnostic>,
) -> Result<ImportedScene, Diagnostic> {
    let text = file.text();
    let mut lines = Lines::new(&text);
    let mut reader = ObjReader::default();
    let mut materials = ObjMaterials::new(is_from_blender(&text));
    reader.scene.add_object(ImportedObject::default());
    reader.material = materials.number_of("", 1);
    while lines.advance() {
        let line = lines.line_number();
        match lines.word().unwrap_or_default() {
            "v" => reader.read_position(&mut lines)?,
            "vt" => reader.read_uv(&mut lines)?,
            "vn" => reader.read_normal(&mut lines),
            "f" => reader.read_face(&mut lines)?,
            "s" => reader.smoothing_group = smoothing_group(&mut lines),
            "o" => reader.start_object(lines.take_rest(), line),
            "g" => reader.start_group(lines.take_rest(), line),
            "usemtl" => reader.material = materials.number_of(lines.take_rest(), line),
            "mtllib" => materials.read_libraries(&lines, open, warnings)?,
            "vp" | "l" | "p" => {}
            word if word.starts_with('#') => {}
            word => warnings.push(lines.unknown_keyword(word)),
        }
    }
    let mut scene = reader.finish();
    materials.give_to(&mut scene.mesh, &text.name, warnings);
    Ok(scene)
}

#[derive(Default)]
struct ObjReader<'a> {
    scene: ImportedScene,
    /// Each with its colour, which some programs write after the position.
    positions: Vec<(DVec3, Vec3)>,
    has_byte_colors: bool,
    uvs: Vec<Vec2>,
    normals: Vec<ShadingNormal>,
    material: u32,
    /// That of the last `o` line.
    object: Option<u32>,
    /// Those of `object`, by name.
    groups: HashMap<&'a str, u32>,
    /// The object or the group that faces now go to.
    owner: u32,
    /// 0 is none.
    smoothing_group: u32,
    smoother: Smoother,
    /// The numbers of the vertices of the face that is being read.
    vertices: Vec<u32>,
}

impl<'a> ObjReader<'a> {
    fn start_object(&mut self, name: &str, line: usize) {
        self.owner = self.scene.add_object(object(name, None, line));
        (self.object, self.groups) = (Some(self.owner), HashMap::new());
    }

    fn start_group(&mut self, name: &'a str, line: usize) {
        // Blender names a group after its object, which would make a second entity of an entity.
        let is_echo = |&object: &u32| {
            let own = &self.scene.objects[object as usize].name;
            name.is_empty() || (own.starts_with('@') && name.starts_with(own))
        };
        self.owner = self.object.filter(is_echo).unwrap_or_else(|| {
            let add = || self.scene.add_object(object(name, self.object, line));
            *self.groups.entry(name).or_insert_with(add)
        });
    }

    fn read_position(&mut self, lines: &mut Lines) -> Result<(), Diagnostic> {
        lines.drop_comment();
        let position = lines.point()?;
        let has_color = lines.rest().split_ascii_whitespace().count() >= 3;
        let color = if has_color { lines.color()? } else { Vec3::ONE };
        self.has_byte_colors |= color.max_element() > BRIGHTEST_FRACTION;
        self.positions.push((position, color));
        Ok(())
    }

    fn read_uv(&mut self, lines: &mut Lines) -> Result<(), Diagnostic> {
        lines.drop_comment();
        let u = coordinate(lines.expect_word("a number")?, lines)?;
        let v = lines
            .word()
            .map_or(Ok(0.0), |word| coordinate(word, lines))?;
        self.uvs.push(Vec2::new(u, v));
        Ok(())
    }

    /// A face can do without a normal, so a bad one is no error.
    fn read_normal(&mut self, lines: &mut Lines) {
        let normal = lines
            .point()
            .map_or(ShadingNormal::FLAT, ShadingNormal::new);
        self.normals.push(normal);
    }

    fn read_face(&mut self, lines: &mut Lines) -> Result<(), Diagnostic> {
        let mut corners = Vec::new();
        self.vertices.clear();
        while let Some(word) = lines.word().filter(|word| !word.starts_with('#')) {
            corners.push(self.read_corner(word.trim_end_matches('\\'), lines)?);
            if word.ends_with('\\') {
                lines.advance();
            }
        }
        let has_normals = corners
            .iter()
            .any(|corner| corner.normal != ShadingNormal::FLAT);
        let needs_normals = !has_normals && self.smoothing_group != 0 && corners.len() >= 3;
        tidy_normals(&mut corners);
        let face = Face {
            corners,
            material: self.material,
            object: self.owner,
            two_sided: false,
        };
        self.scene.mesh.add_face(face, lines)?;
        if needs_normals {
            let vertices = self.vertices.iter().copied();
            self.smoother
                .add(&self.scene.mesh.faces, self.smoothing_group, vertices);
        }
        Ok(())
    }

    /// `word` is `position/uv/normal`, of which only the first is needed.
    fn read_corner(&mut self, word: &str, lines: &Lines) -> Result<Vertex, Diagnostic> {
        let mut indices = word.split('/');
        let vertex = look_up(
            indices.next().unwrap_or_default(),
            self.positions.len(),
            lines,
        )?;
        self.vertices.push(vertex as u32);
        let (position, color) = self.positions[vertex];
        let uv = match indices.next() {
            None | Some("") => Vec2::ZERO,
            Some(index) => self.uvs[look_up(index, self.uvs.len(), lines)?],
        };
        let normal = indices
            .next()
            .and_then(|index| place_of(index.parse().ok()?, self.normals.len()));
        let normal = normal.map_or(ShadingNormal::FLAT, |place| self.normals[place]);
        Ok(Vertex {
            position,
            uv,
            color,
            normal,
        })
    }

    fn finish(mut self) -> ImportedScene {
        let faces = &mut self.scene.mesh.faces;
        self.smoother.apply(faces, CREASE);
        if self.has_byte_colors {
            let corners = faces.iter_mut().flat_map(|face| &mut face.corners);
            for corner in corners.filter(|corner| corner.color != Vec3::ONE) {
                corner.color /= 255.0;
            }
        }
        self.scene
    }
}

fn object(name: &str, parent: Option<u32>, line: usize) -> ImportedObject {
    ImportedObject {
        name: name.to_owned(),
        parent,
        line: Some(line),
        ..ImportedObject::default()
    }
}

fn smoothing_group(lines: &mut Lines) -> u32 {
    match lines.word().unwrap_or_default() {
        "on" => 1,
        word => word.parse().unwrap_or(0),
    }
}

/// Exporters write some form of `nan` or `inf` for a face that was never unwrapped.
fn coordinate(word: &str, lines: &Lines) -> Result<f32, Diagnostic> {
    let number = lines.parse_number(word).map(|number| number as f32);
    number.or_else(|error| {
        let letters = word.trim_start_matches(['-', '+']).to_lowercase();
        let is_undefined = letters.starts_with("nan") || letters.starts_with("inf");
        is_undefined.then_some(0.0).ok_or(error)
    })
}

/// Indices count from 1, or back from the latest of `count` items if they are negative.
fn place_of(index: isize, count: usize) -> Option<usize> {
    let place = match index {
        1.. => Some(index as usize - 1),
        _ => count.checked_add_signed(index),
    };
    place.filter(|&place| place < count)
}

fn look_up(word: &str, count: usize, lines: &Lines) -> Result<usize, Diagnostic> {
    let index = word
        .parse()
        .map_err(|_| lines.unexpected(word, "an index"))?;
    place_of(index, count)
        .ok_or_else(|| lines.problem(format!("index {index} is out of range: there are {count}")))
}
