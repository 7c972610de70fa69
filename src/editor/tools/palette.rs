//! What there is to place, and the files that keys can name.

use std::collections::HashMap;

use strum::VariantArray;
use toml::{Table, Value};

use crate::editor::thing::{SUN, is_volume, sort_of};
use crate::format::audio::SOUND_EXTENSIONS;
use crate::format::mesh::MESH_EXTENSIONS;
use crate::format::placements::EntityType;
use crate::format::placements::schema::{description, table_schema};
use crate::vfs::{Vfs, split_extension};

/// The keys that a new entry begins with, besides its place.
const FIRST_VALUES: &str = r#"
door = { size = [2, 3, 0.2], slide = [0, 3, 0] }
lift = { size = [2, 0.25, 2], slide = [0, 3, 0] }
platform = { size = [2, 0.25, 2], path = [[0, 2, 0]] }
button = { size = [0.5, 0.5, 0.2], slide = [0, 0, -0.1] }
breakable = { size = [1, 1, 1] }
ladder = { size = [1, 3, 0.4] }
teleporter = { size = [1, 2, 1] }
push = { size = [1, 0.25, 1], velocity = [0, 12, 0] }
trigger = { size = [2, 2.5, 2] }
hazard = { size = [2, 0.5, 2], damage = 20 }
secret = { size = [2, 2.5, 2] }
exit = { size = [2, 2.5, 2] }
sun = { yaw = 30, pitch = 50 }
fog = { color = [0.5, 0.55, 0.6], distance = 60 }
surface = { match = "water*", type = "liquid" }
"#;

pub struct Template {
    pub label: String,
    pub table: &'static str,
    pub keys: Table,
}

impl Template {
    pub fn new(table: &'static str) -> Self {
        let all: Table = FIRST_VALUES.parse().unwrap_or_default();
        let keys = all.get(table).and_then(Value::as_table);
        Self {
            label: sort_of(table).to_owned(),
            table,
            keys: keys.cloned().unwrap_or_default(),
        }
    }

    pub fn help(&self) -> &'static str {
        description(table_schema(self.table))
    }
}

pub struct PaletteGroup {
    pub name: &'static str,
    /// Never empty, since there are built-in kinds of every sort.
    pub templates: Vec<Template>,
}

pub struct Palette {
    pub groups: Vec<PaletteGroup>,
    pub group: usize,
    pub row: usize,
    files: HashMap<&'static str, Vec<String>>,
}

/// By the key that names them, or by the table whose `kind` does.
fn files_by_key(files: &Vfs) -> HashMap<&'static str, Vec<String>> {
    let stems = |folder, extensions| files.stems_in(&format!("assets/{folder}"), extensions);
    let names = |folder| Vec::from_iter(files.names_in(&format!("assets/{folder}")));
    let stem = |name: &String| split_extension(name).0.to_owned();
    HashMap::from([
        ("prop", stems("props", &["toml"][..])),
        ("enemy", stems("enemies", &["toml"])),
        ("pickup", stems("pickups", &["toml"])),
        ("sound", stems("sounds", &SOUND_EXTENSIONS)),
        ("ambience", stems("sounds", &SOUND_EXTENSIONS)),
        ("music", names("music").iter().map(stem).collect()),
        ("texture", names("textures")),
        ("model", names("models")),
        ("next", files.stems_in("levels", &MESH_EXTENSIONS)),
    ])
}

impl Palette {
    pub fn new(files: &Vfs) -> Self {
        use EntityType::{Enemy, Light, Pickup, Player, Prop, Sound};
        let files = files_by_key(files);
        let of_files = |name, entity_type: EntityType, key: &str| {
            let template = |file: &String| Template {
                label: file.clone(),
                table: entity_type.key(),
                keys: Table::from_iter([(key.to_owned(), file.as_str().into())]),
            };
            let templates = files[entity_type.key()].iter().map(template).collect();
            PaletteGroup { name, templates }
        };
        let of_tables = |name, tables: Vec<&'static str>| PaletteGroup {
            name,
            templates: tables.into_iter().map(Template::new).collect(),
        };
        let elsewhere = [Prop, Enemy, Pickup, Sound, Light, Player];
        let rest = EntityType::VARIANTS
            .iter()
            .filter(|one| !elsewhere.contains(one));
        let (volumes, mechanisms) = rest
            .map(|one| one.key())
            .partition(|table| is_volume(table));
        let groups = vec![
            of_files("props", Prop, "kind"),
            of_files("enemies", Enemy, "kind"),
            of_files("pickups", Pickup, "kind"),
            of_tables("mechanisms", mechanisms),
            of_tables("volumes", volumes),
            of_tables("light and start", vec![Light.key(), SUN, Player.key()]),
            of_files("sounds", Sound, "sound"),
        ];
        Self {
            groups,
            group: 0,
            row: 0,
            files,
        }
    }

    /// Takes in the files that have come or gone.
    pub fn refresh(&mut self, files: &Vfs) {
        let fresh = Self::new(files);
        (self.groups, self.files) = (fresh.groups, fresh.files);
        self.scroll(0);
    }

    /// The names that a key can take, or that a table's `kind` can.
    pub fn files_for(&self, key: &str) -> Vec<String> {
        self.files.get(key).cloned().unwrap_or_default()
    }

    pub fn chosen(&self) -> &Template {
        &self.groups[self.group].templates[self.row]
    }

    pub fn open(&mut self, group: usize) {
        (self.group, self.row) = (group % self.groups.len(), 0);
    }

    pub fn scroll(&mut self, rows: isize) {
        let count = self.groups[self.group].templates.len() as isize;
        self.row = (self.row as isize + rows).rem_euclid(count) as usize;
    }
}
