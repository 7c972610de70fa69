//! A level that is ready to be drawn, in a window or off screen.

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use glam::UVec2;
use image::{ImageFormat, RgbImage};

use crate::format::views::View;
use crate::format::{Problem, Refusal};
use crate::level::Level;
use crate::level::saving::write_atomically;
use crate::light::{Lightmap, stand_in};
use crate::platform::Window;
use crate::render::{Driver, Renderer, Target};
use crate::view::{Camera, Inspection, Moment, Options, Style, Viewer};

pub struct Stage {
    pub level: Level,
    pub viewer: Viewer,
    pub renderer: Renderer,
}

impl Stage {
    pub fn new(level: Level, driver: &Driver) -> Self {
        let viewer = Viewer::new(&level);
        let renderer = Renderer::new(driver, &viewer.stock, &level.catalog);
        Self {
            level,
            viewer,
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
        if self.viewer.relight(&self.level, lightmap) {
            self.renderer.restock(&self.viewer.stock);
        }
    }
}

/// A stage with no window.
pub struct Studio {
    pub stage: Stage,
    pub driver: Driver,
    pub inspection: Inspection,
    target: Target,
}

impl Studio {
    pub fn new(level: Level, size: UVec2) -> Result<Self, Refusal> {
        let driver = Window::hidden().map_err(graphics_problem)?.driver;
        let target = Target::new(&driver, size).map_err(graphics_problem)?;
        Ok(Self {
            stage: Stage::new(level, &driver),
            driver,
            inspection: Inspection::default(),
            target,
        })
    }

    pub fn draw(&mut self, moment: &Moment, view: &View, options: Options) -> Result<(), Problem> {
        self.cull(moment, view, options);
        self.render(view, options)
    }

    /// The first half of drawing.
    pub fn cull(&mut self, moment: &Moment, view: &View, options: Options) {
        let camera = self.inspection.frozen.unwrap_or(self.camera(view));
        self.stage
            .viewer
            .cull(&self.stage.level, moment, &camera, options);
    }

    /// The second half.
    pub fn render(&mut self, view: &View, options: Options) -> Result<(), Problem> {
        let camera = self.camera(view);
        let Stage {
            level,
            viewer,
            renderer,
        } = &mut self.stage;
        viewer.compose(level, &camera, options);
        viewer.inspect(level, &camera, &self.inspection);
        renderer
            .draw_to_target(&viewer.list, &self.target)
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
    pub fn save(&self, path: &Path) -> Result<(), Problem> {
        let mut png = Cursor::new(Vec::new());
        let encoded = self.picture().write_to(&mut png, ImageFormat::Png);
        encoded.map_err(|error| Problem::in_file(path.display(), error))?;
        write_atomically(path, png.get_ref())
    }
}

pub(super) fn graphics_problem(message: String) -> Problem {
    Problem::in_file("graphics", message)
}
