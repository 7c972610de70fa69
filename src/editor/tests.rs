use std::fs;

use tempfile::TempDir;

use super::*;
use crate::level::LevelSource;
use crate::testing::{ac3d_text, room};

const FILE: &str = "# Mine\r\n[[prop]]\r\nkind = 'crate'\r\nat = [0, 0, -3]\r\n";

struct TestEditor {
    folder: TempDir,
    source: LevelSource,
    level: Level,
    editor: Editor,
}

impl TestEditor {
    /// It looks down at the crate.
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let mesh = ac3d_text(room([-6.0, 0.0, -6.0], [6.0, 4.0, 6.0]));
        fs::write(folder.path().join("a.ac"), mesh).unwrap();
        fs::write(folder.path().join("a.toml"), FILE).unwrap();
        let path = folder.path().join("a.ac");
        Self::of(path, folder)
    }

    fn of(level: PathBuf, folder: TempDir) -> Self {
        let source = LevelSource {
            level,
            ..LevelSource::default()
        };
        let files = source.open().unwrap();
        let view = View {
            eye: DVec3::new(0.1, 3.0, 0.1),
            yaw: 0.0,
            pitch: -45.0,
        };
        let level = Level::load(&files).unwrap();
        Self {
            editor: Editor::new(&files, &level, view).unwrap(),
            level,
            source,
            folder,
        }
    }

    fn obey(&mut self, verbs: &[Verb]) {
        for &verb in verbs {
            self.editor.obey(verb, &self.level).unwrap();
        }
    }

    fn selected(&self) -> &EditorEntity {
        self.editor.draft.selected().unwrap()
    }

    fn save(&mut self) -> Option<PathBuf> {
        self.editor
            .save(&self.folder.path().join("spare.toml"))
            .unwrap()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }
}

#[test]
fn everything_in_the_palette_makes_a_level_that_loads() {
    let mut bench = TestEditor::new();
    let mut count = 1;
    for _ in 0..5 {
        for _ in 0..bench.editor.palette.group().entities.len() {
            bench.obey(&[Verb::Place, Verb::Turn(15.0), Verb::Scroll(1)]);
            count += 1;
        }
        bench.obey(&[Verb::NextGroup]);
    }
    assert_eq!(bench.editor.draft.now.entities.len(), count);
    assert_eq!(bench.save(), None);
    let level = Level::load(&bench.source.open().unwrap()).unwrap();
    assert!(level.entities.of(EntityType::Enemy).count() >= 3 && level.start.yaw == 15.0);
    assert!(level.entities.of(EntityType::Sound).count() >= 40);
    assert!(bench.read("a.toml").starts_with(FILE));
}

#[test]
fn things_snap_to_the_grid_and_the_floor() {
    let mut bench = TestEditor::new();
    bench.editor.view.pitch = 0.0;
    bench.obey(&[Verb::Place]);
    assert_eq!(bench.selected().at, DVec3::new(0.0, 0.0, -5.5));
    bench.obey(&[
        Verb::ToggleFloor,
        Verb::NextGrid,
        Verb::NextGrid,
        Verb::NextGrid,
        Verb::Place,
    ]);
    assert_eq!(
        bench.selected().pose(&bench.level).at.with_z(0.0),
        DVec3::new(0.1, 3.0, 0.0)
    );
}

#[test]
fn each_change_to_the_selection_is_undone_and_redone() {
    let mut bench = TestEditor::new();
    bench.obey(&[Verb::Select]);
    bench.editor.view.yaw = 90.0;
    bench.obey(&[
        Verb::Grab,
        Verb::Place,
        Verb::Nudge(DVec3::NEG_Z),
        Verb::Nudge(DVec3::Y),
    ]);
    assert_eq!(
        bench.selected().pose(&bench.level).at,
        DVec3::new(-3.25, 0.25, 0.0)
    );
    bench.obey(&[Verb::Turn(-15.0), Verb::Duplicate, Verb::Place]);
    assert_eq!(
        (bench.selected().entry.index, bench.selected().yaw),
        (1, 345.0)
    );
    bench.obey(&[Verb::Delete]);
    assert_eq!(bench.editor.draft.now.entities.len(), 1);

    let last = bench.editor.unsaved().unwrap().to_owned();
    bench.obey(&[Verb::Undo; 6]);
    assert_eq!(bench.editor.unsaved(), None);
    bench.obey(&[Verb::Redo; 6]);
    assert_eq!(bench.editor.unsaved(), Some(last.as_str()));
}

#[test]
fn nothing_is_selected_through_a_wall() {
    let mut bench = TestEditor::new();
    let hidden = "[[prop]]\nkind = 'crate'\nat = [0, 2.5, -9]";
    fs::write(bench.folder.path().join("a.toml"), hidden).unwrap();
    bench
        .editor
        .follow(&bench.source.open().unwrap(), &bench.level)
        .unwrap();
    bench.editor.view.pitch = 0.0;
    assert_eq!(bench.editor.aimed_at(&bench.level), None);
    bench.editor.view.eye.z = -7.0;
    assert!(bench.editor.aimed_at(&bench.level).is_some());
}

#[test]
fn a_change_made_outside_is_never_overwritten() {
    let mut bench = TestEditor::new();
    bench.obey(&[Verb::Place]);
    fs::write(bench.folder.path().join("a.toml"), "# Theirs").unwrap();
    bench
        .editor
        .follow(&bench.source.open().unwrap(), &bench.level)
        .unwrap();
    assert!(bench.save().unwrap().ends_with("a-2.toml"));
    assert_eq!(bench.read("a.toml"), "# Theirs");
    assert_eq!(bench.read("a-2.toml").matches("[[prop]]").count(), 2);
}

#[test]
fn a_built_in_level_is_saved_to_a_file_of_its_own() {
    let mut bench = TestEditor::of("shed".into(), TempDir::new().unwrap());
    bench.obey(&[Verb::Place]);
    bench.source.placements = bench.save();
    assert!(bench.editor.note.contains("spare.toml"));
    let level = Level::load(&bench.source.open().unwrap()).unwrap();
    assert_eq!(
        level.entities.objects().count(),
        bench.level.entities.objects().count() + 1
    );
}

#[test]
fn changes_to_a_thing_in_the_mesh_are_overrides() {
    let folder = TempDir::new().unwrap();
    let marker = |z: i32| format!("OBJECT group\nname \"@prop.crate\"\nloc 0 0 {z}\nkids 0\n");
    let mesh = ac3d_text(room([-6.0, 0.0, -6.0], [6.0, 4.0, 6.0])) + &marker(4) + &marker(-3);
    fs::write(folder.path().join("a.ac"), mesh).unwrap();
    let mut bench = TestEditor::of(folder.path().join("a.ac"), folder);
    bench.obey(&[Verb::Select, Verb::Turn(15.0), Verb::Turn(15.0)]);
    let turned = "[[prop]]\nobject = \"@prop.crate#2\"\nyaw = 30\n";
    assert_eq!(bench.editor.unsaved().unwrap().trim_start(), turned);
    assert_eq!((bench.selected().at.z, bench.selected().yaw), (-3.0, 30.0));

    bench.obey(&[Verb::Delete]);
    bench.save();
    assert_eq!(
        bench.read("a.toml").trim_start(),
        format!("{turned}omit = true\n")
    );
    let level = Level::load(&bench.source.open().unwrap()).unwrap();
    let left: Vec<_> = level
        .entities
        .iter()
        .map(|(_, prop)| prop.pose.at.z)
        .collect();
    assert_eq!(left, [4.0]);
}
