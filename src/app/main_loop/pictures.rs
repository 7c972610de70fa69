//! Draws the pictures that the app has asked for. Each has a target of its own, since what a window
//! holds cannot be read where another window covers it.

use glam::UVec2;

use super::{MainLoop, style_of};
use crate::app::graphics::{FrameSettings, graphics_problem};
use crate::app::storage::write_png;
use crate::diag::Diagnostic;
use crate::draw::{SceneView, Style};
use crate::render::RenderTarget;
use crate::ui::Tone;

/// Pixels.
const THUMBNAIL: UVec2 = UVec2::new(256, 144);

impl MainLoop {
    pub(super) fn take_pictures(&mut self) {
        let level = &self.renderer.level;
        let is_lit = level.lighting.is_none() || level.lightmap().is_some();
        // A save is whole without its picture, so a failure does not interrupt the player.
        if (is_lit || self.app.has_quit)
            && let Err(error) = self.take_thumbnails()
        {
            self.app.resources.log.warn(&[error]);
        }
        if std::mem::take(&mut self.app.resources.pictures.screenshot)
            && let Err(error) = self.take_screenshot()
        {
            self.app.report("No screenshot", error.into());
        }
    }

    fn take_thumbnails(&mut self) -> Result<(), Diagnostic> {
        for (path, view) in std::mem::take(&mut self.app.resources.pictures.thumbnails) {
            let Some(session) = self.app.session() else {
                continue;
            };
            let settings = &self.app.resources.settings;
            let frame = FrameSettings {
                size: THUMBNAIL,
                field_of_view: settings.field_of_view.0.into(),
                style: Style {
                    pixel_size: 1,
                    ..style_of(settings)
                },
                options: Default::default(),
                inspection: Default::default(),
            };
            let scene = SceneView {
                view,
                effects: None,
                ..session.scene(1.0)
            };
            let target = self.target(THUMBNAIL)?;
            self.renderer
                .draw(&scene, &frame, Some(&target), |_, _| ())?;
            write_png(&path, &target.picture())?;
        }
        Ok(())
    }

    fn take_screenshot(&mut self) -> Result<(), Diagnostic> {
        let target = self.target(self.window.size())?;
        // The notice of one screenshot stays out of the next.
        self.app.resources.log.clear_notices(Tone::Reply);
        self.draw_scene(Some(&target))?;
        let resources = &mut self.app.resources;
        let path = resources
            .storage
            .write_screenshot(&resources.loaded.level.name, &target.picture())?;
        resources
            .log
            .announce(Tone::Reply, format!("Saved {}", path.display()));
        Ok(())
    }

    fn target(&self, size: UVec2) -> Result<RenderTarget, Diagnostic> {
        RenderTarget::new(&self.window.driver, size).map_err(graphics_problem)
    }
}
