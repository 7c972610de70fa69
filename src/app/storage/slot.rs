//! The places that a game can be saved in.

/// How many autosaves are kept, and how many checkpoints.
const ROTATION: u8 = 3;
const MOST_NAMED: u8 = 50;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    Quick,
    /// Written when the window is closed on a game that has not been saved.
    Closed,
    /// Written as each level begins. 1 is the newest.
    Auto(u8),
    /// Written when the level asks. 1 is the newest.
    Checkpoint(u8),
    /// The player's own, from 1.
    Named(u8),
}

impl Slot {
    pub fn all() -> impl Iterator<Item = Self> {
        let rotating = (1..=ROTATION).flat_map(|age| [Self::Auto(age), Self::Checkpoint(age)]);
        [Self::Quick, Self::Closed]
            .into_iter()
            .chain(rotating)
            .chain(Self::named())
    }

    pub fn named() -> impl Iterator<Item = Self> {
        (1..=MOST_NAMED).map(Self::Named)
    }

    /// Where its save goes when a newer one takes its place. `None` if it is replaced.
    pub fn older(self) -> Option<Self> {
        match self {
            Self::Auto(age @ ..ROTATION) => Some(Self::Auto(age + 1)),
            Self::Checkpoint(age @ ..ROTATION) => Some(Self::Checkpoint(age + 1)),
            _ => None,
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Quick => "Quick save".into(),
            Self::Closed => "Last game".into(),
            Self::Auto(1) => "Autosave".into(),
            Self::Auto(age) => format!("Autosave {age}"),
            Self::Checkpoint(1) => "Checkpoint".into(),
            Self::Checkpoint(age) => format!("Checkpoint {age}"),
            Self::Named(number) => format!("Save {number}"),
        }
    }

    /// Its files' name, without the extension.
    pub fn stem(self) -> String {
        match self {
            Self::Quick => "quick".into(),
            Self::Closed => "last".into(),
            Self::Auto(1) => "auto".into(),
            Self::Auto(age) => format!("auto-{age}"),
            Self::Checkpoint(1) => "checkpoint".into(),
            Self::Checkpoint(age) => format!("checkpoint-{age}"),
            Self::Named(number) => format!("save-{number}"),
        }
    }
}
