//! What the editor shows, as plain data for the view to draw.

use super::entities::EditorEntity;
use super::keys::HELP;
use super::{Editor, Hand};
use crate::format::placements::EntityType;
use crate::level::Level;
use crate::ui::{EditorOverlay, Marker, MarkerRole};

/// Metres.
const BESIDE_THE_START: f64 = 2.0;

impl Editor {
    pub fn overlay(&self, level: &Level) -> EditorOverlay {
        let group = self.palette.group();
        let names = group.entities.iter().map(|entity| entity.name().to_owned());
        let in_hand = self.in_hand(level);
        EditorOverlay {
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

    fn markers(&self, mut in_hand: EditorEntity, level: &Level) -> Vec<Marker> {
        let aimed_at = self
            .aimed_at(level)
            .filter(|_| self.hand == Hand::FromPalette);
        let role = |entity: &EditorEntity| match entity.entry.entity_type {
            _ if Some(entity.entry) == self.draft.now.selected => Some(MarkerRole::Selected),
            _ if Some(entity.entry) == aimed_at => Some(MarkerRole::AimedAt),
            // These are always there to be seen.
            EntityType::Prop | EntityType::Pickup => None,
            EntityType::Enemy => Some(MarkerRole::Enemy),
            EntityType::Light => Some(MarkerRole::Light),
            // The editor opens inside this box, whose edges would cross the whole screen.
            EntityType::Player if self.view.eye.distance(entity.at) < BESIDE_THE_START => None,
            _ => Some(MarkerRole::Other),
        };
        let marker = |entity: &EditorEntity, pose, role| Marker {
            pose,
            extent: entity.extent(level),
            slide: entity.slide,
            has_front: entity.can_turn() && entity.slide.is_none(),
            role,
        };
        let entities = self.draft.now.entities.iter();
        let mut markers: Vec<_> = entities
            .filter_map(|entity| role(entity).map(|role| marker(entity, entity.pose(level), role)))
            .collect();
        in_hand.drop = Some(false);
        markers.push(marker(&in_hand, in_hand.pose(level), MarkerRole::InHand));
        markers
    }

    fn subject(&self, in_hand: &EditorEntity) -> String {
        let Some(entity) = self.draft.selected() else {
            let at = in_hand.at;
            return format!("Aiming at {:.2} {:.2} {:.2}", at.x, at.y, at.z);
        };
        let (name, at) = (entity.name(), entity.at);
        match self.hand {
            Hand::FromPalette => format!(
                "{name} {:.2} {:.2} {:.2} yaw {}",
                at.x, at.y, at.z, entity.yaw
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
