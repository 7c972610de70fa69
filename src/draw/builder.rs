//! Puts a frame together: what shows, and in which order.

use super::buffers::{Remixed, StaticBuffers};
use super::draw_list::{Atmosphere, DrawList};
use super::effects::shadows;
use super::frame::Frame;
use super::options::{DrawOptions, DrawOrder};
use super::scene::{SceneView, VisibleScene};
use super::sky;
use super::sort::{Batches, CallMerger, Smoke, translucent};
use crate::geom::Bounds;
use crate::level::Level;
use crate::vis::Camera;

/// Draws one level. It keeps its lists from frame to frame, so as not to allocate them again.
pub struct DrawListBuilder {
    pub buffers: StaticBuffers,
    pub list: DrawList,
    pub scene: VisibleScene,
    batches: Batches,
    merger: CallMerger,
}

impl DrawListBuilder {
    pub fn new(level: &Level) -> Self {
        let buffers = StaticBuffers::new(level, level.lightmap());
        Self {
            batches: Batches::default(),
            buffers,
            list: DrawList::default(),
            scene: VisibleScene::default(),
            merger: CallMerger::default(),
        }
    }

    /// Finds what `camera` may see.
    pub fn cull(
        &mut self,
        level: &Level,
        scene: &SceneView,
        camera: &Camera,
        options: DrawOptions,
    ) {
        self.scene
            .find(level, scene, &in_fog(camera, level, options), options);
        self.buffers.read_lamps(level, scene);
        for instance in &mut self.scene.instances {
            instance.light =
                self.buffers
                    .light_at(level, instance.bounds.centre(), instance.entity);
        }
    }

    /// Updates the lights that switch or flicker, where they fall on what was last found.
    pub fn remix(&mut self, level: &Level, camera: &Camera) -> Remixed {
        let scene = &self.scene;
        self.buffers.remix(level, |lit: &Bounds| {
            let (mut polygons, mut models) =
                (scene.visible.polygons.iter(), scene.instances.iter());
            let is_polygon_lit = |&index: &u32| level.tree().polygon(index).bounds.meets(lit);
            // All of an object takes the light at its middle, which may be out of view.
            models.any(|instance| instance.bounds.meets(lit))
                || (camera.frustum().sees(lit) && polygons.any(is_polygon_lit))
        })
    }

    /// Makes the draw list for what was last found, which another camera may have done.
    pub fn compose(
        &mut self,
        level: &Level,
        scene: &SceneView,
        camera: &Camera,
        options: DrawOptions,
    ) {
        let frame = Frame {
            level,
            scene: &self.scene,
            lightmap: self.buffers.lightmap.as_deref(),
            camera,
            to_clip: in_fog(camera, level, options).world_to_clip(),
            options,
        };
        let list = &mut self.list;
        list.clear();
        list.atmosphere = Atmosphere {
            eye: camera.eye.as_vec3(),
            seconds: scene.interpolation.seconds() as f32,
            fog: level
                .fog
                .filter(|_| !options.flat)
                .map(|fog| fog.color.extend(fog.distance.0.recip() as f32)),
            flashes: scene
                .effects
                .and_then(|effects| effects.wall_lights(camera.eye)),
        };
        if options.order == DrawOrder::Depth {
            self.batches.add_level(&frame, &self.buffers, list);
            self.batches.add_instances(&frame, &self.buffers, list);
        }
        sky::add(&frame, list);
        if options.order == DrawOrder::Depth {
            self.scene
                .shadow_casters
                .iter()
                .for_each(|bounds| shadows::add(bounds, &frame, list));
        }
        let (effects, fraction) = (
            scene.effects.filter(|_| !options.flat),
            scene.interpolation.fraction,
        );
        let mut smoke = Smoke {
            discs: effects.map_or(Vec::new(), |effects| effects.discs(&frame, fraction)),
            eye: camera.eye,
            to_clip: frame.to_clip.as_mat4(),
        };
        translucent::add(&frame, &self.buffers, &mut smoke, &mut self.merger);
        self.merger.flush(list);
        smoke
            .discs
            .iter()
            .for_each(|disc| disc.draw(smoke.to_clip, list));
        if let Some(effects) = effects {
            effects.draw(&frame, fraction, &self.buffers, list);
        }
        let seconds = scene.interpolation.seconds();
        for call in &mut list.calls {
            call.state
                .material
                .animate(&level.catalog.textures, seconds);
        }
        list.scene_calls = list.calls.len();
    }
}

fn in_fog(camera: &Camera, level: &Level, options: DrawOptions) -> Camera {
    Camera {
        range: level
            .fog
            .filter(|_| !options.flat)
            .map(|fog| fog.distance.0),
        ..*camera
    }
}
