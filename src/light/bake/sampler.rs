//! Computes the direct and indirect light at one point.
//!
//! Every point uses the same ray directions. Random ones would speckle, and would differ across a
//! seam.

use std::f64::consts::PI;

use glam::{DVec2, DVec3, Vec3};

use super::{Quality, Scene, Surroundings};
use crate::bsp::{SurfaceFlags, Tree};
use crate::geom::Bounds;
use crate::light::lamp::{LAMP_RADIUS, Lamp};
use crate::light::layout::{Facing, LightmapLayout};
use crate::light::lightmap::{Texel, light_at};
use crate::light::patch::Patch;
use crate::light::rays::{Bvh, Occluder, Occluders, RayHit};
use crate::light::rig::{LightRig, ShadowCaster};

/// The sun's angular radius, in radians. It is exaggerated, to soften shadows.
pub const SUN_RADIUS: f64 = 0.03;
/// Metres round a lamp in which its own fitting casts no shadow.
const FITTING: f64 = 0.6;
/// The share of light that passes through leaves and grates.
const DAPPLE: f32 = 0.45;
/// Metres. The range of ambient occlusion.
const OCCLUSION_RANGE: f64 = 1.6;
/// Multiplies the light that bounces, to make up for there being only one bounce.
const BOUNCE: f32 = 0.9;
/// Light too faint to be worth a ray.
const FAINT: f32 = 0.004;
/// Rays from each sample for the sky, ambient occlusion and the bounce.
const DRAFT_RAYS: usize = 6;
const FINAL_RAYS: usize = 40;

pub struct LightSampler<'a> {
    pub tree: &'a Tree,
    pub rig: &'a LightRig,
    /// The level's opaque patches, each known by its first polygon.
    pub walls: Occluders,
    /// `None` if there are none, or for a draft.
    shadow_casters: Option<Occluders>,
    /// Of the boxes that the lamps light.
    lamps: Bvh,
    /// For each of the level's polygons, the share of light that it passes on.
    albedos: Vec<Vec3>,
    /// The offsets on a lamp at which shadow rays end. The first two are opposite each other.
    lamp_points: Vec<DVec3>,
    /// Cosine-weighted directions round +z.
    hemisphere: Vec<DVec3>,
    /// Metres. A ray this long leaves the level from anywhere inside it.
    reach: f64,
}

/// The finished direct light of every chart.
#[derive(Clone, Copy)]
pub struct DirectLight<'a> {
    pub layout: &'a LightmapLayout,
    pub texels: &'a [Texel],
}

/// `count` points spread evenly over the unit disc, along a sunflower's spiral.
fn sunflower(count: usize) -> impl Iterator<Item = DVec2> {
    let golden_angle = PI * (3.0 - 5f64.sqrt());
    (0..count).map(move |seed| {
        DVec2::from_angle(seed as f64 * golden_angle) * ((seed as f64 + 0.5) / count as f64).sqrt()
    })
}

fn lamp_points(quality: Quality) -> Vec<DVec3> {
    let rim = [DVec2::new(0.8, 0.6), DVec2::new(-0.8, -0.6)];
    let disc = rim.into_iter().chain(sunflower(6));
    match quality {
        Quality::Draft => vec![DVec3::ZERO],
        Quality::Final => disc.map(|point| point.extend(0.0)).collect(),
    }
}

fn hemisphere(quality: Quality) -> Vec<DVec3> {
    let count = match quality {
        Quality::Draft => DRAFT_RAYS,
        Quality::Final => FINAL_RAYS,
    };
    let upwards = |point: DVec2| point.extend((1.0 - point.length_squared()).sqrt());
    sunflower(count).map(upwards).collect()
}

fn walls(tree: &Tree) -> Occluders {
    let all = Patch::all(&tree.polygons).map(|patch| Occluder {
        flags: tree.polygon(patch.first).flags,
        corners: patch.corners,
        plane: patch.plane,
        id: patch.first,
    });
    let opaque = all.filter(|wall| wall.flags.has(SurfaceFlags::OPAQUE));
    Occluders::new(&tree.bounds(), opaque)
}

fn shadow_casters(tree: &Tree, casters: &[ShadowCaster]) -> Occluders {
    let all = (0..).zip(casters).map(|(id, caster)| Occluder {
        corners: &caster.corners,
        plane: caster.plane,
        flags: caster.flags,
        id,
    });
    let drawn = all.filter(|caster| caster.flags.has(SurfaceFlags::DRAWN));
    Occluders::new(&tree.bounds(), drawn)
}

fn albedos(Scene { tree, rig }: Scene) -> Vec<Vec3> {
    let albedos = tree.polygons.iter().map(|polygon| {
        let tint = polygon.corners[0].color.min(Vec3::ONE);
        rig.reflectances[polygon.surface as usize].albedo * tint * BOUNCE
    });
    albedos.collect()
}

impl<'a> LightSampler<'a> {
    pub fn new(scene: Scene<'a>, quality: Quality) -> Self {
        let Scene { tree, rig } = scene;
        let has_casters = quality == Quality::Final && !rig.shadow_casters.is_empty();
        let lit_boxes = rig.lamps.iter().map(Lamp::bounds).collect();
        let (walls, (shadow_casters, albedos)) = rayon::join(
            || walls(tree),
            || {
                let casters = has_casters.then(|| shadow_casters(tree, &rig.shadow_casters));
                (casters, albedos(scene))
            },
        );
        Self {
            tree,
            rig,
            walls,
            shadow_casters,
            lamps: Bvh::new(Bvh::origin_for(&tree.bounds()), lit_boxes),
            albedos,
            lamp_points: lamp_points(quality),
            hemisphere: hemisphere(quality),
            reach: tree.bounds().size().length() + 1.0,
        }
    }

    pub fn lamps_reaching(&self, bounds: &Bounds) -> Vec<&'a Lamp> {
        let near = self.lamps.meeting(bounds).into_iter();
        let near = near.map(|index| &self.rig.lamps[index as usize]);
        near.filter(|lamp| lamp.reaches(bounds)).collect()
    }

    /// The light from the lamps and the sun. Within `own_size` metres only walls cast shadows, so
    /// that an object does not shadow itself.
    pub fn direct(&self, lamps: &[&Lamp], point: DVec3, normal: DVec3, own_size: f64) -> Vec3 {
        let lit_by = |light: Vec3, source: DVec3, radius: f64| match light.abs().max_element()
            > FAINT
        {
            true => self.rig.mixing.decoded(light) * self.exposure(point, source, radius, own_size),
            false => Vec3::ZERO,
        };
        let from_lamps = lamps
            .iter()
            .map(|lamp| lit_by(lamp.light_on(point, normal), lamp.at, LAMP_RADIUS));
        let sun = self.rig.sun.iter();
        let from_sun = sun.map(|sun| {
            lit_by(
                sun.light_on(normal),
                point + sun.towards * self.reach,
                SUN_RADIUS * self.reach,
            )
        });
        self.rig.mixing.encoded(from_lamps.chain(from_sun).sum())
    }

    /// The light from one lamp alone. `own_size` is as for [`Self::direct`].
    pub fn lamp_light(&self, lamp: &Lamp, point: DVec3, normal: DVec3, own_size: f64) -> Vec3 {
        let light = lamp.light_on(point, normal);
        if light.max_element() <= FAINT {
            return Vec3::ZERO;
        }
        let exposure = self.exposure(point, lamp.at, LAMP_RADIUS, own_size);
        light * self.rig.mixing.encoded(Vec3::splat(exposure))
    }

    /// The share of a round source that shows from `point`.
    fn exposure(&self, point: DVec3, source: DVec3, radius: f64, own_size: f64) -> f32 {
        let (across, up) = (source - point)
            .normalize_or(DVec3::Y)
            .any_orthonormal_pair();
        let mut shares = self.lamp_points.iter().map(|offset| {
            self.transmission(
                point,
                source + (across * offset.x + up * offset.y) * radius,
                source,
                own_size,
            )
        });
        let first = shares.next().unwrap_or_default();
        match shares.next() {
            // The first two rays disagree only in a penumbra, so only there are the rest traced.
            Some(second) if second != first => {
                (first + second + shares.sum::<f32>()) / self.lamp_points.len() as f32
            }
            _ => first,
        }
    }

    /// The share of light that gets from `end`, which is a point on `source`, to `point`.
    fn transmission(&self, point: DVec3, end: DVec3, source: DVec3, own_size: f64) -> f32 {
        let (way, length) = (end - point).normalize_and_length();
        if let Some(hit) = self.walls.trace(point, way, length) {
            let is_at_lamp = (point + way * hit.distance).distance(source) < FITTING;
            let is_fitting = is_at_lamp && self.glows(hit.id);
            if !is_fitting && !hit.flags.has(SurfaceFlags::SKY) {
                return 0.0;
            }
        }
        let between = length - own_size - FITTING;
        let casters = self.shadow_casters.as_ref().filter(|_| between > 0.0);
        match casters.and_then(|casters| casters.trace(point + way * own_size, way, between)) {
            None => 1.0,
            Some(hit) if hit.flags.has(SurfaceFlags::OPAQUE) => 0.0,
            Some(_) => DAPPLE,
        }
    }

    fn glows(&self, polygon: u32) -> bool {
        let surface = self.tree.polygon(polygon).surface;
        self.rig.reflectances[surface as usize].emission != Vec3::ZERO
    }

    /// The light from the sky, the ambient light, and one bounce of the `direct` light.
    pub fn indirect(
        &self,
        direct: DirectLight,
        point: DVec3,
        normal: DVec3,
    ) -> (Vec3, Surroundings) {
        let (across, up) = normal.any_orthonormal_pair();
        let mixing = self.rig.mixing;
        let [sky, ambient] = [self.rig.sky, self.rig.ambient].map(|light| mixing.decoded(light));
        let (mut sum, mut seen) = (Vec3::ZERO, Surroundings::NONE);
        for way in &self.hemisphere {
            let way = across * way.x + up * way.y + normal * way.z;
            let hit = self.walls.trace(point, way, self.reach);
            let Some(hit) = hit.filter(|hit| !hit.flags.has(SurfaceFlags::SKY)) else {
                sum += sky + ambient;
                seen.has_sky = true;
                continue;
            };
            let end = point + way * hit.distance;
            let openness = (hit.distance / OCCLUSION_RANGE).min(1.0) as f32;
            sum += ambient * openness + self.reflection(direct, &hit, end);
            seen.bounds = seen.bounds.union(&Bounds { min: end, max: end });
        }
        (mixing.encoded(sum / self.hemisphere.len() as f32), seen)
    }

    /// One bounce of the `direct` light, with no sky and no ambient light.
    pub fn bounce(&self, direct: DirectLight, point: DVec3, normal: DVec3) -> Vec3 {
        let (across, up) = normal.any_orthonormal_pair();
        let reflections = self.hemisphere.iter().filter_map(|way| {
            let way = across * way.x + up * way.y + normal * way.z;
            let hit = self.walls.trace(point, way, self.reach)?;
            Some(self.reflection(direct, &hit, point + way * hit.distance))
        });
        let mean = reflections.sum::<Vec3>() / self.hemisphere.len() as f32;
        self.rig.mixing.encoded(mean)
    }

    /// The direct light that a wall passes on from `point`, decoded.
    fn reflection(&self, direct: DirectLight, hit: &RayHit, point: DVec3) -> Vec3 {
        let facing = if hit.is_behind {
            Facing::Back
        } else {
            Facing::Front
        };
        direct
            .layout
            .chart(hit.id, facing)
            .map_or(Vec3::ZERO, |chart| {
                let light = light_at(direct.layout, direct.texels, chart, point);
                self.rig
                    .mixing
                    .decoded(light * self.albedos[hit.id as usize])
            })
    }
}
