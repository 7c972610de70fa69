//! The machines. Each has an outline of its own, to be known from across a room.

mod gardener;
mod grunt;
mod mower;
mod pruner;
mod sprayer;
mod warden;
mod wasp;

pub const ALL: &[super::Model] = &[
    ("grunt", grunt::grunt),
    ("mower", mower::mower),
    ("wasp", wasp::wasp),
    ("sprayer", sprayer::sprayer),
    ("warden", warden::warden),
    ("pruner", pruner::pruner),
    ("gardener", gardener::gardener),
];
