//! The placed things that make a level a game: enemies, pickups, and volumes that act on the player.

use std::collections::BTreeMap;

use glam::DVec3;

use crate::assets::KindId;
use crate::diag::{Diagnostic, SourceLocation};
use crate::format::Difficulty;
use crate::format::placements::{Placements, Positive};
use crate::geom::Bounds;
use crate::limits;

/// Where an enemy begins, and how.
#[derive(Clone, Debug)]
pub struct EnemySpawn {
    pub kind: KindId,
    pub feet: DVec3,
    pub yaw: f64,
    /// It is left out below this.
    pub difficulty: Difficulty,
    /// It is not there until something targets it.
    pub hidden: bool,
    pub deaf: bool,
    pub patrol: Vec<DVec3>,
    pub on_death: TriggerAction,
}

/// Where a pickup lies.
#[derive(Clone, Debug)]
pub struct PickupSpawn {
    pub kind: KindId,
    pub at: DVec3,
    pub on_taking: TriggerAction,
}

/// A box that does something while the player is in it.
#[derive(Clone, Debug)]
pub struct Volume {
    pub bounds: Bounds,
    pub kind: VolumeKind,
}

#[derive(Clone, Debug)]
pub enum VolumeKind {
    Trigger {
        action: TriggerAction,
        repeats: bool,
    },
    /// Damage each second.
    Hazard(f64),
    Secret,
    /// Names the next level, if there is one.
    Exit(Option<String>),
}

impl Volume {
    pub fn new(at: DVec3, size: [Positive; 3], kind: VolumeKind) -> Self {
        Self {
            bounds: Bounds::standing(at, Positive::size(size)),
            kind,
        }
    }
}

/// What a switch, a trigger, a pickup or a death sets off.
#[derive(Clone, Debug, Default)]
pub struct TriggerAction {
    pub targets: Vec<Target>,
    pub message: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// An index into the level's fixtures.
    Mover(usize),
    Enemy(usize),
}

/// The named doors, lifts and enemies, by their names in lower case. Several may share one.
pub struct Names(BTreeMap<String, Vec<Target>>);

impl Names {
    /// Fixtures are listed in the order props, doors, lifts.
    pub fn new(placements: &Placements) -> Self {
        let movers = placements
            .door
            .iter()
            .chain(&placements.lift)
            .zip(placements.prop.len()..);
        let movers = movers.map(|(entry, index)| (&entry.get_ref().name, Target::Mover(index)));
        let enemies = placements.enemy.iter().zip(0..);
        let enemies = enemies.map(|(entry, index)| (&entry.get_ref().name, Target::Enemy(index)));
        let mut names: BTreeMap<String, Vec<Target>> = BTreeMap::new();
        for (name, target) in movers.chain(enemies) {
            if let Some(name) = name {
                names.entry(name.to_lowercase()).or_default().push(target);
            }
        }
        for name in &placements.lost_names {
            names.entry(name.to_lowercase()).or_default();
        }
        Self(names)
    }

    /// An unknown name is added to `errors`.
    pub fn action(
        &self,
        targets: &[String],
        message: &Option<String>,
        location: SourceLocation,
        errors: &mut Vec<Diagnostic>,
    ) -> TriggerAction {
        let mut action = TriggerAction {
            targets: Vec::new(),
            message: message.clone(),
        };
        for name in targets {
            match self.0.get(&name.to_lowercase()) {
                Some(named) => action.targets.extend(named),
                None if errors.len() >= limits::ERRORS => {}
                None => errors.push(location.unknown(
                    name,
                    "names of doors, lifts and enemies",
                    self.0.keys(),
                )),
            }
        }
        action
    }
}
