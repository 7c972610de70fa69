//! Makes the files in `assets/` and the geometry in `levels/`.
//!
//! `cargo run --release --example make` makes everything; naming any of `textures`, `models`,
//! `sounds`, `music` and `levels` after `--` makes only those. The output is the same on every run,
//! and is committed.

mod levels;
mod mesh;
mod models;
mod music;
mod palette;
mod sounds;
mod textures;

use std::error::Error;
use std::path::Path;

type Maker = fn(&Path) -> Result<(), Box<dyn Error>>;

const MAKERS: [(&str, Maker); 5] = [
    ("textures", textures::make),
    ("models", models::make),
    ("sounds", sounds::make),
    ("music", music::make),
    ("levels", levels::make),
];

fn main() -> Result<(), Box<dyn Error>> {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    if let Some(unknown) = wanted
        .iter()
        .find(|word| MAKERS.iter().all(|(name, _)| name != word))
    {
        return Err(format!("there is nothing called {unknown} to make").into());
    }
    for (name, make) in MAKERS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            make(Path::new(env!("CARGO_MANIFEST_DIR")))?;
        }
    }
    Ok(())
}
