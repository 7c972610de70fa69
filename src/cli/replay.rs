//! `deadleaf replay`

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};

use super::{LevelArguments, output};
use crate::diag::{Diagnostic, Diagnostics};
use crate::game::{Command, Perception, State, World};
use crate::level::Level;
use crate::script::{self, Stream};
use crate::vfs::File;

/// Run the simulation from a script, with no window, and print how it ends
#[derive(Args)]
#[command(
    after_help = "A script's line is a number of ticks, at 60 a second, and the buttons held through them: \
    forward back left right run jump use fire. On its first tick a line may also set yaw=DEG, \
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
}

impl Replay {
    pub fn run(self) -> Result<(), Diagnostics> {
        if self.script == Path::new("-") {
            return self.converse();
        }
        let script = script::read(&File::from_disk(&self.script)?.text())?;
        let (level, _) = self.level.load()?;
        let mut world = World::new(&level, &script.setup);
        Ok(self.play(&mut world, &level, script.commands())?)
    }

    fn converse(&self) -> Result<(), Diagnostics> {
        let (level, _) = self.level.load()?;
        let mut stream = Stream::new("standard input", io::stdin().lock());
        let mut world = None;
        while let Some(commands) = stream.next_line()? {
            let world = world.get_or_insert_with(|| World::new(&level, stream.setup()));
            self.play(world, &level, commands)?;
        }
        Ok(())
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
