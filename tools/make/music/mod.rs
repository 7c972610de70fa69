//! Writes `assets/music/`, as FastTracker 2 modules.
//!
//! Each of the `pieces` is a `score`, in the text that `notation` reads, for the `instruments` that
//! `synthesis` makes. `xm` gives each note a channel, and writes the file.

mod instruments;
mod notation;
mod pieces;
mod score;
mod synthesis;
mod xm;

use std::{error::Error, fs, path::Path};

pub fn make(root: &Path) -> Result<(), Box<dyn Error>> {
    let folder = root.join("assets/music");
    fs::create_dir_all(&folder)?;
    for (name, compose) in pieces::ALL {
        fs::write(
            folder.join(name).with_extension("xm"),
            xm::write(name, &compose()),
        )?;
    }
    Ok(())
}
