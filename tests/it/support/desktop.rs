//! The game in a real window, on an X server that lasts as long as the test.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use image::{Rgb, RgbImage, imageops};

use super::{Outcome, Sandbox};

/// The game's first window fills it.
const SCREEN: (u32, u32) = (1280, 720);
/// Only a failing test waits this long, so it can allow for a very busy machine.
const DEADLINE: Duration = Duration::from_secs(90);
const POLL_INTERVAL: Duration = Duration::from_millis(50);

pub struct Desktop {
    // Fields are dropped in order, and the game has to go before its server does.
    game: Process,
    _server: Process,
    display: String,
    framebuffer: PathBuf,
    window: String,
    /// The window's, which stays in the screen's top left corner.
    size: (u32, u32),
}

impl Desktop {
    pub fn play(sandbox: &Sandbox, arguments: &str) -> Self {
        let (server, display) = start_server(&sandbox.path(""));
        let mut command = sandbox.command(arguments);
        command
            .env("DISPLAY", &display)
            .env("SDL_VIDEODRIVER", "x11");
        let mut desktop = Self {
            game: Process(command.spawn().unwrap()),
            _server: server,
            display,
            framebuffer: sandbox.path("Xvfb_screen0"),
            window: String::new(),
            size: SCREEN,
        };
        desktop.window = desktop.find_window();
        desktop.resize(SCREEN);
        desktop.focus();
        desktop
    }

    fn find_window(&mut self) -> String {
        let found = poll(|| {
            assert_eq!(self.game.0.try_wait().unwrap(), None, "the game has ended");
            let found = self
                .try_xdotool("search --onlyvisible --name deadleaf")
                .stdout;
            found.lines().next().map(str::to_owned)
        });
        found.expect("no window appeared")
    }

    fn try_xdotool(&self, arguments: &str) -> Outcome {
        let mut command = Command::new("xdotool");
        command.args(arguments.split_whitespace());
        Outcome::of(command.env("DISPLAY", &self.display))
    }

    #[track_caller]
    pub fn xdotool(&self, arguments: &str) -> String {
        self.try_xdotool(arguments).exits(0).stdout
    }

    pub fn resize(&mut self, (width, height): (u32, u32)) {
        let window = &self.window;
        self.xdotool(&format!(
            "windowmove {window} 0 0 windowsize {window} {width} {height}"
        ));
        self.size = (width, height);
    }

    pub fn focus(&self) {
        self.xdotool(&format!("windowfocus {}", self.window));
    }

    /// Gives the focus to the root window.
    pub fn take_focus_away(&self) {
        self.xdotool("search --maxdepth 0 --name .* windowfocus");
    }

    /// Waits until the pointer can be put outside the window, which must not fill the screen.
    pub fn wait_for_free_mouse(&self) {
        let (x, y) = (SCREEN.0 - 1, SCREEN.1 - 1);
        let freed = poll(|| {
            let place = self.xdotool(&format!("mousemove {x} {y} getmouselocation"));
            place.starts_with(&format!("x:{x} y:{y} ")).then_some(())
        });
        freed.expect("the mouse is still captured");
    }

    /// Waits until the window's picture passes `test`, and gives that picture.
    #[track_caller]
    pub fn wait_for(&self, what: &str, test: impl Fn(&RgbImage) -> bool) -> RgbImage {
        if let Some(picture) = poll(|| Some(self.picture()).filter(&test)) {
            return picture;
        }
        let evidence = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{what}.png"));
        self.picture().save(&evidence).unwrap();
        panic!("never saw {what}; the window is in {}", evidence.display());
    }

    pub fn wait_for_exit(&mut self) -> Option<i32> {
        let status = poll(|| self.game.0.try_wait().unwrap());
        status.expect("the game is still running").code()
    }

    fn picture(&self) -> RgbImage {
        let screen = decode_xwd(&fs::read(&self.framebuffer).unwrap());
        imageops::crop_imm(&screen, 0, 0, self.size.0, self.size.1).to_image()
    }
}

/// Ends a child even when the test panics.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            // Asked to end, a server removes its socket. Killed, it leaves that behind.
            let request = format!("kill {}", self.0.id());
            let _ = Command::new("sh").args(["-c", &request]).status();
            poll(|| self.0.try_wait().ok().flatten());
        }
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Starts an Xvfb that keeps its pixels in `folder`, and gives the name of its display.
fn start_server(folder: &Path) -> (Process, String) {
    let mut command = Command::new("Xvfb");
    command.args(["-screen", "0", &format!("{}x{}x24", SCREEN.0, SCREEN.1)]);
    // The server picks a free display, and prints its number once it is ready.
    command.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset"]);
    // The built-in fonts are enough, so no font package is needed.
    command.args(["-fp", "built-ins"]);
    command.arg("-fbdir").arg(folder).stdout(Stdio::piped());
    let mut server = Process(command.spawn().expect("Xvfb, which `./run test` installs"));

    let mut lines = BufReader::new(server.0.stdout.as_mut().unwrap()).lines();
    let number = lines.next().expect("Xvfb did not start").unwrap();
    (server, format!(":{number}"))
}

/// Tries until there is a result, or the deadline has passed.
pub fn poll<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    while start.elapsed() < DEADLINE {
        if let Some(found) = attempt() {
            return Some(found);
        }
        sleep(POLL_INTERVAL);
    }
    None
}

/// An X window dump is a header, a colour table, and then the pixels, four bytes each.
fn decode_xwd(bytes: &[u8]) -> RgbImage {
    let (width, height) = SCREEN;
    let (pixels, _) = bytes[bytes.len() - (4 * width * height) as usize..].as_chunks::<4>();
    RgbImage::from_fn(width, height, |x, y| {
        let [_, red, green, blue] =
            u32::from_ne_bytes(pixels[(y * width + x) as usize]).to_be_bytes();
        Rgb([red, green, blue])
    })
}
