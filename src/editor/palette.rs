//! What there is to place.

use super::entities::EditorEntity;
use crate::format::audio::SOUND_EXTENSIONS;
use crate::format::placements::EntityType;
use crate::vfs::Vfs;

const KIND_FOLDERS: [(EntityType, &str); 3] = [
    (EntityType::Prop, "props"),
    (EntityType::Enemy, "enemies"),
    (EntityType::Pickup, "pickups"),
];
const OTHERS: [EntityType; 5] = [
    EntityType::Light,
    EntityType::Door,
    EntityType::Lift,
    EntityType::Exit,
    EntityType::Player,
];

pub struct Group {
    pub name: &'static str,
    /// Never empty, since there are built-in kinds of every sort.
    pub entities: Vec<EditorEntity>,
}

pub struct Palette {
    groups: Vec<Group>,
    group: usize,
    pub row: usize,
}

impl Palette {
    pub fn new(files: &Vfs) -> Self {
        let kinds = |(entity_type, name)| {
            let kinds = files.stems_in(&format!("assets/{name}"), &["toml"]);
            let entities = kinds
                .iter()
                .map(|kind| EditorEntity::new(entity_type, kind))
                .collect();
            Group { name, entities }
        };
        let mut groups = Vec::from(KIND_FOLDERS.map(kinds));
        groups.push(Group {
            name: "others",
            entities: OTHERS
                .map(|entity_type| EditorEntity::new(entity_type, ""))
                .into(),
        });
        let sounds = files.stems_in("assets/sounds", &SOUND_EXTENSIONS);
        let sound = |name: &String| EditorEntity::new(EntityType::Sound, name);
        groups.push(Group {
            name: "sounds",
            entities: sounds.iter().map(sound).collect(),
        });
        Self {
            groups,
            group: 0,
            row: 0,
        }
    }

    /// Takes in the kinds that have come or gone.
    pub fn refresh(&mut self, files: &Vfs) {
        self.groups = Self::new(files).groups;
        self.scroll(0);
    }

    pub fn group(&self) -> &Group {
        &self.groups[self.group]
    }

    pub fn chosen(&self) -> &EditorEntity {
        &self.group().entities[self.row]
    }

    pub fn next_group(&mut self) {
        self.group = (self.group + 1) % self.groups.len();
        self.row = 0;
    }

    pub fn scroll(&mut self, rows: isize) {
        let count = self.group().entities.len() as isize;
        self.row = (self.row as isize + rows).rem_euclid(count) as usize;
    }
}
