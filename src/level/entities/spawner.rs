//! Runs through a placement file, spawns an entity for each entry, and links their targets.

use toml::Spanned;

use super::enemies::{add_summoned, link_phases};
use super::identity::Identity;
use super::lights::assign_layers;
use super::links::{Names, References, link};
use super::spawn::{Spawn, SpawnContext};
use super::{Entities, Entity, EntityId};
use crate::assets::AssetLoader;
use crate::bsp::Tree;
use crate::diag::{Diagnostic, Diagnostics, SourceLocation, Text};
use crate::format::placements::{CommonKeys, EntityType, Placements};
use crate::level::own_models::OwnModels;
use crate::limits;

/// `errors` are those found in reading the file. It carries on past a bad entry, so that all are
/// reported together, in the order of their lines.
pub fn spawn_entities(
    all: &Placements,
    text: &Text,
    tree: &Tree,
    own_models: &OwnModels,
    loader: &mut AssetLoader,
    mut errors: Vec<Diagnostic>,
) -> Result<Entities, Diagnostics> {
    let lost = all.lost_names.iter();
    let mut spawner = Spawner {
        text,
        tree,
        own_models,
        loader,
        entities: Vec::new(),
        named: lost.map(|name| (name.to_lowercase(), Vec::new())).collect(),
        references: Vec::new(),
        errors: Vec::new(),
    };
    spawner.spawn_all(EntityType::Prop, &all.prop);
    spawner.spawn_all(EntityType::Door, &all.door);
    spawner.spawn_all(EntityType::Lift, &all.lift);
    spawner.spawn_all(EntityType::Switch, &all.switch);
    spawner.spawn_all(EntityType::Platform, &all.platform);
    spawner.spawn_all(EntityType::Button, &all.button);
    spawner.spawn_all(EntityType::Breakable, &all.breakable);
    spawner.spawn_all(EntityType::Ladder, &all.ladder);
    spawner.spawn_all(EntityType::Teleporter, &all.teleporter);
    spawner.spawn_all(EntityType::Push, &all.push);
    spawner.spawn_all(EntityType::Enemy, &all.enemy);
    errors.extend(add_summoned(&mut spawner.entities, &spawner.loader.catalog, text).err());
    spawner.spawn_all(EntityType::Pickup, &all.pickup);
    spawner.spawn_all(EntityType::Trigger, &all.trigger);
    spawner.spawn_all(EntityType::Hazard, &all.hazard);
    spawner.spawn_all(EntityType::Secret, &all.secret);
    spawner.spawn_all(EntityType::Exit, &all.exit);
    spawner.spawn_all(EntityType::Relay, &all.relay);
    spawner.spawn_all(EntityType::Light, &all.light);
    spawner.spawn_all(EntityType::Sound, &all.sound);
    link(
        &mut spawner.entities,
        &spawner.named,
        &spawner.references,
        &mut spawner.errors,
    );
    link_phases(
        &mut spawner.entities,
        &spawner.named,
        &spawner.loader.catalog,
    );
    errors.extend(spawner.errors);
    if errors.is_empty() {
        let warnings = assign_layers(&mut spawner.entities, text);
        spawner.loader.warnings.extend(warnings);
        return Ok(Entities(spawner.entities));
    }
    errors.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
    Err(Diagnostics(errors))
}

struct Spawner<'a, 'files> {
    text: &'a Text,
    tree: &'a Tree,
    own_models: &'a OwnModels,
    loader: &'a mut AssetLoader<'files>,
    entities: Vec<Entity>,
    named: Names,
    /// Kept until every name is known.
    references: Vec<References<'a>>,
    errors: Vec<Diagnostic>,
}

impl<'a> Spawner<'a, '_> {
    fn spawn_all(&mut self, entity_type: EntityType, entries: &'a [Spanned<impl Spawn>]) {
        for entry in entries
            .iter()
            .filter(|entry| !entry.get_ref().common().omit)
        {
            let (common, source_offset) = (entry.get_ref().common(), entry.span().start);
            let location = SourceLocation {
                text: self.text,
                line: self.text.line_of(source_offset),
            };
            let identity = Identity {
                entity_type,
                kind: entry.get_ref().kind().to_lowercase(),
                name: common.name.map(str::to_lowercase),
                at: common.at,
            };
            let mut context = SpawnContext {
                loader: self.loader,
                tree: self.tree,
                own_model: common
                    .object
                    .and_then(|name| self.own_models.get(name).copied()),
                location,
                identity: &identity,
                source_offset,
            };
            let is_wanted = self.errors.len() < limits::ERRORS;
            let spawned = is_wanted.then(|| entry.get_ref().spawn(&mut context));
            let id = spawned.and_then(|spawned| self.add(spawned, &common));
            if let Some(name) = identity.name {
                self.named.entry(name).or_default().extend(id);
            }
            self.references.push(References {
                from: id,
                location,
                targets: common.targets,
                removes: common.removes,
                shut_targets: entry.get_ref().shut_targets(),
                destination: entry.get_ref().destination(),
            });
        }
    }

    fn add(
        &mut self,
        spawned: Result<Entity, Diagnostics>,
        common: &CommonKeys,
    ) -> Option<EntityId> {
        let mut entity = spawned
            .map_err(|errors| self.errors.extend(errors.0))
            .ok()?;
        entity.action.message = common.message.map(String::from);
        entity.action.is_checkpoint = common.checkpoint;
        entity.action.delay = common.delay;
        entity.is_hidden = common.hidden;
        entity.difficulties = entity.difficulties.shared_with(common.difficulties);
        self.entities.push(entity);
        Some(EntityId::from_index(self.entities.len() - 1))
    }
}
