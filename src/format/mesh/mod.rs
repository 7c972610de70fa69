//! Mesh formats. Each reader turns the bytes of a file into an [`ImportedScene`].
//!
//! To add a format, write a module with a [`MeshReader`] and give it a line in [`READERS`].

pub mod ac3d;
pub mod gltf;
pub mod map;
mod material;
pub mod obj;
pub mod rig;
mod scene;
mod smoothing;
pub mod zfx;

use crate::diag::Diagnostic;
use crate::vfs::{File, split_extension};

pub use material::{AlphaMode, ImportedMaterial, Wrap, gamma_encoded};
use scene::is_in_range;
pub use scene::{Face, ImageContents, ImportedImage, ImportedObject, ImportedScene};

/// Opens a file that the mesh refers to, such as a material library, by the name it is given there.
/// The second argument is the folder of `assets/` that holds files of its sort.
pub type OpenSibling<'a> = &'a dyn Fn(&str, &str) -> Option<File>;

/// Reads a file, adding any warnings to the list.
type MeshReader = fn(&File, OpenSibling, &mut Vec<Diagnostic>) -> Result<ImportedScene, Diagnostic>;

/// By lower-case extension. Where a level's name matches several files, the earliest wins.
const READERS: &[(&str, MeshReader)] = &[
    ("ac", ac3d::read),
    ("acc", ac3d::read),
    ("obj", obj::read),
    ("zfx", zfx::read),
    ("glb", gltf::read),
    ("gltf", gltf::read),
    ("map", map::read),
];

/// The extensions of [`READERS`], in the same order.
pub const MESH_EXTENSIONS: [&str; READERS.len()] = {
    let mut extensions = [""; READERS.len()];
    let mut index = 0;
    while index < READERS.len() {
        extensions[index] = READERS[index].0;
        index += 1;
    }
    extensions
};

/// The reader for the extension of `path`, or a message that lists the supported ones.
pub fn reader_for(path: &str) -> Result<MeshReader, String> {
    let (_, extension) = split_extension(path);
    if let Some(&(_, reader)) = READERS.iter().find(|(known, _)| *known == extension) {
        return Ok(reader);
    }
    let [others @ .., last] = MESH_EXTENSIONS;
    let choices = format!(".{} or .{last}", others.join(", ."));
    Err(match extension.as_str() {
        "toml" => format!("this is not a mesh: name the {choices} file that it goes with"),
        _ => format!("a mesh's name has to end in {choices}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_extension_is_told_every_known_one() {
        let message = reader_for("level.blend").unwrap_err();
        for extension in MESH_EXTENSIONS {
            assert!(reader_for(&format!("level.{}", extension.to_uppercase())).is_ok());
            assert!(message.contains(&format!(" .{extension}")), "{message}");
        }
    }
}
