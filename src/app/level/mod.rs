//! The level that is being played, with the threads that load it, light it and watch its files.

mod background;
mod loader;
mod reloader;

use std::sync::Arc;

use self::reloader::{ReloadResult, Reloader};
use super::console::Log;
use crate::bsp::Progress;
use crate::diag::{Diagnostic, Diagnostics};
use crate::level::{Level, LevelSource};
use crate::vfs::{Cache, Vfs};

pub use background::Background;
pub use loader::LevelLoader;
pub use reloader::ReloadRequest;

/// A level as its files were when it was read.
pub struct OpenedLevel {
    pub source: LevelSource,
    pub files: Vfs,
    pub level: Level,
}

impl OpenedLevel {
    #[cfg(test)]
    pub fn new(source: &LevelSource) -> Result<Self, Diagnostics> {
        Self::load(source, source.open()?, &Progress::default())
    }

    /// `files` are what `source` opens.
    pub fn load(
        source: &LevelSource,
        files: Vfs,
        progress: &Progress,
    ) -> Result<Self, Diagnostics> {
        Ok(Self {
            source: source.pinned(),
            level: Level::load_after(&files, None, progress)?,
            files,
        })
    }
}

pub struct LoadedLevel {
    pub source: LevelSource,
    pub level: Arc<Level>,
    pub reloader: Reloader,
    /// Why the files, as they are now, cannot be loaded.
    pub errors: Vec<Diagnostic>,
    pub cache: Option<Cache>,
    baking: Background,
}

impl LoadedLevel {
    pub fn new(opened: OpenedLevel, cache: Option<Cache>) -> Self {
        Self {
            reloader: Reloader::start(&opened),
            baking: Background::bake(&opened.level, cache.clone()),
            errors: Vec::new(),
            cache,
            source: opened.source,
            level: Arc::new(opened.level),
        }
    }

    /// Takes in what the reloader found. If that changes the level, it gives the old one back.
    pub fn take(&mut self, result: ReloadResult, log: &mut Log) -> Option<Arc<Level>> {
        let shown = std::mem::take(&mut self.errors);
        match result {
            ReloadResult::Same => None,
            ReloadResult::Broken(Diagnostics(errors)) => {
                if errors != shown {
                    log.error(&errors);
                }
                self.errors = errors;
                None
            }
            ReloadResult::Changed(opened) => {
                let level = opened.level;
                log.warn(&Vec::from_iter(level.warnings_since(&self.level).cloned()));
                self.baking = Background::bake(&level, self.cache.clone());
                Some(std::mem::replace(&mut self.level, Arc::new(level)))
            }
        }
    }
}
