//! The vertices that are uploaded once: the level's polygons, every model's, and the props'.

use std::collections::HashMap;
use std::ops::Range;

use glam::{DVec3, Vec2};
use image::RgbImage;
use smallvec::SmallVec;

use super::{GpuVertex, Paint, Shading};
use crate::bsp::{Polygon, Traits};
use crate::geom::{Pose, Vertex, polygon};
use crate::level::{Alpha, Fixture, Level, Model, ModelId, Surface};
use crate::light::stand_in;

/// About 18 MB. Props beyond that are drawn from their models, with calls of their own.
const MOST_COPIED_VERTICES: usize = 500_000;

pub struct Stock {
    pub vertices: Vec<GpuVertex>,
    pub lightmap: RgbImage,
    /// The different paints of the level and the models.
    pub(super) paints: Vec<Paint>,
    /// For each of the level's surfaces, its place in `paints`.
    pub(super) paint_of_surface: Vec<usize>,
    /// For each of the level's polygons, its first vertex. A back side's follow the front's.
    first_vertices: Vec<u32>,
    /// For each model, its polygons that are not see-through.
    pub(super) models: Vec<StockModel>,
    /// For each fixture, the copy of its model that stands where it does, if it has one.
    pub(super) copies: Vec<Option<PlacedCopy>>,
    places: HashMap<Paint, usize>,
}

pub(super) struct StockModel {
    pub batches: Vec<ModelBatch>,
    /// The same triangles, for each of the model's parts.
    pub parts: Vec<Vec<ModelBatch>>,
    vertices: Range<usize>,
}

/// A model's vertices once more, in the world's space. Copies need no matrix of their own, so one
/// call draws any number of them.
pub(super) struct PlacedCopy {
    pub model: ModelId,
    pub pose: Pose,
    /// Add this to the model's indices.
    pub shift: u32,
}

/// The triangles of a model that share a paint.
pub(super) struct ModelBatch {
    /// A place in [`Stock::paints`].
    pub paint: usize,
    pub indices: Vec<u32>,
}

/// One of the two sides of a polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Facing {
    Front,
    Back,
}

impl Facing {
    /// The side that `eye` is on.
    pub fn towards(polygon: &Polygon, eye: DVec3) -> Self {
        let is_behind = polygon.traits.has(Traits::TWO_SIDED) && polygon.plane.distance(eye) < 0.0;
        if is_behind { Self::Back } else { Self::Front }
    }

    fn all_of(polygon: &Polygon) -> impl Iterator<Item = Self> + use<> {
        std::iter::once(Self::Front)
            .chain(polygon.traits.has(Traits::TWO_SIDED).then_some(Self::Back))
    }
}

impl Stock {
    pub fn new(level: &Level) -> Self {
        let geometry = &level.geometry;
        let mut stock = Self {
            vertices: Vec::new(),
            lightmap: stand_in::lightmap(geometry.prelit),
            paint_of_surface: Vec::new(),
            paints: Vec::new(),
            copies: Vec::new(),
            places: HashMap::new(),
            first_vertices: Vec::new(),
            models: Vec::new(),
        };
        for surface in &geometry.surfaces {
            let place = stock.place_of(paint(surface, Shading::Lightmap));
            stock.paint_of_surface.push(place);
        }
        for polygon in &geometry.tree.polygons {
            stock.first_vertices.push(stock.vertices.len() as u32);
            for facing in Facing::all_of(polygon) {
                stock.vertices.extend(vertices(
                    &polygon.corners,
                    polygon,
                    &geometry.surfaces,
                    facing,
                ));
            }
        }
        stock.models = level
            .catalog
            .models
            .iter()
            .map(|model| stock.add_model(model))
            .collect();
        stock.add_copies(&level.fixtures);
        stock
    }

    fn place_of(&mut self, paint: Paint) -> usize {
        *self.places.entry(paint).or_insert_with(|| {
            self.paints.push(paint);
            self.paints.len() - 1
        })
    }

    fn add_copies(&mut self, fixtures: &[Fixture]) {
        let limit = self.vertices.len() + MOST_COPIED_VERTICES;
        for fixture in fixtures {
            let original = self.models[fixture.model.0 as usize].vertices.clone();
            let (start, pose) = (self.vertices.len(), fixture.pose);
            if start + original.len() > limit {
                self.copies.push(None);
                continue;
            }
            let shift = (start - original.start) as u32;
            self.copies.push(Some(PlacedCopy {
                model: fixture.model,
                pose,
                shift,
            }));
            self.vertices.extend_from_within(original);
            for vertex in &mut self.vertices[start..] {
                vertex.position = pose.to_world(vertex.position.as_dvec3()).as_vec3();
            }
        }
    }

    fn add_model(&mut self, model: &Model) -> StockModel {
        let start = self.vertices.len();
        let mut batches = Vec::new();
        let mut parts = Vec::from_iter(model.parts.iter().map(|_| Vec::new()));
        for polygon in &model.tree.polygons {
            if polygon.traits.has(Traits::SEE_THROUGH) {
                continue;
            }
            let paint = self.place_of(paint(
                &model.surfaces[polygon.surface as usize],
                Shading::Object,
            ));
            for facing in Facing::all_of(polygon) {
                for list in [&mut batches, &mut parts[model.part_of(polygon)]] {
                    let corners = triangles(self.vertices.len() as u32, polygon);
                    batch_in(list, paint).indices.extend(corners);
                }
                self.vertices
                    .extend(vertices(&polygon.corners, polygon, &model.surfaces, facing));
            }
        }
        StockModel {
            batches,
            parts,
            vertices: start..self.vertices.len(),
        }
    }

    /// The indices that draw one side of one of the level's polygons.
    pub(super) fn indices(
        &self,
        index: u32,
        polygon: &Polygon,
        facing: Facing,
    ) -> impl Iterator<Item = u32> {
        let skipped = if facing == Facing::Back {
            polygon.corners.len() as u32
        } else {
            0
        };
        triangles(self.first_vertices[index as usize] + skipped, polygon)
    }
}

fn batch_in(batches: &mut Vec<ModelBatch>, paint: usize) -> &mut ModelBatch {
    let found = batches.iter().rposition(|batch| batch.paint == paint);
    let place = found.unwrap_or_else(|| {
        batches.push(ModelBatch {
            paint,
            indices: Vec::new(),
        });
        batches.len() - 1
    });
    &mut batches[place]
}

fn triangles(first_vertex: u32, polygon: &Polygon) -> impl Iterator<Item = u32> + use<> {
    polygon::fan(polygon.corners.len())
        .flatten()
        .map(move |corner| first_vertex + corner as u32)
}

/// `lit` is the shading for a surface that does not glow.
pub(super) fn paint(surface: &Surface, lit: Shading) -> Paint {
    /// A surface that gives off this much light looks no different for the light that falls on it.
    const GLOWING: f32 = 0.5;
    Paint {
        texture: surface.texture,
        shading: if surface.emission.max_element() >= GLOWING {
            Shading::Even
        } else {
            lit
        },
        cut_out: surface.alpha == Alpha::CutOut,
        blended: surface.is_see_through(),
    }
}

/// The vertices of one side of `corners`, which are `polygon`'s own or those of a part of it.
pub(super) fn vertices(
    corners: &[Vertex],
    polygon: &Polygon,
    surfaces: &[Surface],
    facing: Facing,
) -> SmallVec<[GpuVertex; 8]> {
    let normal = if facing == Facing::Back {
        -polygon.plane.normal
    } else {
        polygon.plane.normal
    };
    let opacity = surfaces[polygon.surface as usize].opacity;
    let light_uv: Vec2 = stand_in::light_uv(normal);
    let mut vertices: SmallVec<_> = corners
        .iter()
        .map(|corner| GpuVertex::new(corner, normal, opacity, light_uv))
        .collect();
    if facing == Facing::Back {
        vertices.reverse();
    }
    vertices
}
