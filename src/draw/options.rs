//! The choices of how a frame is made.

use crate::vis::CullMode;
use strum::{Display, EnumMessage, EnumString, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, Default)]
pub struct DrawOptions {
    pub cull: CullMode,
    pub order: DrawOrder,
    /// The level's polygons alone, each in its own colour, on black.
    pub flat: bool,
    /// Polygons that are too near to need a mipmap get calls of their own.
    pub close_ups: bool,
}

/// Both give the same picture.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Display,
    EnumMessage,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum DrawOrder {
    /// Front to back, with the depth test
    #[default]
    Depth,
    /// Back to front, with no depth test
    Painter,
}
