//! Finds what is probably a mistake in a level that loads. Only `check` asks, so play never waits.
//!
//! Each test prefers silence to a false alarm, since `--strict` turns its warning into a failure.

mod characters;
mod placement;
mod progress;
mod shape;
mod sun;
#[cfg(test)]
mod tests;
mod unseen_walls;
mod winnable;
mod wiring;

use std::collections::BTreeMap;

use glam::DVec3;
use toml::Spanned;

use self::progress::Shortages;
use super::Level;
use super::source::LevelSource;
use crate::diag::{Diagnostic, Text};
use crate::format::placements::{EntityType, Placements, Reading};
use crate::vfs::Vfs;

/// A level beside the placement file that it was made from.
pub struct Linter<'a> {
    level: &'a Level,
    placements: Placements,
    text: Text,
    /// What to call the geometry's file.
    mesh: String,
}

impl<'a> Linter<'a> {
    pub fn new(level: &'a Level, files: &Vfs) -> Result<Self, Diagnostic> {
        let reading = Reading::new(&files.placement_text()?, &level.mesh_objects);
        Ok(Self {
            level,
            placements: reading.placements,
            text: reading.text,
            mesh: files.level().to_owned(),
        })
    }

    pub fn lint(&self, source: &LevelSource) -> Vec<Diagnostic> {
        let mut lint: Vec<_> = self.other_units().into_iter().collect();
        lint.extend(self.inside_out());
        // Where the geometry is at fault, everything in it would seem misplaced.
        let is_mesh_sound = lint.is_empty();
        if is_mesh_sound {
            lint = self.misplaced();
        }
        let shortages = Shortages::find(self.level);
        let trusts_geometry = is_mesh_sound && self.misplaced_start().is_none();
        let unwinnable = self.unwinnable(&shortages, trusts_geometry, &lint);
        lint.extend(self.locked_with_no_key(&shortages));
        lint.extend(self.never_set_off(&shortages));
        lint.extend(unwinnable);
        lint.extend(self.exits_to_nowhere(source));
        lint.extend(self.unseen_walls().filter(|_| is_mesh_sound));
        lint.extend(self.no_sun());
        lint.extend(self.undrawable_text());
        lint
    }

    /// The line and the position of each of `problems` that is about something placed.
    pub fn sites(&self, problems: &[Diagnostic]) -> Vec<(usize, DVec3)> {
        let start = self.placements.player.iter();
        let start = start.map(|entry| (entry.span().start, Some(entry.get_ref().at)));
        let entities = self.level.entities.iter().map(|(_, entity)| {
            let is_placed = entity.identity.entity_type != EntityType::Relay;
            (
                entity.source_offset,
                is_placed.then_some(entity.identity.at),
            )
        });
        let first_line = |(offset, at)| {
            let Diagnostic { file, line, .. } = self.text.problem_at(offset, "");
            Some(((file, line?), at))
        };
        let entries: BTreeMap<_, _> = start.chain(entities).filter_map(first_line).collect();
        let site = |problem: &Diagnostic| {
            let (file, line) = (problem.file.clone(), problem.line?);
            let (_, at) = entries
                .range((file.clone(), 0)..=(file, line))
                .next_back()?;
            Some((line, (*at)?))
        };
        problems.iter().filter_map(site).collect()
    }

    /// Blames the line of `entry` that gives `key`.
    fn blame<T>(&self, entry: &Spanned<T>, key: &str, message: String) -> Diagnostic {
        self.blame_entry_at(entry.span().start, key, message)
    }

    fn blame_entry_at(&self, start: usize, key: &str, message: String) -> Diagnostic {
        let offset = self.text.find_key(key, start).unwrap_or(start);
        self.text.problem_at(offset, message)
    }
}
