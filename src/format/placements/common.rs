//! The keys that every type of entity has, and that mean the same in each.

use glam::DVec3;
use schemars::Schema;
use serde_json::json;

use crate::format::Difficulties;

pub trait CommonEntry {
    fn common(&self) -> CommonKeys<'_>;
}

pub struct CommonKeys<'a> {
    pub at: DVec3,
    pub object: Option<&'a str>,
    pub name: Option<&'a str>,
    pub omit: bool,
    pub hidden: bool,
    pub targets: &'a [String],
    pub removes: &'a [String],
    pub message: Option<&'a str>,
    pub checkpoint: bool,
    pub delay: f64,
    pub difficulties: Difficulties,
}

/// Declares an entry that has an `at`, and adds the common keys to its own. Serde's `flatten` would
/// do that too, but then it could no longer refuse an unknown key.
macro_rules! entry {
    ($(#[$attribute:meta])* pub struct $entry:ident { $($own_keys:tt)* }) => {
        #[derive(Clone, Debug, serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        #[schemars(transform = crate::format::placements::common::allow_object)]
        $(#[$attribute])*
        pub struct $entry {
            $($own_keys)*
            /// The name of an object of the mesh, in place of `at` and `size`.
            pub object: Option<String>,
            /// It is left out of the level, as a way to remove a thing that the mesh places.
            #[serde(default)]
            pub omit: bool,
            /// What `targets` call it.
            pub name: Option<String>,
            /// It is not there until something targets it.
            #[serde(default)]
            pub hidden: bool,
            /// The names of what it sets off when it opens, breaks, dies, or is pressed, entered or taken.
            #[serde(default)]
            pub targets: Vec<String>,
            /// The names of what it takes out of the level at that moment, for good.
            #[serde(default)]
            pub removes: Vec<String>,
            /// Shown on the screen at that moment.
            #[serde(default, deserialize_with = "crate::format::font::shown_text")]
            pub message: Option<String>,
            /// The game is saved at that moment.
            #[serde(default)]
            pub checkpoint: bool,
            /// Seconds by which its targets, its removals, its message and its checkpoint wait.
            #[serde(default)]
            pub delay: f64,
            /// Those that have it. Without this, all do.
            #[serde(default)]
            #[schemars(with = "Vec<crate::format::Difficulty>")]
            pub difficulties: $crate::format::Difficulties,
        }

        impl $crate::format::placements::CommonEntry for $entry {
            fn common(&self) -> $crate::format::placements::CommonKeys<'_> {
                $crate::format::placements::CommonKeys {
                    at: self.at,
                    object: self.object.as_deref(),
                    omit: self.omit,
                    name: self.name.as_deref(),
                    hidden: self.hidden,
                    targets: &self.targets,
                    removes: &self.removes,
                    message: self.message.as_deref(),
                    checkpoint: self.checkpoint,
                    delay: self.delay,
                    difficulties: self.difficulties,
                }
            }
        }
    };
}

pub(super) use entry;

/// An entry that names an `object` needs no other key.
pub fn allow_object(schema: &mut Schema) {
    if let Some(required) = schema.remove("required") {
        let choices = json!([{"required": required}, {"required": ["object"]}]);
        schema.insert("anyOf".into(), choices);
    }
}
