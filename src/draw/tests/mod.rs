//! Seeded levels and views, judged by casting rays at every polygon.

mod animation;
mod culling;
mod lamps;
mod ordering;
mod reloading;
mod scenery;
