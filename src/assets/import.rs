//! Reads a mesh file from the virtual file system, in any supported format.

use crate::diag::{Diagnostic, Text};
use crate::format::mesh::{ImportedScene, reader_for};
use crate::vfs::{Vfs, search_paths, split_extension};

/// Also returns the file as text, so that later diagnostics can quote its lines.
pub fn import_scene(
    files: &Vfs,
    path: &str,
    warnings: &mut Vec<Diagnostic>,
) -> Result<(ImportedScene, Text), Diagnostic> {
    let file = files.read(path)?;
    let read = reader_for(path).map_err(|message| Diagnostic::in_file(&file.name, message))?;
    let open_sibling = |written: &str, folder: &str| {
        let found = files.first_of(&search_paths(path, written, folder))?;
        files.read(&found).ok()
    };
    let scene = read(&file, &open_sibling, warnings);

    // Nothing can be quoted from a binary file, and decoding it would cost several times its size.
    let text = match split_extension(path).1.as_str() {
        "glb" => Text::empty(&file.name),
        _ => file.text(),
    };
    warnings.iter_mut().for_each(|warning| text.quote(warning));
    let scene = scene.map_err(|mut error| {
        text.quote(&mut error);
        error
    })?;
    if scene.mesh.faces.is_empty() {
        let message = "there are no polygons in this file";
        return Err(Diagnostic::in_file(&file.name, message));
    }
    Ok((scene, text))
}
