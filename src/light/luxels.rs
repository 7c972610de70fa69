//! Chooses each luxel's sample point, so that light does not leak through walls and luxels inside
//! walls do not turn black.

use glam::{DVec2, DVec3, IVec2, UVec2, Vec3};

use super::layout::LuxelGrid;
use crate::bsp::{Polygon, SurfaceFlags, Sweep, Tree};
use crate::geom::polygon::{self, edges};

/// Metres by which a sample stands off its own polygon, and off any wall beside it.
const CLEARANCE: f64 = 0.02;
/// Metres. A sample with the backs of polygons this near on two sides is inside something.
const THICKEST_WALL: f64 = 1.5;

const NEIGHBOURS: [IVec2; 4] = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];

struct Luxel {
    /// `None` if it is so far from the polygon that it never shows.
    at: Option<DVec3>,
    /// It is inside something that is sunk into the polygon, such as a pillar or thick mud.
    is_buried: bool,
    /// A wall stands between the polygon and this luxel's grid point, so it is sampled on the near
    /// side.
    is_held_back: bool,
    /// For each of [`NEIGHBOURS`], whether a wall stands between it and this.
    is_walled_off: [bool; 4],
}

/// The light of each luxel of a polygon's grid, row by row. `light_at` samples one point.
pub fn light_grid(
    tree: &Tree,
    whole: &Polygon,
    normal: DVec3,
    grid: &LuxelGrid,
    light_at: impl Fn(DVec3) -> Vec3,
) -> Vec<Vec3> {
    let luxels: Vec<Luxel> = grid
        .places()
        .map(|place| Luxel::new(tree, whole, normal, grid, place))
        .collect();
    // In a room whose faces are all flipped every luxel seems buried, so the test is then ignored.
    let is_any_open = luxels
        .iter()
        .any(|luxel| luxel.at.is_some() && !luxel.is_buried);
    let sampled = luxels.iter().map(|luxel| {
        luxel
            .at
            .filter(|_| !(luxel.is_buried && is_any_open))
            .map(&light_at)
    });
    let sampled: Vec<Option<Vec3>> = sampled.collect();

    // Luxels are interpolated, so the two on either side of a thin wall both take the darker value,
    // or light would leak. A buried luxel shows only from across the wall, and takes the light
    // there.
    let mut lights = sampled.clone();
    for ((light, luxel), place) in lights.iter_mut().zip(&luxels).zip(grid.places()) {
        let beyond = NEIGHBOURS
            .into_iter()
            .zip(luxel.is_walled_off)
            .filter(|(_, is_walled_off)| *is_walled_off)
            .filter_map(|(step, _)| index(grid, place, step))
            .filter(|&other| luxel.is_buried || !luxels[other].is_held_back)
            .filter_map(|other| sampled[other]);
        *light = beyond.chain(*light).reduce(Vec3::min);
    }
    for _ in 0..2 {
        lights = spread(&lights, grid);
    }
    lights.into_iter().map(Option::unwrap_or_default).collect()
}

/// Gives each luxel that has no sample the light of its darkest neighbour.
fn spread(lights: &[Option<Vec3>], grid: &LuxelGrid) -> Vec<Option<Vec3>> {
    let darkest_near = |place: UVec2| {
        NEIGHBOURS
            .into_iter()
            .filter_map(|step| lights[index(grid, place, step)?])
            .reduce(Vec3::min)
    };
    grid.places()
        .zip(lights)
        .map(|(place, light)| light.or_else(|| darkest_near(place)))
        .collect()
}

fn index(grid: &LuxelGrid, place: UVec2, step: IVec2) -> Option<usize> {
    let other = place
        .checked_add_signed(step)
        .filter(|other| other.cmplt(grid.size).all())?;
    Some((other.y * grid.size.x + other.x) as usize)
}

impl Luxel {
    fn new(tree: &Tree, whole: &Polygon, normal: DVec3, grid: &LuxelGrid, place: UVec2) -> Self {
        let point_at = |place: DVec2| grid.point(whole, place);
        let wanted = point_at(place.as_dvec2());
        let mut luxel = Self {
            at: None,
            is_buried: false,
            is_held_back: false,
            is_walled_off: [false; 4],
        };
        let inside = nearest_inside(whole, wanted);
        if (grid.locate(inside) - place.as_dvec2()).length() > 1.5 {
            return luxel;
        }
        // A luxel beyond the edge is sampled at its own grid point if possible, to match the next
        // polygon.
        let outwards = Sweep::ray(inside + normal * CLEARANCE, wanted + normal * CLEARANCE);
        let wall = (inside != wanted)
            .then(|| tree.trace(&outwards, SurfaceFlags::OPAQUE))
            .flatten();
        let at = wall.map_or(outwards.to, |hit| {
            outwards
                .at(hit.fraction)
                .move_towards(outwards.from, CLEARANCE)
        });
        luxel.at = Some(at);
        luxel.is_held_back = wall.is_some();

        let look = |way: DVec3, reach: f64| {
            let hit = tree.trace(&Sweep::ray(at, at + way * reach), SurfaceFlags::OPAQUE)?;
            Some((tree.polygon(hit.polygon), hit.fraction * reach))
        };
        let ahead = look(normal, THICKEST_WALL);
        let mut backs = usize::from(ahead.is_some_and(|(seen, _)| !seen.faces(at)));
        for (step, is_walled_off) in NEIGHBOURS.into_iter().zip(&mut luxel.is_walled_off) {
            let (way, gap) =
                (point_at(place.as_dvec2() + step.as_dvec2()) - wanted).normalize_and_length();
            if let Some((seen, distance)) = look(way, gap.max(THICKEST_WALL)) {
                backs += usize::from(!seen.faces(at));
                *is_walled_off = wall.is_none() && distance < gap;
                let is_submerged = seen.flags.has(SurfaceFlags::LIQUID) && way.y > 0.0;
                luxel.is_buried |= *is_walled_off && is_submerged;
            }
        }
        luxel.is_buried |= backs >= 2;
        luxel
    }
}

/// `point` if it is on the polygon, and otherwise a point just inside the nearest edge.
fn nearest_inside(whole: &Polygon, point: DVec3) -> DVec3 {
    if polygon::surrounds(&whole.corners, whole.plane.normal, point, 0.0) {
        return point;
    }
    let on_edges = edges(&whole.corners).map(|(a, b)| {
        let (way, length) = (b.position - a.position).normalize_and_length();
        a.position + way * way.dot(point - a.position).clamp(0.0, length)
    });
    let nearest = on_edges.min_by(|a, b| {
        a.distance_squared(point)
            .total_cmp(&b.distance_squared(point))
    });
    nearest
        .unwrap_or(point)
        .move_towards(polygon::centre(&whole.corners), CLEARANCE)
}
