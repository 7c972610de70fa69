//! The loop that joins the app to a window: take input, update, draw.

mod pictures;

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::graphics::{FrameSettings, LevelRenderer, graphics_problem};
use super::modes::FrameInput;
use super::storage::SettingsFile;
use super::{App, Resources};
use crate::diag::Diagnostic;
use crate::draw::Style;
use crate::format::settings::Settings;
use crate::platform::{InputEvent, Window};
use crate::render::{RenderTarget, Renderer};
use crate::ui::Overlay;

/// Frames a second. A menu has no need to draw as fast as it can.
const MENU_FRAME_CAP: i32 = 60;
/// How long a picture of the level may stand still, as after a reload, before a progress bar
/// takes its place.
const LONGEST_STALL: Duration = Duration::from_millis(400);
/// How long the renderer prepares between two frames of a progress bar.
const PREPARATION_SLICE: Duration = Duration::from_millis(50);
const SETTINGS_LOST: &str = "Options will not be kept";

pub struct MainLoop {
    app: App,
    renderer: LevelRenderer,
    window: Window,
    settings_file: SettingsFile,
    /// The settings as they were last read or written.
    stored_settings: Settings,
    /// The last frame had the level in it.
    shows_scene: bool,
}

impl MainLoop {
    pub fn new(mut app: App, window: Window, renderer: Renderer) -> Self {
        let mut settings_file = SettingsFile::default();
        match SettingsFile::open(SettingsFile::usual_path()) {
            Ok(opened) => (settings_file, app.resources.settings) = opened,
            Err(errors) => app.report(SETTINGS_LOST, errors),
        }
        Self {
            renderer: LevelRenderer::new(Arc::clone(&app.resources.loaded.level), renderer),
            stored_settings: app.resources.settings.clone(),
            app,
            window,
            settings_file,
            shows_scene: false,
        }
    }

    pub fn run(mut self) -> Result<(), Diagnostic> {
        let outcome = self.repeat_frames();
        self.store_settings();
        outcome
    }

    fn repeat_frames(&mut self) -> Result<(), Diagnostic> {
        let mut last_frame = Instant::now();
        while !self.app.has_quit {
            // A game waits until it can be seen, but a menu does without its backdrop.
            let is_waiting = !self.shows_scene && self.app.menu().is_none();
            self.take_input(is_waiting);
            let now = Instant::now();
            let elapsed = now - std::mem::replace(&mut last_frame, now);
            if !is_waiting || self.app.top().is_loading() {
                let dead_zone = self.app.resources.settings.stick_dead_zone.factor();
                self.app.frame(&FrameInput {
                    elapsed,
                    sticks: self.window.sticks(dead_zone),
                    screen: Overlay::size_in(self.window.size()),
                    visible: &self.renderer.builder.scene.visible.polygons,
                });
            }
            self.apply_settings();
            let culling_time = self.draw()?;
            self.app
                .resources
                .inspector
                .note_times(elapsed, culling_time);
            std::thread::sleep(self.shortest_frame().saturating_sub(now.elapsed()));
        }
        Ok(())
    }

    /// An impatient key does nothing in a level that has yet to show.
    fn take_input(&mut self, is_waiting: bool) {
        for event in self.window.poll() {
            let is_control =
                event.pressed().is_some() || matches!(event, InputEvent::MouseMoved { .. });
            if !(is_waiting && is_control) {
                self.app.input(&event);
            }
        }
    }

    /// Gives the time that culling took.
    fn draw(&mut self) -> Result<Duration, Diagnostic> {
        let level = &self.app.resources.loaded.level;
        if !Arc::ptr_eq(&self.renderer.level, level) {
            self.renderer.set_level(Arc::clone(level));
        }
        // With a progress bar on the screen already, nothing is gained by holding a frame back.
        self.prepare(match self.shows_scene {
            true => LONGEST_STALL,
            false => Duration::ZERO,
        })?;
        self.shows_scene = self.renderer.progress().is_none() && !self.app.top().is_loading();
        if self.shows_scene {
            // Light waits for the preparation, so that no shader is compiled for a passing draft.
            self.renderer.relight(self.renderer.level.lightmap());
            self.take_pictures();
            let culling_time = self.draw_scene(None)?;
            self.window.present();
            return Ok(culling_time);
        }
        self.draw_progress()?;
        self.prepare(PREPARATION_SLICE)?;
        Ok(Duration::ZERO)
    }

    fn prepare(&mut self, allowance: Duration) -> Result<(), Diagnostic> {
        let style = style_of(&self.app.resources.settings);
        self.renderer.prepare(style, self.window.size(), allowance)
    }

    /// A menu shows with the bar above it, and the loading screen has a bar of its own.
    fn draw_progress(&mut self) -> Result<(), Diagnostic> {
        let has_menu = self.app.menu().is_some();
        let (app, progress) = (&self.app, self.renderer.progress());
        let progress = progress.filter(|_| !app.top().is_loading());
        self.renderer
            .draw_without_scene(self.window.size(), |overlay| match progress {
                Some(bar) if has_menu => {
                    app.draw_overlay(overlay);
                    bar.draw_at_top(overlay);
                }
                Some(bar) => bar.draw_page(overlay, &app.resources.loaded.level.catalog),
                None => app.draw_overlay(overlay),
            })?;
        self.window.present();
        Ok(())
    }

    /// Into `target`, or else the window.
    fn draw_scene(&mut self, target: Option<&RenderTarget>) -> Result<Duration, Diagnostic> {
        let Resources {
            loaded,
            settings,
            inspector,
            ..
        } = &self.app.resources;
        let Some(scene) = self.app.scene() else {
            return Ok(Duration::ZERO);
        };
        if let Some(lighting) = &loaded.level.lighting {
            lighting.set_viewer(scene.view.eye);
        }
        let size = self.window.size();
        let frame = FrameSettings {
            size,
            field_of_view: settings.field_of_view.0.into(),
            style: style_of(settings),
            options: inspector.options,
            inspection: inspector.inspection,
        };
        self.renderer
            .draw(&scene, &frame, target, |builder, camera| {
                inspector.draw(builder, &loaded.level, size);
                self.app.draw(&mut builder.list, camera, size);
            })
    }

    /// Runs in every frame, so that a changed option takes effect at once.
    fn apply_settings(&mut self) {
        self.window.capture_mouse(self.app.top().captures_mouse());
        self.window.take_text(self.app.top().takes_text());
        let Resources {
            settings,
            haptics,
            uses_pad,
            ..
        } = &mut self.app.resources;
        // A pad that lies on the desk keeps still.
        let strength = if *uses_pad {
            settings.rumble.factor()
        } else {
            0.0
        };
        self.window.rumble(haptics.rumble(strength));
        self.window.set_vsync(settings.vsync);
        if let Err(message) = self.window.set_full_screen(settings.full_screen) {
            settings.full_screen ^= true;
            self.app
                .report("Cannot change the screen", graphics_problem(message).into());
        }
        if !self.app.menu().is_some_and(|menu| menu.is_adjusting()) {
            self.store_settings();
        }
    }

    fn store_settings(&mut self) {
        let settings = &self.app.resources.settings;
        if *settings == self.stored_settings {
            return;
        }
        self.stored_settings = settings.clone();
        if let Err(error) = self.settings_file.write(settings) {
            self.settings_file = SettingsFile::default();
            self.app.report(SETTINGS_LOST, error.into());
        }
    }

    fn shortest_frame(&self) -> Duration {
        let cap = match self.app.top().captures_mouse() {
            true => self.app.resources.settings.frame_cap.0,
            false => MENU_FRAME_CAP,
        };
        Duration::from_secs(1)
            .checked_div(cap as u32)
            .unwrap_or_default()
    }
}

fn style_of(settings: &Settings) -> Style {
    Style {
        pixel_size: settings.pixel_size.0.unsigned_abs(),
        palette: settings.palette,
        dither: settings.dither,
        smooth: settings.smooth_textures,
        brightness: settings.brightness.0.unsigned_abs(),
        samples: settings.samples.0,
        anisotropy: settings.anisotropy.0,
    }
}
