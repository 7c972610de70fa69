//! The vertices that are uploaded once: the level's polygons, and every model's.

use std::collections::HashMap;

use glam::{DVec3, Vec2};
use image::RgbImage;
use smallvec::SmallVec;

use super::{GpuVertex, Paint, Shading};
use crate::bsp::{Polygon, Traits};
use crate::geom::{Vertex, polygon};
use crate::level::{Alpha, Level, Model, Surface};
use crate::light::stand_in;

pub struct Stock {
    pub vertices: Vec<GpuVertex>,
    pub lightmap: RgbImage,
    /// The level's different paints.
    pub(super) paints: Vec<Paint>,
    /// For each of the level's surfaces, its place in `paints`.
    pub(super) paint_of_surface: Vec<usize>,
    /// For each of the level's polygons, its first vertex. A back side's follow the front's.
    first_vertices: Vec<u32>,
    /// For each model, its polygons that are not see-through.
    pub(super) models: Vec<Vec<ModelBatch>>,
}

/// The triangles of a model that share a paint.
pub(super) struct ModelBatch {
    pub paint: Paint,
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
        let mut places = HashMap::new();
        let mut paints = Vec::new();
        let place_of = |surface| {
            let paint = paint(surface, Shading::Lightmap);
            *places.entry(paint).or_insert_with(|| {
                paints.push(paint);
                paints.len() - 1
            })
        };
        let mut stock = Self {
            vertices: Vec::new(),
            lightmap: stand_in::lightmap(geometry.prelit),
            paint_of_surface: geometry.surfaces.iter().map(place_of).collect(),
            paints,
            first_vertices: Vec::new(),
            models: Vec::new(),
        };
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
        stock
    }

    fn add_model(&mut self, model: &Model) -> Vec<ModelBatch> {
        let mut batches: Vec<ModelBatch> = Vec::new();
        for polygon in &model.tree.polygons {
            if polygon.traits.has(Traits::SEE_THROUGH) {
                continue;
            }
            let paint = paint(&model.surfaces[polygon.surface as usize], Shading::Object);
            let found = batches.iter().rposition(|batch| batch.paint == paint);
            let place = found.unwrap_or_else(|| {
                batches.push(ModelBatch {
                    paint,
                    indices: Vec::new(),
                });
                batches.len() - 1
            });
            for facing in Facing::all_of(polygon) {
                batches[place]
                    .indices
                    .extend(triangles(self.vertices.len() as u32, polygon));
                self.vertices
                    .extend(vertices(&polygon.corners, polygon, &model.surfaces, facing));
            }
        }
        batches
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
