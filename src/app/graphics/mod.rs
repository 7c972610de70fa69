//! The one way from a scene to pixels, which play, `shot`, `film` and `bench` all take.

mod offscreen;
mod tour;

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::UVec2;

use crate::diag::Diagnostic;
use crate::draw::{DrawListBuilder, DrawOptions, Inspection, SceneView, Style};
use crate::format::views::View;
use crate::level::Level;
use crate::light::Lightmap;
use crate::render::{Driver, RenderTarget, Renderer};
use crate::vis::Camera;

pub use offscreen::OffscreenRenderer;
pub use tour::tour;

/// One level, with everything that is derived from it for drawing. They are made together and
/// replaced together, so none can belong to another level.
pub struct LevelRenderer {
    pub level: Arc<Level>,
    pub builder: DrawListBuilder,
    renderer: Renderer,
}

/// How a frame is to be drawn.
#[derive(Clone, Copy)]
pub struct FrameSettings {
    /// Pixels.
    pub size: UVec2,
    /// Degrees across a 4:3 picture.
    pub field_of_view: f64,
    pub style: Style,
    pub options: DrawOptions,
    pub inspection: Inspection,
}

impl FrameSettings {
    fn camera_at(&self, view: &View) -> Camera {
        let scene_pixels = |side: u32| side.div_ceil(self.style.pixel_size).max(1);
        Camera {
            resolution: self.size.map(scene_pixels),
            ..Camera::new(view, self.size, self.field_of_view)
        }
    }
}

impl LevelRenderer {
    pub fn new(level: Arc<Level>, driver: &Driver) -> Self {
        let builder = DrawListBuilder::new(&level);
        let renderer = Renderer::new(driver, &builder.buffers, &level.catalog);
        Self {
            level,
            builder,
            renderer,
        }
    }

    pub fn relight(&mut self, lightmap: Option<Arc<Lightmap>>) {
        if self.builder.relight(&self.level, lightmap) {
            self.renderer.upload(&self.builder.buffers);
        }
    }

    /// Draws into `target`, or else the window. `add_overlay` may add to the finished draw list.
    /// Gives the time that culling took.
    pub fn draw(
        &mut self,
        scene: &SceneView,
        settings: &FrameSettings,
        target: Option<&RenderTarget>,
        add_overlay: impl FnOnce(&mut DrawListBuilder, &Camera),
    ) -> Result<Duration, Diagnostic> {
        let Self {
            level,
            builder,
            renderer,
        } = self;
        let camera_at = |view: &View| settings.camera_at(view);
        let (camera, frozen) = (
            camera_at(&scene.view),
            settings.inspection.frozen.as_ref().map(camera_at),
        );
        let start = Instant::now();
        builder.cull(level, scene, &frozen.unwrap_or(camera), settings.options);
        let culling_time = start.elapsed();
        builder.compose(level, scene, &camera, settings.options);
        builder.inspect(level, &camera, settings.inspection.show, frozen.as_ref());
        add_overlay(builder, &camera);
        renderer.set_style(settings.style, &level.catalog);
        let drawn = match target {
            Some(target) => renderer.draw_to_target(&builder.list, target),
            None => renderer.draw_to_window(&builder.list, settings.size),
        };
        drawn.map(|()| culling_time).map_err(graphics_problem)
    }
}

pub fn graphics_problem(message: String) -> Diagnostic {
    Diagnostic::in_file("graphics", message)
}
