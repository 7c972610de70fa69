//! A level whose things are all placed in its mesh.

use serde_json::Value;

use crate::support::{Sandbox, number};

/// An object of one quad, whose corners are `x y z` about its origin.
fn object(name: &str, lines: &str, corners: [&str; 4], material: u32, kids: u32) -> String {
    let corners = corners.join("\n");
    format!(
        "OBJECT poly\nname \"{name}\"\n{lines}\nnumvert 4\n{corners}\nnumsurf 1\nSURF 0x20\n\
         mat {material}\nrefs 4\n0 0 0\n1 0 0\n2 0 0\n3 0 0\nkids {kids}\n"
    )
}

/// The player faces -z, and then come a key, a locked green door that turns, and the exit.
fn corridor() -> Sandbox {
    const FLOOR: [&str; 4] = ["-9 0 9", "9 0 9", "9 0 -20", "-9 0 -20"];
    const LEAF: [&str; 4] = ["0 0 0", "2 0 0", "2 3 0", "0 3 0"];
    const TURNED: &str = "rot 0 0 -1 0 1 0 1 0 0";
    let keys = "key = 'amber'\nturn = 90\nstays = true";
    let door = format!("data {}\n{keys}\nloc -1 0 -5", keys.len());
    let material =
        |rgb| format!("MATERIAL \"m\" rgb {rgb} amb 0 0 0 emis 0 0 0 spec 0 0 0 shi 0 trans 0\n");
    let parts = [
        format!(
            "AC3Db\n{}{}OBJECT world\nkids 6\n",
            material("1 0 0"),
            material("0 1 0")
        ),
        object("floor", "", FLOOR, 0, 0),
        object("@player", "loc 0 0 2", LEAF, 0, 0),
        object("@pickup.key_amber", "loc 0 0 0", LEAF, 0, 0),
        object(
            "@prop.crate.001",
            &format!("loc 5 0 0\n{TURNED}"),
            LEAF,
            0,
            0,
        ),
        object("@door.gate", &door, LEAF, 1, 1),
        object(
            "handle",
            "loc 1 1 0\ntexture \"brick.png\"",
            ["0 0 0.1", "0.1 0 0.1", "0.1 0.1 0.1", "0 0.1 0.1"],
            1,
            0,
        ),
        object("@exit", "loc -1 0 -12", LEAF, 0, 0),
    ];
    let sandbox = Sandbox::new();
    sandbox.write("a.ac", parts.concat());
    sandbox
}

#[test]
fn a_level_needs_no_placement_file_and_keeps_its_things_when_converted_or_compiled() {
    let sandbox = corridor();
    sandbox.run("convert a.ac b.ac").exits(0);
    sandbox.run("compile a.ac -o c.dlv --no-light").exits(0);
    sandbox.write("with_key", "300 forward\n");
    sandbox.write("without", "300 forward at=0,0,-3\n");
    let entities = |level: &str| -> Value {
        sandbox.run(&format!("check {level} --json")).json()["entities"].clone()
    };
    let original = entities("a.ac");
    assert_eq!(original.as_array().unwrap().len(), 5);
    assert_eq!(number(&original[1]["yaw"]), 90.0);
    for level in ["a.ac", "b.ac", "c.dlv"] {
        assert_eq!(entities(level), original, "{level}");
        let end = |script: &str| sandbox.run(&format!("replay {level} {script}")).json();
        assert_eq!(end("with_key")["state"], "won", "{level}");
        assert!(number(&end("without")["feet"][2]) > -5.0, "{level}");
    }
}

#[test]
fn a_door_is_drawn_with_its_own_polygons_and_a_marker_is_not_drawn() {
    // The markers of the start and the key are red, and stand between the eye and the door.
    let picture = corridor().shot("a.ac", "0.5 2 3 0 0");
    let [red, green, _] = picture[(picture.width() / 2, picture.height() / 2)].0;
    assert!(green > 60 && red < 20, "{red} {green}");
}

#[test]
fn an_unknown_kind_is_blamed_on_its_object() {
    let sandbox = corridor();
    let mesh = std::fs::read_to_string(sandbox.path("a.ac")).unwrap();
    sandbox.write("a.ac", mesh.replace("crate", "craet"));
    let line = mesh
        .lines()
        .position(|line| line.contains("crate"))
        .unwrap();
    let outcome = sandbox
        .run("check a.ac")
        .exits(1)
        .says(&format!("a.ac:{line}"));
    outcome
        .says("in `@prop.craet.001`")
        .says("did you mean `crate`?");
}
