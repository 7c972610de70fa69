//! The player plays.

use super::{FrameInput, Mode, common_command, pressed};
use crate::app::Resources;
use crate::app::clock::Clock;
use crate::app::command::AppCommand;
use crate::app::controls::Controls;
use crate::app::session::Session;
use crate::draw::{Comfort, SceneView};
use crate::editor::EDITOR_KEY;
use crate::format::settings::InputAction;
use crate::game::{Command, State};
use crate::level::Level;
use crate::platform::InputEvent;
use crate::script::DemoRecorder;
use crate::ui::Overlay;

pub struct PlayMode {
    session: Session,
    controls: Controls,
    clock: Clock,
    recorder: Option<DemoRecorder>,
}

impl PlayMode {
    pub fn new(session: Session, recorder: Option<DemoRecorder>) -> Self {
        Self {
            controls: Controls::looking(&session.world.player.view()),
            session,
            clock: Clock::default(),
            recorder,
        }
    }

    fn is_playing(&self) -> bool {
        self.session.world.state == State::Playing
    }

    fn press(&mut self, button: &str, resources: &mut Resources) -> Option<AppCommand> {
        let has_map = self.session.shows_automap;
        match resources.settings.bindings.action(button) {
            None if button == EDITOR_KEY && self.is_playing() => {
                // A demo plays back only in the level that it began in.
                self.recorder = None;
                return Some(AppCommand::OpenEditor);
            }
            None if resources.inspector.press(button) => {}
            Some(InputAction::Map) => self.session.shows_automap ^= true,
            Some(InputAction::NextWeapon) if has_map => self.session.automap.zoom_out(1),
            Some(InputAction::PreviousWeapon) if has_map => self.session.automap.zoom_out(-1),
            _ => self.controls.press(button),
        }
        None
    }

    fn tick(&mut self, resources: &mut Resources) -> Option<AppCommand> {
        let mut command = self.controls.next_command(&resources.settings);
        resources
            .inspector
            .steer(&mut command, &self.session.world.player);
        let is_playing = self.is_playing();
        let recorder = self.recorder.as_mut().filter(|_| is_playing);
        let recorded = recorder.map_or(Ok(()), |recorder| recorder.push(command));
        let closing = tick_aloud(&mut self.session, &command, resources);
        self.controls.follow_game(&self.session.world.events);
        if let Err(error) = recorded {
            self.recorder = None;
            return Some(AppCommand::Report("The demo stops here", error.into()));
        }
        closing
    }
}

/// Runs one tick with its sounds, and opens the page that ends the session when that is due.
pub fn tick_aloud(
    session: &mut Session,
    command: &Command,
    resources: &Resources,
) -> Option<AppCommand> {
    let (level, settings) = (&resources.loaded.level, &resources.settings);
    session.effects.comfort = Comfort {
        head_bob: settings.head_bob,
        flashes: settings.flashes,
    };
    session.tick(level, command);
    resources.audio.hear(&session.world.events, level);
    session.closing_page(level).map(AppCommand::OpenMenu)
}

impl Mode for PlayMode {
    fn input(&mut self, event: &InputEvent, resources: &mut Resources) -> Option<AppCommand> {
        if let Some(command) = common_command(event, &resources.settings) {
            return Some(command);
        }
        self.controls.follow(event, &resources.settings);
        self.press(pressed(event)?, resources)
    }

    fn frame(&mut self, frame: &FrameInput, resources: &mut Resources) -> Option<AppCommand> {
        self.controls
            .follow_sticks(frame.sticks, frame.elapsed, &resources.settings);
        let Session { automap, world, .. } = &mut self.session;
        automap.note(frame.visible, &resources.loaded.level, world);
        (0..self.clock.advance(frame.elapsed)).find_map(|_| self.tick(resources))
    }

    /// The direction of view comes straight from the mouse, so it does not wait for a tick.
    fn scene(&self) -> Option<SceneView<'_>> {
        let mut scene = self.session.scene(self.clock.fraction());
        if self.is_playing() {
            (scene.view.yaw, scene.view.pitch) = (self.controls.yaw, self.controls.pitch);
        }
        Some(scene)
    }

    fn draw(&self, overlay: &mut Overlay, resources: &Resources) {
        if let Some(SceneView { view, .. }) = self.scene() {
            self.session
                .draw_hud(overlay, &resources.loaded.level, &view);
        }
    }

    fn draw_covered(&self, overlay: &mut Overlay) {
        self.session
            .hud
            .draw_tints(overlay, &self.session.world, false);
    }

    fn notify(&mut self, heading: &'static str, text: String, _: &mut Resources) {
        self.session.hud.say(&format!("{heading}: {text}"));
    }

    fn resume(&mut self, _: &Resources) {
        self.controls = Controls::looking(&self.session.world.player.view());
    }

    fn level_changed(&mut self, old: &Level, resources: &mut Resources) {
        self.session.follow_edit(old, &resources.loaded.level);
    }

    fn needs_fixed_level(&self) -> bool {
        self.recorder.is_some()
    }

    fn captures_mouse(&self) -> bool {
        true
    }

    fn session(&self) -> Option<&Session> {
        Some(&self.session)
    }

    fn session_mut(&mut self) -> Option<&mut Session> {
        Some(&mut self.session)
    }
}
