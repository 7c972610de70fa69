//! Where a new game begins, and the change from one mod to another.

use std::path::PathBuf;

use super::Entrance;
use crate::app::App;
use crate::diag::Diagnostics;
use crate::game::Setup;
use crate::level::{EPISODE, LevelSource, Mod};

#[derive(Clone, Debug, PartialEq)]
pub enum Beginning {
    /// The first level of the mod that is in use, or else of the game.
    Game,
    /// By its name.
    Level(String),
    /// The first level of this folder or zip, which takes the place of any mod in use.
    Mod(PathBuf),
}

impl App {
    pub(super) fn new_game(&mut self, beginning: Beginning) -> Result<(), Diagnostics> {
        let home = &self.resources.home;
        let first_of = |root: PathBuf| Mod::open(&root)?.beginning();
        match (beginning, home.root().filter(|root| Mod::is_at(root))) {
            (Beginning::Mod(root), _) => self.open_as_home(first_of(root)?, self.start()),
            (Beginning::Game, Some(root)) => self.open(first_of(root)?),
            (Beginning::Game, None) => self.open(home.neighbour(EPISODE[0])?),
            (Beginning::Level(name), _) => self.open(home.neighbour(&name)?),
        }
        Ok(())
    }

    pub(super) fn open(&mut self, source: LevelSource) {
        if source.names_a_mod() {
            self.open_as_home(source, self.start());
        } else {
            self.go_to(source, self.start());
        }
    }

    pub(super) fn leave_mod(&mut self) {
        let source = LevelSource {
            level: EPISODE[0].into(),
            ..LevelSource::default()
        };
        self.open_as_home(source, Entrance::Title);
    }

    fn open_as_home(&mut self, source: LevelSource, entrance: Entrance) {
        self.go_to(source, Entrance::AsHome(Box::new(entrance)));
    }

    fn start(&self) -> Entrance {
        Entrance::Start(Setup::on(self.resources.difficulty), None)
    }
}
