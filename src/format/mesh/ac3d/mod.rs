//! AC3D's `.ac` files, and the `.acc` variant that racing games use.
//!
//! A file is a list of materials and a tree of objects. Each object ends with `kids n`, and the
//! next `n` objects, with their own kids, are its children.

mod material;
mod object;
mod outline;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub use read::{is_shortfall, read};
pub use write::{decimal, loss, write};

/// The low four bits of a surface's flags say what it is.
const SURFACE_TYPE_BITS: u32 = 0x0f;
const POLYGON: u32 = 0;
const TRIANGLE_STRIP: u32 = 4;
const SMOOTH: u32 = 0x10;
const TWO_SIDED: u32 = 0x20;
