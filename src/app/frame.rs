//! One picture in the window: the level, and the HUD, map or menu over it.

use super::Stage;
use super::attempt::Attempt;
use super::play::Game;
use super::venue::drifting_view;
use crate::format::settings::Settings;
use crate::format::views::View;
use crate::game::{State, turn_between};
use crate::level::Level;
use crate::view::{Camera, ErrorBand, Hud, Moment, Overlay, Sheet, Style};

/// Metres by which the eye sinks at death, and the ticks that it takes.
const DEATH_DROP: f64 = 1.35;
const DEATH_DROP_TICKS: f64 = 30.0;

impl Game {
    pub(super) fn draw(&mut self) -> Result<(), String> {
        self.venue.stage.refresh(style(&self.settings));
        let (size, mut view) = (self.window.size(), self.view());
        let workbench = self
            .open_editor()
            .map(|editor| editor.workbench(self.venue.level()));
        let Stage { level, viewer, .. } = &mut self.venue.stage;
        view.eye.y += viewer.effects.head_bob(self.clock.fraction());
        self.sound.listen_from(view.eye, view.yaw);
        let moment = Moment {
            before: &self.attempt.before,
            after: &self.attempt.world,
            fraction: self.clock.fraction(),
        };
        let camera = Camera::new(&view, size, self.settings.field_of_view.0.into());
        self.inspector
            .compose(viewer, level, &moment, &camera, size);
        match &workbench {
            Some(workbench) => workbench.draw_markers(&mut viewer.list, &camera),
            None => self.attempt.chart.note(viewer, level, &self.attempt.world),
        }

        let mut overlay = Overlay::new(&mut viewer.list, level.catalog.font, size);
        self.menu.screen = overlay.size;
        let errors = ErrorBand::new(&self.venue.errors, overlay.size.x);
        overlay.free_top = errors.as_ref().map_or(0.0, ErrorBand::height);
        if !self.attempt.is_title() {
            let flashes = self.settings.flashes && !self.menu.is_open();
            self.attempt
                .hud
                .draw_tints(&mut overlay, &self.attempt.world, flashes);
        }
        match (self.menu.sheet(&self.settings), workbench) {
            (Some(sheet), _) => sheet.draw(&mut overlay, &level.catalog),
            (None, Some(workbench)) => workbench.draw_panels(&mut overlay),
            (None, None) => draw_hud(&mut overlay, &self.attempt, level, &view),
        }
        if let Some(errors) = errors {
            errors.draw(&mut overlay);
        }
        self.present()
    }

    /// Shown while a level is read, which nothing interrupts.
    pub(super) fn draw_loading(&mut self) {
        let Stage { level, viewer, .. } = &mut self.venue.stage;
        viewer.list.clear();
        let mut overlay = Overlay::new(&mut viewer.list, level.catalog.font, self.window.size());
        Sheet::draw_loading(&mut overlay, &level.catalog);
        // If drawing is broken, the next frame says so.
        let _ = self.present();
    }

    fn present(&mut self) -> Result<(), String> {
        let Stage {
            viewer, renderer, ..
        } = &mut self.venue.stage;
        renderer.draw_to_window(&viewer.list, self.window.size())?;
        self.window.present();
        Ok(())
    }

    pub(super) fn view(&self) -> View {
        if let Some(editor) = self.open_editor() {
            return editor.view;
        }
        let Attempt {
            before,
            world,
            ticks_over,
            ..
        } = &self.attempt;
        let fraction = self.clock.fraction();
        if self.attempt.is_title() {
            return drifting_view(world, self.clock.seconds());
        }
        let mut eye = Moment {
            before,
            after: world,
            fraction,
        }
        .eye();
        if self.attempt.is_in_hand() {
            return View {
                eye,
                yaw: self.controls.yaw,
                pitch: self.controls.pitch,
            };
        }
        if world.state == State::Dead {
            eye.y -= DEATH_DROP
                * ((f64::from(*ticks_over) + fraction) / DEATH_DROP_TICKS)
                    .min(1.0)
                    .powi(2);
        }
        let (from, to) = (&before.player, &world.player);
        View {
            eye,
            yaw: from.yaw + turn_between(from.yaw, to.yaw) * fraction,
            pitch: from.pitch + (to.pitch - from.pitch) * fraction,
        }
    }
}

fn style(settings: &Settings) -> Style {
    Style {
        pixel_size: settings.pixel_size.0.unsigned_abs(),
        palette: settings.palette,
        dither: settings.dither,
        smooth: settings.smooth_textures,
        brightness: settings.brightness.0.unsigned_abs(),
    }
}

fn draw_hud(overlay: &mut Overlay, attempt: &Attempt, level: &Level, view: &View) {
    let Attempt {
        world, hud, chart, ..
    } = attempt;
    if attempt.shows_chart {
        let tally = world.tally(level);
        let caption = format!(
            "Kills {}/{}  Secrets {}/{}",
            tally.kills, tally.enemies, tally.secrets_found, tally.secrets
        );
        chart.draw(overlay, level, view, &caption);
    } else if world.state == State::Playing {
        hud.draw_sights(overlay, view);
    }
    Hud::draw_status(overlay, level, &world.player);
    hud.draw_messages(overlay);
}
