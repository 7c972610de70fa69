//! Enemies: machines that idle or patrol until they notice the player, and then hunt.

mod attack;
mod enemy;
mod nav;
mod phases;
mod quarry;
mod senses;
mod shields;
mod steering;
mod summoning;

use glam::DVec3;

use self::quarry::Quarry;
use super::combat::Areas;
use super::combat::damage::{Damage, Victim};
use super::combat::shots::Shot;
use super::event::GameEvent;
use super::mechanisms::ObjectStates;
use super::player::Player;
use super::world::{State, World};
use crate::bsp::Sweep;
use crate::format::Difficulty;
use crate::format::kinds::{Locomotion, Summon};
use crate::level::{CollisionWorld, EntityId, Level, Motion, ObjectProgress, Sensor};

pub use enemy::{Activity, Enemy, Hitbox};
pub use nav::Navigation;
pub use quarry::are_allies;
pub use senses::hear;
pub use steering::clear_of;

/// What an enemy can know of the world in one tick.
#[derive(Clone, Copy)]
pub struct AiContext<'a> {
    collision: &'a CollisionWorld<'a>,
    objects: &'a ObjectStates,
    nav: &'a Navigation,
    player: &'a Player,
    quarry: Quarry,
    difficulty: Difficulty,
    ticks: u64,
    /// The enemies that are on the move.
    crowd: &'a [Hitbox],
}

/// What comes of the enemies' tick.
pub struct AiOutput<'a, 'level> {
    shots: &'a mut Vec<Shot<'level>>,
    areas: &'a mut Areas,
    /// Each with its summoner.
    summons: Vec<(EntityId, &'level Summon)>,
    events: &'a mut Vec<GameEvent>,
}

pub fn tick_all<'level>(
    world: &mut World,
    level: &'level Level,
    shots: &mut Vec<Shot<'level>>,
    damages: &mut Vec<Damage>,
) {
    let is_player_fair_game = world.state == State::Playing && !world.player.flying;
    extend_routes(world, level, is_player_fair_game);
    phases::begin_those_due(world, level);
    let moving = world
        .enemies
        .iter()
        .filter(|enemy| enemy.is_awake() || enemy.activity == Activity::Patrolling);
    let crowd: Vec<_> = moving.map(|enemy| enemy.hitbox(level)).collect();
    let mut output = AiOutput {
        shots,
        areas: &mut world.areas,
        summons: Vec::new(),
        events: &mut world.events,
    };
    let around = AiContext {
        collision: &world.objects.collision(level),
        objects: &world.objects,
        nav: &world.nav,
        player: &world.player,
        quarry: Quarry::player(&world.player, is_player_fair_game),
        difficulty: world.difficulty,
        ticks: world.ticks,
        crowd: &crowd,
    };
    for (stagger, enemy) in (0..).zip(&mut world.enemies) {
        if enemy.is_present() {
            let quarry = enemy.choose_quarry(&around);
            enemy.tick(stagger, level, &AiContext { quarry, ..around }, &mut output);
        }
        if enemy.is_present() && enemy.walker.has_left_the_world(level.tree()) {
            damages.push(Damage::fatal(Victim::Enemy(enemy.id)));
        }
    }
    for (summoner, summon) in output.summons {
        summoning::call_up(world, level, summoner, summon);
    }
}

/// `enemies` are in the order of their ids.
pub fn find_enemy(enemies: &mut [Enemy], id: EntityId) -> Option<&mut Enemy> {
    let place = enemies.binary_search_by_key(&id, |enemy| enemy.id).ok()?;
    enemies.get_mut(place)
}

fn extend_routes(world: &mut World, level: &Level, is_player_fair_game: bool) {
    let objects = &|id: EntityId| match level.entities[id].as_mover() {
        Some(mover) if mover.admits_enemies() && mover.sensor == Sensor::Proximity => {
            // A door that has swung open is still in the way, somewhere else.
            let swings = matches!(mover.motion, Motion::Turn(_));
            world.objects.progress(id).and(swings.then_some(1.0))
        }
        _ => world.objects.progress(id),
    };
    let collision = CollisionWorld { level, objects };
    let is_wanted = is_player_fair_game && world.enemies.iter().any(Enemy::is_awake);
    world
        .nav
        .tick(&collision, world.player.walker.feet, is_wanted);
}

impl Enemy {
    /// `stagger` differs from one enemy to the next, so that they do not all act in step.
    fn tick<'level>(
        &mut self,
        stagger: u64,
        level: &'level Level,
        around: &AiContext,
        output: &mut AiOutput<'_, 'level>,
    ) {
        self.look(stagger, around);
        if self.sees_quarry {
            self.wake(level, output.events);
        }
        self.reload_ticks = self.reload_ticks.saturating_sub(1);
        self.steady_ticks = self.steady_ticks.saturating_sub(1);
        let velocity = match self.activity {
            Activity::Absent | Activity::Dead => return,
            Activity::Idle if self.is_settled(around) => return,
            Activity::Idle => DVec3::ZERO,
            Activity::Patrolling => self.patrol(level),
            Activity::Chasing => {
                self.consider_attack(around, output.events);
                self.chase(stagger, around)
            }
            Activity::Signalling { ticks_left } => self.signal(ticks_left, around),
            Activity::Attacking { ticks_left } => self.attack(ticks_left, level, around, output),
            Activity::Flinching { ticks_left } => {
                self.activity = ticks_left
                    .checked_sub(1)
                    .map_or(Activity::Chasing, |ticks_left| Activity::Flinching {
                        ticks_left,
                    });
                DVec3::ZERO
            }
        };
        self.go(velocity, around);
    }

    /// One that stands idle is not moved at all, unless it may be in the air or on an object.
    fn is_settled(&self, around: &AiContext) -> bool {
        let (level, walker) = (around.collision.level, &self.walker);
        if self.rules(level).locomotion() == Locomotion::Fly {
            return true;
        }
        match walker.ground {
            Some(ground) => ground.object.is_none(),
            None => walker.velocity == DVec3::ZERO && !self.may_lose_its_floor(around),
        }
    }

    /// Whether it was placed on a mover or on an object that may be removed. It has to find its
    /// footing there, or that would leave without it.
    fn may_lose_its_floor(&self, around: &AiContext) -> bool {
        /// Metres.
        const NEAR: f64 = 0.5;
        let feet = self.walker.feet;
        let down = Sweep::ray(feet + DVec3::Y * NEAR, feet - DVec3::Y * NEAR);
        let entities = &around.collision.level.entities;
        let may_leave =
            |id: EntityId| entities[id].as_mover().is_some() || entities[id].is_removable;
        around.ticks <= 1
            && around
                .collision
                .trace(&down)
                .and_then(|floor| floor.object)
                .is_some_and(may_leave)
    }
}
