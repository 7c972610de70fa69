//! What there is to place.

use super::things::Thing;
use crate::format::placements::edit::Sort;
use crate::level::Files;

const KIND_FOLDERS: [(Sort, &str); 3] = [
    (Sort::Prop, "props"),
    (Sort::Enemy, "enemies"),
    (Sort::Pickup, "pickups"),
];
const OTHERS: [Sort; 5] = [Sort::Light, Sort::Door, Sort::Lift, Sort::Exit, Sort::Start];

pub struct Group {
    pub name: &'static str,
    /// Never empty, since there are built-in kinds of every sort.
    pub things: Vec<Thing>,
}

pub struct Palette {
    groups: Vec<Group>,
    group: usize,
    pub row: usize,
}

impl Palette {
    pub fn new(files: &Files) -> Self {
        let kinds = |(sort, name)| {
            let kinds = files.stems_in(&format!("assets/{name}"), &["toml"]);
            let things = kinds.iter().map(|kind| Thing::new(sort, kind)).collect();
            Group { name, things }
        };
        let mut groups = Vec::from(KIND_FOLDERS.map(kinds));
        groups.push(Group {
            name: "others",
            things: OTHERS.map(|sort| Thing::new(sort, "")).into(),
        });
        Self {
            groups,
            group: 0,
            row: 0,
        }
    }

    /// Takes in the kinds that have come or gone.
    pub fn restock(&mut self, files: &Files) {
        self.groups = Self::new(files).groups;
        self.scroll(0);
    }

    pub fn group(&self) -> &Group {
        &self.groups[self.group]
    }

    pub fn chosen(&self) -> &Thing {
        &self.group().things[self.row]
    }

    pub fn next_group(&mut self) {
        self.group = (self.group + 1) % self.groups.len();
        self.row = 0;
    }

    pub fn scroll(&mut self, rows: isize) {
        let count = self.group().things.len() as isize;
        self.row = (self.row as isize + rows).rem_euclid(count) as usize;
    }
}
