//! One go at a level, from its start or from a save.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::diag::Diagnostic;
use crate::game::{Command, Setup, State, World};
use crate::level::Level;
use crate::script::Script;
use crate::ui::{Automap, Hud};
use crate::vfs::write_atomically;

/// Where the commands come from.
pub enum InputSource {
    Player,
    /// The player, with each command kept for the demo at this path.
    Recorded(Script, PathBuf),
    Demo(std::vec::IntoIter<Command>),
    /// The level is the title's backdrop.
    Nobody,
}

pub struct Session {
    pub setup: Setup,
    pub input_source: InputSource,
    /// The world after the last tick but one, and after the last.
    pub before: World,
    pub world: World,
    /// Since the player died or won.
    pub ticks_over: u32,
    pub hud: Hud,
    pub automap: Automap,
    pub shows_automap: bool,
}

impl Session {
    pub fn new(level: &Level, setup: Setup, input_source: InputSource) -> Self {
        let world = World::new(level, &setup);
        let mut session = Self::resumed(level, setup, world, BTreeSet::new());
        session.input_source = input_source;
        session.hud.say(&level.title);
        session
    }

    pub fn resumed(level: &Level, setup: Setup, world: World, seen: BTreeSet<u32>) -> Self {
        Self {
            setup,
            input_source: InputSource::Player,
            before: world.clone(),
            world,
            ticks_over: 0,
            hud: Hud::default(),
            automap: Automap::new(level, seen),
            shows_automap: false,
        }
    }

    pub fn is_title(&self) -> bool {
        matches!(self.input_source, InputSource::Nobody)
    }

    /// Whether the player has the controls, and is alive to use them.
    pub fn is_in_hand(&self) -> bool {
        matches!(
            self.input_source,
            InputSource::Player | InputSource::Recorded(..)
        ) && self.world.state == State::Playing
    }

    /// `wanted` is what the player asks for. Says whether there was a tick: a demo runs out.
    pub fn tick(&mut self, level: &Level, wanted: Command) -> bool {
        let command = match &mut self.input_source {
            _ if self.world.state != State::Playing => {
                self.ticks_over = self.ticks_over.saturating_add(1);
                Some(Command::default())
            }
            InputSource::Player => Some(wanted),
            InputSource::Recorded(script, _) => {
                script.push(wanted);
                Some(wanted)
            }
            InputSource::Demo(commands) => commands.next(),
            InputSource::Nobody => Some(Command::default()),
        };
        self.before.clone_from(&self.world);
        command
            .inspect(|command| self.world.tick(level, command))
            .is_some()
    }

    /// Writes the demo, if one is being recorded.
    pub fn write_demo(&self) -> Result<(), Diagnostic> {
        match &self.input_source {
            InputSource::Recorded(script, path) => {
                write_atomically(path, script.to_text().as_bytes())
            }
            _ => Ok(()),
        }
    }
}
