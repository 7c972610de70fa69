//! One go at a level: its world, and the HUD, map and effects that follow it.

use std::collections::BTreeSet;

use glam::DVec2;

use super::menu::{LevelResult, PageId, RecordStatus};
use super::storage::Slot;
use crate::draw::{Effects, Interpolation, SceneView};
use crate::format::settings::Settings;
use crate::format::views::View;
use crate::game::{Command, LevelStats, Setup, State, World, turn_between};
use crate::level::{Level, nearest_free_place};
use crate::save::{Cheated, SaveBody, SavedGame};
use crate::ui::{Automap, Hud, Overlay, draw_boss, draw_status};

/// Metres by which the eye sinks at death, and the ticks that it takes.
const DEATH_DROP: f64 = 1.35;
const DEATH_DROP_TICKS: f64 = 30.0;
/// Ticks from the end of play to its menu, so that a last press in the fight chooses nothing.
const DEATH_TICKS: u32 = 70;
const VICTORY_TICKS: u32 = 20;

pub struct Session {
    pub setup: Setup,
    pub world: World,
    /// The world a tick earlier.
    before: World,
    pub hud: Hud,
    pub effects: Effects,
    pub automap: Automap,
    pub shows_automap: bool,
    /// Since the player died or won.
    ticks_over: u32,
    /// The player has done something since the level began or was saved.
    has_acted: bool,
    /// The slot that this game was last saved in or loaded from.
    pub last_save: Option<Slot>,
    pub cheated: Option<Cheated>,
}

impl Session {
    pub fn new(level: &Level, setup: Setup) -> Self {
        let world = World::new(level, &setup);
        Self::resumed(level, setup, (world, BTreeSet::new()), &level.title)
    }

    pub fn loaded(level: &Level, saved: &SavedGame, slot: Slot) -> Self {
        let header = &saved.header;
        Self {
            last_save: Some(slot),
            cheated: header.cheated,
            ..Self::resumed(
                level,
                header.setup.clone(),
                saved.restore(level),
                "Game loaded",
            )
        }
    }

    fn resumed(
        level: &Level,
        setup: Setup,
        (mut world, seen): (World, BTreeSet<u32>),
        greeting: &str,
    ) -> Self {
        let mut hud = Hud::default();
        hud.say(greeting);
        Self {
            setup,
            before: world.visible_copy(),
            world,
            hud,
            effects: Effects::default(),
            automap: Automap::new(level, seen),
            shows_automap: false,
            ticks_over: 0,
            has_acted: false,
            last_save: None,
            cheated: None,
        }
    }

    pub fn capture(&self, level: &Level) -> SaveBody {
        SaveBody::capture(&self.world, &self.automap.seen, level)
    }

    /// Carries the game from `old` into `level`, which is an edit of it, as a save and a load would.
    pub fn follow_edit(&mut self, old: &Level, level: &Level) {
        let restored = self.capture(old).restore(level);
        *self = Self {
            shows_automap: self.shows_automap,
            ticks_over: self.ticks_over,
            has_acted: self.has_acted,
            last_save: self.last_save,
            cheated: self.cheated.or(Some(Cheated::InThisLevel)),
            ..Self::resumed(level, self.setup.clone(), restored, "Reloaded")
        };
        if let Some(warning) = level.warnings_since(old).next() {
            self.hud.say(&warning.to_string());
        }
    }

    pub fn tick(&mut self, level: &Level, command: &Command) {
        self.ticks_over = self
            .ticks_over
            .saturating_add((self.world.state != State::Playing).into());
        self.has_acted |= command.movement != DVec2::ZERO || command.fire || command.activate;
        self.before = self.world.visible_copy();
        self.world.tick(level, command);
        if command.teleport.is_some() || (self.world.player.flying && !level.start.flying) {
            self.note_cheat();
        }
        self.hud.tick(&self.world, level);
        self.effects.tick(level, &self.before, &self.world);
    }

    /// Puts the player's eye at `view`, or beside whatever is in the way there.
    pub fn teleport(&mut self, view: View, level: &Level) {
        let player = &self.world.player;
        let feet = view.eye - (player.eye() - player.walker.feet);
        let free = nearest_free_place(&self.world.objects.collision(level), feet);
        let command = Command {
            teleport: Some(free.filter(|_| !player.flying).unwrap_or(feet)),
            yaw: Some(view.yaw),
            pitch: Some(view.pitch),
            ..Command::default()
        };
        self.tick(level, &command);
    }

    pub fn has_unsaved_progress(&self) -> bool {
        self.has_acted && !matches!(self.world.state, State::Dead | State::Won { next: None })
    }

    pub fn can_save(&self) -> bool {
        self.world.state == State::Playing
    }

    pub fn mark_saved(&mut self, slot: Slot) {
        (self.has_acted, self.last_save) = (false, Some(slot));
    }

    pub fn note_cheat(&mut self) {
        self.cheated.get_or_insert(Cheated::InThisLevel);
    }

    /// The page that ends this session, once it is time for it.
    pub fn closing_page(&self, level: &Level) -> Option<PageId> {
        match &self.world.state {
            State::Dead if self.ticks_over >= DEATH_TICKS => Some(PageId::Death),
            State::Won { next } if self.ticks_over >= VICTORY_TICKS => {
                Some(PageId::Stats(LevelResult {
                    stats: self.world.stats(level),
                    next: next.clone(),
                    status: RecordStatus::Watched,
                    best: None,
                }))
            }
            _ => None,
        }
    }

    /// Through the player's eye, `fraction` of the way from the last tick but one to the last.
    pub fn scene(&self, fraction: f64) -> SceneView<'_> {
        let (before, after) = (&self.before, &self.world);
        let interpolation = Interpolation {
            before,
            after,
            fraction,
        };
        let mut eye = interpolation.eye();
        eye.y += self.effects.head_bob(fraction);
        if after.state == State::Dead {
            let fall = (f64::from(self.ticks_over) + fraction) / DEATH_DROP_TICKS;
            eye.y -= DEATH_DROP * fall.min(1.0).powi(2);
        }
        let (from, to) = (&before.player, &after.player);
        let view = View {
            eye,
            yaw: from.yaw + turn_between(from.yaw, to.yaw) * fraction,
            pitch: from.pitch + (to.pitch - from.pitch) * fraction,
        };
        SceneView {
            interpolation,
            effects: Some(&self.effects),
            view,
        }
    }

    pub fn draw_hud(&self, overlay: &mut Overlay, level: &Level, view: &View, settings: &Settings) {
        self.hud
            .draw_tints(overlay, &self.world, self.effects.comfort.flashes);
        if self.shows_automap {
            let LevelStats {
                kills,
                enemies,
                secrets_found,
                secrets,
                ..
            } = self.world.stats(level);
            let caption = format!("Kills {kills}/{enemies}  Secrets {secrets_found}/{secrets}");
            self.automap.draw(overlay, level, view, &caption);
        }
        let overlay = &mut overlay.magnified(settings.hud_scale.factor());
        if !self.shows_automap && self.world.state == State::Playing {
            self.hud.draw_sights(overlay, view, settings.crosshair);
            draw_boss(overlay, &self.world, level);
        }
        draw_status(overlay, level, &self.world.player);
        if settings.captions {
            self.hud.captions.draw(overlay, view);
        }
        self.hud.draw_messages(overlay);
    }
}
