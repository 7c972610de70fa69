//! A menu is open, and whatever is under it is paused.

use super::{FrameInput, Mode, shortcut};
use crate::app::Resources;
use crate::app::command::AppCommand;
use crate::app::menu::{Menu, MenuContext, PageId};
use crate::format::settings::Settings;
use crate::platform::InputEvent;
use crate::ui::Overlay;

pub struct MenuMode(Menu);

impl MenuMode {
    pub fn new(page: PageId, context: MenuContext) -> Self {
        Self(Menu::new(page, context))
    }

    fn press(&mut self, button: &str, settings: &mut Settings) -> Option<AppCommand> {
        match shortcut(button, settings).filter(|_| !self.0.needs(button)) {
            // The same button again answers the question that it raised.
            Some(AppCommand::Ask(request)) if self.0.is_asking(&request) => {
                Some(AppCommand::Do(request))
            }
            Some(command) => Some(command),
            None => self.0.press(button, settings),
        }
    }
}

impl Mode for MenuMode {
    fn input(&mut self, event: &InputEvent, resources: &mut Resources) -> Option<AppCommand> {
        let settings = &mut resources.settings;
        let mut command = None;
        match event {
            InputEvent::MouseMoved { pointer, .. } => self.0.point(*pointer, settings),
            InputEvent::Button { is_down: false, .. } => self.0.release(),
            InputEvent::Button { name, .. } => command = self.press(name, settings),
            InputEvent::KeyRepeated(name) => self.0.repeat(name),
            InputEvent::Text(text) => self.0.type_text(text),
            _ => {}
        }
        play_sound(&mut self.0, resources);
        command.or((!self.0.is_open()).then_some(AppCommand::Back))
    }

    fn frame(&mut self, frame: &FrameInput, resources: &mut Resources) -> Option<AppCommand> {
        self.0.screen = frame.screen;
        self.0.context.uses_pad = resources.uses_pad;
        self.0.advance(
            frame.elapsed.as_secs_f64(),
            frame.sticks.left,
            &mut resources.settings,
        );
        play_sound(&mut self.0, resources);
        None
    }

    fn draw(&self, overlay: &mut Overlay, resources: &Resources) {
        if let Some(page) = self.0.menu_page(&resources.settings) {
            page.draw(overlay, &resources.loaded.level.catalog);
        }
    }

    fn notify(&mut self, heading: &'static str, text: String, _: &mut Resources) {
        self.0.open(PageId::Notice { heading, text });
    }

    fn previews_hud(&self) -> bool {
        self.0.previews_hud()
    }

    fn takes_text(&self) -> bool {
        self.0.is_naming()
    }

    fn menu(&mut self) -> Option<&mut Menu> {
        Some(&mut self.0)
    }
}

fn play_sound(menu: &mut Menu, resources: &Resources) {
    if let Some(name) = menu.sound.take() {
        resources.audio.play(name, &resources.loaded.level);
    }
}
