//! `deadleaf replay`

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};

use super::{LevelArguments, output};
use crate::diag::{Diagnostic, Diagnostics};
use crate::game::{Command, Perception, Setup, State, World};
use crate::level::Level;
use crate::platform::show_progress;
use crate::save::{SaveBody, SavedGame, write_save};
use crate::script::{self, ScriptHeader, Stream};
use crate::vfs::File;

/// Run the simulation from a script, with no window, and print how it ends
#[derive(Args)]
#[command(
    after_help = "A script's line is a number of ticks, at 60 a second, and the buttons held through them: \
    forward back left right run jump crouch use fire. On its first tick a line may also set yaw=DEG, \
    pitch=DEG, weapon=SLOT and at=X,Y,Z, or toggle flight with fly. For example: 120 forward yaw=90"
)]
pub struct Replay {
    #[command(flatten)]
    level: LevelArguments,
    /// A script or a recorded demo; or -, to read standard input and answer each line as it arrives
    script: PathBuf,
    /// Print every tick, not only the last
    #[arg(long)]
    trace: bool,
    /// Add to each row what a player could know: the view, what is in sight, and the room to move
    #[arg(long)]
    senses: bool,
    /// Start from a game that was saved in this level, and not from the script's header
    #[arg(long, value_name = "SAVE")]
    load: Option<PathBuf>,
    /// Save the game after the last tick
    #[arg(long, value_name = "SAVE")]
    save: Option<PathBuf>,
}

/// A game in progress, with all that its save would hold.
struct ReplayState {
    setup: Setup,
    world: World,
    seen: BTreeSet<u32>,
}

impl Replay {
    pub fn run(self) -> Result<(), Diagnostics> {
        if self.script == Path::new("-") {
            return self.converse();
        }
        let script = script::read(&File::from_disk(&self.script)?.text())?;
        let (level, _) = self.level.load()?;
        let mut state = self.begin(&level, &script.header)?;
        if self.trace {
            self.play(&mut state.world, &level, script.commands())?;
        } else {
            show_progress("playing", |progress| {
                progress.begin(script.commands().count());
                for command in script.commands() {
                    state.world.tick(&level, &command);
                    progress.step();
                }
            });
            self.print(&state.world, &level)?;
        }
        Ok(self.finish(&state, &level)?)
    }

    fn converse(&self) -> Result<(), Diagnostics> {
        let (level, _) = self.level.load()?;
        let mut stream = Stream::new("standard input", io::stdin().lock());
        let mut line = stream.next_line()?;
        let mut state = self.begin(&level, stream.header())?;
        while let Some(commands) = line {
            self.play(&mut state.world, &level, commands)?;
            line = stream.next_line()?;
        }
        Ok(self.finish(&state, &level)?)
    }

    fn begin(&self, level: &Level, header: &ScriptHeader) -> Result<ReplayState, Diagnostic> {
        let Some(path) = &self.load else {
            let setup = header.setup_for(level)?;
            let world = World::new(level, &setup);
            return Ok(ReplayState {
                setup,
                world,
                seen: BTreeSet::new(),
            });
        };
        let saved = SavedGame::read(&File::from_disk(path)?.text())?;
        let (world, seen) = saved.restore(level);
        Ok(ReplayState {
            setup: saved.header.setup,
            world,
            seen,
        })
    }

    fn finish(&self, state: &ReplayState, level: &Level) -> Result<(), Diagnostic> {
        let Some(path) = &self.save else {
            return Ok(());
        };
        let body = SaveBody::capture(&state.world, &state.seen, level);
        write_save(
            path,
            &self.level.source()?.pinned(),
            level,
            &state.setup,
            &body,
        )
    }

    fn play(
        &self,
        world: &mut World,
        level: &Level,
        commands: impl Iterator<Item = Command>,
    ) -> Result<(), Diagnostic> {
        for command in commands {
            world.tick(level, &command);
            if self.trace {
                self.print(world, level)?;
            }
        }
        if !self.trace {
            self.print(world, level)?;
        }
        Ok(())
    }

    fn print(&self, world: &World, level: &Level) -> Result<(), Diagnostic> {
        let mut row = row(world, level);
        if self.senses {
            row["senses"] = json!(Perception::of(world, level));
        }
        output::json(&row)
    }
}

fn row(world: &World, level: &Level) -> Value {
    let (player, stats) = (&world.player, world.stats(level));
    let state = match world.state {
        State::Playing => "playing",
        State::Dead => "dead",
        State::Won { .. } => "won",
    };
    json!({
        "tick": world.ticks,
        "feet": player.walker.feet,
        "grounded": player.walker.ground.is_some(),
        "health": player.inventory.health,
        "kills": stats.kills,
        "state": state,
        "armour": player.inventory.armour,
        "weapon": player.inventory.weapon,
        "ammo": player.inventory.ammo,
        "keys": player.inventory.keys,
        "secrets": stats.secrets_found,
    })
}
