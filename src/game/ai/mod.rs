//! Enemies: machines that idle or patrol until they notice the player, and then hunt.

mod attack;
mod nav;
mod senses;
mod steering;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use self::nav::PathFollower;
use super::combat::damage::{Damage, Victim};
use super::combat::shots::Shot;
use super::event::GameEvent;
use super::mechanisms::ObjectStates;
use super::physics::Walker;
use super::player::Player;
use super::ticks_in;
use super::world::{State, World};
use crate::assets::KindId;
use crate::bsp::{Cylinder, Sweep};
use crate::format::Difficulty;
use crate::format::kinds::{EnemyKind, Locomotion};
use crate::level::{CollisionWorld, EntityId, Level, Motion, ObjectProgress, Sensor};

pub use nav::Navigation;
pub use senses::hear;
pub use steering::clear_of;

/// Seconds from noticing the player to the first attack.
const REACTION_TIME: f64 = 0.5;
/// Seconds after a flinch in which hits cause no other, so that rapid fire cannot hold it helpless.
const STEADY_TIME: f64 = 1.2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Enemy {
    #[serde(default)]
    pub id: EntityId,
    pub kind: KindId,
    pub walker: Walker,
    /// Degrees.
    pub yaw: f64,
    pub health: i32,
    pub activity: Activity,
    /// Metres that it has gone, for its legs and wheels to keep pace with.
    pub travelled: f64,
    /// What it saw when it last looked.
    sees_player: bool,
    /// It saw the player, but its attack would have met something else.
    #[serde(default)]
    is_shot_blocked: bool,
    /// The point that its attack is aimed at.
    aim: DVec3,
    /// Until it may attack again, and until it may flinch again.
    reload_ticks: u32,
    steady_ticks: u32,
    /// The point of its patrol that it is making for.
    waypoint: usize,
    #[serde(default)]
    follower: PathFollower,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Activity {
    /// Waiting for a trigger, removed, or left out at this difficulty.
    Absent,
    Idle,
    Patrolling,
    Chasing,
    /// Giving warning of an attack.
    Signalling {
        ticks_left: u32,
    },
    Attacking {
        ticks_left: u32,
    },
    Flinching {
        ticks_left: u32,
    },
    Dead,
}

/// What an enemy can know of the world in one tick.
pub struct AiContext<'a> {
    collision: &'a CollisionWorld<'a>,
    objects: &'a ObjectStates,
    nav: &'a Navigation,
    player: &'a Player,
    /// The player is alive and on foot.
    is_player_fair_game: bool,
    difficulty: Difficulty,
    ticks: u64,
    /// The id, the middle and the shape of each enemy that is on the move.
    crowd: &'a [(EntityId, DVec3, Cylinder)],
}

/// What comes of the enemies' tick.
pub struct AiOutput<'a, 'level> {
    shots: &'a mut Vec<Shot<'level>>,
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
    let moving = world
        .enemies
        .iter()
        .filter(|enemy| enemy.is_awake() || enemy.activity == Activity::Patrolling);
    let crowd: Vec<_> = moving
        .map(|enemy| (enemy.id, enemy.centre(level), enemy.target(level)))
        .collect();
    let mut output = AiOutput {
        shots,
        events: &mut world.events,
    };
    let around = AiContext {
        collision: &world.objects.collision(level),
        objects: &world.objects,
        nav: &world.nav,
        player: &world.player,
        is_player_fair_game,
        difficulty: world.difficulty,
        ticks: world.ticks,
        crowd: &crowd,
    };
    for (stagger, enemy) in (0..).zip(&mut world.enemies) {
        if enemy.is_present() {
            enemy.tick(stagger, level, &around, &mut output);
        }
        if enemy.is_present() && enemy.walker.has_left_the_world(level.tree()) {
            damages.push(Damage {
                victim: Victim::Enemy(enemy.id),
                amount: i32::MAX,
                from: None,
            });
        }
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
    /// `None` if the entity is no enemy.
    pub fn spawn(id: EntityId, level: &Level, difficulty: Difficulty) -> Option<Self> {
        let entity = &level.entities[id];
        let spawn = entity.as_enemy()?;
        let activity = match spawn.patrol[..] {
            _ if entity.is_hidden || !entity.difficulties.has(difficulty) => Activity::Absent,
            [] => Activity::Idle,
            _ => Activity::Patrolling,
        };
        Some(Self {
            id,
            kind: spawn.kind,
            walker: Walker {
                feet: entity.pose.at,
                ..Walker::default()
            },
            yaw: entity.yaw,
            health: level.catalog.enemies[spawn.kind].rules.health,
            activity,
            travelled: 0.0,
            sees_player: false,
            is_shot_blocked: false,
            aim: DVec3::ZERO,
            reload_ticks: 0,
            steady_ticks: 0,
            waypoint: 0,
            follower: PathFollower::default(),
        })
    }

    pub fn is_present(&self) -> bool {
        !matches!(self.activity, Activity::Absent | Activity::Dead)
    }

    pub fn is_awake(&self) -> bool {
        self.is_present() && !matches!(self.activity, Activity::Idle | Activity::Patrolling)
    }

    fn rules<'a>(&self, level: &'a Level) -> &'a EnemyKind {
        &level.catalog.enemies[self.kind].rules
    }

    /// The shape that shots hit, and that other bodies keep out of.
    pub fn target(&self, level: &Level) -> Cylinder {
        let rules = self.rules(level);
        Cylinder {
            radius: rules.radius.0,
            half_height: rules.height.0 / 2.0,
        }
    }

    /// The shape that walls stop. It is no larger than the player's, so it can follow anywhere.
    pub fn body(&self, level: &Level) -> Cylinder {
        let Cylinder {
            radius,
            half_height,
        } = self.target(level);
        Cylinder {
            radius: radius.min(level.movement.radius),
            half_height: half_height.min(level.movement.body().half_height),
        }
    }

    pub fn centre(&self, level: &Level) -> DVec3 {
        self.walker.feet + DVec3::Y * self.target(level).half_height
    }

    /// `stagger` differs from one enemy to the next, so that they do not all act in step.
    fn tick<'level>(
        &mut self,
        stagger: u64,
        level: &'level Level,
        around: &AiContext,
        output: &mut AiOutput<'_, 'level>,
    ) {
        self.look(stagger, around);
        if self.sees_player {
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
            None => walker.velocity == DVec3::ZERO && !self.is_over_a_mover(around),
        }
    }

    /// It has to find its footing there, or a mover, or an object that is removed, would leave without it.
    fn is_over_a_mover(&self, around: &AiContext) -> bool {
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

    pub fn wake(&mut self, level: &Level, events: &mut Vec<GameEvent>) {
        if self.is_present() && !self.is_awake() {
            self.activity = Activity::Chasing;
            self.reload_ticks = ticks_in(REACTION_TIME);
            events.extend(GameEvent::named_sound(
                &self.rules(level).sounds.alert,
                Some(self.centre(level)),
            ));
        }
    }

    /// Brings it into the level if it was hidden, and sets it hunting.
    pub fn summon(&mut self, level: &Level, events: &mut Vec<GameEvent>) {
        if self.activity == Activity::Absent {
            self.activity = Activity::Idle;
            events.push(GameEvent::appearance(self.centre(level)));
        }
        self.wake(level, events);
    }

    /// Takes it out of the level, unless it is dead.
    pub fn vanish(&mut self) {
        if self.is_present() {
            self.activity = Activity::Absent;
        }
    }

    pub fn suffer(&mut self, damage: i32, level: &Level, events: &mut Vec<GameEvent>) {
        let (rules, at) = (self.rules(level), Some(self.centre(level)));
        self.health = self.health.saturating_sub(damage);
        if self.health <= 0 {
            self.activity = Activity::Dead;
            return events.extend(GameEvent::named_sound(&rules.sounds.death, at));
        }
        self.wake(level, events);
        if self.steady_ticks == 0 && rules.flinch > 0.0 {
            self.activity = Activity::Flinching {
                ticks_left: ticks_in(rules.flinch),
            };
            self.steady_ticks = ticks_in(rules.flinch + STEADY_TIME);
            events.extend(GameEvent::named_sound(&rules.sounds.pain, at));
        }
    }
}
