//! Whole games in a real window, judged from the screen and from the files that they leave.

use std::fs;

use serde_json::Value;

use crate::support::desktop::{Desktop, poll};
use crate::support::picture::{Hue, share};
use crate::support::{Sandbox, levels};

const SETTINGS: &str = "XDG_CONFIG_HOME/deadleaf/settings.toml";
const START: &str = "[player]\nat = [0, 0, 0]\n[[light]]\nat = [0, 3, 0]\nrange = 20\n";
/// Across the room, ahead of the start.
const EXIT: &str = "[[exit]]\nat = [0, 0, -3]\nsize = [8, 3, 1]\nnext = 'second'\n";
/// The share of the picture that a wall takes, seen from the middle of the room.
const WALL: f64 = 0.15;
const QUARTER_TURN: &str = "mousemove_relative 750 0";
const QUIT_FROM_PLAY: &str = "key Escape Up Return Down Return";

fn write_level(sandbox: &Sandbox, name: &str, extras: &str) {
    sandbox.write(&format!("levels/{name}.ac"), levels::room());
    sandbox.write(&format!("levels/{name}.toml"), format!("{START}{extras}"));
}

/// Does `nudge` until the save in `slot` passes `test`.
#[track_caller]
fn wait_for_save(
    sandbox: &Sandbox,
    slot: &str,
    nudge: impl Fn(),
    test: impl Fn(&Value) -> bool,
) -> Value {
    let path = sandbox.path(&format!("XDG_DATA_HOME/deadleaf/saves/{slot}.json"));
    let found = poll(|| {
        let save = fs::read(&path)
            .ok()
            .map(|bytes| serde_json::from_slice(&bytes).unwrap());
        save.filter(&test).ok_or_else(&nudge).ok()
    });
    found.expect("no such save was written")
}

fn nails(save: &Value) -> i64 {
    save["snapshot"]["world"]["player"]["inventory"]["ammo"]["nails"]
        .as_i64()
        .unwrap()
}

fn wait_for_wall(desktop: &Desktop, hue: Hue) {
    desktop.wait_for(&format!("the {hue:?} wall"), |picture| {
        let middle = picture.get_pixel(picture.width() / 2 - 60, picture.height() / 2 - 30);
        Hue::of(middle) == hue && share(picture, hue) > WALL
    });
}

#[test]
fn from_the_title_through_an_option_a_shot_a_save_and_a_load() {
    let sandbox = Sandbox::new();
    write_level(&sandbox, "glasshouse", "");
    let mut desktop = Desktop::play(&sandbox, "--mod .");
    desktop.wait_for("the title", |picture| {
        share(picture, Hue::Green) > WALL / 2.0
    });

    desktop.xdotool("key Down Down Return Down Down Return Right Escape Escape");
    let settings = poll(|| fs::read_to_string(sandbox.path(SETTINGS)).ok());
    assert!(settings.unwrap().contains("field_of_view = 95"));

    desktop.xdotool("key Up Up Return Down Return");
    let start = wait_for_save(&sandbox, "auto", || (), |_| true);
    assert_eq!(start["setup"]["difficulty"], "hard");

    wait_for_wall(&desktop, Hue::Green);
    let shoot_and_save = || _ = desktop.xdotool("click 1 sleep 0.2 key F5");
    wait_for_save(&sandbox, "quick", shoot_and_save, |save| {
        nails(save) < nails(&start)
    });
    desktop.xdotool(QUARTER_TURN);
    wait_for_wall(&desktop, Hue::Red);
    desktop.xdotool("key F9 F9");
    wait_for_wall(&desktop, Hue::Green);

    desktop.xdotool(QUIT_FROM_PLAY);
    assert_eq!(desktop.wait_for_exit(), Some(0));
}

#[test]
fn an_exit_carries_the_inventory_on_and_the_recording_replays() {
    let sandbox = Sandbox::new();
    write_level(
        &sandbox,
        "first",
        &format!("{EXIT}[[pickup]]\nkind = 'nails'\nat = [0, 0, -1.5]"),
    );
    write_level(&sandbox, "second", "");
    sandbox.write(SETTINGS, "vsync = perhaps");
    let desktop = Desktop::play(&sandbox, "levels/first.ac --record run.demo");
    let first = wait_for_save(&sandbox, "auto", || (), |_| true);
    wait_for_wall(&desktop, Hue::Green);

    desktop.xdotool("keydown w");
    let go_on = || _ = desktop.xdotool("key Return");
    let second = wait_for_save(&sandbox, "auto", go_on, |save| {
        save["level"] != first["level"]
    });
    assert!(nails(&second) > nails(&first));
    assert_eq!(
        sandbox.run("replay levels/first.ac run.demo").json()["state"],
        "won"
    );
    assert_eq!(
        fs::read_to_string(sandbox.path(SETTINGS)).unwrap(),
        "vsync = perhaps"
    );
}

#[test]
fn a_save_is_continued_after_its_level_has_changed() {
    let sandbox = Sandbox::new();
    write_level(&sandbox, "first", "");
    sandbox.write("turn.demo", "1 yaw=-90");
    let save = "XDG_DATA_HOME/deadleaf/saves/quick.json";
    sandbox
        .run(&format!("replay levels/first.ac turn.demo --save {save}"))
        .exits(0);

    write_level(&sandbox, "first", EXIT);
    write_level(&sandbox, "glasshouse", "");
    let desktop = Desktop::play(&sandbox, "--mod .");
    desktop.wait_for("the title", |picture| {
        share(picture, Hue::Green) > WALL / 2.0
    });
    desktop.xdotool("key Return");
    wait_for_wall(&desktop, Hue::Red);
}

#[test]
fn the_console_saves_with_a_picture_and_takes_a_screenshot_without_itself() {
    let sandbox = Sandbox::new();
    write_level(&sandbox, "first", "");
    let desktop = Desktop::play(&sandbox, "levels/first.ac");
    wait_for_wall(&desktop, Hue::Green);
    desktop.xdotool(QUARTER_TURN);
    wait_for_wall(&desktop, Hue::Red);
    let type_line = |keys: &str| {
        desktop.xdotool("key grave");
        desktop.wait_for("the console", |picture| share(picture, Hue::Red) < WALL);
        desktop.xdotool(&format!("key {keys} Return"));
    };

    type_line("s a Tab R e d");
    assert_eq!(
        wait_for_save(&sandbox, "save-1", || (), |_| true)["name"],
        "Red"
    );
    let data = sandbox.path("XDG_DATA_HOME/deadleaf");
    let picture = poll(|| image::open(data.join("saves/save-1.png")).ok());
    assert!(share(&picture.unwrap().into_rgb8(), Hue::Red) > WALL);
    desktop.xdotool("key grave");
    wait_for_wall(&desktop, Hue::Red);

    type_line("s c Tab");
    let screenshot = poll(|| {
        let mut files = fs::read_dir(data.join("screenshots")).ok()?;
        image::open(files.next()?.ok()?.path()).ok()
    });
    let screenshot = screenshot.unwrap().into_rgb8();
    assert!(screenshot.width() == 1280 && share(&screenshot, Hue::Red) > WALL);
}
