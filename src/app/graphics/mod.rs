//! The one way from a scene to pixels, which play, `shot`, `film` and `bench` all take.

mod offscreen;
mod preparation;
mod tour;

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::UVec2;

use self::preparation::Preparation;
use crate::assets::Catalog;
use crate::diag::Diagnostic;
use crate::draw::{
    DrawList, DrawListBuilder, DrawOptions, Inspection, Relit, SceneView, Style, draw_states,
};
use crate::format::views::View;
use crate::level::Level;
use crate::light::Lightmap;
use crate::render::{Destination, RenderTarget, Renderer};
use crate::ui::{Overlay, ProgressBar};
use crate::vis::Camera;

pub use offscreen::OffscreenRenderer;
pub use tour::tour;

/// One level, with everything that is derived from it for drawing. They are made together and
/// replaced together, so none can belong to another level.
pub struct LevelRenderer {
    pub level: Arc<Level>,
    pub builder: DrawListBuilder,
    /// `None` until [`Self::prepare`] is called. Without it, each thing is made when first drawn.
    preparation: Option<Preparation>,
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
            is_multisampled: self.style.samples > 1,
            ..Camera::new(view, self.size, self.field_of_view)
        }
    }
}

impl LevelRenderer {
    pub fn new(level: Arc<Level>, mut renderer: Renderer) -> Self {
        Self {
            builder: upload_level(&level, &mut renderer),
            level,
            preparation: None,
            renderer,
        }
    }

    /// Keeps the shaders, and the textures that the two levels share.
    pub fn set_level(&mut self, level: Arc<Level>) {
        self.builder = upload_level(&level, &mut self.renderer);
        (self.level, self.preparation) = (level, None);
    }

    /// Spends about `allowance` on making ready to draw in `style`, in a window of `size` pixels.
    pub fn prepare(
        &mut self,
        style: Style,
        size: UVec2,
        allowance: Duration,
    ) -> Result<(), Diagnostic> {
        let (level, renderer) = (&self.level, &mut self.renderer);
        renderer.set_style(style);
        self.preparation.take_if(|known| known.style != style);
        let preparation = self.preparation.get_or_insert_with(|| {
            let states = draw_states(level, &self.builder.buffers, renderer.wants_close_ups());
            Preparation::new(&level.catalog, states, style)
        });
        preparation
            .advance(
                renderer,
                &level.catalog,
                Destination::Window(size),
                allowance,
            )
            .map_err(graphics_problem)
    }

    /// `None` if no preparation is under way.
    pub fn progress(&self) -> Option<ProgressBar> {
        self.preparation.as_ref()?.progress()
    }

    pub fn relight(&mut self, lightmap: Option<Arc<Lightmap>>) {
        let buffers = &mut self.builder.buffers;
        match buffers.relight(&self.level, lightmap) {
            Relit::Nothing => {}
            Relit::Texels => self.renderer.upload_light(buffers),
            Relit::Vertices => self.renderer.upload(buffers),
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
            ..
        } = self;
        renderer.set_style(settings.style);
        let options = DrawOptions {
            close_ups: renderer.wants_close_ups(),
            ..settings.options
        };
        let camera_at = |view: &View| settings.camera_at(view);
        let (camera, frozen) = (
            camera_at(&scene.view),
            settings.inspection.frozen.as_ref().map(camera_at),
        );
        let start = Instant::now();
        builder.cull(level, scene, &frozen.unwrap_or(camera), options);
        let culling_time = start.elapsed();
        let remixed = builder.remix(level, &camera);
        renderer.upload_remixed(&builder.buffers, &remixed);
        builder.compose(level, scene, &camera, options);
        builder.inspect(level, &camera, settings.inspection.show, frozen.as_ref());
        add_overlay(builder, &camera);
        let destination = target.map_or(Destination::Window(settings.size), Destination::Target);
        let drawn = renderer.draw(&builder.list, &level.catalog, destination);
        drawn.map(|()| culling_time).map_err(graphics_problem)
    }

    pub fn draw_without_scene(
        &mut self,
        size: UVec2,
        draw: impl FnOnce(&mut Overlay),
    ) -> Result<(), Diagnostic> {
        draw_without_scene(&mut self.renderer, &self.level.catalog, size, draw)
    }
}

fn upload_level(level: &Level, renderer: &mut Renderer) -> DrawListBuilder {
    let builder = DrawListBuilder::new(level);
    let diagonal = level.tree().bounds().size().length();
    let reach = level
        .fog
        .map_or(diagonal, |fog| diagonal.min(fog.distance.0));
    renderer.set_level(&builder.buffers, &level.catalog, reach);
    builder
}

/// Draws an overlay on black, in a window of `size` pixels.
pub fn draw_without_scene(
    renderer: &mut Renderer,
    catalog: &Catalog,
    size: UVec2,
    draw: impl FnOnce(&mut Overlay),
) -> Result<(), Diagnostic> {
    let mut list = DrawList::default();
    draw(&mut Overlay::new(&mut list, catalog, size));
    let drawn = renderer.draw(&list, catalog, Destination::Window(size));
    drawn.map_err(graphics_problem)
}

pub fn graphics_problem(message: String) -> Diagnostic {
    Diagnostic::in_file("graphics", message)
}
