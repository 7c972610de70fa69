//! What is wrong with a file and where: its name, the line and the cause.

mod diagnostic;
mod location;
mod suggest;
mod text;

pub use diagnostic::{Diagnostic, Diagnostics};
pub use location::SourceLocation;
pub use suggest::{closest, suggestion};
pub use text::Text;
