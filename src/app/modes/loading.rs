//! A level is being read on another thread. Input is dropped, so that an impatient key does nothing
//! in the new level. If the level is refused, whatever is underneath goes on as it was.

use super::{FrameInput, Mode};
use crate::app::Resources;
use crate::app::command::{AppCommand, Entrance};
use crate::app::level::{LevelLoader, OpenedLevel};
use crate::level::LevelSource;
use crate::platform::InputEvent;
use crate::ui::Overlay;

pub struct LoadingMode {
    /// Until it has finished.
    job: Option<(LevelLoader, Entrance)>,
}

impl LoadingMode {
    pub fn start(source: LevelSource, entrance: Entrance) -> Self {
        let load = move |progress: &_| OpenedLevel::load(&source, source.open()?, progress);
        Self {
            job: Some((LevelLoader::start(load), entrance)),
        }
    }
}

impl Mode for LoadingMode {
    fn input(&mut self, _: &InputEvent, _: &mut Resources) -> Option<AppCommand> {
        None
    }

    fn frame(&mut self, _: &FrameInput, _: &mut Resources) -> Option<AppCommand> {
        let (loader, entrance) = self.job.take_if(|(loader, _)| loader.is_finished())?;
        Some(AppCommand::FinishLoading(
            loader.wait().map(Box::new),
            entrance,
        ))
    }

    fn draw(&self, overlay: &mut Overlay, resources: &Resources) {
        if let Some((loader, _)) = &self.job {
            loader
                .progress()
                .draw_page(overlay, &resources.loaded.level.catalog);
        }
    }

    fn is_loading(&self) -> bool {
        true
    }

    /// The terminal has been told, and the screen is about to change.
    fn notify(&mut self, _: &'static str, _: String, _: &mut Resources) {}
}
