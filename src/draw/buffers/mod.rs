//! The vertices that are uploaded once: the level's polygons, every model's, and the props'.

mod close_ups;
mod crisp_light;
mod lamps;
mod light_mix;
mod light_styles;
mod light_tiles;
mod summary;
mod vertices;

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::Arc;

use glam::{DVec3, Vec3};
use image::RgbImage;

use self::light_mix::LightMix;
use self::vertices::{Vertices, level_material, lit_model_vertices, own_material, own_vertices};
use super::draw_list::{GpuVertex, Material};
use crate::assets::{Model, ModelId};
use crate::bsp::{Decal, Polygon, SurfaceFlags};
use crate::geom::{Pose, Vertex, polygon};
use crate::level::{Class, EntityId, Level, Shape};
use crate::light::{Facing, LightCube, Lightmap, stand_in};

pub use close_ups::MipmapTest;
pub use crisp_light::LIGHTMAP_ENLARGEMENT;
pub use lamps::Remixed;
pub use light_tiles::LightTile;
pub use summary::PolygonSummary;
pub use vertices::{level_vertices, model_material, model_vertices};

/// About 16 MB. Props beyond that are drawn from their models, with calls of their own.
const MOST_COPIED_VERTICES: usize = 500_000;

pub struct StaticBuffers {
    pub vertices: Vec<GpuVertex>,
    /// The light that the vertices were made for. Without one, they have the stand-in.
    pub lightmap: Option<Arc<Lightmap>>,
    /// The lightmap with its layers added, at the brightnesses that the copies have too.
    pub mix: LightMix,
    /// For each layer, how bright it is in this frame. The mix lags for a layer that does not show.
    brightnesses: Vec<f32>,
    is_prelit: bool,
    /// The different materials of the level and the models.
    pub materials: Vec<Material>,
    /// For each of the level's surfaces, its places in `materials`: from afar, and close up.
    pub materials_of_surface: Vec<[usize; 2]>,
    /// For each surface that has decals, and each of their layers, its place in `materials`.
    decal_materials: HashMap<(u32, u8), usize>,
    /// One for each of the level's polygons.
    pub summaries: Vec<PolygonSummary>,
    /// For each model, its polygons that are not see-through.
    pub models: Vec<ModelBuffers>,
    /// For each model that came from the level's mesh, the object whose light it has.
    owners: BTreeMap<ModelId, EntityId>,
    /// For most objects, a copy of the model that stands where the object begins.
    pub copies: HashMap<EntityId, PlacedCopy>,
    /// The copies' vertices come last, and hold their light.
    first_copied_vertex: usize,
    places: HashMap<Material, usize>,
}

pub struct ModelBuffers {
    pub batches: Vec<ModelBatch>,
    /// The same triangles, for each of the model's parts.
    pub parts: Vec<Vec<ModelBatch>>,
    vertices: Range<usize>,
}

/// A model's vertices once more, in the world's space. Copies need no matrix of their own, so one
/// call draws any number of them.
pub struct PlacedCopy {
    pub model: ModelId,
    pub pose: Pose,
    /// Add this to the model's indices.
    pub shift: u32,
}

/// The triangles of a model that share a material.
pub struct ModelBatch {
    /// A place in [`StaticBuffers::materials`].
    pub material: usize,
    pub indices: Vec<u32>,
}

/// What a new lightmap has changed, and so has to be uploaded again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relit {
    Nothing,
    Texels,
    /// The vertices as well as the texels.
    Vertices,
}

impl StaticBuffers {
    pub fn new(level: &Level, lightmap: Option<Arc<Lightmap>>) -> Self {
        let geometry = &level.geometry;
        let own = level
            .entities
            .objects()
            .filter(|(_, _, shape)| shape.is_own);
        let mut buffers = Self {
            owners: own.map(|(id, _, shape)| (shape.model, id)).collect(),
            vertices: Vec::new(),
            mix: LightMix::new(lightmap.as_deref(), &[]),
            brightnesses: Vec::new(),
            lightmap,
            is_prelit: geometry.prelit,
            materials_of_surface: Vec::new(),
            decal_materials: HashMap::new(),
            summaries: Vec::new(),
            materials: Vec::new(),
            copies: HashMap::new(),
            first_copied_vertex: 0,
            places: HashMap::new(),
            models: Vec::new(),
        };
        buffers.add_level(level);
        buffers.add_level_materials(level);
        let models = (0..level.catalog.models.len() as u32).map(ModelId);
        buffers.models = models
            .map(|model| buffers.add_model(level, model))
            .collect();
        buffers.add_copies(level);
        buffers
    }

    /// Changes to `lightmap`, making again only what depends on the parts of it that differ.
    pub fn relight(&mut self, level: &Level, lightmap: Option<Arc<Lightmap>>) -> Relit {
        let old = std::mem::replace(&mut self.lightmap, lightmap);
        match (&old, &self.lightmap) {
            (None, None) => Relit::Nothing,
            (Some(old), Some(new)) if Arc::ptr_eq(old, new) => Relit::Nothing,
            (Some(old), Some(new)) if Arc::ptr_eq(&old.layout, &new.layout) => {
                self.mix = LightMix::new(Some(new), &self.mix.brightnesses);
                if old.baked.has_cubes_of(&new.baked) {
                    return Relit::Texels;
                }
                self.vertices.truncate(self.first_copied_vertex);
                self.add_copies(level);
                Relit::Vertices
            }
            _ => {
                *self = Self::new(level, self.lightmap.take());
                Relit::Vertices
            }
        }
    }

    pub fn lightmap_image(&self) -> RgbImage {
        if self.mix.has_layers() {
            return self.mix.image.clone();
        }
        self.lightmap.as_ref().map_or_else(
            || stand_in::lightmap(self.is_prelit),
            |lightmap| lightmap.image(),
        )
    }

    pub fn has_crisp_light(&self) -> bool {
        self.materials.iter().any(|material| material.crisp_light)
    }

    /// The place of a material that will do for one of the level's polygons at any distance.
    pub fn material_of(&self, level: &Level, index: u32) -> usize {
        let PolygonSummary {
            surface, is_decal, ..
        } = self.summaries[index as usize];
        match is_decal
            .then(|| level.geometry.repairs().decal(index))
            .flatten()
        {
            Some(decal) => self.decal_materials[&(surface, decal.layer)],
            None => self.materials_of_surface[surface as usize][0],
        }
    }

    /// The light on something that is at `point`, or is the object `entity`.
    pub fn light_at(&self, level: &Level, point: DVec3, entity: Option<EntityId>) -> Vec3 {
        /// However dark it is, a machine or a pickup can be made out.
        const LEAST: Vec3 = Vec3::splat(0.4);
        let Some(lightmap) = &self.lightmap else {
            return Vec3::ONE;
        };
        match entity.and_then(|id| lightmap.cube(id.index(), &self.brightnesses)) {
            Some(cube) => cube.mean(),
            None => lightmap
                .mixed_under(level.tree(), point, &self.brightnesses)
                .map_or(Vec3::ONE, |light| light.max(LEAST)),
        }
    }

    fn place_of(&mut self, material: Material) -> usize {
        *self.places.entry(material).or_insert_with(|| {
            self.materials.push(material);
            self.materials.len() - 1
        })
    }

    fn add_level(&mut self, level: &Level) {
        let geometry = &level.geometry;
        for (index, polygon) in (0..).zip(&geometry.tree.polygons) {
            let first_vertex = self.vertices.len() as u32;
            self.summaries
                .push(PolygonSummary::new(level, index, first_vertex));
            let stitched = geometry.repairs().stitched(index);
            let corners = stitched.map_or(&polygon.corners, |stitched| &stitched.corners);
            for facing in Facing::all_of(polygon) {
                let lightmap = self.lightmap.as_deref();
                let vertices = level_vertices(level, lightmap, index, corners, facing);
                self.vertices.extend(vertices);
            }
        }
    }

    fn add_level_materials(&mut self, level: &Level) {
        let geometry = &level.geometry;
        let crisp = crisp_light::find(geometry, self.lightmap.as_deref(), &self.summaries);
        for (surface, crisp_light) in geometry.surfaces.iter().zip(crisp) {
            let material = Material {
                crisp_light,
                ..level_material(level, surface)
            };
            let places = [false, true].map(|close_up| {
                self.place_of(Material {
                    close_up,
                    ..material
                })
            });
            self.materials_of_surface.push(places);
        }
        for (index, polygon) in (0..).zip(&geometry.tree.polygons) {
            if let Some(Decal { layer, .. }) = geometry.repairs().decal(index) {
                let [far, _] = self.materials_of_surface[polygon.surface as usize];
                let place = self.place_of(Material {
                    layer,
                    ..self.materials[far]
                });
                self.decal_materials.insert((polygon.surface, layer), place);
            }
        }
    }

    fn add_copies(&mut self, level: &Level) {
        self.first_copied_vertex = self.vertices.len();
        let limit = self.vertices.len() + MOST_COPIED_VERTICES;
        for (id, entity, Shape { model, .. }) in level.entities.objects() {
            let original = self.models[model.0 as usize].vertices.clone();
            let (start, pose) = (self.vertices.len(), entity.pose);
            if start + original.len() <= limit {
                let shift = (start - original.start) as u32;
                self.copies.insert(id, PlacedCopy { model, pose, shift });
                let copy = self.copy_of(level, id, model);
                self.vertices.extend(copy);
            }
        }
    }

    fn copy_of(&self, level: &Level, id: EntityId, model: ModelId) -> Vec<GpuVertex> {
        let entity = &level.entities[id];
        let placed = |vertex: &GpuVertex| GpuVertex {
            position: entity.pose.to_world(vertex.position.as_dvec3()).as_vec3(),
            ..*vertex
        };
        if self.owners.contains_key(&model) {
            let original = self.models[model.0 as usize].vertices.clone();
            return self.vertices[original].iter().map(placed).collect();
        }
        let model = &level.catalog[model];
        let baked = self
            .lightmap
            .as_ref()
            .and_then(|lightmap| lightmap.cube(id.index(), &self.mix.brightnesses));
        let (cube, rotation) = match (baked, &entity.class) {
            (Some(cube), Class::Prop(_)) => (cube, entity.pose.rotation),
            // A door has to look the same at rest as it does when it moves, and is drawn from its model.
            _ => (
                LightCube::shaped(baked.map_or(Vec3::ONE, |cube| cube.mean())),
                Default::default(),
            ),
        };
        let mut vertices = Vec::new();
        for (_, polygon) in opaque_polygons(model) {
            for facing in Facing::all_of(polygon) {
                let lit =
                    lit_model_vertices(model, polygon, &polygon.corners, facing, (&cube, rotation));
                vertices.extend(lit.iter().map(placed));
            }
        }
        vertices
    }

    /// The material and the vertices of one side of `corners`, which are those of a model's polygon
    /// `index` or of a part of it, in `pose`.
    pub fn model_side(
        &self,
        level: &Level,
        (id, pose): (ModelId, Pose),
        index: u32,
        corners: &[Vertex],
        facing: Facing,
    ) -> (Material, Vertices) {
        let model = &level.catalog[id];
        let polygon = model.tree.polygon(index);
        let Some(&owner) = self.owners.get(&id) else {
            return (
                model_material(model, polygon),
                model_vertices(model, polygon, corners, facing),
            );
        };
        let (lightmap, object) = (self.lightmap.as_deref(), (owner, model, pose));
        (
            own_material(model, polygon),
            own_vertices(level, lightmap, object, index, corners, facing),
        )
    }

    fn add_model(&mut self, level: &Level, id: ModelId) -> ModelBuffers {
        let (model, unmoved) = (&level.catalog[id], Pose::new(DVec3::ZERO, 0.0, 1.0));
        let start = self.vertices.len();
        let mut batches = Vec::new();
        let mut parts = Vec::from_iter(model.parts.iter().map(|_| Vec::new()));
        for (index, polygon) in opaque_polygons(model) {
            for facing in Facing::all_of(polygon) {
                let (material, vertices) =
                    self.model_side(level, (id, unmoved), index, &polygon.corners, facing);
                let material = self.place_of(material);
                for list in [&mut batches, &mut parts[model.part_of(polygon)]] {
                    let corners =
                        triangles(self.vertices.len() as u32, polygon.corners.len() as u32);
                    batch_in(list, material).indices.extend(corners);
                }
                self.vertices.extend(vertices);
            }
        }
        ModelBuffers {
            batches,
            parts,
            vertices: start..self.vertices.len(),
        }
    }

    /// Adds the indices that draw one side of one of the level's polygons.
    pub fn add_indices(&self, level: &Level, index: u32, facing: Facing, indices: &mut Vec<u32>) {
        let summary = &self.summaries[index as usize];
        let (first, count) = (summary.first_vertex, summary.corner_count);
        let stitched = summary
            .is_stitched
            .then(|| level.geometry.repairs().stitched(index));
        let Some(stitched) = stitched.flatten() else {
            let skipped = if facing == Facing::Back { count } else { 0 };
            return indices.extend(triangles(first + skipped, count));
        };
        let corners = stitched.triangles.as_flattened().iter();
        // The back's vertices are the front's in reverse.
        let last = first + 2 * stitched.corners.len() as u32 - 1;
        match facing {
            Facing::Front => indices.extend(corners.map(|corner| first + corner)),
            Facing::Back => indices.extend(corners.rev().map(|corner| last - corner)),
        }
    }
}

fn batch_in(batches: &mut Vec<ModelBatch>, material: usize) -> &mut ModelBatch {
    let found = batches.iter().rposition(|batch| batch.material == material);
    let place = found.unwrap_or_else(|| {
        batches.push(ModelBatch {
            material,
            indices: Vec::new(),
        });
        batches.len() - 1
    });
    &mut batches[place]
}

fn triangles(first_vertex: u32, corner_count: u32) -> impl Iterator<Item = u32> {
    polygon::fan(corner_count as usize)
        .flatten()
        .map(move |corner| first_vertex + corner as u32)
}

/// Each with its index.
fn opaque_polygons(model: &Model) -> impl Iterator<Item = (u32, &Polygon)> {
    let is_opaque = |flags: SurfaceFlags| {
        flags.has(SurfaceFlags::DRAWN) && !flags.has(SurfaceFlags::SEE_THROUGH)
    };
    (0..)
        .zip(&model.tree.polygons)
        .filter(move |(_, polygon)| is_opaque(polygon.flags))
}
