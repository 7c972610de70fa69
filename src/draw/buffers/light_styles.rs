//! How bright each layered light is at a moment of the game, where 1 is its own colour.

use std::f64::consts::TAU;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::draw::scene::SceneView;
use crate::format::placements::{EntityType, LightStyle};
use crate::game::is_light_on;
use crate::level::Level;

/// Changes a second. Each one is an upload, so a style does not change at every frame.
const FLICKER_RATE: f64 = 10.0;
const PATTERN_RATE: f64 = 10.0;
const PULSE_RATE: f64 = 20.0;
/// A flicker takes one of these at random.
const FLICKER_LEVELS: [f32; 8] = [1.0, 1.0, 1.0, 1.0, 0.9, 0.8, 0.55, 0.25];
/// Seconds from one peak of a pulse to the next.
const PULSE_PERIOD: f64 = 2.0;
const PULSE_LOWEST: f64 = 0.15;

/// One for each layer, in their order. Styles are steady unless flashes are known to be welcome.
pub fn brightnesses(level: &Level, scene: &SceneView) -> Vec<f32> {
    let is_animated = scene.effects.is_some_and(|effects| effects.comfort.flashes);
    let (world, seconds) = (scene.interpolation.after, scene.interpolation.seconds());
    let lights = level.entities.of(EntityType::Light);
    let brightnesses = lights.filter_map(|(id, entity)| {
        let light = entity.as_light()?;
        let layer = light.layer?;
        Some(match (is_light_on(world, id, light), is_animated) {
            (false, _) => 0.0,
            (true, true) if !light.pattern.is_empty() => patterned(&light.pattern, seconds),
            (true, false) => 1.0,
            (true, true) => styled(light.style, seconds, layer as u64),
        })
    });
    brightnesses.collect()
}

fn patterned(pattern: &[f32], seconds: f64) -> f32 {
    pattern[(seconds * PATTERN_RATE) as usize % pattern.len()]
}

/// Lights with different seeds flicker out of step.
fn styled(style: LightStyle, seconds: f64, seed: u64) -> f32 {
    match style {
        LightStyle::Steady => 1.0,
        LightStyle::Flicker => {
            let step = (seconds * FLICKER_RATE) as u64;
            let chance = xxh3_64_with_seed(&step.to_le_bytes(), seed);
            FLICKER_LEVELS[chance as usize % FLICKER_LEVELS.len()]
        }
        LightStyle::Pulse => {
            let stepped = (seconds * PULSE_RATE).floor() / PULSE_RATE;
            let wave = 0.5 + 0.5 * (TAU * stepped / PULSE_PERIOD).cos();
            (PULSE_LOWEST + (1.0 - PULSE_LOWEST) * wave) as f32
        }
    }
}
