//! Saves, records and the ending.

use std::path::Path;

use super::*;
use crate::format::Difficulty;

const START: &str = "[player]\nat = [0, 0, 0]\n";
const EXIT: &str = "[[exit]]\nat = [0, 0, -4]\nsize = [8, 3, 1]\n";

impl TestApp {
    fn save_names(&self) -> Vec<String> {
        let mut names = Vec::from_iter(
            self.app
                .resources
                .storage
                .saves()
                .iter()
                .map(|save| save.name()),
        );
        names.sort();
        names
    }

    fn best_seconds(&self) -> Option<f64> {
        let Resources {
            storage, loaded, ..
        } = &self.app.resources;
        let record = storage
            .records()
            .unwrap()
            .get(&storage::record_name(&loaded.source), Difficulty::Normal);
        Some(record?.seconds)
    }
}

#[test]
fn a_gamepad_alone_saves_names_replaces_loads_and_deletes() {
    let mut game = TestApp::under_way();
    let new_save = "Pad_Start Pad_Down Pad_A Pad_A";
    game.tap(new_save).tap("Pad_A");
    game.tap(new_save)
        .tap("Pad_Down Pad_Down Pad_Right Pad_Up Pad_Up Pad_Right Pad_Left Pad_A");
    assert_eq!(game.save_names(), ["Autosave", "B9", "hall"]);

    game.button("S", true).frames(10).button("S", false);
    let saved_at = game.world().player.walker.feet;
    game.tap("Pad_Start Pad_Down Pad_A")
        .choose("B9")
        .tap("Pad_A");
    assert_eq!(game.save_names(), ["Autosave", "B9", "hall"]);
    game.tap("Pad_Start").choose("Load game").choose("Autosave");
    assert!(!game.has_key());
    game.tap("Pad_Start").choose("Load game").choose("B9");
    assert_eq!(game.world().player.walker.feet, saved_at);

    game.tap("Pad_Start").choose("Load game");
    let doomed = game.selected();
    assert_eq!(game.tap("Pad_X Pad_A").labels().len(), 4);
    let labels = game.tap("Pad_X Pad_Down Pad_A").labels();
    assert!(labels.len() == 3 && !labels.contains(&doomed));
}

#[test]
fn keys_that_work_menus_are_only_letters_in_a_name() {
    let mut game = TestApp::under_way();
    game.tap("Escape Down Return Return W Space S `")
        .type_text("Café wasdx");
    game.tap("Backspace Return");
    assert_eq!(game.save_names(), ["Autosave", "Café wasd"]);
    let card = game.tap("Escape").choose("Load game").page().card.unwrap();
    let lines = &card.groups[0];
    let today = chrono::Local::now().format("%Y").to_string();
    assert_eq!(
        [&lines[0].label, &lines[1].label, &lines[1].value],
        ["hall", "Normal", "0:01 played"]
    );
    assert!(lines[2].label.ends_with(&today));
}

#[test]
fn three_autosaves_are_kept_and_a_repeated_start_takes_no_more() {
    let mut game = TestApp::new();
    for difficulty in ["easy", "hard", "hard", "normal"] {
        game.run_line(&format!("map hall {difficulty}"))
            .finish_loading();
    }
    let storage = &game.app.resources.storage;
    let kept = [1, 2, 3].map(|age| {
        storage
            .read_save(Slot::Auto(age))
            .unwrap()
            .header
            .setup
            .difficulty
    });
    assert_eq!(
        kept,
        [Difficulty::Normal, Difficulty::Hard, Difficulty::Easy]
    );
    assert_eq!(storage.saves().len(), 3);
}

#[test]
fn a_checkpoint_is_offered_first_after_a_death() {
    let mut game = TestApp::placing(&format!(
        "{PLACEMENTS}[[trigger]]\nat = [0, 0, -3]\nsize = [8, 3, 1]\ncheckpoint = true\n\
        [[hazard]]\nat = [0, 0, -8]\nsize = [8, 3, 2]\ndamage = 900"
    ));
    assert_eq!(game.walk_to_the_end().selected(), "Last checkpoint");
    let z = game.tap("Return").world().player.walker.feet.z;
    assert!((-3.0..-2.0).contains(&z) && game.has_key());
    assert_eq!(game.walk_to_the_end().selected(), "Last checkpoint");
}

#[test]
fn the_saves_of_earlier_versions_are_listed_and_load() {
    let mut game = TestApp::new();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats");
    for (from, to) in [
        ("v1.glasshouse.save.json", "quick.json"),
        ("v2.save.json", "last.json"),
    ] {
        fs::copy(stored.join(from), game.folder.path().join("saves").join(to)).unwrap();
    }
    fs::write(game.folder.path().join("saves/save-7.json"), "{").unwrap();
    assert_eq!(
        game.save_names(),
        ["Autosave", "Last game", "Quick save", "Save 7"]
    );
    let saves = game.app.resources.storage.saves();
    assert!(
        saves
            .iter()
            .all(|save| save.summary().is_some() == (save.slot != Slot::Named(7)))
    );
    game.tap("Escape")
        .choose("Load game")
        .choose("Quick save")
        .finish_loading();
    assert!(game.app.resources.loaded.level.name == "glasshouse" && game.world().ticks > 0);
}

#[test]
fn only_a_better_time_replaces_the_record() {
    let mut game = TestApp::placing(&format!("{START}{EXIT}"));
    let slow = game.frames(130).walk_to_the_end().best_seconds().unwrap();
    let facts = game.choose("Play it again").walk_to_the_end().page().facts;
    assert_eq!(facts[0].value, "0:00   New best! Was 0:02");
    let quick = game.best_seconds().unwrap();
    assert!((slow - quick - 2.2).abs() < 0.05);
    game.choose("Play it again").frames(60).walk_to_the_end();
    assert_eq!(game.best_seconds(), Some(quick));
}

#[test]
fn no_cheat_earns_a_record_even_after_a_save_or_in_the_next_level() {
    for cheat in ["god", "give all", "fly", "goto 0 0 -1"] {
        let mut game = TestApp::placing(&format!("{START}{EXIT}next = 'hall'"));
        game.run_line(cheat)
            .run_line(cheat)
            .run_line("save")
            .run_line("load")
            .walk_to_the_end();
        game.choose("Go on").finish_loading().walk_to_the_end();
        game.choose("Play it again")
            .choose("Restart level")
            .walk_to_the_end();
        assert_eq!(game.best_seconds(), None, "{cheat}");
        game.run_line("map hall")
            .finish_loading()
            .run_line(cheat)
            .run_line("restart");
        assert!(game.walk_to_the_end().best_seconds().is_some(), "{cheat}");
    }
}

#[test]
fn a_damaged_file_of_records_is_left_alone() {
    let mut game = TestApp::placing(&format!("{START}{EXIT}"));
    let path = game.folder.path().join("records.json");
    fs::write(&path, "{").unwrap();
    assert!(game.walk_to_the_end().page().text.contains("not kept"));
    assert!(game.last_line().contains("damaged") && fs::read(path).unwrap() == b"{");
}

#[test]
fn each_page_of_the_ending_waits_and_the_credits_lead_to_the_title() {
    let mut game = TestApp::placing(&format!("ending = \"One\\n\\nTwo\"\n{START}{EXIT}"));
    fs::copy(
        game.folder.path().join("hall.ac"),
        game.folder.path().join("glasshouse.ac"),
    )
    .unwrap();
    game.walk_to_the_end().tap("Pad_A");
    for _page in 0..2 {
        assert!(!game.frames(99).tap("Pad_A").app.top().is_loading());
    }
    game.frames(99).tap("Pad_A").finish_loading();
    assert!(game.choose("Credits").app.menu().is_none());
    assert_eq!(game.tap("Pad_B").selected(), "Credits");
}

#[test]
fn a_menu_under_the_console_does_not_offer_the_slot_that_the_console_took() {
    let mut game = TestApp::new();
    game.tap("Escape").run_line("save First").tap("`");
    game.choose("Save game").tap("Return Return");
    assert_eq!(game.save_names(), ["Autosave", "First", "hall"]);
}
