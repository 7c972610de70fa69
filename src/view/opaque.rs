//! Draws what the depth test sorts out: in few calls, and roughly front to back, so that hidden
//! pixels are refused before they are shaded.

use glam::{Vec3, Vec4};

use super::close_up::Closeness;
use super::draw_list::{Setting, triangles_of};
use super::figures::Figure;
use super::frame::Frame;
use super::stock::ModelBatch;
use super::surfaces::level_vertices;
use super::{DrawList, GpuVertex, Stock};
use crate::light::Facing;

/// A part of a moving model with no more corners than this is moved here, and shares a call.
const MOST_STREAMED_CORNERS: usize = 300;

/// What is waiting to be drawn, by paint.
pub struct Batches {
    /// For each of the stock's paints.
    batches: Vec<Batch>,
    /// The places of those that are not empty, in the order that they were met.
    met: Vec<usize>,
}

#[derive(Clone, Default)]
struct Batch {
    stocked: Vec<u32>,
    streamed: Vec<GpuVertex>,
}

impl Batches {
    pub fn new(stock: &Stock) -> Self {
        Self {
            batches: vec![Batch::default(); stock.paints.len()],
            met: Vec::new(),
        }
    }

    pub fn add_level(&mut self, frame: &Frame, stock: &Stock, list: &mut DrawList) {
        let (visible, geometry) = (&frame.sighting.visible, &frame.level.geometry);
        let closeness = Closeness::new(frame.camera);
        let mut clipped = visible.clipped.iter().peekable();
        for (number, &index) in visible.polygons.iter().enumerate() {
            let polygon = geometry.tree.polygon(index);
            let remainder = clipped.next_if(|(owner, _)| *owner == number);
            if frame.needs_order(polygon) {
                continue;
            }
            let [far, near] = stock.paints_of_surface[polygon.surface as usize];
            let is_near = closeness.is_close_up(polygon, stock.densities[index as usize]);
            let batch = self.batch(if is_near { near } else { far });
            let facing = Facing::towards(polygon, frame.camera.eye);
            if let Some((_, corners)) = remainder {
                let vertices = level_vertices(frame.level, frame.lightmap, index, corners, facing);
                batch.streamed.extend(triangles_of(&vertices));
            } else {
                batch.stocked.extend(stock.indices(index, polygon, facing));
            }
        }
        self.flush(frame, stock, list);
    }

    /// Where two figures coincide the later one shows. So which of two comes first never depends
    /// on what else is drawn, and every culling mode gives the same picture.
    pub fn add_figures(&mut self, frame: &Frame, stock: &Stock, list: &mut DrawList) {
        let mut figures: Vec<&Figure> = frame.sighting.figures.iter().collect();
        let distance = |figure: &Figure| figure.bounds.centre().distance_squared(frame.camera.eye);
        figures.sort_by(|a, b| {
            let by_distance = distance(a).total_cmp(&distance(b));
            by_distance.then(a.number.cmp(&b.number))
        });
        for figure in figures {
            self.add_figure(figure, frame, stock, list);
        }
        self.met.sort_unstable();
        self.flush(frame, stock, list);
    }

    fn add_figure(&mut self, figure: &Figure, frame: &Frame, stock: &Stock, list: &mut DrawList) {
        let copy = stock.copies.get(figure.number).and_then(Option::as_ref);
        let copy = copy.filter(|copy| copy.pose == figure.pose && copy.model == figure.model);
        let to_world = figure.pose.matrix();
        let placed = |&index: &u32, light: Vec3| {
            let vertex = stock.vertices[index as usize];
            let position = to_world
                .transform_point3(vertex.position.as_dvec3())
                .as_vec3();
            // A vertex holds no more than daylight, so a flash needs a call of its own.
            let color = Vec4::from(vertex.color.map(f32::from)) / 255.0 * light.extend(1.0);
            GpuVertex {
                position,
                color: GpuVertex::pack(color),
                ..vertex
            }
        };
        let model = &stock.models[figure.model.0 as usize];
        let batches = figure
            .part
            .map_or(&model.batches, |part| &model.parts[part]);
        let shows_inside = figure.part.is_some() && frame.level.catalog[figure.model].is_shell;
        for ModelBatch { paint, indices } in batches {
            let light = figure.light_for(&stock.paints[*paint]);
            let placed = |index| placed(index, light);
            if shows_inside {
                self.batch(*paint)
                    .streamed
                    .extend(indices.iter().rev().map(placed));
            }
            if let Some(copy) = copy {
                let shifted = indices.iter().map(|index| index + copy.shift);
                self.batch(*paint).stocked.extend(shifted);
            } else if indices.len() <= MOST_STREAMED_CORNERS && figure.tint.max_element() <= 1.0 {
                self.batch(*paint)
                    .streamed
                    .extend(indices.iter().map(placed));
            } else {
                let to_clip = (frame.to_clip * to_world).as_mat4();
                let setting = frame.setting(stock.paints[*paint]);
                list.add_stocked(
                    Setting {
                        to_clip,
                        light,
                        ..setting
                    },
                    indices,
                );
            }
        }
    }

    fn batch(&mut self, paint: usize) -> &mut Batch {
        let batch = &mut self.batches[paint];
        if batch.stocked.is_empty() && batch.streamed.is_empty() {
            self.met.push(paint);
        }
        batch
    }

    fn flush(&mut self, frame: &Frame, stock: &Stock, list: &mut DrawList) {
        for paint in self.met.drain(..) {
            let (batch, setting) = (&mut self.batches[paint], frame.setting(stock.paints[paint]));
            if !batch.stocked.is_empty() {
                list.add_stocked(setting, &batch.stocked);
                batch.stocked.clear();
            }
            if !batch.streamed.is_empty() {
                list.add_triangles(setting, batch.streamed.drain(..));
            }
        }
    }
}
