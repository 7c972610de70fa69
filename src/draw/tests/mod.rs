//! Seeded levels and views, judged by casting rays at every polygon.

mod culling;
mod lamps;
mod ordering;
mod reloading;
mod scenery;
