//! The music in `assets/music/`, by name. It is kept as its file has it, and decoded as it plays.

use std::collections::{HashMap, HashSet};

use bytes::Bytes;
use xxhash_rust::xxh3::xxh3_64;

use crate::diag::{Diagnostic, suggestion};
use crate::format::audio::{self, MUSIC_EXTENSIONS};
use crate::vfs::{Vfs, split_extension, stem_in};

const FOLDER: &str = "assets/music";
/// The name that asks for no music.
const SILENCE: &str = "none";

/// Only those that have been asked for.
#[derive(Default)]
pub struct Music {
    /// By lower-case name. `None` is one that is missing or broken.
    tracks: HashMap<String, Option<Track>>,
    /// The lower-case names that the level itself asks for.
    named: HashSet<String>,
}

#[derive(Clone)]
pub struct Track {
    pub bytes: Bytes,
    pub extension: String,
    /// Of the bytes. A track whose hash is the same after a reload goes on playing.
    pub hash: u64,
}

impl Music {
    /// The game plays these whatever the level.
    pub const TITLE: &str = "title";
    pub const ENDING: &str = "ending";

    pub fn track(&self, name: &str) -> Option<&Track> {
        self.tracks.get(&name.to_lowercase())?.as_ref()
    }

    /// Has the tracks of the title screen and the ending.
    pub fn of_screens(files: &Vfs, warnings: &mut Vec<Diagnostic>) -> Self {
        let mut music = Self::default();
        music.load(files, Self::TITLE, warnings);
        music.load(files, Self::ENDING, warnings);
        music
    }

    /// Loads a track that the level names. Gives the message for a name that has no file.
    pub fn expect(
        &mut self,
        files: &Vfs,
        name: &str,
        warnings: &mut Vec<Diagnostic>,
    ) -> Option<String> {
        let key = name.to_lowercase();
        if key == SILENCE || !self.named.insert(key) {
            return None;
        }
        self.load(files, name, warnings);
        path_of(files, name).is_none().then(|| missing(files, name))
    }

    /// Whether the lower-case `path` is that of a track that is played neither in the level nor,
    /// if it `is_last`, after it.
    pub fn is_unused(&self, path: &str, is_last: bool) -> bool {
        let is_played = |name| self.named.contains(name) || (is_last && name == Self::ENDING);
        stem_in(path, FOLDER, &MUSIC_EXTENSIONS).is_some_and(|name| !is_played(name))
    }

    /// A mod's broken file is a warning, and leaves any built-in track of that name in use.
    fn load(&mut self, files: &Vfs, name: &str, warnings: &mut Vec<Diagnostic>) {
        self.tracks.entry(name.to_lowercase()).or_insert_with(|| {
            read(files, name).unwrap_or_else(|problem| {
                warnings.push(problem);
                read(&Vfs::built_in(), name).ok()?
            })
        });
    }
}

fn path_of(files: &Vfs, name: &str) -> Option<String> {
    files.first_of(&MUSIC_EXTENSIONS.map(|extension| format!("{FOLDER}/{name}.{extension}")))
}

fn read(files: &Vfs, name: &str) -> Result<Option<Track>, Diagnostic> {
    let Some(path) = path_of(files, name) else {
        return Ok(None);
    };
    let (file, extension) = (files.read(&path)?, split_extension(&path).1);
    if files.is_in_mod(&path) {
        let problem =
            |cause| Diagnostic::in_file(&file.name, format!("the music is not used: {cause}"));
        audio::check(&file.bytes, &extension).map_err(problem)?;
    }
    Ok(Some(Track {
        hash: xxh3_64(&file.bytes),
        bytes: file.bytes,
        extension,
    }))
}

fn missing(files: &Vfs, name: &str) -> String {
    let known = files.stems_in(FOLDER, &MUSIC_EXTENSIONS);
    let hint = match split_extension(name).0 {
        stem if known.iter().any(|one| one == stem) => format!("leave out the extension: `{stem}`"),
        _ => suggestion(name, &known),
    };
    let extensions = MUSIC_EXTENSIONS.join(", .");
    format!("the music `{name}` is missing; looked for {FOLDER}/{name}.{extensions}; {hint}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::audio::samples::OGG;
    use crate::testing::{ac3d_text, level_from, room};

    #[test]
    fn built_in_music_is_in_stereo_and_starts_at_a_moderate_level() {
        let files = Vfs::built_in();
        let names = files.stems_in(FOLDER, &MUSIC_EXTENSIONS);
        assert!(names.len() >= 8);
        for name in names {
            let track = read(&files, &name).unwrap().unwrap();
            let first_second = |stream: audio::Stream| Vec::from_iter(stream.take(44_100));
            let frames = audio::decode(&track.bytes, &track.extension, first_second).unwrap();
            let peak = frames
                .as_flattened()
                .iter()
                .fold(0.0, |peak, next| next.abs().max(peak));
            assert!((0.1..0.9).contains(&peak), "{name} peaks at {peak}");
            assert!(
                frames
                    .iter()
                    .any(|[left, right]| (left - right).abs() > 0.01),
                "{name}"
            );
        }
    }

    #[test]
    fn a_mod_adds_and_replaces_music_and_each_fault_is_a_warning() {
        let placements = "music = 'Own'\nrelay = [{ music = 'boss' }, { music = 'none' },\n{ music = 'own.ogg' }]";
        let level = level_from(&[
            ("level.ac", ac3d_text(room([0.0; 3], [4.0; 3])).as_bytes()),
            ("level.toml", placements.as_bytes()),
            ("assets/music/own.ogg", OGG),
            ("assets/music/title.ogg", OGG),
            ("assets/music/boss.ogg", &OGG[..100]),
        ]);
        let extension_of = |name| Some(level.catalog.music.track(name)?.extension.as_str());
        assert_eq!(
            ["own", "title", "boss", "ending", "none"].map(extension_of),
            [Some("ogg"), Some("ogg"), Some("xm"), Some("xm"), None]
        );
        let warnings: Vec<_> = level.warnings.iter().map(Diagnostic::to_string).collect();
        assert_eq!(warnings.len(), 2, "{warnings:?}");
        assert!(warnings[0].starts_with("assets/music/boss.ogg: the music is not used"));
        assert!(warnings[1].starts_with("level.toml:3: the music `own.ogg` is missing"));
        assert!(warnings[1].ends_with("leave out the extension: `own`"));
    }
}
