//! `deadleaf film`

use std::path::PathBuf;

use clap::Args;
use image::buffer::ConvertBuffer;
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, Frame, ImageResult};

use super::picture::Picture;
use crate::app::{OffscreenRenderer, Session};
use crate::bsp::Progress;
use crate::cli::LevelArguments;
use crate::diag::{Diagnostic, Diagnostics};
use crate::draw::{Comfort, SceneView};
use crate::game::{Command, TICKS_PER_SECOND, ticks_in};
use crate::light::bake::Quality;
use crate::platform::show_progress;
use crate::script;
use crate::vfs::{File, write_atomically};

/// Ticks from one frame to the next: ten frames a second, which a GIF's hundredths can hold exactly.
const TICKS_PER_FRAME: usize = 6;
/// From 1 to 30: how roughly each frame's 256 colours are chosen.
const ROUGHNESS: i32 = 10;

/// Film a stretch of a demo as an animated GIF, with no window
#[derive(Args)]
pub struct Film {
    #[command(flatten)]
    level: LevelArguments,
    /// A script or a recorded demo
    script: PathBuf,
    /// The file to write
    #[arg(short, long, value_name = "OUT.gif")]
    output: PathBuf,
    /// When the film starts
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0)]
    from: f64,
    /// How long it lasts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..=60))]
    seconds: u32,
    #[command(flatten)]
    picture: Picture,
}

impl Film {
    pub fn run(self) -> Result<(), Diagnostics> {
        let script = script::read(&File::from_disk(&self.script)?.text())?;
        let (level, _) = self.level.load()?;
        let first_tick = ticks_in(self.from) as usize;
        if script.commands().nth(first_tick).is_none() {
            return Err(Diagnostic::in_file(
                self.script.display(),
                "it is over before the film starts",
            )
            .into());
        }
        let mut session = Session::new(&level, script.header.setup_for(&level)?);
        session.effects.comfort = Comfort::ALL_ON;
        let first = session.scene(1.0);
        let mut offscreen = self
            .picture
            .lit_offscreen(level.into(), Quality::Final, &first)?;
        let last_tick = first_tick + ticks_in(self.seconds.into()) as usize;
        let commands: Vec<Command> = script.commands().take(last_tick).collect();
        let frames = show_progress("filming", |progress| {
            film(
                &mut offscreen,
                &mut session,
                &commands,
                first_tick,
                progress,
            )
        })?;
        let gif = show_progress("encoding", |progress| encode(frames, progress))
            .map_err(|error| Diagnostic::in_file(self.output.display(), error))?;
        Ok(write_atomically(&self.output, &gif)?)
    }
}

/// Plays all of `commands`, and draws from `first_tick` on.
fn film(
    offscreen: &mut OffscreenRenderer,
    session: &mut Session,
    commands: &[Command],
    first_tick: usize,
    progress: &Progress,
) -> Result<Vec<Frame>, Diagnostic> {
    let delay = Delay::from_numer_denom_ms(1000 * TICKS_PER_FRAME as u32, TICKS_PER_SECOND as u32);
    let mut frames = Vec::new();
    progress.begin(commands.len());
    for (tick, command) in commands.iter().enumerate() {
        session.tick(&offscreen.renderer.level, command);
        if tick >= first_tick && (tick - first_tick).is_multiple_of(TICKS_PER_FRAME) {
            let scene = SceneView {
                view: session.world.player.view(),
                ..session.scene(1.0)
            };
            offscreen.draw(&scene, None)?;
            frames.push(Frame::from_parts(
                offscreen.picture().convert(),
                0,
                0,
                delay,
            ));
        }
        progress.step();
    }
    Ok(frames)
}

fn encode(frames: Vec<Frame>, progress: &Progress) -> ImageResult<Vec<u8>> {
    let mut gif = Vec::new();
    let mut encoder = GifEncoder::new_with_speed(&mut gif, ROUGHNESS);
    encoder.set_repeat(Repeat::Infinite)?;
    progress.begin(frames.len());
    for frame in frames {
        encoder.encode_frame(frame)?;
        progress.step();
    }
    drop(encoder);
    Ok(gif)
}
