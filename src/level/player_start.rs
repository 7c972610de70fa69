//! Finds places for the player to stand: near a start that is inside a wall, or anywhere at all.

use glam::DVec3;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::PlayerStart;
use super::collision::CollisionWorld;
use super::ground::{DROP_HEADROOM, PLAYER_BODY, has_room, is_floor, yaw_towards};
use crate::bsp::{Polygon, SurfaceFlags, Sweep};
use crate::geom::tolerance::SKIN;
use crate::geom::{Bounds, axis_directions, forward, polygon};

/// Metres above the feet, from where a start is judged.
const CHEST_HEIGHT: f64 = 1.2;
/// The directions in which a start is judged.
const BEARINGS: u8 = 8;
/// Metres from a place within which a free one is looked for.
pub const FREE_PLACE_RANGE: f64 = 4.0;

/// `count` yaws in degrees, evenly spaced from 0.
fn yaws(count: u8) -> impl Iterator<Item = f64> + Clone {
    (0..count).map(move |step| f64::from(step) * 360.0 / f64::from(count))
}

/// `feet` if the player can be there, and otherwise the nearest free place above a floor.
pub fn nearest_free_place(collision: &CollisionWorld, feet: DVec3) -> Option<DVec3> {
    /// Metres between one shell of tries and the next.
    const STEP: f64 = 0.1;
    /// Tries round each shell.
    const TRIES: u8 = 16;
    /// Metres.
    const LONGEST_FALL: f64 = 5.0;
    let body = collision.level.movement.body();
    if has_room(collision, feet, body) {
        return Some(feet);
    }
    let around = yaws(TRIES).map(forward);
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
    let shells = (1..=(FREE_PLACE_RANGE / STEP) as u32).map(|shell| f64::from(shell) * STEP);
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
    /// The most of the way from a floor's middle to its corner.
    const SPREAD: f64 = 0.8;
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
        let point = polygon::centre(&floor.corners).lerp(corner, rng.random::<f64>() * SPREAD);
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
    let places = places_to_stand(collision, PLACES).into_iter();
    let rated = places.map(|feet| (rating(collision, feet + DVec3::Y * CHEST_HEIGHT), feet));
    let (_, feet) = rated.max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(PlayerStart {
        feet,
        yaw: best_yaw(collision, feet),
        flying: false,
    })
}

/// Metres to the first thing along `yaw`, if there is any.
fn view_length(collision: &CollisionWorld, chest: DVec3, yaw: f64) -> Option<f64> {
    /// Metres.
    const LONGEST_VIEW: f64 = 100.0;
    let contact = collision.trace(&Sweep::ray(chest, chest + forward(yaw) * LONGEST_VIEW))?;
    Some(contact.fraction * LONGEST_VIEW)
}

/// A view of nothing at all is a poor first sight, so only those that end somewhere count.
fn best_yaw(collision: &CollisionWorld, feet: DVec3) -> f64 {
    let chest = feet + DVec3::Y * CHEST_HEIGHT;
    let views = yaws(BEARINGS).filter_map(|yaw| Some((view_length(collision, chest, yaw)?, yaw)));
    let longest = views.max_by(|a, b| a.0.total_cmp(&b.0));
    let middle = collision.level.tree().bounds().centre();
    longest.map_or(yaw_towards(feet, middle), |(_, yaw)| yaw)
}

/// How good a start is: a point for each metre of elbow room, more for being indoors, and less for
/// being on an edge.
fn rating(collision: &CollisionWorld, chest: DVec3) -> f64 {
    /// Metres. More room than this is no better.
    const ROOMY: f64 = 4.0;
    let room = |yaw| {
        view_length(collision, chest, yaw)
            .unwrap_or(ROOMY)
            .min(ROOMY)
    };
    let elbow_room = yaws(BEARINGS).map(room).sum::<f64>() / f64::from(BEARINGS);
    let reach = collision.level.tree().bounds().size().length();
    let walls = axis_directions()
        .filter_map(|way| collision.trace(&Sweep::ray(chest, chest + way * reach)));
    let indoors = walls.map(|wall| if wall.from_behind { -1.0 } else { 1.0 });
    elbow_room + indoors.sum::<f64>() - brinks_around(collision, chest) as f64 / 2.0
}

/// Along how many of the bearings a first step would lead over an edge.
fn brinks_around(collision: &CollisionWorld, chest: DVec3) -> usize {
    /// Metres.
    const STEP: f64 = 0.8;
    /// Metres below the chest. The top of a table has an edge, and a stair or a ramp has none.
    const DEPTH: f64 = CHEST_HEIGHT + 0.7;
    let is_brink = |&yaw: &f64| {
        let ahead = chest + forward(yaw) * STEP;
        collision.is_clear(&Sweep::ray(chest, ahead))
            && collision.is_clear(&Sweep::ray(ahead, ahead - DVec3::Y * DEPTH))
    };
    yaws(BEARINGS).filter(is_brink).count()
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
