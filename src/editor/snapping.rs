//! From a line of sight to a tidy place.

use glam::DVec3;

use crate::bsp::{SurfaceFlags, Sweep, Tree};
use crate::format::placements::EntityType;
use crate::level::{dropped, is_walkable};

/// Metres. The last is no grid.
const GRIDS: [Option<f64>; 4] = [Some(0.25), Some(0.5), Some(1.0), None];
/// Metres that a nudge goes when there is no grid.
const FINE_STEP: f64 = 0.05;
/// Metres ahead, when the aim meets nothing.
const ARMS_LENGTH: f64 = 6.0;
/// Metres between a wall or a ceiling and what is aimed at it. A light or a sound keeps off floors too.
const CLEARANCE: f64 = 0.5;

pub struct Snapping {
    grid: usize,
    pub to_floor: bool,
}

impl Default for Snapping {
    fn default() -> Self {
        Self {
            grid: 0,
            to_floor: true,
        }
    }
}

impl Snapping {
    pub fn grid(&self) -> Option<f64> {
        GRIDS[self.grid]
    }

    pub fn next_grid(&mut self) {
        self.grid = (self.grid + 1) % GRIDS.len();
    }

    pub fn step(&self) -> f64 {
        self.grid().unwrap_or(FINE_STEP)
    }

    /// Where something of `sort` goes when it is aimed along `ray`.
    pub fn spot(&self, ray: &Sweep, entity_type: EntityType, tree: &Tree) -> DVec3 {
        let Some(hit) = tree.trace(ray, SurfaceFlags::SOLID) else {
            let ahead = ray.from + (ray.to - ray.from).normalize() * ARMS_LENGTH;
            return self.snap(ahead, entity_type, tree);
        };
        let point = ray.at(hit.fraction);
        if is_walkable(hit.normal) && stands(entity_type) {
            // The grid must not sink it into the floor.
            let snapped = self.on_grid(point).with_y(point.y);
            return self.on_floor(snapped, entity_type, tree);
        }
        self.snap(point + hit.normal * CLEARANCE, entity_type, tree)
    }

    fn snap(&self, point: DVec3, entity_type: EntityType, tree: &Tree) -> DVec3 {
        self.on_floor(self.on_grid(point), entity_type, tree)
    }

    fn on_grid(&self, point: DVec3) -> DVec3 {
        self.grid()
            .map_or(point, |grid| (point / grid).round() * grid)
    }

    fn on_floor(&self, point: DVec3, entity_type: EntityType, tree: &Tree) -> DVec3 {
        if self.to_floor && stands(entity_type) {
            dropped(tree, point)
        } else {
            point
        }
    }
}

fn stands(entity_type: EntityType) -> bool {
    !matches!(entity_type, EntityType::Light | EntityType::Sound)
}
