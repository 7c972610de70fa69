//! Damage: who takes it, and what comes of it.

use glam::DVec3;

use crate::bsp::Sweep;
use crate::format::Difficulty;
use crate::format::kinds::Blast;
use crate::format::placements::EntityType;
use crate::game::ai::find_enemy;
use crate::game::event::GameEvent;
use crate::game::mechanisms::fire_targets;
use crate::game::player::pickups::Pickup;
use crate::game::world::{State, World};
use crate::geom::Bounds;
use crate::level::{Class, EntityId, Level, PLAYER_BODY};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

/// One barrel may set off the next, so the list can grow while it is worked through.
pub fn deal(world: &mut World, level: &Level, mut damages: Vec<Damage>) {
    while let Some(damage) = damages.pop() {
        match damage.victim {
            _ if damage.amount <= 0 => {}
            Victim::Player => hurt_player(world, level, &damage),
            Victim::Enemy(id) => hurt_enemy(world, level, id, damage.amount),
            Victim::Object(id) => hurt_prop(world, level, id, damage.amount, &mut damages),
        }
    }
}

/// Harms everything within the blast's radius that its centre has a clear line to.
pub fn explode(
    world: &mut World,
    level: &Level,
    centre: DVec3,
    blast: Blast,
    damages: &mut Vec<Damage>,
) {
    world.events.push(GameEvent::Explosion {
        at: centre,
        radius: blast.radius,
    });
    world
        .events
        .push(GameEvent::sound("explosion", Some(centre)));

    let player = (
        Victim::Player,
        Bounds::around(world.player.centre(), PLAYER_BODY.half_size()),
    );
    let enemies = world.enemies.iter().filter(|enemy| enemy.is_present());
    let enemies = enemies.map(|enemy| {
        let bounds = Bounds::around(enemy.centre(level), enemy.target(level).half_size());
        (Victim::Enemy(enemy.id), bounds)
    });
    let props = level.entities.of(EntityType::Prop);
    let props = props.map(|(id, prop)| (Victim::Object(id), prop.bounds));
    let collision = world.objects.collision(level);
    for (victim, bounds) in [player].into_iter().chain(enemies).chain(props) {
        let strength = 1.0 - centre.distance(bounds.nearest(centre)) / blast.radius;
        let is_exposed = || {
            let shield = collision.trace(&Sweep::ray(centre, bounds.centre()));
            shield.is_none_or(|shield| shield.object.map(Victim::Object) == Some(victim))
        };
        if strength > 0.0 && is_exposed() {
            damages.push(Damage {
                victim,
                amount: (f64::from(blast.damage) * strength) as i32,
                from: Some(centre),
            });
        }
    }
}

fn hurt_player(world: &mut World, level: &Level, damage: &Damage) {
    if world.state != State::Playing || world.player.flying {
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
    world.events.push(GameEvent::sound(
        if world.state == State::Dead {
            "death"
        } else {
            "hurt"
        },
        None,
    ));
}

fn hurt_enemy(world: &mut World, level: &Level, id: EntityId, amount: i32) {
    let Some(enemy) = find_enemy(&mut world.enemies, id).filter(|enemy| enemy.is_present()) else {
        return;
    };
    world.events.push(GameEvent::Hit);
    enemy.suffer(amount, level, &mut world.events);
    if enemy.is_present() {
        return;
    }
    let (kind, at) = (&level.catalog.enemies[enemy.kind], enemy.walker.feet);
    world.events.push(GameEvent::Shattered {
        model: kind.model,
        at,
        yaw: enemy.yaw,
        scale: 1.0,
    });
    world
        .pickups
        .extend(kind.drops.map(|kind| Pickup::dropped(kind, at, level)));
    fire_targets(world, level, id);
}

fn hurt_prop(
    world: &mut World,
    level: &Level,
    id: EntityId,
    amount: i32,
    damages: &mut Vec<Damage>,
) {
    let prop = &level.entities[id];
    let Class::Prop(kind) = prop.class else {
        return;
    };
    let kind = &level.catalog.props[kind];
    let Some(health) = kind.rules.health else {
        return;
    };
    let taken = world.objects.damage.entry(id).or_default();
    *taken = taken.saturating_add(amount);
    if *taken < health || !world.objects.broken.insert(id) {
        return;
    }
    let (pose, centre) = (prop.pose, prop.bounds.centre());
    world.events.push(GameEvent::Shattered {
        model: kind.model,
        at: pose.at,
        yaw: pose.yaw(),
        scale: pose.scale,
    });
    world
        .events
        .extend(GameEvent::named_sound(&kind.rules.sound, Some(centre)));
    world
        .pickups
        .extend(kind.drops.map(|kind| Pickup::dropped(kind, pose.at, level)));
    if let Some(blast) = kind.rules.blast {
        explode(world, level, centre, blast, damages);
    }
}
