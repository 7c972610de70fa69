//! The files that tell TrenchBroom what the game is, and how to start it.

use std::path::Path;

use serde_json::{Value, json};

use super::textures::ICON;
use super::{FGD, Files};

/// What File > New gives: a lit room with a start.
const INITIAL_MAP: &str = "initial.map";

pub fn add_game(name: &str, files: &mut Files) {
    let volume = |class: &str| {
        json!({
            "name": class, "attribs": ["transparent"],
            "match": "classname", "pattern": format!("dl_{class}"), "material": "trigger",
        })
    };
    let see_through = |(name, pattern): (&str, &str)| {
        json!({
            "name": name, "attribs": ["transparent"],
            "match": "material", "pattern": pattern,
        })
    };
    let volumes = [
        "trigger",
        "hazard",
        "secret",
        "exit",
        "ladder",
        "teleporter",
        "push",
    ];
    let textures = [
        ("clip", "clip"),
        ("skip", "skip"),
        ("origin", "origin"),
        ("liquid", "star_*"),
    ];
    let config = json!({
        "version": 9,
        "name": name,
        "icon": ICON,
        "fileformats": [{ "format": "Valve", "initialmap": INITIAL_MAP }, { "format": "Standard" }],
        // TrenchBroom lays the game path's `assets` over those in the game's folder.
        "filesystem": {
            "searchpath": "assets",
            "packageformat": { "extension": ".zip", "format": "zip" },
        },
        "materials": {
            "root": "textures",
            "extensions": [".png", ".tga", ".jpg", ".jpeg", ".bmp"],
            "excludes": ["skin_*", "*_glow", "*_luma"],
        },
        "entities": { "definitions": [FGD], "defaultcolor": "0.6 0.6 0.6 1.0" },
        "tags": { "brush": volumes.map(volume), "brushface": textures.map(see_through) },
    });
    files.insert("GameConfig.cfg".into(), text_of(&config));
    files.insert(INITIAL_MAP.into(), include_bytes!("initial.map").into());
}

/// Run > Compile knows where the map is. Run > Launch knows only its name, so it looks in `levels`.
pub fn profiles(program: &Path, mod_root: Option<&Path>) -> Files {
    let is_packed = mod_root.is_some_and(Path::is_file);
    let [program, mod_root] = [Some(program), mod_root].map(|path| path.map(with_forward_slashes));
    let with_mod = mod_root.as_ref().map(|root| format!(" --mod \"{root}\""));
    let with_mod = with_mod.unwrap_or_default();
    let task = |name: &str, command: &str| {
        let parameters = format!("{command}\"${{MAP_DIR_PATH}}/${{MAP_FULL_NAME}}\"{with_mod}");
        json!({
            "name": name,
            "workdir": "${MAP_DIR_PATH}",
            "tasks": [{ "type": "tool", "tool": program, "parameters": parameters }],
        })
    };
    // A map cannot be saved in a zip.
    let (root, with_zip) = match mod_root.as_deref() {
        Some(root) if !is_packed => (root, ""),
        _ => ("${GAME_DIR_PATH}", with_mod.as_str()),
    };
    let engine = json!({
        "name": "deadleaf",
        "path": program,
        "parameters": format!("\"{root}/levels/${{MAP_BASE_NAME}}.map\"{with_zip}"),
    });
    let file = |profiles: &[Value]| text_of(&json!({ "version": 1, "profiles": profiles }));
    let tasks = [task("Play", ""), task("Check", "check ")];
    Files::from([
        ("CompilationProfiles.cfg".into(), file(&tasks)),
        ("GameEngineProfiles.cfg".into(), file(&[engine])),
    ])
}

/// TrenchBroom takes them on every system.
fn with_forward_slashes(path: &Path) -> String {
    path.to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/")
}

/// JSON is a part of TrenchBroom's expression language.
fn text_of(value: &Value) -> Vec<u8> {
    format!("{value:#}\n").into()
}
