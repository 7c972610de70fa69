//! How one mover goes out and comes back.

use serde::{Deserialize, Serialize};

use crate::game::TICK;
use crate::level::{Motion, Mover, Returns, Sensor, WhenBlocked};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MoverState {
    /// How much of its travel is done, as its [`Motion`] measures that.
    #[serde(alias = "openness")]
    pub progress: f64,
    pub(super) phase: MoverPhase,
    /// How often it has been targeted, and whether once was in this tick.
    pub(super) signals: u32,
    pub(super) is_signalled: bool,
    /// The player was turned away in the last tick too, and has been told why.
    pub(super) was_refused: bool,
    /// It was called in the last tick too. One that toggles answers only a new call.
    #[serde(default)]
    was_called: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum MoverPhase {
    #[default]
    Resting,
    Starting {
        seconds_left: f64,
    },
    /// Also a platform's, for as long as it runs.
    Opening,
    Waiting {
        seconds_left: f64,
    },
    Returning,
    /// At its far end since the level began.
    Unworked,
}

impl MoverState {
    pub fn new(mover: &Mover) -> Self {
        let phase = match mover.opens {
            None => MoverPhase::Opening,
            Some(_) if mover.starts_open => MoverPhase::Unworked,
            Some(_) => MoverPhase::Resting,
        };
        Self {
            phase,
            progress: mover.first_progress(),
            ..Self::default()
        }
    }

    pub fn signal(&mut self) {
        self.signals = self.signals.saturating_add(1);
        self.is_signalled = true;
    }

    pub fn is_moving(&self) -> bool {
        !matches!(
            self.phase,
            MoverPhase::Resting | MoverPhase::Waiting { .. } | MoverPhase::Unworked
        )
    }

    /// Whether it was set off by targets, and has come back.
    pub fn has_come_back(&self, mover: &Mover) -> bool {
        self.phase == MoverPhase::Resting && self.signals >= mover.needs && !self.is_signalled
    }

    /// One tick later, if nothing is in the way.
    pub(super) fn advanced(self, mover: &Mover, is_called: bool) -> Self {
        let toggles = mover.returns == Returns::WhenCalled;
        let is_heeded = is_called && !(toggles && self.was_called);
        let (progress, phase) = match mover.motion {
            Motion::Circuit { .. } => self.circling(toggles, is_heeded),
            _ => self.stroking(mover, is_heeded),
        };
        Self {
            progress,
            phase,
            was_called: is_called,
            ..self
        }
    }

    fn circling(self, toggles: bool, is_called: bool) -> (f64, MoverPhase) {
        match self.phase {
            MoverPhase::Resting if !is_called => (self.progress, MoverPhase::Resting),
            MoverPhase::Opening if is_called && toggles => (self.progress, MoverPhase::Resting),
            _ => (self.progress + TICK, MoverPhase::Opening),
        }
    }

    fn stroking(self, mover: &Mover, is_called: bool) -> (f64, MoverPhase) {
        use MoverPhase::{Opening, Resting, Returning, Starting, Unworked, Waiting};
        let step = TICK / mover.travel_time.max(TICK);
        let is_toggled = is_called && mover.returns == Returns::WhenCalled;
        let is_held_open = is_called && mover.holds;
        // A lift that turned back for its rider could never be ridden down.
        let reopens = is_held_open && mover.sensor != Sensor::Rider;
        let starting = |seconds_left| Starting { seconds_left };
        let waiting = |seconds_left| Waiting { seconds_left };
        let wait = match mover.returns {
            Returns::AfterSeconds(seconds) => Some(seconds),
            Returns::WhenCalled | Returns::Never => None,
        };
        match self.phase {
            Resting if is_called => (0.0, mover.start_delay.map_or(Opening, starting)),
            Resting => (0.0, Resting),
            Starting { seconds_left } if seconds_left <= 0.0 => (0.0, Opening),
            Starting { seconds_left } => (0.0, starting(seconds_left - TICK)),
            Opening | Waiting { .. } if is_toggled => (self.progress, Returning),
            Opening if self.progress + step < 1.0 => (self.progress + step, Opening),
            Opening => (1.0, waiting(wait.unwrap_or(0.0))),
            Waiting { .. } if wait.is_none() => (1.0, self.phase),
            Waiting { .. } if is_held_open => (self.progress, Opening),
            Returning if reopens || is_toggled => (self.progress, Opening),
            Waiting { seconds_left } if seconds_left <= 0.0 => (1.0, Returning),
            Waiting { seconds_left } => (1.0, waiting(seconds_left - TICK)),
            Returning if self.progress > step => (self.progress - step, Returning),
            Returning => (0.0, Resting),
            Unworked if is_called => (1.0, Returning),
            Unworked => (1.0, Unworked),
        }
    }

    /// What it does in place of `next`, which would press into a body.
    pub(super) fn blocked(self, mover: &Mover, next: Self) -> Self {
        let phase = match (mover.when_blocked, self.phase) {
            (WhenBlocked::Reverse, MoverPhase::Opening) => MoverPhase::Returning,
            (WhenBlocked::Wait, MoverPhase::Returning) => MoverPhase::Returning,
            _ => MoverPhase::Opening,
        };
        Self {
            phase,
            progress: self.progress,
            ..next
        }
    }
}
