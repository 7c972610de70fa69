//! The file's outline: its header, its materials and the tree of objects.

use std::collections::{HashMap, HashSet};

use glam::{DAffine3, Vec2};

use super::object::{self, AcObject, AcSurface};
use super::{POLYGON, SMOOTH, SURFACE_TYPE_BITS, TRIANGLE_STRIP, TWO_SIDED, material};
use crate::diag::Diagnostic;
use crate::format::lines::Lines;
use crate::format::mesh::smoothing::{Smoother, tidy_normals};
use crate::format::mesh::{
    Face, ImportedMaterial, ImportedObject, ImportedScene, OpenSibling, is_in_range,
};
use crate::geom::Vertex;
use crate::limits;
use crate::vfs::File;

pub fn read(
    file: &File,
    _: OpenSibling,
    warnings: &mut Vec<Diagnostic>,
) -> Result<ImportedScene, Diagnostic> {
    let text = file.text();
    let mut lines = Lines::new(&text);
    if !lines.advance() || !lines.rest().starts_with("AC3D") {
        return Err(
            lines.problem("this is not an AC3D file: it does not begin with `AC3Db` or `AC3Dc`")
        );
    }
    let mut reader = AcReader {
        file: &text.name,
        ..AcReader::default()
    };
    while lines.advance() {
        match lines.expect_word("a keyword")? {
            "MATERIAL" => reader.palette.push(material::read_line(&mut lines)?),
            "MAT" => reader.palette.push(material::read_block(&mut lines)?),
            "OBJECT" => reader.read_object(&mut lines, warnings)?,
            word => warnings.push(lines.unknown_keyword(word)),
        }
    }
    Ok(reader.finish(warnings))
}

#[derive(Default)]
struct AcReader<'a> {
    file: &'a str,
    scene: ImportedScene,
    /// The file's own materials. They may come after the objects that use them.
    palette: Vec<ImportedMaterial>,
    /// The mesh has one material for each pairing of a palette entry with a texture.
    pairings: HashMap<(usize, Option<String>), u32>,
    /// The objects that still await children, outermost first.
    parents: Vec<Parent>,
    /// Each omission is reported once, however many objects have it.
    reported: HashSet<&'static str>,
}

struct Parent {
    object: u32,
    to_world: DAffine3,
    kids_to_come: usize,
    line: usize,
}

impl AcReader<'_> {
    fn read_object(
        &mut self,
        lines: &mut Lines,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let line = lines.line_number();
        let is_light = lines.word() == Some("light");
        let object = object::read_object(lines, warnings)?;

        for &(message, line) in &object.omissions {
            if self.reported.insert(message) {
                warnings.push(Diagnostic::at(self.file, line, message));
            }
        }

        let mut to_world = object.transform;
        if let Some(parent) = self.parents.last_mut() {
            parent.kids_to_come -= 1;
            to_world = parent.to_world * to_world;
        }
        let index = self.scene.add_object(ImportedObject {
            name: object.name.clone(),
            pivot: to_world.translation,
            has_origin: object.has_origin,
            axes: to_world.matrix3,
            parent: self.parents.last().map(|parent| parent.object),
            entity_type: None,
            keys: object.data.clone(),
            line: Some(line),
            keys_line: object.data_line,
        });
        if is_light {
            self.scene.lights.push(to_world.translation);
        }
        self.add_surfaces(&object, index, &to_world, lines)?;

        if self.parents.len() >= limits::NESTING {
            let limit = limits::NESTING;
            return Err(lines.problem(format!("objects are nested over {limit} deep, the limit")));
        }
        self.parents.push(Parent {
            object: index,
            to_world,
            kids_to_come: object.kids,
            line: lines.line_number(),
        });
        let waiting = self
            .parents
            .iter()
            .rposition(|parent| parent.kids_to_come > 0);
        self.parents
            .truncate(waiting.map_or(0, |innermost| innermost + 1));
        Ok(())
    }

    fn add_surfaces(
        &mut self,
        object: &AcObject,
        index: u32,
        to_world: &DAffine3,
        lines: &Lines,
    ) -> Result<(), Diagnostic> {
        // A mirroring transform would turn every face to look the other way.
        let mirrored = to_world.matrix3.determinant() < 0.0;
        let mut smoother = Smoother::default();
        let mut outline = Vec::new();
        for surface in &object.surfaces {
            let refs = &object.refs[surface.refs.start as usize..surface.refs.end as usize];
            let length = match surface.flags & SURFACE_TYPE_BITS {
                POLYGON => refs.len().max(1),
                TRIANGLE_STRIP => 3,
                _ => continue,
            };
            let material = self.material(object, surface);
            let needs_normals = surface.flags & SMOOTH != 0 && object.normals.is_empty();
            for (number, window) in refs.windows(length).enumerate() {
                window.clone_into(&mut outline);
                // Every second triangle of a strip runs the other way round.
                if number % 2 == 1 {
                    outline.swap(0, 1);
                }
                if mirrored {
                    outline.reverse();
                }
                let face = Face {
                    corners: self.corners(object, &outline, surface.line, to_world)?,
                    material,
                    object: index,
                    two_sided: surface.flags & TWO_SIDED != 0,
                };
                self.scene.mesh.add_face(face, lines)?;
                if needs_normals && length >= 3 {
                    smoother.add(
                        &self.scene.mesh.faces,
                        0,
                        outline.iter().map(|&(vertex, _)| vertex),
                    );
                }
            }
        }
        smoother.apply(&mut self.scene.mesh.faces, object.crease);
        Ok(())
    }

    fn corners(
        &self,
        object: &AcObject,
        outline: &[(u32, Vec2)],
        line: u32,
        to_world: &DAffine3,
    ) -> Result<Vec<Vertex>, Diagnostic> {
        let problem = |message: String| Diagnostic::at(self.file, line as usize, message);
        let mut corners = Vec::with_capacity(outline.len());
        for &(index, uv) in outline {
            let Some(&vertex) = object.vertices.get(index as usize) else {
                let count = object.vertices.len();
                return Err(problem(format!(
                    "this surface uses vertex {index}, but its object has {count}"
                )));
            };
            let position = to_world.transform_point3(vertex);
            if !is_in_range(position) {
                return Err(problem(format!(
                    "`rot` and `loc` put this surface beyond ±{}",
                    limits::MAGNITUDE
                )));
            }
            let uv = object.texture_offset + uv * object.texture_repeat;
            let mut corner = Vertex::white(position, uv);
            if let Some(normal) = object.normals.get(index as usize) {
                corner.normal =
                    normal.map(|normal| to_world.matrix3.inverse().transpose() * normal);
            }
            corners.push(corner);
        }
        tidy_normals(&mut corners);
        Ok(corners)
    }

    fn material(&mut self, object: &AcObject, surface: &AcSurface) -> u32 {
        let (texture, line) = object.texture.clone().unzip();
        let pairing = self.pairings.entry((surface.material as usize, texture));
        *pairing.or_insert_with_key(|(_, texture)| {
            let line = line.unwrap_or(surface.line as usize);
            self.scene.mesh.add_material(ImportedMaterial {
                texture: texture.clone(),
                line,
                ..ImportedMaterial::default()
            })
        })
    }

    fn finish(mut self, warnings: &mut Vec<Diagnostic>) -> ImportedScene {
        let mut pairings: Vec<_> = self.pairings.into_iter().collect();
        pairings.sort_by_key(|&(_, index)| index);
        for ((entry, texture), index) in pairings {
            let material = &mut self.scene.mesh.materials[index as usize];
            if let Some(found) = self.palette.get(entry) {
                *material = ImportedMaterial {
                    texture,
                    line: material.line,
                    ..found.clone()
                };
            } else if !self.palette.is_empty() {
                let message =
                    "a surface of this object names a material that does not exist; it is white";
                warnings.push(Diagnostic::at(self.file, material.line, message));
            }
        }
        if let Some(parent) = self.parents.last() {
            let message = format!(
                "{SHORTFALL} {} more objects than the file holds",
                parent.kids_to_come
            );
            warnings.push(Diagnostic::at(self.file, parent.line, message));
        }
        self.scene
    }
}

const SHORTFALL: &str = "`kids` promises";

/// Whether a warning is that a file ends before all of its objects have come.
pub fn is_shortfall(warning: &Diagnostic) -> bool {
    warning.message.starts_with(SHORTFALL)
}
