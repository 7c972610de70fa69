//! The `[movement]` table: the size of the player, and how they get about.

use schemars::JsonSchema;
use serde::Deserialize;

/// Declares each key once: as it may be written, and as it is used, with its default.
macro_rules! movement {
    ($($(#[$doc:meta])* $key:ident: $written:ty => $used:ty = $default:expr,)*) => {
        /// The size of the player, and how they get about. Speeds are metres a second.
        #[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        #[schemars(rename = "Movement")]
        pub struct MovementEntry {
            $($(#[$doc])*
            #[schemars(extend("default" = $default))]
            $key: Option<$written>,)*
        }

        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Movement {
            $($(#[$doc])* pub $key: $used,)*
        }

        impl Movement {
            pub const USUAL: Self = Self { $($key: $default,)* };

            /// With the keys that `entry` gives in place of its own.
            pub fn with(self, entry: &MovementEntry) -> Self {
                Self { $($key: entry.$key.map_or(self.$key, Into::into),)* }
            }
        }
    };
}

movement! {
    walk_speed: UpTo<50> => f64 = 5.0,
    run_speed: UpTo<50> => f64 = 8.0,
    crouch_speed: UpTo<50> => f64 = 2.5,
    swim_speed: UpTo<50> => f64 = 3.5,
    /// The share of their speed that wading leaves them.
    wading_pace: UpTo<1> => f64 = 0.7,
    /// Upwards. A jump is `jump_speed`² / (2 × `gravity`) high.
    jump_speed: UpTo<50> => f64 = 6.5,
    /// Upwards, out of a pool at its rim, from 1.2 m deep.
    leap_speed: UpTo<50> => f64 = 8.5,
    /// Steering in the air turns a player who was thrown, and does not slow them to a run.
    keeps_momentum: bool => bool = false,
    /// Metres a second, each second. It pulls enemies too.
    gravity: UpTo<200> => f64 = 20.0,
    /// The highest that is walked up without a jump, by enemies too.
    step: UpTo<2> => f64 = 0.55,
    /// Of the upright cylinder that is their body.
    radius: UpTo<2> => f64 = 0.3,
    height: UpTo<10> => f64 = 1.8,
    /// It counts as `height` if it is more.
    crouch_height: UpTo<10> => f64 = 1.1,
    /// Above the feet. It counts as just under `height` if it is more.
    eye_height: UpTo<10> => f64 = 1.7,
}

impl Default for Movement {
    fn default() -> Self {
        Self::USUAL
    }
}

// A number that collision can cope with. A doc comment would describe each key in the schema.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
#[schemars(inline)]
struct UpTo<const MOST: u8>(f64);

impl<const MOST: u8> TryFrom<f64> for UpTo<MOST> {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        const LEAST: f64 = 0.05;
        match (LEAST..=f64::from(MOST)).contains(&number) {
            true => Ok(Self(number)),
            false => Err(format!(
                "expected a number from {LEAST} to {MOST}, found {number}"
            )),
        }
    }
}

impl<const MOST: u8> From<UpTo<MOST>> for f64 {
    fn from(number: UpTo<MOST>) -> Self {
        number.0
    }
}
