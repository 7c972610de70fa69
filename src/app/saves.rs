//! Where saved games are kept.

use std::cmp::Reverse;
use std::path::PathBuf;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::menu::clock_time;
use crate::diag::Diagnostic;
use crate::game::{TICK, World};
use crate::save::{self, Save};
use crate::vfs::{File, write_atomically};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    Quick,
    /// Written as each level begins.
    Auto,
}

impl Slot {
    pub fn label(self) -> &'static str {
        match self {
            Self::Quick => "Quick save",
            Self::Auto => "Autosave",
        }
    }
}

pub struct Listing {
    pub slot: Slot,
    pub summary: String,
}

pub struct Saves {
    /// `None` if the user has no folder for data.
    folder: Option<PathBuf>,
}

impl Saves {
    pub fn usual() -> Self {
        Self {
            folder: dirs::data_dir().map(|data| data.join("deadleaf/saves")),
        }
    }

    fn path(&self, slot: Slot) -> Result<PathBuf, Diagnostic> {
        let name = match slot {
            Slot::Quick => "quick.json",
            Slot::Auto => "auto.json",
        };
        let path = self.folder.as_ref().map(|folder| folder.join(name));
        path.ok_or_else(|| Diagnostic::in_file(name, "there is no folder for saved games"))
    }

    pub fn write(&self, slot: Slot, game: &Save<&World>) -> Result<(), Diagnostic> {
        let path = self.path(slot)?;
        let bytes =
            save::write(game).map_err(|error| Diagnostic::in_file(path.display(), error))?;
        write_atomically(&path, &bytes)
    }

    pub fn read<Contents: DeserializeOwned>(
        &self,
        slot: Slot,
    ) -> Result<Save<Contents>, Diagnostic> {
        save::read(&File::from_disk(&self.path(slot)?)?.text())
    }

    pub fn has(&self, slot: Slot) -> bool {
        self.path(slot).is_ok_and(|path| path.exists())
    }

    /// The newest first.
    pub fn list(&self) -> Vec<Listing> {
        let mut slots = vec![Slot::Quick, Slot::Auto];
        slots.retain(|&slot| self.has(slot));
        slots.sort_by_cached_key(|&slot| {
            Reverse(
                self.path(slot)
                    .ok()
                    .and_then(|path| path.metadata().ok()?.modified().ok()),
            )
        });
        let listing = |slot| Listing {
            slot,
            summary: self.summary(slot),
        };
        slots.into_iter().map(listing).collect()
    }

    fn summary(&self, slot: Slot) -> String {
        #[derive(Deserialize)]
        struct Progress {
            ticks: u64,
        }
        match self.read::<Progress>(slot) {
            Ok(Save {
                title,
                setup,
                world,
                ..
            }) => {
                format!(
                    "{title}, {:?}, {}",
                    setup.difficulty,
                    clock_time(world.ticks as f64 * TICK)
                )
            }
            Err(_) => "Cannot be read".into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::loaded_level::OpenedLevel;
    use crate::diag::Text;
    use crate::game::Setup;
    use crate::level::LevelSource;
    use crate::script;

    fn parse(bytes: &[u8]) -> Result<Save<World>, Diagnostic> {
        save::read(&Text::decode("quick.json", bytes))
    }

    #[test]
    fn saving_and_loading_changes_nothing_that_follows() {
        let source = LevelSource {
            level: "shed".into(),
            ..LevelSource::default()
        };
        let OpenedLevel { files, level, .. } = OpenedLevel::new(&source).unwrap();
        let demo = script::read(&files.companion("demo").unwrap().unwrap().text()).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let saves = Saves {
            folder: Some(folder.path().into()),
        };
        let mut straight = World::new(&level, &Setup::default());
        let mut reloaded = straight.clone();
        for (tick, command) in demo.commands().enumerate() {
            straight.tick(&level, &command);
            reloaded.tick(&level, &command);
            assert_eq!(reloaded, straight);
            if tick % 50 == 0 {
                let game = Save {
                    level: source.level.clone(),
                    mod_root: None,
                    placements: None,
                    title: level.title.clone(),
                    level_hash: files.fingerprint(),
                    setup: Setup::default(),
                    seen: [1, 2].into(),
                    world: &reloaded,
                };
                saves.write(Slot::Quick, &game).unwrap();
                reloaded = saves.read(Slot::Quick).unwrap().world;
            }
        }
        assert!(saves.has(Slot::Quick) && !saves.has(Slot::Auto));
    }

    #[test]
    fn version_1_still_opens_and_damage_is_reported() {
        let stored = include_str!("../../tests/formats/v1.save.json");
        let game = parse(stored.as_bytes()).unwrap();
        assert!(game.world.ticks > 0 && !game.seen.is_empty());
        let cut = parse(&stored.as_bytes()[..stored.len() / 2]).unwrap_err();
        assert!(cut.message.contains("damaged"));
        let newer = parse(br#"{"version": 99}"#).unwrap_err();
        assert!(newer.message.contains("version 99"));
    }
}
