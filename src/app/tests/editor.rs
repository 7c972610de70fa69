//! A level is made in the editor, with nothing but keys and the mouse, and then played.

use glam::DVec3;

use super::*;
use crate::editor::Editor;
use crate::editor::tests::User;
use crate::format::placements::EntityType;
use crate::game::{Command, State};
use crate::level::{Level, Linter, yaw_towards};

impl User for TestApp {
    fn send(&mut self, event: InputEvent) {
        self.app.input(&event);
        self.frames(1);
    }

    fn editor(&self) -> &Editor {
        self.app.resources.editor.as_ref().unwrap()
    }
}

/// From high at the south end of an empty hall, it works towards itself from the north end.
fn build(user: &mut TestApp) {
    user.tap("F6 M").button("S", true);
    while user.frames(1).editor().view.eye.z < 8.5 {}
    user.button("S", false).button("Space", true);
    while user.frames(1).editor().view.eye.y < 3.5 {}
    user.button("Space", false).hold("Mouse Right", true);
    user.send(InputEvent::MouseMoved {
        counts: DVec2::new(0.0, 150.0),
        pointer: vec2(0.5, 0.5),
    });
    user.hold("Mouse Right", false);

    user.place("VOLUMES", "exit", [0.0, 0.0, -8.0]);
    user.place("MECHANISMS", "door", [0.0, 0.0, -5.0]);
    user.point_at([1.0, 1.5, -5.0]).drag_to([9.0, 1.5, -5.0]);
    user.point_at([-1.0, 1.5, -5.0]).drag_to([-9.0, 1.5, -5.0]);
    user.click_row("opens")
        .click_on("trigger")
        .click_row("stays");
    user.place("MECHANISMS", "switch", [-9.0, 1.5, -4.0]);
    user.press("T").click_at([-4.0, 2.0, -5.0]);

    let grunts = [[-3.0, 1.0, -3.5], [4.0, 1.0, -3.5]];
    for [x, _, z] in grunts {
        user.place("ENEMIES", "grunt", [x, 0.0, z]);
    }
    user.hold("Left Shift", true).click_at(grunts[0]);
    user.hold("Left Shift", false).click_row("hidden");
    user.place("VOLUMES", "trigger", [0.0, 0.0, -1.0]);
    user.type_in("message", "An ambush!").click_on("Target");
    user.hold("Left Shift", true).click_at(grunts[0]);
    user.hold("Left Shift", false).click_at(grunts[1]);

    user.place("PICKUPS", "key_blue", [-3.0, 0.0, 4.0]);
    user.wait_until(|app| {
        let entities = &app.resources.loaded.level.entities;
        entities.of(EntityType::Pickup).count() == 1
    });
    user.place("MECHANISMS", "door", [0.0, 0.0, 1.0]);
    user.type_in("size", "18 3 0.2")
        .click_row("key")
        .click_on("blue");
    user.place("LIGHT AND START", "start", [0.0, 0.0, 5.0]);
    user.click_on("Level").type_in("title", "First steps");
    user.press("Left Ctrl+S");
}

/// Runs at a point of the floor for long enough to get there, and says whether it did.
fn run_to(world: &mut World, level: &Level, [x, z]: [f64; 2]) -> bool {
    let goal = DVec3::new(x, 0.0, z);
    (0..300).any(|_| {
        let command = Command {
            movement: DVec2::Y,
            run: true,
            yaw: Some(yaw_towards(world.player.walker.feet, goal)),
            ..Command::default()
        };
        world.tick(level, &command);
        world.player.walker.feet.distance(goal) < 0.3
    })
}

#[test]
fn a_level_with_a_key_an_ambush_a_switch_and_an_exit_is_built_and_won() {
    let mut user = TestApp::placing("");
    build(&mut user);
    assert!(!user.app.resources.has_unsaved_edits());
    let saved = OpenedLevel::new(&user.app.resources.loaded.source).unwrap();
    let level = &saved.level;
    let linter = Linter::new(level, &saved.files).unwrap();
    assert_eq!(linter.lint(&saved.source), []);
    assert_eq!(level.title, "First steps");

    let world = &mut World::new(level, &Setup::default());
    assert!(
        !run_to(world, level, [0.0, -1.0]),
        "the first door is locked"
    );
    assert!(run_to(world, level, [-3.0, 4.0]) && world.enemies.iter().all(|one| !one.is_present()));
    assert!(run_to(world, level, [0.0, 2.0]) && run_to(world, level, [0.0, -1.0]));
    assert!(run_to(world, level, [0.0, -4.0]));
    assert_eq!(
        world.enemies.iter().filter(|one| one.is_present()).count(),
        2
    );
    let mut hasty = world.clone();
    run_to(&mut hasty, level, [0.0, -8.0]);
    assert!(hasty.player.walker.feet.z > -5.0, "the second door is shut");

    assert!(run_to(world, level, [0.0, -1.5]) && run_to(world, level, [-8.0, -1.5]));
    assert!(run_to(world, level, [-8.0, -4.0]));
    let press = Command {
        activate: true,
        yaw: Some(90.0),
        ..Command::default()
    };
    world.tick(level, &press);
    run_to(world, level, [-8.0, -8.0]);
    run_to(world, level, [0.0, -8.0]);
    assert_eq!(world.state, State::Won { next: None });
}
