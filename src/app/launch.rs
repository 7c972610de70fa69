//! From the command line to the main loop. The window opens while the level is being read.

use std::path::PathBuf;
use std::time::Duration;

use super::command::{Entrance, mode_for};
use super::graphics::{draw_without_scene, graphics_problem, tour};
use super::level::{LevelLoader, LoadedLevel, OpenedLevel};
use super::main_loop::MainLoop;
use super::modes::{DemoMode, Mode, PlayMode};
use super::session::Session;
use super::storage::Storage;
use super::{App, Resources, Terminal};
use crate::assets::{AssetLoader, Catalog};
use crate::audio::Audio;
use crate::diag::{Diagnostic, Diagnostics};
use crate::format::Difficulty;
use crate::game::Setup;
use crate::level::LevelSource;
use crate::platform::{InputEvent, OpenError, Window, show_progress};
use crate::render::Renderer;
use crate::script::{self, DemoRecorder, Script};
use crate::vfs::{Cache, File, remove_stale_files};

/// Between the frames of the first loading screen, which has to leave the cores to the level.
const LOADING_PAUSE: Duration = Duration::from_millis(30);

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
    // A mistyped name is refused before any window opens.
    let (source, files) = (launch.source.clone(), launch.source.open()?);
    let interface = AssetLoader::new(&files).catalog;
    let loader = LevelLoader::start(move |progress| OpenedLevel::load(&source, files, progress));

    let mut window = match Window::open("deadleaf") {
        Ok(window) => window,
        Err(error) => return play_without_window(&launch, loader, demo, error),
    };
    let mut renderer = Renderer::new(&window.driver);
    let Some(opened) = wait_for_level(loader, &mut window, &mut renderer, interface)? else {
        return Ok(());
    };
    let loaded = LoadedLevel::new(opened, Cache::usual());
    let mut resources = Resources::new(loaded, Storage::usual(), Audio::new(), launch.terminal);
    resources.difficulty = launch.difficulty;
    let mode = first_mode(&launch, demo, &resources)?;
    Ok(MainLoop::new(App::new(resources, mode), window, renderer).run()?)
}

/// Shows the logo and a progress bar, with the textures in `interface`. `None` means that the
/// window was closed.
fn wait_for_level(
    loader: LevelLoader,
    window: &mut Window,
    renderer: &mut Renderer,
    interface: Catalog,
) -> Result<Option<OpenedLevel>, Diagnostics> {
    while !loader.is_finished() {
        if window.poll().contains(&InputEvent::Quit) {
            return Ok(None);
        }
        draw_without_scene(renderer, &interface, window.size(), |overlay| {
            loader.progress().draw_page(overlay, &interface);
        })?;
        window.present();
        std::thread::sleep(LOADING_PAUSE);
    }
    loader.wait().map(Some)
}

/// A fault in the level is reported before the lack of a window.
fn play_without_window(
    launch: &Launch,
    loader: LevelLoader,
    demo: Option<Script>,
    error: OpenError,
) -> Result<(), Diagnostics> {
    let opened = show_progress("loading", |_| loader.wait())?;
    (launch.terminal.warn)(&opened.level.warnings);
    let message = match error {
        OpenError::NoDisplay if launch.record.is_none() => {
            return tour(opened.level, &opened.files, demo);
        }
        OpenError::NoDisplay => "there is no display to record a demo on".into(),
        OpenError::Failed(message) => message,
    };
    Err(graphics_problem(message).into())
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
        (None, None) => mode_for(Entrance::Start(setup, None), resources),
    })
}
