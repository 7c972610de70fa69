//! `deadleaf replay`

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::{LevelArguments, output};
use crate::format::{Problem, Refusal, script};
use crate::game::{State, World};
use crate::level::{File, Level};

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
    /// A script or a recorded demo
    script: PathBuf,
    /// Print every tick, not only the last
    #[arg(long)]
    trace: bool,
}

impl Replay {
    pub fn run(self) -> Result<(), Refusal> {
        let script = script::read(&File::from_disk(&self.script)?.text())?;
        let (level, _) = self.level.load()?;
        let mut world = World::new(&level, &script.setup);
        for command in script.commands() {
            world.tick(&level, &command);
            if self.trace {
                print(&world, &level)?;
            }
        }
        if !self.trace {
            print(&world, &level)?;
        }
        Ok(())
    }
}

fn print(world: &World, level: &Level) -> Result<(), Problem> {
    let (player, tally) = (&world.player, world.tally(level));
    let state = match world.state {
        State::Playing => "playing",
        State::Dead => "dead",
        State::Won { .. } => "won",
    };
    output::json(&json!({
        "tick": world.ticks,
        "feet": player.walker.feet,
        "grounded": player.walker.ground.is_some(),
        "health": player.inventory.health,
        "kills": tally.kills,
        "state": state,
        "armour": player.inventory.armour,
        "weapon": player.inventory.weapon,
        "ammo": player.inventory.ammo,
        "keys": player.inventory.keys,
        "secrets": tally.secrets_found,
    }))
}
