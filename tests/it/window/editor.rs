//! The placement editor, in a window.

use std::fs;

use crate::support::desktop::{Desktop, poll};
use crate::support::picture::{Hue, brightness, share};
use crate::support::{Sandbox, levels};

const PLACEMENTS: &str = "# My room

[player]
at = [0,0,0]  # In the middle

# Props go below.
";

#[test]
fn a_prop_is_placed_and_saved_among_the_comments_and_quitting_asks() {
    let sandbox = Sandbox::new();
    sandbox.write("mod/room.ac", levels::room());
    sandbox.write("mod/room.toml", PLACEMENTS);
    let saved = || fs::read_to_string(sandbox.path("mod/room.toml")).unwrap();
    let saved_props = |count| poll(|| (saved().matches("[[prop]]").count() == count).then(saved));
    let mut desktop = Desktop::play(&sandbox, "mod/room.ac");
    let playing = desktop.wait_for("the start", |picture| share(picture, Hue::Green) > 0.15);

    desktop.xdotool("key F6 click 1 key ctrl+s");
    let prop = "\n[[prop]]\nkind = \"barrel\"\nat = [0, 0, -5.5]\n";
    assert_eq!(saved_props(1).unwrap(), format!("{PLACEMENTS}{prop}"));

    desktop.xdotool("key e click 1 key Escape Up Return");
    desktop.wait_for("the question", |picture| {
        brightness(picture) < 0.75 * brightness(&playing)
    });
    assert!(!saved().contains("bench"));
    desktop.xdotool("key Return");
    assert_eq!(desktop.wait_for_exit(), Some(0));
    assert!(saved_props(2).unwrap().starts_with(PLACEMENTS));
}

#[test]
fn the_pointer_reaches_the_panel_and_a_key_is_typed_into() {
    let sandbox = Sandbox::new();
    sandbox.write("mod/room.ac", levels::room());
    sandbox.write("mod/room.toml", PLACEMENTS);
    let mut desktop = Desktop::play(&sandbox, "mod/room.ac");
    desktop.resize((640, 360));
    desktop.wait_for("the start", |picture| share(picture, Hue::Green) > 0.15);
    desktop.xdotool("key F6 m");
    desktop.wait_for_free_mouse();

    let titled = PLACEMENTS.replace("[player]", "title = \"Yard\"\n\n[player]");
    // Text arrives only from the frame after its field opens, so a try may be too quick.
    let saved = poll(|| {
        let [level, title] = ["166 7", "560 33"].map(|at| format!("mousemove {at} click 1"));
        desktop.xdotool(&format!("{level} {title} sleep 0.3 type Yard"));
        desktop.xdotool("key Return ctrl+s sleep 0.3");
        let text = fs::read_to_string(sandbox.path("mod/room.toml")).unwrap();
        (text == titled).then_some(())
    });
    assert!(saved.is_some());
}
