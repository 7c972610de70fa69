//! The game loop: take input, run the ticks that are due, draw.

use std::time::{Duration, Instant};

use glam::{Vec2, Vec4};

use super::Stage;
use super::background::Background;
use super::clock::Clock;
use super::controls::Controls;
use super::inspector::Inspector;
use super::stage::graphics_problem;
use super::tour::tour;
use crate::format::Refusal;
use crate::format::views::View;
use crate::game::World;
use crate::level::{Cache, Files, Level};
use crate::platform::{Event, OpenError, Window};
use crate::view::{Camera, Moment, Overlay};

/// A paused game has no need to draw as fast as it can.
const PAUSED_FRAME: Duration = Duration::from_millis(30);

pub fn play(level: Level, files: &Files) -> Result<(), Refusal> {
    let window = match Window::open("deadleaf") {
        Ok(window) => window,
        Err(OpenError::NoDisplay) => return tour(level, files),
        Err(OpenError::Failed(message)) => return Err(graphics_problem(message).into()),
    };
    let _background = Background::start(&level, Cache::usual());
    Game::new(level, window)
        .run()
        .map_err(|message| graphics_problem(message).into())
}

struct Game {
    window: Window,
    stage: Stage,
    /// The world after the last tick but one, and after the last.
    before: World,
    world: World,
    clock: Clock,
    controls: Controls,
    inspector: Inspector,
    is_paused: bool,
    is_over: bool,
}

impl Game {
    fn new(level: Level, window: Window) -> Self {
        let world = World::new(&level, &Default::default());
        Self {
            stage: Stage::new(level, &window.driver),
            window,
            before: world.clone(),
            world,
            clock: Clock::default(),
            controls: Controls::default(),
            inspector: Inspector::default(),
            is_paused: false,
            is_over: false,
        }
    }

    fn run(mut self) -> Result<(), String> {
        self.set_paused(false);
        let mut last_frame = Instant::now();
        while !self.is_over {
            for event in self.window.poll() {
                self.handle(event)?;
            }
            let now = Instant::now();
            if self.is_paused {
                std::thread::sleep(PAUSED_FRAME);
            } else {
                self.simulate(now - last_frame);
            }
            last_frame = now;
            self.draw()?;
        }
        Ok(())
    }

    fn handle(&mut self, event: Event) -> Result<(), String> {
        match event {
            Event::Quit => self.is_over = true,
            Event::FocusLost => self.set_paused(true),
            Event::MouseMoved(_) if self.is_paused => {}
            Event::MouseMoved(counts) => self.controls.look(counts),
            Event::Button { name, is_down } => match (name.as_str(), is_down, self.is_paused) {
                ("F11", true, _) => self.window.toggle_full_screen()?,
                ("Escape", true, is_paused) => self.set_paused(!is_paused),
                ("Mouse Left", true, true) => self.set_paused(false),
                ("Q", true, true) => self.is_over = true,
                (key, true, _) if self.inspector.press(key) => {}
                _ => self.controls.button(name, is_down),
            },
        }
        Ok(())
    }

    fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        self.window.capture_mouse(!is_paused);
        self.controls.reset(&self.world.player);
    }

    fn simulate(&mut self, elapsed: Duration) {
        for _ in 0..self.clock.advance(elapsed) {
            self.before.clone_from(&self.world);
            let mut command = self.controls.next_command();
            self.inspector.steer(&mut command, &self.world.player);
            self.world.tick(&self.stage.level, &command);
        }
    }

    fn draw(&mut self) -> Result<(), String> {
        let Stage {
            level,
            viewer,
            renderer,
        } = &mut self.stage;
        let size = self.window.size();
        let moment = Moment {
            before: &self.before,
            after: &self.world,
            fraction: self.clock.fraction(),
        };
        let view = View {
            eye: moment.eye(),
            yaw: self.controls.yaw,
            pitch: self.controls.pitch,
        };
        let camera = Camera::new(&view, size, Camera::USUAL_FIELD);
        self.inspector
            .compose(viewer, level, &moment, &camera, size);
        if self.is_paused {
            draw_pause(Overlay::new(&mut viewer.list, level.catalog.font, size));
        }
        renderer.draw_to_window(&viewer.list, size)?;
        self.window.present();
        Ok(())
    }
}

fn draw_pause(mut overlay: Overlay) {
    const LINES: [&str; 5] = [
        "Paused",
        "WASD move   Shift run   Space jump   E use   V fly",
        "F1 statistics   F2 culling   F3 structure   F4 freeze",
        "F11 full screen",
        "Click or Esc to go on, Q to quit",
    ];
    overlay.panel(Vec2::ZERO, overlay.size, Vec4::W * 0.6);
    for (row, line) in LINES.into_iter().enumerate() {
        overlay.centred_text(
            overlay.size.y / 2.0 - 32.0 + 16.0 * row as f32,
            line,
            Vec4::ONE,
        );
    }
}
