//! Makes an entity from an entry in a placement file. Movers and volumes have their own files.

use glam::DVec3;

use super::identity::Identity;
use super::{Class, EnemySpawn, Entity, MusicChange, Relay, Shape, Switch, TriggerAction};
use crate::assets::{AssetLoader, Kind, ModelId};
use crate::bsp::Tree;
use crate::diag::{Diagnostic, Diagnostics, SourceLocation};
use crate::format::Difficulties;
use crate::format::placements::{
    BreakableEntry, CommonEntry, EnemyEntry, PickupEntry, Positive, PropEntry, RelayEntry,
    SwitchEntry,
};
use crate::geom::{Bounds, Pose};
use crate::level::ground::dropped;
use crate::vfs::search_paths;

/// Metres. Half of a switch's depth is in the wall.
const SWITCH_HALF_SIZE: DVec3 = DVec3::new(0.3, 0.3, 0.07);
/// Metres. A pickup is about this large.
const PICKUP_SIZE: DVec3 = DVec3::splat(0.4);

pub trait Spawn: CommonEntry {
    fn spawn(&self, context: &mut SpawnContext) -> Result<Entity, Diagnostics>;

    fn kind(&self) -> &str {
        ""
    }

    fn shut_targets(&self) -> &[String] {
        &[]
    }

    /// The name of the thing that a teleporter leads to.
    fn destination(&self) -> Option<&str> {
        None
    }
}

pub struct SpawnContext<'a, 'files> {
    pub loader: &'a mut AssetLoader<'files>,
    pub tree: &'a Tree,
    /// The polygons of the entry's object, about the centre of their underside.
    pub own_model: Option<ModelId>,
    pub location: SourceLocation<'a>,
    pub identity: &'a Identity,
    pub source_offset: usize,
}

impl SpawnContext<'_, '_> {
    /// An entity of `size` that stands where its entry says, or on the floor below.
    pub fn standing(&self, class: Class, size: DVec3, is_dropped: bool) -> Entity {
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
            yaw: 0.0,
            bounds: Bounds::standing(at, size),
            travel: Bounds::standing(at, size),
            is_dropped,
            is_hidden: false,
            difficulties: Difficulties::default(),
            is_removable: false,
            shape: None,
            action: TriggerAction::default(),
        }
    }

    /// An entity of its object's polygons, or else a box with `texture`.
    pub fn solid_block(&mut self, class: Class, size: DVec3, yaw: f64, texture: &str) -> Entity {
        let model = self.own_model.unwrap_or_else(|| {
            self.textured_blocks(&[Bounds::standing(DVec3::ZERO, size)], texture)
        });
        let shape = self.shape(model, Some(model));
        self.standing(class, size, false)
            .with_shape(shape, yaw, 1.0)
    }

    pub fn textured_blocks(&mut self, boxes: &[Bounds], texture: &str) -> ModelId {
        let from = self.loader.files.level();
        let texture = self.loader.texture(from, texture, self.location);
        self.loader.blocks(boxes, texture)
    }

    fn shape(&self, model: ModelId, solid: Option<ModelId>) -> Shape {
        let models = [model].into_iter().chain(solid);
        Shape {
            model,
            solid,
            extent: Bounds::of_boxes(models.map(|model| self.loader.catalog[model].bounds())),
            is_drawn: true,
            is_own: self.own_model == Some(model),
        }
    }

    /// A locked door shows its key, if there is a picture of that.
    pub fn door_texture(&self, key: Option<&str>) -> String {
        let files = self.loader.files;
        let exists = |name: &String| {
            files
                .first_of(&search_paths(files.level(), name, "textures"))
                .is_some()
        };
        let locked = key.map(|key| format!("door_locked_{key}.png"));
        locked.filter(exists).unwrap_or("door.png".into())
    }

    /// The sound that an entry names, with a warning if there is no such sound.
    pub fn sound(&mut self, name: &Option<String>) -> Option<String> {
        self.loader.expect_sound(name.as_ref()?, self.location);
        name.clone()
    }

    /// The value of `key`, at unit length.
    pub fn direction(&self, key: &str, written: DVec3) -> Result<DVec3, Diagnostic> {
        let pointless = || {
            self.location
                .problem(format!("`{key}` points nowhere; up is [0, 1, 0]"))
        };
        written.try_normalize().ok_or_else(pointless)
    }
}

impl Spawn for PropEntry {
    fn spawn(&self, context: &mut SpawnContext) -> Result<Entity, Diagnostics> {
        let id = match (&self.kind, &self.model, context.own_model) {
            (Some(kind), None, _) => context.loader.prop_kind(kind, context.location)?,
            (None, Some(model), _) => context.loader.model_kind(model, context.location)?,
            (None, None, Some(model)) => context
                .loader
                .solid_kind(self.object.as_deref().unwrap_or_default(), model),
            _ => {
                let message = "a prop needs either a `kind` or a `model`, and not both";
                return Err(context.location.problem(message).into());
            }
        };
        let Kind { model, solid, .. } = context.loader.catalog.props[id];
        let entity = context.standing(Class::Prop(id), DVec3::ZERO, self.drop);
        Ok(entity.with_shape(context.shape(model, solid), self.yaw, self.scale.0))
    }

    fn kind(&self) -> &str {
        self.kind_or_model()
    }
}

impl Spawn for BreakableEntry {
    fn spawn(&self, context: &mut SpawnContext) -> Result<Entity, Diagnostics> {
        let class = Class::Breakable {
            health: self.health.0.ceil() as i32,
            sound: context.sound(&self.sound).unwrap_or("break".into()),
        };
        let texture = self.texture.as_deref().unwrap_or("planks.png");
        Ok(context.solid_block(class, Positive::size(self.size), self.yaw, texture))
    }
}

impl Spawn for SwitchEntry {
    fn spawn(&self, context: &mut SpawnContext) -> Result<Entity, Diagnostics> {
        let panel = [Bounds::around(DVec3::ZERO, SWITCH_HALF_SIZE)];
        let model = context.textured_blocks(&panel, "switch_off.png");
        let switch = Switch {
            model_when_on: context.textured_blocks(&panel, "switch_on.png"),
            repeats: self.repeats,
            is_shootable: self.shootable,
            key: self.key.as_deref().map(str::to_lowercase),
        };
        let shape = context.shape(model, self.shootable.then_some(model));
        let entity = context.standing(Class::Switch(switch), DVec3::ZERO, false);
        Ok(entity.with_shape(shape, self.yaw, 1.0))
    }
}

impl Spawn for RelayEntry {
    fn spawn(&self, context: &mut SpawnContext) -> Result<Entity, Diagnostics> {
        let music = self.music.clone().map(|name| {
            context.loader.expect_music(&name, context.location);
            MusicChange {
                name,
                fade: self.fade,
            }
        });
        let relay = Relay {
            music,
            needs: self.needs.max(1),
            counts_aloud: self.counts_aloud,
            repeats: self.repeats,
            sound: context.sound(&self.sound),
        };
        Ok(context.standing(Class::Relay(relay), DVec3::ZERO, false))
    }
}

impl Spawn for EnemyEntry {
    fn spawn(&self, context: &mut SpawnContext) -> Result<Entity, Diagnostics> {
        let kind = context.loader.enemy_kind(&self.kind, context.location)?;
        let rules = &context.loader.catalog.enemies[kind].rules;
        let spawn = EnemySpawn {
            kind,
            deaf: self.deaf,
            patrol: self.patrol.clone(),
            ..EnemySpawn::default()
        };
        let size = DVec3::splat(2.0 * rules.radius.0).with_y(rules.height.0);
        let enemy = context.standing(Class::Enemy(spawn), size, rules.is_dropped(self.drop));
        Ok(Entity {
            yaw: self.yaw,
            difficulties: Difficulties::at_least(self.difficulty),
            ..enemy
        })
    }

    fn kind(&self) -> &str {
        &self.kind
    }
}

impl Spawn for PickupEntry {
    fn spawn(&self, context: &mut SpawnContext) -> Result<Entity, Diagnostics> {
        let kind = context.loader.pickup_kind(&self.kind, context.location)?;
        let is_loose = self.loose;
        Ok(context.standing(
            Class::Pickup { kind, is_loose },
            PICKUP_SIZE,
            self.drop && !is_loose,
        ))
    }

    fn kind(&self) -> &str {
        &self.kind
    }
}
