//! What is in the user's folder of mods.

use std::fs;
use std::path::PathBuf;

use crate::app::Resources;
use crate::level::Mod;
use crate::vfs::bare_name;

/// Characters. The label has the rest of the row.
const LONGEST_NOTE: usize = 24;

#[derive(Default)]
pub struct ModList {
    /// `None` if the user has no folder for data.
    pub folder: Option<PathBuf>,
    /// In the order of their titles. It is empty until it is refreshed.
    pub listed: Vec<ListedMod>,
    pub has_one_in_use: bool,
    /// Of the mod whose first level a new game begins with.
    pub title_in_use: Option<String>,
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
        let root = resources.home.root();
        Self {
            folder: data.map(|data| data.join("mods")),
            listed: Vec::new(),
            has_one_in_use: root.is_some(),
            title_in_use: root
                .filter(|root| Mod::is_at(root))
                .map(|root| as_note(&ListedMod::new(root).title)),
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
        let note = as_note(&note.unwrap_or_default());
        Self { root, title, note }
    }
}

fn as_note(text: &str) -> String {
    text.chars().take(LONGEST_NOTE).collect()
}
