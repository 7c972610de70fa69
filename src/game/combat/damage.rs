//! Damage: who takes it, and what comes of it.

use glam::DVec3;

use super::shots::Shooter;
use crate::format::Difficulty;
use crate::format::kinds::Blast;
use crate::format::placements::EntityType;
use crate::game::ai::{Enemy, find_enemy};
use crate::game::event::GameEvent;
use crate::game::mechanisms::{fire_targets, press, trip};
use crate::game::player::pickups;
use crate::game::ticks_in;
use crate::game::world::{State, World};
use crate::level::{Class, EntityId, Level};

const FRAGILE_TYPES: [EntityType; 2] = [EntityType::Prop, EntityType::Breakable];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Victim {
    Player,
    Enemy(EntityId),
    Object(EntityId),
}

#[derive(Clone, Copy, Debug)]
pub struct Damage {
    pub victim: Victim,
    pub amount: i32,
    pub from: Option<DVec3>,
    /// `None` if it is nobody's doing, or a prop's.
    pub by: Option<Shooter>,
}

impl Damage {
    /// No shield or phase holds this amount back.
    pub const FATAL: i32 = i32::MAX;

    pub fn fatal(victim: Victim) -> Self {
        Self {
            victim,
            amount: Self::FATAL,
            from: None,
            by: None,
        }
    }

    /// Steady harm, which comes in bites twice a second. `ticks` is any clock that counts on.
    pub fn over_time(victim: Victim, per_second: f64, ticks: u64) -> Option<Self> {
        /// Seconds.
        const INTERVAL: f64 = 0.5;
        (per_second > 0.0 && ticks.is_multiple_of(ticks_in(INTERVAL).into())).then(|| Self {
            victim,
            amount: (per_second * INTERVAL).ceil() as i32,
            from: None,
            by: None,
        })
    }
}

/// One barrel may set off the next, so the list can grow while it is worked through.
pub fn deal(world: &mut World, level: &Level, damages: &mut Vec<Damage>) {
    while let Some(damage) = damages.pop() {
        match damage.victim {
            _ if damage.amount <= 0 => {}
            Victim::Player => hurt_player(world, level, &damage),
            Victim::Enemy(id) => hurt_enemy(world, level, id, &damage, damages),
            Victim::Object(id) => hurt_object(world, level, id, damage.amount, damages),
        }
    }
}

/// Harms everything within the blast's radius that its centre has a clear line to.
pub fn explode(
    world: &mut World,
    level: &Level,
    centre: DVec3,
    blast: Blast,
    by: Option<Shooter>,
    damages: &mut Vec<Damage>,
) {
    world.events.push(GameEvent::Explosion {
        at: centre,
        radius: blast.radius,
    });
    world
        .events
        .push(GameEvent::sound("explosion", Some(centre)));

    let player = (Victim::Player, world.player.bounds());
    let enemies = world.enemies.iter().filter(|enemy| enemy.is_present());
    let enemies = enemies.filter(|enemy| by.is_none_or(|by| !by.spares(enemy.id, level)));
    let enemies = enemies.map(|enemy| {
        let bounds = enemy.target(level).bounds_over(enemy.walker.feet);
        (Victim::Enemy(enemy.id), bounds)
    });
    let objects = level.entities.iter().filter(|(_, entity)| {
        FRAGILE_TYPES.contains(&entity.identity.entity_type) || entity.is_worked_by_shots()
    });
    let objects = objects.filter(|(id, _)| !world.objects.hidden.contains(id));
    let objects = objects.map(|(id, object)| (Victim::Object(id), object.bounds));
    let collision = world.objects.collision(level);
    for (victim, bounds) in [player].into_iter().chain(enemies).chain(objects) {
        let strength = 1.0 - bounds.distance_to(centre) / blast.radius;
        let is_exposed = || {
            let shield = collision.trace_shot(centre, bounds.centre());
            shield.is_none_or(|shield| shield.object.map(Victim::Object) == Some(victim))
        };
        if strength > 0.0 && is_exposed() {
            damages.push(Damage {
                victim,
                amount: (f64::from(blast.damage) * strength) as i32,
                from: Some(centre),
                by,
            });
        }
    }
}

fn hurt_player(world: &mut World, level: &Level, damage: &Damage) {
    if world.state != State::Playing || world.player.flying || world.player.is_invulnerable {
        return;
    }
    let severity = match world.difficulty {
        Difficulty::Easy => 0.5,
        Difficulty::Normal => 1.0,
        Difficulty::Hard => 1.5,
    };
    let amount = (f64::from(damage.amount) * severity).ceil() as i32;
    let inventory = &mut world.player.inventory;
    let share = level.catalog.player.armour_share.clamp(0.0, 1.0);
    let absorbed = ((f64::from(amount) * share) as i32).min(inventory.armour.max(0));
    inventory.armour -= absorbed;
    inventory.health = inventory.health.saturating_sub(amount - absorbed).max(0);
    if inventory.health == 0 {
        world.state = State::Dead;
    }
    world.events.push(GameEvent::Hurt {
        amount,
        from: damage.from,
    });
    let sound = if world.state == State::Dead {
        "death"
    } else {
        "hurt"
    };
    world.events.push(GameEvent::sound(sound, None));
}

fn hurt_enemy(
    world: &mut World,
    level: &Level,
    id: EntityId,
    damage: &Damage,
    damages: &mut Vec<Damage>,
) {
    let is_shielded = |enemy: &Enemy| enemy.is_shielded_from(damage.from, world, level);
    let is_stopped = damage.amount != Damage::FATAL && world.enemy(id).is_some_and(is_shielded);
    let Some(enemy) = find_enemy(&mut world.enemies, id).filter(|enemy| enemy.is_present()) else {
        return;
    };
    if is_stopped {
        return enemy.wake(level, &mut world.events);
    }
    if damage.from.is_some() && matches!(damage.by, None | Some(Shooter::Player)) {
        world.events.push(GameEvent::Hit);
    }
    enemy.suffer(damage.amount, level, &mut world.events);
    if enemy.is_present() {
        enemy.resent(damage.by);
    } else {
        let enemy = enemy.clone();
        destroy(world, level, &enemy, damages);
    }
}

/// All that follows an enemy's death.
fn destroy(world: &mut World, level: &Level, enemy: &Enemy, damages: &mut Vec<Damage>) {
    let (id, at) = (enemy.id, enemy.walker.feet);
    let kind = &level.catalog.enemies[enemy.kind];
    world.events.push(GameEvent::Shattered {
        entity: id,
        model: kind.model,
        at,
        yaw: enemy.yaw,
        scale: 1.0,
    });
    if let Some(kind) = kind.drops {
        pickups::drop(world, level, kind, [at, level.entities[id].pose.at]);
    }
    if let Some(blast) = kind.rules.blast {
        explode(world, level, enemy.centre(level), blast, None, damages);
    }
    let summoned = world
        .enemies
        .iter()
        .filter(|other| other.summoner(level) == Some(id));
    damages.extend(summoned.map(|other| Damage::fatal(Victim::Enemy(other.id))));
    fire_targets(world, level, id);
}

fn hurt_object(
    world: &mut World,
    level: &Level,
    id: EntityId,
    amount: i32,
    damages: &mut Vec<Damage>,
) {
    let object = &level.entities[id];
    let (health, kind) = match &object.class {
        _ if object.is_worked_by_shots() => return work_by_shot(world, level, id),
        Class::Breakable { health, .. } => (Some(*health), None),
        Class::Prop(kind) => {
            let kind = &level.catalog.props[*kind];
            (kind.rules.health, Some(kind))
        }
        _ => (None, None),
    };
    let Some(health) = health else { return };
    let taken = world.objects.damage.entry(id).or_default();
    *taken = taken.saturating_add(amount);
    if *taken < health || !shatter(world, level, id) {
        return;
    }
    if let Some(kind) = kind.and_then(|kind| kind.drops) {
        pickups::drop(world, level, kind, [object.pose.at; 2]);
    }
    if let Some(blast) = kind.and_then(|kind| kind.rules.blast) {
        explode(world, level, object.bounds.centre(), blast, None, damages);
    }
    fire_targets(world, level, id);
}

fn work_by_shot(world: &mut World, level: &Level, id: EntityId) {
    match level.entities[id].class {
        Class::Switch(_) => press(world, level, id),
        Class::Mover(_) => world.objects.movers.entry(id).or_default().signal(),
        _ if trip(world, level, id, true) => fire_targets(world, level, id),
        _ => {}
    }
}

/// Breaks a prop or a breakable, and says whether it was whole.
pub fn shatter(world: &mut World, level: &Level, id: EntityId) -> bool {
    let object = &level.entities[id];
    let Some(shape) = object.shape.filter(|_| world.objects.broken.insert(id)) else {
        return false;
    };
    world.events.push(GameEvent::Shattered {
        entity: id,
        model: shape.model,
        at: object.pose.at,
        yaw: object.pose.yaw(),
        scale: object.pose.scale,
    });
    let sound = match &object.class {
        Class::Prop(kind) => level.catalog.props[*kind].rules.sound.as_ref(),
        Class::Breakable { sound, .. } => Some(sound),
        _ => None,
    };
    let at = Some(object.bounds.centre());
    world
        .events
        .extend(sound.map(|name| GameEvent::sound(name, at)));
    true
}
