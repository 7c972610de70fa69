//! Synthesises `assets/sounds/`.
//!
//! `wave` and `voices` are the kit; the other modules use it.

mod foes;
mod machines;
mod player;
mod station;
mod voices;
pub mod wave;
mod weapons;

use std::{error::Error, fs, path::Path};

use hound::{SampleFormat, WavSpec, WavWriter};

use wave::{RATE, Wave};

/// A file's name, its peak out of 1, and the function that makes it. The peaks are the game's mix.
type Sound = (&'static str, f32, fn() -> Wave);

const EFFECTS: &[Sound] = &[
    ("nailer", 0.7, weapons::nailer),
    ("scatter", 0.9, weapons::scatter),
    ("launcher", 0.85, weapons::launcher),
    ("explosion", 0.95, weapons::explosion),
    ("ricochet", 0.45, weapons::ricochet),
    ("hit", 0.5, weapons::hit),
    ("dry_fire", 0.45, weapons::dry_fire),
    ("draw", 0.4, weapons::draw),
    ("break", 0.8, weapons::breakage),
    ("step", 0.25, player::step),
    ("jump", 0.3, player::jump),
    ("land", 0.45, player::land),
    ("splash", 0.55, player::splash),
    ("hurt", 0.7, player::hurt),
    ("death", 0.85, player::death),
    ("pickup", 0.55, player::pickup),
    ("pickup_health", 0.5, player::pickup_health),
    ("pickup_key", 0.55, player::pickup_key),
    ("secret", 0.55, player::secret),
    ("menu_move", 0.3, player::menu_move),
    ("menu_select", 0.4, player::menu_select),
    ("door_open", 0.65, station::door_open),
    ("door_close", 0.7, station::door_close),
    ("locked", 0.55, station::locked),
    ("lift", 0.65, station::lift),
    ("door_swing", 0.6, station::door_swing),
    ("climb", 0.3, station::climb),
    ("push", 0.7, station::push),
    ("teleport", 0.6, station::teleport),
    ("switch", 0.65, station::switch),
    ("grunt_alert", 0.65, machines::grunt_alert),
    ("grunt_signal", 0.65, machines::grunt_signal),
    ("grunt_attack", 0.75, machines::grunt_attack),
    ("mower_alert", 0.65, machines::mower_alert),
    ("mower_signal", 0.6, machines::mower_signal),
    ("mower_attack", 0.7, machines::mower_attack),
    ("wasp_alert", 0.65, machines::wasp_alert),
    ("wasp_signal", 0.6, machines::wasp_signal),
    ("wasp_attack", 0.65, machines::wasp_attack),
    ("machine_pain", 0.6, machines::pain),
    ("machine_death", 0.9, machines::death),
];

const LOOPS: &[Sound] = &[
    ("wind", 0.3, station::wind),
    ("hum", 0.16, station::hum),
    ("drip", 0.3, station::drip),
    ("gears", 0.4, station::gears),
    ("water", 0.3, station::water),
];

pub fn make(root: &Path) -> Result<(), Box<dyn Error>> {
    /// Hertz. Anything lower only takes up headroom.
    const LOWEST: f32 = 25.0;
    let folder = root.join("assets/sounds");
    fs::create_dir_all(&folder)?;
    for &(name, peak, make) in EFFECTS.iter().chain(foes::ALL) {
        let wave = make().above(&[LOWEST]).trimmed();
        save(wave.peaking_at(peak), &folder, name)?;
    }
    for &(name, peak, make) in LOOPS {
        save(make().peaking_at(peak), &folder, name)?;
    }
    Ok(())
}

fn save(wave: Wave, folder: &Path, name: &str) -> hound::Result<()> {
    let layout = WavSpec {
        channels: 1,
        sample_rate: RATE,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    let mut writer = WavWriter::create(folder.join(name).with_extension("wav"), layout)?;
    for sample in wave.0 {
        writer.write_sample((sample * f32::from(i16::MAX)).round() as i16)?;
    }
    writer.finalize()
}
