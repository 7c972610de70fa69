//! What would keep the player from getting any further.

use std::collections::{BTreeSet, HashMap};

use super::Review;
use crate::format::{Problem, limits, suggestion};
use crate::level::{FixtureKind, LevelSource};

impl Review<'_> {
    pub(super) fn doors_with_no_key(&self) -> Vec<Problem> {
        let keys = self.keys();
        let known: Vec<&str> = keys.iter().map(String::as_str).collect();
        let movers = self.placements.door.iter().chain(&self.placements.lift);
        let locked = movers.filter_map(|entry| Some((entry, entry.get_ref().key.as_ref()?)));
        let warnings = locked
            .filter(|(_, key)| !keys.contains(&key.to_lowercase()))
            .map(|(entry, key)| {
                let hint = match known[..] {
                    [] => "place a [[pickup]] that gives it".into(),
                    _ => suggestion(key, &known),
                };
                let message = format!("it is locked, and the level has no `{key}` key; {hint}");
                self.blame(entry, "key", message)
            });
        warnings.collect()
    }

    /// Those that lie about, and those that an enemy or a prop leaves behind. In lower case.
    fn keys(&self) -> BTreeSet<String> {
        let (level, catalog) = (self.level, &self.level.catalog);
        let lying = level.supplies.iter().map(|supply| supply.kind);
        let carried = level.enemies.iter();
        let carried = carried.filter_map(|spawn| catalog.enemies[spawn.kind].drops);
        let hidden = level
            .fixtures
            .iter()
            .filter_map(|fixture| match fixture.kind {
                FixtureKind::Prop(kind) => catalog.props[kind].drops,
                _ => None,
            });
        let pickups = lying.chain(carried).chain(hidden);
        let keys = pickups.filter_map(|kind| catalog.pickups[kind].rules.key.as_deref());
        keys.map(str::to_lowercase).collect()
    }

    pub(super) fn exits_to_nowhere(&self, source: &LevelSource) -> Vec<Problem> {
        let mut lacks = HashMap::new();
        let warnings = self.placements.exit.iter().filter_map(|entry| {
            let name = entry.get_ref().next.as_ref()?;
            let lack = lacks.entry(name).or_insert_with(|| lack_of(name, source));
            Some(self.blame(entry, "next", lack.clone()?))
        });
        warnings.take(limits::ERRORS).collect()
    }
}

/// What to warn of, if no level called `name` can be reached from `source`.
fn lack_of(name: &str, source: &LevelSource) -> Option<String> {
    source.neighbour(name).and_then(|next| next.open()).err()?;
    let names = source.level_names();
    let known: Vec<&str> = names.iter().map(String::as_str).collect();
    let hint = suggestion(name, &known);
    Some(format!(
        "the exit leads to `{name}`, and there is no such level; {hint}"
    ))
}
