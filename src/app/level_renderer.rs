//! A level that is ready to be drawn, in a window or off screen.

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use glam::UVec2;
use image::{ImageFormat, RgbImage};

use crate::diag::{Diagnostic, Diagnostics};
use crate::draw::{DrawListBuilder, DrawOptions, Inspection, Interpolation, Style};
use crate::format::views::View;
use crate::level::Level;
use crate::light::{Lightmap, stand_in};
use crate::platform::Window;
use crate::render::{Driver, RenderTarget, Renderer};
use crate::vfs::write_atomically;
use crate::vis::Camera;

pub struct LevelRenderer {
    pub level: Level,
    pub builder: DrawListBuilder,
    pub renderer: Renderer,
}

impl LevelRenderer {
    pub fn new(level: Level, driver: &Driver) -> Self {
        let builder = DrawListBuilder::new(&level);
        let renderer = Renderer::new(driver, &builder.buffers, &level.catalog);
        Self {
            level,
            builder,
            renderer,
        }
    }

    /// Catches up with the player's options, and with whatever light has been baked meanwhile.
    pub fn refresh(&mut self, style: Style) {
        self.relight(self.level.lightmap());
        self.renderer.set_style(style, &self.level.catalog);
    }

    /// Until the next `refresh`, a frame costs what it does with baked light, even if there is none.
    pub fn stand_in_for_bake(&mut self) {
        let Level {
            geometry, fixtures, ..
        } = &self.level;
        let stand_in = || stand_in::full_size(&geometry.tree, geometry.prelit, fixtures.len());
        self.relight(self.level.lightmap().or_else(|| stand_in().map(Arc::new)));
    }

    fn relight(&mut self, lightmap: Option<Arc<Lightmap>>) {
        if self.builder.relight(&self.level, lightmap) {
            self.renderer.upload(&self.builder.buffers);
        }
    }
}

/// A stage with no window.
pub struct OffscreenRenderer {
    pub level_renderer: LevelRenderer,
    pub driver: Driver,
    pub inspection: Inspection,
    target: RenderTarget,
}

impl OffscreenRenderer {
    pub fn new(level: Level, size: UVec2) -> Result<Self, Diagnostics> {
        let driver = Window::hidden().map_err(graphics_problem)?.driver;
        let target = RenderTarget::new(&driver, size).map_err(graphics_problem)?;
        Ok(Self {
            level_renderer: LevelRenderer::new(level, &driver),
            driver,
            inspection: Inspection::default(),
            target,
        })
    }

    pub fn draw(
        &mut self,
        interpolation: &Interpolation,
        view: &View,
        options: DrawOptions,
    ) -> Result<(), Diagnostic> {
        self.cull(interpolation, view, options);
        self.render(view, options)
    }

    /// The first half of drawing.
    pub fn cull(&mut self, interpolation: &Interpolation, view: &View, options: DrawOptions) {
        let camera = self.inspection.frozen.unwrap_or(self.camera(view));
        self.level_renderer.builder.cull(
            &self.level_renderer.level,
            interpolation,
            &camera,
            options,
        );
    }

    /// The second half.
    pub fn render(&mut self, view: &View, options: DrawOptions) -> Result<(), Diagnostic> {
        let camera = self.camera(view);
        let LevelRenderer {
            level,
            builder,
            renderer,
        } = &mut self.level_renderer;
        builder.compose(level, &camera, options);
        builder.inspect(level, &camera, &self.inspection);
        renderer
            .draw_to_target(&builder.list, &self.target)
            .map_err(graphics_problem)
    }

    pub fn camera(&self, view: &View) -> Camera {
        Camera::new(view, self.target.size, Camera::USUAL_FIELD)
    }

    /// What was last drawn.
    pub fn picture(&self) -> RgbImage {
        self.target.picture()
    }

    /// Saves what was last drawn as a PNG file.
    pub fn save(&self, path: &Path) -> Result<(), Diagnostic> {
        let mut png = Cursor::new(Vec::new());
        let encoded = self.picture().write_to(&mut png, ImageFormat::Png);
        encoded.map_err(|error| Diagnostic::in_file(path.display(), error))?;
        write_atomically(path, png.get_ref())
    }
}

pub(super) fn graphics_problem(message: String) -> Diagnostic {
    Diagnostic::in_file("graphics", message)
}
