//! The placement editor is open. The game waits underneath, and follows each edit.

use super::{FrameInput, Mode, common_command};
use crate::app::Resources;
use crate::app::command::AppCommand;
use crate::app::controls::Controls;
use crate::diag::Diagnostics;
use crate::draw::{DrawList, SceneView};
use crate::editor::{EDITOR_KEY, Verb, verb};
use crate::format::Difficulty;
use crate::format::views::View;
use crate::game::{Setup, World};
use crate::level::Level;
use crate::platform::InputEvent;
use crate::ui::{EditorOverlay, Overlay};
use crate::vis::Camera;

pub struct EditorMode {
    /// The level as it begins, with the enemies of every difficulty.
    preview: World,
    controls: Controls,
    view: View,
}

fn preview_of(level: &Level) -> World {
    World::new(level, &Setup::on(Difficulty::Hard))
}

impl EditorMode {
    pub fn new(view: View, level: &Level) -> Self {
        Self {
            preview: preview_of(level),
            controls: Controls::looking(&view),
            view,
        }
    }

    fn obey(&self, verb: Verb, resources: &mut Resources) -> Result<(), Diagnostics> {
        let Some(editor) = resources.editor.as_mut().filter(|_| verb != Verb::Save) else {
            return resources.save_edits();
        };
        (editor.view.yaw, editor.view.pitch) = (self.controls.yaw, self.controls.pitch);
        let before = editor.unsaved().map(str::to_owned);
        editor.obey(verb, &resources.loaded.level)?;
        if editor.unsaved() != before.as_deref() {
            resources.show_edits();
        }
        Ok(())
    }
}

fn editor_overlay(resources: &Resources) -> Option<EditorOverlay> {
    Some(resources.editor.as_ref()?.overlay(&resources.loaded.level))
}

impl Mode for EditorMode {
    fn input(&mut self, event: &InputEvent, resources: &mut Resources) -> Option<AppCommand> {
        if let Some(command) = common_command(event, &resources.settings) {
            return Some(command);
        }
        self.controls.follow(event, &resources.settings);
        let InputEvent::Button {
            name,
            legend,
            is_down: true,
        } = event
        else {
            return None;
        };
        let is_unbound = resources.settings.bindings.action(name).is_none();
        match verb(name, legend.as_deref(), |name| self.controls.is_held(name)) {
            _ if is_unbound && name == EDITOR_KEY => return Some(AppCommand::PlayFrom(self.view)),
            _ if is_unbound && resources.inspector.press(name) => {}
            Some(verb) => {
                let errors = self.obey(verb, resources).err()?;
                return Some(AppCommand::Report("That did not work", errors));
            }
            None => self.controls.press(name),
        }
        None
    }

    fn frame(&mut self, frame: &FrameInput, resources: &mut Resources) -> Option<AppCommand> {
        self.controls
            .follow_sticks(frame.sticks, frame.elapsed, &resources.settings);
        let editor = resources.editor.as_mut()?;
        editor.fly(
            &self.controls.next_command(&resources.settings),
            frame.elapsed.as_secs_f64(),
        );
        self.view = editor.view;
        None
    }

    fn scene(&self) -> Option<SceneView<'_>> {
        Some(SceneView::still(&self.preview, self.view))
    }

    fn draw_in_scene(&self, list: &mut DrawList, camera: &Camera, resources: &Resources) {
        if let Some(overlay) = editor_overlay(resources) {
            overlay.draw_markers(list, camera);
        }
    }

    fn draw(&self, overlay: &mut Overlay, resources: &Resources) {
        if let Some(panels) = editor_overlay(resources) {
            panels.draw_panels(overlay);
        }
    }

    fn notify(&mut self, heading: &'static str, text: String, resources: &mut Resources) {
        if let Some(editor) = &mut resources.editor {
            editor.note = format!("{heading}: {text}");
        }
    }

    fn resume(&mut self, _: &Resources) {
        self.controls = Controls::looking(&self.view);
    }

    fn level_changed(&mut self, old: &Level, resources: &mut Resources) {
        let level = &resources.loaded.level;
        self.preview = preview_of(level);
        if let (Some(editor), Some(warning)) =
            (&mut resources.editor, level.warnings_since(old).next())
        {
            editor.note = warning.to_string();
        }
    }

    fn captures_mouse(&self) -> bool {
        true
    }
}
