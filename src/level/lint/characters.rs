//! Text for the screen that the font cannot draw.

use std::collections::BTreeSet;

use super::Linter;
use crate::diag::Diagnostic;
use crate::format::font::cell_of;
use crate::limits;

/// The most characters that one warning names.
const MOST_NAMED: usize = 8;

impl Linter<'_> {
    pub fn undrawable_text(&self) -> Vec<Diagnostic> {
        let level = self.level;
        let mut texts = vec![
            (0, "title", Some(&level.title)),
            (0, "ending", level.ending.as_ref()),
        ];
        for (_, entity) in level.entities.iter() {
            let hint = entity.as_mover().and_then(|mover| mover.hint.as_ref());
            texts.push((
                entity.source_offset,
                "message",
                entity.action.message.as_ref(),
            ));
            texts.push((entity.source_offset, "hint", hint));
        }
        let placed = texts.into_iter().filter_map(|(start, key, text)| {
            Some(self.blame_entry_at(start, key, complaint(key, text?)?))
        });
        placed
            .chain(self.undrawable_assets())
            .take(limits::ERRORS)
            .collect()
    }

    fn undrawable_assets(&self) -> Vec<Diagnostic> {
        let catalog = &self.level.catalog;
        let mut warnings = Vec::new();
        let mut check = |file: &str, key: &str, text: Option<&String>| {
            let message = text.and_then(|text| complaint(key, text));
            let file = format!("assets/{file}.toml");
            warnings.extend(message.map(|message| Diagnostic::in_file(file, message)));
        };
        for kind in &catalog.weapons {
            let file = format!("weapons/{}", kind.name);
            check(&file, "title", Some(&kind.rules.title));
            check(&file, "ammo", kind.rules.ammo.as_ref());
        }
        for kind in &catalog.pickups {
            let file = format!("pickups/{}", kind.name);
            check(&file, "title", Some(&kind.rules.title));
            check(&file, "key", kind.rules.key.as_ref());
        }
        for kind in &catalog.enemies {
            let file = format!("enemies/{}", kind.name);
            check(&file, "title", kind.rules.title.as_ref());
            for phase in &kind.rules.phases {
                check(&file, "message", phase.message.as_ref());
            }
        }
        for (sound, caption) in &catalog.captions {
            check("captions", sound, Some(caption));
        }
        warnings
    }
}

fn complaint(key: &str, text: &str) -> Option<String> {
    let is_missing = |&character: &char| character != '\n' && cell_of(character).is_none();
    let missing: BTreeSet<char> = text.chars().filter(is_missing).collect();
    let describe = |&character: &char| format!("`{character}` (U+{:04X})", character as u32);
    let named = Vec::from_iter(missing.iter().take(MOST_NAMED).map(describe)).join(", ");
    let more = match missing.len().checked_sub(MOST_NAMED) {
        Some(count @ 1..) => format!(" and {count} more"),
        _ => String::new(),
    };
    (!missing.is_empty()).then(|| {
        format!("`{key}` has characters that the font lacks, which will show as `?`: {named}{more}")
    })
}

#[cfg(test)]
mod tests {
    use crate::level::lint::tests::lint;
    use crate::testing::room;

    #[test]
    fn a_character_that_cannot_be_drawn_is_named_with_its_line() {
        let placements = "title = 'Café Größe —'\nending = \"Так\\n\"\n[player]\nat = [2, 0, 2]\n\
            [[trigger]]\nat = [5, 0, 5]\nsize = [1, 1, 1]\nmessage = '“Go” → →'";
        let warnings = lint(room([0.; 3], [9., 4., 9.]), placements);
        let [ending, message] = &warnings[..] else {
            panic!("{warnings:?}");
        };
        assert!(ending.starts_with("a.toml:2: `ending`") && ending.contains("`к` (U+043A)"));
        assert!(message.starts_with("a.toml:8: `message`"));
        assert!(message.ends_with(": `→` (U+2192)"));
    }
}
