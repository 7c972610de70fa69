//! Doors and lifts: what sets them going, and how they go out and come back.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::riders::make_room;
use super::switches::can_use;
use crate::format::placements::Opens;
use crate::game::TICK;
use crate::game::command::Command;
use crate::game::event::GameEvent;
use crate::game::world::World;
use crate::level::{Entity, EntityId, Level, Mover, Sensor, WhenBlocked};

/// Metres from a body's middle.
const TOUCH_RANGE: f64 = 1.6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MoverState {
    /// How much of its travel is done, from 0 to 1.
    #[serde(alias = "openness")]
    pub progress: f64,
    phase: Phase,
    /// How often it has been targeted, and whether once was in this tick.
    signals: u32,
    is_signalled: bool,
    /// The player was turned away in the last tick too, and has been told why.
    was_refused: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Phase {
    #[default]
    Resting,
    Starting {
        seconds_left: f64,
    },
    Opening,
    Waiting {
        seconds_left: f64,
    },
    Returning,
}

pub fn tick_movers(world: &mut World, level: &Level, command: &Command) {
    let hunters = world.enemies.iter().filter(|enemy| enemy.is_awake());
    let hunters: Vec<DVec3> = hunters.map(|enemy| enemy.centre(level)).collect();
    for (id, mut now) in world.objects.movers.clone() {
        let entity = &level.entities[id];
        let Some(mover) = entity.as_mover() else {
            continue;
        };
        let by_enemy = mover.admits_enemies() && hunters.iter().any(|&at| is_near(entity, at));
        let is_tried = is_tried_by_player(world, level, id, mover, command);
        let by_player = now.answer(is_tried, mover, world);
        let by_signal = std::mem::take(&mut now.is_signalled) && now.signals >= mover.needs;
        let next = now.advanced(mover, by_player || by_enemy || by_signal);
        let is_free = next.progress == now.progress || make_room(world, level, id, next.progress);
        let outcome = if is_free { next } else { now.blocked(mover) };
        world.objects.movers.insert(id, outcome);
        if let Some(name) = sound_of(now.phase, next.phase, mover) {
            world
                .events
                .push(GameEvent::sound(name, Some(entity.bounds.centre())));
        }
    }
}

impl MoverState {
    pub fn signal(&mut self) {
        self.signals = self.signals.saturating_add(1);
        self.is_signalled = true;
    }

    /// Whether the player's try sets it going. If it does not, they are told why, once.
    fn answer(&mut self, is_tried: bool, mover: &Mover, world: &mut World) -> bool {
        // A lift that has been switched on stays in service, or a fall would strand the player.
        let is_in_service = mover.sensor == Sensor::Rider && self.signals >= mover.needs;
        let refusal = match (&mover.key, mover.opens) {
            _ if !is_tried => None,
            (Some(key), _) if !world.player.inventory.keys.contains(key) => {
                Some(format!("You need the {key} key"))
            }
            (_, Opens::Trigger) if !is_in_service => Some("This is worked from elsewhere".into()),
            _ => None,
        };
        let was_refused = std::mem::replace(&mut self.was_refused, refusal.is_some());
        if let Some(message) = refusal.filter(|_| !was_refused && self.phase == Phase::Resting) {
            world.events.extend([
                GameEvent::Message(message),
                GameEvent::sound("locked", None),
            ]);
        }
        is_tried && !self.was_refused
    }

    fn advanced(self, mover: &Mover, is_called: bool) -> Self {
        use Phase::{Opening, Resting, Returning, Starting, Waiting};
        let step = TICK / mover.travel_time.max(TICK);
        let is_held_open = is_called && mover.sensor == Sensor::Proximity;
        let starting = |seconds_left| Starting { seconds_left };
        let waiting = |seconds_left| Waiting { seconds_left };
        let (progress, phase) = match self.phase {
            Resting if is_called => (0.0, mover.start_delay.map_or(Opening, starting)),
            Resting => (0.0, Resting),
            Starting { seconds_left } if seconds_left <= 0.0 => (0.0, Opening),
            Starting { seconds_left } => (0.0, starting(seconds_left - TICK)),
            Opening if self.progress + step < 1.0 => (self.progress + step, Opening),
            Opening => (1.0, waiting(mover.wait)),
            Waiting { .. } if mover.stays => (1.0, self.phase),
            Waiting { .. } | Returning if is_held_open => (self.progress, Opening),
            Waiting { seconds_left } if seconds_left <= 0.0 => (1.0, Returning),
            Waiting { seconds_left } => (1.0, waiting(seconds_left - TICK)),
            Returning if self.progress > step => (self.progress - step, Returning),
            Returning => (0.0, Resting),
        };
        Self {
            progress,
            phase,
            ..self
        }
    }

    fn blocked(self, mover: &Mover) -> Self {
        let phase = match (mover.when_blocked, self.phase) {
            (WhenBlocked::Reverse, Phase::Opening) => Phase::Returning,
            _ => Phase::Opening,
        };
        Self { phase, ..self }
    }
}

/// A mover is heard as it leaves either end.
fn sound_of(now: Phase, next: Phase, mover: &Mover) -> Option<&'static str> {
    let [setting_out, going_back] = mover.sounds;
    match (now, next) {
        (Phase::Resting | Phase::Starting { .. }, Phase::Opening) => Some(setting_out),
        (Phase::Waiting { .. }, Phase::Returning) => Some(going_back),
        _ => None,
    }
}

fn is_tried_by_player(
    world: &World,
    level: &Level,
    id: EntityId,
    mover: &Mover,
    command: &Command,
) -> bool {
    let player = &world.player;
    let is_touching = match mover.sensor {
        Sensor::Rider => player.walker.is_riding(id),
        Sensor::Proximity => !player.flying && is_near(&level.entities[id], player.centre()),
    };
    (mover.opens != Opens::Use && is_touching) || (command.activate && can_use(world, level, id))
}

fn is_near(entity: &Entity, point: DVec3) -> bool {
    entity.bounds.nearest(point).distance(point) <= TOUCH_RANGE
}
