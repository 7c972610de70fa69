//! The whole app, with no window: buttons go in, and its state is looked at.

mod comfort;
mod console;
mod editor;
mod mods;
mod saving;

use std::fs;
use std::time::{Duration, Instant};

use glam::{DVec2, vec2};
use tempfile::TempDir;

use super::command::{Entrance, mode_for};
use super::level::{LoadedLevel, OpenedLevel};
use super::storage::{Slot, Storage};
use super::*;
use crate::audio::Audio;
use crate::game::{Setup, World};
use crate::level::LevelSource;
use crate::testing::{ac3d_text, room};
use crate::ui::MenuPage;

const PLACEMENTS: &str =
    "[player]\nat = [0, 0, 0]\n[[pickup]]\nkind = 'key_blue'\nat = [0, 0, -2]\n";

struct TestApp {
    app: App,
    folder: TempDir,
}

impl TestApp {
    fn new() -> Self {
        Self::placing(PLACEMENTS)
    }

    fn placing(placements: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let level = folder.path().join("hall.ac");
        fs::write(&level, ac3d_text(room([-9., 0., -9.], [9., 4., 9.]))).unwrap();
        fs::write(level.with_extension("toml"), placements).unwrap();
        let opened = OpenedLevel::new(&LevelSource {
            level,
            ..LevelSource::default()
        })
        .unwrap();
        let storage = Storage {
            folder: Some(folder.path().into()),
        };
        let terminal = Terminal {
            warn: |_| (),
            error: |_| (),
        };
        let resources = Resources::new(
            LoadedLevel::new(opened, None),
            storage,
            Audio::silent(),
            terminal,
        );
        let mode = mode_for(Entrance::Start(Setup::default(), None), &resources);
        Self {
            app: App::new(resources, mode),
            folder,
        }
    }

    /// One in which the player has walked forwards and taken the key.
    fn under_way() -> Self {
        let mut game = Self::new();
        game.button("W", true)
            .frames(30)
            .button("W", false)
            .frames(30);
        assert!(game.has_key());
        game
    }

    fn button(&mut self, name: &str, is_down: bool) -> &mut Self {
        self.app.input(&InputEvent::Button {
            name: name.into(),
            legend: None,
            is_down,
        });
        self
    }

    /// An underscore stands for a space in a name.
    fn tap(&mut self, names: &str) -> &mut Self {
        for name in names.split(' ') {
            let name = name.replace('_', " ");
            self.button(&name, true).button(&name, false);
        }
        self
    }

    fn point(&mut self, height: f32) -> &mut Self {
        self.app.input(&InputEvent::MouseMoved {
            counts: DVec2::ZERO,
            pointer: vec2(0.5, height),
        });
        self
    }

    fn frames(&mut self, count: usize) -> &mut Self {
        let frame = FrameInput {
            elapsed: Duration::from_millis(17),
            screen: vec2(427.0, 240.0),
            ..FrameInput::default()
        };
        (0..count).for_each(|_| self.app.frame(&frame));
        self
    }

    /// For what another thread does.
    fn wait_until(&mut self, is_done: impl Fn(&App) -> bool) {
        let start = Instant::now();
        while !is_done(&self.frames(1).app) {
            assert!(start.elapsed() < Duration::from_secs(60));
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    fn world(&self) -> &World {
        &self.app.session().unwrap().world
    }

    fn has_key(&self) -> bool {
        !self.world().player.inventory.keys.is_empty()
    }

    fn page(&mut self) -> MenuPage {
        let settings = self.app.resources.settings.clone();
        self.app.menu().unwrap().menu_page(&settings).unwrap()
    }

    fn labels(&mut self) -> Vec<String> {
        self.page().rows.into_iter().map(|row| row.label).collect()
    }

    fn type_text(&mut self, text: &str) -> &mut Self {
        self.app.input(&InputEvent::Text(text.into()));
        self
    }

    /// Types `line` in the console, and leaves it open.
    fn run_line(&mut self, line: &str) -> &mut Self {
        if !self.app.top().is_console() {
            self.tap("`");
        }
        self.type_text(line).tap("Return")
    }

    fn last_line(&self) -> &str {
        &self.app.resources.log.lines.back().unwrap().text
    }

    /// Walks forwards until a menu opens.
    fn walk_to_the_end(&mut self) -> &mut Self {
        self.button("W", true);
        assert!((0..600).any(|_| self.frames(1).app.menu().is_some()));
        self.button("W", false)
    }

    fn finish_loading(&mut self) -> &mut Self {
        self.wait_until(|app| !app.top().is_loading());
        self
    }

    /// The label of the selected row.
    fn selected(&mut self) -> String {
        let page = self.page();
        page.rows[page.selected].label.clone()
    }

    fn choose(&mut self, label: &str) -> &mut Self {
        assert!(
            (0..20).any(|_| self.tap("Down").selected() == label),
            "{label}"
        );
        self.tap("Return")
    }
}

#[test]
fn the_pause_menu_opens_on_resume_and_follows_the_pointer_only_once_it_moves() {
    let mut game = TestApp::under_way();
    game.tap("Escape")
        .point(0.1)
        .frames(1)
        .point(0.65)
        .frames(5)
        .point(0.651);
    assert_eq!(game.selected(), "Resume");
    game.button("Mouse Left", true).button("Mouse Left", false);
    assert_eq!(game.selected(), "Resume");
    assert_ne!(game.point(0.6).selected(), "Resume");
}

#[test]
fn whatever_loses_progress_asks_first_and_the_default_answer_is_no() {
    for label in ["Restart level", "Title screen", "Quit"] {
        let mut game = TestApp::under_way();
        game.tap("Escape")
            .choose(label)
            .tap("Return Escape")
            .frames(2);
        assert!(game.has_key() && !game.app.has_quit && game.app.top().captures_mouse());
        game.tap("Escape").choose(label).choose(label);
        game.finish_loading();
        assert!(game.app.has_quit || game.app.session().is_none() || !game.has_key());
    }
}

#[test]
fn a_saved_game_is_left_with_no_question_and_quick_load_asks_once() {
    let mut game = TestApp::under_way();
    let saved_at = game.tap("F5").world().player.walker.feet;
    game.button("S", true)
        .frames(10)
        .button("S", false)
        .tap("F9");
    assert_eq!(game.selected(), "Back");
    assert_eq!(game.tap("F9").world().player.walker.feet, saved_at);
    assert!(game.tap("Escape").choose("Quit").app.has_quit);
}

#[test]
fn closing_the_window_saves_a_game_in_progress() {
    let mut game = TestApp::under_way();
    game.app.input(&InputEvent::Quit);
    let Resources {
        storage, loaded, ..
    } = &game.app.resources;
    let (world, _) = storage
        .read_save(Slot::Closed)
        .unwrap()
        .restore(&loaded.level);
    assert!(game.app.has_quit && world.player == game.world().player);
}

#[test]
fn input_during_loading_is_dropped_and_a_refused_level_loses_nothing() {
    let mut game = TestApp::under_way();
    let dropped = |game: &TestApp, name| InputEvent::FileDropped(game.folder.path().join(name));
    game.tap("F5");
    game.app.input(&dropped(&game, "missing.ac"));
    game.finish_loading();
    assert!(game.has_key());
    game.app.input(&dropped(&game, "hall.ac"));
    game.tap("Escape Up Return V").button("W", true);
    game.finish_loading();
    let player = &game.frames(10).world().player.clone();
    assert!(player.walker.feet.z == 0.0 && !player.flying && game.app.top().captures_mouse());
}

#[test]
fn a_reload_and_a_visit_to_the_editor_keep_the_game() {
    let mut game = TestApp::under_way();
    let objects = |app: &App| app.resources.loaded.level.entities.objects().count();
    let edited = format!("{PLACEMENTS}[[prop]]\nkind = 'crate'\nat = [5, 0, 5]\n");
    fs::write(game.folder.path().join("hall.toml"), edited).unwrap();
    game.wait_until(|app| objects(app) == 1);
    assert!(game.has_key() && game.world().pickups.is_empty());

    let was_at = game.world().player.walker.feet;
    game.tap("F6")
        .button("Mouse Left", true)
        .button("Mouse Left", false);
    game.wait_until(|app| objects(app) == 2);
    game.button("D", true).frames(20).tap("F6");
    assert!(game.has_key() && game.world().pickups.is_empty());
    assert!(game.world().player.walker.feet.x > was_at.x + 1.0);
}
