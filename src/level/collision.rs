//! All that is solid at one moment: the level's polygons, and its objects where they now stand.

use glam::{DQuat, DVec3};
use xxhash_rust::xxh3::Xxh3;

use super::Level;
use super::entities::{Entities, Entity, EntityId, Mover};
use crate::bsp::{Cylinder, Hit, Polygon, SurfaceFlags, Sweep, Tree};
use crate::format::Difficulty;
use crate::format::placements::{EntityType, Movement};
use crate::geom::{Bounds, Pose};

#[derive(Clone, Copy)]
pub struct CollisionWorld<'a> {
    pub level: &'a Level,
    pub objects: &'a dyn ObjectProgress,
}

/// Says where the level's objects are.
pub trait ObjectProgress {
    /// How far along its travel an object is, or `None` if it is not there. Any other entity
    /// that is there has 0.
    fn progress(&self, id: EntityId) -> Option<f64>;
}

impl<F: Fn(EntityId) -> Option<f64>> ObjectProgress for F {
    fn progress(&self, id: EntityId) -> Option<f64> {
        self(id)
    }
}

/// As they are before the first tick, on the usual difficulty.
impl ObjectProgress for Entities {
    fn progress(&self, id: EntityId) -> Option<f64> {
        let entity = &self[id];
        let is_there = !entity.is_hidden && entity.difficulties.has(Difficulty::default());
        is_there.then(|| entity.as_mover().map_or(0.0, Mover::first_progress))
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
    fn new(hit: Hit, tree: &Tree, rotation: DQuat, object: Option<EntityId>) -> Self {
        let polygon = tree.polygon(hit.polygon);
        let is_one_sided = !polygon.flags.has(SurfaceFlags::TWO_SIDED);
        Self {
            fraction: hit.fraction,
            normal: hit.normal,
            object,
            from_behind: is_one_sided && (rotation * polygon.plane.normal).dot(hit.normal) < 0.0,
        }
    }
}

impl<'a> CollisionWorld<'a> {
    /// The level as it is before the first tick.
    pub fn at_rest(level: &'a Level) -> Self {
        Self {
            level,
            objects: &level.entities,
        }
    }

    /// The level's own polygons alone.
    pub fn without_objects(level: &'a Level) -> Self {
        Self {
            level,
            objects: &|_| None,
        }
    }

    /// The first thing that would stop a body.
    pub fn trace(&self, sweep: &Sweep) -> Option<Contact> {
        self.trace_against(sweep, SurfaceFlags::SOLID)
    }

    /// The first thing that would stop a shot, which glass does and an invisible wall does not.
    pub fn trace_shot(&self, from: DVec3, to: DVec3) -> Option<Contact> {
        self.trace_against(&Sweep::ray(from, to), SurfaceFlags::STOPS_SHOTS)
    }

    pub fn is_in_sight(&self, from: DVec3, to: DVec3) -> bool {
        self.trace_against(&Sweep::ray(from, to), SurfaceFlags::OPAQUE)
            .is_none()
    }

    /// The volumes of one type that are there, and that a box reaches into.
    pub fn volumes_touching(
        &self,
        of_type: EntityType,
        body: Bounds,
    ) -> impl Iterator<Item = (EntityId, &'a Entity)> {
        let is_there = |id: EntityId| self.objects.progress(id).is_some();
        let volumes = self.level.entities.of(of_type);
        volumes.filter(move |(id, volume)| volume.is_touched_by(&body) && is_there(*id))
    }

    pub fn touches(&self, of_type: EntityType, body: Bounds) -> bool {
        self.volumes_touching(of_type, body).next().is_some()
    }

    fn trace_against(&self, sweep: &Sweep, flags: SurfaceFlags) -> Option<Contact> {
        let tree = self.level.tree();
        let mut first = tree
            .trace(sweep, flags)
            .map(|hit| Contact::new(hit, tree, DQuat::IDENTITY, None));
        let free_part = Sweep {
            to: sweep.at(first.map_or(1.0, |contact| contact.fraction)),
            ..*sweep
        };
        self.solids_meeting(&free_part.bounds(), |id, solid, pose| {
            if let Some(hit) = solid.trace_posed(&pose, sweep, flags)
                && first.is_none_or(|contact| hit.fraction < contact.fraction)
            {
                first = Some(Contact::new(hit, solid, pose.rotation, Some(id)));
            }
        });
        first
    }

    pub fn is_clear(&self, sweep: &Sweep) -> bool {
        self.trace(sweep).is_none()
    }

    /// Whether a body at rest is sunk into anything solid.
    pub fn overlaps(&self, centre: DVec3, body: Cylinder) -> bool {
        let rest = Sweep::at_rest(centre, body);
        let mut found = self.level.tree().overlaps(centre, body);
        self.solids_meeting(&rest.bounds(), |_, solid, pose| {
            found = found || solid.overlaps_posed(&pose, centre, body);
        });
        found
    }

    fn solids_meeting(&self, region: &Bounds, mut visit: impl FnMut(EntityId, &Tree, Pose)) {
        /// Metres. A turned object meets a body as an octagon, whose corners stick out of the
        /// body's box. A mover that pushes would find a body there that nothing had kept out.
        const CORNERS: DVec3 = DVec3::new(0.03, 0.0, 0.03);
        let (level, wider) = (self.level, region.grown(CORNERS));
        level.visit_objects(
            |bounds| bounds.meets(&wider),
            |id, entity| {
                let pushes = entity.as_mover().is_some_and(Mover::pushes);
                let region = if pushes { &wider } else { region };
                if let Some(solid) = entity.shape.and_then(|shape| shape.solid)
                    && entity.travel.meets(region)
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
            [min, max, entity.travel.min, entity.travel.max]
                .into_iter()
                .for_each(&mut add);
        }
        // The usual movement adds nothing, since saves hold hashes that were made without it.
        if self.movement != Movement::USUAL {
            let Movement {
                radius,
                height,
                step,
                ..
            } = self.movement;
            add(DVec3::new(radius, height, step));
        }
        hasher.digest()
    }
}
