//! Objects that are inside a wall, under the ground, or above no floor.

use glam::DVec3;

use super::Linter;
use crate::bsp::{Cylinder, SurfaceFlags, Sweep, Tree};
use crate::diag::Diagnostic;
use crate::format::placements::{EntityType, Positive};
use crate::geom::Bounds;
use crate::level::Level;
use crate::level::collision::CollisionWorld;
use crate::level::entities::Entity;
use crate::level::ground::{DROP_HEADROOM, is_buried, is_walkable, landing};

impl Linter<'_> {
    pub fn misplaced(&self) -> Vec<Diagnostic> {
        let types = [EntityType::Prop, EntityType::Enemy, EntityType::Pickup];
        let entities = types
            .into_iter()
            .flat_map(|of_type| self.level.entities.of(of_type))
            .filter(|(_, entity)| !entity.is_summoned());
        let mut found: Vec<_> = self.misplaced_start().into_iter().collect();
        found.extend(entities.filter_map(|(_, entity)| self.judge(entity)));
        found.extend(self.misplaced_boxes());
        found
    }

    /// Doors and exits stay where they are put, and are often meant to be partly in a wall.
    fn misplaced_boxes(&self) -> Vec<Diagnostic> {
        /// Metres beyond the level's polygons that a player might get to.
        const LEAP: f64 = 10.0;
        let (tree, all) = (self.level.tree(), &self.placements);
        let within_reach = tree.bounds().grown(DVec3::splat(LEAP));
        let fault = |name: &str, at: DVec3, size: [Positive; 3]| {
            let bounds = Bounds::standing(at, Positive::size(size));
            if !bounds.meets(&within_reach) {
                return Some(format!("this {name} is far outside the level"));
            }
            let fault = under_the_ground(tree, &bounds)?;
            Some(format!("this {name} {fault}"))
        };
        let doors = all.door.iter().filter_map(|entry| {
            let door = Some(entry.get_ref()).filter(|door| !door.omit)?;
            // A gate may well rise out of the floor.
            let highest = door.at + DVec3::Y * door.slide.unwrap_or_default().y.max(0.0);
            fault("door", highest, door.size)?;
            Some(self.blame(entry, "at", fault("door", door.at, door.size)?))
        });
        let exits = all.exit.iter().filter_map(|entry| {
            let exit = Some(entry.get_ref()).filter(|exit| !exit.omit)?;
            Some(self.blame(entry, "at", fault("exit", exit.at, exit.size)?))
        });
        doors.chain(exits).collect()
    }

    /// The solid part of a prop, since leaves may well reach into a wall.
    fn trunk(&self, entity: &Entity) -> Bounds {
        entity.shape.map_or(entity.bounds, |shape| {
            let model = &self.level.catalog[shape.solid.unwrap_or(shape.model)];
            entity.pose.world_bounds(&model.bounds())
        })
    }

    fn judge(&self, entity: &Entity) -> Option<Diagnostic> {
        let (tree, bounds) = (self.level.tree(), self.trunk(entity));
        // One that was modelled in place may curve along a wall, with the middle of its box inside.
        let is_modelled = entity.shape.is_some_and(|shape| shape.is_own);
        let fault = if !is_modelled && is_in_wall(self.level, &bounds) {
            "is inside a wall".into()
        } else if !entity.is_dropped {
            return None;
        } else if let Some(fault) = under_the_ground(tree, &bounds) {
            fault
        } else if landing(tree, entity.pose.at).is_none() {
            "is above no floor; move it, or give it `drop = false` if it should hang there".into()
        } else {
            return None;
        };
        let message = format!("this `{}` {fault}", entity.identity.label());
        Some(self.blame_entry_at(entity.source_offset, "at", message))
    }

    pub fn misplaced_start(&self) -> Option<Diagnostic> {
        let entry = self.placements.player.as_ref()?;
        let body = self
            .level
            .movement
            .body()
            .bounds_over(self.level.start.feet);
        if let Some(fault) = under_the_ground(self.level.tree(), &body) {
            return Some(self.blame(entry, "at", format!("the start {fault}")));
        }
        let feet = self.level.start.feet;
        let fall = Sweep {
            from: feet + DVec3::Y * DROP_HEADROOM,
            to: self.level.tree().under(feet),
            body: Cylinder {
                half_height: 0.0,
                ..self.level.movement.body()
            },
        };
        let message = "the start is above no floor, so the player falls for ever";
        let is_clear = CollisionWorld::at_rest(self.level).is_clear(&fall);
        is_clear.then(|| self.blame(entry, "at", message.into()))
    }
}

/// Designers sink things into the ground and lean them on walls, so only the very core of the upper
/// half counts.
fn is_in_wall(level: &Level, bounds: &Bounds) -> bool {
    /// Metres.
    const LARGEST_CORE: f64 = 0.15;
    let size = bounds.size();
    let centre = bounds.centre() + DVec3::Y * size.y / 4.0;
    let reach = (size.min_element() / 6.0).min(LARGEST_CORE);
    let is_cut = |axis: DVec3| {
        let across = Sweep::ray(centre - axis * reach, centre + axis * reach);
        level.tree().trace(&across, SurfaceFlags::SOLID).is_some()
    };
    let sides = [DVec3::X, DVec3::Z];
    sides.into_iter().any(is_cut) || is_buried(&CollisionWorld::without_objects(level), centre)
}

/// What to say of a box that is wholly beneath a floor, with nothing to stand on near it.
fn under_the_ground(tree: &Tree, bounds: &Bounds) -> Option<String> {
    /// Metres.
    const NEAR: f64 = 4.0;
    let middle = bounds.centre();
    let (DVec3 { y: height, .. }, above) = tree.ceiling_above(middle, SurfaceFlags::SOLID)?;
    let is_ground = is_walkable(tree.polygon(above.polygon).plane.normal) && height > bounds.max.y;
    let below = tree.floor_below(middle, bounds.min.y - NEAR, SurfaceFlags::SOLID);
    let has_floor = below.is_some_and(|(_, hit)| tree.polygon(hit.polygon).faces(middle));
    (is_ground && !has_floor)
        .then(|| format!("is under the ground, which is at y = {height:.2} here"))
}
