mod keys;
mod pointing;
mod saving;
mod user;

use std::collections::HashSet;
use std::fs;

use tempfile::TempDir;

use super::*;
use crate::level::LevelSource;
use crate::platform::InputEvent;
use crate::testing::{ac3d_text, room};

pub use user::User;

struct TestEditor {
    folder: TempDir,
    source: LevelSource,
    editor: Editor,
    held: HashSet<String>,
}

impl User for TestEditor {
    fn send(&mut self, event: InputEvent) {
        let held = Modifiers::new(|key| self.held.contains(key));
        self.editor.input(&event, held);
        if let InputEvent::Button { name, is_down, .. } = event {
            match is_down {
                true => self.held.insert(name),
                false => self.held.remove(&name),
            };
        }
        self.editor.fly(&Command::default(), 0.0);
    }

    fn editor(&self) -> &Editor {
        &self.editor
    }
}

impl TestEditor {
    /// It has the pointer and an empty hand, and looks down into a room from its south end.
    fn new(placements: &str) -> Self {
        Self::with_objects("", placements)
    }

    /// `objects` are added to the AC3D file.
    fn with_objects(objects: &str, placements: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("a.ac");
        let mesh = ac3d_text(room([-6.0, 0.0, -6.0], [6.0, 6.0, 6.0]));
        fs::write(&path, mesh + objects).unwrap();
        fs::write(path.with_extension("toml"), placements).unwrap();
        Self::of(path, folder)
    }

    fn of(level: PathBuf, folder: TempDir) -> Self {
        let source = LevelSource {
            level,
            ..LevelSource::default()
        };
        let files = source.open().unwrap();
        let view = View {
            eye: DVec3::new(0.1, 3.0, 5.5),
            yaw: 0.0,
            pitch: -20.0,
        };
        let level = Arc::new(Level::load(&files).unwrap());
        let mut user = Self {
            editor: Editor::new(&files, &level, view).unwrap(),
            source,
            folder,
            held: HashSet::new(),
        };
        user.press("M").press("Escape");
        user
    }

    fn text(&self) -> &str {
        &self.editor.draft.now.text
    }

    /// Of the selection, as the panel shows it.
    fn value(&self, key: &str) -> String {
        form::shared_value(&self.editor.selection(), key).unwrap()
    }

    fn save(&mut self) -> Option<PathBuf> {
        let spare = self.folder.path().join("spare.toml");
        self.editor.save(&spare).unwrap()
    }

    fn saved_level(&mut self) -> Level {
        self.source.placements = self.save().or(self.source.placements.take());
        Level::load(&self.source.open().unwrap()).unwrap()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    fn reread(&mut self) {
        let (files, level) = (self.source.open().unwrap(), self.editor.draft.level.clone());
        self.editor.follow(&files, &level).unwrap();
    }
}
