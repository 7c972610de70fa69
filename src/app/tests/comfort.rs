//! Options that change how the game is controlled.

use super::*;

#[test]
fn a_toggled_crouch_lasts_through_a_pause_until_the_next_press() {
    let mut game = TestApp::new();
    let height = |game: &mut TestApp| game.frames(40).world().player.eye().y;
    let standing = height(&mut game);
    assert_eq!(height(game.tap("C")), standing);
    game.app.resources.settings.toggle_crouch = true;
    assert!(height(game.tap("C")) < standing - 0.3);
    assert!(height(game.tap("Escape Escape")) < standing - 0.3);
    assert_eq!(height(game.tap("C")), standing);
}

#[test]
fn a_toggled_run_is_as_fast_as_a_held_one() {
    let distance = |toggle_run, is_held| {
        let mut game = TestApp::new();
        game.app.resources.settings.toggle_run = toggle_run;
        game.button("Left Shift", true)
            .frames(1)
            .button("Left Shift", is_held);
        -game
            .button("W", true)
            .frames(30)
            .world()
            .player
            .walker
            .feet
            .z
    };
    assert_eq!(distance(true, false), distance(false, true));
    assert!(distance(true, false) > distance(false, false) * 1.2);
}
