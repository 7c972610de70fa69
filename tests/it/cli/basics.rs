//! Help, exit codes, messages, `check`, and how a level's files are found.

use serde_json::json;

use crate::support::levels::{self, Quad, WHITE, ac3d};
use crate::support::{Sandbox, assert_near, number};

const CRATE: &str = "[[prop]]\nkind = \"crate\"\nat = [2, 1, -3]\n";

#[test]
fn help_lists_each_command_and_each_has_its_own() {
    let sandbox = Sandbox::new();
    let overview = sandbox.run("--help").exits(0).stdout;
    for command in ["check", "shot", "bench", "replay", "convert"] {
        assert!(overview.contains(&format!("\n  {command} ")), "{overview}");
        let help = sandbox.run(&format!("{command} --help")).exits(0).stdout;
        assert!(
            help.contains(&format!("Usage: deadleaf {command}")),
            "{help}"
        );
    }
}

#[test]
fn a_demo_is_not_recorded_over_a_level() {
    let sandbox = Sandbox::new();
    sandbox.write("cave.ac", "AC3Db");
    sandbox
        .run("--record cave.ac")
        .exits(1)
        .says("would overwrite");
}

#[test]
fn bad_usage_exits_2_and_names_the_argument() {
    for (arguments, culprit) in [
        ("--nonsense", "--nonsense"),
        ("check", "<LEVEL>"),
        ("chek", "did you mean `check`?"),
        ("chek shed", "did you mean `check`?"),
        ("Bench shed --json", "did you mean `bench`?"),
        ("shed --nonsense", "--nonsense"),
        ("replay shed", "<SCRIPT>"),
        ("shot shed --views v --out o --size 0x4", "640x360"),
        ("shot shed --views v --out o --cull most", "frustum"),
    ] {
        Sandbox::new().run(arguments).exits(2).says(culprit);
    }
}

#[test]
fn a_level_that_is_nearly_a_command_is_not_taken_for_a_misspelt_one() {
    let sandbox = Sandbox::new();
    sandbox.run("shed --mod nowhere").exits(1).says("nowhere");
    sandbox.run("shed extra").exits(2).says("extra");
}

#[test]
fn bad_input_exits_1_with_the_file_the_line_and_the_cause() {
    let bad_ac = "AC3Db\nOBJECT poly\nnumvert 1\n0 zero 0\nkids 0\n";
    let unknown_kind = CRATE.replace("crate", "piano");
    for (arguments, file, text, line, cause) in [
        ("check", "bad.ac", bad_ac, 4, "zero"),
        ("check", "bad.obj", "v 0 0 0\nf 1 1 9\n", 2, "index 9"),
        ("check", "bad.zfx", "3\n0 0 0 0 0\n", 2, "ends inside"),
        (
            "check shed --placements",
            "a.toml",
            "\nscael = 2",
            2,
            "scael",
        ),
        (
            "check shed --placements",
            "b.toml",
            &unknown_kind,
            2,
            "piano",
        ),
        ("replay shed", "bad.demo", "1\n5 dance\n", 2, "dance"),
        ("shot shed --out o --views", "views", "0 0 0 up 0", 1, "up"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(file, text);
        let outcome = sandbox.run(&format!("{arguments} {file}")).exits(1);
        assert_eq!(outcome.stdout, "");
        outcome.says(&format!("{file}:{line}: ")).says(cause);
    }
}

#[test]
fn a_file_is_named_from_the_working_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("mod/levels/shed.toml", "scael = 2");
    let outcome = sandbox.run("check shed --mod mod").exits(1);
    outcome.says("error: mod/levels/shed.toml:1: ");
}

#[test]
fn an_unknown_level_is_refused_with_the_built_in_names() {
    let outcome = Sandbox::new().run("check nowhere").exits(1);
    outcome.says("nowhere").says("glasshouse");
}

#[test]
fn check_reports_the_geometry_and_the_objects() {
    let sandbox = Sandbox::new();
    let enemy = "[[enemy]]\nkind = \"grunt\"\nat = [-3, 0, 3]\n";
    sandbox.write("room.ac", levels::room());
    sandbox.write("room.toml", format!("{CRATE}{enemy}"));
    let report = sandbox.run("check room.ac --json").json();

    let bounds = [[-6.0, 0.0, -6.0], [6.0, 4.0, 6.0]];
    let source = json!({"polygons": 6, "area": 480.0, "bounds": bounds});
    assert_eq!(report["source"], source);
    assert_near(number(&report["tree"]["area"]), 480.0, 1e-6);
    assert_eq!(report["tree"]["splits"], 0);
    assert_eq!(report["enemies"], 1);
    assert_eq!(report["warnings"], json!([]));

    let object = &report["objects"][0];
    assert_eq!(object["kind"], "crate");
    for (axis, dropped) in [1.5, 0.0, -3.5].into_iter().enumerate() {
        assert_near(number(&object["box"][0][axis]), dropped, 0.01);
    }
}

#[test]
fn a_missing_texture_is_only_a_warning() {
    let sandbox = Sandbox::new();
    let level = ac3d(&[Quad::ahead(1.0, 2.0, WHITE).textured("lost.png")]);
    sandbox.write("wall.ac", level);
    let report = sandbox.run("check wall.ac --json").says("lost.png").json();
    assert_eq!(report["warnings"][0]["line"], 6);
}

#[test]
fn built_in_levels_load_cleanly_from_any_folder() {
    for (name, _) in levels::built_in() {
        let report = Sandbox::new().run(&format!("check {name} --json")).json();
        assert_eq!(report["warnings"], json!([]), "{name}");
    }
}

#[test]
fn a_mod_overrides_built_in_files_but_the_working_folder_does_not() {
    let sandbox = Sandbox::new();
    sandbox.write("levels/glasshouse.ac", levels::room());
    sandbox.write("levels/glasshouse.toml", "");
    let polygons = |arguments| number(&sandbox.run(arguments).json()["source"]["polygons"]);
    assert_eq!(polygons("check glasshouse --json --mod ."), 6.0);
    assert!(polygons("check glasshouse --json") > 1000.0);
}

#[test]
fn a_level_in_another_folder_finds_its_own_mod() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/levels/room.ac", levels::room());
    sandbox.write("mine/levels/room.toml", CRATE.replace("crate", "chest"));
    sandbox.write("mine/assets/props/chest.toml", "model = \"crate.ac\"");
    let report = sandbox.run("check mine/levels/room.ac --json").json();
    assert_eq!(report["objects"][0]["kind"], "chest");
}
