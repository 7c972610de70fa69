//! Draws opaque geometry: batched by material, and roughly front to back so that the depth test
//! rejects hidden pixels before they are shaded.

use glam::{Vec3, Vec4};

use crate::bsp::SurfaceFlags;
use crate::draw::buffers::{MipmapTest, ModelBatch, PolygonSummary, StaticBuffers, level_vertices};
use crate::draw::draw_list::{DrawList, DrawState, GpuVertex, Shading, triangles_of};
use crate::draw::frame::Frame;
use crate::draw::scene::{ModelInstance, PosedModel};
use crate::level::EntityId;
use crate::light::Facing;

/// A part of a moving model with no more corners than this is transformed on the CPU, so that it
/// can share a draw call.
const MOST_STREAMED_CORNERS: usize = 300;

/// The geometry waiting to be drawn, grouped by material.
#[derive(Default)]
pub struct Batches {
    /// All are empty between frames, and more are made on demand, so they fit any static buffers.
    batches: Vec<Batch>,
    /// The indices of the batches that are not empty, in order of first use.
    met: Vec<usize>,
}

#[derive(Clone, Default)]
struct Batch {
    static_indices: Vec<u32>,
    streamed: Vec<GpuVertex>,
}

impl Batches {
    pub fn add_level(&mut self, frame: &Frame, buffers: &StaticBuffers, list: &mut DrawList) {
        let (visible, geometry) = (&frame.scene.visible, &frame.level.geometry);
        let mipmap_test = MipmapTest::new(frame.camera);
        let mut clipped = visible.clipped.iter().peekable();
        // Fetched in a loop of their own, many are on their way from memory at once.
        let summary_of = |&index: &u32| buffers.summaries[index as usize];
        let summaries: Vec<PolygonSummary> = visible.polygons.iter().map(summary_of).collect();
        for (number, (&index, summary)) in visible.polygons.iter().zip(&summaries).enumerate() {
            let polygon = geometry.tree.polygon(index);
            let remainder = clipped.next_if(|(owner, _)| *owner == number);
            if frame.needs_order(summary.flags) {
                continue;
            }
            let [plain, near] = buffers.materials_of_surface[summary.surface as usize];
            let far = buffers.material_of(frame.level, index);
            let is_near = frame.options.close_ups
                && far == plain
                && mipmap_test.is_close_up(summary, polygon);
            let batch = self.batch(if is_near { near } else { far });
            let facing = match summary.flags.has(SurfaceFlags::TWO_SIDED) {
                true => Facing::towards(polygon, frame.camera.eye),
                false => Facing::Front,
            };
            if let Some((_, corners)) = remainder {
                let vertices = level_vertices(frame.level, frame.lightmap, index, corners, facing);
                batch.streamed.extend(triangles_of(&vertices));
            } else {
                buffers.add_indices(frame.level, index, facing, &mut batch.static_indices);
            }
        }
        self.flush(frame, buffers, list);
    }

    /// Where two instances coincide the later one shows. Their order is therefore made independent
    /// of what else is drawn, so that every culling mode gives the same picture.
    pub fn add_instances(&mut self, frame: &Frame, buffers: &StaticBuffers, list: &mut DrawList) {
        let mut instances: Vec<&ModelInstance> = frame.scene.instances.iter().collect();
        let distance =
            |instance: &ModelInstance| instance.bounds.centre().distance_squared(frame.camera.eye);
        let rank = |instance: &ModelInstance| instance.entity.map_or(usize::MAX, EntityId::index);
        instances.sort_by(|a, b| {
            let by_distance = distance(a).total_cmp(&distance(b));
            by_distance.then(rank(a).cmp(&rank(b)))
        });
        for instance in instances {
            match instance.posed(frame.level, frame.camera.eye) {
                Some(posed) => add_posed(instance, &posed, frame, list),
                None => self.add_instance(instance, frame, buffers, list),
            }
        }
        self.met.sort_unstable();
        self.flush(frame, buffers, list);
    }

    fn add_instance(
        &mut self,
        instance: &ModelInstance,
        frame: &Frame,
        buffers: &StaticBuffers,
        list: &mut DrawList,
    ) {
        let copy = instance.entity.and_then(|id| buffers.copies.get(&id));
        let copy = copy.filter(|copy| copy.pose == instance.pose && copy.model == instance.model);
        let to_world = instance.pose.matrix();
        let placed = |&index: &u32, light: Vec3| {
            let vertex = buffers.vertices[index as usize];
            let position = to_world
                .transform_point3(vertex.position.as_dvec3())
                .as_vec3();
            // A vertex colour cannot exceed full brightness, so a flashing model needs a call of
            // its own.
            let color = Vec4::from(vertex.color.map(f32::from)) / 255.0 * light.extend(1.0);
            GpuVertex {
                position,
                color: GpuVertex::pack(color),
                ..vertex
            }
        };
        let model = &buffers.models[instance.model.0 as usize];
        let batches = instance
            .part
            .map_or(&model.batches, |part| &model.parts[part]);
        let shows_inside = instance.part.is_some() && frame.level.catalog[instance.model].is_shell;
        for ModelBatch { material, indices } in batches {
            let light = instance.light_for(&buffers.materials[*material]);
            let placed = |index| placed(index, light);
            if shows_inside {
                self.batch(*material)
                    .streamed
                    .extend(indices.iter().rev().map(placed));
            }
            // Flashes light only vertices that are in the world's space.
            let is_flashed = list.atmosphere.flashes.is_some()
                && matches!(
                    buffers.materials[*material].shading,
                    Shading::Lightmap { .. }
                );
            let is_streamed = is_flashed || indices.len() <= MOST_STREAMED_CORNERS;
            if let Some(copy) = copy {
                let shifted = indices.iter().map(|index| index + copy.shift);
                self.batch(*material).static_indices.extend(shifted);
            } else if is_streamed && instance.tint.max_element() <= 1.0 {
                self.batch(*material)
                    .streamed
                    .extend(indices.iter().map(placed));
            } else {
                let to_clip = (frame.to_clip * to_world).as_mat4();
                let state = frame.state(buffers.materials[*material]);
                list.add_static(
                    DrawState {
                        to_clip,
                        light,
                        ..state
                    },
                    indices,
                );
            }
        }
    }

    fn batch(&mut self, material: usize) -> &mut Batch {
        if self.batches.len() <= material {
            self.batches.resize(material + 1, Batch::default());
        }
        let batch = &mut self.batches[material];
        if batch.static_indices.is_empty() && batch.streamed.is_empty() {
            self.met.push(material);
        }
        batch
    }

    fn flush(&mut self, frame: &Frame, buffers: &StaticBuffers, list: &mut DrawList) {
        for material in self.met.drain(..) {
            let (batch, state) = (
                &mut self.batches[material],
                frame.state(buffers.materials[material]),
            );
            if !batch.static_indices.is_empty() {
                list.add_static(state, &batch.static_indices);
                batch.static_indices.clear();
            }
            if !batch.streamed.is_empty() {
                list.add_triangles(state, batch.streamed.drain(..));
            }
        }
    }
}

/// An animated model has calls of its own, in its own space.
fn add_posed(instance: &ModelInstance, posed: &PosedModel, frame: &Frame, list: &mut DrawList) {
    let model = &frame.level.catalog[instance.model];
    let to_clip = (frame.to_clip * instance.pose.matrix()).as_mat4();
    let state = |material| DrawState {
        to_clip,
        light: instance.light_for(&material),
        ..frame.state(material)
    };
    posed.draw(
        |polygon| !frame.needs_order(polygon.flags) && instance.holds(polygon, model),
        state,
        list,
    );
}
