//! Objects that are inside a wall, under the ground, or above no floor.

use glam::DVec3;
use toml::Spanned;

use super::Linter;
use crate::bsp::{Cylinder, SurfaceFlags, Sweep, Tree};
use crate::diag::Diagnostic;
use crate::format::placements::Positive;
use crate::geom::Bounds;
use crate::level::collision::CollisionWorld;
use crate::level::entities::Fixture;
use crate::level::ground::{PLAYER_BODY, is_walkable, way_down};

/// Metres. A pickup is about this large.
const PICKUP_SIZE: DVec3 = DVec3::splat(0.4);

impl Linter<'_> {
    pub fn misplaced(&self) -> Vec<Diagnostic> {
        let (level, all) = (self.level, &self.placements);
        let props = all.prop.iter().zip(&level.fixtures);
        let props = props.filter_map(|(entry, fixture)| {
            let base = entry.get_ref().drop.then_some(fixture.pose.at);
            let name = fixture.kind_name(&level.catalog);
            self.judge(entry, name, &self.trunk(fixture), base)
        });
        let enemies = all.enemy.iter().zip(&level.enemies);
        let enemies = enemies.filter_map(|(entry, spawn)| {
            let kind = &level.catalog.enemies[spawn.kind];
            let size = DVec3::splat(2.0 * kind.rules.radius.0).with_y(kind.rules.height.0);
            let is_dropped = entry.get_ref().drop.unwrap_or(!kind.rules.flies);
            let bounds = Bounds::standing(spawn.feet, size);
            self.judge(entry, &kind.name, &bounds, is_dropped.then_some(spawn.feet))
        });
        let pickups = all.pickup.iter().zip(&level.supplies);
        let pickups = pickups.filter_map(|(entry, supply)| {
            let name = &level.catalog.pickups[supply.kind].name;
            let base = entry.get_ref().drop.then_some(supply.at);
            self.judge(entry, name, &Bounds::standing(supply.at, PICKUP_SIZE), base)
        });
        let mut found: Vec<_> = self.misplaced_start().into_iter().collect();
        found.extend(props.chain(enemies).chain(pickups));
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
            let door = entry.get_ref();
            // A gate may well rise out of the floor.
            let highest = door.at + DVec3::Y * door.slide.y.max(0.0);
            fault("door", highest, door.size)?;
            Some(self.blame(entry, "at", fault("door", door.at, door.size)?))
        });
        let exits = all.exit.iter().filter_map(|entry| {
            let exit = entry.get_ref();
            Some(self.blame(entry, "at", fault("exit", exit.at, exit.size)?))
        });
        doors.chain(exits).collect()
    }

    /// The solid part of a prop, since leaves may well reach into a wall.
    fn trunk(&self, fixture: &Fixture) -> Bounds {
        let model = &self.level.catalog[fixture.solid.unwrap_or(fixture.model)];
        fixture.pose.world_bounds(&model.bounds())
    }

    /// `base` is given for a thing that should rest on a floor.
    fn judge<T>(
        &self,
        entry: &Spanned<T>,
        name: &str,
        bounds: &Bounds,
        base: Option<DVec3>,
    ) -> Option<Diagnostic> {
        let tree = self.level.tree();
        let has_no_floor = |base| {
            tree.trace(&way_down(tree, base), SurfaceFlags::SOLID)
                .is_none()
        };
        let fault = if is_in_wall(tree, bounds) {
            "is inside a wall".into()
        } else if let Some(fault) = base.and_then(|_| under_the_ground(tree, bounds)) {
            fault
        } else if base.is_some_and(has_no_floor) {
            "is above no floor; move it, or give it `drop = false` if it should hang there".into()
        } else {
            return None;
        };
        Some(self.blame(entry, "at", format!("this `{name}` {fault}")))
    }

    fn misplaced_start(&self) -> Option<Diagnostic> {
        let entry = self.placements.player.as_ref()?;
        let body = Bounds::standing(self.level.start.feet, 2.0 * PLAYER_BODY.half_size());
        if let Some(fault) = under_the_ground(self.level.tree(), &body) {
            return Some(self.blame(entry, "at", format!("the start {fault}")));
        }
        let fall = Sweep {
            body: Cylinder {
                half_height: 0.0,
                ..PLAYER_BODY
            },
            ..way_down(self.level.tree(), self.level.start.feet)
        };
        let message = "the start is above no floor, so the player falls for ever";
        let is_clear = CollisionWorld::at_rest(self.level).is_clear(&fall);
        is_clear.then(|| self.blame(entry, "at", message.into()))
    }
}

/// Designers sink things into the ground and lean them on walls, so only the very core of the upper
/// half counts.
fn is_in_wall(tree: &Tree, bounds: &Bounds) -> bool {
    /// Metres.
    const LARGEST_CORE: f64 = 0.15;
    let size = bounds.size();
    let centre = bounds.centre() + DVec3::Y * size.y / 4.0;
    let reach = (size.min_element() / 6.0).min(LARGEST_CORE);
    let is_cut = |axis: DVec3| {
        let across = Sweep::ray(centre - axis * reach, centre + axis * reach);
        tree.trace(&across, SurfaceFlags::SOLID).is_some()
    };
    let sides = [DVec3::X, DVec3::Z];
    sides.into_iter().any(is_cut) || is_buried(tree, centre)
}

/// What to say of a box that is wholly beneath a floor, with nothing to stand on near it.
fn under_the_ground(tree: &Tree, bounds: &Bounds) -> Option<String> {
    /// Metres.
    const NEAR: f64 = 4.0;
    let middle = bounds.centre();
    let up = Sweep::ray(
        middle,
        middle.with_y(tree.bounds().max.y.max(middle.y) + 1.0),
    );
    let above = tree.trace(&up, SurfaceFlags::SOLID)?;
    let height = up.at(above.fraction).y;
    let is_ground = is_walkable(tree.polygon(above.polygon).plane.normal) && height > bounds.max.y;
    let down = Sweep::ray(middle, middle.with_y(bounds.min.y - NEAR));
    let below = tree.trace(&down, SurfaceFlags::SOLID);
    let has_floor = below.is_some_and(|hit| tree.polygon(hit.polygon).faces(middle));
    (is_ground && !has_floor)
        .then(|| format!("is under the ground, which is at y = {height:.2} here"))
}

/// Whether it has the back of a polygon on each side, as between the faces of a wall or a pillar.
fn is_buried(tree: &Tree, point: DVec3) -> bool {
    /// Metres.
    const THICKEST_WALL: f64 = 4.0;
    let is_backed = |direction| back_seen(tree, point, direction * THICKEST_WALL).is_some();
    let is_between_backs = |axis: DVec3| is_backed(axis) && is_backed(-axis);
    is_between_backs(DVec3::X) || is_between_backs(DVec3::Z)
}

/// Where a ray from `eye` ends, if the first thing that it meets is the back of a polygon.
pub fn back_seen(tree: &Tree, eye: DVec3, reach: DVec3) -> Option<DVec3> {
    let ray = Sweep::ray(eye, eye + reach);
    let hit = tree.trace(&ray, SurfaceFlags::SOLID)?;
    (!tree.polygon(hit.polygon).faces(eye)).then(|| ray.at(hit.fraction))
}
