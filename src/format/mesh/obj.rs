//! Wavefront `.obj` files and their `.mtl` material libraries.

use std::collections::HashMap;

use glam::{DVec3, Vec2, Vec3};

use super::ImportedMaterial;
use super::OpenSibling;
use super::scene::{Face, ImportedObject, ImportedScene};
use crate::diag::{Diagnostic, Text};
use crate::format::lines::{Lines, quoted};
use crate::geom::Vertex;
use crate::vfs::File;

pub fn read(
    file: &File,
    open: OpenSibling,
    warnings: &mut Vec<Diagnostic>,
) -> Result<ImportedScene, Diagnostic> {
    let text = file.text();
    let mut lines = Lines::new(&text);
    let mut reader = ObjReader::default();
    reader.start_object("");
    reader.use_material("", 1);
    while lines.advance() {
        match lines.word().unwrap_or_default() {
            "v" => reader.read_position(&mut lines)?,
            "vt" => reader.read_uv(&mut lines)?,
            "f" => reader.read_face(&mut lines)?,
            "o" | "g" => reader.start_object(lines.take_rest()),
            "usemtl" => reader.use_material(lines.take_rest(), lines.line_number()),
            "mtllib" => reader.read_libraries(&lines, open, warnings)?,
            "vn" | "vp" | "s" | "l" | "p" => {}
            word if word.starts_with('#') => {}
            word => warnings
                .push(lines.problem(format!("skipped the unknown keyword {}", quoted(word)))),
        }
    }
    Ok(reader.finish(&text.name, warnings))
}

#[derive(Default)]
struct ObjReader {
    scene: ImportedScene,
    /// Each with its colour, which Blender writes after the position.
    positions: Vec<(DVec3, Vec3)>,
    uvs: Vec<Vec2>,
    library: HashMap<String, ImportedMaterial>,
    used_materials: HashMap<String, u32>,
    material: u32,
    object: u32,
}

impl ObjReader {
    fn start_object(&mut self, name: &str) {
        self.object = self.scene.add_object(ImportedObject {
            name: name.to_owned(),
            ..ImportedObject::default()
        });
    }

    fn use_material(&mut self, name: &str, line: usize) {
        let add = || {
            self.scene.mesh.add_material(ImportedMaterial {
                name: name.to_owned(),
                line,
                ..ImportedMaterial::default()
            })
        };
        self.material = *self
            .used_materials
            .entry(name.to_owned())
            .or_insert_with(add);
    }

    fn read_position(&mut self, lines: &mut Lines) -> Result<(), Diagnostic> {
        lines.drop_comment();
        let position = lines.point()?;
        let has_color = lines.rest().split_ascii_whitespace().count() >= 3;
        self.positions
            .push((position, if has_color { lines.color()? } else { Vec3::ONE }));
        Ok(())
    }

    fn read_uv(&mut self, lines: &mut Lines) -> Result<(), Diagnostic> {
        lines.drop_comment();
        let u = lines.number()?;
        let v = if lines.rest().is_empty() {
            0.0
        } else {
            lines.number()?
        };
        self.uvs.push(Vec2::new(u as f32, v as f32));
        Ok(())
    }

    fn read_face(&mut self, lines: &mut Lines) -> Result<(), Diagnostic> {
        let mut corners = Vec::new();
        while let Some(word) = lines.word().filter(|word| !word.starts_with('#')) {
            let mut indices = word.trim_end_matches('\\').split('/');
            let (position, color) =
                look_up(&self.positions, indices.next().unwrap_or_default(), lines)?;
            let uv = match indices.next() {
                None | Some("") => Vec2::ZERO,
                Some(index) => look_up(&self.uvs, index, lines)?,
            };
            corners.push(Vertex {
                color,
                ..Vertex::white(position, uv)
            });
            if word.ends_with('\\') {
                lines.advance();
            }
        }
        self.scene.mesh.add_face(
            Face {
                corners,
                material: self.material,
                object: self.object,
                two_sided: false,
            },
            lines,
        )
    }

    /// The line holds either one name with spaces in it or several names.
    fn read_libraries(
        &mut self,
        lines: &Lines,
        open: OpenSibling,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let open = |name: &str| open(name, "models");
        let names = lines.rest().trim_matches('"');
        let libraries: Vec<File> = match open(names) {
            Some(library) => vec![library],
            None => names.split_ascii_whitespace().filter_map(open).collect(),
        };
        if libraries.is_empty() {
            warnings
                .push(lines.problem(format!("the material library {} is missing", quoted(names))));
        }
        for library in &libraries {
            let materials = read_library(&library.text())?.into_iter();
            self.library
                .extend(materials.map(|material| (material.name.clone(), material)));
        }
        Ok(())
    }

    fn finish(mut self, file: &str, warnings: &mut Vec<Diagnostic>) -> ImportedScene {
        for material in &mut self.scene.mesh.materials {
            if let Some(found) = self.library.get(&material.name) {
                *material = ImportedMaterial {
                    line: material.line,
                    ..found.clone()
                };
            } else if !material.name.is_empty() && !self.library.is_empty() {
                let message = format!("no library holds the material {}", quoted(&material.name));
                warnings.push(Diagnostic::at(file, material.line, message));
            }
        }
        self.scene
    }
}

/// Indices count from 1, or back from the latest item if they are negative.
fn look_up<T: Copy>(items: &[T], word: &str, lines: &Lines) -> Result<T, Diagnostic> {
    let index: isize = word
        .parse()
        .map_err(|_| lines.unexpected(word, "an index"))?;
    let place = match index {
        1.. => Some(index as usize - 1),
        _ => items.len().checked_add_signed(index),
    };
    let item = place.and_then(|place| items.get(place)).copied();
    item.ok_or_else(|| {
        lines.problem(format!(
            "index {index} is out of range: there are {}",
            items.len()
        ))
    })
}

fn read_library(text: &Text) -> Result<Vec<ImportedMaterial>, Diagnostic> {
    let mut lines = Lines::new(text);
    let mut materials: Vec<ImportedMaterial> = Vec::new();
    while lines.advance() {
        match (lines.word().unwrap_or_default(), materials.last_mut()) {
            ("newmtl", _) => materials.push(ImportedMaterial {
                name: lines.take_rest().to_owned(),
                ..ImportedMaterial::default()
            }),
            ("Kd", Some(material)) => material.color = lines.color()?,
            ("Ke", Some(material)) => material.emission = lines.color()?,
            ("d", Some(material)) => material.opacity = lines.number()?.clamp(0.0, 1.0) as f32,
            ("map_Kd", Some(material)) => {
                material.texture = Some(texture_path(&mut lines).to_owned())
            }
            _ => {}
        }
    }
    Ok(materials)
}

/// The path comes after any options, such as `-s 2 2 1` or `-clamp on`.
fn texture_path<'a>(lines: &mut Lines<'a>) -> &'a str {
    /// No option takes more values than this.
    const MOST_VALUES: usize = 3;
    let is_value = |word: &str| word == "on" || word == "off" || word.parse::<f64>().is_ok();
    while lines.rest().starts_with('-') && lines.rest().contains([' ', '\t']) {
        lines.word();
        for _ in 0..MOST_VALUES {
            if lines.clone().word().is_some_and(is_value) {
                lines.word();
            }
        }
    }
    lines.take_rest().trim_matches('"')
}

#[cfg(test)]
mod tests {
    use super::*;

    const SQUARE: &str = "v 0 0 0\nv 2 0 0\nv\t2 2 0\nv 0 2 0 1 0 0\nvt 0.5 0.25\n";
    const LIBRARY: &str =
        "newmtl wet moss\nKd 0 0.5 0\nKe 1 0 0\nd 0.25\nmap_Kd -s 2 2 1 2 old walls.png\n";

    fn parse(text: &str) -> Result<(ImportedScene, Vec<Diagnostic>), Diagnostic> {
        let open = |name: &str, _: &str| {
            (name == "my walls.mtl").then(|| File::new(name, LIBRARY.as_bytes()))
        };
        let mut warnings = Vec::new();
        Ok((
            read(
                &File::new("test.obj", text.as_bytes()),
                &open,
                &mut warnings,
            )?,
            warnings,
        ))
    }

    #[test]
    fn every_way_to_write_a_face_gives_the_same_square() {
        for face in [
            "f 1 2 3 4",
            "f -4 -3 -2 -1",
            "f 1//1 2//1 \\\n 3//1 4//1",
            "f 1 2\\\n3 4 # roof",
        ] {
            let (scene, warnings) = parse(&format!("{SQUARE}{face}")).unwrap();
            assert_eq!((scene.mesh.area(), warnings), (4.0, vec![]), "{face}");
            assert_eq!(scene.mesh.faces[0].corners[3].color, Vec3::X);
        }
    }

    #[test]
    fn materials_come_from_the_library() {
        let text = format!("mtllib my walls.mtl\n{SQUARE}usemtl wet moss\nf 1/1 2/1 3/1\n");
        let (scene, _) = parse(&text).unwrap();
        let material = &scene.mesh.materials[scene.mesh.faces[0].material as usize];
        assert_eq!(
            (material.color.y, material.emission.x, material.opacity),
            (0.5, 1.0, 0.25)
        );
        assert_eq!(material.texture.as_deref(), Some("2 old walls.png"));
        assert_eq!(scene.mesh.faces[0].corners[0].uv, Vec2::new(0.5, 0.25));
    }

    #[test]
    fn a_missing_library_is_a_warning_and_a_missing_vertex_an_error() {
        assert_eq!(parse("mtllib gone.mtl").unwrap().1[0].line, Some(1));
        for index in ["0", "5", "-5"] {
            assert_eq!(
                parse(&format!("{SQUARE}f 1 2 {index}")).unwrap_err().line,
                Some(6)
            );
        }
    }
}
