//! What the editor can be asked to do, the keys that ask for it, and how they are listed.

use glam::DVec3;

use crate::editor::display::Tab;
use crate::format::placements::edit::Entry;

/// Opens the editor, and plays from where it looks.
pub const EDITOR_KEY: &str = "F6";
/// Degrees.
const TURN: f64 = 15.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Verb {
    Grab,
    Duplicate,
    Delete,
    /// The next click on a thing makes it a target of the selection.
    Target,
    /// Degrees anticlockwise.
    Turn(f64),
    /// One step, in the viewer's own axes.
    Nudge(DVec3),
    EditKey(&'static str),
    /// One of the open field's suggestions.
    ChooseWord(String),
    /// Selects it, and flies to it if it has a place.
    GoTo(Entry),
    GoToWarning(usize),
    /// Adds a table that has no place, such as the fog.
    Add(&'static str),
    Scroll(isize),
    NextGroup,
    OpenGroup(usize),
    /// A row of the palette's open group.
    Take(usize),
    Show(Tab),
    NextGrid,
    ToggleFloor,
    ToggleHelp,
    TogglePointer,
    Undo,
    Redo,
    Save,
    Play,
}

pub const HELP: [(&str, &str); 21] = [
    ("W A S D", "fly"),
    ("Space, C", "up, down"),
    ("M", "look or point"),
    ("Right drag", "look"),
    ("Click", "place, select"),
    ("Right click", "select"),
    ("Shift click", "select more"),
    ("Drag", "move, size"),
    ("Wheel, Q E", "kind"),
    ("Tab", "group"),
    ("T", "target"),
    ("G", "pick up"),
    ("Arrows", "nudge"),
    ("PgUp PgDn", "height"),
    ("R, Shift R", "turn"),
    ("Ctrl D, Delete", "copy, delete"),
    ("B, F", "grid, floor"),
    ("Ctrl Z, Ctrl Y", "undo, redo"),
    ("Ctrl S", "save"),
    (EDITOR_KEY, "play here"),
    ("H", "hide keys"),
];

#[derive(Clone, Copy, Debug, Default)]
pub struct Modifiers {
    /// Ctrl, or a Mac's Cmd.
    pub control: bool,
    pub shift: bool,
}

impl Modifiers {
    /// SDL calls the key beside Alt by a different name on each system.
    const CONTROLS: [&str; 4] = ["Ctrl", "GUI", "Command", "Windows"];

    pub fn new(is_held: impl Fn(&str) -> bool) -> Self {
        let either = |key| is_held(&format!("Left {key}")) || is_held(&format!("Right {key}"));
        Self {
            // Windows sends a Ctrl with the AltGr that types an accented letter.
            control: Self::CONTROLS.into_iter().any(either) && !is_held("Right Alt"),
            shift: either("Shift"),
        }
    }

    /// Whether a click adds to what is there, and does not replace it.
    pub fn adds(self) -> bool {
        self.control || self.shift
    }
}

/// A shortcut with Ctrl goes by the key's `legend`, as in any program, or by its position on a
/// layout that has no Latin letters. The other keys always go by position.
pub fn verb(button: &str, legend: Option<&str>, held: Modifiers) -> Option<Verb> {
    let letter = legend.filter(|legend| legend.is_ascii() && !legend.is_empty());
    match letter.unwrap_or(button) {
        _ if !held.control => plain_verb(button, held.shift),
        "Z" if held.shift => Some(Verb::Redo),
        "Z" => Some(Verb::Undo),
        "Y" => Some(Verb::Redo),
        "S" => Some(Verb::Save),
        "D" => Some(Verb::Duplicate),
        _ => None,
    }
}

fn plain_verb(button: &str, shift: bool) -> Option<Verb> {
    Some(match button {
        "G" => Verb::Grab,
        "T" => Verb::Target,
        "Delete" | "Backspace" => Verb::Delete,
        "R" if shift => Verb::Turn(-TURN),
        "R" => Verb::Turn(TURN),
        "Up" => Verb::Nudge(DVec3::NEG_Z),
        "Down" => Verb::Nudge(DVec3::Z),
        "Left" => Verb::Nudge(DVec3::NEG_X),
        "Right" => Verb::Nudge(DVec3::X),
        "PageUp" => Verb::Nudge(DVec3::Y),
        "PageDown" => Verb::Nudge(DVec3::NEG_Y),
        "Wheel Up" | "Q" => Verb::Scroll(-1),
        "Wheel Down" | "E" => Verb::Scroll(1),
        "Tab" => Verb::NextGroup,
        "B" => Verb::NextGrid,
        "F" => Verb::ToggleFloor,
        "H" => Verb::ToggleHelp,
        "M" => Verb::TogglePointer,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(modifier: &str, button: &str, legend: &str) -> Option<Verb> {
        verb(button, Some(legend), Modifiers::new(|key| key == modifier))
    }

    #[test]
    fn cmd_works_as_ctrl() {
        for modifier in ["Left Ctrl", "Left GUI", "Right Command"] {
            assert_eq!(with(modifier, "S", "S"), Some(Verb::Save));
        }
        assert_eq!(with("Left Option", "S", "S"), None);
    }

    #[test]
    fn a_shortcut_goes_by_a_latin_legend_or_else_by_position() {
        let [german, russian] = [("Y", "Z"), ("Z", "я")];
        for (button, legend) in [german, russian] {
            assert_eq!(with("Left Ctrl", button, legend), Some(Verb::Undo));
        }
        assert_eq!(with("", "T", "е"), Some(Verb::Target));
    }
}
