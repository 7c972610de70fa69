//! One go at a level, from its start or from a save.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::format::Problem;
use crate::format::script::{Command, Script, Setup};
use crate::game::{State, World};
use crate::level::Level;
use crate::level::saving::write_atomically;
use crate::view::{Chart, Hud};

/// Where the commands come from.
pub enum Pilot {
    Player,
    /// The player, with each command kept for the demo at this path.
    Recorded(Script, PathBuf),
    Demo(std::vec::IntoIter<Command>),
    /// The level is the title's backdrop.
    Nobody,
}

pub struct Attempt {
    pub setup: Setup,
    pub pilot: Pilot,
    /// The world after the last tick but one, and after the last.
    pub before: World,
    pub world: World,
    /// Since the player died or won.
    pub ticks_over: u32,
    pub hud: Hud,
    pub chart: Chart,
    pub shows_chart: bool,
}

impl Attempt {
    pub fn new(level: &Level, setup: Setup, pilot: Pilot) -> Self {
        let world = World::new(level, &setup);
        let mut attempt = Self::resumed(level, setup, world, BTreeSet::new());
        attempt.pilot = pilot;
        attempt.hud.say(&level.title);
        attempt
    }

    pub fn resumed(level: &Level, setup: Setup, world: World, seen: BTreeSet<u32>) -> Self {
        Self {
            setup,
            pilot: Pilot::Player,
            before: world.clone(),
            world,
            ticks_over: 0,
            hud: Hud::default(),
            chart: Chart::new(level, seen),
            shows_chart: false,
        }
    }

    pub fn is_title(&self) -> bool {
        matches!(self.pilot, Pilot::Nobody)
    }

    /// Whether the player has the controls, and is alive to use them.
    pub fn is_in_hand(&self) -> bool {
        matches!(self.pilot, Pilot::Player | Pilot::Recorded(..))
            && self.world.state == State::Playing
    }

    /// `wanted` is what the player asks for. Says whether there was a tick: a demo runs out.
    pub fn tick(&mut self, level: &Level, wanted: Command) -> bool {
        let command = match &mut self.pilot {
            _ if self.world.state != State::Playing => {
                self.ticks_over = self.ticks_over.saturating_add(1);
                Some(Command::default())
            }
            Pilot::Player => Some(wanted),
            Pilot::Recorded(script, _) => {
                script.push(wanted);
                Some(wanted)
            }
            Pilot::Demo(commands) => commands.next(),
            Pilot::Nobody => Some(Command::default()),
        };
        self.before.clone_from(&self.world);
        command
            .inspect(|command| self.world.tick(level, command))
            .is_some()
    }

    /// Writes the demo, if one is being recorded.
    pub fn write_demo(&self) -> Result<(), Problem> {
        match &self.pilot {
            Pilot::Recorded(script, path) => write_atomically(path, script.to_text().as_bytes()),
            _ => Ok(()),
        }
    }
}
