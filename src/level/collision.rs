//! All that is solid at one moment: the level's polygons, and its objects where they now stand.

use glam::DVec3;
use xxhash_rust::xxh3::Xxh3;

use super::Level;
use super::entities::EntityId;
use crate::bsp::{Cylinder, Hit, Polygon, SurfaceFlags, Sweep, Tree};
use crate::format::placements::EntityType;
use crate::geom::{Bounds, Pose};

#[derive(Clone, Copy)]
pub struct CollisionWorld<'a> {
    pub level: &'a Level,
    pub objects: &'a dyn ObjectProgress,
}

/// Says where the level's objects are.
pub trait ObjectProgress {
    /// How far along its travel an object is, from 0 to 1, or `None` if it is not there.
    fn progress(&self, id: EntityId) -> Option<f64>;
}

impl<F: Fn(EntityId) -> Option<f64>> ObjectProgress for F {
    fn progress(&self, id: EntityId) -> Option<f64> {
        self(id)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// How much of the sweep is free, from 0 to 1.
    pub fraction: f64,
    pub normal: DVec3,
    /// `None` for the level itself.
    pub object: Option<EntityId>,
    /// The sweep came at a one-sided polygon from behind.
    pub from_behind: bool,
}

impl Contact {
    fn new(hit: Hit, tree: &Tree, object: Option<EntityId>) -> Self {
        let polygon = tree.polygon(hit.polygon);
        let is_one_sided = !polygon.flags.has(SurfaceFlags::TWO_SIDED);
        Self {
            fraction: hit.fraction,
            normal: hit.normal,
            object,
            from_behind: is_one_sided && polygon.plane.normal.dot(hit.normal) < 0.0,
        }
    }
}

impl<'a> CollisionWorld<'a> {
    /// The level as it is before the first tick.
    pub fn at_rest(level: &'a Level) -> Self {
        Self {
            level,
            objects: &|_| Some(0.0),
        }
    }

    /// The level's own polygons alone.
    pub fn without_objects(level: &'a Level) -> Self {
        Self {
            level,
            objects: &|_| None,
        }
    }

    /// The first solid thing in the way.
    pub fn trace(&self, sweep: &Sweep) -> Option<Contact> {
        let tree = self.level.tree();
        let mut first = tree
            .trace(sweep, SurfaceFlags::SOLID)
            .map(|hit| Contact::new(hit, tree, None));
        let free_part = Sweep {
            to: sweep.at(first.map_or(1.0, |contact| contact.fraction)),
            ..*sweep
        };
        self.solids_meeting(&free_part.bounds(), |id, solid, pose| {
            if let Some(hit) = solid.trace(&sweep.in_model(&pose), SurfaceFlags::SOLID)
                && first.is_none_or(|contact| hit.fraction < contact.fraction)
            {
                first = Some(Contact {
                    normal: pose.rotation * hit.normal,
                    ..Contact::new(hit, solid, Some(id))
                });
            }
        });
        first
    }

    pub fn is_clear(&self, sweep: &Sweep) -> bool {
        self.trace(sweep).is_none()
    }

    /// Whether a body at rest is sunk into anything solid.
    pub fn overlaps(&self, centre: DVec3, body: Cylinder) -> bool {
        let rest = Sweep {
            from: centre,
            to: centre,
            body,
        };
        let mut found = self.level.tree().overlaps(centre, body);
        self.solids_meeting(&rest.bounds(), |_, solid, pose| {
            let rest = rest.in_model(&pose);
            found = found || solid.overlaps(rest.from, rest.body);
        });
        found
    }

    fn solids_meeting(&self, region: &Bounds, mut visit: impl FnMut(EntityId, &Tree, Pose)) {
        let level = self.level;
        level.visit_objects(
            |bounds| bounds.meets(region),
            |id, entity| {
                if let Some(solid) = entity.shape.and_then(|shape| shape.solid)
                    && entity.travel().meets(region)
                    && let Some(progress) = self.objects.progress(id)
                    && entity.bounds_at(progress).meets(region)
                {
                    visit(id, &level.catalog[solid].tree, entity.pose_at(progress));
                }
            },
        );
    }
}

impl Level {
    /// The same for two levels only if bodies move alike in them and their objects have the same ids.
    pub fn collision_hash(&self) -> u64 {
        let mut hasher = Xxh3::new();
        let mut add =
            |point: DVec3| hasher.update(&point.to_array().map(f64::to_le_bytes).concat());
        let is_solid = |polygon: &&Polygon| polygon.flags.has(SurfaceFlags::SOLID);
        for polygon in self.tree().polygons.iter().filter(is_solid) {
            polygon
                .corners
                .iter()
                .for_each(|corner| add(corner.position));
        }
        let objects = self.entities.objects().map(|(_, entity, _)| entity);
        let hazards = self
            .entities
            .of(EntityType::Hazard)
            .map(|(_, entity)| entity);
        for entity in objects.chain(hazards) {
            let Bounds { min, max } = entity.bounds;
            [min, max, entity.offset_at(1.0)]
                .into_iter()
                .for_each(&mut add);
        }
        hasher.digest()
    }
}
