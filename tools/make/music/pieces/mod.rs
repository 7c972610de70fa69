//! The music of the episode. Every piece has the title's theme, which leaps a fifth and walks back
//! down, each in its own mode and metre.

mod boss;
mod ending;
mod glasshouse;
mod heartwood;
mod pumpworks;
mod seedvault;
mod terraces;
mod title;

use super::score::Score;

/// A file's name, and the function that composes it.
type Piece = (&'static str, fn() -> Score);

pub const ALL: [Piece; 8] = [
    ("title", title::score),
    ("glasshouse", glasshouse::score),
    ("pumpworks", pumpworks::score),
    ("seedvault", seedvault::score),
    ("terraces", terraces::score),
    ("heartwood", heartwood::score),
    ("boss", boss::score),
    ("ending", ending::score),
];
