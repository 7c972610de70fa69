//! The player's weapons: choosing one, and pulling the trigger.

use glam::DVec3;

use super::Player;
use crate::assets::Kind;
use crate::format::kinds::WeaponKind;
use crate::game::combat::shots::{Shooter, Shot};
use crate::game::command::Command;
use crate::game::event::GameEvent;
use crate::game::ticks_in;
use crate::geom::look_rotation;
use crate::level::Level;

/// Seconds before a weapon that has just been drawn can fire.
const DRAW_TIME: f64 = 0.25;
/// Seconds between the clicks of an empty weapon.
const DRY_TIME: f64 = 0.4;

impl Player {
    /// The one in hand.
    pub fn weapon<'a>(&self, level: &'a Level) -> Option<&'a Kind<WeaponKind>> {
        self.owned(level)
            .find(|weapon| weapon.name == self.inventory.weapon)
    }

    /// In the order of their slots.
    fn owned<'a>(&self, level: &'a Level) -> impl Iterator<Item = &'a Kind<WeaponKind>> {
        level
            .catalog
            .weapons
            .iter()
            .filter(|weapon| self.inventory.weapons.contains(&weapon.name))
    }

    fn has_ammo_for(&self, weapon: &WeaponKind) -> bool {
        weapon
            .ammo
            .as_ref()
            .is_none_or(|sort| self.inventory.ammo.get(sort).is_some_and(|&left| left > 0))
    }

    pub fn draw(&mut self, name: &str, events: &mut Vec<GameEvent>) {
        if self.inventory.weapon != name {
            self.inventory.weapon = name.to_owned();
            // Changing weapons does not cut a slow one's pause short.
            self.reload_ticks = self.reload_ticks.max(ticks_in(DRAW_TIME));
            events.push(GameEvent::sound("draw", None));
        }
    }

    fn chosen<'a>(&self, level: &'a Level, command: &Command) -> Option<&'a Kind<WeaponKind>> {
        let owned: Vec<_> = self.owned(level).collect();
        let held = owned
            .iter()
            .position(|weapon| weapon.name == self.inventory.weapon)?;
        // Going round from the one in hand lets several weapons share a slot.
        let after =
            |steps: isize| owned[(held as isize + steps).rem_euclid(owned.len() as isize) as usize];
        match command.weapon {
            Some(slot) => (1..=owned.len() as isize)
                .map(after)
                .find(|weapon| weapon.rules.slot == slot),
            None => Some(after(command.cycle_weapon.into())),
        }
    }

    pub fn use_weapons<'a>(
        &mut self,
        level: &'a Level,
        command: &Command,
        events: &mut Vec<GameEvent>,
    ) -> Option<Shot<'a>> {
        self.reload_ticks = self.reload_ticks.saturating_sub(1);
        if let Some(weapon) = self.chosen(level, command) {
            self.draw(&weapon.name, events);
        }
        let weapon = self
            .weapon(level)
            .filter(|_| command.fire && self.reload_ticks == 0)?;
        let rules = &weapon.rules;
        if !self.has_ammo_for(rules) {
            self.click_empty(level, events);
            return None;
        }
        if let Some(left) = rules
            .ammo
            .as_ref()
            .and_then(|sort| self.inventory.ammo.get_mut(sort))
        {
            *left -= 1;
        }
        self.reload_ticks = ticks_in(rules.attack.interval.0);
        events.push(GameEvent::Fired);
        events.extend(GameEvent::named_sound(&rules.attack.sound, None));
        let direction = look_rotation(self.yaw, self.pitch) * DVec3::NEG_Z;
        Some(Shot {
            shooter: Shooter::Player,
            from: self.eye(),
            direction,
            attack: &rules.attack,
            target: None,
            projectile: weapon.projectile(0),
        })
    }

    /// Falls back on the lowest weapon that is loaded, as the least likely to hurt its owner.
    fn click_empty(&mut self, level: &Level, events: &mut Vec<GameEvent>) {
        events.push(GameEvent::sound("dry_fire", None));
        self.reload_ticks = ticks_in(DRY_TIME);
        let loaded = self
            .owned(level)
            .find(|weapon| self.has_ammo_for(&weapon.rules));
        if let Some(weapon) = loaded {
            self.draw(&weapon.name, events);
        }
    }
}
