//! Writes a demo while it is played, so that a crash loses only its last moment.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::Script;
use super::header::header_text;
use crate::diag::Diagnostic;
use crate::game::{Command, Setup};
use crate::vfs::write_atomically;

/// Half a second.
const TICKS_PER_WRITE: u32 = 30;

pub struct DemoRecorder {
    path: PathBuf,
    file: fs::File,
    unwritten: Script,
    unwritten_ticks: u32,
}

impl DemoRecorder {
    pub fn create(path: &Path, setup: &Setup) -> Result<Self, Diagnostic> {
        write_atomically(path, header_text(setup).as_bytes())?;
        let file = fs::File::options().append(true).open(path);
        Ok(Self {
            file: file.map_err(|error| Diagnostic::in_file(path.display(), error))?,
            path: path.to_owned(),
            unwritten: Script::default(),
            unwritten_ticks: 0,
        })
    }

    pub fn push(&mut self, command: Command) -> Result<(), Diagnostic> {
        self.unwritten.push(command);
        self.unwritten_ticks += 1;
        if self.unwritten_ticks < TICKS_PER_WRITE {
            return Ok(());
        }
        self.write()
    }

    /// Whole lines go in one write, so the file is a valid demo between any two.
    fn write(&mut self) -> Result<(), Diagnostic> {
        self.unwritten_ticks = 0;
        let written = self.file.write_all(self.unwritten.take_lines().as_bytes());
        written.map_err(|error| {
            Diagnostic::in_file(self.path.display(), format!("cannot write: {error}"))
        })
    }
}

impl Drop for DemoRecorder {
    fn drop(&mut self) {
        // A failure here loses under half a second, and there is nobody left to tell.
        let _ = self.write();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script;
    use crate::vfs::File;

    #[test]
    fn a_recording_that_is_never_closed_lacks_only_its_last_moment() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run.demo");
        let read_back = || script::read(&File::from_disk(&path).unwrap().text()).unwrap();
        let commands = (0..100).map(|tick| Command {
            fire: tick % 7 < 3,
            ..Command::default()
        });
        let mut recorder = DemoRecorder::create(&path, &Setup::default()).unwrap();
        commands
            .clone()
            .for_each(|command| recorder.push(command).unwrap());
        assert!(read_back().commands().eq(commands.clone().take(90)));
        drop(recorder);
        assert!(read_back().commands().eq(commands));
    }
}
