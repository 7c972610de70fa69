//! Puts a level that has been read again under the player's feet.

use std::collections::BTreeSet;

use glam::DVec3;

use super::loaded_level::OpenedLevel;
use super::play::App;
use super::reloader::ReloadResult;
use super::session::{InputSource, Session};
use crate::diag::Diagnostics;
use crate::game::{State, World};
use crate::level::{CollisionWorld, Level, nearest_free_place};

impl App {
    pub(super) fn follow_files(&mut self) {
        // A demo only plays back in the level that it began in.
        if matches!(
            self.session.input_source,
            InputSource::Recorded(..) | InputSource::Demo(_)
        ) {
            return;
        }
        let Some(news) = self.loaded_level.reloader.news() else {
            return;
        };
        self.update_editor();
        let shown = std::mem::take(&mut self.loaded_level.errors);
        match news {
            ReloadResult::Changed(loaded) => self.renew(*loaded),
            ReloadResult::Same => {}
            ReloadResult::Broken(Diagnostics(errors)) => {
                if errors != shown {
                    (self.report_errors)(&errors);
                }
                self.loaded_level.errors = errors;
            }
        }
    }

    /// Everything but the player starts again.
    fn renew(&mut self, loaded: OpenedLevel) {
        let mut warnings = loaded.level.warnings.clone();
        warnings.retain(|warning| !self.loaded_level.level().warnings.contains(warning));
        (self.warn)(&warnings);
        self.loaded_level.renew(loaded, &self.window.driver);

        let (level, old) = (self.loaded_level.level(), &self.session);
        let mut world = World::new(level, &old.setup);
        if old.is_in_hand() {
            let (player, was) = (&mut world.player, &old.world.player);
            (player.yaw, player.pitch, player.flying) = (was.yaw, was.pitch, was.flying);
            player.inventory = was.inventory.clone();
            stand_at(&mut world, level, was.walker.feet);
        } else if old.world.state != State::Playing {
            self.menu.close();
            self.controls.reset(&world.player);
        }
        let mut session = Session::resumed(level, old.setup.clone(), world, BTreeSet::new());
        if old.is_title() {
            session.input_source = InputSource::Nobody;
        }
        session.hud.say("Reloaded");
        if let Some(warning) = warnings.first() {
            session.hud.say(&warning.to_string());
            if let Some(editor) = &mut self.editor {
                editor.note = warning.to_string();
            }
        }
        self.session = session;
        self.sound.ambience(level);
        self.set_the_scene();
    }
}

/// Puts the player at `feet`, or beside whatever is in the way there.
pub(super) fn stand_at(world: &mut World, level: &Level, feet: DVec3) {
    let free = nearest_free_place(&CollisionWorld::at_rest(level), feet);
    world.player.walker.feet = free.filter(|_| !world.player.flying).unwrap_or(feet);
}
