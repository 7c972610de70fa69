//! What outlives any one mode.

use std::path::Path;

use super::console::{Log, Prompt, Terminal};
use super::haptics::Haptics;
use super::inspector::Inspector;
use super::level::{LoadedLevel, ReloadRequest};
use super::storage::{Storage, WantedPictures};
use crate::audio::Audio;
use crate::diag::{Diagnostic, Diagnostics};
use crate::editor::Editor;
use crate::format::Difficulty;
use crate::format::settings::Settings;
use crate::level::LevelSource;
use crate::ui::Overlay;

/// The size of the console's text, as a share of the HUD's.
const SMALL_PRINT: f64 = 0.7;

/// What every mode may use.
pub struct Resources {
    /// The level that the game was started with, among whose neighbours new games are found.
    pub home: LevelSource,
    pub loaded: LoadedLevel,
    /// It keeps its work from when it is first opened until the level is left.
    pub editor: Option<Editor>,
    pub inspector: Inspector,
    pub settings: Settings,
    /// The one that was last chosen.
    pub difficulty: Difficulty,
    pub storage: Storage,
    pub pictures: WantedPictures,
    pub audio: Audio,
    pub haptics: Haptics,
    /// The last button that was pressed is a gamepad's.
    pub uses_pad: bool,
    pub log: Log,
    pub prompt: Prompt,
}

impl Resources {
    pub fn new(loaded: LoadedLevel, storage: Storage, audio: Audio, terminal: Terminal) -> Self {
        let mut log = Log::new(terminal);
        log.reply("`help` lists the commands, and Tab completes them.");
        log.warn(&loaded.level.warnings);
        Self {
            home: loaded.source.clone(),
            loaded,
            editor: None,
            inspector: Inspector::default(),
            settings: Settings::default(),
            difficulty: Difficulty::default(),
            storage,
            pictures: WantedPictures::default(),
            audio,
            haptics: Haptics::default(),
            uses_pad: false,
            log,
            prompt: Prompt::default(),
        }
    }

    /// The overlay at the size that the log is written in.
    pub fn small_print<'a>(&self, overlay: &'a mut Overlay) -> Overlay<'a> {
        overlay.magnified(SMALL_PRINT * self.settings.hud_scale.factor())
    }

    /// A file that the player has named, with the mod that is in use.
    pub fn source_at(&self, path: &Path) -> LevelSource {
        LevelSource {
            level: path.into(),
            mod_root: self.home.mod_root.clone(),
            placements: None,
        }
    }

    pub fn has_unsaved_edits(&self) -> bool {
        self.editor.as_ref().and_then(Editor::unsaved).is_some()
    }

    /// Has the level read again with the unsaved placements, or without if there are none.
    pub fn show_edits(&self) {
        let draft = self.editor.as_ref().and_then(Editor::unsaved);
        self.loaded.reloader.read(ReloadRequest {
            source: self.loaded.source.clone(),
            draft: draft.map(str::to_owned),
        });
    }

    pub fn save_edits(&mut self) -> Result<(), Diagnostics> {
        let Some(editor) = &mut self.editor else {
            return Ok(());
        };
        let folder = self.storage.folder.clone().unwrap_or_default();
        let spare = folder
            .join("placements")
            .join(format!("{}.toml", self.loaded.level.name));
        if let Some(path) = editor.save(&spare)? {
            // The screen may be about to go, so the terminal is told too.
            self.log
                .warn(&[Diagnostic::in_file("editor", &editor.note)]);
            self.loaded.source.placements = Some(path);
        }
        self.show_edits();
        Ok(())
    }

    /// Lets the editor take in what has changed on disk.
    pub fn refresh_editor(&mut self) {
        if let Some(editor) = &mut self.editor
            && let Ok(files) = self.loaded.source.open()
        {
            // A broken file is the reloader's to report.
            let _ = editor.follow(&files, &self.loaded.level);
        }
    }
}
