//! What playing comes to on a machine with no display: a few pictures of the level's demo.

use std::sync::Arc;

use glam::UVec2;

use super::offscreen::OffscreenRenderer;
use crate::diag::{Diagnostic, Diagnostics};
use crate::draw::SceneView;
use crate::game::World;
use crate::level::Level;
use crate::light::bake::Quality;
use crate::platform::show_progress;
use crate::script;
use crate::vfs::{Cache, Vfs};

const PICTURES: usize = 6;
const SIZE: UVec2 = UVec2::new(960, 540);

pub fn tour(level: Level, files: &Vfs, demo: Option<script::Script>) -> Result<(), Diagnostics> {
    let demo = match demo {
        Some(demo) => Some(demo),
        None => files
            .companion("demo")?
            .map(|file| script::read(&file.text()))
            .transpose()?,
    };
    let subject = if demo.is_some() {
        "playing the demo"
    } else {
        "drawing the start"
    };
    eprintln!(
        "There is no display, so deadleaf is {subject} of {} off screen.",
        level.name.escape_debug()
    );
    let folder = tempfile::Builder::new().prefix("deadleaf-").tempdir();
    let folder = folder
        .map_err(|error| Diagnostic::in_file(std::env::temp_dir().display(), error))?
        .keep();

    let demo = demo.unwrap_or_default();
    let commands: Vec<_> = demo.commands().collect();
    let mut stretches = commands.chunks(commands.len().div_ceil(PICTURES - 1).max(1));
    let mut world = World::new(&level, &demo.header.setup_for(&level)?);
    if let Some(lighting) = &level.lighting {
        lighting.recall(Cache::usual().as_ref());
        show_progress("light", |progress| {
            lighting.bake(Quality::Draft, None, progress)
        });
    }
    let mut offscreen = OffscreenRenderer::new(Arc::new(level), SIZE)?;
    for number in 0..PICTURES {
        let view = world.player.view();
        offscreen.draw(&SceneView::still(&world, view), None)?;
        offscreen.save(&folder.join(format!("{number:04}.png")))?;
        let Some(stretch) = stretches.next() else {
            break;
        };
        stretch
            .iter()
            .for_each(|command| world.tick(&offscreen.renderer.level, command));
    }
    println!("The pictures are in {}", folder.display());
    Ok(())
}
