//! The placement editor is open. The game waits underneath, and follows each edit.

use std::cell::Cell;

use super::{FrameInput, Mode, common_command};
use crate::app::Resources;
use crate::app::command::{AppCommand, FAILURE};
use crate::app::controls::Controls;
use crate::draw::{DrawList, SceneView};
use crate::editor::{Checker, EDITOR_KEY, Modifiers, Response, Screen};
use crate::format::Difficulty;
use crate::format::views::View;
use crate::game::{Setup, World};
use crate::level::Level;
use crate::platform::InputEvent;
use crate::ui::Overlay;
use crate::ui::editor::draw_figures;
use crate::vis::Camera;

pub struct EditorMode {
    /// The level as it begins, with the enemies of every difficulty.
    preview: World,
    controls: Controls,
    checker: Checker,
    view: View,
    is_looking: bool,
    is_typing: bool,

    /// Noted while drawing, since a click is meant for what was last drawn.
    screen: Cell<Screen>,
}

fn preview_of(level: &Level) -> World {
    World::new(level, &Setup::on(Difficulty::Hard))
}

impl EditorMode {
    pub fn new(view: View, level: &Level) -> Self {
        Self {
            preview: preview_of(level),
            controls: Controls::looking(&view),
            checker: Checker::default(),
            view,
            is_looking: true,
            is_typing: false,

            screen: Cell::default(),
        }
    }

    /// Takes in what the editor has done, and has the level follow any change to the text.
    fn follow_editor(&mut self, resources: &mut Resources) {
        let Some(editor) = &mut resources.editor else {
            return;
        };
        self.view = editor.view;
        (self.controls.yaw, self.controls.pitch) = (self.view.yaw, self.view.pitch);
        (self.is_looking, self.is_typing) = (editor.is_looking(), editor.is_typing());
        if editor.take_change() {
            self.checker.is_current = false;
            resources.show_edits();
        }
    }

    /// For an event that means nothing to the editor.
    fn pass_on(&mut self, event: &InputEvent, resources: &mut Resources) -> Option<AppCommand> {
        if let Some(command) = common_command(event, &resources.settings) {
            return Some(command);
        }
        self.controls.follow(event, &resources.settings);
        let button = event.pressed()?;
        let is_unbound = resources.settings.bindings.action(button).is_none();
        if is_unbound && button == EDITOR_KEY {
            return Some(AppCommand::PlayFrom(self.view));
        }
        if !(is_unbound && resources.inspector.press(button)) {
            self.controls.press(button);
        }
        None
    }
}

impl Mode for EditorMode {
    fn input(&mut self, event: &InputEvent, resources: &mut Resources) -> Option<AppCommand> {
        let editor = resources.editor.as_mut()?;

        (editor.view.yaw, editor.view.pitch) = (self.controls.yaw, self.controls.pitch);
        let response = editor.input(event, Modifiers::new(|key| self.controls.is_held(key)));
        self.follow_editor(resources);
        match response {
            Response::Ignored => self.pass_on(event, resources),
            Response::Taken => None,
            Response::Play => Some(AppCommand::PlayFrom(self.view)),
            Response::Save => {
                let errors = resources.save_edits().err()?;
                Some(AppCommand::Report(FAILURE, errors))
            }
        }
    }

    fn frame(&mut self, frame: &FrameInput, resources: &mut Resources) -> Option<AppCommand> {
        let (loaded, settings) = (&resources.loaded, &resources.settings);
        let editor = resources.editor.as_mut()?;

        editor.screen = self.screen.get();
        self.controls
            .follow_sticks(frame.sticks, frame.elapsed, settings);
        editor.fly(
            &self.controls.next_command(settings),
            frame.elapsed.as_secs_f64(),
        );
        let draft = editor.unsaved();
        if let Some(found) = self.checker.poll(&loaded.source, draft, &loaded.level) {
            editor.warnings = Some(found);
        }
        self.follow_editor(resources);
        None
    }

    fn scene(&self) -> Option<SceneView<'_>> {
        Some(SceneView::still(&self.preview, self.view))
    }

    fn draw_in_scene(&self, list: &mut DrawList, camera: &Camera, resources: &Resources) {
        self.screen.update(|screen| Screen {
            slopes: camera.slopes,
            ..screen
        });
        if let Some(editor) = &resources.editor {
            draw_figures(&editor.figures(), list, camera);
        }
    }

    fn draw(&self, overlay: &mut Overlay, resources: &Resources) {
        let overlay = &mut resources.small_print(overlay);
        self.screen.update(|screen| Screen {
            size: overlay.size,
            top: overlay.free_top,
            ..screen
        });
        if let Some(editor) = &resources.editor {
            editor.draw_panels(overlay);
        }
    }

    fn notify(&mut self, heading: &'static str, text: String, resources: &mut Resources) {
        if let Some(editor) = &mut resources.editor {
            editor.note = format!("{heading}: {text}");
        }
    }

    /// Buttons may have come up while another mode had the input.
    fn resume(&mut self, resources: &mut Resources) {
        self.controls = Controls::looking(&self.view);
        if let Some(editor) = &mut resources.editor {
            editor.let_go();
        }
    }

    fn level_changed(&mut self, _: &Level, resources: &mut Resources) {
        let level = &resources.loaded.level;
        self.preview = preview_of(level);
        self.checker.is_current = false;
        if let Some(editor) = &mut resources.editor {
            editor.follow_level(level);
        }
    }

    fn captures_mouse(&self) -> bool {
        self.is_looking
    }

    fn takes_text(&self) -> bool {
        self.is_typing
    }
}
