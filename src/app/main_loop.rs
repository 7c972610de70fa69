//! The loop that joins the app to a window: take input, update, draw.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::command::{Entrance, mode_for};
use super::graphics::{FrameSettings, LevelRenderer, graphics_problem, tour};
use super::inspector::Inspector;
use super::level::{LoadedLevel, OpenedLevel};
use super::modes::{DemoMode, FrameInput, Mode, PlayMode};
use super::session::Session;
use super::storage::{Saves, SettingsFile};
use super::{App, Resources, Terminal};
use crate::audio::Audio;
use crate::diag::{Diagnostic, Diagnostics};
use crate::draw::Style;
use crate::format::Difficulty;
use crate::format::settings::Settings;
use crate::game::Setup;
use crate::level::LevelSource;
use crate::platform::{InputEvent, OpenError, Window};
use crate::script::{self, DemoRecorder, Script};
use crate::ui::Overlay;
use crate::vfs::{Cache, File, remove_stale_files};

/// Frames a second. A menu has no need to draw as fast as it can.
const MENU_FRAME_CAP: i32 = 60;
const SETTINGS_LOST: &str = "Options will not be kept";

/// What the command line asks for.
pub struct Launch {
    pub source: LevelSource,
    /// The level is only the title screen's backdrop.
    pub shows_title: bool,
    pub difficulty: Difficulty,
    pub record: Option<PathBuf>,
    pub watch: Option<PathBuf>,
    pub terminal: Terminal,
}

pub fn play(launch: Launch) -> Result<(), Diagnostics> {
    remove_stale_files(&launch.source.level);
    let read_demo = |path: &PathBuf| script::read(&File::from_disk(path)?.text());
    let demo = launch.watch.as_ref().map(read_demo).transpose()?;
    let opened = OpenedLevel::new(&launch.source)?;
    (launch.terminal.warn)(&opened.level.warnings);
    let window = match Window::open("deadleaf") {
        Ok(window) => window,
        Err(OpenError::NoDisplay) if launch.record.is_some() => {
            return Err(graphics_problem("there is no display to record a demo on".into()).into());
        }
        Err(OpenError::NoDisplay) => return tour(opened.level, &opened.files, demo),
        Err(OpenError::Failed(message)) => return Err(graphics_problem(message).into()),
    };
    let resources = Resources {
        home: opened.source.clone(),
        loaded: LoadedLevel::new(opened, Cache::usual()),
        editor: None,
        inspector: Inspector::default(),
        settings: Settings::default(),
        difficulty: launch.difficulty,
        saves: Saves::usual(),
        audio: Audio::new(),
        terminal: launch.terminal,
    };
    let mode = first_mode(&launch, demo, &resources)?;
    let mut main_loop = MainLoop::new(App::new(resources, mode), window);
    let outcome = main_loop.run();
    main_loop.store_settings();
    Ok(outcome?)
}

fn first_mode(
    launch: &Launch,
    demo: Option<Script>,
    resources: &Resources,
) -> Result<Box<dyn Mode>, Diagnostic> {
    let (level, setup) = (&resources.loaded.level, Setup::on(launch.difficulty));
    Ok(match (demo, &launch.record) {
        (Some(demo), _) => Box::new(DemoMode::new(&demo, level)?),
        (None, Some(path)) => {
            let recorder = DemoRecorder::create(path, &setup)?;
            Box::new(PlayMode::new(Session::new(level, setup), Some(recorder)))
        }
        (None, None) if launch.shows_title => mode_for(Entrance::Title, resources),
        (None, None) => mode_for(Entrance::Start(setup), resources),
    })
}

struct MainLoop {
    app: App,
    renderer: LevelRenderer,
    window: Window,
    settings_file: SettingsFile,
    /// The settings as they were last read or written.
    stored_settings: Settings,
}

impl MainLoop {
    fn new(mut app: App, window: Window) -> Self {
        let mut settings_file = SettingsFile::default();
        match SettingsFile::open(SettingsFile::usual_path()) {
            Ok(opened) => (settings_file, app.resources.settings) = opened,
            Err(errors) => app.report(SETTINGS_LOST, errors),
        }
        Self {
            renderer: LevelRenderer::new(Arc::clone(&app.resources.loaded.level), &window.driver),
            stored_settings: app.resources.settings.clone(),
            app,
            window,
            settings_file,
        }
    }

    fn run(&mut self) -> Result<(), Diagnostic> {
        let mut last_frame = Instant::now();
        // Making a level ready to draw takes time too, and is part of loading it.
        let mut was_loading = true;
        while !self.app.has_quit {
            for event in self.window.poll() {
                let is_control = matches!(
                    event,
                    InputEvent::Button { .. } | InputEvent::MouseMoved { .. }
                );
                if !(was_loading && is_control) {
                    self.app.input(&event);
                }
            }
            was_loading = self.app.top().is_loading();
            let now = Instant::now();
            let elapsed = now - std::mem::replace(&mut last_frame, now);
            self.app.frame(&FrameInput {
                elapsed,
                sticks: self.window.sticks(),
                screen: Overlay::size_in(self.window.size()),
                visible: &self.renderer.builder.scene.visible.polygons,
            });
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

    /// Gives the time that culling took.
    fn draw(&mut self) -> Result<Duration, Diagnostic> {
        let Resources {
            loaded,
            settings,
            inspector,
            ..
        } = &self.app.resources;
        if !Arc::ptr_eq(&self.renderer.level, &loaded.level) {
            self.renderer = LevelRenderer::new(Arc::clone(&loaded.level), &self.window.driver);
        }
        self.renderer.relight(loaded.level.lightmap());
        let Some(scene) = self.app.scene() else {
            return Ok(Duration::ZERO);
        };
        let size = self.window.size();
        let frame = FrameSettings {
            size,
            field_of_view: settings.field_of_view.0.into(),
            style: style_of(settings),
            options: inspector.options,
            inspection: inspector.inspection,
        };
        let culling_time = self
            .renderer
            .draw(&scene, &frame, None, |builder, camera| {
                inspector.draw(builder, &loaded.level, size);
                self.app.draw(&mut builder.list, camera, size);
            })?;
        self.window.present();
        Ok(culling_time)
    }

    /// Runs in every frame, so that a changed option takes effect at once.
    fn apply_settings(&mut self) {
        self.window.capture_mouse(self.app.top().captures_mouse());
        let settings = &mut self.app.resources.settings;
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
    }
}
