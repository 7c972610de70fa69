//! The closing text, and then the credits.

use super::{FrameInput, Mode};
use crate::app::Resources;
use crate::app::command::{AppCommand, Request};
use crate::app::menu::{CLICK, LEAVING, SELECTING};
use crate::audio::Soundtrack;
use crate::platform::InputEvent;
use crate::ui::{Credits, EndingPage, Overlay, Tone};

/// Seconds at the start of the credits in which a press that was meant for the text does nothing.
const GRACE: f32 = 0.5;

pub struct EndingMode {
    /// Those that are left, the last first.
    pages: Vec<EndingPage>,
    credits: Credits,
    /// Since the page or the credits began.
    seconds: f32,
    /// A game has ended, so there is nothing to go back to.
    leads_to_title: bool,
}

impl EndingMode {
    pub fn after_game(text: &str) -> Self {
        Self {
            pages: EndingPage::split(text).into_iter().rev().collect(),
            leads_to_title: true,
            ..Self::credits()
        }
    }

    pub fn credits() -> Self {
        Self {
            pages: Vec::new(),
            credits: credits(),
            seconds: 0.0,
            leads_to_title: false,
        }
    }
}

fn credits() -> Credits {
    let names = |names: &[&str]| names.iter().map(ToString::to_string).collect();
    Credits {
        sections: vec![
            (
                "Code, levels, art, sound and music",
                names(&["The deadleaf authors"]),
            ),
            ("Made with", names(&["Rust", "SDL", "OpenGL"])),
            ("With thanks to the authors of", libraries()),
        ],
        farewell: "Thank you for playing",
    }
}

/// From the manifest, so that none is forgotten.
fn libraries() -> Vec<String> {
    let manifest = include_str!("../../../Cargo.toml").parse::<toml::Table>();
    let manifest = manifest.unwrap_or_default();
    let crates = manifest.get("dependencies").and_then(toml::Value::as_table);
    crates
        .into_iter()
        .flat_map(toml::Table::keys)
        .cloned()
        .collect()
}

impl Mode for EndingMode {
    fn input(&mut self, event: &InputEvent, _: &mut Resources) -> Option<AppCommand> {
        let button = event.pressed()?;
        if !(SELECTING.contains(&button) || LEAVING.contains(&button) || button == CLICK) {
            return None;
        }
        match self.pages.last() {
            Some(page) if self.seconds < page.duration() => self.seconds = page.duration(),
            Some(_) => {
                self.pages.pop();
                self.seconds = 0.0;
            }
            None if !self.leads_to_title => return Some(AppCommand::Back),
            None if self.seconds < GRACE => {}
            None => return Some(AppCommand::Ask(Request::ShowTitle)),
        }
        None
    }

    fn frame(&mut self, frame: &FrameInput, _: &mut Resources) -> Option<AppCommand> {
        self.seconds += frame.elapsed.as_secs_f32();
        None
    }

    fn draw(&self, overlay: &mut Overlay, resources: &Resources) {
        let hint = if resources.uses_pad {
            "A goes on"
        } else {
            "Enter goes on"
        };
        let catalog = &resources.loaded.level.catalog;
        match self.pages.last() {
            Some(page) => page.draw(overlay, self.seconds, hint),
            None => self.credits.draw(overlay, catalog, self.seconds, hint),
        }
    }

    fn hides_weapon(&self) -> bool {
        true
    }

    fn soundtrack(&self) -> Option<Soundtrack> {
        Some(Soundtrack::Ending)
    }

    fn notify(&mut self, heading: &'static str, text: String, resources: &mut Resources) {
        resources
            .log
            .announce(Tone::Error, format!("{heading}: {text}"));
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_credits_name_the_libraries() {
        let libraries = super::libraries();
        assert!(
            ["glam", "sdl2", "serde"]
                .iter()
                .all(|name| libraries.iter().any(|own| own == name))
        );
    }
}
