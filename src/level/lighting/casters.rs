//! Gathers the polygons that cast shadows and are not walls.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DVec3, Vec3};

use crate::assets::{Catalog, Surface, TextureId};
use crate::bsp::{Polygon, SurfaceFlags};
use crate::geom::Pose;
use crate::level::entities::{Class, Entities, Entity};
use crate::level::geometry::Geometry;
use crate::light::{Coverage, CutOut, ShadowCaster};
use crate::vfs::hash;

/// Polygons past this many, of the level's cut-outs or of its props, cast no shadows.
const MOST_CASTERS: usize = 100_000;

pub struct Casters<'a> {
    catalog: &'a Catalog,
    coverages: HashMap<TextureId, Arc<Coverage>>,
}

impl<'a> Casters<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        Self {
            catalog,
            coverages: HashMap::new(),
        }
    }

    /// Its cut-outs.
    pub fn of_level(&mut self, geometry: &Geometry) -> Vec<ShadowCaster> {
        let pose = Pose::new(DVec3::ZERO, 0.0, 1.0);
        let polygons = geometry.tree.polygons.iter();
        let with_holes = polygons
            .filter(|polygon| stops_light(polygon) && !polygon.flags.has(SurfaceFlags::OPAQUE));
        let caster = |polygon: &Polygon| {
            self.caster(polygon, &geometry.surfaces[polygon.surface as usize], pose)
        };
        with_holes.take(MOST_CASTERS).map(caster).collect()
    }

    /// Only those that will always be there, and only their parts that do not glow.
    pub fn of_props(&mut self, entities: &Entities) -> Vec<ShadowCaster> {
        let catalog = self.catalog;
        let is_permanent = |entity: &Entity| match entity.class {
            Class::Prop(kind) => {
                catalog.props[kind].rules.health.is_none() && entity.is_always_there()
            }
            _ => false,
        };
        let props = entities
            .objects()
            .filter(|(_, entity, _)| is_permanent(entity));
        let parts = props.flat_map(|(_, entity, shape)| {
            let model = &catalog[shape.model];
            let part = |polygon: &'a Polygon| {
                (
                    polygon,
                    &model.surfaces[polygon.surface as usize],
                    entity.pose,
                )
            };
            model.tree.polygons.iter().map(part)
        });
        let casts = |(polygon, surface, _): &(&Polygon, &Surface, Pose)| {
            stops_light(polygon) && surface.lamp_color == Vec3::ZERO
        };
        let parts = parts.filter(casts).take(MOST_CASTERS);
        parts
            .map(|(polygon, surface, pose)| self.caster(polygon, surface, pose))
            .collect()
    }

    fn caster(&mut self, polygon: &Polygon, surface: &Surface, pose: Pose) -> ShadowCaster {
        let texture = self.catalog.textures.get(surface.texture);
        let cut_out = texture.mask.as_ref().map(|mask| {
            let coverage = self.coverages.entry(surface.texture);
            Box::new(CutOut {
                coverage: Arc::clone(coverage.or_insert_with(|| Arc::new(Coverage::new(mask)))),
                wrap: surface.wrap,
                hash: hash(texture.hash, &surface.wrap.map(|wrap| wrap as u8)),
                uvs: polygon.corners.iter().map(|corner| corner.uv).collect(),
            })
        });
        let corners = polygon.corners.iter();
        ShadowCaster {
            corners: corners
                .map(|corner| pose.to_world(corner.position))
                .collect(),
            plane: pose.world_plane(&polygon.plane),
            cut_out,
        }
    }
}

fn stops_light(polygon: &Polygon) -> bool {
    polygon.flags.has(SurfaceFlags::DRAWN) && !polygon.flags.has(SurfaceFlags::SEE_THROUGH)
}
