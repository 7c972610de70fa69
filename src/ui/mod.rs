//! The HUD, menus, automap, console, ending, editor panels, progress bar and error banner: state
//! goes in, and rectangles and text come out.

mod automap;
mod card;
mod console_panel;
pub mod editor;
mod ending;
mod error_band;
mod hud;
mod key_symbol;
mod menu_page;
mod overlay;
mod progress_bar;

pub use automap::Automap;
pub use card::Card;
pub use console_panel::{ConsolePanel, LogLine, Notices, Tone};
pub use ending::{Credits, EndingPage};
pub use error_band::ErrorBand;
pub use hud::{Hud, draw_boss, draw_status};
pub use menu_page::{MenuPage, Row};
pub use overlay::Overlay;
pub use progress_bar::ProgressBar;

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// Minutes and seconds.
pub fn clock_time(seconds: f64) -> String {
    let whole = seconds as u64;
    format!("{}:{:02}", whole / 60, whole % 60)
}
