//! Damage: who takes it, and what comes of it.

use glam::DVec3;

use super::movers::in_scene;
use super::{Event, Pickup, State, World, triggers};
use crate::bsp::Path;
use crate::format::kinds::Blast;
use crate::format::script::Difficulty;
use crate::geom::Bounds;
use crate::level::{FixtureKind, Level, PLAYER_BODY};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Victim {
    Player,
    Enemy(usize),
    Fixture(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Harm {
    pub victim: Victim,
    pub amount: i32,
    pub from: Option<DVec3>,
}

/// One barrel may set off the next, so the list can grow while it is worked through.
pub(super) fn deal(world: &mut World, level: &Level, mut harms: Vec<Harm>) {
    while let Some(harm) = harms.pop() {
        match harm.victim {
            _ if harm.amount <= 0 => {}
            Victim::Player => hurt_player(world, level, &harm),
            Victim::Enemy(index) => hurt_enemy(world, level, index, harm.amount),
            Victim::Fixture(index) => hurt_prop(world, level, index, harm.amount, &mut harms),
        }
    }
}

/// Harms everything within the blast's radius that its centre has a clear line to.
pub(super) fn explode(
    world: &mut World,
    level: &Level,
    centre: DVec3,
    blast: Blast,
    harms: &mut Vec<Harm>,
) {
    world.events.push(Event::Explosion {
        at: centre,
        radius: blast.radius,
    });
    world.events.push(Event::sound("explosion", Some(centre)));

    let player = (
        Victim::Player,
        Bounds::around(world.player.centre(), PLAYER_BODY.half_size()),
    );
    let enemies = world
        .enemies
        .iter()
        .enumerate()
        .filter(|(_, enemy)| enemy.is_present());
    let enemies = enemies.map(|(index, enemy)| {
        (
            Victim::Enemy(index),
            Bounds::around(enemy.centre(level), enemy.target(level).half_size()),
        )
    });
    let fixtures = level
        .fixtures
        .iter()
        .enumerate()
        .map(|(index, fixture)| (Victim::Fixture(index), fixture.bounds));
    in_scene(level, &world.fixtures, |scene| {
        for (victim, bounds) in [player].into_iter().chain(enemies).chain(fixtures) {
            let strength = 1.0 - centre.distance(bounds.nearest(centre)) / blast.radius;
            let is_exposed = || {
                let shield = scene.trace(&Path::ray(centre, bounds.centre()));
                shield.is_none_or(|shield| shield.fixture.map(Victim::Fixture) == Some(victim))
            };
            if strength > 0.0 && is_exposed() {
                harms.push(Harm {
                    victim,
                    amount: (f64::from(blast.damage) * strength) as i32,
                    from: Some(centre),
                });
            }
        }
    });
}

fn hurt_player(world: &mut World, level: &Level, harm: &Harm) {
    if world.state != State::Playing || world.player.flying {
        return;
    }
    let severity = match world.difficulty {
        Difficulty::Easy => 0.5,
        Difficulty::Normal => 1.0,
        Difficulty::Hard => 1.5,
    };
    let amount = (f64::from(harm.amount) * severity).ceil() as i32;
    let inventory = &mut world.player.inventory;
    let share = level.catalog.player.armour_share.clamp(0.0, 1.0);
    let absorbed = ((f64::from(amount) * share) as i32).min(inventory.armour.max(0));
    inventory.armour -= absorbed;
    inventory.health = inventory.health.saturating_sub(amount - absorbed).max(0);
    if inventory.health == 0 {
        world.state = State::Dead;
    }
    world.events.push(Event::Hurt {
        amount,
        from: harm.from,
    });
    world.events.push(Event::sound(
        if world.state == State::Dead {
            "death"
        } else {
            "hurt"
        },
        None,
    ));
}

fn hurt_enemy(world: &mut World, level: &Level, index: usize, amount: i32) {
    let enemy = &mut world.enemies[index];
    if !enemy.is_present() {
        return;
    }
    world.events.push(Event::Hit);
    enemy.suffer(amount, level, &mut world.events);
    if enemy.is_present() {
        return;
    }
    let (kind, at) = (&level.catalog.enemies[enemy.kind], enemy.walker.feet);
    world.events.push(Event::Shattered {
        model: kind.model,
        at,
        yaw: enemy.yaw,
        scale: 1.0,
    });
    world
        .pickups
        .extend(kind.drops.map(|kind| Pickup::dropped(kind, at, level)));
    triggers::act(world, level, &level.enemies[index].on_death);
}

fn hurt_prop(world: &mut World, level: &Level, index: usize, amount: i32, harms: &mut Vec<Harm>) {
    let (fixture, state) = (&level.fixtures[index], &mut world.fixtures[index]);
    let FixtureKind::Prop(kind) = fixture.kind else {
        return;
    };
    let kind = &level.catalog.props[kind];
    state.damage = state.damage.saturating_add(amount);
    if state.is_broken || kind.rules.health.is_none_or(|health| state.damage < health) {
        return;
    }
    state.is_broken = true;
    let (pose, centre) = (fixture.pose, fixture.bounds.centre());
    world.events.push(Event::Shattered {
        model: kind.model,
        at: pose.at,
        yaw: pose.yaw(),
        scale: pose.scale,
    });
    world
        .events
        .extend(Event::named_sound(&kind.rules.sound, Some(centre)));
    world
        .pickups
        .extend(kind.drops.map(|kind| Pickup::dropped(kind, pose.at, level)));
    if let Some(blast) = kind.rules.blast {
        explode(world, level, centre, blast, harms);
    }
}
