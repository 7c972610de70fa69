//! Works the editor as a person does: with keys and the mouse, going by what is on the screen.

use glam::{DVec2, DVec3, Vec2};

use crate::editor::Editor;
use crate::platform::InputEvent;
use crate::ui::editor::MarkShape;

/// Turns of the wheel within which any row comes into view.
const MOST_NOTCHES: usize = 40;

pub trait User: Sized {
    fn send(&mut self, event: InputEvent);

    fn editor(&self) -> &Editor;

    fn hold(&mut self, name: &str, is_down: bool) -> &mut Self {
        self.send(InputEvent::Button {
            name: name.into(),
            legend: None,
            is_down,
        });
        self
    }

    /// One button, or one with a modifier, as in `Left Ctrl+S`.
    fn press(&mut self, chord: &str) -> &mut Self {
        chord.split('+').for_each(|name| _ = self.hold(name, true));
        chord
            .rsplit('+')
            .for_each(|name| _ = self.hold(name, false));
        self
    }

    fn move_to(&mut self, point: Vec2) -> &mut Self {
        self.send(InputEvent::MouseMoved {
            counts: DVec2::ZERO,
            pointer: point / self.editor().screen.size,
        });
        self
    }

    fn point_at(&mut self, place: [f64; 3]) -> &mut Self {
        let point = self.editor().project(DVec3::from(place)).unwrap();
        self.move_to(point)
    }

    fn click_at(&mut self, place: [f64; 3]) -> &mut Self {
        self.point_at(place);
        let editor = self.editor();
        assert!(
            !editor.layout().covers(editor.aim()),
            "{place:?} is covered"
        );
        self.press("Mouse Left")
    }

    fn drag_to(&mut self, place: [f64; 3]) -> &mut Self {
        self.hold("Mouse Left", true).point_at(place);
        self.hold("Mouse Left", false)
    }

    fn point_at_handle(&mut self, label: &str) -> &mut Self {
        let mut marks = self.editor().marks().into_iter();
        let handle = marks.find(|mark| mark.shape == MarkShape::Handle && mark.label == label);
        self.move_to(handle.expect(label).at)
    }

    /// The last item that has this label, which is the right column's if both have one.
    fn find(&self, label: &str) -> Option<Vec2> {
        let layout = self.editor().layout();
        let items = layout.items().filter(|(_, item)| item.action.is_some());
        let found = items.filter(|(_, item)| item.label.trim() == label).last();
        found.map(|(middle, _)| middle)
    }

    fn click_on(&mut self, label: &str) -> &mut Self {
        let middle = self.find(label).expect(label);
        self.move_to(middle).press("Mouse Left")
    }

    /// Scrolls the right column until a row shows, and points at it.
    fn point_at_row(&mut self, label: &str) -> &mut Self {
        let column = Vec2::new(self.editor().screen.size.x - 20.0, 20.0);
        for wheel in ["Wheel Down", "Wheel Up"]
            .map(|wheel| [wheel; MOST_NOTCHES])
            .concat()
        {
            if let Some(middle) = self.find(label).filter(|at| at.x > column.x / 2.0) {
                return self.move_to(middle);
            }
            self.move_to(column).press(wheel);
        }
        panic!("no row is called {label}")
    }

    fn click_row(&mut self, label: &str) -> &mut Self {
        self.point_at_row(label).press("Mouse Left")
    }

    fn type_in(&mut self, key: &str, text: &str) -> &mut Self {
        self.click_row(key).send(InputEvent::Text(text.into()));
        self.press("Return")
    }

    fn place(&mut self, group: &str, label: &str, at: [f64; 3]) -> &mut Self {
        self.click_on(group).click_on(label).click_at(at)
    }
}
