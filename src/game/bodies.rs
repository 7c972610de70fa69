//! The player and the enemies alike, for the mechanisms that move any body.

use super::ai::find_enemy;
use super::combat::damage::Victim;
use super::event::GameEvent;
use super::physics::Walker;
use super::world::World;
use crate::bsp::Cylinder;
use crate::geom::Bounds;
use crate::level::Level;

#[derive(Clone, Copy)]
pub struct Body {
    pub who: Victim,
    pub walker: Walker,
    /// The one that walls stop.
    pub shape: Cylinder,
}

impl Body {
    pub fn bounds(&self) -> Bounds {
        self.shape.bounds_over(self.walker.feet)
    }
}

impl World {
    /// Those that are there to be touched, which a player in flight is not.
    pub(super) fn bodies(&self, level: &Level) -> impl Iterator<Item = Body> {
        let player = (!self.player.flying).then(|| Body {
            who: Victim::Player,
            walker: self.player.walker,
            shape: self.player.body(),
        });
        let enemies = self.enemies.iter().filter(|enemy| enemy.is_present());
        let enemies = enemies.map(|enemy| Body {
            who: Victim::Enemy(enemy.id),
            walker: enemy.walker,
            shape: enemy.body(level),
        });
        player.into_iter().chain(enemies)
    }

    /// Degrees.
    pub(super) fn yaw_of(&mut self, who: Victim) -> f64 {
        self.placement_of(who).map_or(0.0, |(_, yaw)| *yaw)
    }

    /// Gives a body a new place, and turns it by `degrees`.
    pub(super) fn put_body(&mut self, who: Victim, to: Walker, degrees: f64) {
        if let Some((walker, yaw)) = self.placement_of(who) {
            *walker = to;
            *yaw += degrees;
        }
        if who == Victim::Player && degrees != 0.0 {
            self.events.push(GameEvent::Turned { degrees });
        }
    }

    fn placement_of(&mut self, who: Victim) -> Option<(&mut Walker, &mut f64)> {
        match who {
            Victim::Player => Some((&mut self.player.walker, &mut self.player.yaw)),
            Victim::Enemy(id) => {
                let enemy = find_enemy(&mut self.enemies, id)?;
                Some((&mut enemy.walker, &mut enemy.yaw))
            }
            Victim::Object(_) => None,
        }
    }
}
