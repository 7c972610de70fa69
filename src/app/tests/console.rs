//! The console.

use super::*;
use crate::app::modes::PlayMode;
use crate::format::settings::Crosshair;
use crate::script::{self, DemoRecorder};
use crate::vfs::File;

const GATE: &str = "[player]\nat = [0, 0, 0]\n\
    [[relay]]\nname = 'Big Lever'\ntargets = ['gate']\n\
    [[door]]\nname = 'gate'\nat = [0, 0, -5]\nsize = [2, 3, 0.2]\nslide = [0, 3, 0]\nopens = 'trigger'";

impl TestApp {
    fn completed(&mut self, typed: &str) -> String {
        self.app.resources.prompt.submit();
        self.type_text(typed).tap("Tab");
        self.app.resources.prompt.line.text()
    }
}

#[test]
fn the_game_waits_and_hears_no_keys_while_the_console_is_open() {
    let mut game = TestApp::new();
    game.tap("`").button("W", true).frames(30);
    assert_eq!(game.world().ticks, 0);
    game.tap("`").frames(30);
    assert!(game.world().ticks > 0 && game.world().player.walker.feet.z == 0.0);
}

#[test]
fn cheats_change_the_player() {
    let mut game = TestApp::new();
    game.run_line("GIVE Launcher")
        .run_line("god")
        .run_line("fly")
        .run_line("goto [1.5, 2, -3]");
    let player = &game.world().player;
    assert!(player.inventory.weapon == "launcher" && player.is_invulnerable && player.flying);
    assert!(
        game.run_line("where")
            .last_line()
            .starts_with("hall: at = [1.50, 2.00, -3.00], yaw = 0")
    );
    assert!(!game.has_key() && game.run_line("give all").has_key());
}

#[test]
fn the_log_says_what_set_off_what() {
    let mut game = TestApp::placing(GATE);
    game.run_line("trigger big lever").tap("Escape").frames(5);
    let lines = Vec::from_iter(game.app.resources.log.lines.iter().map(|line| &line.text));
    let signals = [
        "0:00 the console set off relay \"big lever\"",
        "0:00 relay \"big lever\" set off door \"gate\"",
    ];
    assert_eq!(lines[lines.len() - 2..], signals);
}

#[test]
fn the_levels_warnings_are_in_the_log() {
    let game = TestApp::placing("ambience = 'owl'");
    assert!(game.last_line().contains("the sound `owl` is missing"));
}

#[test]
fn options_and_bindings_change_as_in_the_menu() {
    let mut game = TestApp::new();
    for line in [
        "bind mouse right jump",
        "set crosshair Dot",
        "set vsync off",
        "set hud_scale = 150",
        "unbind space",
    ] {
        game.run_line(line);
    }
    let settings = &game.app.resources.settings;
    assert_eq!(
        (settings.crosshair, settings.vsync, settings.hud_scale.0),
        (Crosshair::Dot, false, 150)
    );
    assert_eq!(
        settings.bindings.buttons(InputAction::Jump),
        ["Mouse Right", "Pad A"]
    );
    assert_eq!(
        game.run_line("bind pad lb").last_line(),
        "previous_weapon: Wheel Up, Pad LB"
    );
}

#[test]
fn a_bad_line_changes_nothing_and_says_why() {
    let mut game = TestApp::placing(GATE);
    let (settings, world) = (game.app.resources.settings.clone(), game.world().clone());
    for (line, reply) in [
        ("giv all", "did you mean `give`?"),
        ("give nailz", "did you mean `nails`?"),
        ("trigger gaet", "did you mean `gate`?"),
        ("goto 1 nan 2", "expected `goto X Y Z`"),
        ("goto 1 2 1e99", "expected `goto X Y Z`"),
        ("set hud_scale 7", "expected a number from 50 to 200"),
        ("set crosshair ü", "expected one of `cross`"),
        ("set bindings 1", "there is no option"),
        ("bind escape jump", "cannot be bound"),
        ("bind spaec jump", "did you mean `space`?"),
        ("bind space jmup", "did you mean `jump`?"),
        ("load nothing", "the choices are Autosave"),
        ("map nowhere", "there is no such file"),
        ("map ../up", "cannot be a path"),
    ] {
        let said = game.run_line(line).finish_loading().last_line();
        assert!(said.contains(reply), "{line}: {said}");
    }
    assert!(game.app.resources.settings == settings && *game.world() == world);
}

#[test]
fn tab_completes_as_far_as_the_choices_agree() {
    let mut game = TestApp::placing(GATE);
    game.tap("`");
    for (typed, whole) in [
        ("tr", "trigger "),
        ("trigger B", "trigger big lever"),
        ("map pum", "map pumpworks"),
        ("bind mouse ri", "bind mouse right "),
        ("bind mouse right cr", "bind mouse right crouch"),
        ("İ İ", "İ İ"),
        ("set tog", "set toggle_"),
    ] {
        assert_eq!(game.completed(typed), whole);
    }
    assert_eq!(game.last_line(), "toggle_crouch, toggle_run");
}

#[test]
fn a_demo_records_flight_and_stops_aloud_at_any_other_cheat() {
    let mut game = TestApp::new();
    let (path, setup) = (game.folder.path().join("run.demo"), Setup::default());
    let level = game.app.resources.loaded.level.clone();
    let recorder = DemoRecorder::create(&path, &setup).unwrap();
    game.app.begin(Box::new(PlayMode::new(
        Session::new(&level, setup.clone()),
        Some(recorder),
    )));
    game.run_line("fly")
        .run_line("goto 1 1 1")
        .tap("`")
        .button("W", true)
        .frames(20);
    let recorded = game.world().clone();
    assert!(
        game.run_line("give all")
            .last_line()
            .contains("The demo stops here")
    );
    game.tap("`").frames(60);

    let mut replayed = World::new(&level, &setup);
    let demo = script::read(&File::from_disk(&path).unwrap().text()).unwrap();
    demo.commands()
        .for_each(|command| replayed.tick(&level, &command));
    assert_eq!(replayed, recorded);
}
