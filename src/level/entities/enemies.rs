//! What a placed enemy's kind asks of the level: entities for those that it summons, and the
//! entities that its phases name.

use std::collections::BTreeMap;

use glam::DVec3;

use super::links::Names;
use super::{Class, EnemySpawn, Entities, Entity, EntityId, Identity, TriggerAction};
use crate::assets::{Catalog, KindId};
use crate::diag::{Diagnostic, Text};
use crate::format::placements::EntityType;
use crate::geom::Bounds;
use crate::limits;

/// The entities that one of an enemy's phases names.
#[derive(Clone, Debug, Default)]
pub struct PhaseLinks {
    pub targets: Vec<EntityId>,
    pub shielded_by: Vec<EntityId>,
}

impl Entities {
    /// All but those that are kept in reserve for a summoner.
    pub fn placed_enemies(&self) -> impl Iterator<Item = (EntityId, &Entity)> + Clone {
        let all = self.of(EntityType::Enemy);
        all.filter(|(_, enemy)| !enemy.is_summoned())
    }
}

/// Gives each summoner as many enemies as it may have alive at once. Each is absent until it is
/// summoned, and is used again after it dies, so that play never adds to the level's entities.
pub fn add_summoned(
    entities: &mut Vec<Entity>,
    catalog: &Catalog,
    text: &Text,
) -> Result<(), Diagnostic> {
    let mut summoned = Vec::new();
    for (index, summoner) in entities.iter().enumerate() {
        let Some(spawn) = summoner.as_enemy() else {
            continue;
        };
        for (kind, most) in most_summoned(spawn.kind, catalog) {
            let one = summoned_by(summoner, EntityId::from_index(index), kind, catalog);
            summoned.extend(std::iter::repeat_n(one, most.into()));
        }
        if summoned.len() > limits::OBJECTS {
            let most = limits::OBJECTS;
            let message = format!("the level's enemies can summon over {most} others, the limit");
            return Err(text.problem_at(summoner.source_offset, message));
        }
    }
    entities.extend(summoned);
    Ok(())
}

/// For each kind that `summoner` summons.
fn most_summoned(summoner: KindId, catalog: &Catalog) -> BTreeMap<KindId, u8> {
    let mut most = BTreeMap::new();
    for summon in catalog.enemies[summoner].rules.summons() {
        let name = summon.kind.to_lowercase();
        if let Some(kind) = catalog.enemies.iter().position(|kind| kind.name == name) {
            let so_far = most.entry(kind).or_default();
            *so_far = summon.most.max(*so_far);
        }
    }
    most
}

fn summoned_by(summoner: &Entity, id: EntityId, kind: KindId, catalog: &Catalog) -> Entity {
    let rules = &catalog.enemies[kind].rules;
    let size = DVec3::splat(2.0 * rules.radius.0).with_y(rules.height.0);
    let bounds = Bounds::standing(summoner.pose.at, size);
    Entity {
        identity: Identity {
            kind: catalog.enemies[kind].name.clone(),
            name: None,
            ..summoner.identity.clone()
        },
        class: Class::Enemy(EnemySpawn {
            kind,
            summoner: Some(id),
            ..EnemySpawn::default()
        }),
        bounds,
        travel: bounds,
        is_hidden: false,
        action: TriggerAction::default(),
        ..summoner.clone()
    }
}

/// A name that the level lacks stands for nothing, so that a kind can be placed in any level.
pub fn link_phases(entities: &mut [Entity], names: &Names, catalog: &Catalog) {
    let named = |name: &String| names.get(&name.to_lowercase()).into_iter().flatten();
    for entity in entities {
        if let Class::Enemy(spawn) = &mut entity.class {
            let phases = catalog.enemies[spawn.kind].rules.phases.iter();
            let links = phases.map(|phase| PhaseLinks {
                targets: phase.targets.iter().flat_map(named).copied().collect(),
                shielded_by: phase.shielded_by.iter().flat_map(named).copied().collect(),
            });
            spawn.phases = links.collect();
        }
    }
}
