//! The sounds in `assets/sounds/`, by name. Each is decoded when it is first played.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use bytes::Bytes;

use crate::diag::Diagnostic;
use crate::format::audio::{self, Clip, SOUND_EXTENSIONS};
use crate::vfs::{Vfs, split_extension, stem_in};

const FOLDER: &str = "assets/sounds";
/// Those that may be played though no level or kind names them.
const UNASKED: &str = "break climb death door_close door_open door_swing draw dry_fire explosion \
    hit hurt jump land lift locked menu_move menu_select push ricochet secret splash splat step \
    switch teleport";

/// The default has only the built-in sounds.
pub struct Sounds {
    /// By lower-case name.
    recordings: HashMap<String, Recording>,
}

#[derive(Default)]
struct Recording {
    /// A mod's file. A built-in one is not read until it is wanted.
    own: Option<Bytes>,
    /// A level or a kind has named it.
    is_named: bool,
    clip: OnceLock<Option<Arc<Clip>>>,
}

impl Default for Sounds {
    fn default() -> Self {
        let names = Vfs::built_in().stems_in(FOLDER, &["wav"]).into_iter();
        Self {
            recordings: names.map(|name| (name, Recording::default())).collect(),
        }
    }
}

impl Sounds {
    /// A mod's broken sound is a warning, and leaves any built-in one of that name in use.
    pub fn load(files: &Vfs, warnings: &mut Vec<Diagnostic>) -> Self {
        let mut sounds = Self::default();
        for name in files.stems_in(FOLDER, &SOUND_EXTENSIONS) {
            let paths = SOUND_EXTENSIONS.map(|extension| format!("{FOLDER}/{name}.{extension}"));
            let Some(path) = files.first_of(&paths).filter(|path| files.is_in_mod(path)) else {
                continue;
            };
            match read_own(files, &path) {
                Ok(recording) => _ = sounds.recordings.insert(name, recording),
                Err(problem) => warnings.push(problem),
            }
        }
        sounds
    }

    pub fn clip(&self, name: &str) -> Option<Arc<Clip>> {
        let recording = self.recordings.get(&name.to_lowercase())?;
        let decode = || {
            let bytes = match &recording.own {
                Some(bytes) => bytes.clone(),
                None => Vfs::built_in().read(&built_in_path(name)).ok()?.bytes,
            };
            audio::read_clip(&bytes).ok().map(Arc::new)
        };
        recording.clip.get_or_init(decode).clone()
    }

    /// Notes that it may be played. Gives the message for a name that has no sound.
    pub fn expect(&mut self, name: &str) -> Option<String> {
        let Some(recording) = self.recordings.get_mut(&name.to_lowercase()) else {
            return Some(format!(
                "the sound `{name}` is missing; looked for {FOLDER}/{name}.wav and .ogg"
            ));
        };
        recording.is_named = true;
        None
    }

    /// Whether the lower-case `path` is that of a sound that nothing would play.
    pub fn is_unused(&self, path: &str) -> bool {
        stem_in(path, FOLDER, &SOUND_EXTENSIONS).is_some_and(|name| {
            let is_named = self.recordings.get(name).is_some_and(|one| one.is_named);
            !is_named && !UNASKED.split(' ').any(|unasked| unasked == name)
        })
    }
}

fn built_in_path(name: &str) -> String {
    format!("{FOLDER}/{name}.wav")
}

fn read_own(files: &Vfs, path: &str) -> Result<Recording, Diagnostic> {
    let file = files.read(path)?;
    audio::check(&file.bytes, &split_extension(path).1).map_err(|cause| {
        Diagnostic::in_file(&file.name, format!("the sound is not used: {cause}"))
    })?;
    Ok(Recording {
        own: Some(file.bytes),
        ..Recording::default()
    })
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::*;
    use crate::testing::{ac3d_text, level_from, room};

    #[test]
    fn built_in_sounds_are_audible_and_end_without_a_click() {
        let sounds = Sounds::default();
        assert!(sounds.recordings.len() >= 40);
        for name in sounds.recordings.keys() {
            let samples = &sounds.clip(name).unwrap().samples;
            let peak = samples.iter().fold(0.0, |peak, next| next.abs().max(peak));
            assert!((0.1..0.99).contains(&peak), "{name} peaks at {peak}");
            let seam = (samples[0] - samples[samples.len() - 1]).abs();
            assert!(seam < 0.06, "{name} jumps by {seam}");
        }
    }

    #[test]
    fn every_sound_that_the_code_names_counts_as_used() {
        let sounds = Sounds::default();
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let players = ["game", "app/menu", "audio", "level/entities"];
        let mut paths = Vec::from(players.map(|folder| source.join(folder)));
        while let Some(path) = paths.pop() {
            if path.file_stem().unwrap() == "tests" {
                continue;
            }
            let inside = fs::read_dir(&path).into_iter().flatten();
            paths.extend(inside.map(|entry| entry.unwrap().path()));
            let code = fs::read_to_string(&path).unwrap_or_default();
            let code = code.split("mod tests {").next().unwrap();
            for name in sounds.recordings.keys() {
                let is_in_code = code.contains(&format!("\"{name}\""));
                let is_unused = sounds.is_unused(&built_in_path(name));
                assert!(!(is_in_code && is_unused), "{name} in {}", path.display());
            }
        }
    }

    #[test]
    fn a_mod_adds_and_replaces_sounds_and_a_broken_one_is_a_warning() {
        let own = audio::tests::wav(&[[0.5; 2]; 100]);
        let level = level_from(&[
            ("level.ac", ac3d_text(room([0.0; 3], [4.0; 3])).as_bytes()),
            ("assets/sounds/step.wav", &own),
            ("assets/sounds/owl.wav", &own),
            ("assets/sounds/land.ogg", audio::samples::OGG),
            ("assets/sounds/jump.wav", b"ID3"),
        ]);
        let rate_of = |name| level.catalog.sounds.clip(name).map(|clip| clip.rate);
        assert_eq!(
            ["step", "Owl", "jump", "lark"].map(rate_of),
            [Some(8000), Some(8000), Some(22_050), None]
        );
        assert_eq!(
            level.catalog.sounds.clip("land").unwrap().samples.len(),
            4410
        );
        let warnings: Vec<_> = level.warnings.iter().map(Diagnostic::to_string).collect();
        assert_eq!(
            warnings,
            ["assets/sounds/jump.wav: the sound is not used: it is neither a WAV nor an Ogg file"]
        );
    }
}
