//! The keys that name other things: making such a link with a click, and keeping links whole.

use crate::diag::Diagnostics;
use crate::editor::Editor;
use crate::editor::thing::{Thing, is_same_name, triple};
use crate::format::placements::edit::Document;

/// The last takes one name or a point, and the others take lists of names.
pub const LINK_KEYS: [&str; 4] = ["targets", "removes", "shut_targets", DESTINATION];
const DESTINATION: &str = "to";

/// Adds `word` to a list of each of `things`, or takes it out if they all have it.
pub fn toggle_word(document: &mut Document, things: &[Thing], key: &str, word: &str) {
    let has_word = |thing: &Thing| thing.words(key).iter().any(|own| is_same_name(own, word));
    let removes = things.iter().all(has_word);
    for thing in things.iter().filter(|thing| removes || !has_word(thing)) {
        let mut words = thing.words(key);
        match removes {
            true => words.retain(|own| !is_same_name(own, word)),
            false => words.push(word),
        }
        thing.set_words(document, key, words);
    }
}

/// Mends the links among `all` for `renamed` being called `name` from now on, or nothing. A name
/// that another thing shares is still good.
pub fn rename(document: &mut Document, all: &[Thing], renamed: &[Thing], name: Option<&str>) {
    let is_renamed = |thing: &Thing| renamed.iter().any(|one| one.entry == thing.entry);
    let former_owner = |word: &str| {
        let owner = renamed.iter().find(|thing| thing.is_named(word))?;
        let mut namesakes = all.iter().filter(|thing| thing.is_named(word));
        namesakes.all(is_renamed).then_some(owner)
    };
    for thing in all {
        for key in LINK_KEYS {
            let words = thing.words(key);
            let Some(owner) = words.iter().find_map(|word| former_owner(word)) else {
                continue;
            };
            let mended = |word| former_owner(word).map_or(Some(word), |_| name);
            let mut words: Vec<&str> = words.into_iter().filter_map(mended).collect();
            words.dedup();
            match (key, name) {
                (DESTINATION, Some(name)) => thing.set(document, key, name),
                (DESTINATION, None) => thing.set(document, key, triple(owner.pose.at)),
                _ => thing.set_words(document, key, words),
            }
        }
    }
}

impl Editor {
    /// Makes the selection's `key` name the thing that is aimed at, or stop naming it.
    pub(super) fn link_to_aimed(&mut self, key: &str) -> Result<(), Diagnostics> {
        let Some(target) = self.aimed_at().filter(|thing| thing.takes("name")).cloned() else {
            self.note = "Nothing there can be a target".into();
            return Ok(());
        };
        let mut sources = self.selection();
        sources.retain(|thing| thing.takes(key) && thing.entry != target.entry);
        if sources.is_empty() {
            self.note = "Select the thing that is to set it off, and then press T".into();
            return Ok(());
        }
        let name = target.text("name").map(String::from);
        let name = name.unwrap_or_else(|| self.unused_name(&target));
        let was_linked = sources.iter().all(|thing| thing.lists(key, &target));
        self.draft.change(|document| {
            if target.text("name").is_none() {
                target.set(document, "name", name.as_str());
            }
            match key {
                DESTINATION => {
                    (sources.iter()).for_each(|one| one.set(document, key, name.as_str()))
                }
                _ => toggle_word(document, &sources, key, &name),
            }
        })?;
        self.note = match was_linked && key != DESTINATION {
            true => format!("`{key}` no longer names {name}"),
            false => format!("`{key}` now names {name}.{}", advice(key, &target)),
        };
        Ok(())
    }

    fn unused_name(&self, thing: &Thing) -> String {
        let stem = thing.text("kind").unwrap_or(thing.entry.table);
        let is_free = |name: &String| !self.draft.things.iter().any(|one| one.is_named(name));
        let mut names = (1..).map(|number| format!("{stem}{number}"));
        names.find(is_free).unwrap_or_default()
    }
}

/// The key that a new target most often needs as well.
fn advice(key: &str, target: &Thing) -> &'static str {
    match key {
        "targets" if target.takes("opens") && target.text("opens").is_none() => {
            " For it to move only then, set its `opens` to trigger."
        }
        "targets" if target.takes("kind") && target.flag("hidden") == Some(false) => {
            " For it to appear only then, make it `hidden`."
        }
        _ => "",
    }
}
