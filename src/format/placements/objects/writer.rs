//! Writes an entry for each entity that comes from an object.

use glam::DVec3;
use toml::Value;
use toml::de::DeTable;

use super::bindings::{Binder, Binding};
use super::keys::Keys;
use super::names::setting_table;
use super::place::Place;
use super::settings::settings_of;
use super::{Claim, MeshObjects};
use crate::diag::{Appendix, Diagnostic, Origin, Text};
use crate::format::placements::EntityType;

#[derive(Default)]
pub struct MeshEntries {
    /// A placement file in its own right.
    pub appendix: Appendix,
    pub claims: Vec<Claim>,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

/// `file` was parsed from `text`. Its entries that name objects are moved to the result.
pub fn write_entries(mesh: &MeshObjects, file: &mut DeTable, text: &Text) -> MeshEntries {
    let mut binder = Binder::with_things(mesh);
    binder.take_entries(file, text);
    let mut entries = MeshEntries {
        errors: binder.errors,
        ..MeshEntries::default()
    };
    let own = Keys::of(file, text, |_| Origin::default());
    let mut settings = settings_of(mesh, own.get("mirror") == Some(true), &mut entries.errors);
    entries.add_keys(&settings);
    entries.claim_markers_of_settings(mesh);
    settings.overlay(&own);

    let (scale, mut has_start) = (scale_in(&settings), false);
    for binding in binder.bindings {
        let object = &mesh.objects[binding.object as usize];
        let is_start = binding.entity_type == EntityType::Player;
        let mut is_wanted = binding.keys.get("omit") != Some(true);
        if is_wanted && is_start && std::mem::replace(&mut has_start, true) {
            let message = "there is a start already, so this one is not used";
            entries
                .warnings
                .push(mesh.problem(&object.imported, message));
            is_wanted = false;
        }
        entries.add(mesh, &binding, scale, is_wanted);
    }
    entries
}

/// What the geometry is multiplied by. A fault in these keys is reported with the rest.
fn scale_in(keys: &Keys) -> DVec3 {
    let is_mirrored = keys.get("mirror") == Some(true);
    DVec3::new(1.0, 1.0, if is_mirrored { -1.0 } else { 1.0 }) * keys.get("scale").unwrap_or(1.0)
}

impl MeshEntries {
    fn add(&mut self, mesh: &MeshObjects, binding: &Binding, scale: DVec3, is_wanted: bool) {
        let object = &mesh.objects[binding.object as usize];
        let word = object
            .thing
            .as_ref()
            .and_then(|thing| thing.word.as_deref());
        let (place, address) = (Place::of(object, scale), mesh.address(object));
        // A lamp of the format's own may be the parent of its shade, which stays.
        let is_lamp = object.imported.entity_type == Some(EntityType::Light);
        self.claims.extend((!is_lamp).then(|| Claim {
            object: binding.object,
            address: address.clone(),
            model_origin: (is_wanted && place.is_model_of(binding, word)).then_some(place.base),
        }));
        if !is_wanted {
            return;
        }
        let mut lines = match binding.entity_type {
            EntityType::Player => "[player]".to_owned(),
            other => format!("[[{}]]", other.key()),
        };
        let derived = place.keys(binding, word).into_iter();
        for (name, value) in derived.chain([("object", Value::from(address))]) {
            lines += &format!("\n{name} = {value}");
        }
        self.appendix.push(&lines, binding.origin.clone());
        self.add_keys(&binding.keys);
    }

    fn add_keys(&mut self, keys: &Keys) {
        // An entry is given its object's own address, in place of what was written.
        for key in keys.0.iter().filter(|key| key.name != "object") {
            let line = format!("{} = {}", key.name, key.value);
            self.appendix.push(&line, key.origin.clone());
        }
    }

    fn claim_markers_of_settings(&mut self, mesh: &MeshObjects) {
        for (index, object) in (0..).zip(&mesh.objects) {
            self.claims
                .extend(setting_table(&object.imported.name).map(|_| Claim {
                    object: index,
                    address: mesh.address(object),
                    model_origin: None,
                }));
        }
    }
}
