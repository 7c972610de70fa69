//! Turns the uneven time between frames into whole ticks.

use std::time::Duration;

use crate::game::TICK;

/// Seconds. After a longer stall the game carries on from where it was, and does not race to catch up.
const LONGEST_FRAME: f64 = 0.25;

#[derive(Default)]
pub struct Clock {
    /// Seconds that have passed and are not yet simulated: always less than a tick.
    owed: f64,
    /// Seconds that have been counted.
    counted: f64,
}

impl Clock {
    /// How many ticks are due.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        let seconds = elapsed.as_secs_f64().min(LONGEST_FRAME);
        self.counted += seconds;
        self.owed += seconds;
        let ticks = (self.owed / TICK).floor();
        self.owed -= ticks * TICK;
        ticks as u32
    }

    pub fn seconds(&self) -> f64 {
        self.counted
    }

    /// How far it is from the last tick to the next, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        self.owed / TICK
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_frame_rate_does_not_change_the_pace() {
        for rate in [30, 47, 60, 144, 240] {
            let mut clock = Clock::default();
            let ticks: u32 = (0..rate * 10)
                .map(|_| clock.advance(Duration::from_secs(1) / rate))
                .sum();
            assert!(
                (f64::from(ticks) + clock.fraction() - 600.0).abs() < 1e-3,
                "{rate}"
            );
        }
    }
}
