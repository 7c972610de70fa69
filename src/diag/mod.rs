//! Diagnostics: what is wrong with a file, on which line, with an excerpt and a suggestion.

mod appendix;
mod diagnostic;
mod location;
mod phrases;
mod suggest;
mod text;

pub use appendix::{Appendix, Origin};
pub use diagnostic::{Diagnostic, Diagnostics};
pub use location::SourceLocation;
pub use phrases::{short_list, too_new};
pub use suggest::{MOST_COMPARED, closest, suggestion};
pub use text::Text;
