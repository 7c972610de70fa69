//! Diagnostics: what is wrong with a file, on which line, with an excerpt and a suggestion.

mod appendix;
mod diagnostic;
mod location;
mod suggest;
mod text;

pub use appendix::{Appendix, Origin};
pub use diagnostic::{Diagnostic, Diagnostics};
pub use location::SourceLocation;
pub use suggest::{closest, suggestion};
pub use text::Text;
