//! A recorded game plays back.

use super::play::tick_with_sound;
use super::{FrameInput, Mode, common_command};
use crate::app::Resources;
use crate::app::clock::Clock;
use crate::app::command::AppCommand;
use crate::app::menu::PageId;
use crate::app::session::Session;
use crate::diag::Diagnostic;
use crate::draw::SceneView;
use crate::format::settings::InputAction;
use crate::game::{Command, Setup, State};
use crate::level::Level;
use crate::platform::InputEvent;
use crate::script::Script;
use crate::ui::Overlay;

pub struct DemoMode {
    session: Session,
    commands: std::vec::IntoIter<Command>,
    clock: Clock,
}

impl DemoMode {
    pub fn new(demo: &Script, level: &Level) -> Result<Self, Diagnostic> {
        Ok(Self {
            session: Session::new(level, demo.header.setup_for(level)?),
            commands: Vec::from_iter(demo.commands()).into_iter(),
            clock: Clock::default(),
        })
    }

    fn tick(&mut self, resources: &mut Resources) -> Option<AppCommand> {
        let is_over = self.session.world.state != State::Playing;
        match self.commands.next().or(is_over.then(Command::default)) {
            Some(command) => tick_with_sound(&mut self.session, &command, resources),
            None => Some(AppCommand::OpenMenu(PageId::DemoOver)),
        }
    }
}

impl Mode for DemoMode {
    fn input(&mut self, event: &InputEvent, resources: &mut Resources) -> Option<AppCommand> {
        if let Some(button) = event.pressed() {
            match resources.settings.bindings.action(button) {
                Some(InputAction::Map) => self.session.shows_automap ^= true,
                Some(_) => {}
                None => _ = resources.inspector.press(button),
            }
        }
        common_command(event, &resources.settings)
    }

    fn frame(&mut self, frame: &FrameInput, resources: &mut Resources) -> Option<AppCommand> {
        let Session { automap, world, .. } = &mut self.session;
        automap.note(frame.visible, &resources.loaded.level, world);
        (0..self.clock.advance(frame.elapsed)).find_map(|_| self.tick(resources))
    }

    fn scene(&self) -> Option<SceneView<'_>> {
        Some(self.session.scene(self.clock.fraction()))
    }

    fn draw(&self, overlay: &mut Overlay, resources: &Resources) {
        let view = self.session.scene(self.clock.fraction()).view;
        self.session
            .draw_hud(overlay, &resources.loaded.level, &view, &resources.settings);
    }

    fn notify(&mut self, heading: &'static str, text: String, _: &mut Resources) {
        self.session.hud.say(&format!("{heading}: {text}"));
    }

    fn needs_fixed_level(&self) -> bool {
        true
    }

    fn captures_mouse(&self) -> bool {
        true
    }

    fn setup(&self) -> Option<&Setup> {
        Some(&self.session.setup)
    }
}
