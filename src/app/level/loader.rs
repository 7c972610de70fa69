//! Reads a level on a thread of its own, so that the window can show how far it has got.

use std::sync::Arc;
use std::thread::JoinHandle;

use super::OpenedLevel;
use crate::bsp::Progress;
use crate::diag::Diagnostics;
use crate::ui::ProgressBar;

type LoadResult = Result<OpenedLevel, Diagnostics>;

pub struct LevelLoader {
    thread: JoinHandle<LoadResult>,
    progress: Arc<Progress>,
}

impl LevelLoader {
    pub fn start(load: impl FnOnce(&Progress) -> LoadResult + Send + 'static) -> Self {
        let progress = Arc::<Progress>::default();
        let shared = Arc::clone(&progress);
        Self {
            thread: std::thread::spawn(move || load(&shared)),
            progress,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    pub fn progress(&self) -> ProgressBar {
        ProgressBar::new("Loading", self.progress.steps())
    }

    pub fn wait(self) -> LoadResult {
        let joined = self.thread.join();
        joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
