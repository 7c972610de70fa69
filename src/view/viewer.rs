//! Puts a frame together: what shows, and in which order.

use std::sync::Arc;

use super::effects::shadows;
use super::frame::Frame;
use super::opaque::Batches;
use super::runs::Runs;
use super::sighting::Sighting;
use super::sky::Backdrop;
use super::{Atmosphere, Camera, DrawList, Effects, Moment, Options, Order, Stock, layers};
use crate::level::Level;
use crate::light::Lightmap;

/// Draws one level. It keeps its lists from frame to frame, so as not to allocate them again.
pub struct Viewer {
    pub stock: Stock,
    pub list: DrawList,
    pub effects: Effects,
    pub(super) sighting: Sighting,
    batches: Batches,
    runs: Runs,
    backdrop: Backdrop,
    /// The time of the moment that was last culled.
    seconds: f64,
}

impl Viewer {
    pub fn new(level: &Level) -> Self {
        let stock = Stock::new(level, level.lightmap());
        Self {
            batches: Batches::new(&stock),
            stock,
            list: DrawList::default(),
            effects: Effects::default(),
            sighting: Sighting::default(),
            runs: Runs::default(),
            backdrop: Backdrop::new(&level.geometry),
            seconds: 0.0,
        }
    }

    /// Makes the stock again if it was made for another lightmap, and says whether it did.
    pub fn relight(&mut self, level: &Level, lightmap: Option<Arc<Lightmap>>) -> bool {
        let is_new =
            lightmap.as_ref().map(Arc::as_ptr) != self.stock.lightmap.as_ref().map(Arc::as_ptr);
        if is_new {
            self.stock = Stock::new(level, lightmap);
        }
        is_new
    }

    /// Finds what `camera` may see.
    pub fn cull(&mut self, level: &Level, moment: &Moment, camera: &Camera, options: Options) {
        self.seconds = moment.seconds();
        self.effects.set_moment(moment);
        self.sighting.find(
            level,
            moment,
            &self.effects,
            &in_fog(camera, level, options),
            options,
        );
        for figure in &mut self.sighting.figures {
            figure.light = self
                .stock
                .light_at(level, figure.bounds.centre(), figure.number);
        }
    }

    /// Makes the draw list for what was last found, which another camera may have done.
    pub fn compose(&mut self, level: &Level, camera: &Camera, options: Options) {
        let frame = Frame {
            level,
            sighting: &self.sighting,
            lightmap: self.stock.lightmap.as_deref(),
            camera,
            to_clip: in_fog(camera, level, options).world_to_clip(),
            options,
        };
        let list = &mut self.list;
        list.clear();
        list.atmosphere = Atmosphere {
            eye: camera.eye.as_vec3(),
            seconds: self.seconds as f32,
            fog: level
                .fog
                .filter(|_| !options.flat)
                .map(|fog| fog.color.extend(fog.distance.0.recip() as f32)),
            flashes: self.effects.wall_lights(camera.eye),
        };
        if options.order == Order::Depth {
            self.batches.add_level(&frame, &self.stock, list);
            self.batches.add_figures(&frame, &self.stock, list);
        }
        self.backdrop.add(&frame, list);
        if options.order == Order::Depth {
            self.sighting
                .shadow_casters
                .iter()
                .for_each(|bounds| shadows::add(bounds, &frame, list));
        }
        layers::add(&frame, &self.stock, &mut self.runs);
        self.runs.flush(list);
        if !options.flat {
            self.effects.draw(&frame, &self.stock, list);
        }
        list.scene_calls = list.calls.len();
    }
}

fn in_fog(camera: &Camera, level: &Level, options: Options) -> Camera {
    Camera {
        range: level
            .fog
            .filter(|_| !options.flat)
            .map(|fog| fog.distance.0),
        ..*camera
    }
}
