//! An SDL window with an OpenGL context.

use std::env;
use std::ffi::c_void;
use std::path::Path;
use std::rc::Rc;

use glam::UVec2;
use sdl2::keyboard::Mod;
use sdl2::video::{FullscreenType, GLContext, GLProfile, SwapInterval};
use sdl2::{Sdl, VideoSubsystem};

use super::events::{InputEvent, translate};
use super::gamepad::{Gamepads, Rumble, Sticks};
use super::queue::EventQueue;
use crate::render::{Context, Driver};

/// In the desktop's units, which on a dense screen are several pixels each.
const FIRST_SIZE: UVec2 = UVec2::new(1280, 720);

/// The share of a smaller screen that the window takes, which leaves room for its frame.
const SHARE_OF_SMALL_SCREEN: f32 = 0.9;

pub enum OpenError {
    /// There is no screen to put a window on.
    NoDisplay,
    Failed(String),
}

pub struct Window {
    pub driver: Driver,
    window: sdl2::video::Window,
    events: EventQueue,
    /// A hidden window has no use for them.
    gamepads: Option<Gamepads>,
    vsync: Option<bool>,
    is_full_screen: bool,
    sdl: Sdl,
}

/// Keeps the window alive for as long as anything drawn with its context is.
struct OpenGl {
    _context: GLContext,
    window: sdl2::video::Window,
}

impl Context for OpenGl {
    fn function(&self, name: &str) -> *const c_void {
        self.window.subsystem().gl_get_proc_address(name).cast()
    }
}

impl Window {
    pub fn open(title: &str) -> Result<Self, OpenError> {
        // Without this, Windows stretches the picture on a dense screen.
        sdl2::hint::set("SDL_WINDOWS_DPI_SCALING", "1");
        if env::var_os("SDL_VIDEODRIVER").is_none_or(|choice| choice.is_empty()) {
            choose_drivers(&usable_drivers());
        }
        let sdl = sdl2::init().map_err(OpenError::Failed)?;
        let video = sdl.video().map_err(|_| OpenError::NoDisplay)?;
        if ["offscreen", "dummy", "evdev"].contains(&video.current_video_driver()) {
            return Err(OpenError::NoDisplay);
        }
        Self::new(sdl, &video, Some(title)).map_err(OpenError::Failed)
    }

    /// A context for drawing pictures that nobody watches. It needs no display.
    pub fn hidden() -> Result<Self, String> {
        let open_with = |drivers: &str| {
            choose_drivers(drivers);
            // There is no event loop to hear of Ctrl-C, so it has to keep its usual effect.
            sdl2::hint::set("SDL_NO_SIGNAL_HANDLERS", "1");
            let sdl = sdl2::init()?;
            let video = sdl.video()?;
            Self::new(sdl, &video, None)
        };
        // The offscreen driver needs EGL. Where there is none, the desktop's own will do.
        open_with("offscreen")
            .or_else(|first_error| open_with(&usable_drivers()).map_err(|_| first_error))
    }

    fn new(sdl: Sdl, video: &VideoSubsystem, title: Option<&str>) -> Result<Self, String> {
        let attributes = video.gl_attr();
        attributes.set_depth_size(24);
        let size = if title.is_some() {
            first_size(free_space(video))
        } else {
            UVec2::ONE
        };
        let mut builder = video.window(title.unwrap_or_default(), size.x, size.y);
        builder
            .opengl()
            .resizable()
            .allow_highdpi()
            .position_centered();
        if title.is_none() {
            builder.hidden();
        }
        let window = builder
            .build()
            .map_err(|error| format!("cannot open an OpenGL window: {error}"))?;

        let create = |profile: GLProfile, major: u8, minor: u8| {
            attributes.set_context_profile(profile);
            attributes.set_context_version(major, minor);
            window.gl_create_context()
        };
        // An older context is no use for drawing, but can be asked what the driver does offer.
        let context =
            create(GLProfile::Core, 3, 3).or_else(|_| create(GLProfile::Compatibility, 1, 1));
        let context =
            context.map_err(|error| format!("the graphics driver offers no OpenGL: {error}"))?;
        let driver = Driver::load(Rc::new(OpenGl {
            _context: context,
            window: window.clone(),
        }))?;
        // Typing would otherwise go to an input method, which holds keys back.
        video.text_input().stop();
        Ok(Self {
            driver,
            window,
            events: EventQueue::new(&sdl)?,
            gamepads: title.map(|_| Gamepads::new(&sdl)),
            vsync: None,
            is_full_screen: false,
            sdl,
        })
    }

    pub fn poll(&mut self) -> Vec<InputEvent> {
        let size = UVec2::from(self.window.size()).as_vec2();
        let queued = self.events.take_all();
        let modifiers = self.sdl.keyboard().mod_state();
        let is_shifted = modifiers.intersects(Mod::LSHIFTMOD | Mod::RSHIFTMOD);
        // With Shift, which runs, macOS reports a turn of the wheel as a sideways scroll.
        let is_wheel_sideways = cfg!(target_os = "macos") && is_shifted;
        let mut events = Vec::new();
        for event in queued {
            events.extend(
                self.gamepads
                    .as_mut()
                    .and_then(|pads| pads.translate(&event)),
            );
            events.extend(translate(event, size, is_wheel_sideways));
        }
        events
    }

    /// `dead_zone` is the share of each stick's travel that does nothing.
    pub fn sticks(&self, dead_zone: f64) -> Sticks {
        let pads = self.gamepads.as_ref();
        pads.map(|pads| pads.sticks(dead_zone)).unwrap_or_default()
    }

    pub fn rumble(&mut self, rumble: Rumble) {
        if let Some(pads) = &mut self.gamepads {
            pads.rumble(rumble);
        }
    }

    /// Whether typing gives [`InputEvent::Text`] as well as keys.
    pub fn take_text(&self, is_on: bool) {
        let input = self.window.subsystem().text_input();
        match (input.is_active(), is_on) {
            (false, true) => input.start(),
            (true, false) => input.stop(),
            _ => {}
        }
    }

    /// In real pixels.
    pub fn size(&self) -> UVec2 {
        self.window.drawable_size().into()
    }

    pub fn present(&self) {
        self.window.gl_swap_window();
    }

    /// A captured mouse is hidden, and reports raw motion without end.
    pub fn capture_mouse(&self, is_captured: bool) {
        self.sdl.mouse().set_relative_mouse_mode(is_captured);
    }

    pub fn set_vsync(&mut self, is_on: bool) {
        if self.vsync.replace(is_on) != Some(is_on) {
            let interval = if is_on {
                SwapInterval::VSync
            } else {
                SwapInterval::Immediate
            };
            // A driver that gives no choice just runs as it does.
            let _ = self.window.subsystem().gl_set_swap_interval(interval);
        }
    }

    pub fn set_full_screen(&mut self, is_on: bool) -> Result<(), String> {
        if self.is_full_screen != is_on {
            self.window.set_fullscreen(if is_on {
                FullscreenType::Desktop
            } else {
                FullscreenType::Off
            })?;
            self.is_full_screen = is_on;
        }
        Ok(())
    }
}

/// The first screen, less its task bar or dock. A centred window opens on that screen.
fn free_space(video: &VideoSubsystem) -> Option<UVec2> {
    Some(video.display_usable_bounds(0).ok()?.size().into())
}

/// A window that would not fit is made smaller, and keeps its shape.
fn first_size(free_space: Option<UVec2>) -> UVec2 {
    let Some(space) = free_space.filter(|space| space.cmplt(FIRST_SIZE).any()) else {
        return FIRST_SIZE;
    };
    let usual = FIRST_SIZE.as_vec2();
    let scale = (space.as_vec2() / usual).min_element() * SHARE_OF_SMALL_SCREEN;
    (usual * scale).ceil().as_uvec2()
}

/// `drivers` is a list with commas between, or empty to let SDL try all of its own.
fn choose_drivers(drivers: &str) {
    sdl2::hint::set_with_priority("SDL_VIDEODRIVER", drivers, &sdl2::hint::Hint::Override);
}

/// Leaves Wayland out where it cannot connect, because libwayland would print an `error:` line
/// about `XDG_RUNTIME_DIR` when SDL probed it.
fn usable_drivers() -> String {
    let (wayland, others): (Vec<_>, Vec<_>) =
        sdl2::video::drivers().partition(|&driver| driver == "wayland");
    if wayland.is_empty() || can_locate_wayland_socket() {
        String::new()
    } else {
        others.join(",")
    }
}

/// Follows the rules of libwayland's `wl_display_connect`.
fn can_locate_wayland_socket() -> bool {
    let is_absolute = |name| env::var_os(name).is_some_and(|path| Path::new(&path).is_absolute());
    env::var_os("WAYLAND_SOCKET").is_some()
        || is_absolute("WAYLAND_DISPLAY")
        || is_absolute("XDG_RUNTIME_DIR")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_shrinks_only_for_a_screen_that_it_would_not_fit() {
        assert_eq!(first_size(None), FIRST_SIZE);
        assert_eq!(first_size(Some(FIRST_SIZE)), FIRST_SIZE);
        for space in [UVec2::new(1024, 768), UVec2::new(1366, 700)] {
            let size = first_size(Some(space));
            assert!(size.cmplt(space).all() && size.cmpgt(space / 2).all());
            assert!(size.x.abs_diff(size.y * 16 / 9) <= 2, "{size}");
        }
    }
}
