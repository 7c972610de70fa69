//! What `check` has to say of the level as it is being edited, found on a thread of its own.

use std::sync::Arc;
use std::thread::{Builder, JoinHandle};

use glam::DVec3;

use super::thing::things_in;
use crate::bsp::Progress;
use crate::diag::Diagnostic;
use crate::format::placements::Reading;
use crate::format::placements::edit::Entry;
use crate::level::{Level, LevelSource, Linter};

#[derive(Clone, Debug)]
pub struct Warning {
    pub message: String,
    /// The entry whose line it blames.
    pub about: Option<Entry>,
    /// The first point that its message gives.
    pub at: Option<DVec3>,
}

/// Runs one check at a time.
#[derive(Default)]
pub struct Checker {
    running: Option<JoinHandle<Vec<Warning>>>,
    /// The last check to begin was of the level as it is now.
    pub is_current: bool,
}

impl Checker {
    /// Begins a check if one is due, and gives the warnings once one has found them.
    pub fn poll(
        &mut self,
        source: &LevelSource,
        draft: Option<&str>,
        level: &Arc<Level>,
    ) -> Option<Vec<Warning>> {
        let finished = self.running.take_if(|thread| thread.is_finished());
        let found = finished.filter(|_| self.is_current);
        if self.running.is_none() && !std::mem::replace(&mut self.is_current, true) {
            let (source, draft) = (source.clone(), draft.map(String::from));
            let shown = Arc::clone(level);
            let job = move || check(&source, draft, &shown).unwrap_or_else(unplaced);
            self.running = Builder::new().spawn(job).ok();
        }
        found?.join().ok()
    }
}

fn unplaced(error: Diagnostic) -> Vec<Warning> {
    vec![Warning {
        message: error.message,
        about: None,
        at: None,
    }]
}

/// It loads the level for itself, since the one on the screen may be a change behind `draft`.
fn check(
    source: &LevelSource,
    draft: Option<String>,
    shown: &Level,
) -> Result<Vec<Warning>, Diagnostic> {
    let mut files = source.open()?;
    files.draft = draft;
    let loaded = Level::load_after(&files, Some(&shown.previous()), &Progress::default());
    let (level, problems) = match &loaded {
        Ok(level) => {
            let lint = Linter::new(level, &files)?.lint(source);
            (level, [level.warnings.clone(), lint].concat())
        }
        Err(errors) => (shown, errors.0.clone()),
    };

    let file = files.placement_text()?;
    let (reading, entries) = Reading::with_raw_entries(&file, &level.mesh_objects);
    let offsets: Vec<_> = entries.iter().map(|entry| entry.offsets.clone()).collect();
    let things = things_in(entries, &reading.claims, level);
    let mut lines = Vec::new();
    for (thing, offsets) in things.iter().zip(offsets) {
        let blamed = |offset| (reading.text.problem_at(offset, ""), &thing.entry);
        lines.extend(offsets.into_iter().map(blamed));
    }
    let warning = |problem: &Diagnostic| {
        // An object of a mesh that has no lines is known by the words that begin the message.
        let is_blamed = |line: &Diagnostic| {
            (&line.file, line.line) == (&problem.file, problem.line)
                && problem.message.starts_with(&line.message)
                && (line.line.is_some() || !line.message.is_empty())
        };
        let blamed = lines.iter().find(|(line, _)| is_blamed(line));
        Warning {
            message: problem.message.clone(),
            about: blamed.map(|&(_, entry)| entry.clone()),
            at: point_named(&problem.message),
        }
    };
    Ok(problems.iter().map(warning).collect())
}

fn point_named(message: &str) -> Option<DVec3> {
    let inside = message.split_once('[')?.1.split_once(']')?.0;
    let numbers = inside.split(',').map(|number| number.trim().parse().ok());
    let numbers: [f64; 3] = numbers.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    Some(DVec3::from(numbers)).filter(|point| point.is_finite())
}
