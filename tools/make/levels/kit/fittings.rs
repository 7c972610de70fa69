//! Things fixed to walls, ceilings and floors.

use super::{Plan, Site, block};
use crate::levels::finish::{Finish, Skin};
use crate::levels::finishes::{COPPER, LAMP_COLD, PANEL_IRON, TRIM_COPPER};

impl Site<'_> {
    /// A lantern centred on the origin. Its light is a separate entry in the placement file.
    pub fn wall_lamp(&mut self, glow: Finish) {
        let lantern = Plan::new(0.3125, 0.375, 0.0).flared(-0.3125, 0.3125, 0.09375);
        self.detail(lantern, Skin::new(PANEL_IRON, glow, PANEL_IRON));
    }

    /// A flat board that shows one picture: a sign, a vent or a door that never opens. The
    /// origin is the middle of its lower edge.
    pub fn board(&mut self, width: f32, height: f32, picture: Finish) {
        const THICKNESS: f32 = 0.0625;
        let half = width / 2.0;
        let board = block([-half, 0.0, 0.0], [half, height, THICKNESS]);
        self.detail(board, Skin::new(PANEL_IRON, picture, PANEL_IRON));
    }

    pub fn sign(&mut self, picture: Finish) {
        self.board(2.0, 0.5, picture);
    }

    /// A low stand with a glowing top, for something that must not be missed.
    pub fn plinth(&mut self) {
        self.detail(
            Plan::octagon(1.5).flared(0.0, 0.5, -0.125),
            Skin::new(LAMP_COLD, TRIM_COPPER, COPPER),
        );
    }

    /// A lantern that hangs `drop` below the origin.
    pub fn pendant(&mut self, drop: f32, glow: Finish) {
        const ROD: f32 = 0.0625;
        self.rod([0.0, -drop, 0.0], [0.0; 3], ROD, PANEL_IRON);
        let mut lantern = self.moved([0.0, -drop, 0.0]);
        let body = Plan::square(0.375).flared(-0.5, 0.0, 0.125);
        lantern.detail(body, Skin::new(PANEL_IRON, glow, glow));
    }
}
