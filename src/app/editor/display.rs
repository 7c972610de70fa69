//! What the editor shows, as plain data for the view to draw.

use super::keys::HELP;
use super::things::Thing;
use super::{Editor, Hand};
use crate::format::placements::edit::Sort;
use crate::level::Level;
use crate::view::{Marker, MarkerRole, Workbench};

/// Metres.
const BESIDE_THE_START: f64 = 2.0;

impl Editor {
    pub fn workbench(&self, level: &Level) -> Workbench {
        let group = self.palette.group();
        let names = group.things.iter().map(|thing| thing.name().to_owned());
        let in_hand = self.in_hand(level);
        Workbench {
            subject: self.subject(&in_hand),
            markers: self.markers(in_hand, level),
            group: group.name,
            kinds: names.collect(),
            chosen: self.palette.row,
            keys: if self.shows_help {
                &HELP
            } else {
                &[("H", "keys")]
            },
            state: self.state(),
            note: self.note.clone(),
        }
    }

    fn markers(&self, mut in_hand: Thing, level: &Level) -> Vec<Marker> {
        let aimed_at = self
            .aimed_at(level)
            .filter(|_| self.hand == Hand::FromPalette);
        let role = |thing: &Thing| match thing.entry.sort {
            _ if Some(thing.entry) == self.draft.now.selected => Some(MarkerRole::Selected),
            _ if Some(thing.entry) == aimed_at => Some(MarkerRole::AimedAt),
            // These are always there to be seen.
            Sort::Prop | Sort::Pickup => None,
            Sort::Enemy => Some(MarkerRole::Enemy),
            Sort::Light => Some(MarkerRole::Light),
            // The editor opens inside this box, whose edges would cross the whole screen.
            Sort::Start if self.view.eye.distance(thing.at) < BESIDE_THE_START => None,
            Sort::Door | Sort::Lift | Sort::Exit | Sort::Start => Some(MarkerRole::Other),
        };
        let marker = |thing: &Thing, pose, role| Marker {
            pose,
            extent: thing.extent(level),
            slide: thing.slide,
            has_front: thing.can_turn() && thing.slide.is_none(),
            role,
        };
        let things = self.draft.now.things.iter();
        let mut markers: Vec<_> = things
            .filter_map(|thing| role(thing).map(|role| marker(thing, thing.pose(level), role)))
            .collect();
        in_hand.drop = Some(false);
        markers.push(marker(&in_hand, in_hand.pose(level), MarkerRole::InHand));
        markers
    }

    fn subject(&self, in_hand: &Thing) -> String {
        let Some(thing) = self.draft.selected() else {
            let at = in_hand.at;
            return format!("Aiming at {:.2} {:.2} {:.2}", at.x, at.y, at.z);
        };
        let (name, at) = (thing.name(), thing.at);
        match self.hand {
            Hand::FromPalette => format!(
                "{name} {:.2} {:.2} {:.2} yaw {}",
                at.x, at.y, at.z, thing.yaw
            ),
            Hand::Selection => format!("Click to put the {name} down"),
            Hand::CopyOfSelection => format!("Click to put a new {name} down"),
        }
    }

    fn state(&self) -> String {
        let grid = self
            .snapping
            .grid()
            .map_or("off".into(), |grid| grid.to_string());
        let floor = if self.snapping.to_floor { "on" } else { "off" };
        let unsaved = self.unsaved().map_or("", |_| "UNSAVED  ");
        format!("{unsaved}grid {grid}  floor {floor}")
    }
}
