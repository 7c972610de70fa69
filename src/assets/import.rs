//! Reads a mesh file in any format.

use crate::diag::{Diagnostic, Text};
use crate::format::mesh::{Mesh, ac3d, obj, zfx};
use crate::vfs::{Vfs, search_paths, split_extension};

pub const MESH_EXTENSIONS: [&str; 4] = ["ac", "acc", "obj", "zfx"];

/// Reads a mesh in whichever format its extension names, and hands back its text too.
pub fn read_mesh(
    files: &Vfs,
    path: &str,
    warnings: &mut Vec<Diagnostic>,
) -> Result<(Mesh, Text), Diagnostic> {
    let text = files.read(path)?.text();
    let open_library = |written: &str| {
        let found = files.first_of(&search_paths(path, written, "models"))?;
        Some(files.read(&found).ok()?.text())
    };
    let mesh = match split_extension(path).1.as_str() {
        "ac" | "acc" => ac3d::read(&text, warnings),
        "obj" => obj::read(&text, &open_library, warnings),
        "zfx" => zfx::read(&text),
        "toml" => {
            let message =
                "this is not a mesh: name the .ac, .acc, .obj or .zfx file that it goes with";
            return Err(Diagnostic::in_file(&text.name, message));
        }
        _ => {
            return Err(Diagnostic::in_file(
                &text.name,
                "a mesh's name has to end in .ac, .acc, .obj or .zfx",
            ));
        }
    };
    warnings.iter_mut().for_each(|warning| text.quote(warning));
    let mesh = mesh.map_err(|mut error| {
        text.quote(&mut error);
        error
    })?;
    if mesh.faces.is_empty() {
        return Err(Diagnostic::in_file(
            &text.name,
            "there are no polygons in this file",
        ));
    }
    Ok((mesh, text))
}
