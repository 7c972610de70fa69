//! Draws pictures with no window.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use glam::UVec2;
use image::RgbImage;

use super::{FrameSettings, LevelRenderer, graphics_problem};
use crate::app::session::Session;
use crate::app::storage::write_png;
use crate::diag::{Diagnostic, Diagnostics};
use crate::draw::{DrawOptions, FrameStats, Inspection, SceneView, Style};
use crate::format::settings::Settings;
use crate::level::Level;
use crate::platform::Window;
use crate::render::{Driver, RenderTarget, Renderer};
use crate::ui::Overlay;
use crate::vis::Camera;

pub struct OffscreenRenderer {
    pub renderer: LevelRenderer,
    pub driver: Driver,
    pub settings: FrameSettings,
    target: RenderTarget,
}

impl OffscreenRenderer {
    pub fn new(level: Arc<Level>, size: UVec2) -> Result<Self, Diagnostics> {
        let driver = Window::hidden().map_err(graphics_problem)?.driver;
        let settings = FrameSettings {
            size,
            field_of_view: Camera::USUAL_FIELD,
            style: Style::default(),
            options: DrawOptions::default(),
            inspection: Inspection::default(),
        };
        Ok(Self {
            target: RenderTarget::new(&driver, size).map_err(graphics_problem)?,
            renderer: LevelRenderer::new(level, Renderer::new(&driver)),
            driver,
            settings,
        })
    }

    /// With the HUD of `session`, if one is given. Gives the time that culling took.
    pub fn draw(
        &mut self,
        scene: &SceneView,
        session: Option<&Session>,
    ) -> Result<Duration, Diagnostic> {
        let (level, size) = (Arc::clone(&self.renderer.level), self.settings.size);
        self.renderer
            .draw(scene, &self.settings, Some(&self.target), |builder, _| {
                if let Some(session) = session {
                    let mut overlay = Overlay::new(&mut builder.list, &level.catalog, size);
                    session.draw_hud(&mut overlay, &level, &scene.view, &Settings::default());
                }
            })
    }

    /// What the last frame cost.
    pub fn stats(&self) -> FrameStats {
        self.renderer.builder.stats(&self.renderer.level)
    }

    /// What was last drawn.
    pub fn picture(&self) -> RgbImage {
        self.target.picture()
    }

    /// Saves what was last drawn as a PNG file.
    pub fn save(&self, path: &Path) -> Result<(), Diagnostic> {
        write_png(path, &self.picture())
    }
}
