//! Gathers the doors, lifts and other objects of the level's mesh, to be lit as its walls are.

use std::collections::BTreeMap;

use glam::DAffine3;

use crate::assets::Catalog;
use crate::bsp::Polygon;
use crate::level::entities::{Entities, Entity, EntityId, Shape};

/// The shares of its travel at which a mover is tried, for light on what is hidden at rest.
const STAGES: [f64; 5] = [1.0, 0.5, 0.75, 0.25, 0.1];

/// In the world, where their objects begin.
pub fn polygons(entities: &Entities, catalog: &Catalog) -> Vec<Polygon> {
    let mut polygons = Vec::new();
    for (id, entity, shape) in own_objects(entities) {
        // In a lightmap, an object's polygon has the object's number in place of a surface.
        let surface = id.index() as u32;
        let own = catalog[shape.model].tree.polygons.iter();
        polygons.extend(own.map(|polygon| Polygon {
            surface,
            ..polygon.posed(&entity.pose)
        }));
    }
    polygons
}

pub fn moves(entities: &Entities) -> BTreeMap<u32, Vec<DAffine3>> {
    let moves_of = |(id, entity, _): (EntityId, &Entity, Shape)| {
        let whole = entity.as_mover()?.motion.whole_progress();
        let to_model = entity.pose.matrix().inverse();
        let moves = STAGES.map(|share| entity.pose_at(share * whole).matrix() * to_model);
        Some((id.index() as u32, moves.into()))
    };
    own_objects(entities).filter_map(moves_of).collect()
}

fn own_objects(entities: &Entities) -> impl Iterator<Item = (EntityId, &Entity, Shape)> {
    entities.objects().filter(|(_, _, shape)| shape.is_own)
}
