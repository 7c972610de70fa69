//! How a map spells the keys of the placement file. They come from its schema, so none is missed.

use glam::DVec3;
use serde_json::Value as Json;
use toml::Value;

use crate::format::mesh::map::space::{self, NORTH};
use crate::format::placements::schema::{choices, description, of_type, properties};
use crate::format::placements::{TOP_LEVEL, table_schema};

/// The names that TrenchBroom knows: it draws links for some, and offers a colour picker for one.
const MAP_NAMES: [(&str, &str); 5] = [
    ("name", "targetname"),
    ("targets", "target"),
    ("removes", "killtarget"),
    ("color", "_color"),
    ("yaw", "angle"),
];

/// A colour of whole numbers, of which one is over this, is out of 255.
const BRIGHTEST: f64 = 8.0;

pub struct OwnKey {
    pub map_name: String,
    /// The table within the top level that has it, such as `sun`.
    pub within: Option<&'static str>,
    pub name: &'static str,
    pub form: Form,
    pub description: &'static str,
    pub default: &'static Json,
}

/// How a value is written in a map.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// 0 or 1.
    Flag,
    Integer,
    Number,
    /// Degrees counter-clockwise from the map's x axis.
    Angle,
    Text,
    Choice(Vec<&'static str>),
    /// Parted by spaces or commas.
    Words,
    Color,
    /// In the map's axes.
    Direction,
    /// In the map's axes and units.
    Vector,
    /// Parted by semicolons.
    Vectors,
    VectorOrName,
}

/// The keys of a table, but for any that a map has no way to write.
pub fn keys_of(table: &str) -> Vec<OwnKey> {
    let key = |(name, schema): (&'static String, _)| {
        let renamed = MAP_NAMES.iter().find(|(own, _)| own == name);
        OwnKey::new(
            renamed.map_or(name.as_str(), |(_, in_map)| in_map),
            name,
            schema,
        )
    };
    properties(table_schema(table)).filter_map(key).collect()
}

/// The top-level keys. Those of a table such as `[sun]` are spelt as `sun_color` is.
pub fn world_keys() -> Vec<OwnKey> {
    let mut keys = Vec::new();
    for (name, schema) in properties(table_schema(TOP_LEVEL)) {
        // These are about a mesh's faults, or are entities.
        if matches!(name.as_str(), "scale" | "mirror" | "flip" | "player") {
            continue;
        }
        keys.extend(OwnKey::new(name, name, schema));
        for (inner, schema) in properties(schema) {
            let key = OwnKey::new(&format!("{name}_{inner}"), inner, schema);
            let within = Some(name.as_str());
            keys.extend(key.map(|key| OwnKey { within, ..key }));
        }
    }
    keys
}

impl OwnKey {
    fn new(map_name: &str, name: &'static str, schema: &'static Json) -> Option<Self> {
        Some(Self {
            map_name: map_name.to_owned(),
            within: None,
            name,
            form: Form::of(name, schema)?,
            description: description(schema),
            default: &schema["default"],
        })
    }
}

impl Form {
    fn of(name: &str, schema: &'static Json) -> Option<Self> {
        let takes = |json_type| of_type(schema, json_type).is_some();
        if let Some(list) = of_type(schema, "array") {
            let holds = |json_type| of_type(&list["items"], json_type).is_some();
            return match name {
                _ if holds("string") => Some(Self::Words),
                _ if holds("array") => Some(Self::Vectors),
                _ if !holds("number") => None,
                _ if takes("string") => Some(Self::VectorOrName),
                "color" | "ambient" => Some(Self::Color),
                "axis" | "direction" => Some(Self::Direction),
                _ => Some(Self::Vector),
            };
        }
        let choices: Vec<&str> = choices(schema).iter().map(|(word, _)| *word).collect();
        match name {
            "yaw" | "facing" => Some(Self::Angle),
            _ if !choices.is_empty() => Some(Self::Choice(choices)),
            _ if takes("string") => Some(Self::Text),
            _ if takes("boolean") => Some(Self::Flag),
            _ if takes("integer") => Some(Self::Integer),
            _ => takes("number").then_some(Self::Number),
        }
    }

    /// As the placement file would have it. `None` if `text` is not of this form.
    pub fn read(&self, text: &str) -> Option<Value> {
        let triple = |vector: DVec3| Value::from(vector.to_array().to_vec());
        let in_metres = |text: &str| Some(triple(space::point(vector(text)?)));
        match self {
            Self::Flag => Some((["0", "1"].iter().position(|&flag| flag == text)? == 1).into()),
            Self::Integer => text.parse().ok().map(Value::Integer),
            Self::Number => text.parse().ok().map(Value::Float),
            Self::Angle => Some((text.parse::<f64>().ok()? - NORTH).into()),
            Self::Text | Self::Choice(_) => Some(text.into()),
            Self::Words => {
                let words = text.split([' ', ',']).filter(|word| !word.is_empty());
                Some(words.collect::<Vec<_>>().into())
            }
            Self::Color => {
                let color = vector(text)?;
                let is_bytes = !text.contains('.') && color.max_element() > BRIGHTEST;
                Some(triple(if is_bytes { color / 255.0 } else { color }))
            }
            Self::Direction => Some(triple(space::direction(vector(text)?))),
            Self::Vector => in_metres(text),
            Self::Vectors => {
                let points = text.split_terminator(';').map(in_metres);
                points.collect::<Option<_>>().map(Value::Array)
            }
            Self::VectorOrName => in_metres(text).or(Some(text.into())),
        }
    }

    /// Follows "expected", or describes a key to an editor.
    pub fn spelling(&self) -> &'static str {
        match self {
            Self::Flag => "0 or 1",
            Self::Integer => "a whole number",
            Self::Number => "a number",
            Self::Angle => "degrees, counter-clockwise from the map's x axis",
            Self::Text | Self::Choice(_) => "text",
            Self::Words => "words, with spaces between them",
            Self::Color => "red, green and blue, out of 1 or out of 255",
            Self::Direction => "x y z, in the map's axes",
            Self::Vector => "x y z, in the map's axes and units",
            Self::Vectors => "x y z; x y z; ..., in the map's axes and units",
            Self::VectorOrName => "a targetname, or x y z in the map's axes and units",
        }
    }
}

fn vector(text: &str) -> Option<DVec3> {
    let numbers = text.split_whitespace().map(|word| word.parse().ok());
    let numbers: [f64; 3] = numbers.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    Some(numbers.into())
}
