//! An attack: a warning, a moment with the aim fixed in which to dodge, and then the blow.

use glam::DVec3;

use super::{Activity, AiContext, AiOutput, Enemy};

use crate::format::Difficulty;
use crate::format::kinds::{Attack, AttackStyle, EnemyAttack};
use crate::game::combat::shots::{Shooter, Shot};
use crate::game::event::GameEvent;
use crate::game::ticks_in;
use crate::geom::{forward, horizontal_distance, yaw_rotation};
use crate::level::Level;

/// Seconds before the blow from which the aim no longer follows the quarry.
const DODGE_TIME: f64 = 0.15;
/// Seconds until it may attack again, after its aiming beam has lost the quarry.
const SEARCH_TIME: f64 = 0.4;
/// Metres between two bodies at which a lunge lands.
const LUNGE_REACH: f64 = 0.3;
/// Metres. It sends no wave at a quarry that is further than this above or below it.
const SAME_FLOOR: f64 = 1.5;

impl Enemy {
    /// The attack that it is making, or last made.
    pub fn current_attack<'a>(&self, level: &'a Level) -> EnemyAttack<'a> {
        self.rules(level).attack(self.attack)
    }

    /// Begins the next attack in turn that it can use, if it is ready for one.
    pub fn consider_attack(&mut self, around: &AiContext, events: &mut Vec<GameEvent>) {
        let level = around.collision.level;
        if self.reload_ticks > 0 || !around.quarry.is_fair_game {
            return;
        }
        let rules = self.rules(level);
        let names = self.phase(level).map_or(&[][..], |phase| &phase.attacks);
        let count = match names {
            [] => rules.attacks().count(),
            _ => names.len(),
        };
        let number_at = |turn: usize| match names.get(turn) {
            Some(wanted) => rules.attacks().position(|(name, _)| name == wanted),
            None => Some(turn),
        };
        let first = self.turn % count;
        let turns = (first..count).chain(0..first);
        let mut choices = turns.filter_map(|turn| Some((turn, number_at(turn)?)));
        let is_usable =
            |&(_, number): &(usize, usize)| self.can_use(rules.attack(number).rules, around);
        let Some((turn, number)) = choices.find(is_usable) else {
            return;
        };
        (self.turn, self.attack) = ((turn + 1) % count, number);
        let attack = rules.attack(number);
        self.activity = Activity::Signalling {
            ticks_left: ticks_in(attack.signal),
        };
        self.aim = self.mark(attack.rules, around);
        let at = Some(self.centre(level));
        events.extend(attack.signal_sound.map(|name| GameEvent::sound(name, at)));
    }

    /// Neither a wave nor a summons needs the quarry to be in sight.
    fn can_use(&self, attack: &Attack, around: &AiContext) -> bool {
        let quarry = &around.quarry;
        let distance = self.centre(around.collision.level).distance(quarry.centre);
        let is_feasible = match (&attack.summon, attack.wave) {
            (Some(summon), _) => self.may_summon(summon, around),
            (_, Some(_)) => (quarry.feet.y - self.walker.feet.y).abs() < SAME_FLOOR,
            _ => self.sees_quarry && !self.is_shot_blocked,
        };
        is_feasible
            && (attack.least_range.unwrap_or(0.0)..=attack.range.0).contains(&distance)
            && self.can_aim(attack, around)
    }

    fn can_aim(&self, attack: &Attack, around: &AiContext) -> bool {
        attack
            .arc
            .is_none_or(|arc| self.has_ahead(around.quarry.feet, arc))
    }

    /// The point to aim at.
    fn mark(&self, attack: &Attack, around: &AiContext) -> DVec3 {
        let quarry = &around.quarry;
        let point = if attack.is_lobbed() {
            quarry.feet
        } else {
            quarry.chest
        };
        let Some((lead, projectile)) = attack.lead.zip(attack.projectile.as_ref()) else {
            return point;
        };
        let flight = horizontal_distance(self.walker.feet, point) / projectile.speed.0;
        point + quarry.velocity * (DODGE_TIME + flight) * lead
    }

    /// This and `attack` return the velocity that the enemy wants.
    pub fn signal(&mut self, ticks_left: u32, around: &AiContext) -> DVec3 {
        let level = around.collision.level;
        let attack = self.current_attack(level);
        let has_beam = attack.rules.aiming_beam.is_some();
        if has_beam && (!self.sees_quarry || self.is_shot_blocked) {
            self.activity = Activity::Chasing;
            self.reload_ticks = ticks_in(SEARCH_TIME);
            return DVec3::ZERO;
        }
        if (has_beam || ticks_left > ticks_in(DODGE_TIME)) && self.can_aim(attack.rules, around) {
            self.aim = self.mark(attack.rules, around);
        }
        self.turn_towards(self.aim, self.rules(level));
        let attack_ticks = match attack.style {
            AttackStyle::Lunge { speed } => ticks_in(attack.rules.range.0 / speed),
            AttackStyle::Shoot { burst, gap } => {
                u32::from(burst.saturating_sub(1)).saturating_mul(gap_ticks(gap))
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
        let attack = self.current_attack(level);
        let (has_landed, velocity) = match attack.style {
            AttackStyle::Lunge { speed } => {
                let facing = forward(self.yaw);
                (self.land_lunge(level, around, output), facing * speed)
            }
            AttackStyle::Shoot { gap, .. } => {
                if ticks_left.is_multiple_of(gap_ticks(gap)) {
                    self.fire_gun(level, around, output);
                }
                (false, DVec3::ZERO)
            }
        };
        if has_landed || ticks_left == 0 {
            self.activity = Activity::Chasing;
            self.reload_ticks = ticks_in(attack.rules.interval.0 * patience(around.difficulty));
            return DVec3::ZERO;
        }
        self.activity = Activity::Attacking {
            ticks_left: ticks_left - 1,
        };

        // A lunge is at full speed from the start, or it would fall short.
        self.walker.velocity = velocity.with_y(self.walker.velocity.y);
        velocity
    }

    /// Strikes the quarry if it is within reach, and says whether it did.
    fn land_lunge<'level>(
        &self,
        level: &'level Level,
        around: &AiContext,
        output: &mut AiOutput<'_, 'level>,
    ) -> bool {
        let (centre, quarry) = (self.centre(level), &around.quarry);
        let gap =
            horizontal_distance(centre, quarry.centre) - self.rules(level).radius.0 - quarry.radius;
        let lands = gap <= LUNGE_REACH && self.can_aim(self.current_attack(level).rules, around);
        if lands {
            self.deliver(centre, quarry.centre, level, output);
        }
        lands
    }

    /// A gun that pokes through a wall or a door does not fire from the far side of it.
    fn muzzle(&self, attack: &EnemyAttack, around: &AiContext) -> DVec3 {
        let centre = self.centre(around.collision.level);
        let muzzle = self.walker.feet + yaw_rotation(self.yaw) * attack.muzzle;
        around
            .collision
            .trace_shot(centre, muzzle)
            .map_or(muzzle, |_| centre)
    }

    /// Whether the attack that it is aiming, or else its first, could reach the quarry from here.
    pub fn has_line_of_fire(&self, around: &AiContext) -> bool {
        let level = around.collision.level;
        let attack = match self.activity {
            Activity::Signalling { .. } => self.current_attack(level),
            _ => self.rules(level).attack(0),
        };
        let (from, to) = match attack.style {
            AttackStyle::Lunge { .. } => (self.centre(level), around.quarry.centre),
            AttackStyle::Shoot { .. } => (self.muzzle(&attack, around), around.quarry.chest),
        };
        around.collision.trace_shot(from, to).is_none()
    }

    fn fire_gun<'level>(
        &self,
        level: &'level Level,
        around: &AiContext,
        output: &mut AiOutput<'_, 'level>,
    ) {
        let attack = self.current_attack(level);
        let from = self.muzzle(&attack, around);
        output.events.push(GameEvent::EnemyFired { at: from });
        let is_following = attack.rules.aiming_beam.is_some() && self.can_aim(attack.rules, around);
        let at = if is_following {
            self.mark(attack.rules, around)
        } else {
            self.aim
        };
        self.deliver(from, at, level, output);
    }

    fn deliver<'level>(
        &self,
        from: DVec3,
        at: DVec3,
        level: &'level Level,
        output: &mut AiOutput<'_, 'level>,
    ) {
        let attack = self.current_attack(level).rules;
        output
            .events
            .extend(GameEvent::named_sound(&attack.sound, Some(from)));
        match (&attack.summon, attack.wave) {
            (Some(summon), _) => output.summons.push((self.id, summon)),
            (_, Some(wave)) => {
                let ground = from.with_y(self.walker.feet.y);
                output.areas.start_wave(ground, wave, attack);
            }
            _ => output.shots.push(Shot {
                shooter: Shooter::Enemy(self.id),
                from,
                direction: (at - from).normalize_or(DVec3::Y),
                target: Some(at),
                attack,
                projectile: level.catalog.enemies[self.kind].projectile(self.attack),
            }),
        }
    }
}

/// From one shot of a burst to the next.
fn gap_ticks(seconds: f64) -> u32 {
    ticks_in(seconds).max(1)
}

/// Multiplies the pause between attacks.
fn patience(difficulty: Difficulty) -> f64 {
    match difficulty {
        Difficulty::Easy => 1.5,
        Difficulty::Normal => 1.0,
        Difficulty::Hard => 0.7,
    }
}
