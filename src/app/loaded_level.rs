//! A level that is loaded for play.

use glam::DVec3;

use super::background::Background;
use super::level_renderer::LevelRenderer;
use super::reloader::Reloader;
use crate::diag::{Diagnostic, Diagnostics};
use crate::format::views::View;
use crate::game::{Player, World};
use crate::level::{Level, LevelSource};
use crate::render::Driver;
use crate::vfs::{Cache, Vfs};

/// A level as its files were when it was read.
pub struct OpenedLevel {
    pub source: LevelSource,
    pub files: Vfs,
    pub level: Level,
}

impl OpenedLevel {
    pub fn new(source: &LevelSource) -> Result<Self, Diagnostics> {
        let files = source.open()?;
        Ok(Self {
            source: source.pinned(),
            level: Level::load(&files)?,
            files,
        })
    }
}

pub struct LoadedLevel {
    pub source: LevelSource,
    pub fingerprint: u64,
    pub level_renderer: LevelRenderer,
    pub reloader: Reloader,
    /// Why the files, as they are now, cannot be loaded.
    pub errors: Vec<Diagnostic>,
    _background: Background,
}

impl LoadedLevel {
    pub fn new(loaded: OpenedLevel, driver: &Driver) -> Self {
        Self {
            reloader: Reloader::start(&loaded),
            errors: Vec::new(),
            source: loaded.source,
            fingerprint: loaded.files.fingerprint(),
            _background: Background::start(&loaded.level, Cache::usual()),
            level_renderer: LevelRenderer::new(loaded.level, driver),
        }
    }

    /// Takes a newer reading of the same level.
    pub fn renew(&mut self, loaded: OpenedLevel, driver: &Driver) {
        self.fingerprint = loaded.files.fingerprint();
        self._background = Background::start(&loaded.level, Cache::usual());
        self.level_renderer = LevelRenderer::new(loaded.level, driver);
    }

    pub fn level(&self) -> &Level {
        &self.level_renderer.level
    }
}

/// The title's camera: it sways about the player's eye, within the room that the player takes up.
pub fn drifting_view(world: &World, seconds: f64) -> View {
    let Player { yaw, .. } = world.player;
    let sway = |reach: f64, period: f64| reach * (seconds * std::f64::consts::TAU / period).sin();
    View {
        eye: world.player.eye() + DVec3::new(sway(0.15, 23.0), sway(0.08, 13.0) - 0.1, 0.0),
        yaw: yaw + sway(16.0, 50.0),
        pitch: 9.0 + sway(3.0, 31.0),
    }
}
