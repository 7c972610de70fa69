//! Plays the built-in levels, and writes what it pressed to their demos.
//!
//! The bot knows only its route and what `deadleaf replay LEVEL - --senses` tells it. The same
//! level and route give the same demo.

mod bot;
mod fighting;
mod footwork;
mod game;
mod input;
mod route;
mod walking;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use clap::Parser;

use crate::game::{Game, TICKS_PER_SECOND};

type Outcome<T> = Result<T, Box<dyn Error>>;

const ROUTES: &str = "tools/demos/routes";

/// Rewrite levels/NAME.demo by playing along tools/demos/routes/NAME.route
#[derive(Parser)]
#[command(name = "demos", after_help = route::HELP)]
struct Arguments {
    /// The names of the levels [default: every one that has a route]
    levels: Vec<String>,
    /// The project's folder
    #[arg(long, value_name = "DIR", default_value = ".")]
    root: PathBuf,
    /// The deadleaf program [default: a release build, made now]
    #[arg(long, value_name = "FILE")]
    game: Option<PathBuf>,
    /// How many seeds to try before giving up
    #[arg(long, default_value_t = 4)]
    seeds: u64,
    /// Print the time, health, kills and ammunition at each point of the route
    #[arg(long, short)]
    verbose: bool,
}

fn main() -> ExitCode {
    match Arguments::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

impl Arguments {
    fn run(&self) -> Outcome<()> {
        let names = match self.levels[..] {
            [] => levels_with_routes(&self.root.join(ROUTES))?,
            _ => self.levels.clone(),
        };
        let program = self.game.clone().map_or_else(build_game, Ok)?;
        let mut lost = Vec::new();
        for name in names {
            if !self.make_demo(&name, &program)? {
                lost.push(name);
            }
        }
        if !lost.is_empty() {
            return Err(format!("no seed won {}", lost.join(", ")).into());
        }
        Ok(())
    }

    /// Says whether the level was won. If not, its old demo is left as it is.
    fn make_demo(&self, name: &str, program: &Path) -> Outcome<bool> {
        let route = route::read(&self.root.join(ROUTES).join(format!("{name}.route")))?;
        for seed in 0..self.seeds {
            let mut game = Game::start(program, &self.root, name, seed)?;
            let (row, ending) = bot::play(&mut game, &route, self.verbose)?;
            let seconds = row.tick / u64::from(TICKS_PER_SECOND);
            println!("{name}, seed {seed}, after {seconds} s: {ending}; {row}");
            if row.is_won() {
                let path = self.root.join(format!("levels/{name}.demo"));
                fs::write(path, game.demo())?;
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn levels_with_routes(folder: &Path) -> Outcome<Vec<String>> {
    let entries = fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    let mut names = Vec::new();
    for entry in entries {
        let file = entry?.file_name().to_string_lossy().into_owned();
        names.extend(file.strip_suffix(".route").map(str::to_owned));
    }
    names.sort();
    Ok(names)
}

/// Cargo builds the library for an example, but not the program.
fn build_game() -> Outcome<PathBuf> {
    let output = Command::new(env!("CARGO"))
        .args(["build", "--release", "--message-format=json"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .stderr(Stdio::inherit())
        .output()?;
    let executable = |line: &str| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        message["executable"].as_str().map(PathBuf::from)
    };
    let messages = String::from_utf8_lossy(&output.stdout);
    Ok(messages
        .lines()
        .find_map(executable)
        .ok_or("the game does not build")?)
}
