//! Mods as zips: from the menu, by a drop, and on to their ends.

use std::path::PathBuf;

use super::*;
use crate::vfs::{write_atomically, zip_of};

const EXIT: &str = "[player]\nat = [0, 0, 0]\n[[exit]]\nat = [0, 0, -2]\nsize = [2, 2, 1]\n";

impl TestApp {
    /// Puts in the folder of mods a zip whose level `yard` leads to `attic`.
    fn add_zip(&self) -> PathBuf {
        let mesh = ac3d_text(room([-9., 0., -9.], [9., 4., 9.]));
        let files = [
            (
                "mod.toml",
                "title = ' Loft'\nauthor = 'Zoe\u{308}'".to_owned(),
            ),
            ("levels/yard.ac", mesh.clone()),
            ("levels/yard.toml", format!("{EXIT}next = 'attic'")),
            ("levels/attic.ac", mesh),
            ("levels/attic.toml", EXIT.to_owned()),
        ];
        let files = files.map(|(path, text)| (format!("Mine/{path}"), text.into()));
        let path = self.folder.path().join("mods/a.zip");
        write_atomically(&path, &zip_of("", &files.into()).unwrap()).unwrap();
        path
    }

    fn level_name(&mut self) -> &str {
        &self.finish_loading().app.resources.loaded.level.name
    }

    /// With the level that is loaded behind it, which saves loading the first one.
    fn show_title(&mut self) -> &mut Self {
        self.app
            .begin(mode_for(Entrance::Title, &self.app.resources));
        self
    }
}

#[test]
fn a_dropped_zip_is_played_to_its_end_with_saves_and_records() {
    let mut game = TestApp::new();
    game.app.input(&InputEvent::FileDropped(game.add_zip()));
    assert_eq!(game.level_name(), "yard");
    game.tap("F5").walk_to_the_end().choose("Go on");
    assert_eq!(game.level_name(), "attic");
    game.walk_to_the_end();
    game.app.execute(AppCommand::Do(Request::Load(Slot::Quick)));
    assert_eq!(game.level_name(), "yard");

    let context = &game.show_title().app.menu().unwrap().context;
    let won = context
        .levels
        .iter()
        .filter(|(_, records)| !records.is_empty());
    assert_eq!(Vec::from_iter(won.map(|(name, _)| name)), ["attic", "yard"]);
    assert_eq!(game.page().rows[1].value, "Loft");
    game.choose("New game").tap("Return");
    assert_eq!(game.level_name(), "yard");
}

#[test]
fn the_menu_lists_the_folder_of_mods_and_changes_between_them() {
    let mut game = TestApp::new();
    game.show_title().add_zip();
    for path in [
        "mods/cut.zip",
        "mods/._a.zip",
        "mods/notes.txt",
        "mods/Paint/assets/a.png",
    ] {
        write_atomically(&game.folder.path().join(path), b"").unwrap();
    }
    let rows = game.choose("Mods").page().rows;
    let rows = Vec::from_iter(rows.iter().map(|row| (&*row.label, &*row.value)));
    assert_eq!(
        rows[..4],
        [
            ("cut.zip", "Cannot be read"),
            ("Loft", "Zoë"),
            ("Paint", ""),
            ("No mod", "")
        ]
    );
    let notice = game.choose("cut.zip").tap("Return").page().text;
    assert!(notice.contains("not a zip file"), "{notice}");

    game.show_title()
        .choose("Mods")
        .choose("Loft")
        .tap("Return");
    assert_eq!(game.level_name(), "yard");
    game.show_title().choose("Mods").choose("No mod");
    assert_eq!(game.level_name(), "glasshouse");
    assert!(!game.choose("Mods").labels().contains(&"No mod".into()));
}

#[test]
fn a_zip_that_is_replaced_during_play_is_read_again() {
    let mut game = TestApp::new();
    let path = game.add_zip();
    game.app.input(&InputEvent::FileDropped(path.clone()));
    game.finish_loading();
    let files = [
        (
            "levels/yard.ac",
            ac3d_text(room([-9., 0., -9.], [9., 4., 9.])),
        ),
        ("levels/yard.toml", "title = 'Newer'".into()),
    ];
    let files = files.map(|(path, text)| (path.to_owned(), text.into()));
    write_atomically(&path, &zip_of("", &files.into()).unwrap()).unwrap();
    game.wait_until(|app| app.resources.loaded.level.title == "Newer");
}

#[test]
fn the_list_of_mods_outlasts_a_visit_to_the_console() {
    let mut game = TestApp::new();
    game.show_title().add_zip();
    assert_eq!(game.choose("Mods").tap("` `").labels()[0], "Loft");
}
