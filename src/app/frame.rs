//! One picture in the window: the level, and the HUD, map or menu over it.

use super::level_renderer::LevelRenderer;
use super::loaded_level::drifting_view;
use super::play::App;
use super::session::Session;
use crate::draw::{Interpolation, Style};
use crate::format::settings::Settings;
use crate::format::views::View;
use crate::game::{State, turn_between};
use crate::level::Level;
use crate::ui::{ErrorBand, Hud, MenuPage, Overlay};
use crate::vis::Camera;

/// Metres by which the eye sinks at death, and the ticks that it takes.
const DEATH_DROP: f64 = 1.35;
const DEATH_DROP_TICKS: f64 = 30.0;

impl App {
    pub(super) fn draw(&mut self) -> Result<(), String> {
        self.loaded_level
            .level_renderer
            .refresh(style(&self.settings));
        let (size, mut view) = (self.window.size(), self.view());
        let editor_overlay = self
            .open_editor()
            .map(|editor| editor.editor_overlay(self.loaded_level.level()));
        let LevelRenderer { level, builder, .. } = &mut self.loaded_level.level_renderer;
        view.eye.y += builder.effects.head_bob(self.clock.fraction());
        self.sound.listen_from(view.eye, view.yaw);
        let interpolation = Interpolation {
            before: &self.session.before,
            after: &self.session.world,
            fraction: self.clock.fraction(),
        };
        let camera = Camera::new(&view, size, self.settings.field_of_view.0.into());
        self.inspector
            .compose(builder, level, &interpolation, &camera, size);
        match &editor_overlay {
            Some(editor_overlay) => editor_overlay.draw_markers(&mut builder.list, &camera),
            None => self
                .session
                .automap
                .note(builder, level, &self.session.world),
        }

        let mut overlay = Overlay::new(&mut builder.list, level.catalog.font, size);
        self.menu.screen = overlay.size;
        let errors = ErrorBand::new(&self.loaded_level.errors, overlay.size.x);
        overlay.free_top = errors.as_ref().map_or(0.0, ErrorBand::height);
        if !self.session.is_title() {
            let flashes = self.settings.flashes && !self.menu.is_open();
            self.session
                .hud
                .draw_tints(&mut overlay, &self.session.world, flashes);
        }
        match (self.menu.menu_page(&self.settings), editor_overlay) {
            (Some(menu_page), _) => menu_page.draw(&mut overlay, &level.catalog),
            (None, Some(editor_overlay)) => editor_overlay.draw_panels(&mut overlay),
            (None, None) => draw_hud(&mut overlay, &self.session, level, &view),
        }
        if let Some(errors) = errors {
            errors.draw(&mut overlay);
        }
        self.present()
    }

    /// Shown while a level is read, which nothing interrupts.
    pub(super) fn draw_loading(&mut self) {
        let LevelRenderer { level, builder, .. } = &mut self.loaded_level.level_renderer;
        builder.list.clear();
        let mut overlay = Overlay::new(&mut builder.list, level.catalog.font, self.window.size());
        MenuPage::draw_loading(&mut overlay, &level.catalog);
        // If drawing is broken, the next frame says so.
        let _ = self.present();
    }

    fn present(&mut self) -> Result<(), String> {
        let LevelRenderer {
            builder, renderer, ..
        } = &mut self.loaded_level.level_renderer;
        renderer.draw_to_window(&builder.list, self.window.size())?;
        self.window.present();
        Ok(())
    }

    pub(super) fn view(&self) -> View {
        if let Some(editor) = self.open_editor() {
            return editor.view;
        }
        let Session {
            before,
            world,
            ticks_over,
            ..
        } = &self.session;
        let fraction = self.clock.fraction();
        if self.session.is_title() {
            return drifting_view(world, self.clock.seconds());
        }
        let mut eye = Interpolation {
            before,
            after: world,
            fraction,
        }
        .eye();
        if self.session.is_in_hand() {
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

fn draw_hud(overlay: &mut Overlay, session: &Session, level: &Level, view: &View) {
    let Session {
        world,
        hud,
        automap,
        ..
    } = session;
    if session.shows_automap {
        let stats = world.stats(level);
        let caption = format!(
            "Kills {}/{}  Secrets {}/{}",
            stats.kills, stats.enemies, stats.secrets_found, stats.secrets
        );
        automap.draw(overlay, level, view, &caption);
    } else if world.state == State::Playing {
        hud.draw_sights(overlay, view);
    }
    Hud::draw_status(overlay, level, &world.player);
    hud.draw_messages(overlay);
}
