//! `deadleaf trenchbroom`, and maps that are made with what it writes.

use std::fs;

use serde_json::Value;

use crate::support::Sandbox;

const GAME: &str = "games/deadleaf";

fn read(sandbox: &Sandbox, name: &str) -> String {
    fs::read_to_string(sandbox.path(&format!("{GAME}/{name}"))).unwrap()
}

#[test]
fn every_file_that_the_configuration_names_is_there_and_every_class_loads() {
    let sandbox = Sandbox::new();
    sandbox.run("new mine").exits(0);
    sandbox
        .run(&format!("trenchbroom {GAME} --mod mine"))
        .exits(0);
    let config: Value = serde_json::from_str(&read(&sandbox, "GameConfig.cfg")).unwrap();
    let named = |value: &Value| value.as_str().unwrap().to_owned();
    image::open(sandbox.path(&format!("{GAME}/{}", named(&config["icon"])))).unwrap();
    let fgd = read(&sandbox, &named(&config["entities"]["definitions"][0]));
    let mut map = read(&sandbox, &named(&config["fileformats"][0]["initialmap"]));

    let first_brush =
        map[map.find("// brush 0").unwrap()..map.find("// brush 1").unwrap()].to_owned();
    let mut count = 0;
    for head in fgd.lines().filter(|line| line.contains(" = dl_")) {
        let class = head.split(" = ").nth(1).unwrap().split(' ').next().unwrap();
        if let Some((_, model)) = head.split_once("\"path\": \"") {
            let model = read(
                &sandbox,
                &format!("assets/{}", model.split('"').next().unwrap()),
            );
            let skin = model
                .split("texture \"")
                .nth(1)
                .unwrap()
                .split('"')
                .next()
                .unwrap();
            assert!(
                sandbox
                    .path(&format!("{GAME}/assets/editor/{skin}"))
                    .is_file()
            );
        }
        let needed = match class {
            "dl_player" | "dl_light" => continue,
            "dl_teleporter" => "\"to\" \"0 0 0\"\n",
            "dl_model" => "\"model\" \"obelisk.obj\"\n",
            _ => "",
        };
        let shape = if head.starts_with("@Solid") {
            &first_brush
        } else {
            "\"origin\" \"0 64 0\"\n"
        };
        map += &format!("{{\n\"classname\" \"{class}\"\n{needed}{shape}}}\n");
        count += 1;
    }
    sandbox.write("mine/levels/all.map", map);
    let report = sandbox.run("check mine/levels/all.map --json").json();
    let entities = report["entities"].as_array().unwrap();
    assert_eq!(entities.len(), count + 2);
    assert!(entities.iter().any(|entity| entity["kind"] == "sentry"));
}

#[test]
fn it_brings_its_own_folder_up_to_date_but_leaves_profiles_and_other_folders_alone() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("trenchbroom {GAME}")).exits(0);
    let profiles: Value = serde_json::from_str(&read(&sandbox, "GameEngineProfiles.cfg")).unwrap();
    assert!(fs::exists(profiles["profiles"][0]["path"].as_str().unwrap()).unwrap());

    sandbox.write(&format!("{GAME}/GameEngineProfiles.cfg"), "mine");
    sandbox.write("mod/assets/props/urn.toml", "# A pot.\nmodel = 'pot.ac'");
    sandbox
        .run(&format!("trenchbroom {GAME} --mod mod"))
        .exits(0);
    assert!(read(&sandbox, "deadleaf.fgd").contains("= dl_prop_urn : \"A pot.\""));
    assert_eq!(read(&sandbox, "GameEngineProfiles.cfg"), "mine");
    sandbox.run("trenchbroom mod").exits(1).says("not empty");
}

#[test]
fn a_compiled_map_plays_as_its_source_does_and_a_converted_one_is_only_the_world() {
    let sandbox = Sandbox::new();
    sandbox.run("compile cistern -o a.dlv").exits(0);
    sandbox.write("a.demo", include_str!("../../../levels/cistern.demo"));
    assert_eq!(sandbox.run("replay a.dlv a.demo").json()["state"], "won");

    sandbox.run("convert cistern a.ac").exits(0);
    let text = fs::read_to_string(sandbox.path("a.ac")).unwrap();
    assert!(text.contains("texture \"brick.png\""));
    assert!(
        !["door.png", "\nloc ", "\ndata "]
            .iter()
            .any(|word| text.contains(word))
    );
}
