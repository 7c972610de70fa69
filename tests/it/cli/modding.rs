//! What a modder is told, and is given to start from.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Sandbox, levels};

fn room_with(placements: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("room.ac", levels::room());
    sandbox.write("room.toml", placements);
    sandbox
}

fn prop(kind: &str, x: i32) -> String {
    format!("[[prop]]\nkind = \"{kind}\"\nat = [{x}, 0, 0]\n")
}

#[test]
fn every_error_comes_in_one_pass_with_its_excerpt_and_a_guess() {
    let doors = "[[door]]\nname = 'gate'\nat = [0, 0, 0]\nsize = [1, 1, 1]\nslied = [0, 1, 0]\n\
                 [[door]]\nname = 'broken'\n\
                 [[switch]]\nat = [0, 1, 0]\ntargets = ['gaet', 'broken', 'hatch']\n";
    let sandbox = room_with(&(prop("craet", 0).repeat(3) + doors));
    let outcome = sandbox.run("check room.ac").exits(1);
    assert_eq!(outcome.stderr.matches("error: ").count(), 6, "{outcome:#?}");
    outcome
        .says("room.toml:2: `craet` is not among the props; did you mean `crate`?")
        .says("2 | kind = \"craet\"\n  |         ^^^^^\n")
        .says("the same on lines 5, 8")
        .says("room.toml:14: unknown key `slied`; did you mean `slide`?")
        .says("room.toml:15: missing key `at`")
        .says("room.toml:15: missing key `size`")
        .says("did you mean `gate`?")
        .says("room.toml:19: `hatch`");
}

#[test]
fn a_broken_mesh_and_a_broken_kind_are_quoted() {
    let sandbox = room_with(&prop("urn", 0));
    sandbox.write("assets/props/urn.toml", "modle = 'pot.ac'\nsolid = 'Box'");
    let outcome = sandbox.run("check room.ac").exits(1);
    outcome
        .says("did you mean `model`?")
        .says("2 | solid = 'Box'");
    sandbox.write("room.ac", "AC3Db\nOBJECT poly\nnumvert 1\n0 zero 0\n");
    sandbox.write("room.toml", "scael = 2");
    let outcome = sandbox.run("check room.ac").exits(1);
    outcome.says("4 | 0 zero 0").says("1 | scael = 2");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let exit = "[[exit]]\nat = [0, 0, 0]\nsize = [1, 1, 1]\nnext = \"\\u001b[2J\u{9b}é\"";
    for placements in [exit, "title = \u{1b}[2J\t\u{7}é"] {
        let outcome = room_with(placements).run("check room.ac --json").says("é");
        let printed = (outcome.stdout + &outcome.stderr).replace('\n', "");
        assert!(!printed.contains(char::is_control), "{printed:?}");
    }
}

#[test]
fn strict_fails_on_a_warning_and_the_plan_rings_it() {
    for (x, status) in [(3, 0), (6, 1)] {
        let sandbox = room_with(&prop("crate", x));
        sandbox.run("check room.ac").exits(0);
        sandbox
            .run("check room.ac --strict --map plan.png")
            .exits(status);
        let plan = image::open(sandbox.path("plan.png")).unwrap().into_rgb8();
        // The right half of the middle row, where the crate is.
        let row = (plan.width() / 2..plan.width()).map(|x| plan[(x, plan.height() / 2)].0);
        let row: Vec<_> = row.collect();
        assert!(row.contains(&[200, 150, 80]), "the crate is drawn");
        assert_eq!(row.contains(&[255, 50, 40]), status == 1);
    }
}

#[test]
fn a_prop_may_name_a_model_in_place_of_a_kind() {
    let sandbox = room_with("[[prop]]\nmodel = 'Wedge.obj'\nat = [1, 2, 1]");
    sandbox
        .run("check room.ac")
        .exits(1)
        .says("assets/models/Wedge.obj");
    sandbox.write("wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 2 1\nf 1 2 3\n");
    let report = sandbox.run("check room.ac --json").json();
    assert_eq!(
        report["objects"][0]["box"],
        json!([[1.0, 0.0, 1.0], [2.0, 2.0, 2.0]])
    );
    sandbox.write("room.toml", "[[prop]]\nat = [1, 2, 1]");
    sandbox
        .run("check room.ac")
        .exits(1)
        .says("`kind` or a `model`");
}

#[test]
fn a_new_mod_is_clean_and_is_won_by_way_of_its_key() {
    let sandbox = Sandbox::new();
    sandbox.run("new mine").exits(0);
    let report = sandbox
        .run("check mine/levels/first.obj --strict --json")
        .json();
    assert_eq!(report["enemies"], 1);
    let with_key = "1 at=-2,0,4\n1 at=0,0,8\n600 forward";
    for (script, state) in [("600 forward", "playing"), (with_key, "won")] {
        sandbox.write("walk", script);
        assert_eq!(
            sandbox.run("replay mine/levels/first.obj walk").json()["state"],
            state
        );
    }
    assert!(sandbox.path("mine/schemas/placements.json").is_file());
    sandbox.run("new mine").exits(1).says("not empty");
}

#[test]
fn new_suggests_a_command_that_plays_the_mod() {
    for (folder, typed) in [("mine", "mine"), ("shed", "./shed"), ("pack", "./pack")] {
        let sandbox = Sandbox::new();
        let advice = sandbox.run(&format!("new {folder}")).exits(0).stdout;
        assert!(
            advice.trim_end().ends_with(&format!("deadleaf {typed}")),
            "{advice}"
        );
        let summary = sandbox.run(&format!("check {typed}")).exits(0).stdout;
        assert!(summary.contains("; 1 enemy; 1 exit"), "{summary}");
    }
}

#[test]
fn the_unpacked_files_are_a_mod_that_can_be_changed() {
    let sandbox = Sandbox::new();
    sandbox.run("unpack all").exits(0);
    for file in ["assets/textures/door.png", "levels/shed.toml"] {
        let original = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
        let copy = sandbox.path("all").join(file);
        assert_eq!(fs::read(copy).unwrap(), fs::read(original).unwrap());
    }
    sandbox.run("check shed --mod all --strict").exits(0);
    sandbox.write("all/assets/props/crate.toml", "model = 1");
    sandbox.run("check shed --mod all").exits(1).says("crate");
    sandbox.run("unpack all").exits(1).says("not empty");
}

#[test]
fn schemas_and_completions_follow_the_program() {
    let sandbox = Sandbox::new();
    let schema = sandbox.run("schema placements").exits(0).stdout;
    let schema: Value = serde_json::from_str(&schema).unwrap();
    let mover = &schema["definitions"]["Mover"];
    assert_eq!(mover["anyOf"][0]["required"], json!(["at", "size"]));
    assert_eq!(mover["properties"]["at"]["maxItems"], 3);
    assert_eq!(schema["properties"]["flip"]["type"], "boolean");
    assert_eq!(schema["additionalProperties"], false);
    assert!(
        sandbox
            .run("completions bash")
            .exits(0)
            .stdout
            .contains("--strict")
    );
}

#[test]
fn a_misspelt_exit_is_offered_the_mods_levels_from_inside_the_mod() {
    let sandbox = Sandbox::new();
    sandbox.write("levels/attic.ac", levels::room());
    sandbox.write("levels/cellar.ac", levels::room());
    let exit = "exit = [{ at = [0, 0, 0], size = [1, 1, 1], next = 'celar' }]";
    sandbox.write("levels/attic.toml", exit);
    sandbox
        .run("check levels/attic.ac")
        .says("did you mean `cellar`?");
}
