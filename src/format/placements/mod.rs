//! The placement file: the TOML beside a level that says what stands in it.
//!
//! Lengths are metres after scaling, angles are degrees and times are seconds.

mod actors;
mod common;
pub mod edit;
mod entity_type;
mod look;
mod movement;
mod movers;
mod objects;
mod raw;
mod read;
mod rules;
pub mod schema;
mod volumes;

use glam::{DVec3, Vec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toml::Spanned;

use self::look::{Sky, SunEntry};
use super::font::shown_text;

pub use actors::{EnemyEntry, PickupEntry, PropEntry};
pub use common::{CommonEntry, CommonKeys};
pub use entity_type::EntityType;
pub use look::{Falloff, Fog, LightEntry, LightStyle};
pub use movement::{Movement, MovementEntry};
pub use movers::{MoverEntry, Opens, PathPoint, PlatformEntry};
pub use objects::{Claim, MeshObjects, TOP_LEVEL};
pub use raw::RawEntry;
pub use read::Reading;
pub use rules::{BreakableEntry, RelayEntry, SoundEntry, SwitchEntry};
pub use schema::table_schema;
pub use volumes::{
    ActsOn, Destination, ExitEntry, HazardEntry, LadderEntry, PushEntry, SecretEntry,
    TeleporterEntry, TriggerEntry,
};

/// What stands in a level, and how it is lit.
// Each entry remembers where it was written, so that a later stage can blame it.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Placements {
    /// What the screen calls the level.
    #[serde(deserialize_with = "shown_text")]
    pub title: Option<String>,
    /// The closing text, shown after an exit that has no `next`. A blank line starts a page.
    #[serde(deserialize_with = "shown_text")]
    pub ending: Option<String>,
    /// The name of a sound that plays all the time.
    pub ambience: Option<String>,
    /// The name of the music that the level begins with.
    pub music: Option<String>,
    /// Multiplies the geometry.
    pub scale: Positive,
    /// Mirrors the geometry along z, for a `.zfx` file that turns out to be right-handed.
    pub mirror: bool,
    /// Turns every polygon to face the other way, for a room that was modelled from outside.
    pub flip: bool,
    /// The least light that there is anywhere.
    #[schemars(with = "Option<[f64; 3]>")]
    pub ambient: Option<Vec3>,
    /// Lights add up as real ones do, so that two are 1.4 times as bright as one, and not twice.
    pub physical_light: bool,
    pub sun: Option<SunEntry>,
    pub sky: Sky,
    pub fog: Option<Fog>,
    pub movement: MovementEntry,
    #[schemars(with = "PlayerEntry")]
    pub player: Option<Spanned<PlayerEntry>>,
    #[schemars(with = "Vec<PropEntry>")]
    pub prop: Vec<Spanned<PropEntry>>,
    #[schemars(with = "Vec<EnemyEntry>")]
    pub enemy: Vec<Spanned<EnemyEntry>>,
    #[schemars(with = "Vec<MoverEntry>")]
    pub door: Vec<Spanned<MoverEntry>>,
    #[schemars(with = "Vec<MoverEntry>")]
    pub lift: Vec<Spanned<MoverEntry>>,
    #[schemars(with = "Vec<PickupEntry>")]
    pub pickup: Vec<Spanned<PickupEntry>>,
    #[schemars(with = "Vec<SwitchEntry>")]
    pub switch: Vec<Spanned<SwitchEntry>>,
    #[schemars(with = "Vec<TriggerEntry>")]
    pub trigger: Vec<Spanned<TriggerEntry>>,
    #[schemars(with = "Vec<HazardEntry>")]
    pub hazard: Vec<Spanned<HazardEntry>>,
    #[schemars(with = "Vec<SecretEntry>")]
    pub secret: Vec<Spanned<SecretEntry>>,
    #[schemars(with = "Vec<ExitEntry>")]
    pub exit: Vec<Spanned<ExitEntry>>,
    #[schemars(with = "Vec<PlatformEntry>")]
    pub platform: Vec<Spanned<PlatformEntry>>,
    #[schemars(with = "Vec<MoverEntry>")]
    pub button: Vec<Spanned<MoverEntry>>,
    #[schemars(with = "Vec<BreakableEntry>")]
    pub breakable: Vec<Spanned<BreakableEntry>>,
    #[schemars(with = "Vec<LadderEntry>")]
    pub ladder: Vec<Spanned<LadderEntry>>,
    #[schemars(with = "Vec<TeleporterEntry>")]
    pub teleporter: Vec<Spanned<TeleporterEntry>>,
    #[schemars(with = "Vec<PushEntry>")]
    pub push: Vec<Spanned<PushEntry>>,
    #[schemars(with = "Vec<RelayEntry>")]
    pub relay: Vec<Spanned<RelayEntry>>,
    #[schemars(with = "Vec<LightEntry>")]
    pub light: Vec<Spanned<LightEntry>>,
    #[schemars(with = "Vec<SoundEntry>")]
    pub sound: Vec<Spanned<SoundEntry>>,
    #[schemars(with = "Vec<SurfaceRule>")]
    pub surface: Vec<Spanned<SurfaceRule>>,
    /// The names of entries that were too broken to read, which are not to be missed as targets.
    #[serde(skip)]
    pub lost_names: Vec<String>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Start", transform = common::allow_object)]
pub struct PlayerEntry {
    /// The feet.
    #[schemars(with = "[f64; 3]")]
    pub at: DVec3,
    #[serde(default)]
    pub yaw: f64,
    /// The name of an object of the mesh, in place of `at`.
    #[expect(
        dead_code,
        reason = "it has become an `at` by the time that this is read"
    )]
    pub object: Option<String>,
}

/// Gives a role to the polygons whose material, texture or object has a matching name.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SurfaceRule {
    /// `*` stands for any run of characters and `?` for one. Case is ignored.
    #[serde(rename = "match")]
    pub pattern: String,
    #[serde(rename = "type")]
    pub role: Role,
    /// Each second, to a player who is in the liquid.
    #[serde(default)]
    pub damage: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Drawn and solid, as every polygon is unless a rule says otherwise.
    #[default]
    Solid,
    /// The top of a pool: drawn, but not solid.
    Liquid,
    /// Drawn, but not solid.
    Passable,
    /// Stops bodies, but not shots, and is not drawn.
    Invisible,
    /// Solid; shows the sky and lets the sun in.
    Sky,
}

/// A length or a factor, which is 1 unless given.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
pub struct Positive(pub f64);

impl Positive {
    pub fn size(sides: [Self; 3]) -> DVec3 {
        sides.map(|side| side.0).into()
    }
}

impl Default for Positive {
    fn default() -> Self {
        Self(1.0)
    }
}

impl TryFrom<f64> for Positive {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        const LEAST: f64 = 1e-5;
        if number < LEAST {
            return Err(format!(
                "expected a positive number, at least {LEAST}, found {number}"
            ));
        }
        Ok(Self(number))
    }
}

fn yes() -> bool {
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diag::Text;
    use crate::format::toml_file::read_toml;

    fn parse(text: &str) -> Result<Placements, String> {
        read_toml(&Text::decode("a.toml", text.as_bytes()))
            .map_err(|refusal| refusal.0[0].to_string())
    }

    #[test]
    fn whole_numbers_serve_as_lengths_and_defaults_fill_in() {
        let placements =
            parse("[[door]]\nat = [1, 2, 3]\nsize = [2, 3, 0.2]\nslide = [0, 3, 0]").unwrap();
        let door = placements.door[0].get_ref();
        assert_eq!((door.at.z, door.opens, door.wait), (3.0, Opens::Touch, 4.0));
        assert_eq!(placements.scale, Positive(1.0));
    }

    #[test]
    fn faults_name_their_line() {
        let cases = [
            ("\nscale = 0", "a.toml:2: expected a positive number"),
            (
                "[player]\nat = [0, nan, 0]",
                "a.toml:2: expected a number within",
            ),
            (
                "[player]\nat = [0, 0, 0]\nYaw = 3",
                "a.toml:3: unknown key `Yaw`",
            ),
            (
                "\n[[enemy]]\nat = [0, 0, 0]",
                "a.toml:2: missing key `kind`",
            ),
            (
                "[player]\nat = [1,5, 0, 2]",
                "a.toml:2: expected three numbers",
            ),
        ];
        for (text, expected) in cases {
            let message = parse(text).unwrap_err();
            assert!(message.starts_with(expected), "{message}");
        }
    }
}
