//! What each of Quake's classes does, said in the keys of our own tables.

pub mod actors;
pub mod doors;
pub mod lamps;
pub mod plats;
pub mod triggers;
pub mod world;
