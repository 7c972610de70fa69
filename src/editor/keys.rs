//! The editor's keys, and how they are listed on the screen.

use glam::DVec3;

/// Opens the editor, and plays from where it looks.
pub const EDITOR_KEY: &str = "F6";
/// Degrees.
const TURN: f64 = 15.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Place,
    Select,
    Grab,
    Duplicate,
    Delete,
    /// Degrees anticlockwise.
    Turn(f64),
    /// One step, in the viewer's own axes.
    Nudge(DVec3),
    Scroll(isize),
    NextGroup,
    NextGrid,
    ToggleFloor,
    ToggleHelp,
    Undo,
    Redo,
    Save,
}

pub const HELP: [(&str, &str); 16] = [
    ("Click", "place"),
    ("Right click", "select"),
    ("Wheel, Q E", "kind"),
    ("Tab", "group"),
    ("G", "move"),
    ("Arrows", "nudge"),
    ("PgUp PgDn", "height"),
    ("R, Shift R", "turn"),
    ("Ctrl D", "copy"),
    ("Delete", "delete"),
    ("B, F", "grid, floor"),
    ("Ctrl Z", "undo"),
    ("Ctrl Y", "redo"),
    ("Ctrl S", "save"),
    (EDITOR_KEY, "play here"),
    ("H", "hide keys"),
];

/// Shortcuts with Ctrl go by a key's `legend`, as in any program, and the rest by its position.
pub fn verb(button: &str, legend: Option<&str>, is_held: impl Fn(&str) -> bool) -> Option<Verb> {
    let either = |key| is_held(&format!("Left {key}")) || is_held(&format!("Right {key}"));
    let (control, shift) = (either("Ctrl") || either("GUI"), either("Shift"));
    let shortcut = match legend.filter(|_| control) {
        Some("Z") if shift => Some(Verb::Redo),
        Some("Z") => Some(Verb::Undo),
        Some("Y") => Some(Verb::Redo),
        Some("S") => Some(Verb::Save),
        Some("D") => Some(Verb::Duplicate),
        _ => None,
    };
    shortcut.or_else(|| plain_verb(button, shift))
}

fn plain_verb(button: &str, shift: bool) -> Option<Verb> {
    Some(match button {
        "Mouse Left" => Verb::Place,
        "Mouse Right" => Verb::Select,
        "G" => Verb::Grab,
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
        _ => return None,
    })
}
