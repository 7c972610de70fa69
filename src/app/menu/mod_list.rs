//! What is in the user's folder of mods.

use std::fs;
use std::path::PathBuf;

use crate::app::Resources;
use crate::level::Mod;
use crate::vfs::bare_name;

/// Characters. The title has the rest of the row.
const LONGEST_NOTE: usize = 24;

#[derive(Default)]
pub struct ModList {
    /// `None` if the user has no folder for data.
    pub folder: Option<PathBuf>,
    /// In the order of their titles. It is empty until it is refreshed.
    pub listed: Vec<ListedMod>,
    pub has_one_in_use: bool,
}

pub struct ListedMod {
    pub root: PathBuf,
    pub title: String,
    /// Its author, or that it is broken.
    pub note: String,
}

impl ModList {
    pub fn new(resources: &Resources) -> Self {
        let data = resources.storage.folder.as_ref();
        Self {
            folder: data.map(|data| data.join("mods")),
            listed: Vec::new(),
            has_one_in_use: resources.home.root().is_some(),
        }
    }

    pub fn refresh(&mut self) {
        let Some(folder) = &self.folder else { return };
        // The page tells the user to put mods there. If it cannot be made, the list is empty.
        let _ = fs::create_dir_all(folder);
        self.listed = Mod::all_in(folder)
            .into_iter()
            .map(ListedMod::new)
            .collect();
        self.listed
            .sort_by_key(|listed| listed.title.to_lowercase());
    }
}

impl ListedMod {
    /// A broken one is listed too, so that choosing it shows what is wrong.
    fn new(root: PathBuf) -> Self {
        let (title, note) = match Mod::open(&root) {
            Ok(whole) => whole.caption(),
            Err(_) => {
                let name = bare_name(&root.to_string_lossy()).to_owned();
                (name, Some("Cannot be read".into()))
            }
        };
        let note = note
            .unwrap_or_default()
            .chars()
            .take(LONGEST_NOTE)
            .collect();
        Self { root, title, note }
    }
}
