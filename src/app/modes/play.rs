//! The player plays.

use super::{FrameInput, Mode, common_command};
use crate::app::Resources;
use crate::app::clock::Clock;
use crate::app::command::{AppCommand, Cheat};
use crate::app::controls::{Controls, Toggles};
use crate::app::session::Session;
use crate::diag::Diagnostic;
use crate::draw::{Comfort, SceneView};
use crate::editor::EDITOR_KEY;
use crate::format::settings::InputAction;
use crate::game::{Command, GameEvent, State};
use crate::level::Level;
use crate::platform::InputEvent;
use crate::script::DemoRecorder;
use crate::ui::Overlay;

pub struct PlayMode {
    session: Session,
    controls: Controls,
    toggles: Toggles,
    clock: Clock,
    recorder: Option<DemoRecorder>,
}

impl PlayMode {
    pub fn new(session: Session, recorder: Option<DemoRecorder>) -> Self {
        Self {
            controls: Controls::looking(&session.world.player.view()),
            toggles: Toggles::default(),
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
        let player = &self.session.world.player;
        self.toggles
            .apply(&mut command, player, &resources.settings);
        resources.inspector.steer(&mut command, player);
        self.carry_out(command, resources)
    }

    fn carry_out(&mut self, command: Command, resources: &mut Resources) -> Option<AppCommand> {
        let is_playing = self.is_playing();
        let recorder = self.recorder.as_mut().filter(|_| is_playing);
        let recorded = recorder.map_or(Ok(()), |recorder| recorder.push(command));
        let closing = tick_with_sound(&mut self.session, &command, resources);
        let world = &self.session.world;
        self.controls.follow_game(&world.events);
        resources.haptics.feel(world);
        if let Err(error) = recorded {
            self.recorder = None;
            return Some(AppCommand::Report("The demo stops here", error.into()));
        }
        let is_checkpoint = self.is_playing() && world.events.contains(&GameEvent::Checkpoint);
        closing.or(is_checkpoint.then_some(AppCommand::SaveCheckpoint))
    }

    /// For a change to the world that no command stands for, which a demo could not play back.
    fn note_tampering(&mut self, resources: &mut Resources) {
        self.session.note_cheat();
        if self.recorder.take().is_some() {
            const STOPPED: &str = "The demo stops here: a cheat cannot be recorded";
            resources
                .log
                .warn(&[Diagnostic::in_file("console", STOPPED)]);
            self.session.hud.say(STOPPED);
        }
    }
}

/// Runs one tick with its sounds, and opens the page that ends the session when that is due.
pub fn tick_with_sound(
    session: &mut Session,
    command: &Command,
    resources: &mut Resources,
) -> Option<AppCommand> {
    let (level, settings) = (&resources.loaded.level, &resources.settings);
    session.effects.comfort = Comfort {
        head_bob: settings.head_bob,
        flashes: settings.flashes,
    };
    session.tick(level, command);
    resources.audio.tick(&session.world, level);
    resources.log.note_signals(&session.world, level);
    session.closing_page(level).map(AppCommand::OpenMenu)
}

impl Mode for PlayMode {
    fn input(&mut self, event: &InputEvent, resources: &mut Resources) -> Option<AppCommand> {
        if let Some(command) = common_command(event, &resources.settings) {
            return Some(command);
        }
        self.controls.follow(event, &resources.settings);
        self.press(event.pressed()?, resources)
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
                .draw_hud(overlay, &resources.loaded.level, &view, &resources.settings);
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

    fn resume(&mut self, _: &mut Resources) {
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

    /// One tick passes, so that the result shows behind the console.
    fn cheat(&mut self, cheat: &Cheat, resources: &mut Resources) -> Option<AppCommand> {
        let (world, level) = (&mut self.session.world, &resources.loaded.level);
        let mut command = Command::default();
        match cheat {
            Cheat::Fly => command.toggle_flight = true,
            &Cheat::Teleport(feet) => command.teleport = Some(feet),
            Cheat::God => world.player.is_invulnerable ^= true,
            Cheat::Give(name) => _ = world.player.give(&level.catalog, name),
            Cheat::GiveAll => world.player.give_everything(&level.catalog),
            Cheat::SetOff(name) => _ = world.set_off(level, name),
        }
        if command == Command::default() {
            self.note_tampering(resources);
        }
        let next = self.carry_out(command, resources);
        let player = &self.session.world.player;
        let state = |is_on| if is_on { "on" } else { "off" };
        match cheat {
            Cheat::Fly => resources
                .log
                .reply(format!("Flying is {}", state(player.flying))),
            Cheat::God => resources
                .log
                .reply(format!("God mode is {}", state(player.is_invulnerable))),
            _ => {}
        }
        next
    }

    fn session(&self) -> Option<&Session> {
        Some(&self.session)
    }

    fn session_mut(&mut self) -> Option<&mut Session> {
        Some(&mut self.session)
    }
}
