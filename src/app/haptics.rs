//! What the player feels through the gamepad: shots, wounds and explosions.

use std::time::Duration;

use crate::game::{GameEvent, World};
use crate::platform::Rumble;

/// Seconds for a motor to run down from full speed.
const FADE_TIME: f64 = 0.4;
const SHOT: Rumble = Rumble {
    low: 0.15,
    high: 0.4,
};
/// The damage that turns the motors at full speed, and the speed for a scratch.
const GRAVE_WOUND: f64 = 30.0;
const SCRATCH: f64 = 0.4;
/// How many of its radii away an explosion is felt.
const BLAST_REACH: f64 = 4.0;

#[derive(Default)]
pub struct Haptics(Rumble);

impl Haptics {
    /// Takes in the last tick's events. A weak one does not cut a strong one short.
    pub fn feel(&mut self, world: &World) {
        for event in &world.events {
            let Rumble { low, high } = match *event {
                GameEvent::Fired => SHOT,
                GameEvent::Hurt { amount, .. } => {
                    let low = (f64::from(amount) / GRAVE_WOUND).clamp(SCRATCH, 1.0);
                    Rumble {
                        low,
                        high: low / 2.0,
                    }
                }
                GameEvent::Explosion { at, radius } => {
                    let low = 1.0 - at.distance(world.player.eye()) / (radius * BLAST_REACH);
                    Rumble { low, high: 0.0 }
                }
                _ => continue,
            };
            (self.0.low, self.0.high) = (self.0.low.max(low).min(1.0), self.0.high.max(high));
        }
    }

    pub fn advance(&mut self, elapsed: Duration) {
        for speed in [&mut self.0.low, &mut self.0.high] {
            *speed = (*speed - elapsed.as_secs_f64() / FADE_TIME).max(0.0);
        }
    }

    /// `strength` is from 0 to 1.
    pub fn rumble(&self, strength: f64) -> Rumble {
        Rumble {
            low: self.0.low * strength,
            high: self.0.high * strength,
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;
    use crate::testing::{level, room};

    #[test]
    fn a_near_blast_outlasts_a_shot_and_a_far_one_is_not_felt() {
        let mut world = World::new(&level(room([0.0; 3], [4.0; 3]), ""), &Default::default());
        let eye = world.player.eye();
        let blast = |metres| GameEvent::Explosion {
            at: eye + DVec3::X * metres,
            radius: 2.0,
        };
        let mut haptics = Haptics::default();
        world.events = vec![blast(9.0)];
        haptics.feel(&world);
        assert_eq!(haptics.rumble(1.0), Rumble::default());
        world.events = vec![blast(2.0), GameEvent::Fired];
        haptics.feel(&world);
        assert_eq!(
            haptics.rumble(0.5),
            Rumble {
                low: 0.375,
                high: 0.2
            }
        );
        haptics.advance(Duration::from_millis(200));
        assert_eq!(
            haptics.rumble(1.0),
            Rumble {
                low: 0.25,
                high: 0.0
            }
        );
    }
}
