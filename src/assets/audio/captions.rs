//! The words that stand for sounds, for a player who cannot hear them.

use std::collections::BTreeMap;

use crate::diag::{Diagnostic, Diagnostics};
use crate::format::font::composed;
use crate::format::read_toml;
use crate::vfs::Vfs;

const PATH: &str = "assets/captions.toml";

/// By the sound's name in lower case. A mod's are laid over the built-in ones, and a fault in its
/// file is a warning.
pub fn load_captions(files: &Vfs, warnings: &mut Vec<Diagnostic>) -> BTreeMap<String, String> {
    let mut captions = BTreeMap::new();
    for files in [&Vfs::built_in(), files] {
        let file = files.read(PATH).map_err(Diagnostics::from);
        match file.and_then(|file| read_toml::<BTreeMap<String, String>>(&file.text())) {
            Ok(own) => captions.extend(
                own.into_iter()
                    .map(|(name, text)| (name.to_lowercase(), composed(&text))),
            ),
            Err(Diagnostics(problems)) => warnings.extend(problems),
        }
    }
    captions
}
