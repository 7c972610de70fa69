//! What one entity gives and needs: signals and keys. It follows the rules in `game/mechanisms`.

use crate::format::placements::{ActsOn, Opens};
use crate::level::{Class, Entity, EntityId, Level, Motion, Mover, Returns, WhenBlocked};

/// A count of signals that has no end. Sums saturate at it.
pub const UNLIMITED: u32 = u32::MAX;

/// The most times that an entity could set off its targets.
pub fn most_firings(level: &Level, entity: &Entity) -> u32 {
    let repeats = match &entity.class {
        Class::Prop(kind) if level.catalog.props[*kind].rules.health.is_none() => return 0,
        Class::Mover(mover) => match mover.motion {
            Motion::Circuit { .. } if mover.motion.rounds_at(0.0).is_none() => return 0,
            Motion::Circuit { .. } => true,
            _ => can_come_back(mover),
        },
        Class::Switch(switch) => switch.repeats,
        Class::Relay(relay) => relay.repeats,
        Class::Trigger(trigger) => trigger.repeats,
        Class::Teleporter(_) | Class::Push { .. } | Class::Light(_) | Class::Sound(_) => true,
        _ => false,
    };
    if repeats { UNLIMITED } else { 1 }
}

/// Even a lift that stays at its far end comes back if it is blocked on the way.
fn can_come_back(mover: &Mover) -> bool {
    mover.returns != Returns::Never || mover.when_blocked == WhenBlocked::Reverse
}

/// What gets a signal for each firing. One that is targeted twice is listed twice.
pub fn receivers(entity: &Entity) -> impl Iterator<Item = EntityId> {
    // A mover that never shuts has only its `targets`, which come first.
    let count = match entity.as_mover() {
        Some(mover) if !can_come_back(mover) => entity.action.targets.len(),
        _ => usize::MAX,
    };
    entity.all_targets().take(count)
}

/// How many signals an entity must have before it does anything. The first reveals a hidden one.
pub fn signals_needed(entity: &Entity) -> u32 {
    let needs = match &entity.class {
        Class::Mover(mover) if mover.opens == Some(Opens::Trigger) => mover.needs,
        Class::Relay(relay) => relay.needs,
        Class::Teleporter(teleporter) => teleporter.is_on_signal.into(),
        Class::Sound(sound) => (!(sound.loops && sound.starts_on)).into(),
        _ if entity.acts_on() == Some(ActsOn::Signal) => 1,
        _ => 0,
    };
    needs.saturating_add(entity.is_hidden.into())
}

/// The key that an entity is, or leaves behind. In lower case.
pub fn key_given(level: &Level, entity: &Entity) -> Option<String> {
    let catalog = &level.catalog;
    let pickup = match &entity.class {
        Class::Pickup { kind, .. } => *kind,
        Class::Enemy(spawn) => catalog.enemies[spawn.kind].drops?,
        Class::Prop(kind) => catalog.props[*kind].drops?,
        _ => return None,
    };
    let key = catalog.pickups[pickup].rules.key.as_deref();
    key.map(str::to_lowercase)
}

/// In lower case.
pub fn key_needed(entity: &Entity) -> Option<&str> {
    match &entity.class {
        Class::Mover(mover) => mover.key.as_deref(),
        Class::Switch(switch) => switch.key.as_deref(),
        _ => None,
    }
}

/// The name that it shares with the movers that are called with it.
pub fn link_of(entity: &Entity) -> Option<&str> {
    entity.as_mover()?.link.as_deref()
}
