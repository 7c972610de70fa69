//! `deadleaf shot`

use std::path::PathBuf;

use clap::Args;
use glam::UVec2;

use super::{LevelArguments, output};
use crate::app::OffscreenRenderer;
use crate::bsp::Progress;
use crate::diag::{Diagnostics, Text};
use crate::draw::{DrawOptions, DrawOrder, Inspection, Interpolation, Show, Style};
use crate::format::views::{self, View};
use crate::game::World;
use crate::level::Level;
use crate::light::bake::Quality;
use crate::limits;
use crate::vfs::{Cache, File};
use crate::vis::CullMode;

/// Draw pictures of a level with no window, and print what each one cost
#[derive(Args)]
pub struct ShotCommand {
    #[command(flatten)]
    level: LevelArguments,
    /// A file with one `x y z yaw pitch` a line: the eye, in metres and degrees [default: the
    /// view from the start]
    #[arg(long, value_name = "FILE")]
    views: Option<PathBuf>,
    /// Where to put 0000.png, 0001.png and so on
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    picture: Picture,
    /// Draw only the level's polygons, each in its own colour, on black
    #[arg(long)]
    flat: bool,
    /// Wait only for the quick, rough bake of the light
    #[arg(long)]
    draft: bool,
    /// The order in which polygons are drawn
    #[arg(long, value_enum, default_value_t)]
    order: DrawOrder,
    /// Draw the level's structure over the picture
    #[arg(long, value_name = "WHAT", value_enum)]
    show: Option<Show>,
    /// Cull for this view in every picture, and draw its frustum
    #[arg(long, value_name = "X Y Z YAW PITCH", value_parser = parse_view, allow_hyphen_values = true)]
    cull_from: Option<View>,
}

#[derive(Args)]
pub struct Picture {
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "640x360", value_parser = parse_size)]
    pub size: UVec2,
    /// How to leave out what cannot be seen
    #[arg(long, value_name = "MODE", value_enum, default_value_t)]
    pub cull: CullMode,
    #[command(flatten)]
    pub style: Style,
}

impl Picture {
    /// Waits for whatever the culling mode cannot do without, and for light of the quality
    /// `light`. Without one, it takes only the light that is already baked.
    pub fn offscreen(
        &self,
        level: Level,
        light: Option<Quality>,
    ) -> Result<OffscreenRenderer, Diagnostics> {
        let (cache, progress) = (Cache::usual(), Progress::default());
        if self.cull == CullMode::Pvs {
            level.geometry.find_pvs(cache.as_ref(), &progress);
        }
        match (&level.lighting, light) {
            (Some(lighting), Some(quality)) => lighting.bake(quality, cache.as_ref(), &progress),
            (Some(lighting), None) => lighting.recall(cache.as_ref()),
            (None, _) => {}
        }
        let mut offscreen = OffscreenRenderer::new(level, self.size)?;
        offscreen.level_renderer.refresh(self.style);
        Ok(offscreen)
    }
}

impl ShotCommand {
    pub fn run(self) -> Result<(), Diagnostics> {
        let read = |path| views::read(&File::from_disk(path)?.text());
        let views = self.views.as_deref().map(read).transpose()?;
        let (level, _) = self.level.load()?;
        let world = World::new(&level, &Default::default());
        let views = views.unwrap_or(vec![world.player.view()]);
        let options = DrawOptions {
            cull: self.picture.cull,
            order: self.order,
            flat: self.flat,
        };
        let quality = if self.draft {
            Quality::Draft
        } else {
            Quality::Final
        };
        let mut offscreen = self
            .picture
            .offscreen(level, (!self.flat).then_some(quality))?;
        offscreen.inspection = Inspection {
            show: self.show,
            frozen: self.cull_from.map(|view| offscreen.camera(&view)),
        };
        for (number, view) in views.iter().enumerate() {
            offscreen.draw(&Interpolation::still(&world), view, options)?;
            offscreen.save(&self.out.join(format!("{number:04}.png")))?;
            output::json(
                &offscreen
                    .level_renderer
                    .builder
                    .stats(&offscreen.level_renderer.level),
            )?;
        }
        Ok(())
    }
}

fn parse_view(line: &str) -> Result<View, String> {
    match views::read(&Text::decode("view", line.as_bytes())).as_deref() {
        Ok(&[view]) => Ok(view),
        _ => Err("expected five numbers in quotes, such as \"0 1.7 5 90 0\"".into()),
    }
}

fn parse_size(text: &str) -> Result<UVec2, String> {
    let side = |digits: &str| {
        digits
            .parse()
            .ok()
            .filter(|side| (1..=limits::IMAGE_SIDE).contains(side))
    };
    let size = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or_else(|| {
        format!(
            "expected a size such as 640x360, with sides from 1 to {}",
            limits::IMAGE_SIDE
        )
    })
}
