//! Lights as entities, and the choice of those that are baked into layers.

use std::collections::BTreeSet;

use glam::DVec3;

use super::spawn::{Spawn, SpawnContext};
use super::{Class, Entity, EntityId};
use crate::diag::{Diagnostic, Diagnostics, Text};
use crate::format::placements::{LightEntry, LightStyle};
use crate::light::{Cone, Lamp};

/// The most layered lights that may be in range of one of them, itself included. Each is added to
/// the lightmap whenever its brightness changes.
const MOST_OVERLAPPING: usize = 8;
/// In a level.
const MOST_LAYERS: usize = 256;
/// Degrees across a spot light that gives only its direction.
const USUAL_CONE: f64 = 60.0;
const WIDEST_CONE: f64 = 360.0;

#[derive(Clone, Debug)]
pub struct Light {
    /// As it shines at full brightness.
    pub lamp: Lamp,
    pub starts_on: bool,
    pub style: LightStyle,
    /// Its brightness in each tenth of a second of a loop. If there is any, it replaces the style.
    pub pattern: Vec<f32>,
    /// Its place among the lightmap's layers. Without one, it always looks as it begins.
    pub layer: Option<usize>,
}

impl Entity {
    pub fn as_light(&self) -> Option<&Light> {
        match &self.class {
            Class::Light(light) => Some(light),
            _ => None,
        }
    }
}

impl Spawn for LightEntry {
    fn spawn(&self, context: &mut SpawnContext) -> Result<Entity, Diagnostics> {
        let usual_range = Lamp::usual_range(self.color, self.falloff, self.radius.0);
        let range = self.range.map_or(usual_range, |range| range.0);
        let light = Light {
            lamp: Lamp {
                falloff: self.falloff,
                radius: self.radius.0,
                cone: cone(self, context)?,
                ..Lamp::new(self.at, self.color, range)
            },
            pattern: pattern(self, context)?,
            starts_on: self.on && !self.hidden,
            style: self.style,
            layer: None,
        };
        Ok(context.standing(Class::Light(light), DVec3::ZERO, false))
    }
}

fn cone(entry: &LightEntry, context: &SpawnContext) -> Result<Option<Cone>, Diagnostic> {
    if entry.cone.is_none() && entry.direction.is_none() {
        return Ok(None);
    }
    let degrees = entry.cone.map_or(USUAL_CONE, |degrees| degrees.0);
    if degrees > WIDEST_CONE {
        let message = format!("`cone` is the degrees across the beam, at most {WIDEST_CONE}");
        return Err(context.location.problem(message));
    }
    if !(0.0..=1.0).contains(&entry.penumbra) {
        let message = "`penumbra` is a share of the cone, from 0 to 1";
        return Err(context.location.problem(message));
    }
    Ok(Some(Cone {
        axis: context.direction("direction", entry.direction.unwrap_or(DVec3::NEG_Y))?,
        half_angle: degrees.to_radians() / 2.0,
        penumbra: entry.penumbra,
    }))
}

fn pattern(entry: &LightEntry, context: &SpawnContext) -> Result<Vec<f32>, Diagnostic> {
    let letters = entry.pattern.as_deref().unwrap_or_default();
    if let Some(other) = letters.chars().find(|letter| !letter.is_ascii_lowercase()) {
        let message = format!("`pattern` takes the letters a to z, and not `{other}`");
        return Err(context.location.problem(message));
    }
    let brightness = |letter: u8| f32::from(letter - b'a') / f32::from(b'm' - b'a');
    Ok(letters.bytes().map(brightness).collect())
}

/// Gives a layer to each light that can change. Those past a limit share a warning.
pub fn assign_layers(entities: &mut [Entity], text: &Text) -> Vec<Diagnostic> {
    let (mut lamps, mut layered, mut refused) = (Vec::new(), BTreeSet::new(), Vec::new());
    for (index, lamp) in changing_lamps(entities) {
        if let Some(limit) = limit_passed(&lamp, &lamps) {
            refused.push((entities[index].source_offset, limit));
        } else {
            lamps.push(lamp);
            layered.insert(index);
        }
    }
    for (layer, index) in layered.into_iter().enumerate() {
        if let Class::Light(light) = &mut entities[index].class {
            light.layer = Some(layer);
        }
    }
    let warning = refused.first().map(|(offset, limit)| {
        let message = match refused.len() - 1 {
            0 => format!("{limit}, so this one stays as it begins"),
            others => format!("{limit}, so this one and {others} more stay as they begin"),
        };
        text.problem_at(*offset, message)
    });
    warning.into_iter().collect()
}

/// Each has its entity's index. Those that switch come first, since play may depend on them.
fn changing_lamps(entities: &[Entity]) -> Vec<(usize, Lamp)> {
    let targeted: BTreeSet<EntityId> = entities.iter().flat_map(Entity::all_targets).collect();
    let (mut switched, mut animated) = (Vec::new(), Vec::new());
    for (index, entity) in entities.iter().enumerate() {
        let Some(light) = entity.as_light() else {
            continue;
        };
        let varies = light.style != LightStyle::Steady || !light.pattern.is_empty();
        if targeted.contains(&EntityId::from_index(index)) {
            switched.push((index, light.lamp));
        } else if light.starts_on && varies {
            animated.push((index, light.lamp));
        }
    }
    [switched, animated].concat()
}

/// The limit that one more layer, for `lamp`, would pass.
fn limit_passed(lamp: &Lamp, layered: &[Lamp]) -> Option<String> {
    const LIGHTS: &str = "lights that switch, flicker or pulse";
    let overlaps = |other: &&Lamp| lamp.at.distance(other.at) < lamp.range.max(other.range);
    if layered.len() >= MOST_LAYERS {
        return Some(format!("a level may have at most {MOST_LAYERS} {LIGHTS}"));
    }
    let is_crowded = layered.iter().filter(overlaps).count() >= MOST_OVERLAPPING;
    is_crowded.then(|| {
        format!("at most {MOST_OVERLAPPING} {LIGHTS} may overlap within each other's `range`")
    })
}
