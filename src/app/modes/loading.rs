//! A level is being read on another thread. Input is dropped, so that an impatient key does nothing
//! in the new level. If the level is refused, whatever is underneath goes on as it was.

use std::thread::JoinHandle;

use super::{FrameInput, Mode};
use crate::app::Resources;
use crate::app::command::{AppCommand, Entrance};
use crate::app::level::OpenedLevel;
use crate::diag::Diagnostics;
use crate::level::LevelSource;
use crate::platform::InputEvent;
use crate::ui::{MenuPage, Overlay};

pub struct LoadingMode {
    /// Until it has finished.
    job: Option<(JoinHandle<Result<OpenedLevel, Diagnostics>>, Entrance)>,
}

impl LoadingMode {
    pub fn start(source: LevelSource, entrance: Entrance) -> Self {
        let thread = std::thread::spawn(move || OpenedLevel::new(&source));
        Self {
            job: Some((thread, entrance)),
        }
    }
}

impl Mode for LoadingMode {
    fn input(&mut self, _: &InputEvent, _: &mut Resources) -> Option<AppCommand> {
        None
    }

    fn frame(&mut self, _: &FrameInput, _: &mut Resources) -> Option<AppCommand> {
        let (thread, entrance) = self.job.take_if(|(thread, _)| thread.is_finished())?;
        let opened = thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        Some(AppCommand::FinishLoading(opened.map(Box::new), entrance))
    }

    fn draw(&self, overlay: &mut Overlay, resources: &Resources) {
        MenuPage::draw_loading(overlay, &resources.loaded.level.catalog);
    }

    fn is_loading(&self) -> bool {
        true
    }

    /// The terminal has been told, and the screen is about to change.
    fn notify(&mut self, _: &'static str, _: String, _: &mut Resources) {}
}
