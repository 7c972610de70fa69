//! Going into a level: afresh, from the one before, or from a save.

use crate::app::level::{LoadedLevel, OpenedLevel};
use crate::app::modes::{LoadingMode, Mode, PlayMode, TitleMode};
use crate::app::session::Session;
use crate::app::storage::Slot;
use crate::app::{App, Resources};
use crate::diag::Diagnostics;
use crate::game::Setup;
use crate::level::LevelSource;
use crate::save::{Cheated, SavedGame};

/// How a level is begun once it has loaded.
pub enum Entrance {
    Title,
    Start(Setup, Option<Cheated>),
    Resume(Box<SavedGame>, Slot),
    /// New games are found among the level's neighbours from then on.
    AsHome(Box<Entrance>),
}

impl App {
    /// How the level was begun, and whether the player has cheated.
    fn beginning(&self) -> (Setup, Option<Cheated>) {
        let setup = self.modes.iter().find_map(|mode| mode.setup()).cloned();
        (
            setup.unwrap_or_default(),
            self.session().and_then(|session| session.cheated),
        )
    }

    pub(super) fn restart(&mut self) {
        let (setup, cheated) = self.beginning();
        let cheated = cheated.filter(|&place| place == Cheated::InAnEarlierLevel);
        self.begin(mode_for(Entrance::Start(setup, cheated), &self.resources));
    }

    pub(super) fn go_on_to(&mut self, name: &str) -> Result<(), Diagnostics> {
        let (setup, cheated) = self.beginning();
        let inventory = self
            .scene()
            .map(|scene| scene.interpolation.after.carried_on());
        let cheated = cheated.and(Some(Cheated::InAnEarlierLevel));
        let source = self.resources.loaded.source.neighbour(name)?;
        self.go_to(
            source,
            Entrance::Start(Setup { inventory, ..setup }, cheated),
        );
        Ok(())
    }

    pub(super) fn go_to(&mut self, source: LevelSource, entrance: Entrance) {
        let is_loaded =
            source == self.resources.loaded.source && !self.resources.has_unsaved_edits();
        if is_loaded && matches!(entrance, Entrance::Resume(..)) {
            self.begin(mode_for(entrance, &self.resources));
        } else {
            self.push(LoadingMode::start(source, entrance));
        }
    }

    pub(super) fn enter(&mut self, opened: OpenedLevel, entrance: Entrance) {
        if let Entrance::AsHome(entrance) = entrance {
            self.resources.home = opened.source.clone();
            return self.enter(opened, *entrance);
        }
        self.resources.log.warn(&opened.level.warnings);
        self.resources.loaded = LoadedLevel::new(opened, self.resources.loaded.cache.clone());
        self.resources.editor = None;
        let is_start = matches!(entrance, Entrance::Start(..));
        self.begin(mode_for(entrance, &self.resources));
        if is_start {
            self.autosave();
        }
    }
}

pub fn mode_for(entrance: Entrance, resources: &Resources) -> Box<dyn Mode> {
    let level = &resources.loaded.level;
    match entrance {
        Entrance::AsHome(entrance) => mode_for(*entrance, resources),
        Entrance::Title => Box::new(TitleMode::new(resources)),
        Entrance::Start(setup, cheated) => {
            let mut session = Session::new(level, setup);
            session.cheated = cheated;
            Box::new(PlayMode::new(session, None))
        }
        Entrance::Resume(saved, slot) => {
            Box::new(PlayMode::new(Session::loaded(level, &saved, slot), None))
        }
    }
}
