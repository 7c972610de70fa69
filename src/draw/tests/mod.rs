//! Seeded levels and views, judged by casting rays at every polygon.

mod culling;
mod ordering;
mod reloading;
mod scenery;
