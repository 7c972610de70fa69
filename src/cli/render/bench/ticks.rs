//! `deadleaf bench --ticks`

use std::time::Instant;

use clap::{Args, value_parser};
use glam::DVec2;
use serde::Serialize;

use crate::cli::output;
use crate::diag::Diagnostic;
use crate::format::Difficulties;
use crate::game::{Command, Setup, World};
use crate::level::{Class, CollisionWorld, Entity, Level, places_to_stand};
use crate::platform::show_progress;

/// Degrees a tick. The player walks in circles, so that routes are always being found afresh.
const TURN: f64 = 1.0;
/// More than a crowd can take away in one tick.
const HEALTH: i32 = 1_000_000;

#[derive(Args)]
pub struct Simulation {
    /// Time this many ticks of the simulation instead of drawing
    #[arg(long, value_name = "N", conflicts_with = "views", value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub ticks: Option<u32>,
    /// Replace the level's enemies with this many of the same kinds, spread over its floors
    #[arg(long, value_name = "N", requires = "ticks")]
    crowd: Option<u16>,
    /// Start with every enemy hunting
    #[arg(long, requires = "ticks")]
    awake: bool,
}

#[derive(Serialize)]
struct TickTimes {
    tick_ms: f64,
    tick_ms_p99: f64,
    tick_ms_worst: f64,
    enemies: usize,
    /// At the last tick.
    awake: usize,
}

impl Simulation {
    pub fn run(&self, mut level: Level, ticks: u32, as_json: bool) -> Result<(), Diagnostic> {
        if let Some(count) = self.crowd {
            let enemies = crowd(&level, count.into())?;
            level.entities.replace_enemies(enemies);
        }
        let mut world = World::new(&level, &Setup::default());
        if self.awake {
            world.wake_enemies(&level);
        }
        let times = show_progress("timing", |progress| {
            progress.begin(ticks as usize);
            let counted = (0..ticks).inspect(|_| _ = progress.step());
            counted.map(|_| time_tick(&mut world, &level)).collect()
        });
        let figures = TickTimes::new(times, &world);
        if as_json {
            output::json(&figures)
        } else {
            output::line(&figures.to_text())
        }
    }
}

fn crowd(level: &Level, count: usize) -> Result<Vec<Entity>, Diagnostic> {
    let originals = level.entities.placed_enemies().map(|(_, enemy)| enemy);
    if originals.clone().next().is_none() {
        return Err(Diagnostic::in_file(
            &level.name,
            "--crowd copies the level's enemies, and it has none: place one of each kind wanted",
        ));
    }
    let places = places_to_stand(&CollisionWorld::at_rest(level), count);
    let copy = |(feet, original): (_, &Entity)| {
        let mut entity = original.clone();
        entity.pose.at = feet;
        if let Class::Enemy(spawn) = &mut entity.class {
            (entity.is_hidden, entity.difficulties) = (false, Difficulties::default());
            spawn.patrol.clear();
        }
        entity
    };
    // In a small level, some have to share a place.
    let places = places.into_iter().cycle().take(count);
    Ok(places.zip(originals.cycle()).map(copy).collect())
}

/// Milliseconds.
fn time_tick(world: &mut World, level: &Level) -> f64 {
    world.player.inventory.health = HEALTH;

    let command = Command {
        movement: DVec2::Y,
        yaw: Some(world.player.yaw + TURN),
        ..Command::default()
    };
    let start = Instant::now();
    world.tick(level, &command);
    start.elapsed().as_secs_f64() * 1e3
}

impl TickTimes {
    fn new(mut times: Vec<f64>, world: &World) -> Self {
        times.sort_by(f64::total_cmp);
        let enemies = || world.enemies.iter();
        Self {
            tick_ms: times.iter().sum::<f64>() / times.len() as f64,
            tick_ms_p99: times[(times.len() * 99).div_ceil(100) - 1],
            tick_ms_worst: times[times.len() - 1],
            enemies: enemies().filter(|enemy| enemy.is_present()).count(),
            awake: enemies().filter(|enemy| enemy.is_awake()).count(),
        }
    }

    fn to_text(&self) -> String {
        format!(
            "tick     {:.3} ms, 99th percentile {:.3}, worst {:.3}\nenemies  {}, of which {} ended awake",
            self.tick_ms, self.tick_ms_p99, self.tick_ms_worst, self.enemies, self.awake
        )
    }
}
