//! The light on a level's polygons.

pub mod stand_in;
