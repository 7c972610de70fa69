//! The HUD, menus, automap, editor panels, progress bar and error banner: state goes in, and
//! rectangles and text come out.

mod automap;
mod editor_overlay;
mod error_band;
mod hud;
mod menu_page;
mod overlay;
mod progress_bar;

pub use automap::Automap;
pub use editor_overlay::{EditorOverlay, Marker, MarkerRole};
pub use error_band::ErrorBand;
pub use hud::Hud;
pub use menu_page::{MenuPage, Row};
pub use overlay::Overlay;
pub use progress_bar::ProgressBar;
