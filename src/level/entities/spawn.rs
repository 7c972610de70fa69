//! Makes an entity from each type of entry in a placement file.

use glam::DVec3;

use super::identity::Identity;
use super::mover::Mover;
use super::{Class, EnemySpawn, Entity, Shape, TriggerAction};
use crate::assets::{AssetLoader, Kind, ModelId};
use crate::bsp::Tree;
use crate::diag::{Diagnostics, SourceLocation};
use crate::format::placements::{
    EnemyEntry, EntityType, ExitEntry, HazardEntry, MoverEntry, PickupEntry, Positive, PropEntry,
    SecretEntry, SwitchEntry, TriggerEntry,
};
use crate::geom::{Bounds, Pose};
use crate::level::ground::dropped;
use crate::vfs::search_paths;

/// Metres. Half of a switch's depth is in the wall.
const SWITCH_HALF_SIZE: DVec3 = DVec3::new(0.3, 0.3, 0.07);
/// Metres. A pickup is about this large.
const PICKUP_SIZE: DVec3 = DVec3::splat(0.4);

pub trait Spawn {
    fn common(&self) -> CommonKeys<'_>;
    fn spawn(&self, context: &mut SpawnContext) -> Result<Entity, Diagnostics>;
}

/// The keys that mean the same in every type of entry that has them.
#[derive(Default)]
pub struct CommonKeys<'a> {
    pub at: DVec3,
    pub kind: &'a str,
    pub name: Option<&'a str>,
    pub targets: &'a [String],
    pub message: Option<&'a str>,
}

impl CommonKeys<'_> {
    fn at(at: DVec3) -> Self {
        Self {
            at,
            ..Self::default()
        }
    }
}

pub struct SpawnContext<'a, 'files> {
    pub loader: &'a mut AssetLoader<'files>,
    pub tree: &'a Tree,
    pub location: SourceLocation<'a>,
    pub identity: &'a Identity,
    pub source_offset: usize,
}

impl SpawnContext<'_, '_> {
    /// An entity of `size` that stands where its entry says, or on the floor below.
    fn standing(&self, class: Class, size: DVec3, is_dropped: bool) -> Entity {
        let written = self.identity.at;
        let at = if is_dropped {
            dropped(self.tree, written)
        } else {
            written
        };
        Entity {
            identity: self.identity.clone(),
            source_offset: self.source_offset,
            class,
            pose: Pose::new(at, 0.0, 1.0),
            bounds: Bounds::standing(at, size),
            is_dropped,
            shape: None,
            action: TriggerAction::default(),
        }
    }

    fn volume(&self, class: Class, size: [Positive; 3]) -> Entity {
        self.standing(class, Positive::size(size), false)
    }

    fn with_shape(&self, entity: Entity, shape: Shape, yaw: f64, scale: f64) -> Entity {
        let models = [shape.model].into_iter().chain(shape.solid);
        let extent = Bounds::of_boxes(models.map(|model| self.loader.catalog[model].bounds()));
        let pose = Pose::new(entity.pose.at, yaw, scale);
        Entity {
            pose,
            bounds: pose.world_bounds(&extent),
            shape: Some(shape),
            ..entity
        }
    }

    fn textured_block(&mut self, extent: &Bounds, texture: &str) -> ModelId {
        let from = self.loader.files.level();
        let texture = self.loader.texture(from, texture, self.location);
        self.loader.block(extent, texture)
    }

    /// A locked door shows its key, if there is a picture of that.
    fn door_texture(&self, key: Option<&str>) -> String {
        let files = self.loader.files;
        let exists = |name: &String| {
            files
                .first_of(&search_paths(files.level(), name, "textures"))
                .is_some()
        };
        let locked = key.map(|key| format!("door_locked_{key}.png"));
        locked.filter(exists).unwrap_or("door.png".into())
    }
}

impl Spawn for PropEntry {
    fn common(&self) -> CommonKeys<'_> {
        CommonKeys {
            kind: self.name(),
            ..CommonKeys::at(self.at)
        }
    }

    fn spawn(&self, context: &mut SpawnContext) -> Result<Entity, Diagnostics> {
        let id = match (&self.kind, &self.model) {
            (Some(kind), None) => context.loader.prop_kind(kind, context.location)?,
            (None, Some(model)) => context.loader.model_kind(model, context.location)?,
            _ => {
                let message = "a prop needs either a `kind` or a `model`, and not both";
                return Err(context.location.problem(message).into());
            }
        };
        let Kind { model, solid, .. } = context.loader.catalog.props[id];
        let entity = context.standing(Class::Prop(id), DVec3::ZERO, self.drop);
        Ok(context.with_shape(entity, Shape { model, solid }, self.yaw, self.scale.0))
    }
}

impl Spawn for MoverEntry {
    fn common(&self) -> CommonKeys<'_> {
        CommonKeys {
            name: self.name.as_deref(),
            ..CommonKeys::at(self.at)
        }
    }

    fn spawn(&self, context: &mut SpawnContext) -> Result<Entity, Diagnostics> {
        let (mover, usual_texture) = match context.identity.entity_type {
            EntityType::Lift => (Mover::lift(self), "lift.png".into()),
            _ => (Mover::door(self), context.door_texture(self.key.as_deref())),
        };
        let extent = Bounds::standing(DVec3::ZERO, Positive::size(self.size));
        let model =
            context.textured_block(&extent, self.texture.as_ref().unwrap_or(&usual_texture));
        let solid = Some(model);
        let entity = context.volume(Class::Mover(mover), self.size);
        Ok(context.with_shape(entity, Shape { model, solid }, self.yaw, 1.0))
    }
}

impl Spawn for SwitchEntry {
    fn common(&self) -> CommonKeys<'_> {
        CommonKeys {
            targets: &self.targets,
            message: self.message.as_deref(),
            ..CommonKeys::at(self.at)
        }
    }

    fn spawn(&self, context: &mut SpawnContext) -> Result<Entity, Diagnostics> {
        let extent = Bounds::around(DVec3::ZERO, SWITCH_HALF_SIZE);
        let model = context.textured_block(&extent, "switch_off.png");
        let model_when_on = context.textured_block(&extent, "switch_on.png");
        let entity = context.standing(Class::Switch { model_when_on }, DVec3::ZERO, false);
        Ok(context.with_shape(entity, Shape { model, solid: None }, self.yaw, 1.0))
    }
}

impl Spawn for EnemyEntry {
    fn common(&self) -> CommonKeys<'_> {
        CommonKeys {
            kind: &self.kind,
            name: self.name.as_deref(),
            targets: &self.targets,
            ..CommonKeys::at(self.at)
        }
    }

    fn spawn(&self, context: &mut SpawnContext) -> Result<Entity, Diagnostics> {
        let kind = context.loader.enemy_kind(&self.kind, context.location)?;
        let rules = &context.loader.catalog.enemies[kind].rules;
        let spawn = EnemySpawn {
            kind,
            yaw: self.yaw,
            difficulty: self.difficulty,
            hidden: self.hidden,
            deaf: self.deaf,
            patrol: self.patrol.clone(),
        };
        let size = DVec3::splat(2.0 * rules.radius.0).with_y(rules.height.0);
        Ok(context.standing(Class::Enemy(spawn), size, rules.is_dropped(self.drop)))
    }
}

impl Spawn for PickupEntry {
    fn common(&self) -> CommonKeys<'_> {
        CommonKeys {
            kind: &self.kind,
            targets: &self.targets,
            message: self.message.as_deref(),
            ..CommonKeys::at(self.at)
        }
    }

    fn spawn(&self, context: &mut SpawnContext) -> Result<Entity, Diagnostics> {
        let kind = context.loader.pickup_kind(&self.kind, context.location)?;
        Ok(context.standing(Class::Pickup(kind), PICKUP_SIZE, self.drop))
    }
}

impl Spawn for TriggerEntry {
    fn common(&self) -> CommonKeys<'_> {
        CommonKeys {
            targets: &self.targets,
            message: self.message.as_deref(),
            ..CommonKeys::at(self.at)
        }
    }

    fn spawn(&self, context: &mut SpawnContext) -> Result<Entity, Diagnostics> {
        let repeats = self.repeats;
        Ok(context.volume(Class::Trigger { repeats }, self.size))
    }
}

impl Spawn for HazardEntry {
    fn common(&self) -> CommonKeys<'_> {
        CommonKeys::at(self.at)
    }

    fn spawn(&self, context: &mut SpawnContext) -> Result<Entity, Diagnostics> {
        let damage_per_second = self.damage.0;
        Ok(context.volume(Class::Hazard { damage_per_second }, self.size))
    }
}

impl Spawn for SecretEntry {
    fn common(&self) -> CommonKeys<'_> {
        CommonKeys::at(self.at)
    }

    fn spawn(&self, context: &mut SpawnContext) -> Result<Entity, Diagnostics> {
        Ok(context.volume(Class::Secret, self.size))
    }
}

impl Spawn for ExitEntry {
    fn common(&self) -> CommonKeys<'_> {
        CommonKeys::at(self.at)
    }

    fn spawn(&self, context: &mut SpawnContext) -> Result<Entity, Diagnostics> {
        let next_level = self.next.clone();
        Ok(context.volume(Class::Exit { next_level }, self.size))
    }
}
