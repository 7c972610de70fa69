//! Puts a level that has been read again under the player's feet.

use std::collections::BTreeSet;

use glam::DVec3;

use super::attempt::{Attempt, Pilot};
use super::play::Game;
use super::reloader::News;
use super::venue::Loaded;
use crate::format::Refusal;
use crate::game::{State, World};
use crate::level::{Level, Scene, nearest_free_place};

impl Game {
    pub(super) fn follow_files(&mut self) {
        // A demo only plays back in the level that it began in.
        if matches!(self.attempt.pilot, Pilot::Recorded(..) | Pilot::Demo(_)) {
            return;
        }
        let Some(news) = self.venue.reloader.news() else {
            return;
        };
        self.update_editor();
        let shown = std::mem::take(&mut self.venue.errors);
        match news {
            News::Changed(loaded) => self.renew(*loaded),
            News::Same => {}
            News::Broken(Refusal(errors)) => {
                if errors != shown {
                    (self.report_errors)(&errors);
                }
                self.venue.errors = errors;
            }
        }
    }

    /// Everything but the player starts again.
    fn renew(&mut self, loaded: Loaded) {
        let mut warnings = loaded.level.warnings.clone();
        warnings.retain(|warning| !self.venue.level().warnings.contains(warning));
        (self.warn)(&warnings);
        self.venue.renew(loaded, &self.window.driver);

        let (level, old) = (self.venue.level(), &self.attempt);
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
        let mut attempt = Attempt::resumed(level, old.setup.clone(), world, BTreeSet::new());
        if old.is_title() {
            attempt.pilot = Pilot::Nobody;
        }
        attempt.hud.say("Reloaded");
        if let Some(warning) = warnings.first() {
            attempt.hud.say(&warning.to_string());
            if let Some(editor) = &mut self.editor {
                editor.note = warning.to_string();
            }
        }
        self.attempt = attempt;
        self.sound.ambience(level);
        self.set_the_scene();
    }
}

/// Puts the player at `feet`, or beside whatever is in the way there.
pub(super) fn stand_at(world: &mut World, level: &Level, feet: DVec3) {
    let free = nearest_free_place(&Scene::at_rest(level), feet);
    world.player.walker.feet = free.filter(|_| !world.player.flying).unwrap_or(feet);
}
