//! Rooms, pillars and pools: floor plans raised into mouldings.

use std::f32::consts::SQRT_2;

use glam::Vec3;

use super::{Point, Shape, Site};
use crate::levels::finish::{Finish, Skin};
use crate::levels::finishes::{BRICK_MOSS, GRASS, SKY, STONE_MOSS, TRIM_COPPER, TRIM_STONE};
use crate::mesh::shapes;

/// The natural height of a trim texture.
const TRIM_HEIGHT: f32 = 0.5;
const SKIRTING_DEPTH: f32 = 0.125;
/// How far a plinth or a capital stands out from its shaft.
const OVERHANG: f32 = 0.1875;
const CORNICE_DEPTH: f32 = 0.375;
/// Low enough to step out of.
const POOL_DEPTH: f32 = 0.375;
const KERB_HEIGHT: f32 = 0.125;
const KERB_WIDTH: f32 = 0.5;

/// A rectangle about the origin, with its corners cut off at 45 degrees.
#[derive(Clone, Copy)]
pub struct Plan {
    width: f32,
    depth: f32,
    chamfer: f32,
}

impl Plan {
    /// The chamfer of a regular octagon, for each metre from its centre to its sides.
    const OCTAGON_CHAMFER: f32 = 2.0 - SQRT_2;

    pub const fn new(width: f32, depth: f32, chamfer: f32) -> Self {
        Self {
            width,
            depth,
            chamfer,
        }
    }

    pub const fn square(width: f32) -> Self {
        Self::new(width, width, 0.0)
    }

    pub const fn octagon(width: f32) -> Self {
        Self::new(width, width, width / 2.0 * Self::OCTAGON_CHAMFER)
    }

    /// The plan with every side moved outwards, or inwards if `margin` is negative.
    pub fn grown(self, margin: f32) -> Self {
        let chamfer = if self.chamfer > 0.0 {
            self.chamfer + margin * Self::OCTAGON_CHAMFER
        } else {
            0.0
        };
        Self::new(
            self.width + 2.0 * margin,
            self.depth + 2.0 * margin,
            chamfer,
        )
    }

    /// The corners at a height, counter-clockwise from above.
    pub fn outline(self, y: f32) -> Vec<Point> {
        let (x, z, cut) = (self.width / 2.0, self.depth / 2.0, self.chamfer);
        let mut corners = vec![
            [x - cut, y, z],
            [x, y, z - cut],
            [x, y, cut - z],
            [x - cut, y, -z],
            [cut - x, y, -z],
            [-x, y, cut - z],
            [-x, y, z - cut],
            [cut - x, y, z],
        ];
        corners.dedup();
        corners
    }

    pub fn between(self, bottom: f32, top: f32) -> Shape {
        self.flared(bottom, top, 0.0)
    }

    /// A layer that is this plan at the bottom, and has grown by `margin` at the top.
    pub fn flared(self, bottom: f32, top: f32, margin: f32) -> Shape {
        let rings = [self.outline(bottom), self.grown(margin).outline(top)];
        shapes::loft(&rings.map(|ring| ring.into_iter().map(Vec3::from).collect()))
    }
}

#[derive(Clone, Copy)]
pub struct RoomStyle {
    pub floor: Finish,
    /// The thicker foot of the wall.
    pub skirting: Finish,
    pub skirting_height: f32,
    pub wall: Finish,
    pub cornice: Finish,
    pub ceiling: Finish,
}

impl RoomStyle {
    /// A lawn inside mossy walls, open to the sky.
    pub const GARDEN: Self = Self {
        floor: GRASS,
        skirting: STONE_MOSS,
        skirting_height: 1.0,
        wall: BRICK_MOSS,
        cornice: TRIM_STONE,
        ceiling: SKY,
    };
}

impl Site<'_> {
    /// A room with a skirting and a sloping cornice. The origin is the middle of its floor.
    pub fn room(&mut self, plan: Plan, height: f32, style: RoomStyle) {
        let (foot, head) = (style.skirting_height, height - TRIM_HEIGHT);
        let skirting = Skin::new(style.floor, style.skirting, style.ceiling);
        let wall = Skin::new(style.skirting, style.wall, style.ceiling);
        let cornice = Skin::new(style.cornice, style.cornice, style.ceiling);
        self.carve(plan.grown(-SKIRTING_DEPTH).between(0.0, foot), skirting);
        self.carve(plan.between(foot, head), wall);
        self.carve(plan.flared(head, height, -CORNICE_DEPTH), cornice);
    }

    /// A square pillar with a plinth and a flaring capital.
    pub fn pillar(&mut self, width: f32, height: f32, shaft: Finish) {
        let plinth = Plan::square(width)
            .grown(OVERHANG)
            .between(0.0, TRIM_HEIGHT);
        self.detail(plinth, Skin::new(shaft, TRIM_STONE, shaft));
        self.pilaster(width, height, shaft);
    }

    /// A pillar with no plinth, to be half sunk in a wall.
    pub fn pilaster(&mut self, width: f32, height: f32, shaft: Finish) {
        let (plan, neck) = (Plan::square(width), height - TRIM_HEIGHT);
        self.detail(plan.between(0.0, neck), shaft);
        self.detail(
            plan.flared(neck, height, OVERHANG),
            Skin::new(shaft, TRIM_STONE, shaft),
        );
    }

    /// A shallow pool with a kerb, sunk into the floor.
    pub fn pool(&mut self, plan: Plan, bed: Finish, liquid: Finish) {
        self.fill(plan.grown(KERB_WIDTH).between(0.0, KERB_HEIGHT), bed);
        let basin = Skin::new(bed, TRIM_STONE, bed);
        self.carve(plan.between(-POOL_DEPTH, KERB_HEIGHT), basin);
        self.sheet(&plan.outline(-KERB_HEIGHT / 2.0), liquid);
    }

    /// A raised planting bed, low enough to step onto.
    pub fn bed(&mut self, plan: Plan, earth: Finish) {
        self.detail(
            plan.between(0.0, TRIM_HEIGHT),
            Skin::new(earth, TRIM_STONE, earth),
        );
    }

    /// A shaft to the sky, through a ceiling at the origin.
    pub fn skylight(&mut self, plan: Plan, lining: Finish) {
        const SHAFT_HEIGHT: f32 = 1.25;
        self.carve(plan.between(0.0, TRIM_HEIGHT), TRIM_COPPER);
        self.carve(
            plan.between(TRIM_HEIGHT, SHAFT_HEIGHT),
            Skin::new(lining, lining, SKY),
        );
    }
}
