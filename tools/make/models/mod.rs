//! Builds `assets/models/`.
//!
//! `shape`, `solids`, `part` and `skin` are the modelling kit; the other modules use it.
//! Lengths are in metres and angles in degrees. A model faces -z, so its right is +x. Its
//! origin is under its middle, except that weapons hang from their grip and projectiles from
//! their centre.

mod enemies;
mod furniture;
mod machinery;
mod part;
mod pickups;
mod plants;
mod projectiles;
mod shape;
mod shuttle;
mod skin;
mod solids;
mod weapons;

use part::Part;
use std::{error::Error, fs, path::Path};

/// A file's name, and the function that builds its parts.
type Model = (&'static str, fn() -> Vec<Part>);

pub fn make(root: &Path) -> Result<(), Box<dyn Error>> {
    let folder = root.join("assets/models");
    fs::create_dir_all(&folder)?;
    let groups: [&[Model]; _] = [
        furniture::ALL,
        machinery::ALL,
        plants::ALL,
        weapons::ALL,
        projectiles::ALL,
        pickups::ALL,
        enemies::ALL,
        &[("shuttle", shuttle::shuttle)],
    ];
    for (name, build) in groups.concat() {
        part::assemble(build()).save(&folder.join(name).with_extension("ac"))?;
    }
    Ok(())
}
