//! The command line, with one file for each subcommand.
//!
//! Results go to standard output, and warnings and progress to standard error.

mod check;
mod choice;
mod compile;
mod completions;
mod convert;
mod new;
mod output;
mod pack;
mod plan;
mod render;
mod replay;
mod schema;
mod trenchbroom;
mod unpack;
mod usage;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use crate::app::{Launch, Terminal, play};
use crate::diag::{Diagnostic, Diagnostics};
use crate::format::Difficulty;
use crate::format::mesh::MESH_EXTENSIONS;
use crate::level::{EPISODE, Level, LevelSource, compiled};
use crate::platform::show_progress;
use crate::vfs::{Vfs, is_zip, split_extension};

/// A retro first-person shooter that plays any mesh as a level.
///
/// With no command it opens a window and plays. The exit status is 0 on success, warnings
/// included, 1 on bad input and 2 on bad usage.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[command(flatten)]
    play: Play,
}

#[derive(Args)]
struct Play {
    #[arg(help = level_help("The level to play at once"))]
    level: Option<PathBuf>,
    #[command(flatten)]
    extras: Extras,
    /// How hard the game is
    #[arg(long, value_parser = choice::described(difficulty_help), default_value_t)]
    difficulty: Difficulty,
    /// Record the first attempt at the level as a demo
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Watch a demo of the level
    #[arg(long, value_name = "FILE", conflicts_with_all = ["record", "difficulty"])]
    watch: Option<PathBuf>,
}

#[derive(Subcommand)]
enum CliCommand {
    Check(check::Check),
    Compile(compile::Compile),
    Shot(render::ShotCommand),
    Film(render::Film),
    Replay(replay::Replay),
    Bench(render::Bench),
    Convert(convert::Convert),
    New(new::New),
    Pack(pack::Pack),
    Unpack(unpack::Unpack),
    Trenchbroom(trenchbroom::Trenchbroom),
    Schema(schema::Schema),
    Completions(completions::Completions),
}

#[derive(Args)]
struct LevelArguments {
    #[arg(help = level_help("The level"))]
    level: PathBuf,
    #[command(flatten)]
    extras: Extras,
}

/// The files that go with a level.
#[derive(Args)]
struct Extras {
    /// The placement file [default: the .toml file beside the level]
    #[arg(long, value_name = "FILE")]
    placements: Option<PathBuf>,
    /// A folder or .zip file whose levels/ and assets/ override the built-in ones [default: the
    /// level's folder, or its parent if that folder is named levels]
    #[arg(long = "mod", value_name = "MOD")]
    mod_root: Option<PathBuf>,
}

fn level_help(subject: &str) -> String {
    let meshes = MESH_EXTENSIONS.join(", .");
    format!(
        "{subject}: an .{meshes} or .dlv file, a level's name, \
        or a mod's folder or .zip for its first level"
    )
}

fn difficulty_help(difficulty: Difficulty) -> &'static str {
    match difficulty {
        Difficulty::Easy => "You take less damage, and enemies attack less often",
        Difficulty::Normal => "Damage and attacks are as each kind of enemy gives them",
        Difficulty::Hard => "You take more damage, and enemies attack more often",
    }
}

impl LevelArguments {
    fn source(&self) -> Result<LevelSource, Diagnostic> {
        let Extras {
            placements,
            mod_root,
        } = &self.extras;
        let source = LevelSource {
            level: self.level.clone(),
            mod_root: mod_root.clone(),
            placements: placements.clone(),
        };
        if mod_root.is_some() && source.names_a_mod() {
            let cause = "this is a mod itself, and only one is played at a time: leave out --mod";
            return Err(Diagnostic::in_file(self.level.display(), cause));
        }
        source.resolved()
    }

    /// Loads the level and prints its warnings.
    fn load(&self) -> Result<(Level, Vfs), Diagnostics> {
        let (level, files) = load(&self.source()?)?;
        output::warn(&level.warnings);
        Ok((level, files))
    }
}

/// Shows its progress, and leaves the level's warnings to the caller.
fn load(source: &LevelSource) -> Result<(Level, Vfs), Diagnostics> {
    show_progress("loading", |progress| {
        let files = source.open()?;
        Ok((Level::load_after(&files, None, progress)?, files))
    })
}

/// Does what the process's arguments ask.
pub fn run() -> ExitCode {
    let Arguments { command, play } = usage::parse();
    let outcome = match command {
        None => play.run(),
        Some(CliCommand::Check(check)) => check.run(),
        Some(CliCommand::Compile(compile)) => compile.run(),
        Some(CliCommand::Shot(shot)) => shot.run(),
        Some(CliCommand::Film(film)) => film.run(),
        Some(CliCommand::Replay(replay)) => replay.run(),
        Some(CliCommand::Bench(bench)) => bench.run(),
        Some(CliCommand::Convert(convert)) => convert.run(),
        Some(CliCommand::New(new)) => new.run(),
        Some(CliCommand::Pack(pack)) => pack.run(),
        Some(CliCommand::Unpack(unpack)) => unpack.run(),
        Some(CliCommand::Trenchbroom(trenchbroom)) => trenchbroom.run(),
        Some(CliCommand::Schema(schema)) => schema.run(),
        Some(CliCommand::Completions(completions)) => completions.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Diagnostics(problems)) => {
            output::report_fatal(&problems);
            ExitCode::FAILURE
        }
    }
}

impl Play {
    fn run(self) -> Result<(), Diagnostics> {
        if let Some(path) = self.record.as_deref().filter(|path| is_level_file(path)) {
            let cause = "a demo would overwrite this: give --record a file of its own";
            return Err(Diagnostic::in_file(path.display(), cause).into());
        }
        let shows_title = self.level.is_none() && self.extras.placements.is_none();
        let level = LevelArguments {
            level: self.level.unwrap_or(EPISODE[0].into()),
            extras: self.extras,
        };
        play(Launch {
            source: level.source()?,
            shows_title,
            difficulty: self.difficulty,
            record: self.record,
            watch: self.watch,
            terminal: Terminal {
                warn: output::warn,
                error: output::error,
            },
        })
    }
}

/// `deadleaf --record cave.ac` is an easy slip for `deadleaf cave.ac --record run.demo`.
fn is_level_file(path: &Path) -> bool {
    let extension = split_extension(&path.to_string_lossy()).1;
    let is_mesh = MESH_EXTENSIONS.contains(&extension.as_str());
    path.is_file() && (is_mesh || compiled::is_compiled(path) || is_zip(path))
}
