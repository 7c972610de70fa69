//! `deadleaf shot`

use std::path::PathBuf;

use clap::Args;

use super::picture::Picture;
use crate::cli::choice::choice;
use crate::cli::{LevelArguments, output};
use crate::diag::{Diagnostics, Text};
use crate::draw::{DrawOrder, Inspection, SceneView, Show};
use crate::format::views::{self, View};
use crate::game::World;
use crate::light::bake::Quality;
use crate::platform::show_progress;
use crate::vfs::File;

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
    #[arg(long, value_parser = choice::<DrawOrder>(), default_value_t)]
    order: DrawOrder,
    /// Draw the level's structure over the picture
    #[arg(long, value_name = "WHAT", value_parser = choice::<Show>())]
    show: Option<Show>,
    /// Cull for this view in every picture, and draw its frustum
    #[arg(long, value_name = "X Y Z YAW PITCH", value_parser = parse_view, allow_hyphen_values = true)]
    cull_from: Option<View>,
}

impl ShotCommand {
    pub fn run(self) -> Result<(), Diagnostics> {
        let read = |path| views::read(&File::from_disk(path)?.text());
        let views = self.views.as_deref().map(read).transpose()?;
        let (level, _) = self.level.load()?;
        if self.show == Some(Show::Portals) {
            show_progress("portals", |_| level.geometry.find_portals());
        }
        let world = World::new(&level, &Default::default());
        let views = views.unwrap_or(vec![world.player.view()]);

        let quality = if self.draft {
            Quality::Draft
        } else {
            Quality::Final
        };
        let first = SceneView::still(&world, views.first().copied().unwrap_or_default());
        let mut offscreen = match self.flat {
            true => self.picture.offscreen(level.into())?,
            false => self.picture.lit_offscreen(level.into(), quality, &first)?,
        };
        let settings = &mut offscreen.settings;
        (settings.options.order, settings.options.flat) = (self.order, self.flat);
        settings.inspection = Inspection {
            show: self.show,
            frozen: self.cull_from,
        };
        for (number, &view) in views.iter().enumerate() {
            show_progress("drawing", |_| {
                offscreen.draw(&SceneView::still(&world, view), None)?;
                offscreen.save(&self.out.join(format!("{number:04}.png")))
            })?;
            output::json(&offscreen.stats())?;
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
