//! Runs the program in a temporary folder, away from the user's files and screen.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use image::{RgbImage, RgbaImage};
use serde_json::Value;
use tempfile::TempDir;

/// Each is pointed at a folder of its own name in the sandbox.
const FOLDER_VARIABLES: [&str; 8] = [
    "HOME",
    "XDG_CACHE_HOME",
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "XDG_RUNTIME_DIR",
    "TMPDIR",
    "TMP",
    "TEMP",
];
/// Windows and macOS do not go by the XDG variables. These give the same folders on every system.
const GAME_FOLDERS: [(&str, &str); 3] = [
    ("DEADLEAF_CACHE_HOME", "XDG_CACHE_HOME"),
    ("DEADLEAF_CONFIG_HOME", "XDG_CONFIG_HOME"),
    ("DEADLEAF_DATA_HOME", "XDG_DATA_HOME"),
];
const DISPLAY_VARIABLES: [&str; 3] = ["DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"];

pub struct Sandbox {
    folder: TempDir,
}

impl Sandbox {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        for name in FOLDER_VARIABLES {
            fs::create_dir(folder.path().join(name)).unwrap();
        }
        Self { folder }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// The name's extension chooses the format.
    pub fn write_image(&self, name: &str, image: &RgbaImage) {
        image.save(self.path(name)).unwrap();
    }

    /// The program, ready to start in this folder. `arguments` are separated by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_deadleaf"));
        command.args(arguments.split_whitespace());
        command.current_dir(self.folder.path());
        for name in FOLDER_VARIABLES {
            command.env(name, self.path(name));
        }
        for (name, folder) in GAME_FOLDERS {
            command.env(name, self.path(folder));
        }
        for name in DISPLAY_VARIABLES {
            command.env_remove(name);
        }
        // Tests get the same pictures whatever graphics card the machine has.
        command.env("LIBGL_ALWAYS_SOFTWARE", "1");
        // Sound goes to a file, and never to the speakers of whoever runs the tests.
        command
            .env("SDL_AUDIODRIVER", "disk")
            .env("SDL_DISKAUDIOFILE", self.path("sound.raw"));
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    /// Runs `shot` with `arguments`, and gives a picture and its tally for each line of `views`.
    #[track_caller]
    pub fn shots(&self, arguments: &str, views: &str) -> Vec<(RgbImage, Value)> {
        self.write("views.txt", views);
        let out = TempDir::new_in(self.folder.path()).unwrap();
        let mut command = self.command(&format!("shot {arguments} --views views.txt --out"));
        let tallies = Outcome::of(command.arg(out.path())).rows();
        assert_eq!(tallies.len(), views.lines().count());
        let open = |number| image::open(out.path().join(format!("{number:04}.png"))).unwrap();
        let pictures = (0..tallies.len()).map(|number| open(number).into_rgb8());
        pictures.zip(tallies).collect()
    }

    #[track_caller]
    pub fn shot(&self, arguments: &str, view: &str) -> RgbImage {
        self.shots(arguments, view).remove(0).0
    }
}

#[derive(Debug)]
pub struct Outcome {
    /// None if a signal ended the program.
    code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command
            .output()
            .unwrap_or_else(|error| panic!("{command:?}: {error}"));
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self
    }

    /// Checks that standard error holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in {self:#?}");
        self
    }

    /// The JSON on each line that a successful run printed.
    #[track_caller]
    pub fn rows(self) -> Vec<Value> {
        let stdout = self.exits(0).stdout;
        let parse = |line| serde_json::from_str(line).expect(line);
        stdout.lines().map(parse).collect()
    }

    /// The only line of JSON that a successful run printed.
    #[track_caller]
    pub fn json(self) -> Value {
        let [row] = self.rows().try_into().expect("one line of JSON");
        row
    }
}
