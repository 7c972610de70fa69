//! `deadleaf replay`

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::{LevelArguments, output};
use crate::format::{Problem, Refusal, script};
use crate::game::World;
use crate::level::File;

/// Run the simulation from a script, with no window, and print how it ends
#[derive(Args)]
#[command(
    after_help = "A script's line is a number of ticks, at 60 a second, and the buttons held through them: \
    forward back left right run jump use fire. On its first tick a line may also set yaw=DEG, \
    pitch=DEG and at=X,Y,Z, or toggle flight with fly. For example: 120 forward yaw=90"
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
        let mut world = World::new(&level);
        for command in script.commands() {
            world.tick(&level, &command);
            if self.trace {
                print(&world)?;
            }
        }
        if !self.trace {
            print(&world)?;
        }
        Ok(())
    }
}

fn print(world: &World) -> Result<(), Problem> {
    let player = &world.player;
    output::json(&json!({
        "tick": world.ticks,
        "feet": player.walker.feet,
        "grounded": player.walker.ground.is_some(),
        "health": player.health,
        "kills": world.enemies.iter().filter(|enemy| enemy.health <= 0).count(),
        "state": if player.health > 0 { "playing" } else { "dead" },
    }))
}
