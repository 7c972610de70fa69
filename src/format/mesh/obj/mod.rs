//! Wavefront `.obj` files and their `.mtl` material libraries.

mod library;
mod materials;
mod read;
#[cfg(test)]
mod tests;
mod texture_map;

use crate::diag::Text;

pub use read::read;

/// Blender names itself in a file's first comment.
fn is_from_blender(text: &Text) -> bool {
    let first = text.contents.trim_start().lines().next();
    first.is_some_and(|line| line.starts_with('#') && line.contains("Blender"))
}
