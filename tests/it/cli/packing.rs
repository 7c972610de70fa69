//! `pack`, and mods as zips.

use std::fs;

use serde_json::Value;

use crate::support::{Sandbox, levels};

const EXIT: &str = "[[exit]]\nat = [0, -1.7, -3]\nsize = [9, 3, 1]\n";

/// In `mine/`, the level `yard` leads to `attic`, which has an enemy of the mod's own.
fn two_levels() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mine/levels/yard.ac", levels::room());
    sandbox.write("mine/levels/attic.ac", levels::room());
    let lamp = "[[light]]\nat = [0, 0, 0]\n";
    sandbox.write(
        "mine/levels/yard.toml",
        format!("{lamp}{EXIT}next = 'attic'"),
    );
    let enemy = "[[enemy]]\nkind = 'sentry'\nat = [3, 0, 3]\n";
    sandbox.write("mine/levels/attic.toml", format!("{enemy}{EXIT}"));
    let kind = include_str!("../../../src/cli/starter/assets/enemies/sentry.toml");
    sandbox.write("mine/assets/enemies/sentry.toml", kind);
    sandbox
}

fn enemies(sandbox: &Sandbox, level: &str) -> Value {
    sandbox.run(&format!("check {level} --json")).json()["enemies"].clone()
}

#[test]
fn a_packed_mod_plays_as_its_folder_did() {
    let sandbox = two_levels();
    sandbox.write("walk", "20 forward");
    let replay = |arguments: &str| sandbox.run(&format!("replay {arguments}")).json();
    let before = replay("attic walk --mod mine");
    sandbox.run("pack mine -o a.zip").exits(0);
    fs::remove_dir_all(sandbox.path("mine")).unwrap();

    assert_eq!(replay("attic walk --mod a.zip"), before);
    assert_eq!(enemies(&sandbox, "attic --mod a.zip"), 1);
    // No exit leads to `yard`, so it is first.
    assert_eq!(enemies(&sandbox, "a.zip"), 0);
    replay("a.zip walk --save save.json");
    let save: Value =
        serde_json::from_slice(&fs::read(sandbox.path("save.json")).unwrap()).unwrap();
    assert_eq!(save["level"], "yard");
    assert!(save["mod_root"].as_str().unwrap().ends_with("a.zip"));
    sandbox
        .run("check a.zip --mod a.zip")
        .exits(1)
        .says("leave out --mod");
}

#[test]
fn the_manifest_names_the_first_level() {
    let sandbox = two_levels();
    sandbox.write("mine/mod.toml", "title = 'Loft'\nfirst_level = 'atic'");
    let refusal = sandbox.run("pack mine -o a.zip").exits(1);
    refusal.says("mod.toml:2: there is no level `atic`; did you mean `attic`?");
    sandbox.write("mine/mod.toml", "title = 'Loft'\nfirst_level = 'attic'");
    assert!(
        sandbox
            .run("pack mine -o a.zip")
            .exits(0)
            .stdout
            .contains("Loft")
    );
    assert_eq!(
        [enemies(&sandbox, "a.zip"), enemies(&sandbox, "mine")],
        [1, 1]
    );
}

#[test]
fn a_mod_with_no_levels_folder_has_its_levels_at_the_top() {
    let sandbox = Sandbox::new();
    sandbox.write("flat/shed.ac", levels::room());
    sandbox.run("pack flat -o a.zip").exits(0);
    assert_eq!(
        sandbox.run("check a.zip --json").json()["source"]["polygons"],
        6
    );
}

#[test]
fn a_faulty_mod_is_refused_and_the_earlier_zip_is_kept() {
    let faults = [
        ("levels/attic.toml", "scael = 2", "did you mean `scale`?"),
        (
            "levels/attic.toml",
            &format!("{EXIT}next = 'roof'"),
            "no such level",
        ),
        ("assets/props/unplaced.toml", "model = 1", "unplaced.toml:1"),
    ];
    for (path, text, cause) in faults {
        let sandbox = two_levels();
        sandbox.write("a.zip", "earlier");
        sandbox.write(&format!("mine/{path}"), text);
        sandbox.run("pack mine -o a.zip").exits(1).says(cause);
        assert_eq!(fs::read(sandbox.path("a.zip")).unwrap(), b"earlier");
    }
    let sandbox = two_levels();
    sandbox
        .run("pack mine -o mine/levels/yard.ac")
        .exits(1)
        .says("end in .zip");
    sandbox
        .run("pack . -o a.zip")
        .exits(1)
        .says("this is not a mod");
}

#[test]
fn litter_and_earlier_zips_are_neither_read_nor_packed() {
    let sandbox = two_levels();
    sandbox.run("pack mine -o mine/a.zip").exits(0);
    let clean = fs::read(sandbox.path("mine/a.zip")).unwrap();
    let litter = "assets/weapons/._nailer.toml assets/weapons/.#nailer.toml assets/sounds/._a.wav \
        levels/._yard.ac levels/yard.toml~ .DS_Store Thumbs.db __MACOSX/levels/._yard.ac";
    for path in litter.split(' ') {
        sandbox.write(&format!("mine/{path}"), b"\0\x05\x16\x07");
    }
    let outcome = sandbox.run("pack mine -o mine/a.zip").exits(0);
    assert!(!outcome.stderr.contains("._"), "{outcome:#?}");
    assert!(fs::read(sandbox.path("mine/a.zip")).unwrap() == clean);
}

#[test]
fn packed_light_is_used_in_place_of_a_bake() {
    let sandbox = two_levels();
    sandbox.run("pack mine -o lit.zip --light").exits(0);
    sandbox.run("pack mine -o plain.zip").exits(0);
    let has_baked = || sandbox.path("XDG_CACHE_HOME/deadleaf").exists();
    let lit = sandbox.shot("lit.zip --size 64x48", "0 0 0 20 0");
    assert!(!has_baked());
    assert!(sandbox.shot("plain.zip --size 64x48", "0 0 0 20 0") == lit);
    assert!(has_baked());
}

#[test]
fn compile_warns_of_an_exit_that_leads_out_of_its_file() {
    let sandbox = two_levels();
    let compile = || {
        sandbox
            .run("compile mine/levels/yard.ac -o a.dlv --no-light")
            .exits(0)
    };
    compile().says("yard.toml:6: the exit leads to `attic`, which is not in the .dlv file");
    sandbox.write("mine/levels/yard.toml", format!("{EXIT}next = 'shed'"));
    assert_eq!(compile().stderr, "");
}
