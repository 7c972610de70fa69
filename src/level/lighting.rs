//! A level's light: what its files ask for, and the best bake of that so far.

use std::sync::{Arc, Mutex};

use glam::{DVec3, Vec3};

use super::entities::{Class, Entities, Entity};
use super::geometry::Geometry;
use crate::assets::{Alpha, Catalog, Surface};
use crate::bsp::{Polygon, Progress, SurfaceFlags};
use crate::format::placements::Placements;
use crate::geom::{Bounds, Plane, Pose, look_rotation};
use crate::light::bake::{Quality, bake};
use crate::light::{
    Baked, Lamp, LightCube, LightRig, Lightmap, LightmapLayout, Reflectance, Sun, glowing_lamps,
};
use crate::vfs::{Cache, Label, Sections, hash};

/// Raise it with any change to how light is laid out or baked.
const LIGHT_VERSION: u64 = 1;

/// For a level that places its own lights: enough to make out a corner that they miss.
const DIM_AMBIENT: Vec3 = Vec3::new(0.10, 0.11, 0.14);
/// For one that has only what its modeller happened to leave in it, which may be a single glowing dial.
const FULL_AMBIENT: Vec3 = Vec3::new(0.50, 0.50, 0.54);
const USUAL_SKY: Vec3 = Vec3::new(0.22, 0.26, 0.38);
const USUAL_SUN: Sun = Sun {
    towards: DVec3::new(0.36, 0.48, 0.8),
    color: Vec3::new(0.6, 0.48, 0.32),
};
/// Metres. An AC3D light has only a position.
const MESH_LIGHT_RANGE: f64 = 12.0;
/// Props past this many polygons cast no shadows.
const MOST_SHADOW_CASTERS: usize = 100_000;

pub struct Lighting {
    geometry: Arc<Geometry>,
    rig: LightRig,
    best: Mutex<Option<(Quality, Arc<Lightmap>)>>,
    /// From before the level was reloaded, and shown until there is a bake.
    inherited: Option<Arc<Lightmap>>,
}

impl Lighting {
    /// `None` for a level with nothing to bake, which keeps the stand-in light for good.
    pub fn new(
        geometry: &Arc<Geometry>,
        placements: &Placements,
        entities: &Entities,
        catalog: &Catalog,
    ) -> Option<Self> {
        let is_placed = !placements.light.is_empty() || placements.sun.is_some();
        let is_asked = is_placed || placements.ambient.is_some() || placements.sky.color.is_some();
        let glows = geometry
            .surfaces
            .iter()
            .any(|surface| surface.emission != Vec3::ZERO);
        if !is_asked && (geometry.prelit || (!glows && geometry.lights.is_empty())) {
            return None;
        }
        let reflectances: Vec<Reflectance> = geometry
            .surfaces
            .iter()
            .map(|surface| reflectance(surface, catalog))
            .collect();
        let placed = placements.light.iter().map(|light| light.get_ref());
        let placed = placed.map(|light| Lamp {
            at: light.at,
            color: light.color,
            range: light.range.0,
            facing: None,
        });
        let in_mesh = geometry.lights.iter().map(|&at| Lamp {
            at,
            color: Vec3::ONE,
            range: MESH_LIGHT_RANGE,
            facing: None,
        });
        let sun = placements.sun.as_ref();
        let sun = sun.map(|sun| Sun {
            towards: look_rotation(sun.yaw, sun.pitch) * DVec3::NEG_Z,
            color: sun.color,
        });
        let rig = LightRig {
            lamps: placed
                .chain(in_mesh)
                .chain(glowing_lamps(&geometry.tree, &reflectances))
                .collect(),
            sun: sun.or((!is_placed).then_some(USUAL_SUN)),
            sky: placements.sky.color.unwrap_or(USUAL_SKY),
            ambient: placements
                .ambient
                .unwrap_or(if is_placed && !geometry.prelit {
                    DIM_AMBIENT
                } else {
                    FULL_AMBIENT
                }),
            reflectances,
            shadow_casters: shadow_casters(geometry, entities, catalog),
            objects: entities
                .objects()
                .map(|(_, entity, _)| entity.bounds)
                .collect(),
        };
        Some(Self {
            geometry: Arc::clone(geometry),
            rig,
            best: Mutex::default(),
            inherited: None,
        })
    }

    /// Starts from the light of an earlier reading, if that had the same geometry.
    pub fn following(mut self, earlier: Option<&Self>) -> Self {
        let Some(earlier) = earlier.filter(|other| Arc::ptr_eq(&other.geometry, &self.geometry))
        else {
            return self;
        };
        if hash(0, &earlier.rig) == hash(0, &self.rig) {
            self.best = Mutex::new(earlier.best());
        }
        self.inherited = earlier.lightmap().map(|old| {
            let cube = |bounds: &Bounds| {
                let known = earlier.rig.objects.iter().position(|other| other == bounds);
                let floor = || old.under(&self.geometry.tree, bounds.centre());
                known.map_or_else(
                    || LightCube::shaped(floor().unwrap_or(FULL_AMBIENT)),
                    |index| old.baked.cubes[index],
                )
            };
            let mut lightmap = Lightmap::clone(&old);
            lightmap.baked.cubes = self.rig.objects.iter().map(cube).collect();
            Arc::new(lightmap)
        });
        self
    }

    pub fn lightmap(&self) -> Option<Arc<Lightmap>> {
        let baked = self.best().map(|(_, lightmap)| lightmap);
        baked.or_else(|| self.inherited.clone())
    }

    fn best(&self) -> Option<(Quality, Arc<Lightmap>)> {
        self.best.lock().ok()?.clone()
    }

    /// Takes the light from the cache if it is there, and otherwise bakes it.
    pub fn bake(&self, quality: Quality, cache: Option<&Cache>, progress: &Progress) {
        let tree = &self.geometry.tree;
        self.improve(quality, |layout| {
            let make = || bake(tree, &self.rig, layout, quality, progress);
            let fits = |baked: &Baked| baked.fits(layout, self.rig.objects.len());
            cache.map_or_else(make, |cache| {
                cache.get_or_make(self.label(quality), fits, make)
            })
        });
    }

    /// Takes the final light from the cache, if it is there.
    pub fn recall(&self, cache: Option<&Cache>) {
        self.improve(Quality::Final, |_| {
            cache?.get_or_make(self.label(Quality::Final), |_| true, || None)
        });
    }

    pub fn restore(&self, stored: &Sections) {
        if let Some(baked) = stored.get(|| self.label(Quality::Final)) {
            self.improve(Quality::Final, |_| Some(baked));
        }
    }

    pub fn store(&self, sections: &mut Sections) {
        if let Some((quality, lightmap)) = self.best() {
            sections.put(self.label(quality), &lightmap.baked);
        }
    }

    /// Keeps what `find` gives, unless there is light of that quality already.
    fn improve(&self, quality: Quality, find: impl FnOnce(&LightmapLayout) -> Option<Baked>) {
        if self.best().is_none_or(|(known, _)| known < quality)
            && let Some(layout) = quality.layout(&self.geometry.tree)
            && let Some(baked) =
                find(&layout).filter(|baked| baked.fits(&layout, self.rig.objects.len()))
            && let Ok(mut best) = self.best.lock()
        {
            *best = Some((quality, Arc::new(Lightmap { layout, baked })));
        }
    }

    fn label(&self, quality: Quality) -> Label {
        let add = |so_far, polygon: &Polygon| {
            hash(so_far, &(&polygon.corners, polygon.flags, polygon.surface))
        };
        let inputs = self
            .geometry
            .tree
            .polygons
            .iter()
            .fold(hash(quality as u64, &self.rig), add);
        Label::derived("light", LIGHT_VERSION, inputs)
    }
}

fn reflectance(surface: &Surface, catalog: &Catalog) -> Reflectance {
    Reflectance {
        albedo: catalog.textures.get(surface.texture).mean_color,
        emission: surface.emission,
    }
}

/// The level's cut-outs, and the props that will always be there.
fn shadow_casters(
    geometry: &Geometry,
    entities: &Entities,
    catalog: &Catalog,
) -> Vec<(Vec<DVec3>, Plane, SurfaceFlags)> {
    let placed = |polygon: &Polygon, pose: Pose| {
        let points: Vec<DVec3> = polygon
            .corners
            .iter()
            .map(|corner| pose.to_world(corner.position))
            .collect();
        let plane = Plane::through(points[0], pose.rotation * polygon.plane.normal);
        (points, plane, polygon.flags)
    };
    let is_cut_out =
        |polygon: &&Polygon| geometry.surfaces[polygon.surface as usize].alpha == Alpha::CutOut;
    let own = geometry
        .tree
        .polygons
        .iter()
        .filter(is_cut_out)
        .map(|polygon| placed(polygon, Pose::new(DVec3::ZERO, 0.0, 1.0)));

    let is_permanent = |entity: &Entity| match entity.class {
        Class::Prop(kind) => catalog.props[kind].rules.health.is_none(),
        _ => false,
    };
    let props = entities
        .objects()
        .filter(|(_, entity, _)| is_permanent(entity));
    let props = props.flat_map(|(_, entity, shape)| {
        let model = &catalog[shape.model];
        let casts = |polygon: &&Polygon| {
            !polygon.flags.has(SurfaceFlags::SEE_THROUGH)
                && model.surfaces[polygon.surface as usize].emission == Vec3::ZERO
        };
        model
            .tree
            .polygons
            .iter()
            .filter(casts)
            .map(|polygon| placed(polygon, entity.pose))
    });
    own.chain(props).take(MOST_SHADOW_CASTERS).collect()
}
