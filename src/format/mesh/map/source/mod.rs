//! A map's text, as entities that hold brushes that hold sides.

mod alignment;
mod layers;
mod parse;
mod tokens;

use super::entity::MapEntity;
use crate::geom::Plane;

pub use alignment::Alignment;
pub use layers::drop_omitted;
pub use parse::parse;

#[derive(Default)]
pub struct MapSource {
    pub entities: Vec<SourceEntity>,
    pub textures: Vec<TextureName>,
}

#[derive(Default)]
pub struct SourceEntity {
    pub entity: MapEntity,
    pub brushes: Vec<SourceBrush>,
}

/// The space that is behind all of its sides.
pub struct SourceBrush {
    pub sides: Vec<BrushSide>,
    pub line: usize,
}

#[derive(Clone, Copy)]
pub struct BrushSide {
    pub plane: Plane,
    /// An index into [`MapSource::textures`].
    pub texture: u32,
    pub alignment: Alignment,
}

pub struct TextureName {
    /// In lower case.
    pub name: String,
    /// Where it is first used.
    pub line: usize,
}
