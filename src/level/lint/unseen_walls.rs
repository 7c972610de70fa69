//! One-sided faces that a player can walk round, and then bump into without seeing them.

use glam::DVec3;

use super::Linter;
use crate::bsp::{Polygon, SurfaceFlags, Sweep, Tree};
use crate::diag::Diagnostic;
use crate::geom::{Plane, polygon};
use crate::level::ground::{PLAYER_BODY, is_floor};

/// Only this many of the largest upright faces are tried, so that a dense level is not held up.
const MOST_TRIED: usize = 512;
/// Metres. A lower face is stepped or jumped over.
const LOWEST: f64 = 1.0;
/// Metres from a face at which the player walks round it.
const BERTH: f64 = PLAYER_BODY.radius + 0.1;
/// Metres by which the floor may rise or fall on the way.
const STEP: f64 = 0.4;
/// Metres from the floor to the middle of the body that tries the way.
const BODY_CLEARANCE: f64 = PLAYER_BODY.half_height + STEP;

impl Linter<'_> {
    pub fn unseen_walls(&self) -> Option<Diagnostic> {
        let tree = self.level.tree();
        let mut walls: Vec<&Polygon> = tree
            .polygons
            .iter()
            .filter(|one| is_one_sided_wall(one))
            .collect();
        if walls.len() > MOST_TRIED {
            let size = |wall: &Polygon| wall.bounds.size().length_squared();
            walls.select_nth_unstable_by(MOST_TRIED, |a, b| size(b).total_cmp(&size(a)));
            walls.truncate(MOST_TRIED);
        }
        let is_unseen =
            |wall: &&Polygon| shows_nothing_behind(tree, wall) && can_walk_round(tree, wall);
        let [x, y, z] = walls
            .into_iter()
            .find(is_unseen)?
            .bounds
            .centre()
            .to_array();
        let message = format!(
            "the face at [{x:.1}, {y:.1}, {z:.1}] is one-sided, so from behind it is an unseen \
             wall; give it thickness or a second side, or make it `passable`"
        );
        Some(Diagnostic::in_file(&self.mesh, message))
    }
}

fn is_one_sided_wall(one: &Polygon) -> bool {
    /// The sine of 30 degrees.
    const MOST_LEAN: f64 = 0.5;
    one.flags.has(SurfaceFlags::SOLID)
        && one.flags.has(SurfaceFlags::DRAWN)
        && !one.flags.has(SurfaceFlags::TWO_SIDED | SurfaceFlags::SKY)
        && one.plane.normal.y.abs() < MOST_LEAN
        && one.bounds.size().y >= LOWEST
}

/// Whether the wall's back is in the open, with no other face on it or near it.
fn shows_nothing_behind(tree: &Tree, wall: &Polygon) -> bool {
    /// Metres.
    const THIN: f64 = 0.01;
    let (centre, normal) = (polygon::centre(&wall.corners), wall.plane.normal);
    let (near, far) = (centre - normal * THIN, centre - normal * 2.0 * BERTH);
    let covers = |other: &Polygon| {
        other.shows_to(far)
            && other.plane.distance(centre).abs() <= THIN
            && polygon::surrounds(&other.corners, other.plane.normal, centre, THIN)
    };
    // Nothing faces into the inside of a thick wall.
    let around = tree.polygons_in(tree.leaf_at(near));
    !around.is_empty()
        && !around.iter().any(|&index| covers(tree.polygon(index)))
        && tree
            .trace(&Sweep::ray(near, far), SurfaceFlags::SOLID)
            .is_none()
}

/// Whether there is floor and room for a walk round either end, from its front to its back.
fn can_walk_round(tree: &Tree, wall: &Polygon) -> bool {
    let forwards = wall.plane.normal.with_y(0.0).normalize();
    // The floors are sought from a little below its top, so that the side of a ledge has none behind.
    let (bounds, lowest) = (&wall.bounds, wall.bounds.min.y - STEP);
    let centre = bounds.centre().with_y(bounds.max.y - STEP);
    let centre = centre - forwards * wall.plane.distance(centre);
    [1.0, -1.0].into_iter().any(|sign| {
        let along = forwards.cross(DVec3::Y) * sign;
        let (_, reach) = polygon::span(&wall.corners, &Plane::through(centre, along));
        let (past, offset) = (centre + along * (reach + BERTH), forwards * BERTH);
        let route = [
            centre - offset,
            past - offset,
            past + offset,
            centre + offset,
        ];
        let route = route.map(|point| body_on_floor(tree, point, lowest));
        // From the top of a ramp, its side is underfoot.
        let is_beside = |body: DVec3| body.y - BODY_CLEARANCE < polygon::centre(&wall.corners).y;
        route[0].is_some_and(is_beside)
            && route.windows(2).all(|leg| {
                let (Some(from), Some(to)) = (leg[0], leg[1]) else {
                    return false;
                };
                let walk = Sweep {
                    from,
                    to,
                    body: PLAYER_BODY,
                };
                let is_gentle = (from.y - to.y).abs() <= from.distance(to) / 2.0;
                is_gentle && tree.trace(&walk, SurfaceFlags::SOLID).is_none()
            })
    })
}

/// The middle of a player who is a step above the floor that is below `point`.
fn body_on_floor(tree: &Tree, point: DVec3, lowest: f64) -> Option<DVec3> {
    let (feet, hit) = tree.floor_below(point, lowest, SurfaceFlags::SOLID)?;
    is_floor(tree.polygon(hit.polygon)).then(|| feet + DVec3::Y * BODY_CLEARANCE)
}
