//! Things that lie about, and what taking one gives.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::inventory::Inventory;
use crate::assets::KindId;
use crate::bsp::Sweep;
use crate::format::kinds::{PickupKind, PlayerKind};
use crate::game::event::GameEvent;
use crate::game::mechanisms::{ObjectStates, fire_targets};
use crate::game::world::World;
use crate::geom::Bounds;
use crate::geom::tolerance::ROUNDING;
use crate::level::{Class, CollisionWorld, DROP_HEADROOM, Entity, EntityId, Level};

/// Metres from a pickup's underside to its middle, near enough.
const MIDDLE: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pickup {
    pub kind: KindId,
    /// The centre of the underside.
    pub at: DVec3,
    /// `None` if something dropped it.
    pub entity: Option<EntityId>,
}

impl Pickup {
    /// `None` if the entity is no pickup.
    pub fn placed(id: EntityId, entity: &Entity) -> Option<Self> {
        let Class::Pickup { kind, .. } = entity.class else {
            return None;
        };
        Some(Self {
            kind,
            at: entity.pose.at,
            entity: Some(id),
        })
    }

    /// Whether it lies on whatever is under it, and does not stay where it was placed.
    pub fn is_loose(&self, level: &Level) -> bool {
        let class = self.entity.map(|id| &level.entities[id].class);
        !matches!(
            class,
            Some(Class::Pickup {
                is_loose: false,
                ..
            })
        )
    }
}

/// Those that are there at first.
pub fn as_placed(level: &Level, objects: &ObjectStates) -> Vec<Pickup> {
    let there = level
        .entities
        .iter()
        .filter(|(id, _)| !objects.hidden.contains(id));
    there
        .filter_map(|(id, entity)| Pickup::placed(id, entity))
        .collect()
}

/// Leaves a pickup where its owner ended. A key that would fall out of the world goes to where its
/// owner began instead.
pub fn drop(world: &mut World, level: &Level, kind: KindId, [ended, began]: [DVec3; 2]) {
    let collision = world.objects.collision(level);
    let is_lost = is_key(level, kind) && floor_under(&collision, ended).is_none();
    let at = if is_lost { began } else { ended };
    let at = resting_place(&collision, kind, at);
    world.pickups.push(Pickup {
        kind,
        at,
        entity: None,
    });
}

/// Keeps what is loose on whatever is under it now, which may have moved or broken.
pub fn settle(world: &mut World, level: &Level) {
    let collision = world.objects.collision(level);
    for pickup in world
        .pickups
        .iter_mut()
        .filter(|pickup| pickup.is_loose(level))
    {
        pickup.at = resting_place(&collision, pickup.kind, pickup.at);
    }
}

/// Takes what is loose on a mover along with it. It has to be called before the mover moves.
pub fn carry(
    world: &mut World,
    level: &Level,
    mover: EntityId,
    displacement: impl Fn(DVec3) -> DVec3,
) {
    let collision = world.objects.collision(level);
    let reach = level.entities[mover]
        .travel
        .grown(DVec3::splat(DROP_HEADROOM));
    for pickup in world
        .pickups
        .iter_mut()
        .filter(|pickup| pickup.is_loose(level))
    {
        let is_on_it =
            || floor_under(&collision, pickup.at).is_some_and(|(_, object)| object == Some(mover));
        if reach.contains_point(pickup.at) && is_on_it() {
            pickup.at += displacement(pickup.at);
        }
    }
}

/// With no floor below, a key comes back to the level's start, and anything else stays in the air.
fn resting_place(collision: &CollisionWorld, kind: KindId, at: DVec3) -> DVec3 {
    let level = collision.level;
    match floor_under(collision, at) {
        // Finding the floor again must not make it creep by a rounding error each tick.
        Some((point, _)) if point.distance(at) < ROUNDING => at,
        Some((point, _)) => point,
        None if is_key(level, kind) => level.start.feet,
        None => at,
    }
}

/// The point, and the object that it is on.
fn floor_under(collision: &CollisionWorld, at: DVec3) -> Option<(DVec3, Option<EntityId>)> {
    let down = Sweep::ray(
        at + DVec3::Y * DROP_HEADROOM,
        collision.level.tree().under(at),
    );
    let floor = collision.trace(&down)?;
    Some((down.at(floor.fraction), floor.object))
}

fn is_key(level: &Level, kind: KindId) -> bool {
    level.catalog.pickups[kind].rules.key.is_some()
}

/// Takes one pickup that is in reach, not behind a wall, and of some use.
pub fn collect(world: &mut World, level: &Level) {
    let Some((index, richer)) = first_wanted(world, level) else {
        return;
    };
    let player = &mut world.player;
    let new_weapon = richer
        .weapons
        .difference(&player.inventory.weapons)
        .next()
        .cloned();
    player.inventory = richer;
    if let Some(name) = new_weapon {
        player.draw(&name, &mut world.events);
    }

    let pickup = world.pickups.remove(index);
    let (rules, events) = (&level.catalog.pickups[pickup.kind].rules, &mut world.events);
    events.extend([GameEvent::PickedUp, GameEvent::Message(rules.title.clone())]);
    events.extend(GameEvent::named_sound(&rules.sound, None));
    if let Some(id) = pickup.entity {
        fire_targets(world, level, id);
    }
}

/// Its place among the world's pickups, and what the player would have with it.
fn first_wanted(world: &World, level: &Level) -> Option<(usize, Inventory)> {
    let (player, catalog) = (&world.player, &level.catalog);
    let (centre, collision) = (player.centre(), world.objects.collision(level));
    let reach = Bounds::around(centre, level.movement.pickup_reach());
    let sets_off = |id: EntityId| level.entities[id].action.affects_others();
    world
        .pickups
        .iter()
        .enumerate()
        .find_map(|(index, pickup)| {
            let middle = pickup.at + DVec3::Y * MIDDLE;
            if player.flying || !reach.contains_point(middle) {
                return None;
            }
            let rules = &catalog.pickups[pickup.kind].rules;
            let richer = enriched(&player.inventory, rules, &catalog.player);
            let is_wanted = pickup.entity.is_some_and(sets_off) || richer != player.inventory;
            (is_wanted && collision.is_clear(&Sweep::ray(centre, middle)))
                .then_some((index, richer))
        })
}

pub fn enriched(inventory: &Inventory, pickup: &PickupKind, player: &PlayerKind) -> Inventory {
    // What is already over a limit is not taken away.
    let topped_up = |have: i32, more: i32, most: i32| have.saturating_add(more).min(most).max(have);
    let mut richer = inventory.clone();
    richer.health = topped_up(
        richer.health,
        pickup.health,
        pickup.most_health.unwrap_or(player.health),
    );
    richer.armour = topped_up(richer.armour, pickup.armour, player.most_armour);
    for (sort, &more) in &pickup.ammo {
        let have = richer.ammo.entry(sort.clone()).or_default();
        *have = topped_up(
            *have,
            more,
            player.most_ammo.get(sort).copied().unwrap_or(i32::MAX),
        );
    }
    richer
        .weapons
        .extend(pickup.weapon.as_deref().map(str::to_lowercase));
    richer
        .keys
        .extend(pickup.key.as_deref().map(str::to_lowercase));
    richer
}
