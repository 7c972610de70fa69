//! `convert`

use crate::support::{Sandbox, assert_near, levels, number};

#[test]
fn a_room_looks_the_same_after_going_through_both_formats() {
    const VIEW: &str = "1 2 3 25 10";
    let sandbox = Sandbox::new();
    sandbox.write("room.ac", levels::room());
    sandbox.run("convert room.ac there.zfx").exits(0);
    sandbox.run("convert there.zfx back.ac").exits(0);

    let original = sandbox.shot("room.ac --flat", VIEW);
    for copy in ["there.zfx", "back.ac"] {
        let picture = sandbox.shot(&format!("{copy} --flat"), VIEW);
        let mut pairs = picture.iter().zip(original.iter());
        // `.zfx` rounds colours to eight bits.
        assert!(pairs.all(|(a, b)| a.abs_diff(*b) <= 1), "{copy} differs");
    }
}

#[test]
fn built_in_levels_keep_their_area_and_textures() {
    let sandbox = Sandbox::new();
    for (name, _) in levels::built_in() {
        sandbox.run(&format!("convert {name} copy.ac")).exits(0);
        let original = sandbox.run(&format!("check {name} --json")).json();
        let copy = sandbox.run("check copy.ac --json").json();
        let area = number(&original["source"]["area"]);
        assert_near(number(&copy["source"]["area"]), area, area * 1e-5);
        assert_eq!(copy["warnings"], original["warnings"]);
    }
}

#[test]
fn an_unknown_format_is_refused_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    sandbox
        .run("convert shed shed.fbx")
        .exits(1)
        .says(".ac or .zfx");
    assert!(!sandbox.path("shed.fbx").exists());
}
