//! How a mover behaves. A door, a lift, a button and a platform are four sets of these values.

use glam::DVec3;

use super::EntityId;
use super::motion::{Motion, Rotation};
use super::spawn::{Spawn, SpawnContext};
use super::{Class, Entity};
use crate::diag::{Diagnostic, Diagnostics};
use crate::format::placements::{
    EntityType, MoverEntry, Opens, PathPoint, PlatformEntry, Positive,
};
use crate::geom::{Bounds, Pose, yaw_rotation};

/// Seconds for a door to open, however far it goes.
const DOOR_TIME: f64 = 0.8;
/// Seconds for a button to go in.
const BUTTON_TIME: f64 = 0.2;
/// Metres a second.
const LIFT_SPEED: f64 = 2.0;
/// Seconds that a lift waits for its passenger to get both feet on, or to step off again.
const LIFT_DELAY: f64 = 0.4;

#[derive(Clone, Debug)]
pub struct Mover {
    pub motion: Motion,
    /// Seconds from progress 0 to 1.
    pub travel_time: f64,
    /// Seconds from being called to moving.
    pub start_delay: Option<f64>,
    pub returns: Returns,
    /// `None` if it runs from the first tick.
    pub opens: Option<Opens>,
    /// Why the player's try does nothing, where only a target or a shot moves it. It may be unsaid.
    pub hint: Option<String>,
    pub sensor: Sensor,
    /// It stays at its far end for as long as it is called.
    pub holds: bool,
    /// It begins at its far end, and stays there until it is first called.
    pub starts_open: bool,
    /// It sets off its targets as it sets out, and not as it arrives.
    pub is_early: bool,
    pub when_blocked: WhenBlocked,
    /// Each second, to whatever blocks it.
    pub damage: f64,
    /// In lower case, as is `link`.
    pub key: Option<String>,
    /// Movers that share one are called together.
    pub link: Option<String>,
    /// How many times it has to be targeted: at least once.
    pub needs: u32,
    /// The names of the sounds of its setting out and of its going back.
    pub sounds: [String; 2],
    /// What it sets off when it has come back.
    pub shut_targets: Vec<EntityId>,
}

/// When a mover goes back from its far end, or a platform stops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Returns {
    AfterSeconds(f64),
    WhenCalled,
    Never,
}

/// What counts as touching a mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sensor {
    /// Standing near it.
    Proximity,
    /// Standing on it.
    Rider,
    /// Any part of the body meeting it.
    Contact,
}

/// What a mover does instead of pressing into a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhenBlocked {
    Open,
    Reverse,
    /// It goes on as soon as the way is clear.
    Wait,
}

impl Mover {
    fn door(entry: &MoverEntry, motion: Motion) -> Self {
        let returns = match (entry.stays, entry.toggle) {
            (true, _) => Returns::Never,
            (_, true) => Returns::WhenCalled,
            _ => Returns::AfterSeconds(entry.wait),
        };
        let sounds = match motion {
            Motion::Turn(_) => ["door_swing"; 2],
            _ => ["door_open", "door_close"],
        };
        Self {
            motion,
            travel_time: DOOR_TIME,
            start_delay: None,
            returns,
            opens: Some(entry.opens),
            hint: entry.hint.clone(),
            sensor: Sensor::Proximity,
            holds: entry.holds.unwrap_or(true),
            starts_open: entry.starts_open,
            is_early: entry.early,
            when_blocked: WhenBlocked::Open,
            damage: entry.damage,
            key: entry.key.as_deref().map(str::to_lowercase),
            link: entry.link.as_deref().map(str::to_lowercase),
            needs: entry.needs.max(1),
            sounds: sounds.map(String::from),
            shut_targets: Vec::new(),
        }
    }

    /// `metres` is the length of its travel.
    fn lift(entry: &MoverEntry, motion: Motion, metres: f64) -> Self {
        Self {
            travel_time: metres / LIFT_SPEED,
            start_delay: Some(LIFT_DELAY),
            sensor: Sensor::Rider,
            holds: entry.holds.unwrap_or(false),
            when_blocked: WhenBlocked::Reverse,
            sounds: ["lift"; 2].map(String::from),
            ..Self::door(entry, motion)
        }
    }

    fn button(entry: &MoverEntry, motion: Motion) -> Self {
        Self {
            travel_time: BUTTON_TIME,
            sensor: Sensor::Contact,
            holds: entry.holds.unwrap_or(false),
            when_blocked: WhenBlocked::Wait,
            sounds: ["switch"; 2].map(String::from),
            ..Self::door(entry, motion)
        }
    }

    /// Before the first tick.
    pub fn first_progress(&self) -> f64 {
        f64::from(self.starts_open)
    }

    /// Enemies work any door or lift that needs neither a key nor a switch.
    pub fn admits_enemies(&self) -> bool {
        self.key.is_none()
            && self.sensor != Sensor::Contact
            && matches!(self.opens, Some(Opens::Touch | Opens::Use))
    }

    /// Whether it moves a body out of its way, if there is room. A plain sliding door never does.
    pub fn pushes(&self) -> bool {
        self.damage > 0.0 || !matches!(self.motion, Motion::Slide(_))
    }

    /// The greatest progress that it can have.
    pub fn last_progress(&self) -> f64 {
        /// Seconds: thirty years.
        const LONGEST_RUN: f64 = 1e9;
        match self.motion {
            Motion::Circuit { .. } => LONGEST_RUN,
            _ => 1.0,
        }
    }
}

impl MoverEntry {
    /// Also gives the metres that its fastest edge goes.
    fn motion(&self, context: &SpawnContext) -> Result<(Motion, f64), Diagnostic> {
        let (size, turned) = (Positive::size(self.size), yaw_rotation(self.yaw));
        let is_plain = self.via.is_none() && !self.reversed;
        match (self.slide, self.turn) {
            (Some(slide), None) if is_plain => {
                Ok((Motion::Slide(turned * slide), (turned * slide).length()))
            }
            (Some(slide), None) => {
                let offsets = [Some(DVec3::ZERO), self.via, Some(slide)].into_iter();
                let mut offsets: Vec<_> = offsets.flatten().map(|offset| turned * offset).collect();
                if self.reversed {
                    offsets.reverse();
                }
                Ok(Motion::path(&offsets))
            }
            (None, Some(degrees)) if is_plain => {
                let extent = Bounds::standing(DVec3::ZERO, size);
                let rest = Pose::new(self.at, self.yaw, 1.0);
                let rotation = Rotation {
                    pivot: self.hinge.unwrap_or(rest.to_world(left_edge(size))),
                    axis: turned * context.direction("axis", self.axis)?,
                    degrees,
                };
                let arc = rotation.radius(&extent, &rest) * degrees.to_radians().abs();
                Ok((Motion::Turn(rotation), arc))
            }
            (None, _) if !is_plain => Err(context
                .location
                .problem("`via` and `reversed` need a `slide`")),
            (None, None) if context.identity.entity_type == EntityType::Button => {
                Ok((Motion::Slide(DVec3::ZERO), 0.0))
            }
            _ => {
                let message = "it needs either a `slide` or a `turn`, and not both";
                Err(context.location.problem(message))
            }
        }
    }
}

impl Spawn for MoverEntry {
    fn spawn(&self, context: &mut SpawnContext) -> Result<Entity, Diagnostics> {
        let (size, (motion, metres)) = (Positive::size(self.size), self.motion(context)?);
        let (mut mover, usual_texture) = match context.identity.entity_type {
            EntityType::Lift => (Mover::lift(self, motion, metres), "lift.png".into()),
            EntityType::Button => (Mover::button(self, motion), "switch_off.png".into()),
            _ => (
                Mover::door(self, motion),
                context.door_texture(self.key.as_deref()),
            ),
        };
        if let Some(speed) = self.speed {
            mover.travel_time = metres / speed.0;
        }
        if self.damage > 0.0 {
            mover.when_blocked = WhenBlocked::Wait;
        }
        if let Some(sound) = context.sound(&self.sound) {
            mover.sounds = [sound.clone(), sound];
        }
        let texture = self.texture.as_ref().unwrap_or(&usual_texture);
        Ok(context.solid_block(Class::Mover(Box::new(mover)), size, self.yaw, texture))
    }

    fn shut_targets(&self) -> &[String] {
        &self.shut_targets
    }
}

/// The foot of a box's upright edge, at the low end of its wider side.
fn left_edge(size: DVec3) -> DVec3 {
    let along = if size.x >= size.z { DVec3::X } else { DVec3::Z };
    -along * size / 2.0
}

impl Spawn for PlatformEntry {
    fn spawn(&self, context: &mut SpawnContext) -> Result<Entity, Diagnostics> {
        if self.path.is_empty() && self.spin == 0.0 {
            let message = "a platform needs a `path` or a `spin`";
            return Err(context.location.problem(message).into());
        }
        let returns_to = self.returns_to as usize;
        if returns_to > self.path.len() {
            let message = format!(
                "`returns_to` is past the {} points of `path`",
                self.path.len()
            );
            return Err(context.location.problem(message).into());
        }
        let (size, turned) = (Positive::size(self.size), yaw_rotation(self.yaw));
        let spin = Rotation {
            pivot: self
                .hinge
                .unwrap_or(Bounds::standing(self.at, size).centre()),
            axis: turned * context.direction("axis", self.axis)?,
            degrees: self.spin,
        };
        let timed = |point: &PathPoint| match *point {
            PathPoint::Plain(offset) => (turned * offset, self.wait),
            PathPoint::Timed { offset, wait } => (turned * offset, wait),
        };
        let start = [(DVec3::ZERO, self.wait)].into_iter();
        let points: Vec<_> = start.chain(self.path.iter().map(timed)).collect();
        let sound = context.sound(&self.sound).unwrap_or("lift".into());
        let mover = Mover {
            motion: Motion::circuit(&points, returns_to, self.speed.0, spin),
            travel_time: 1.0,
            start_delay: None,
            returns: if self.toggle {
                Returns::WhenCalled
            } else {
                Returns::Never
            },
            opens: self.opens,
            hint: self.hint.clone(),
            sensor: Sensor::Rider,
            holds: false,
            starts_open: false,
            is_early: false,
            when_blocked: WhenBlocked::Wait,
            damage: self.damage,
            key: None,
            link: None,
            needs: self.needs.max(1),
            sounds: [sound.clone(), sound],
            shut_targets: Vec::new(),
        };
        let texture = self.texture.as_deref().unwrap_or("lift.png");
        Ok(context.solid_block(Class::Mover(Box::new(mover)), size, self.yaw, texture))
    }
}
