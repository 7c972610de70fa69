//! Builds the meshes of the built-in levels. Some place their things in the mesh, and the others
//! have a placement file, which is not generated.
//!
//! `csg` turns volumes into polygons, `kit` makes architecture out of volumes, and each level
//! is a list of calls to the kit.

mod csg;
mod export;
mod finish;
mod finishes;
mod glasshouse;
mod heartwood;
mod kit;
mod pumpworks;
mod seedvault;
mod shed;
mod terraces;
mod thing;
mod workshop;
mod zfx;

use std::error::Error;
use std::fs;
use std::path::Path;

/// Writes every level into `levels/` under the project's root.
pub fn make(root: &Path) -> Result<(), Box<dyn Error>> {
    let folder = root.join("levels");
    fs::create_dir_all(&folder)?;
    export::to_mesh(&glasshouse::build()).save(&folder.join("glasshouse.ac"))?;
    export::to_mesh(&pumpworks::build()).save(&folder.join("pumpworks.ac"))?;
    export::to_mesh(&seedvault::build()).save(&folder.join("seedvault.ac"))?;
    export::with_things(&terraces::build()).save(&folder.join("terraces.ac"))?;
    export::with_things(&heartwood::build()).save(&folder.join("heartwood.ac"))?;
    export::to_mesh(&workshop::build()).save(&folder.join("workshop.ac"))?;
    zfx::save(&shed::build(), &shed::LAMPS, &folder.join("shed.zfx"))?;
    Ok(())
}
