//! The title screen: a menu, with the first level alive behind it.

use std::f64::consts::TAU;

use glam::DVec3;

use super::menu::MenuMode;
use super::{FrameInput, Mode};
use crate::app::Resources;
use crate::app::clock::Clock;
use crate::app::command::AppCommand;
use crate::app::menu::{Menu, MenuContext, PageId};
use crate::app::session::Session;
use crate::audio::Soundtrack;
use crate::draw::SceneView;
use crate::format::views::View;
use crate::game::{Command, Setup};
use crate::level::Level;
use crate::platform::InputEvent;
use crate::ui::Overlay;

/// How far the camera sways, in metres or degrees, and the seconds that each sway takes. The periods
/// have no common factor, so that the motion does not seem to repeat.
const SWAY_ACROSS: (f64, f64) = (0.15, 23.0);
const SWAY_UP: (f64, f64) = (0.08, 13.0);
const SWAY_YAW: (f64, f64) = (16.0, 50.0);
const SWAY_PITCH: (f64, f64) = (3.0, 31.0);
/// The middle of the sway: metres below the eye, and degrees above the horizon.
const DROP: f64 = 0.1;
const PITCH: f64 = 9.0;

pub struct TitleMode {
    menu: MenuMode,
    backdrop: Session,
    clock: Clock,
}

impl TitleMode {
    pub fn new(resources: &Resources) -> Self {
        Self {
            menu: MenuMode::new(PageId::Title, MenuContext::new(resources, None)),
            backdrop: Session::new(&resources.loaded.level, Setup::default()),
            clock: Clock::default(),
        }
    }
}

impl Mode for TitleMode {
    fn input(&mut self, event: &InputEvent, resources: &mut Resources) -> Option<AppCommand> {
        self.menu.input(event, resources)
    }

    fn frame(&mut self, frame: &FrameInput, resources: &mut Resources) -> Option<AppCommand> {
        for _ in 0..self.clock.advance(frame.elapsed) {
            self.backdrop
                .tick(&resources.loaded.level, &Command::default());
        }
        self.menu.frame(frame, resources)
    }

    /// The camera sways about the player's eye, within the room that the player takes up.
    fn scene(&self) -> Option<SceneView<'_>> {
        let sway =
            |(reach, period): (f64, f64)| reach * (self.clock.seconds() * TAU / period).sin();
        let player = &self.backdrop.world.player;
        let view = View {
            eye: player.eye() + DVec3::new(sway(SWAY_ACROSS), sway(SWAY_UP) - DROP, 0.0),
            yaw: player.yaw + sway(SWAY_YAW),
            pitch: PITCH + sway(SWAY_PITCH),
        };
        Some(SceneView {
            view,
            effects: None,
            ..self.backdrop.scene(self.clock.fraction())
        })
    }

    fn draw(&self, overlay: &mut Overlay, resources: &Resources) {
        self.menu.draw(overlay, resources);
    }

    fn soundtrack(&self) -> Option<Soundtrack> {
        Some(Soundtrack::Title)
    }

    fn notify(&mut self, heading: &'static str, text: String, resources: &mut Resources) {
        self.menu.notify(heading, text, resources);
    }

    fn level_changed(&mut self, _: &Level, resources: &mut Resources) {
        self.backdrop = Session::new(&resources.loaded.level, Setup::default());
    }

    fn menu(&mut self) -> Option<&mut Menu> {
        self.menu.menu()
    }
}
