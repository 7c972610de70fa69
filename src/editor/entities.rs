//! The entries of a placement file as boxes that can be aimed at.

use std::collections::HashMap;

use glam::DVec3;
use toml::Spanned;

use crate::assets::Kind;
use crate::bsp::Sweep;
use crate::format::placements::edit::{Document, Entry, Property};
use crate::format::placements::{CommonEntry, EntityType, MoverEntry, Placements, Positive};
use crate::geom::{Bounds, Pose};
use crate::level::{Level, PLAYER_BODY, dropped};

/// Metres, for those that are newly placed.
const DOOR_SIZE: DVec3 = DVec3::new(2.0, 3.0, 0.2);
const LIFT_SIZE: DVec3 = DVec3::new(2.0, 0.25, 2.0);
const EXIT_SIZE: DVec3 = DVec3::new(2.0, 2.5, 2.0);
const USUAL_SLIDE: DVec3 = DVec3::new(0.0, 3.0, 0.0);
/// Metres from the middle of the box of a light or a sound to its sides.
const POINT_REACH: f64 = 0.15;

#[derive(Clone, Debug, PartialEq)]
pub struct EditorEntity {
    /// If the file has no entry for it yet, the index is past the last of those that it has.
    pub entry: Entry,
    /// The object of the mesh that it comes from.
    pub object: Option<String>,
    /// Its kind or its sound. Empty for the sorts that have neither.
    pub kind: String,
    pub at: DVec3,
    pub yaw: f64,
    pub scale: f64,
    /// Whether it is lowered onto the floor, unless that is left to its kind.
    pub drop: Option<bool>,
    /// Of a door, a lift or an exit.
    pub size: Option<DVec3>,
    pub slide: Option<DVec3>,
}

impl EditorEntity {
    /// As the palette has it.
    pub fn new(entity_type: EntityType, kind: &str) -> Self {
        Self {
            entry: Entry {
                entity_type,
                index: 0,
            },
            object: None,
            kind: kind.to_owned(),
            at: DVec3::ZERO,
            yaw: 0.0,
            scale: 1.0,
            drop: matches!(entity_type, EntityType::Prop | EntityType::Pickup).then_some(true),
            size: match entity_type {
                EntityType::Door => Some(DOOR_SIZE),
                EntityType::Lift => Some(LIFT_SIZE),
                EntityType::Exit => Some(EXIT_SIZE),
                _ => None,
            },
            slide: matches!(entity_type, EntityType::Door | EntityType::Lift)
                .then_some(USUAL_SLIDE),
        }
    }

    pub fn posed(self, at: DVec3, yaw: f64) -> Self {
        Self { at, yaw, ..self }
    }

    pub fn name(&self) -> &str {
        match self.entry.entity_type {
            EntityType::Player => "start",
            entity_type if self.kind.is_empty() => {
                self.object.as_deref().unwrap_or(entity_type.key())
            }
            _ => &self.kind,
        }
    }

    pub fn can_turn(&self) -> bool {
        !matches!(
            self.entry.entity_type,
            EntityType::Pickup | EntityType::Light | EntityType::Sound | EntityType::Exit
        )
    }

    /// Its entry in `document`. A thing in the mesh is given one, to hold what is changed.
    pub fn entry_in(&self, document: &mut Document) -> Entry {
        let Entry { entity_type, index } = self.entry;
        let is_written = index < document.objects(entity_type).len();
        let Some(object) = self.object.as_ref().filter(|_| !is_written) else {
            return self.entry;
        };
        let entry = document.add(entity_type);
        document.set(entry, Property::Object(object));
        entry
    }

    /// What a new entry for it has to say.
    pub fn fields(&self) -> Vec<Property<'_>> {
        let mut fields = Vec::new();
        fields.extend(match self.entry.entity_type {
            EntityType::Sound => Some(Property::Sound(&self.kind)),
            _ => (!self.kind.is_empty()).then_some(Property::Kind(&self.kind)),
        });
        fields.push(Property::At(self.at));
        fields.extend(self.size.map(Property::Size));
        fields.extend(self.slide.map(Property::Slide));
        fields
    }

    pub fn drops(&self, level: &Level) -> bool {
        let enemy = self.kind_in(&level.catalog.enemies);
        match enemy.filter(|_| self.entry.entity_type == EntityType::Enemy) {
            Some(kind) => kind.rules.is_dropped(self.drop),
            None => self
                .drop
                .unwrap_or(self.entry.entity_type == EntityType::Enemy),
        }
    }

    /// Where it comes to rest.
    pub fn pose(&self, level: &Level) -> Pose {
        let mut at = self.at;
        if self.drops(level) {
            at = dropped(level.tree(), at);
        }
        Pose::new(at, self.yaw, self.scale)
    }

    /// In its own space. A kind that the level has yet to load is a cube.
    pub fn extent(&self, level: &Level) -> Bounds {
        let catalog = &level.catalog;
        let model = match self.entry.entity_type {
            EntityType::Prop => self.kind_in(&catalog.props).map(|kind| kind.model),
            EntityType::Enemy => self.kind_in(&catalog.enemies).map(|kind| kind.model),
            EntityType::Pickup => self.kind_in(&catalog.pickups).map(|kind| kind.model),
            EntityType::Light | EntityType::Sound => {
                return Bounds::around(DVec3::ZERO, DVec3::splat(POINT_REACH));
            }
            EntityType::Player => {
                return Bounds::standing(DVec3::ZERO, PLAYER_BODY.half_size() * 2.0);
            }
            _ => None,
        };
        let plain = Bounds::standing(DVec3::ZERO, self.size.unwrap_or(DVec3::ONE));
        model.map_or(plain, |model| catalog[model].bounds())
    }

    fn kind_in<'a, T>(&self, kinds: &'a [Kind<T>]) -> Option<&'a Kind<T>> {
        let name = self.name().to_lowercase();
        kinds.iter().find(|kind| kind.name == name)
    }

    /// The share of `ray` at which it enters the box from outside.
    pub fn struck_at(&self, ray: &Sweep, level: &Level) -> Option<f64> {
        let ray = ray.in_model(&self.pose(level));
        self.extent(level).entry(ray.from, ray.to)
    }
}

/// `all` is what `document` and the mesh say together.
pub fn entities_in(all: &Placements, document: &mut Document) -> Vec<EditorEntity> {
    let mover = |entity_type, mover: &MoverEntry| EditorEntity {
        size: Some(Positive::size(mover.size)),
        slide: mover.slide,
        ..EditorEntity::new(entity_type, "").posed(mover.at, mover.yaw)
    };
    let lists = [
        listed(&all.prop, |prop| EditorEntity {
            scale: prop.scale.0,
            drop: Some(prop.drop),
            ..EditorEntity::new(EntityType::Prop, prop.kind_or_model()).posed(prop.at, prop.yaw)
        }),
        listed(&all.enemy, |enemy| EditorEntity {
            drop: enemy.drop,
            ..EditorEntity::new(EntityType::Enemy, &enemy.kind).posed(enemy.at, enemy.yaw)
        }),
        listed(&all.pickup, |pickup| EditorEntity {
            drop: Some(pickup.drop),
            ..EditorEntity::new(EntityType::Pickup, &pickup.kind).posed(pickup.at, 0.0)
        }),
        listed(&all.light, |light| {
            EditorEntity::new(EntityType::Light, "").posed(light.at, 0.0)
        }),
        listed(&all.sound, |sound| {
            EditorEntity::new(EntityType::Sound, &sound.sound).posed(sound.at, 0.0)
        }),
        listed(&all.door, |door| mover(EntityType::Door, door)),
        listed(&all.lift, |lift| mover(EntityType::Lift, lift)),
        listed(&all.exit, |exit| EditorEntity {
            size: Some(Positive::size(exit.size)),
            ..EditorEntity::new(EntityType::Exit, "").posed(exit.at, 0.0)
        }),
        Vec::from_iter(
            all.player
                .iter()
                .map(Spanned::get_ref)
                .map(|start| EditorEntity {
                    object: start.object.clone(),
                    ..EditorEntity::new(EntityType::Player, "").posed(start.at, start.yaw)
                }),
        ),
    ];
    lists
        .into_iter()
        .flat_map(|list| numbered(list, document))
        .collect()
}

fn listed<T: CommonEntry>(
    entries: &[Spanned<T>],
    make: impl Fn(&T) -> EditorEntity,
) -> Vec<EditorEntity> {
    let entity = |entry: &T| EditorEntity {
        object: entry.common().object.map(String::from),
        ..make(entry)
    };
    entries.iter().map(Spanned::get_ref).map(entity).collect()
}

/// Finds each entity's entry in `document`. They are all of one type.
fn numbered(mut entities: Vec<EditorEntity>, document: &mut Document) -> Vec<EditorEntity> {
    let Some(first) = entities.first() else {
        return entities;
    };
    let objects = document.objects(first.entry.entity_type);
    let mut plain = (0..objects.len()).filter(|&index| objects[index].is_none());
    let overrides: HashMap<String, usize> = (objects.iter().zip(0..))
        .filter_map(|(object, index)| Some((object.as_ref()?.to_lowercase(), index)))
        .collect();
    let mut unwritten = objects.len()..;
    for entity in &mut entities {
        let written = match &entity.object {
            // The file's one start overrides the mesh's, whether it names it or not.
            _ if entity.entry.entity_type == EntityType::Player => Some(0),
            Some(object) => overrides.get(&object.to_lowercase()).copied(),
            None => plain.next(),
        };
        entity.entry.index = written.or_else(|| unwritten.next()).unwrap_or_default();
    }
    entities
}
