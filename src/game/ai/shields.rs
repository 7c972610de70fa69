//! What keeps harm from an enemy: a shield in front, or one all round that other entities keep up.

use glam::DVec3;

use super::Enemy;
use crate::game::world::World;
use crate::level::{EntityId, Level, ObjectProgress};

impl Enemy {
    /// `from` is where the harm comes from, if it has a direction.
    pub fn is_shielded_from(&self, from: Option<DVec3>, world: &World, level: &Level) -> bool {
        let arc = self.rules(level).shield_arc;
        from.is_some_and(|from| self.has_ahead(from, arc))
            || self.shield_sources(world, level).next().is_some()
    }

    /// The entities that now shield it all round, each with its middle.
    pub fn shield_sources(
        &self,
        world: &World,
        level: &Level,
    ) -> impl Iterator<Item = (EntityId, DVec3)> {
        let named = self.phase_links(level).into_iter();
        let named = named.flat_map(|links| &links.shielded_by);
        let others = named.filter(|&&id| id != self.id);
        others.filter_map(|&id| {
            let middle = match world.enemy(id) {
                Some(enemy) => enemy.is_present().then(|| enemy.centre(level))?,
                None => level.entities[id]
                    .bounds_at(world.objects.progress(id)?)
                    .centre(),
            };
            Some((id, middle))
        })
    }
}
