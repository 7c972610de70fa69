//! Joins polygons of one plane wherever two share an edge and make a convex whole.

use std::collections::HashMap;

use glam::{DVec3, I64Vec3};

use super::Winding;
use crate::geom::polygon::edges;
use crate::geom::tolerance::SLIVER;

/// Metres. A corner this close to the line between its neighbours is no corner.
const STRAIGHT: f64 = 1e-5;
/// Joining stops here, so that the time stays in proportion to the number of polygons.
const MOST_CORNERS: usize = 64;

type EdgeKey = (I64Vec3, I64Vec3);

/// All of the `windings` face along `normal`.
pub fn merge(windings: Vec<Winding>, normal: DVec3) -> Vec<Winding> {
    if windings.len() < 2 {
        return windings;
    }
    // A polygon leaves its slot when it becomes part of a later one.
    let mut slots: Vec<Option<Winding>> = Vec::new();
    let mut owners: HashMap<EdgeKey, usize> = HashMap::new();
    for mut winding in windings {
        loop {
            let with_neighbour = |(index, (a, b))| {
                let slot = *owners.get(&edge(b, a))?;
                Some((
                    slot,
                    joined(&winding, index, slots[slot].as_ref()?, normal)?,
                ))
            };
            let Some((slot, whole)) = edges(&winding).enumerate().find_map(with_neighbour) else {
                break;
            };
            slots[slot] = None;
            winding = whole;
        }
        owners.extend(edges(&winding).map(|(a, b)| (edge(a, b), slots.len())));
        slots.push(Some(winding));
    }
    slots.into_iter().flatten().collect()
}

fn edge(from: &DVec3, to: &DVec3) -> EdgeKey {
    (cell(from), cell(to))
}

/// Corners that differ only by rounding are nearly always in the same cell.
pub fn cell(corner: &DVec3) -> I64Vec3 {
    /// It puts no cell's border on the editor's grid.
    const SHIFT: f64 = 0.371;
    (corner / SLIVER + SHIFT).floor().as_i64vec3()
}

/// The union of two polygons that share the edge at `index` of the first, if it is convex.
fn joined(first: &Winding, index: usize, second: &Winding, normal: DVec3) -> Option<Winding> {
    if first.len() + second.len() > MOST_CORNERS {
        return None;
    }
    let start = cell(&first[index]);
    let meeting = second.iter().position(|corner| cell(corner) == start)?;
    let mut outline: Winding = starting_at(first, index + 1).collect();
    outline.extend(starting_at(second, meeting + 1).take(second.len() - 2));

    let mut whole = Winding::new();
    for (index, &corner) in outline.iter().enumerate() {
        let before = outline[(index + outline.len() - 1) % outline.len()];
        let after = outline[(index + 1) % outline.len()];
        let outwards = (after - before).cross(normal).try_normalize()?;
        let bulge = (corner - before).dot(outwards);
        if bulge < -STRAIGHT {
            return None;
        }
        // Only the two ends of the shared edge may go: many slight bends add up to a curve.
        let is_shared = index == 0 || index == first.len() - 1;
        if bulge > STRAIGHT || !is_shared {
            whole.push(corner);
        }
    }
    (whole.len() >= 3).then_some(whole)
}

fn starting_at(corners: &Winding, start: usize) -> impl Iterator<Item = DVec3> {
    let (before, after) = corners.split_at(start);
    after.iter().chain(before).copied()
}
