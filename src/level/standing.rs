//! Finds places to stand: under a prop, near a start that is inside a wall, or anywhere at all.

use glam::DVec3;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{Contact, Scene, Start};
use crate::bsp::{Body, Path, Polygon, Traits, Tree};
use crate::geom::tolerance::SKIN;
use crate::geom::{Bounds, polygon, yaw_rotation};

pub const PLAYER_BODY: Body = Body {
    radius: 0.3,
    half_height: 0.9,
};

/// Metres. The search for a floor starts this far up, so that a thing placed exactly on a floor,
/// or sunk a little into it, does not fall to the storey below.
const DROP_HEADROOM: f64 = 0.25;
/// Metres above the feet, from where a start is judged.
const CHEST_HEIGHT: f64 = 1.2;

/// Whether a floor with this normal is no steeper than 45 degrees, give or take rounding.
pub fn is_walkable(normal: DVec3) -> bool {
    normal.y >= 0.705
}

/// From just above `at` to below the whole level.
pub(super) fn way_down(tree: &Tree, at: DVec3) -> Path {
    let bottom = tree.bounds().min.y.min(at.y) - 1.0;
    Path::ray(at + DVec3::Y * DROP_HEADROOM, at.with_y(bottom))
}

/// The point on the floor below `at`, or `at` itself if there is none.
pub fn dropped(tree: &Tree, at: DVec3) -> DVec3 {
    let down = way_down(tree, at);
    tree.trace(&down, Traits::SOLID)
        .map_or(at, |hit| down.at(hit.fraction))
}

/// What the six ways along the axes lead to from `point`.
fn look_around(scene: &Scene, point: DVec3) -> impl Iterator<Item = Option<Contact>> {
    let reach = scene.level.tree().bounds().size().length();
    let directions = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    directions.map(move |direction| scene.trace(&Path::ray(point, point + direction * reach)))
}

/// Whether the player fits, and is not buried: inside a pillar or between the two faces of a thick
/// wall there is room enough, but nothing to see except the backs of polygons.
fn is_free(scene: &Scene, feet: DVec3) -> bool {
    /// Metres. A larger space than this with its faces turned outwards is a room, and no wall.
    const THICKEST_WALL: f64 = 4.0;
    let centre = feet + DVec3::Y * PLAYER_BODY.half_height;
    let is_backed = |direction: DVec3| {
        let contact = scene.trace(&Path::ray(centre, centre + direction * THICKEST_WALL));
        contact.is_some_and(|contact| contact.from_behind)
    };
    let is_between_backs = |axis: DVec3| is_backed(axis) && is_backed(-axis);
    !scene.overlaps(centre, PLAYER_BODY)
        && !is_between_backs(DVec3::X)
        && !is_between_backs(DVec3::Z)
}

/// `feet` if the player can be there, and otherwise the nearest free place above a floor.
pub fn nearest_free_place(scene: &Scene, feet: DVec3) -> Option<DVec3> {
    /// Metres between one shell of tries and the next, and the radius of the last.
    const STEP: f64 = 0.1;
    const FARTHEST: f64 = 4.0;
    /// Metres.
    const LONGEST_FALL: f64 = 5.0;
    if is_free(scene, feet) {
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
        let down = Path::ray(
            feet + DVec3::Y * DROP_HEADROOM,
            feet - DVec3::Y * LONGEST_FALL,
        );
        scene
            .trace(&down)
            .is_some_and(|contact| !contact.from_behind)
    };
    let shells = (1..=(FARTHEST / STEP) as u32).map(|shell| f64::from(shell) * STEP);
    let tries = shells.flat_map(|radius| {
        directions
            .iter()
            .map(move |direction| feet + direction * radius)
    });
    let mut free = tries.filter(|&place| is_free(scene, place));
    free.clone()
        .find(|&place| has_floor(place))
        .or_else(|| free.next())
}

/// Up to `count` places where the player can stand, spread over the floors by their area. The same
/// level always gives the same places.
pub fn places_to_stand(scene: &Scene, count: usize) -> Vec<DVec3> {
    const TRIES_PER_PLACE: usize = 8;
    let is_floor = |polygon: &&Polygon| {
        let normal = polygon.plane.normal;
        let faces_up =
            is_walkable(normal) || (polygon.traits.has(Traits::TWO_SIDED) && is_walkable(-normal));
        faces_up
            && polygon.traits.has(Traits::SOLID)
            && polygon.traits.has(Traits::DRAWN)
            && !polygon.traits.has(Traits::SKY)
    };
    let mut total = 0.0;
    let with_running_area = |floor| {
        let floor: &Polygon = floor;
        // The root keeps a house's floor from being lost among the fields around it.
        total += polygon::area(&floor.corners).sqrt();
        (total, floor)
    };
    let floors: Vec<_> = scene
        .level
        .tree()
        .polygons
        .iter()
        .filter(is_floor)
        .map(with_running_area)
        .collect();

    let mut dice = Pcg32::seed_from_u64(0);
    let tries = (0..count * TRIES_PER_PLACE).filter_map(|_| {
        let pick = dice.random::<f64>() * total;
        let (_, floor) = floors.get(floors.partition_point(|&(running, _)| running < pick))?;
        let corner = floor.corners[dice.random_range(0..floor.corners.len())].position;
        let point = polygon::centre(&floor.corners).lerp(corner, dice.random::<f64>() * 0.8);
        // On a slope, the flat underside rests on its rim.
        let slope = floor.plane.normal.with_y(0.0).length() / floor.plane.normal.y.abs();
        let feet = point + DVec3::Y * (PLAYER_BODY.radius * slope + SKIN);
        is_free(scene, feet).then_some(feet)
    });
    tries.take(count).collect()
}

/// A roomy floor, indoors if there is an indoors, facing the longest view.
pub(super) fn choose_start(scene: &Scene) -> Option<Start> {
    const PLACES: usize = 48;
    /// Metres. A mesh narrower than this is a thing to look at, and no place to walk.
    const NARROWEST: f64 = 2.0;
    let size = scene.level.tree().bounds().size();
    if size.x.min(size.z) < NARROWEST {
        return None;
    }
    let rated = places_to_stand(scene, PLACES)
        .into_iter()
        .map(|feet| rate(scene, feet));
    rated
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, start)| start)
}

/// How good a start `feet` makes: a point for each metre of elbow room, more for being indoors,
/// and less for being on an edge.
fn rate(scene: &Scene, feet: DVec3) -> (f64, Start) {
    /// Metres. More room than this is no better.
    const ROOMY: f64 = 4.0;
    const LONGEST_VIEW: f64 = 100.0;
    let chest = feet + DVec3::Y * CHEST_HEIGHT;
    let views = (0..8).map(|step| {
        let yaw = f64::from(step) * 45.0;
        let contact = scene.trace(&Path::ray(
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
    let walls = look_around(scene, chest)
        .flatten()
        .map(|contact| if contact.from_behind { -1.0 } else { 1.0 });
    // A view of nothing at all is a poor first sight, so only those that end somewhere count.
    let longest = views
        .iter()
        .filter_map(|&(length, yaw)| Some((length?, yaw)))
        .max_by(|a, b| a.0.total_cmp(&b.0));
    let middle = scene.level.tree().bounds().centre();
    let yaw = longest.map_or(yaw_towards(feet, middle), |(_, yaw)| yaw);
    (
        elbow_room + walls.sum::<f64>() - brinks_around(scene, chest) as f64 / 2.0,
        Start {
            feet,
            yaw,
            flying: false,
        },
    )
}

/// How many of eight first steps would lead over an edge.
fn brinks_around(scene: &Scene, chest: DVec3) -> usize {
    /// Metres.
    const STEP: f64 = 0.8;
    /// Metres below the chest. The top of a table has an edge, and a stair or a ramp has none.
    const DEPTH: f64 = CHEST_HEIGHT + 0.7;
    let is_brink = |&turn: &u8| {
        let ahead = chest + yaw_rotation(f64::from(turn) * 45.0) * DVec3::NEG_Z * STEP;
        scene.is_clear(&Path::ray(chest, ahead))
            && scene.is_clear(&Path::ray(ahead, ahead - DVec3::Y * DEPTH))
    };
    (0..8).filter(is_brink).count()
}

/// The yaw, in degrees, that looks from one point to another.
pub fn yaw_towards(from: DVec3, to: DVec3) -> f64 {
    libm::atan2(from.x - to.x, from.z - to.z).to_degrees()
}

/// In the air, with the whole of `bounds` in view.
pub(super) fn overlook(bounds: &Bounds) -> Start {
    let eye = bounds.centre() + DVec3::Z * (bounds.size().length() + PLAYER_BODY.radius);
    Start {
        feet: eye - DVec3::Y * 2.0 * PLAYER_BODY.half_height,
        yaw: 0.0,
        flying: true,
    }
}
