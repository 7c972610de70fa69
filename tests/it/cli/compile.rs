//! `compile`, the files that it writes, and the cache.

use std::fs;

use image::{Rgba, RgbaImage};

use crate::support::Sandbox;

const VIEWS: &str = "5 1.7 3 90 -10\n2 1 5 20 0";

/// A mod with a textured room, and a prop of its own whose model is that room made small.
fn sandbox_with_mod() -> Sandbox {
    let sandbox = Sandbox::new();
    let mesh = "mtllib cell.mtl\nusemtl wall\n\
        v 0 0 0\nv 0 0 6\nv 0 3 0\nv 0 3 6\nv 6 0 0\nv 6 0 6\nv 6 3 0\nv 6 3 6\n\
        f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n";
    for folder in ["mod/levels", "mod/assets/models"] {
        sandbox.write(&format!("{folder}/cell.obj"), mesh);
        let library = "newmtl wall\nKd 1 1 1\nmap_Kd Wall.png\n";
        sandbox.write(&format!("{folder}/cell.mtl"), library);
    }
    sandbox.write("mod/assets/props/box.toml", "model = 'cell.obj'");
    sandbox.write(
        "mod/levels/cell.toml",
        "[player]\nat = [5, 0, 3]\nyaw = 90\n[[prop]]\nkind = 'box'\nat = [1, 0, 2.5]\nscale = 0.2",
    );
    fs::create_dir(sandbox.path("mod/assets/textures")).unwrap();
    let red = RgbaImage::from_pixel(4, 4, Rgba([200, 40, 0, 255]));
    sandbox.write_image("mod/assets/textures/wall.png", &red);
    sandbox
}

fn cache_entries(sandbox: &Sandbox) -> usize {
    fs::read_dir(sandbox.path("XDG_CACHE_HOME/deadleaf")).map_or(0, Iterator::count)
}

#[test]
fn a_compiled_level_looks_and_plays_the_same_with_its_sources_gone() {
    let sandbox = sandbox_with_mod();
    sandbox.write("walk", "90 forward\n30 left jump");
    let observe = |level: &str| {
        let stdout = |command: String| sandbox.run(&command).exits(0).stdout;
        stdout(format!("convert {level} copy.ac"));
        (
            sandbox.shots(&format!("{level} --cull pvs --size 64x48"), VIEWS),
            stdout(format!("replay {level} walk --trace")),
            stdout(format!("check {level} --json")),
            fs::read(sandbox.path("copy.ac")).unwrap(),
        )
    };
    let before = observe("mod/levels/cell.obj");
    sandbox.run("compile mod/levels/cell.obj -o a.dlv").exits(0);
    fs::remove_dir_all(sandbox.path("mod")).unwrap();
    assert!(observe("a.dlv") == before);

    sandbox.run("compile a.dlv -o b.dlv").exits(0);
    let bytes = |name| fs::read(sandbox.path(name)).unwrap();
    assert!(bytes("a.dlv") == bytes("b.dlv"));
}

#[test]
fn placements_and_mods_apply_to_a_compiled_level() {
    let sandbox = sandbox_with_mod();
    sandbox.write("other.toml", "[[prop]]\nkind = 'box'\nat = [0, 0, 0]");
    sandbox.run("compile shed -o a.dlv --no-light").exits(0);
    sandbox.run("check a.dlv --placements other.toml").exits(1);
    let options = "--placements other.toml --mod mod";
    let compile = format!("compile a.dlv -o b.dlv {options}");
    sandbox.run(&compile).exits(0);
    let report = sandbox.run("check b.dlv --json").rows().remove(0);
    assert_eq!(report["objects"][0]["kind"], "box");
}

#[test]
fn a_cut_file_and_a_wrong_output_name_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("cut.dlv", &include_bytes!("../../formats/v1.dlv")[..100]);
    let refusal = sandbox.run("check cut.dlv").exits(1).stderr;
    assert!(refusal.contains("cut.dlv: the file is cut short"));
    sandbox.run("compile shed -o shed.ac").exits(1);
    assert!(!sandbox.path("shed.ac").exists());
}

#[test]
fn only_a_pvs_that_had_to_be_computed_for_drawing_is_cached() {
    let sandbox = Sandbox::new();
    sandbox.run("check shed").exits(0);
    sandbox.run("compile shed -o a.dlv --pvs").exits(0);
    sandbox.shots("a.dlv --cull pvs --size 8x8", VIEWS);
    sandbox.run("compile shed -o plain.dlv").exits(0);
    sandbox.shots("plain.dlv --size 8x8", VIEWS);
    assert_eq!(cache_entries(&sandbox), 0);
    sandbox.shots("plain.dlv --cull pvs --size 8x8", VIEWS);
    assert_eq!(cache_entries(&sandbox), 1);
}
