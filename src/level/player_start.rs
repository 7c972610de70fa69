//! Finds places for the player to stand: near a start that is inside a wall, or anywhere at all.

use glam::DVec3;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::PlayerStart;
use super::collision::{CollisionWorld, Contact};
use super::ground::{DROP_HEADROOM, PLAYER_BODY, has_room, is_floor, yaw_towards};
use crate::bsp::{Polygon, SurfaceFlags, Sweep};
use crate::geom::tolerance::SKIN;
use crate::geom::{Bounds, polygon, yaw_rotation};

/// Metres above the feet, from where a start is judged.
const CHEST_HEIGHT: f64 = 1.2;

/// What the six ways along the axes lead to from `point`.
fn look_around(collision: &CollisionWorld, point: DVec3) -> impl Iterator<Item = Option<Contact>> {
    let reach = collision.level.tree().bounds().size().length();
    let directions = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    directions.map(move |direction| collision.trace(&Sweep::ray(point, point + direction * reach)))
}

/// `feet` if the player can be there, and otherwise the nearest free place above a floor.
pub fn nearest_free_place(collision: &CollisionWorld, feet: DVec3) -> Option<DVec3> {
    /// Metres between one shell of tries and the next, and the radius of the last.
    const STEP: f64 = 0.1;
    const FARTHEST: f64 = 4.0;
    /// Metres.
    const LONGEST_FALL: f64 = 5.0;
    let body = collision.level.movement.body();
    if has_room(collision, feet, body) {
        return Some(feet);
    }
    let around = (0..16).map(|step| yaw_rotation(f64::from(step) * 22.5) * DVec3::NEG_Z);
    let slanted = around.clone().map(|level| (level + DVec3::Y).normalize());
    let directions: Vec<DVec3> = [DVec3::Y]
        .into_iter()
        .chain(around)
        .chain(slanted)
        .chain([DVec3::NEG_Y])
        .collect();
    let has_floor = |feet: DVec3| {
        let down = Sweep::ray(
            feet + DVec3::Y * DROP_HEADROOM,
            feet - DVec3::Y * LONGEST_FALL,
        );
        collision
            .trace(&down)
            .is_some_and(|contact| !contact.from_behind)
    };
    let shells = (1..=(FARTHEST / STEP) as u32).map(|shell| f64::from(shell) * STEP);
    let tries = shells.flat_map(|radius| {
        directions
            .iter()
            .map(move |direction| feet + direction * radius)
    });
    let mut free = tries.filter(|&place| has_room(collision, place, body));
    free.clone()
        .find(|&place| has_floor(place))
        .or_else(|| free.next())
}

/// Up to `count` places where the player can stand, spread over the floors by their area. The same
/// level always gives the same places.
pub fn places_to_stand(collision: &CollisionWorld, count: usize) -> Vec<DVec3> {
    const TRIES_PER_PLACE: usize = 8;
    let is_ground = |polygon: &&Polygon| {
        is_floor(polygon)
            && polygon.flags.has(SurfaceFlags::SOLID)
            && polygon.flags.has(SurfaceFlags::DRAWN)
            && !polygon.flags.has(SurfaceFlags::SKY)
    };
    let mut total = 0.0;
    let with_running_area = |floor| {
        let floor: &Polygon = floor;
        // The root keeps a house's floor from being lost among the fields around it.
        total += polygon::area(&floor.corners).sqrt();
        (total, floor)
    };
    let floors: Vec<_> = collision
        .level
        .tree()
        .polygons
        .iter()
        .filter(is_ground)
        .map(with_running_area)
        .collect();

    let body = collision.level.movement.body();
    let mut rng = Pcg32::seed_from_u64(0);
    let tries = (0..count * TRIES_PER_PLACE).filter_map(|_| {
        let pick = rng.random::<f64>() * total;
        let (_, floor) = floors.get(floors.partition_point(|&(running, _)| running < pick))?;
        let corner = floor.corners[rng.random_range(0..floor.corners.len())].position;
        let point = polygon::centre(&floor.corners).lerp(corner, rng.random::<f64>() * 0.8);
        // On a slope, the flat underside rests on its rim.
        let slope = floor.plane.normal.with_y(0.0).length() / floor.plane.normal.y.abs();
        let feet = point + DVec3::Y * (body.radius * slope + SKIN);
        has_room(collision, feet, body).then_some(feet)
    });
    tries.take(count).collect()
}

/// A roomy floor, indoors if there is an indoors, facing the longest view.
pub fn choose_start(collision: &CollisionWorld) -> Option<PlayerStart> {
    const PLACES: usize = 48;
    /// Metres. A mesh narrower than this is a thing to look at, and no place to walk.
    const NARROWEST: f64 = 2.0;
    let size = collision.level.tree().bounds().size();
    if size.x.min(size.z) < NARROWEST {
        return None;
    }
    let rated = places_to_stand(collision, PLACES)
        .into_iter()
        .map(|feet| rate(collision, feet));
    rated
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, start)| start)
}

/// How good a start `feet` makes: a point for each metre of elbow room, more for being indoors,
/// and less for being on an edge.
fn rate(collision: &CollisionWorld, feet: DVec3) -> (f64, PlayerStart) {
    /// Metres. More room than this is no better.
    const ROOMY: f64 = 4.0;
    const LONGEST_VIEW: f64 = 100.0;
    let chest = feet + DVec3::Y * CHEST_HEIGHT;
    let views = (0..8).map(|step| {
        let yaw = f64::from(step) * 45.0;
        let contact = collision.trace(&Sweep::ray(
            chest,
            chest + yaw_rotation(yaw) * DVec3::NEG_Z * LONGEST_VIEW,
        ));
        (contact.map(|contact| contact.fraction * LONGEST_VIEW), yaw)
    });
    let views: Vec<(Option<f64>, f64)> = views.collect();
    let elbow_room = views
        .iter()
        .map(|(length, _)| length.unwrap_or(ROOMY).min(ROOMY))
        .sum::<f64>()
        / 8.0;
    let walls = look_around(collision, chest)
        .flatten()
        .map(|contact| if contact.from_behind { -1.0 } else { 1.0 });
    // A view of nothing at all is a poor first sight, so only those that end somewhere count.
    let longest = views
        .iter()
        .filter_map(|&(length, yaw)| Some((length?, yaw)))
        .max_by(|a, b| a.0.total_cmp(&b.0));
    let middle = collision.level.tree().bounds().centre();
    let yaw = longest.map_or(yaw_towards(feet, middle), |(_, yaw)| yaw);
    (
        elbow_room + walls.sum::<f64>() - brinks_around(collision, chest) as f64 / 2.0,
        PlayerStart {
            feet,
            yaw,
            flying: false,
        },
    )
}

/// How many of eight first steps would lead over an edge.
fn brinks_around(collision: &CollisionWorld, chest: DVec3) -> usize {
    /// Metres.
    const STEP: f64 = 0.8;
    /// Metres below the chest. The top of a table has an edge, and a stair or a ramp has none.
    const DEPTH: f64 = CHEST_HEIGHT + 0.7;
    let is_brink = |&turn: &u8| {
        let ahead = chest + yaw_rotation(f64::from(turn) * 45.0) * DVec3::NEG_Z * STEP;
        collision.is_clear(&Sweep::ray(chest, ahead))
            && collision.is_clear(&Sweep::ray(ahead, ahead - DVec3::Y * DEPTH))
    };
    (0..8).filter(is_brink).count()
}

/// In the air, with the whole of `bounds` in view.
pub fn overlook(bounds: &Bounds) -> PlayerStart {
    let eye = bounds.centre() + DVec3::Z * (bounds.size().length() + PLAYER_BODY.radius);
    PlayerStart {
        feet: eye - DVec3::Y * 2.0 * PLAYER_BODY.half_height,
        yaw: 0.0,
        flying: true,
    }
}
