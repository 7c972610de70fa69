//! What would keep the player from getting any further.

use std::collections::{BTreeSet, HashMap};

use super::Linter;
use crate::diag::{Diagnostic, suggestion};
use crate::format::mesh::MESH_EXTENSIONS;
use crate::format::placements::Opens;
use crate::level::entities::Class;
use crate::level::source::LevelSource;
use crate::limits;
use crate::vfs::split_extension;

impl Linter<'_> {
    pub fn doors_with_no_key(&self) -> Vec<Diagnostic> {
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
        let catalog = &self.level.catalog;
        let pickups = self
            .level
            .entities
            .iter()
            .filter_map(|(_, entity)| match &entity.class {
                Class::Pickup(kind) => Some(*kind),
                Class::Enemy(spawn) => catalog.enemies[spawn.kind].drops,
                Class::Prop(kind) => catalog.props[*kind].drops,
                _ => None,
            });
        let keys = pickups.filter_map(|kind| catalog.pickups[kind].rules.key.as_deref());
        keys.map(str::to_lowercase).collect()
    }

    /// Doors and lifts that wait for a signal, and enemies that hide until one, which never comes.
    pub fn never_set_off(&self) -> Vec<Diagnostic> {
        let (all, signals) = (&self.placements, self.signals());
        let signals_to = |name: &Option<String>| {
            let count = name
                .as_ref()
                .and_then(|name| signals.get(&name.to_lowercase()));
            count.copied().unwrap_or(0)
        };
        let unnamed = "nothing sets it off; put its `name` in the `targets` of something";
        let movers = all.door.iter().chain(&all.lift).filter_map(|entry| {
            let mover = Some(entry.get_ref()).filter(|mover| mover.opens == Opens::Trigger)?;
            match signals_to(&mover.name) {
                0 => Some(self.blame(entry, "opens", unnamed.into())),
                count if count < mover.needs => {
                    let message = format!("it needs {} signals, and gets {count}", mover.needs);
                    Some(self.blame(entry, "needs", message))
                }
                _ => None,
            }
        });
        let enemies = all.enemy.iter().filter_map(|entry| {
            let enemy = entry.get_ref();
            let is_lost = enemy.hidden && signals_to(&enemy.name) == 0;
            is_lost.then(|| self.blame(entry, "hidden", unnamed.into()))
        });
        movers.chain(enemies).collect()
    }

    /// How often each name, in lower case, can be targeted.
    fn signals(&self) -> HashMap<String, u32> {
        let all = &self.placements;
        let mut senders = Vec::new();
        senders.extend(all.enemy.iter().map(|one| (&one.get_ref().targets, 1)));
        senders.extend(all.pickup.iter().map(|one| (&one.get_ref().targets, 1)));
        senders.extend(all.switch.iter().map(|one| (&one.get_ref().targets, 1)));
        for trigger in all.trigger.iter().map(|one| one.get_ref()) {
            senders.push((&trigger.targets, if trigger.repeats { u32::MAX } else { 1 }));
        }
        let mut signals: HashMap<String, u32> = HashMap::new();
        for (names, times) in senders {
            for name in names {
                let count = signals.entry(name.to_lowercase()).or_default();
                *count = count.saturating_add(times);
            }
        }
        signals
    }

    pub fn exits_to_nowhere(&self, source: &LevelSource) -> Vec<Diagnostic> {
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
    let hint = match split_extension(name) {
        (stem, extension) if MESH_EXTENSIONS.contains(&extension.as_str()) => {
            format!("leave out the extension: `{stem}`")
        }
        _ => suggestion(name, &known),
    };
    Some(format!(
        "the exit leads to `{name}`, and there is no such level; {hint}"
    ))
}
