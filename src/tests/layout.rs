//! The source tree itself.

use std::fs;
use std::path::{Path, PathBuf};

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(rust_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files
}

/// The compiler silently skips a file that no `mod` line names, tests and all.
#[test]
fn every_source_file_is_declared_as_a_module() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let crates = [
        "src",
        "tests/it",
        "tools/demos",
        "tools/figures",
        "tools/make",
    ];
    for file in crates.iter().flat_map(|name| rust_files(&root.join(name))) {
        let module = match file.file_stem().unwrap().to_str().unwrap() {
            "lib" | "main" => continue,
            "mod" => file.parent().unwrap().to_owned(),
            _ => file.with_extension(""),
        };
        let folder = module.parent().unwrap();
        let parents = ["mod.rs", "lib.rs", "main.rs"].map(|name| folder.join(name));
        let declaration = format!("mod {};", module.file_name().unwrap().display());
        let declares = |line: &str| line.ends_with(&declaration) && !line.starts_with("//");
        let is_declared = (parents.into_iter().chain([folder.with_extension("rs")]))
            .filter_map(|parent| fs::read_to_string(parent).ok())
            .any(|text| text.lines().any(declares));
        assert!(is_declared, "nothing declares {}", file.display());
    }
}
