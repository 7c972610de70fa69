//! An attack: a warning, a moment with the aim fixed in which to dodge, and then the blow.

use glam::DVec3;

use super::{Activity, AiContext, AiOutput, Enemy};

use crate::format::Difficulty;
use crate::format::kinds::AttackStyle;
use crate::game::combat::shots::{Shooter, Shot};
use crate::game::event::GameEvent;
use crate::game::ticks_in;
use crate::geom::yaw_rotation;
use crate::level::Level;

/// Seconds before the blow from which the aim no longer follows the player.
const DODGE_TIME: f64 = 0.15;
/// Seconds between the shots of a burst.
const BURST_GAP: f64 = 0.15;
/// Metres between two bodies at which a lunge lands.
const LUNGE_REACH: f64 = 0.3;
/// Metres above the player's middle.
const CHEST: f64 = 0.3;

impl Enemy {
    pub fn consider_attack(&mut self, around: &AiContext, events: &mut Vec<GameEvent>) {
        let level = around.collision.level;
        let (rules, centre) = (self.rules(level), self.centre(level));
        if self.sees_player
            && !self.is_shot_blocked
            && self.reload_ticks == 0
            && centre.distance(around.player.centre()) <= rules.attack.range.0
        {
            self.activity = Activity::Signalling {
                ticks_left: ticks_in(rules.signal),
            };
            self.aim = chest(around);
            events.extend(GameEvent::named_sound(&rules.sounds.signal, Some(centre)));
        }
    }

    /// This and `attack` return the velocity that the enemy wants.
    pub fn signal(&mut self, ticks_left: u32, around: &AiContext) -> DVec3 {
        let rules = self.rules(around.collision.level);
        if ticks_left > ticks_in(DODGE_TIME) {
            self.aim = chest(around);
        }
        self.turn_towards(self.aim, rules);
        let attack_ticks = match rules.attack_style() {
            AttackStyle::Lunge { speed } => ticks_in(rules.attack.range.0 / speed),
            AttackStyle::Shoot { burst } => {
                u32::from(burst.saturating_sub(1)) * ticks_in(BURST_GAP)
            }
        };
        self.activity = match ticks_left.checked_sub(1) {
            Some(ticks_left) => Activity::Signalling { ticks_left },
            None => Activity::Attacking {
                ticks_left: attack_ticks,
            },
        };
        DVec3::ZERO
    }

    pub fn attack<'level>(
        &mut self,
        ticks_left: u32,
        level: &'level Level,
        around: &AiContext,
        output: &mut AiOutput<'_, 'level>,
    ) -> DVec3 {
        let rules = self.rules(level);
        let (has_landed, velocity) = match rules.attack_style() {
            AttackStyle::Lunge { speed } => {
                let facing = yaw_rotation(self.yaw) * DVec3::NEG_Z;
                (self.land_lunge(level, around, output), facing * speed)
            }
            AttackStyle::Shoot { .. } => {
                if ticks_left.is_multiple_of(ticks_in(BURST_GAP)) {
                    self.fire_gun(level, around, output);
                }
                (false, DVec3::ZERO)
            }
        };
        if has_landed || ticks_left == 0 {
            self.activity = Activity::Chasing;
            self.reload_ticks = ticks_in(rules.attack.interval.0 * patience(around.difficulty));
            return DVec3::ZERO;
        }
        self.activity = Activity::Attacking {
            ticks_left: ticks_left - 1,
        };

        // A lunge is at full speed from the start, or it would fall short.
        self.walker.velocity = velocity.with_y(self.walker.velocity.y);
        velocity
    }

    /// Strikes the player if they are within reach, and says whether it did.
    fn land_lunge<'level>(
        &self,
        level: &'level Level,
        around: &AiContext,
        output: &mut AiOutput<'_, 'level>,
    ) -> bool {
        let (centre, target) = (self.centre(level), around.player.centre());
        let gap = (target - centre).with_y(0.0).length()
            - self.rules(level).radius.0
            - level.movement.radius;
        if gap <= LUNGE_REACH {
            self.shoot(centre, target, level, output);
        }
        gap <= LUNGE_REACH
    }

    /// A gun that pokes through a wall or a door does not fire from the far side of it.
    fn muzzle(&self, around: &AiContext) -> DVec3 {
        let level = around.collision.level;
        let centre = self.centre(level);
        let muzzle = self.walker.feet + yaw_rotation(self.yaw) * self.rules(level).muzzle;
        around
            .collision
            .trace_shot(centre, muzzle)
            .map_or(muzzle, |_| centre)
    }

    /// Whether its attack, from where it stands, could reach the player.
    pub fn has_line_of_fire(&self, around: &AiContext) -> bool {
        let level = around.collision.level;
        let (from, to) = match self.rules(level).attack_style() {
            AttackStyle::Lunge { .. } => (self.centre(level), around.player.centre()),
            AttackStyle::Shoot { .. } => (self.muzzle(around), chest(around)),
        };
        around.collision.trace_shot(from, to).is_none()
    }

    fn fire_gun<'level>(
        &self,
        level: &'level Level,
        around: &AiContext,
        output: &mut AiOutput<'_, 'level>,
    ) {
        let from = self.muzzle(around);
        output.events.push(GameEvent::EnemyFired { at: from });
        self.shoot(from, self.aim, level, output);
    }

    fn shoot<'level>(
        &self,
        from: DVec3,
        at: DVec3,
        level: &'level Level,
        output: &mut AiOutput<'_, 'level>,
    ) {
        let kind = &level.catalog.enemies[self.kind];
        let direction = (at - from).normalize_or(DVec3::Y);
        output
            .events
            .extend(GameEvent::named_sound(&kind.rules.attack.sound, Some(from)));
        output.shots.push(Shot {
            shooter: Shooter::Enemy,
            from,
            direction,
            attack: &kind.rules.attack,
            projectile: kind.projectile,
        });
    }
}

fn chest(around: &AiContext) -> DVec3 {
    around.player.centre() + DVec3::Y * CHEST
}

/// Multiplies the pause between attacks.
fn patience(difficulty: Difficulty) -> f64 {
    match difficulty {
        Difficulty::Easy => 1.5,
        Difficulty::Normal => 1.0,
        Difficulty::Hard => 0.7,
    }
}
