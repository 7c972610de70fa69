//! The keys that an entity takes from its object, and the defaults that make a bare thing work.

use glam::{DMat3, DVec3};
use toml::Value;

use super::MeshObject;
use super::bindings::Binding;
use super::keys::Keys;
use crate::format::placements::EntityType;
use crate::format::placements::schema::schema_of;
use crate::geom::{Bounds, yaw_rotation};

/// Metres. A flat object's box is made this thick.
const LEAST_SIDE: f64 = 0.02;
/// Metres that a bare lift or platform rises.
const USUAL_RISE: f64 = 3.0;
/// Metres a second, upwards, from a bare jump pad.
const USUAL_THROW: f64 = 12.0;
/// Each second, in a bare hazard.
const USUAL_DAMAGE: f64 = 20.0;

/// Where an object is, once the level is scaled.
pub struct Place {
    /// `None` if the file gives it none.
    origin: Option<DVec3>,
    forward: DVec3,
    /// The centre of the underside of its box.
    pub base: DVec3,
    size: DVec3,
    has_polygons: bool,
}

impl Place {
    pub fn of(object: &MeshObject, scale: DVec3) -> Self {
        let imported = &object.imported;
        let has_polygons = !object.bounds.is_empty();
        // An empty's box is the cube that Blender draws for it.
        let half_size = imported.axes.abs() * DVec3::ONE;
        let bounds = match has_polygons {
            true => object.bounds,
            false => Bounds::around(imported.pivot, half_size),
        };
        let bounds = Bounds::of_points([bounds.min * scale, bounds.max * scale]);
        let has_origin = imported.has_origin || !has_polygons;
        Self {
            origin: has_origin.then(|| tidied(imported.pivot * scale)),
            forward: DMat3::from_diagonal(scale) * imported.axes * DVec3::NEG_Z,
            base: tidied(bounds.centre().with_y(bounds.min.y)),
            size: tidied(bounds.size()).max(DVec3::splat(LEAST_SIDE)),
            has_polygons,
        }
    }

    /// Whether the object's polygons are the entity's model.
    pub fn is_model_of(&self, binding: &Binding, word: Option<&str>) -> bool {
        use EntityType::{Breakable, Button, Door, Lift, Platform, Prop};
        let names_model = word.is_some() || binding.keys.has("kind") || binding.keys.has("model");
        let takes_polygons = match binding.entity_type {
            Prop => !names_model,
            other => matches!(other, Door | Lift | Platform | Button | Breakable),
        };
        takes_polygons && self.has_polygons
    }

    /// The keys that the entry has unless it says otherwise. `word` is from the object's name.
    pub fn keys(&self, binding: &Binding, word: Option<&str>) -> Vec<(&'static str, Value)> {
        let has_key = |name: &str| schema_of(binding.entity_type.key(), name).is_some();
        let mut keys = Vec::new();
        if self.is_model_of(binding, word) || has_key("size") {
            keys.extend([("at", triple(self.base)), ("size", triple(self.size))]);
            keys.push(("drop", false.into()));
            let hinge = self.hinge(binding.entity_type, &binding.keys);
            keys.extend(hinge.map(|point| ("hinge", triple(point))));
        } else {
            keys.push(("at", triple(self.origin.unwrap_or(self.base))));
            keys.push(("yaw", self.yaw().into()));
        }
        let word_key = match binding.entity_type {
            EntityType::Sound => "sound",
            _ if has_key("kind") => "kind",
            _ => "name",
        };
        keys.extend(word.map(|word| (word_key, word.into())));
        keys.extend(self.default_for(binding, word));
        keys.retain(|(name, _)| has_key(name) && !binding.keys.has(name));
        keys
    }

    /// It goes with the polygons, if the entry moves or turns them.
    fn hinge(&self, entity_type: EntityType, written: &Keys) -> Option<DVec3> {
        let origin = match entity_type {
            EntityType::Platform => self.origin?,
            _ => self.origin.unwrap_or(self.base),
        };
        let turned = yaw_rotation(written.get("yaw").unwrap_or(0.0));
        Some(written.get("at").unwrap_or(self.base) + turned * (origin - self.base))
    }

    pub fn yaw(&self) -> f64 {
        let way = self.forward.normalize_or_zero();
        degrees(libm::atan2(0.0 - way.x, 0.0 - way.z))
    }

    pub fn pitch(&self) -> f64 {
        degrees(libm::asin(
            self.forward.normalize_or_zero().y.clamp(-1.0, 1.0),
        ))
    }

    fn default_for(&self, binding: &Binding, word: Option<&str>) -> Option<(&'static str, Value)> {
        let has_any = |names: &[&str]| names.iter().any(|name| binding.keys.has(name));
        let up = |metres: f64| triple(DVec3::Y * metres);
        match binding.entity_type {
            EntityType::Door if !has_any(&["turn", "path"]) => Some(("slide", up(self.size.y))),
            EntityType::Lift if !has_any(&["turn", "path"]) => Some(("slide", up(USUAL_RISE))),
            EntityType::Platform if !has_any(&["spin", "slide"]) => {
                Some(("path", vec![up(USUAL_RISE)].into()))
            }
            EntityType::Push => Some(("velocity", up(USUAL_THROW))),
            EntityType::Hazard => Some(("damage", USUAL_DAMAGE.into())),
            EntityType::Enemy if word.is_none() => Some(("kind", "grunt".into())),
            EntityType::Pickup if word.is_none() => Some(("kind", "health".into())),
            EntityType::Sound if word.is_none() => Some(("sound", "hum".into())),
            EntityType::Light if has_any(&["cone"]) => Some(("direction", triple(self.forward))),
            _ => None,
        }
    }
}

/// Rounds away the noise of single-precision files and of rotation.
fn tidied(point: DVec3) -> DVec3 {
    /// Of a metre.
    const STEPS: f64 = 1e5;
    (point * STEPS).round() / STEPS + 0.0
}

fn degrees(radians: f64) -> f64 {
    /// Of a degree.
    const STEPS: f64 = 1e3;
    (radians.to_degrees() * STEPS).round() / STEPS + 0.0
}

fn triple(point: DVec3) -> Value {
    point.to_array().to_vec().into()
}
