//! One game in a real window, played with keys and the mouse and judged from the screen.
//!
//! Only large areas of colour are judged, so whatever is drawn over the view does not matter.

use image::RgbImage;

use crate::support::desktop::Desktop;
use crate::support::picture::{Hue, brightness, share};
use crate::support::{Sandbox, levels};

/// All that the player does, as xdotool commands.
mod input {
    pub const START_WALKING: &str = "keydown w";
    pub const STOP_WALKING: &str = "keyup w";
    /// About a quarter of a turn.
    pub const TURN_RIGHT: &str = "mousemove_relative 750 0";
    pub const PAUSE: &str = "key Escape";
    pub const RESUME: &str = "key Escape";
    pub const QUIT: &str = "key Escape Up Return Down Return";
}

const PLACEMENTS: &str = "
[player]
at = [0, 0, 0]

[[light]]
at = [0, 3, 0]
range = 20
";

/// Narrow enough to show only the wall ahead.
const SQUARE_WINDOW: (u32, u32) = (600, 600);

/// Shares of the picture: a sliver, a wall seen from the middle of the room, and one close up.
const SLIVER: f64 = 0.03;
const FAR_WALL: f64 = 0.25;
const NEAR_WALL: f64 = 0.7;
/// A paused picture has less than this share of the game's brightness.
const DIMMED: f64 = 0.75;

#[test]
fn a_player_looks_walks_pauses_and_quits() {
    let sandbox = Sandbox::new();
    sandbox.write("room.ac", levels::room());
    sandbox.write("room.toml", PLACEMENTS);
    let mut desktop = Desktop::play(&sandbox, "room.ac");

    desktop.wait_for("the start", |picture| {
        share(picture, Hue::Green) > FAR_WALL && share(picture, Hue::Blue) > SLIVER
    });
    resizing_narrows_the_view(&mut desktop);
    the_mouse_turns_the_view(&desktop);
    let playing = walk_up_to_the_wall(&desktop);
    escape_pauses(&desktop, &playing);
    losing_focus_pauses(&desktop, &playing);

    desktop.xdotool(input::QUIT);
    assert_eq!(desktop.wait_for_exit(), Some(0));
}

/// A picture that was only cropped or squeezed would still show the blue wall on the left.
fn resizing_narrows_the_view(desktop: &mut Desktop) {
    desktop.resize(SQUARE_WINDOW);
    desktop.wait_for("a narrower view", |picture| {
        share(picture, Hue::Green) > FAR_WALL && share(picture, Hue::Blue) < SLIVER
    });
}

fn the_mouse_turns_the_view(desktop: &Desktop) {
    desktop.xdotool(input::TURN_RIGHT);
    desktop.wait_for("the wall on the right", |picture| {
        (FAR_WALL..NEAR_WALL).contains(&share(picture, Hue::Red))
    });
}

fn walk_up_to_the_wall(desktop: &Desktop) -> RgbImage {
    desktop.xdotool(input::START_WALKING);
    let picture = desktop.wait_for("the wall close up", is_at_red_wall);
    desktop.xdotool(input::STOP_WALKING);
    picture
}

fn escape_pauses(desktop: &Desktop, playing: &RgbImage) {
    desktop.xdotool(input::PAUSE);
    wait_for_pause(desktop, playing);
    // If the game heeded this, it would not resume facing the same wall.
    desktop.xdotool(input::TURN_RIGHT);
    resume(desktop, playing);
}

fn losing_focus_pauses(desktop: &Desktop, playing: &RgbImage) {
    desktop.take_focus_away();
    wait_for_pause(desktop, playing);
    desktop.focus();
    resume(desktop, playing);
}

fn wait_for_pause(desktop: &Desktop, playing: &RgbImage) {
    desktop.wait_for("the pause", |picture| is_dimmed(picture, playing));
    desktop.wait_for_free_mouse();
}

fn resume(desktop: &Desktop, playing: &RgbImage) {
    desktop.xdotool(input::RESUME);
    desktop.wait_for("play resuming", |picture| {
        is_at_red_wall(picture) && !is_dimmed(picture, playing)
    });
}

fn is_at_red_wall(picture: &RgbImage) -> bool {
    share(picture, Hue::Red) > NEAR_WALL
}

fn is_dimmed(picture: &RgbImage, playing: &RgbImage) -> bool {
    brightness(picture) < DIMMED * brightness(playing)
}
