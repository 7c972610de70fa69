//! The level's settings, from `worldspawn`: its title, its sun, its least light and its fog.

use glam::DVec3;
use toml::{Table, Value};

use super::lamps::{aim, color, light_of};
use crate::format::mesh::map::entities::entry::{positive, triple};
use crate::format::mesh::map::entities::rules::{Meaning, QuakeRules};
use crate::format::mesh::map::entities::thing::{MapThing, direction};
use crate::format::mesh::map::entities::wiring::Wiring;

/// So that no corner is quite black.
const LEAST_AMBIENT: DVec3 = DVec3::splat(0.04);

/// Those that the map's keys give.
pub fn settings(world: &MapThing, things: &[MapThing], wiring: &Wiring) -> Table {
    let lamps = things
        .iter()
        .filter(|thing| *thing.meaning == Meaning::Lamp);
    let lamp_for = |key: &str| lamps.clone().find(|lamp| lamp.positive(key).is_some());
    let sky = sky_color(world, lamp_for("_sunlight2"));
    let settings = [
        ("title", world.message().map(Value::from)),
        ("ambient", ambient(world).map(triple)),
        ("sun", sun(world, lamp_for("_sun"), wiring)),
        ("sky", sky.map(|color| table([("color", triple(color))]))),
        ("fog", fog(world)),
    ];
    let given = settings.into_iter();
    given
        .filter_map(|(key, value)| Some((key.into(), value?)))
        .collect()
}

/// Where a map that was made for Quake expects something other than the game's own defaults. One
/// with no lamps keeps the usual light.
pub fn defaults(things: &[MapThing], rules: &QuakeRules) -> Table {
    let mut defaults = Table::new();
    defaults.insert("movement".into(), rules.movement.clone().into());
    if things.iter().any(|thing| *thing.meaning == Meaning::Lamp) {
        defaults.insert("ambient".into(), triple(LEAST_AMBIENT));
        defaults.insert("sky".into(), table([("color", triple(DVec3::ZERO))]));
    }
    defaults
}

fn table<const N: usize>(pairs: [(&str, Value); N]) -> Value {
    Value::Table(
        pairs
            .map(|(key, value)| (key.to_owned(), value))
            .into_iter()
            .collect(),
    )
}

fn ambient(world: &MapThing) -> Option<DVec3> {
    let light = world.positive("_minlight").or(world.positive("light"))?;
    Some(color(world, &["_minlight_color", "_mincolor"], light).max(LEAST_AMBIENT))
}

fn sun(world: &MapThing, lamp: Option<&MapThing>, wiring: &Wiring) -> Option<Value> {
    let (shines, color) = match world.positive("_sunlight").or(world.positive("_sun_light")) {
        Some(light) => {
            let keys = ["_sunlight_mangle", "_sun_mangle", "_sun_angle"];
            let angles = keys.iter().find_map(|key| world.entity.vector(key));
            let shines = angles.map(|angles| direction(angles.x, angles.y));
            (
                shines,
                color(world, &["_sunlight_color", "_sun_color"], light),
            )
        }
        None => (
            aim(lamp?, wiring),
            color(lamp?, &["_color"], light_of(lamp?)),
        ),
    };
    let shines = shines.unwrap_or(DVec3::NEG_Y);
    Some(table([
        ("yaw", libm::atan2(shines.x, shines.z).to_degrees().into()),
        (
            "pitch",
            libm::asin(-shines.y.clamp(-1.0, 1.0)).to_degrees().into(),
        ),
        ("color", triple(color)),
    ]))
}

fn sky_color(world: &MapThing, lamp: Option<&MapThing>) -> Option<DVec3> {
    let keys = ["_sunlight2_color", "_sunlight_color2"];
    let worlds = world
        .positive("_sunlight2")
        .map(|light| color(world, &keys, light));
    worlds.or(lamp.map(|lamp| color(lamp, &["_color"], light_of(lamp))))
}

/// `fog` is a density, and then perhaps a colour.
fn fog(world: &MapThing) -> Option<Value> {
    /// Metres at which fog of density 1 hides all but a fiftieth.
    const DEPTH: f64 = 4.0;
    const GREY: DVec3 = DVec3::splat(0.3);
    let words = world.word("fog").or(world.word("_fog"))?.split_whitespace();
    let numbers =
        words.map_while(|word| word.parse().ok().filter(|number: &f64| number.is_finite()));
    let (density, color) = match Vec::from_iter(numbers)[..] {
        [density, red, green, blue, ..] => (density, DVec3::new(red, green, blue)),
        [density, ..] => (density, GREY),
        [] => return None,
    };
    (density > 0.0).then(|| {
        let color = triple(color.clamp(DVec3::ZERO, DVec3::ONE));
        table([("color", color), ("distance", positive(DEPTH / density))])
    })
}
