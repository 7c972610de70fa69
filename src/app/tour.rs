//! What playing comes to on a machine with no display: a few pictures of the level's demo.

use glam::UVec2;

use super::Studio;
use crate::bsp::Progress;
use crate::format::{Problem, Refusal, script};
use crate::game::World;
use crate::level::{Cache, Files, Level};
use crate::light::Quality;
use crate::view::{Moment, Options};

const PICTURES: usize = 6;
const SIZE: UVec2 = UVec2::new(960, 540);

pub fn tour(level: Level, files: &Files, demo: Option<script::Script>) -> Result<(), Refusal> {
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
        .map_err(|error| Problem::in_file(std::env::temp_dir().display(), error))?
        .keep();

    let demo = demo.unwrap_or_default();
    let commands: Vec<_> = demo.commands().collect();
    let mut stretches = commands.chunks(commands.len().div_ceil(PICTURES - 1).max(1));
    let mut world = World::new(&level, &demo.setup);
    if let Some(lighting) = &level.lighting {
        lighting.recall(Cache::usual().as_ref());
        lighting.bake(Quality::Draft, None, &Progress::default());
    }
    let mut studio = Studio::new(level, SIZE)?;
    for number in 0..PICTURES {
        let view = world.player.view();
        studio.draw(&Moment::still(&world), &view, Options::default())?;
        studio.save(&folder.join(format!("{number:04}.png")))?;
        let Some(stretch) = stretches.next() else {
            break;
        };
        stretch
            .iter()
            .for_each(|command| world.tick(&studio.stage.level, command));
    }
    println!("The pictures are in {}", folder.display());
    Ok(())
}
