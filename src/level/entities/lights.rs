//! Lights as entities, and the choice of those that are baked into layers.

use std::collections::BTreeSet;

use glam::{DVec3, Vec3};

use super::spawn::{Spawn, SpawnContext};
use super::{Class, Entity, EntityId};
use crate::diag::{Diagnostic, Diagnostics, Text};
use crate::format::placements::{LightEntry, LightStyle};
use crate::light::{Cone, Lamp};

/// The most layered lights that may be in range of one of them, itself included. Each is added to
/// the lightmap whenever its brightness changes.
const MOST_OVERLAPPING: usize = 8;
/// In a level. The sum of their texels has to fit in 16 bits.
const MOST_LAYERS: usize = 256;
/// Degrees across a spot light that gives only its direction.
const USUAL_CONE: f64 = 60.0;
const WIDEST_CONE: f64 = 360.0;

#[derive(Clone, Debug)]
pub struct Light {
    pub color: Vec3,
    /// Metres.
    pub range: f64,
    pub cone: Option<Cone>,
    pub starts_on: bool,
    pub style: LightStyle,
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

impl Light {
    pub fn lamp(&self, at: DVec3) -> Lamp {
        Lamp {
            at,
            color: self.color,
            range: self.range,
            facing: None,
            cone: self.cone,
        }
    }
}

impl Spawn for LightEntry {
    fn spawn(&self, context: &mut SpawnContext) -> Result<Entity, Diagnostics> {
        let light = Light {
            color: self.color,
            range: self.range.0,
            cone: cone(self, context)?,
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
    Ok(Some(Cone {
        axis: context.direction("direction", entry.direction.unwrap_or(DVec3::NEG_Y))?,
        half_angle: degrees.to_radians() / 2.0,
    }))
}

/// Gives a layer to each light that can change, and a warning for each that is past a limit.
pub fn assign_layers(entities: &mut [Entity], text: &Text) -> Vec<Diagnostic> {
    let targeted: BTreeSet<EntityId> = entities.iter().flat_map(all_targets).collect();
    let (mut layered, mut warnings) = (Vec::new(), Vec::new());
    for (index, entity) in entities.iter_mut().enumerate() {
        let Class::Light(light) = &mut entity.class else {
            continue;
        };
        let is_animated = light.starts_on && light.style != LightStyle::Steady;
        if !is_animated && !targeted.contains(&EntityId::from_index(index)) {
            continue;
        }
        let lamp = light.lamp(entity.pose.at);
        if let Some(limit) = limit_passed(&lamp, &layered) {
            let message = format!("{limit}, so this one stays as it begins");
            warnings.push(text.problem_at(entity.source_offset, message));
        } else {
            light.layer = Some(layered.len());
            layered.push(lamp);
        }
    }
    warnings
}

fn all_targets(entity: &Entity) -> impl Iterator<Item = EntityId> {
    let on_shutting = entity.as_mover().into_iter();
    let on_shutting = on_shutting.flat_map(|mover| &mover.shut_targets);
    entity.action.targets.iter().chain(on_shutting).copied()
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
