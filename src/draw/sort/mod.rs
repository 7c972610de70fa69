//! Puts what is visible in drawing order, in as few calls as possible.

mod merge;
mod object_bsp;
mod opaque;
mod order;
mod smoke;
pub mod translucent;

pub use merge::CallMerger;
pub use opaque::Batches;
pub use smoke::Smoke;
