//! From a line of sight to a tidy place.

use glam::DVec3;

use crate::bsp::{Sweep, Tree};
use crate::editor::thing::Thing;
use crate::format::placements::EntityType;
use crate::level::{dropped, is_walkable};

/// Metres. The last is no grid.
const GRIDS: [Option<f64>; 4] = [Some(0.25), Some(0.5), Some(1.0), None];
/// Metres that a nudge goes when there is no grid.
const FINE_STEP: f64 = 0.05;
/// Metres ahead, when the aim meets nothing.
const ARMS_LENGTH: f64 = 6.0;
/// Metres between a wall or a ceiling and what is aimed at it. What floats keeps off floors too.
const CLEARANCE: f64 = 0.5;

/// What a thing is put against.
#[derive(Clone, Copy, PartialEq)]
pub enum Seat {
    Floor,
    Air,
    /// Its place is this many metres from the wall.
    Wall(f64),
    /// The same, and it stands on the floor.
    FootOfWall(f64),
}

impl Seat {
    pub fn of(thing: &Thing) -> Self {
        use EntityType::{Button, Ladder, Light, Relay, Sound, Switch};
        match thing.extent.size().z / 2.0 {
            _ if [Light, Sound, Relay].into_iter().any(|one| thing.is(one)) => Self::Air,
            _ if thing.is(Switch) => Self::Wall(0.0),
            half_depth if thing.is(Button) => Self::Wall(half_depth),
            half_depth if thing.is(Ladder) => Self::FootOfWall(half_depth),
            _ => Self::Floor,
        }
    }

    pub fn stands(self) -> bool {
        matches!(self, Self::Floor | Self::FootOfWall(_))
    }
}

pub struct Spot {
    pub at: DVec3,
    /// The normal of the wall that it is fixed to.
    pub wall: Option<DVec3>,
}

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

    pub fn on_grid(&self, point: DVec3) -> DVec3 {
        self.grid()
            .map_or(point, |grid| (point / grid).round() * grid)
    }

    /// `hit` is the share of `ray` at which it meets a surface, and that surface's normal.
    pub fn spot(&self, ray: &Sweep, hit: Option<(f64, DVec3)>, seat: Seat, tree: &Tree) -> Spot {
        let hit = hit.map(|(share, normal)| (ray.at(share), normal));
        let (point, wall) = match (hit, seat) {
            (None, _) => {
                let ahead = ray.from + (ray.to - ray.from).normalize() * ARMS_LENGTH;
                (self.on_grid(ahead), None)
            }
            (Some((point, normal)), Seat::Wall(gap) | Seat::FootOfWall(gap))
                if !is_walkable(normal.abs()) =>
            {
                let along_wall = (self.on_grid(point) - point).reject_from(normal);
                (point + along_wall + normal * gap, Some(normal))
            }
            // The grid must not sink it into the floor.
            (Some((point, normal)), _) if is_walkable(normal) && seat.stands() => {
                (self.on_grid(point).with_y(point.y), None)
            }
            (Some((point, normal)), _) => (self.on_grid(point + normal * CLEARANCE), None),
        };
        let at = match self.to_floor && seat.stands() {
            true => dropped(tree, point),
            false => point,
        };
        Spot { at, wall }
    }
}
