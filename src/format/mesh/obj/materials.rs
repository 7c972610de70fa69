//! Matches the materials that faces use with those that the libraries define.

use std::collections::{BTreeSet, HashMap};

use super::is_from_blender;
use super::library::{Definition, read_library};
use super::texture_map::UvTransform;
use crate::diag::Diagnostic;
use crate::format::lines::{Lines, quoted};
use crate::format::mesh::scene::Mesh;
use crate::format::mesh::{ImportedMaterial, OpenSibling};
use crate::vfs::File;

#[derive(Default)]
pub struct ObjMaterials<'a> {
    is_from_blender: bool,
    defined: HashMap<String, Definition>,
    /// Each name, with the line that first uses it.
    used: Vec<(&'a str, usize)>,
    numbers: HashMap<&'a str, u32>,
}

impl<'a> ObjMaterials<'a> {
    pub fn new(is_from_blender: bool) -> Self {
        Self {
            is_from_blender,
            ..Self::default()
        }
    }

    /// The place that the material `name` will have in the mesh.
    pub fn number_of(&mut self, name: &'a str, line: usize) -> u32 {
        *self.numbers.entry(name).or_insert_with(|| {
            self.used.push((name, line));
            self.used.len() as u32 - 1
        })
    }

    /// The line holds either one name with spaces in it or several names.
    pub fn read_libraries(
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
        for text in libraries.iter().map(File::text) {
            for definition in read_library(&text, self.is_from_blender || is_from_blender(&text))? {
                self.defined
                    .insert(definition.material.name.clone(), definition);
            }
        }
        Ok(())
    }

    /// Adds the materials to `mesh`, and moves its texture coordinates as their maps ask.
    pub fn give_to(self, mesh: &mut Mesh, file: &str, warnings: &mut Vec<Diagnostic>) {
        let (mut transforms, mut reported) = (Vec::new(), BTreeSet::new());
        for (name, line) in self.used {
            let plain = Definition::new(name);
            let definition = self.defined.get(name).unwrap_or_else(|| {
                if !name.is_empty() && !self.defined.is_empty() {
                    let message = format!("no library holds the material {}", quoted(name));
                    warnings.push(Diagnostic::at(file, line, message));
                }
                &plain
            });
            // Each omission is reported once, however many materials have it.
            let omissions = definition.omissions.iter();
            let new = omissions.filter(|omission| reported.insert(omission.message.clone()));
            warnings.extend(new.cloned());
            transforms.push(definition.transform);
            mesh.add_material(ImportedMaterial {
                line,
                ..definition.material.clone()
            });
        }
        for face in &mut mesh.faces {
            let transform = transforms[face.material as usize];
            if transform != UvTransform::default() {
                for corner in &mut face.corners {
                    corner.uv = corner.uv * transform.scale + transform.offset;
                }
            }
        }
    }
}
