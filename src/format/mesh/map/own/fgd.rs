//! Describes our classes to an editor, as an FGD file.

use std::fmt::{Result, Write};

use glam::{DVec3, dvec3};
use serde_json::Value as Json;
use strum::VariantArray;

use super::keys::{Form, OwnKey, world_keys};
use super::{MODEL_CLASS, PREFIX, keys_of};
use crate::format::mesh::map::space::UNITS_PER_METRE;
use crate::format::mesh::map::style::STYLE_KEYS;
use crate::format::placements::{EntityType, table_schema};
use crate::geom::Bounds;

/// The brushes give the look and the place that these would.
const NOT_FOR_BRUSHES: [&str; 5] = ["yaw", "texture", "model", "drop", "scale"];
/// The classes of Quake's that have no table of ours.
const SCENERY: [(&str, &str); 3] = [
    ("func_detail", "Part of the world."),
    ("func_detail_illusionary", "Drawn, but not solid."),
    (
        "func_wall",
        "A wall that hides no part of the world, so it may be see-through.",
    ),
];
const PLAYER_SIZE: DVec3 = dvec3(0.6, 1.8, 0.6);
/// Metres along each side of the box of an entity that has no shape.
const MARKER_SIDE: f64 = 0.5;

/// A kind of prop, enemy or pickup, which has a class of its own.
pub struct KindClass {
    pub entity_type: EntityType,
    pub name: String,
    pub description: String,
    /// The path of a model for the editor.
    pub model: String,
    /// Of the game's own model.
    pub bounds: Bounds,
}

pub fn write_fgd(kinds: &[KindClass], out: &mut impl Write) -> Result {
    writeln!(
        out,
        "// Written by `deadleaf trenchbroom`, which replaces any changes."
    )?;
    write_class(
        "@SolidClass",
        "worldspawn",
        "The whole level.",
        &lines_of(&world_keys()),
        out,
    )?;
    let style_line = |(name, description)| format!("{name}(float) : \"{description}\"");
    let style = STYLE_KEYS.map(style_line).to_vec();
    for (class, description) in SCENERY {
        write_class(
            "@SolidClass color(150 150 150)",
            class,
            description,
            &style,
            out,
        )?;
    }
    for &entity_type in EntityType::VARIANTS {
        write_table(entity_type, &style, out)?;
    }
    kinds.iter().try_for_each(|kind| write_kind(kind, out))
}

fn write_table(entity_type: EntityType, style: &[String], out: &mut impl Write) -> Result {
    let (table, color) = (entity_type.key(), color_of(entity_type));
    let schema = table_schema(table);
    let description = schema["description"].as_str().unwrap_or_default();
    let has_key = |name| schema["properties"].get(name).is_some();
    let class = format!("{PREFIX}{table}");
    let mut keys = keys_of(entity_type);
    let marker = Bounds::around(DVec3::ZERO, DVec3::splat(MARKER_SIDE / 2.0));
    let point_class = |bounds| format!("@PointClass {color} {}", size_of(bounds));
    if entity_type == EntityType::Prop {
        let standing = point_class(Bounds::standing(DVec3::ZERO, marker.size()));
        let name = format!("{PREFIX}{MODEL_CLASS}");
        write_class(
            &standing,
            &name,
            "A prop that names its model.",
            &lines_of(&keys),
            out,
        )?;
    }
    let head = match entity_type {
        EntityType::Enemy | EntityType::Pickup => return Ok(()),
        EntityType::Player => point_class(Bounds::standing(DVec3::ZERO, PLAYER_SIZE)),
        _ if entity_type == EntityType::Prop || has_key("size") => {
            keys.retain(|key| !NOT_FOR_BRUSHES.contains(&key.name));
            // Only a solid shows its brushes, and so has a texture to replace.
            let is_drawn = entity_type == EntityType::Prop || has_key("texture");
            let lines = [&lines_of(&keys)[..], if is_drawn { style } else { &[] }].concat();
            return write_class(
                &format!("@SolidClass {color}"),
                &class,
                description,
                &lines,
                out,
            );
        }
        _ => point_class(marker),
    };
    write_class(&head, &class, description, &lines_of(&keys), out)
}

fn write_kind(kind: &KindClass, out: &mut impl Write) -> Result {
    let mut keys = keys_of(kind.entity_type);
    keys.retain(|key| key.name != "model");
    let scale = if kind.entity_type == EntityType::Prop {
        ", \"scale\": scale"
    } else {
        ""
    };
    let head = format!(
        "@PointClass {} {} model({{ \"path\": \"{}\"{scale} }})",
        color_of(kind.entity_type),
        size_of(kind.bounds),
        kind.model
    );
    let class = format!("{PREFIX}{}_{}", kind.entity_type.key(), kind.name);
    write_class(&head, &class, &kind.description, &lines_of(&keys), out)
}

fn write_class(
    head: &str,
    class: &str,
    description: &str,
    lines: &[String],
    out: &mut impl Write,
) -> Result {
    writeln!(out, "\n{head} = {class} : {}\n[", quoted(description))?;
    lines
        .iter()
        .try_for_each(|line| writeln!(out, "    {line}"))?;
    writeln!(out, "]")
}

fn color_of(entity_type: EntityType) -> &'static str {
    use EntityType::*;
    match entity_type {
        Player | Exit => "color(80 220 100)",
        Enemy | Hazard => "color(230 70 50)",
        Pickup | Secret => "color(80 160 255)",
        Light => "color(255 230 120)",
        Sound => "color(110 220 220)",
        Trigger | Relay | Switch => "color(200 110 230)",
        _ => "color(230 150 60)",
    }
}

/// TrenchBroom turns only an entity whose box is centred on its origin, seen from above.
fn size_of(bounds: Bounds) -> String {
    let reach = bounds.min.abs().max(bounds.max.abs());
    let [across, top] = [reach.x.max(reach.z), bounds.max.y]
        .map(|metres| (metres * UNITS_PER_METRE).ceil().max(1.0));
    let bottom = (bounds.min.y.min(0.0) * UNITS_PER_METRE).round() + 0.0;
    format!("size(-{across} -{across} {bottom}, {across} {across} {top})")
}

fn lines_of(keys: &[OwnKey]) -> Vec<String> {
    keys.iter().map(line_of).collect()
}

/// `NAME(TYPE) : "DESCRIPTION" : DEFAULT`
fn line_of(key: &OwnKey) -> String {
    let fgd_type = match (&key.form, key.name) {
        (_, "name") => "target_source",
        (_, "targets" | "removes") | (Form::VectorOrName, _) => "target_destination",
        (Form::Flag | Form::Choice(_), _) => "choices",
        (Form::Integer, _) => "integer",
        (Form::Number | Form::Angle, _) => "float",
        _ => "string",
    };
    let description = match key.form {
        Form::Flag | Form::Integer | Form::Number | Form::Text | Form::Choice(_) => {
            key.description.to_owned()
        }
        _ => format!("{} Write {}.", key.description, key.form.spelling()),
    };
    let default = match (&key.form, key.default) {
        (Form::Flag, Json::Bool(flag)) => format!(" : {}", u8::from(*flag)),
        (Form::Integer, Json::Number(number)) => format!(" : {number}"),
        (Form::Number, Json::Number(number)) => format!(" : \"{number}\""),
        (_, Json::String(text)) => format!(" : {}", quoted(text)),
        _ => String::new(),
    };
    let choices = match &key.form {
        Form::Flag => " = [ 0 : \"No\" 1 : \"Yes\" ]".to_owned(),
        Form::Choice(words) => {
            let choices: Vec<_> = words
                .iter()
                .map(|word| format!("\"{word}\" : \"{word}\""))
                .collect();
            format!(" = [ {} ]", choices.join(" "))
        }
        _ => String::new(),
    };
    format!(
        "{}({fgd_type}) : {}{default}{choices}",
        key.map_name,
        quoted(&description)
    )
}

/// Editors do not agree on how to escape a quote.
fn quoted(text: &str) -> String {
    let plain = text
        .replace(['"', '`'], "'")
        .replace(['\n', '\r', '\\'], " ");
    format!("\"{}\"", plain.trim())
}
