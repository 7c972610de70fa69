//! Puts a frame together: what shows, and in which order.

use glam::Vec3;

use super::frame::Frame;
use super::opaque::Batches;
use super::runs::Runs;
use super::sighting::Sighting;
use super::{Camera, DrawList, Effects, Moment, Options, Order, Stock, layers};
use crate::level::Level;

/// What shows where there is nothing: dusk.
const BACKGROUND: Vec3 = Vec3::new(0.16, 0.19, 0.27);

/// Draws one level. It keeps its lists from frame to frame, so as not to allocate them again.
pub struct Viewer {
    pub stock: Stock,
    pub list: DrawList,
    pub effects: Effects,
    pub(super) sighting: Sighting,
    batches: Batches,
    runs: Runs,
}

impl Viewer {
    pub fn new(level: &Level) -> Self {
        let stock = Stock::new(level);
        Self {
            batches: Batches::new(&stock),
            stock,
            list: DrawList::default(),
            effects: Effects::default(),
            sighting: Sighting::default(),
            runs: Runs::default(),
        }
    }

    /// Finds what `camera` may see.
    pub fn cull(&mut self, level: &Level, moment: &Moment, camera: &Camera, options: Options) {
        self.effects.set_moment(moment);
        self.sighting
            .find(level, moment, &self.effects, camera, options);
    }

    /// Makes the draw list for what was last found, which another camera may have done.
    pub fn compose(&mut self, level: &Level, camera: &Camera, options: Options) {
        let frame = Frame {
            level,
            sighting: &self.sighting,
            eye: camera.eye,
            to_clip: camera.world_to_clip(),
            options,
        };
        self.list.clear();
        self.list.background = if options.flat { Vec3::ZERO } else { BACKGROUND };
        if options.order == Order::Depth {
            self.batches.add_level(&frame, &self.stock, &mut self.list);
            self.batches
                .add_figures(&frame, &self.stock, &mut self.list);
        }
        layers::add(&frame, &mut self.runs);
        self.runs.flush(&mut self.list);
        if !options.flat {
            self.effects
                .draw(&frame, camera, &self.stock, &mut self.list);
        }
    }
}
