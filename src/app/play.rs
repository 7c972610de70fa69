//! The game loop: take input, run the ticks that are due, draw.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::attempt::{Attempt, Pilot};
use super::clock::Clock;
use super::controls::Controls;
use super::editor::Editor;
use super::inspector::Inspector;
use super::menu::{Menu, Page};
use super::preferences::SettingsFile;
use super::saves::Saves;
use super::sound::Sound;
use super::stage::graphics_problem;
use super::tour::tour;
use super::venue::{Loaded, Venue};
use crate::format::script::{self, Difficulty, Script, Setup};
use crate::format::settings::Settings;
use crate::format::{Problem, Refusal};
use crate::level::{File, LevelSource};
use crate::platform::{OpenError, Window};
use crate::view::Comfort;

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
    pub warn: fn(&[Problem]),
    pub report_errors: fn(&[Problem]),
}

pub fn play(launch: Launch) -> Result<(), Refusal> {
    let read_demo = |path: &PathBuf| script::read(&File::from_disk(path)?.text());
    let demo = launch.watch.as_ref().map(read_demo).transpose()?;
    let loaded = Loaded::new(&launch.source)?;
    (launch.warn)(&loaded.level.warnings);
    let window = match Window::open("deadleaf") {
        Ok(window) => window,
        Err(OpenError::NoDisplay) if launch.record.is_some() => {
            return Err(graphics_problem("there is no display to record a demo on".into()).into());
        }
        Err(OpenError::NoDisplay) => return tour(loaded.level, &loaded.files, demo),
        Err(OpenError::Failed(message)) => return Err(graphics_problem(message).into()),
    };
    let (setup, pilot) = first_pilot(&launch, demo);
    let mut game = Game::new(window, loaded, setup, pilot, &launch);
    // A demo that cannot be written is better known of now than after it has been played.
    game.attempt.write_demo()?;
    game.greet();
    let outcome = game.run().map_err(graphics_problem);
    game.store_settings();
    game.attempt.write_demo()?;
    Ok(outcome?)
}

fn first_pilot(launch: &Launch, demo: Option<Script>) -> (Setup, Pilot) {
    let setup = Setup {
        difficulty: launch.difficulty,
        ..Setup::default()
    };
    if let Some(demo) = demo {
        let commands: Vec<_> = demo.commands().collect();
        return (demo.setup.clone(), Pilot::Demo(commands.into_iter()));
    }
    let pilot = match &launch.record {
        Some(path) => Pilot::Recorded(Script::new(setup.clone()), path.clone()),
        None if launch.shows_title => Pilot::Nobody,
        None => Pilot::Player,
    };
    (setup, pilot)
}

/// Its work is shared between this file, `input`, `flow`, `frame`, `reloading` and `editing`.
pub(super) struct Game {
    pub window: Window,
    /// The level that the game was started with, among whose neighbours new games are found.
    pub home: LevelSource,
    pub venue: Venue,
    pub attempt: Attempt,
    pub clock: Clock,
    pub controls: Controls,
    pub inspector: Inspector,
    /// From when it is first opened until the level is left.
    pub editor: Option<Editor>,
    pub menu: Menu,
    pub saves: Saves,
    pub sound: Sound,
    pub settings: Settings,
    /// The settings as they were last read or written.
    stored_settings: Settings,
    settings_file: SettingsFile,
    pub warn: fn(&[Problem]),
    pub report_errors: fn(&[Problem]),
    pub is_over: bool,
}

impl Game {
    fn new(window: Window, loaded: Loaded, setup: Setup, pilot: Pilot, launch: &Launch) -> Self {
        let venue = Venue::new(loaded, &window.driver);
        let mut menu = Menu::default();
        menu.offer.difficulty = launch.difficulty;
        Self {
            window,
            home: venue.source.clone(),
            attempt: Attempt::new(venue.level(), setup, pilot),
            venue,
            clock: Clock::default(),
            controls: Controls::default(),
            inspector: Inspector::default(),
            editor: None,
            menu,
            saves: Saves::usual(),
            sound: Sound::new(),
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
        self.begin_attempt();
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
        self.venue.stage.viewer.effects.comfort = Comfort {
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
            self.sound.play(name, self.venue.level());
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
        self.menu.is_open() && !self.attempt.is_title()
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
                .steer(&mut command, &self.attempt.world.player);
            if !self.attempt.tick(self.venue.level(), command) {
                return self.open_menu(Page::DemoOver);
            }
            if self.attempt.is_title() {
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
        let events = &self.attempt.world.events;
        self.attempt.hud.tick(events);
        let stage = &mut self.venue.stage;
        self.sound.hear(events, &stage.level);
        stage
            .viewer
            .effects
            .tick(&stage.level, &self.attempt.before, &self.attempt.world);
    }
}
