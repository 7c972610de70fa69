//! Things that lie about, and what taking one gives.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::inventory::Inventory;
use crate::assets::KindId;
use crate::bsp::Sweep;
use crate::format::kinds::{PickupKind, PlayerKind};
use crate::game::event::GameEvent;
use crate::game::mechanisms::fire_targets;
use crate::game::world::World;
use crate::geom::Bounds;
use crate::level::{Class, Entity, EntityId, Level, dropped};

/// Metres from the player's middle, each way.
const REACH: DVec3 = DVec3::new(0.9, 1.3, 0.9);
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
    pub fn dropped(kind: KindId, at: DVec3, level: &Level) -> Self {
        Self {
            kind,
            at: dropped(level.tree(), at),
            entity: None,
        }
    }
}

pub fn as_placed(level: &Level) -> Vec<Pickup> {
    let placed = |(id, entity): (EntityId, &Entity)| match entity.class {
        Class::Pickup(kind) => Some(Pickup {
            kind,
            at: entity.pose.at,
            entity: Some(id),
        }),
        _ => None,
    };
    level.entities.iter().filter_map(placed).collect()
}

/// Takes one pickup that is in reach, not behind a wall, and of some use.
pub fn collect(world: &mut World, level: &Level) {
    let centre = world.player.centre();
    let reach = Bounds::around(centre, REACH);
    let outcome = |(index, pickup): (usize, &Pickup)| {
        let middle = Some(pickup.at + DVec3::Y * MIDDLE)
            .filter(|&middle| reach.nearest(middle) == middle)?;
        let richer = enriched(
            &world.player.inventory,
            &level.catalog.pickups[pickup.kind].rules,
            &level.catalog.player,
        );
        let sets_off = pickup
            .entity
            .is_some_and(|id| !level.entities[id].action.targets.is_empty());
        let is_wanted = sets_off || richer != world.player.inventory;
        let is_clear = || {
            world
                .objects
                .collision(level)
                .is_clear(&Sweep::ray(centre, middle))
        };
        (is_wanted && !world.player.flying && is_clear()).then_some((index, richer))
    };
    let Some((index, richer)) = world.pickups.iter().enumerate().find_map(outcome) else {
        return;
    };
    let poorer = std::mem::replace(&mut world.player.inventory, richer);
    if let Some(new_weapon) = world
        .player
        .inventory
        .weapons
        .difference(&poorer.weapons)
        .next()
        .cloned()
    {
        world.player.draw(&new_weapon, &mut world.events);
    }
    let pickup = world.pickups.remove(index);
    let rules = &level.catalog.pickups[pickup.kind].rules;
    world
        .events
        .extend([GameEvent::PickedUp, GameEvent::Message(rules.title.clone())]);
    world
        .events
        .extend(GameEvent::named_sound(&rules.sound, None));
    if let Some(id) = pickup.entity {
        fire_targets(world, level, id);
    }
}

fn enriched(inventory: &Inventory, pickup: &PickupKind, player: &PlayerKind) -> Inventory {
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
