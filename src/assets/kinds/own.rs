//! Loads all of a mod's kinds, whether or not any level places them.

use super::KindId;
use crate::assets::AssetLoader;
use crate::diag::{Diagnostic, Diagnostics, SourceLocation, Text};

type Load<'a> = fn(&mut AssetLoader<'a>, &str, SourceLocation) -> Result<KindId, Diagnostics>;

impl<'a> AssetLoader<'a> {
    /// Gives the errors.
    pub fn load_own_kinds(&mut self) -> Vec<Diagnostic> {
        // A pickup may name a weapon.
        if let Err(Diagnostics(errors)) = self.equip_player() {
            return errors;
        }
        let sorts: [(&str, Load<'a>); 3] = [
            ("assets/pickups", Self::pickup_kind),
            ("assets/props", Self::prop_kind),
            ("assets/enemies", Self::enemy_kind),
        ];
        let mut errors = Vec::new();
        for (folder, load) in sorts {
            for name in self.files.stems_in(folder, &["toml"]) {
                let path = format!("{folder}/{name}.toml");
                let location = SourceLocation {
                    text: &Text::empty(&path),
                    line: 1,
                };
                if self.files.is_in_mod(&path)
                    && let Err(Diagnostics(more)) = load(self, &name, location)
                {
                    errors.extend(more);
                }
            }
        }
        errors
    }
}
