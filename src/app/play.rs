//! The game loop: take input, run the ticks that are due, draw.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::clock::Clock;
use super::controls::Controls;
use super::inspector::Inspector;
use super::level_renderer::graphics_problem;
use super::loaded_level::{LoadedLevel, OpenedLevel};
use super::menu::{Menu, PageId};
use super::preferences::SettingsFile;
use super::saves::Saves;
use super::session::{InputSource, Session};
use super::tour::tour;
use crate::audio::Audio;
use crate::diag::{Diagnostic, Diagnostics};
use crate::draw::Comfort;
use crate::editor::Editor;
use crate::format::Difficulty;
use crate::format::settings::Settings;
use crate::game::Setup;
use crate::level::LevelSource;
use crate::platform::{OpenError, Window};
use crate::script::{self, Script};
use crate::vfs::File;

/// Frames a second. A menu has no need to draw as fast as it can.
const MENU_FRAME_CAP: i32 = 60;

/// What the command line asks for.
pub struct Launch {
    pub source: LevelSource,
    /// The level is only the title screen's backdrop.
    pub shows_title: bool,
    pub difficulty: Difficulty,
    pub record: Option<PathBuf>,
    pub watch: Option<PathBuf>,
    /// Tells the terminal of problems that do not end the game.
    pub warn: fn(&[Diagnostic]),
    pub report_errors: fn(&[Diagnostic]),
}

pub fn play(launch: Launch) -> Result<(), Diagnostics> {
    crate::vfs::remove_stale_files(&launch.source.level);
    let read_demo = |path: &PathBuf| script::read(&File::from_disk(path)?.text());
    let demo = launch.watch.as_ref().map(read_demo).transpose()?;
    let loaded = OpenedLevel::new(&launch.source)?;
    (launch.warn)(&loaded.level.warnings);
    let window = match Window::open("deadleaf") {
        Ok(window) => window,
        Err(OpenError::NoDisplay) if launch.record.is_some() => {
            return Err(graphics_problem("there is no display to record a demo on".into()).into());
        }
        Err(OpenError::NoDisplay) => return tour(loaded.level, &loaded.files, demo),
        Err(OpenError::Failed(message)) => return Err(graphics_problem(message).into()),
    };
    let (setup, input_source) = first_input_source(&launch, demo);
    let mut game = App::new(window, loaded, setup, input_source, &launch);
    // A demo that cannot be written is better known of now than after it has been played.
    game.session.write_demo()?;
    game.greet();
    let outcome = game.run().map_err(graphics_problem);
    game.store_settings();
    game.session.write_demo()?;
    Ok(outcome?)
}

fn first_input_source(launch: &Launch, demo: Option<Script>) -> (Setup, InputSource) {
    let setup = Setup {
        difficulty: launch.difficulty,
        ..Setup::default()
    };
    if let Some(demo) = demo {
        let commands: Vec<_> = demo.commands().collect();
        return (demo.setup.clone(), InputSource::Demo(commands.into_iter()));
    }
    let input_source = match &launch.record {
        Some(path) => InputSource::Recorded(Script::new(setup.clone()), path.clone()),
        None if launch.shows_title => InputSource::Nobody,
        None => InputSource::Player,
    };
    (setup, input_source)
}

/// Its work is shared between this file, `input`, `flow`, `frame`, `reloading` and `editing`.
pub(super) struct App {
    pub window: Window,
    /// The level that the game was started with, among whose neighbours new games are found.
    pub home: LevelSource,
    pub loaded_level: LoadedLevel,
    pub session: Session,
    pub clock: Clock,
    pub controls: Controls,
    pub inspector: Inspector,
    /// From when it is first opened until the level is left.
    pub editor: Option<Editor>,
    pub menu: Menu,
    pub saves: Saves,
    pub sound: Audio,
    pub settings: Settings,
    /// The settings as they were last read or written.
    stored_settings: Settings,
    settings_file: SettingsFile,
    pub warn: fn(&[Diagnostic]),
    pub report_errors: fn(&[Diagnostic]),
    pub is_over: bool,
}

impl App {
    fn new(
        window: Window,
        loaded: OpenedLevel,
        setup: Setup,
        input_source: InputSource,
        launch: &Launch,
    ) -> Self {
        let loaded_level = LoadedLevel::new(loaded, &window.driver);
        let mut menu = Menu::default();
        menu.context.difficulty = launch.difficulty;
        Self {
            window,
            home: loaded_level.source.clone(),
            session: Session::new(loaded_level.level(), setup, input_source),
            loaded_level,
            clock: Clock::default(),
            controls: Controls::default(),
            inspector: Inspector::default(),
            editor: None,
            menu,
            saves: Saves::usual(),
            sound: Audio::new(),
            settings: Settings::default(),
            stored_settings: Settings::default(),
            settings_file: SettingsFile::default(),
            warn: launch.warn,
            report_errors: launch.report_errors,
            is_over: false,
        }
    }

    /// Begins the first attempt, with the user's settings.
    fn greet(&mut self) {
        self.begin_session();
        self.autosave();
        match SettingsFile::open(SettingsFile::usual_path()) {
            Ok((file, settings)) => {
                self.settings_file = file;
                self.stored_settings = settings.clone();
                self.settings = settings;
            }
            Err(refusal) => self.complain("Options will not be kept", refusal),
        }
    }

    fn run(&mut self) -> Result<(), String> {
        let mut last_frame = Instant::now();
        while !self.is_over {
            for event in self.window.poll() {
                self.handle(event);
            }
            let now = Instant::now();
            let elapsed = now - std::mem::replace(&mut last_frame, now);
            self.follow_sticks(elapsed.as_secs_f64());
            self.follow_files();
            self.apply_settings();
            self.sound_menu();
            self.simulate(elapsed);
            self.draw()?;
            std::thread::sleep(self.shortest_frame().saturating_sub(now.elapsed()));
        }
        Ok(())
    }

    /// Runs in every frame, so that a changed option takes effect at once.
    fn apply_settings(&mut self) {
        self.window.capture_mouse(!self.menu.is_open());
        self.window.set_vsync(self.settings.vsync);
        self.sound.set_volumes(&self.settings);
        self.loaded_level.level_renderer.builder.effects.comfort = Comfort {
            head_bob: self.settings.head_bob,
            flashes: self.settings.flashes,
        };
        if let Err(message) = self.window.set_full_screen(self.settings.full_screen) {
            self.settings.full_screen ^= true;
            self.complain("Cannot change the screen", graphics_problem(message).into());
        }
        if !self.menu.is_adjusting() {
            self.store_settings();
        }
    }

    fn sound_menu(&mut self) {
        if let Some(name) = self.menu.sound.take() {
            self.sound.play(name, self.loaded_level.level());
        }
    }

    fn store_settings(&mut self) {
        if self.settings == self.stored_settings {
            return;
        }
        self.stored_settings = self.settings.clone();
        if let Err(problem) = self.settings_file.write(&self.settings) {
            self.settings_file = SettingsFile::default();
            self.complain("Options will not be kept", problem.into());
        }
    }

    fn shortest_frame(&self) -> Duration {
        let cap = if self.menu.is_open() {
            MENU_FRAME_CAP
        } else {
            self.settings.frame_cap.0
        };
        Duration::from_secs(1)
            .checked_div(cap as u32)
            .unwrap_or_default()
    }

    fn is_paused(&self) -> bool {
        self.menu.is_open() && !self.session.is_title()
    }

    fn simulate(&mut self, elapsed: Duration) {
        if self.is_paused() {
            return;
        }
        if self.is_editing() {
            return self.fly_editor(elapsed.as_secs_f64());
        }
        for _ in 0..self.clock.advance(elapsed) {
            let mut command = self.controls.next_command(&self.settings);
            self.inspector
                .steer(&mut command, &self.session.world.player);
            if !self.session.tick(self.loaded_level.level(), command) {
                return self.open_menu(PageId::DemoOver);
            }
            if self.session.is_title() {
                continue;
            }
            self.hand_out_events();
            if let Some(page) = self.closing_page() {
                return self.open_menu(page);
            }
        }
    }

    /// Everything that reacts to what happened in a tick hears of it here.
    fn hand_out_events(&mut self) {
        let events = &self.session.world.events;
        self.session.hud.tick(events);
        let level_renderer = &mut self.loaded_level.level_renderer;
        self.sound.hear(events, &level_renderer.level);
        level_renderer.builder.effects.tick(
            &level_renderer.level,
            &self.session.before,
            &self.session.world,
        );
    }
}
