//! All that the game has had to say: warnings, errors, signals and the console's replies.

use std::collections::VecDeque;
use std::time::Duration;

use crate::diag::Diagnostic;
use crate::game::{GameEvent, TICK, World};
use crate::level::{Entity, Level};
use crate::ui::{LogLine, Tone, clock_time};

const MOST_LINES: usize = 1000;
const MOST_NOTICES: usize = 6;
const NOTICE_TIME: Duration = Duration::from_secs(4);

/// Reports problems that do not end the game.
#[derive(Clone, Copy)]
pub struct Terminal {
    pub warn: fn(&[Diagnostic]),
    pub error: fn(&[Diagnostic]),
}

pub struct Log {
    terminal: Terminal,
    /// The oldest first.
    pub lines: VecDeque<LogLine>,
    /// The lines that show over the game too, each with its age.
    notices: VecDeque<(LogLine, Duration)>,
    /// Signals are notices.
    pub shows_signals: bool,
}

impl Log {
    pub fn new(terminal: Terminal) -> Self {
        Self {
            terminal,
            lines: VecDeque::new(),
            notices: VecDeque::new(),
            shows_signals: false,
        }
    }

    pub fn add(&mut self, tone: Tone, text: impl Into<String>) {
        let text = text.into();
        match self.lines.back_mut() {
            Some(last) if last.tone == tone && last.text == text => last.count += 1,
            _ => self.lines.push_back(LogLine {
                tone,
                text,
                count: 1,
            }),
        }
        if self.lines.len() > MOST_LINES {
            self.lines.pop_front();
        }
    }

    pub fn reply(&mut self, text: impl Into<String>) {
        self.add(Tone::Reply, text);
    }

    /// Adds a line, and shows it over the game for a while.
    pub fn announce(&mut self, tone: Tone, text: String) {
        self.notices.retain(|(line, _)| line.text != text);
        self.add(tone, text);
        self.notices
            .extend(self.lines.back().map(|line| (line.clone(), Duration::ZERO)));
        if self.notices.len() > MOST_NOTICES {
            self.notices.pop_front();
        }
    }

    pub fn clear_notices(&mut self, tone: Tone) {
        self.notices.retain(|(line, _)| line.tone != tone);
    }

    pub fn notices(&self) -> impl Iterator<Item = &LogLine> {
        self.notices.iter().map(|(line, _)| line)
    }

    pub fn advance(&mut self, elapsed: Duration) {
        self.notices.retain_mut(|(_, age)| {
            *age += elapsed;
            *age < NOTICE_TIME
        });
    }

    /// The terminal is told too, as it is of errors.
    pub fn warn(&mut self, warnings: &[Diagnostic]) {
        (self.terminal.warn)(warnings);
        self.list(Tone::Warning, warnings);
    }

    pub fn error(&mut self, errors: &[Diagnostic]) {
        (self.terminal.error)(errors);
        self.list(Tone::Error, errors);
    }

    pub fn list(&mut self, tone: Tone, problems: &[Diagnostic]) {
        for problem in problems {
            self.add(tone, problem.to_string());
        }
    }

    /// Notes what set off what in the last tick.
    pub fn note_signals(&mut self, world: &World, level: &Level) {
        for event in &world.events {
            let &GameEvent::Signalled { source, target } = event else {
                continue;
            };
            let source = source.map_or("the console".into(), |id| describe(&level.entities[id]));
            let time = clock_time(world.ticks_played as f64 * TICK);
            let text = format!(
                "{time} {source} set off {}",
                describe(&level.entities[target])
            );
            match self.shows_signals {
                true => self.announce(Tone::Signal, text),
                false => self.add(Tone::Signal, text),
            }
        }
    }
}

/// By what its entry can be searched for: its name, or else its position.
fn describe(entity: &Entity) -> String {
    let identity = &entity.identity;
    let [x, y, z] = ((identity.at * 100.0).round() / 100.0 + 0.0).to_array();
    match &identity.name {
        Some(name) => format!("{} \"{name}\"", identity.label()),
        None => format!("{} at [{x}, {y}, {z}]", identity.label()),
    }
}
