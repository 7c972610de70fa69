//! Putting down what is in the hand.

use glam::DVec3;

use super::palette::Template;
use super::snapping::Seat;
use super::{Hand, shift};
use crate::diag::Diagnostics;
use crate::editor::Editor;
use crate::editor::form::keys_of;
use crate::editor::input::Modifiers;
use crate::editor::thing::{SUN, Thing, triple};
use crate::format::placements::EntityType;
use crate::format::placements::edit::{Document, Entry};
use crate::geom::yaw_rotation;
use crate::level::yaw_towards;

/// Metres beyond a new teleporter at which it puts the player.
const FIRST_HOP: f64 = 3.0;

/// The yaw and the pitch that look along `way`, in whole degrees.
pub fn angles_of(way: DVec3) -> (f64, f64) {
    let yaw = yaw_towards(DVec3::ZERO, way).round().rem_euclid(360.0);
    let pitch = way.normalize_or_zero().y.clamp(-1.0, 1.0).asin();
    (yaw, pitch.to_degrees().round())
}

fn add(document: &mut Document, table: &'static str, keys: &toml::Table) -> Vec<Entry> {
    let entry = document.add(table);
    for key in keys_of(table) {
        if let Some(value) = keys.get(key) {
            document.set(&entry, key, value);
        }
    }
    vec![entry]
}

impl Editor {
    /// What a click would put down, where it would be.
    pub(in crate::editor) fn in_hand(&self) -> Vec<Thing> {
        match self.hand {
            Hand::FromPalette => vec![self.new_thing()],
            Hand::Selection | Hand::CopyOfSelection => {
                let (mut things, by) = (self.selection(), self.carried_by());
                things.iter_mut().for_each(|thing| thing.pose.at += by);
                things
            }
            Hand::Empty | Hand::Link => Vec::new(),
        }
    }

    /// Where the thing in the hand would go, or else one that stands on the floor.
    pub(in crate::editor) fn aimed_place(&self) -> DVec3 {
        let seat = self.in_hand().first().map_or(Seat::Floor, Seat::of);
        self.aimed_spot(seat).at + 0.0
    }

    /// The first of the selection goes where the aim is, and the rest keep their places round it.
    fn carried_by(&self) -> DVec3 {
        self.draft.selection().next().map_or(DVec3::ZERO, |first| {
            self.aimed_spot(Seat::of(first)).at - first.pose.at
        })
    }

    fn new_thing(&self) -> Thing {
        let (Template { table, keys, .. }, ray) = (self.palette.chosen(), self.ray());
        let bare = Thing::new(table, keys.clone(), self.level());
        let mut keys = keys.clone();
        let mut give = |key: &str, value| _ = keys.insert(key.to_owned(), value);
        if *table == SUN {
            let (yaw, pitch) = angles_of(ray.to - ray.from);
            give("yaw", yaw.into());
            give("pitch", pitch.into());
            return Thing::new(table, keys, self.level());
        }
        let spot = self.aimed_spot(Seat::of(&bare));
        give("at", triple(spot.at));
        let yaw = match spot.wall {
            Some(normal) => angles_of(-normal).0,
            None if bare.is(EntityType::Enemy) => (self.square_yaw() + 180.0) % 360.0,
            None => self.square_yaw(),
        };
        if bare.takes("yaw") && (yaw != 0.0 || bare.is(EntityType::Player)) {
            give("yaw", yaw.into());
        }
        if bare.takes("to") {
            let hop = yaw_rotation(yaw) * DVec3::NEG_Z * FIRST_HOP;
            give("to", triple(spot.at + hop));
        }
        if !self.snapping.to_floor && bare.drops(self.level()) {
            give("drop", false.into());
        }
        Thing::new(table, keys, self.level())
    }

    /// With a pointer the hand is then empty, so that the new thing's handles can be dragged.
    pub(super) fn put_down(&mut self, held: Modifiers) -> Result<(), Diagnostics> {
        let hand = self.hand;
        let places_more = hand == Hand::FromPalette && !self.mouse.points;
        if !places_more && !held.adds() {
            self.hand = Hand::Empty;
        }
        self.sidebar.keys_scrolled = 0;
        if hand == Hand::FromPalette {
            let Thing { entry, keys, .. } = self.new_thing();
            return (self.draft).change_and_select(|document| add(document, entry.table, &keys));
        }
        let (things, by, level) = (
            self.selection(),
            self.carried_by(),
            self.draft.level.clone(),
        );
        let to_floor = self.snapping.to_floor;
        self.draft.change_and_select(|document| {
            let put = |mut thing: Thing| {
                if hand == Hand::CopyOfSelection {
                    thing.entry = document.copy(&thing.entry);
                }
                shift(document, &thing, by, !to_floor && thing.drops(&level));
                thing.entry
            };
            things.into_iter().map(put).collect()
        })
    }

    pub(super) fn add_table(&mut self, table: &'static str) -> Result<(), Diagnostics> {
        let Template { keys, .. } = Template::new(table);
        self.draft
            .change_and_select(|document| add(document, table, &keys))
    }
}
