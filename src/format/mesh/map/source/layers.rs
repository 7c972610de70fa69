//! TrenchBroom's layers and groups, which it stores as entities that others refer to by number.

use std::collections::HashMap;

use super::SourceEntity;
use crate::format::mesh::map::entity::MapEntity;

/// The `worldspawn` is the default layer, which has no number.
const DEFAULT_LAYER: &str = "";

/// Removes all that is in a layer marked "omit from export". The `worldspawn` keeps its keys.
pub fn drop_omitted(entities: &mut Vec<SourceEntity>) {
    let mut members: HashMap<&str, Vec<usize>> = HashMap::new();
    let mut unvisited = Vec::new();
    for (index, SourceEntity { entity, .. }) in entities.iter().enumerate() {
        if entity.get("_tb_layer_omit_from_export") == Some("1") {
            unvisited.push(index);
        } else if let Some(container) = container_of(entity) {
            members.entry(container).or_default().push(index);
        }
    }
    let mut is_omitted = vec![false; entities.len()];
    while let Some(index) = unvisited.pop() {
        is_omitted[index] = true;
        let inside = id_of(&entities[index].entity).and_then(|id| members.remove(id));
        unvisited.extend(inside.unwrap_or_default());
    }

    let mut is_omitted = is_omitted.into_iter();
    entities.retain_mut(|source| {
        let is_kept = is_omitted.next() == Some(false);
        if !is_kept {
            source.brushes.clear();
        }
        is_kept || source.entity.classname() == "worldspawn"
    });
}

fn id_of(entity: &MapEntity) -> Option<&str> {
    match entity.classname() {
        "worldspawn" => Some(DEFAULT_LAYER),
        _ => entity.get("_tb_id"),
    }
}

/// The id of the group or layer that holds `entity`, unless it is a layer itself.
fn container_of(entity: &MapEntity) -> Option<&str> {
    let is_layer =
        entity.classname() == "worldspawn" || entity.get("_tb_type") == Some("_tb_layer");
    let container = entity.get("_tb_group").or(entity.get("_tb_layer"));
    (!is_layer).then(|| container.unwrap_or(DEFAULT_LAYER))
}
