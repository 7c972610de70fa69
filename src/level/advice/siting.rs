//! Objects that are inside a wall, or above no floor.

use glam::DVec3;
use toml::Spanned;

use super::Review;
use crate::bsp::{Body, Path, Traits, Tree};
use crate::format::Problem;
use crate::geom::Bounds;
use crate::level::standing::way_down;
use crate::level::{Fixture, Scene};

/// Metres. A pickup is about this large.
const PICKUP_SIZE: DVec3 = DVec3::splat(0.4);

impl Review<'_> {
    pub(super) fn misplaced(&self) -> Vec<Problem> {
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
        let start = self.start_over_nothing().into_iter();
        start.chain(props).chain(enemies).chain(pickups).collect()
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
    ) -> Option<Problem> {
        let tree = self.level.tree();
        let has_no_floor = |base| tree.trace(&way_down(tree, base), Traits::SOLID).is_none();
        let fault = if is_in_wall(tree, bounds) {
            "is inside a wall"
        } else if base.is_some_and(has_no_floor) {
            "is above no floor; move it, or give it `drop = false` if it should hang there"
        } else {
            return None;
        };
        Some(self.blame(entry, "at", format!("this `{name}` {fault}")))
    }

    fn start_over_nothing(&self) -> Option<Problem> {
        let entry = self.placements.player.as_ref()?;
        let fall = Path {
            body: Body {
                half_height: 0.0,
                ..crate::level::PLAYER_BODY
            },
            ..way_down(self.level.tree(), self.level.start.feet)
        };
        let message = "the start is above no floor, so the player falls for ever";
        let is_clear = Scene::at_rest(self.level).is_clear(&fall);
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
        let across = Path::ray(centre - axis * reach, centre + axis * reach);
        tree.trace(&across, Traits::SOLID).is_some()
    };
    let sides = [DVec3::X, DVec3::Z];
    sides.into_iter().any(is_cut) || is_buried(tree, centre)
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
pub(super) fn back_seen(tree: &Tree, eye: DVec3, reach: DVec3) -> Option<DVec3> {
    let ray = Path::ray(eye, eye + reach);
    let hit = tree.trace(&ray, Traits::SOLID)?;
    (!tree.polygon(hit.polygon).faces(eye)).then(|| ray.at(hit.fraction))
}
