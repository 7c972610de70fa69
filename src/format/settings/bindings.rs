//! What each key and button does.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display, EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum InputAction {
    Forward,
    Back,
    Left,
    Right,
    Run,
    Jump,
    Crouch,
    Use,
    Fire,
    NextWeapon,
    PreviousWeapon,
    Map,
    Fly,
    QuickSave,
    QuickLoad,
    Screenshot,
    Console,
}

/// Each action, its label in the menu, and its default buttons.
pub const ACTIONS: [(InputAction, &str, &[&str]); 17] = [
    (InputAction::Forward, "Forward", &["W", "Up"]),
    (InputAction::Back, "Back", &["S", "Down"]),
    (InputAction::Left, "Step left", &["A", "Left"]),
    (InputAction::Right, "Step right", &["D", "Right"]),
    (InputAction::Run, "Run", &["Left Shift", "Pad LT"]),
    (InputAction::Jump, "Jump, swim up", &["Space", "Pad A"]),
    (InputAction::Crouch, "Crouch", &["C", "Pad B"]),
    (InputAction::Use, "Use", &["E", "Pad X"]),
    (InputAction::Fire, "Fire", &["Mouse Left", "Pad RT"]),
    (
        InputAction::NextWeapon,
        "Next weapon",
        &["Wheel Down", "Pad RB"],
    ),
    (
        InputAction::PreviousWeapon,
        "Previous weapon",
        &["Wheel Up", "Pad LB"],
    ),
    (InputAction::Map, "Map", &["Tab", "Pad Back"]),
    (InputAction::Fly, "Fly", &["V"]),
    (InputAction::QuickSave, "Quick save", &["F5"]),
    (InputAction::QuickLoad, "Quick load", &["F9"]),
    (InputAction::Screenshot, "Screenshot", &["F12"]),
    (InputAction::Console, "Console", &["`"]),
];

/// The names of the buttons for each action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bindings(BTreeMap<InputAction, Vec<String>>);

impl Default for Bindings {
    fn default() -> Self {
        let mut bindings = Self(BTreeMap::new());
        bindings.fill_gaps();
        bindings
    }
}

impl Bindings {
    pub fn buttons(&self, action: InputAction) -> &[String] {
        self.0.get(&action).map_or(&[], Vec::as_slice)
    }

    pub fn action(&self, button: &str) -> Option<InputAction> {
        let mut all = self.0.iter();
        let found = all.find(|(_, names)| names.iter().any(|name| name == button));
        found.map(|(&action, _)| action)
    }

    /// Binds `button` to `action` alone. It replaces the action's buttons on the same sort of
    /// device, so a new key leaves the gamepad as it was. False if the button is reserved.
    pub fn bind(&mut self, action: InputAction, button: &str) -> bool {
        if matches!(button, "Escape" | "Pad Start" | "F11" | "") {
            return false;
        }
        self.unbind(button);
        let names = self.0.entry(action).or_default();
        names.retain(|name| is_on_pad(name) != is_on_pad(button));
        names.push(button.to_owned());
        names.sort_by_key(|name| is_on_pad(name));
        true
    }

    pub fn unbind(&mut self, button: &str) {
        for names in self.0.values_mut() {
            names.retain(|name| name != button);
        }
    }

    /// Gives each action that the file omits those of its default buttons that are free.
    pub(super) fn fill_gaps(&mut self) {
        for (action, _, usual) in ACTIONS {
            let free = usual.iter().filter(|name| self.action(name).is_none());
            let free = free.map(ToString::to_string).collect();
            self.0.entry(action).or_insert(free);
        }
    }
}

pub fn is_on_pad(button: &str) -> bool {
    button.starts_with("Pad ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_key_leaves_the_pad_alone_and_has_one_job() {
        let mut bindings = Bindings::default();
        bindings.bind(InputAction::Jump, "W");
        assert_eq!(bindings.buttons(InputAction::Jump), ["W", "Pad A"]);
        assert_eq!(bindings.buttons(InputAction::Forward), ["Up"]);
    }
}
