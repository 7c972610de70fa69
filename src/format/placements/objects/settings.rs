//! What a mesh says of the whole level: its format's own settings, and objects such as `@sun`.

use toml::{Table, Value};

use super::keys::{Key, Keys};
use super::names::setting_table;
use super::place::Place;
use super::{MeshObject, MeshObjects};
use crate::diag::{Diagnostic, Origin};

/// The table of an object whose keys go at the top of the file.
pub const TOP_LEVEL: &str = "level";

/// As top-level keys, which are dotted where they belong to a table. `is_mirrored` is the file's word.
pub fn settings_of(mesh: &MeshObjects, is_mirrored: bool, errors: &mut Vec<Diagnostic>) -> Keys {
    let whole_mesh = Origin {
        file: mesh.file.clone(),
        ..Origin::default()
    };
    let mut all = flattened(&mesh.settings, &whole_mesh, errors);
    for object in &mesh.objects {
        let Some(table) = setting_table(&object.imported.name) else {
            continue;
        };
        let origin = mesh.origin(&object.imported, object.imported.line);
        let mut keys = match table {
            TOP_LEVEL => flattened(object.keys(), &origin, errors),
            "sun" => {
                let mut angles = sun(object, is_mirrored, &origin);
                angles.overlay(&mesh.keys_of(object, errors));
                angles
            }
            _ => mesh.keys_of(object, errors),
        };
        keys.coerce(table);
        if table != TOP_LEVEL {
            for key in &mut keys.0 {
                key.name = format!("{table}.{}", key.name);
            }
        }
        all.overlay(&keys);
    }
    all
}

/// The sun shines the way that its object faces.
fn sun(object: &MeshObject, is_mirrored: bool, origin: &Origin) -> Keys {
    let handedness = if is_mirrored { -1.0 } else { 1.0 };
    let place = Place::of(object, glam::dvec3(1.0, 1.0, handedness));
    let angles = [("yaw", place.yaw() + 180.0), ("pitch", -place.pitch())];
    let key = |(name, degrees): (&str, f64)| Key::new(name, &degrees.into(), origin);
    Keys(angles.map(key).into())
}

fn flattened(toml: &str, origin: &Origin, errors: &mut Vec<Diagnostic>) -> Keys {
    let table: Table = toml.parse().unwrap_or_else(|error: toml::de::Error| {
        errors.push(origin.blame(Diagnostic::in_file("", error.message())));
        Table::new()
    });
    let mut keys = Vec::new();
    for (name, value) in &table {
        let key = Key::new(name, value, origin);
        let Value::Table(inner) = value else {
            keys.push(key);
            continue;
        };
        for (name, value) in inner {
            let inner = Key::new(name, value, origin);
            let name = format!("{}.{}", key.name, inner.name);
            keys.push(Key { name, ..inner });
        }
    }
    Keys(keys)
}
