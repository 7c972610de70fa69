//! Chooses the clips of enemies and props from what happens to them, and keeps those that have died.

use std::collections::{HashMap, VecDeque};

use glam::DVec3;

use super::debris::GRAVITY;
use crate::assets::ModelId;
use crate::bsp::Sweep;
use crate::draw::scene::{ModelInstance, Playback};
use crate::format::animations::Behaviour;
use crate::game::{Activity, Enemy, TICK, World};
use crate::geom::Pose;
use crate::level::{CollisionWorld, EntityId, Level};

/// Beyond this many, the oldest go.
const MOST_CORPSES: usize = 48;
/// Metres a second. Any slower, and an enemy is standing.
const WALKING: f64 = 0.2;
/// A walk plays no more than this many times faster than it was made.
const FASTEST_PACE: f64 = 2.0;

#[derive(Default)]
pub struct Actors {
    /// What is not here idles, in time with the world's clock.
    playing: HashMap<EntityId, Playback>,
    corpses: VecDeque<Corpse>,
}

/// What stays of a thing that has a clip for its death, in place of debris.
struct Corpse {
    model: ModelId,
    pose: Pose,
    playback: Playback,
    /// Metres that it fell in the latest tick.
    drop: f64,
}

/// How an entity plays if nothing has happened to it. `None` if its kind has no animations.
pub fn idling(id: EntityId, level: &Level, seconds: f64) -> Option<Playback> {
    /// Seconds. It keeps a row of enemies out of step.
    const STAGGER: f64 = 0.37;
    let entity = &level.entities[id];
    let head_start = entity
        .as_enemy()
        .map_or(0.0, |_| id.index() as f64 * STAGGER);
    Some(Playback::idle(
        *entity.clips(&level.catalog)?,
        seconds + head_start,
    ))
}

impl Actors {
    pub fn playback(&self, id: EntityId) -> Option<Playback> {
        self.playing.get(&id).copied()
    }

    fn playback_mut(
        &mut self,
        id: EntityId,
        level: &Level,
        before: &World,
    ) -> Option<&mut Playback> {
        let idle = idling(id, level, before.ticks as f64 * TICK)?;
        Some(self.playing.entry(id).or_insert(idle))
    }

    pub fn tick(&mut self, level: &Level, before: &World, world: &World) {
        for enemy in world.enemies.iter().filter(|enemy| enemy.is_present()) {
            if let Some(playback) = self.playback_mut(enemy.id, level, before) {
                tick_enemy(playback, enemy, level);
            }
        }
        for (&id, taken) in &world.objects.damage {
            if !world.objects.broken.contains(&id)
                && let Some(playback) = self.playback_mut(id, level, before)
            {
                if before.objects.damage.get(&id) != Some(taken) {
                    playback.start(Behaviour::Pain);
                } else if !playback.is_busy() {
                    playback.keep_to(Behaviour::Idle);
                }
                playback.tick(1.0);
            }
        }
        let collision = world.objects.collision(level);
        for corpse in &mut self.corpses {
            corpse.playback.tick(1.0);
            corpse.fall(&collision);
        }
        let bottom = level.tree().bounds().min.y - 1.0;
        self.corpses.retain(|corpse| corpse.pose.at.y > bottom);
    }

    /// Plays the entity's death, and says whether it has a clip for that.
    pub fn die(
        &mut self,
        id: EntityId,
        model: ModelId,
        pose: Pose,
        level: &Level,
        world: &World,
    ) -> bool {
        let idle = || idling(id, level, world.ticks as f64 * TICK);
        let playback = self.playing.remove(&id).or_else(idle);
        let Some(mut playback) = playback.filter(|playback| playback.has(Behaviour::Death)) else {
            return false;
        };
        playback.start(Behaviour::Death);
        playback.tick(1.0);
        self.corpses.push_back(Corpse {
            model,
            pose,
            playback,
            drop: 0.0,
        });
        self.corpses
            .drain(..self.corpses.len().saturating_sub(MOST_CORPSES));
        true
    }

    /// Each with how it plays.
    pub fn corpses(
        &self,
        level: &Level,
        fraction: f64,
    ) -> impl Iterator<Item = (ModelInstance, Playback)> {
        self.corpses.iter().map(move |corpse| {
            let pose = corpse.pose.moved(DVec3::Y * corpse.drop * (1.0 - fraction));
            (
                ModelInstance::loose(corpse.model, pose, level),
                corpse.playback,
            )
        })
    }
}

fn tick_enemy(playback: &mut Playback, enemy: &Enemy, level: &Level) {
    let speed = enemy.walker.velocity.with_y(0.0).length();
    match enemy.activity {
        Activity::Flinching { .. } => playback.keep_to(Behaviour::Pain),
        Activity::Signalling { .. } | Activity::Attacking { .. } => {
            playback.keep_to(Behaviour::Attack)
        }
        // Walking cuts an attack's last moments short, since feet should not slide.
        _ if speed > WALKING && enemy.activity != Activity::Idle => {
            playback.keep_to(Behaviour::Walk)
        }
        _ if playback.is_busy() => {}
        _ => playback.keep_to(Behaviour::Idle),
    }
    let full_speed = level.catalog.enemies[enemy.kind].rules.speed.max(WALKING);
    playback.tick((speed / full_speed).min(FASTEST_PACE));
}

impl Corpse {
    /// It looks for the floor from a little above itself, so that a rising lift carries it.
    fn fall(&mut self, collision: &CollisionWorld) {
        /// Metres.
        const REACH: f64 = 0.25;
        let at = &mut self.pose.at;
        let lowest = *at - DVec3::Y * (self.drop.max(0.0) + GRAVITY * TICK * TICK);
        let path = Sweep::ray(*at + DVec3::Y * REACH, lowest);
        let reached = path.at(collision.trace(&path).map_or(1.0, |floor| floor.fraction));
        self.drop = at.y - reached.y;
        *at = reached;
    }
}
