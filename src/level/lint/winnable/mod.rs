//! Finds a level that cannot be won, and the thing in the way.
//!
//! It works out all that could ever happen to a player who flies, never dies and never runs out of
//! ammunition, and for whom a door that has once opened is gone. Each guess errs towards the player
//! getting further, so an exit that is not reached here cannot be reached in play.
//!
//! - `space` divides the level into leaves, joined by portals that *gates* may block. A gate is a
//!   mover that waits for a key or a signal.
//! - `flood` spreads through those leaves, and `reach` says from where each entity is worked.
//! - `playthrough` passes keys and signals on, and opens gates, until nothing more happens.
//! - `explanation` follows the causes back from an exit that was not reached.

mod explanation;
mod flood;
mod playthrough;
mod reach;
mod space;
#[cfg(test)]
mod tests;

use strum::VariantArray;

use self::explanation::{Cause, Step, explain};
use self::playthrough::Playthrough;
use self::reach::Spaces;
use super::Linter;
use super::progress::Shortages;
use crate::diag::Diagnostic;
use crate::format::placements::EntityType;
use crate::format::{Difficulties, Difficulty};
use crate::level::EntityId;

/// Of a longer chain of causes, only this many are told: the first, and the rest from the end.
const MOST_STEPS: usize = 8;

/// One thing in the way, and the difficulties on which it is.
struct Failure {
    difficulties: Vec<Difficulty>,
    /// On the hardest of them. Never empty.
    steps: Vec<Step>,
}

impl Linter<'_> {
    /// The `shortages` and whatever is `misplaced` have their own warnings, and get no second one.
    pub(super) fn unwinnable(
        &self,
        shortages: &Shortages,
        trusts_geometry: bool,
        misplaced: &[Diagnostic],
    ) -> Vec<Diagnostic> {
        if self.level.entities.of(EntityType::Exit).next().is_none() {
            return Vec::new();
        }
        let spaces = match trusts_geometry {
            true => Spaces::build(self.level),
            false => Spaces::default(),
        };
        let failures = self.failures(&spaces, shortages);
        let unreported = failures
            .iter()
            .filter(|failure| !self.ends_in_one_of(failure, misplaced));
        unreported.map(|failure| self.warning(failure)).collect()
    }

    fn failures(&self, spaces: &Spaces, shortages: &Shortages) -> Vec<Failure> {
        let mut failures: Vec<Failure> = Vec::new();
        for &difficulty in Difficulty::VARIANTS {
            let playthrough = Playthrough::run(self.level, spaces, shortages, difficulty);
            let steps = explain(&playthrough);
            let Some(first) = steps.first() else { continue };
            let is_same = |failure: &&mut Failure| failure.steps[0].id == first.id;
            match failures.iter_mut().find(is_same) {
                Some(failure) => {
                    failure.difficulties.push(difficulty);
                    failure.steps = steps;
                }
                None => failures.push(Failure {
                    difficulties: vec![difficulty],
                    steps,
                }),
            }
        }
        failures
    }

    /// Whether it comes down to something out of reach whose place has been warned of.
    fn ends_in_one_of(&self, failure: &Failure, misplaced: &[Diagnostic]) -> bool {
        let last = failure.steps.last();
        let lost = last.filter(|step| matches!(step.cause, Cause::Unreachable));
        lost.is_some_and(|step| {
            let start = self.level.entities[step.id].source_offset;
            let at = self.text.find_key("at", start).unwrap_or(start);
            let there = self.text.problem_at(at, "");
            misplaced
                .iter()
                .any(|warning| (&warning.file, warning.line) == (&there.file, there.line))
        })
    }

    fn warning(&self, failure: &Failure) -> Diagnostic {
        let blamed = failure.steps[0].id;
        let clause = |step| self.clause(step, blamed);
        let mut clauses: Vec<String> = failure.steps.iter().map(clause).collect();
        if clauses.len() > MOST_STEPS {
            let untold = 1..clauses.len() - (MOST_STEPS - 1);
            let last_untold = self.mention(failure.steps[untold.end].id, blamed);
            clauses.splice(untold, [format!("depends on {last_untold}")]);
        }
        let when = match failure.difficulties[..] {
            [only] => format!(" on {only}"),
            [one, other] => format!(" on {one} or {other}"),
            _ => String::new(),
        };
        let (name, causes) = (self.name_of(blamed), clauses.join(", which "));
        let message = format!("the level cannot be won{when}: this {name} {causes}");
        let start = self.level.entities[blamed].source_offset;
        self.text.problem_at(start, message)
    }

    fn clause(&self, step: &Step, blamed: EntityId) -> String {
        let mention = |id| self.mention(id, blamed);
        match &step.cause {
            Cause::Behind(id) if self.level.entities[*id].as_mover().is_none() => {
                format!("is beyond {}", mention(*id))
            }
            Cause::Behind(id) => format!("is behind {}", mention(*id)),
            Cause::Key(key, id) => format!("needs the `{key}` key from {}", mention(*id)),
            Cause::Signal(id) => format!("waits for {}", mention(*id)),
            Cause::Count { needs, gets } => {
                format!("needs {needs} signals, and gets at most {gets}")
            }
            Cause::LeftOut(included) => left_out(*included),
            Cause::Unreachable => "has no way to it from the start".into(),
        }
    }

    fn mention(&self, id: EntityId, blamed: EntityId) -> String {
        let name = self.name_of(id);
        if id == blamed {
            return format!("this {name}");
        }
        let place = self.text.place_of(self.level.entities[id].source_offset);
        format!("the {name} {place}")
    }

    fn name_of(&self, id: EntityId) -> String {
        let entity = &self.level.entities[id];
        let hidden = if entity.is_hidden { "hidden " } else { "" };
        format!("{hidden}{}", entity.identity.entity_type.key())
    }
}

fn left_out(included: Difficulties) -> String {
    let names: Vec<&str> = included.iter().map(Into::into).collect();
    match included.iter().next() {
        None => "is left out of every difficulty".into(),
        Some(least) if included == Difficulties::at_least(least) => {
            format!("is left out below {least}")
        }
        Some(_) => format!("is there only on {}", names.join(" and ")),
    }
}
