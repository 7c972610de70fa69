//! Computes the direct and indirect light at one point.
//!
//! Every point uses the same ray directions. Random ones would speckle, and would differ across a
//! seam.

use std::f64::consts::PI;

use glam::{DVec2, DVec3, Vec3};

use super::luxels::Sample;
use super::shadows::Shadows;
use super::{Quality, Scene, Surroundings};
use crate::bsp::{SurfaceFlags, Tree};
use crate::geom::Bounds;
use crate::light::lamp::{LAMP_RADIUS, Lamp};
use crate::light::layout::{Facing, LightmapLayout};
use crate::light::lightmap::{LightCube, Texel, light_at};
use crate::light::patch::{Patch, Polygons};
use crate::light::rays::{Bvh, Occluder, Occluders, RayHit};
use crate::light::rig::{LightRig, Mixing};

/// The sun's angular radius, in radians. It is exaggerated, to soften shadows.
pub const SUN_RADIUS: f64 = 0.03;
/// Metres round a lamp in which its own fitting casts no shadow.
const FITTING: f64 = 0.6;
/// Two rays to a lamp whose shares differ by more than this are in a penumbra.
const PENUMBRA: f32 = 0.1;
/// Metres. The range of ambient occlusion.
const OCCLUSION_RANGE: f64 = 1.6;
/// Multiplies the light that bounces, to make up for there being only one bounce.
const BOUNCE: f32 = 0.9;
/// Light too faint to be worth a ray.
const FAINT: f32 = 0.004;
const FAINT_IF_SQUARED: f32 = 0.02;
/// Rays from each sample for the sky, ambient occlusion and the bounce.
const DRAFT_RAYS: usize = 6;
const FINAL_RAYS: usize = 40;

pub struct LightSampler<'a> {
    pub tree: &'a Tree,
    pub rig: &'a LightRig,
    /// The level's opaque patches, each known by its first polygon.
    pub walls: Occluders,
    cut_outs: Option<Shadows<'a>>,
    /// `None` for a draft.
    props: Option<Shadows<'a>>,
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
    let all = Patch::all(Polygons::of_level(&tree.polygons)).map(|patch| Occluder {
        flags: tree.polygon(patch.first).flags,
        corners: patch.corners,
        plane: patch.plane,
        id: patch.first,
    });
    let opaque = all.filter(|wall| wall.flags.has(SurfaceFlags::OPAQUE));
    Occluders::new(&tree.bounds(), opaque)
}

fn albedos(Scene { tree, rig }: Scene) -> Vec<Vec3> {
    let albedos = tree.polygons.iter().map(|polygon| {
        let tint = polygon.corners[0].color.min(Vec3::ONE);
        rig.reflectances[polygon.surface as usize].albedo * tint * BOUNCE
    });
    albedos.collect()
}

impl<'a> LightSampler<'a> {
    /// `spacing` is the metres between samples of direct light.
    pub fn new(scene: Scene<'a>, quality: Quality, spacing: f64) -> Self {
        let Scene { tree, rig } = scene;
        let shadows = |casters| Shadows::new(&tree.bounds(), casters, spacing);
        let props = || {
            (quality == Quality::Final)
                .then(|| shadows(&rig.shadow_casters))
                .flatten()
        };
        let lit_boxes = rig.lamps.iter().map(Lamp::bounds).collect();
        let (walls, (cut_outs, props, albedos)) = rayon::join(
            || walls(tree),
            || (shadows(&rig.cut_outs), props(), albedos(scene)),
        );
        Self {
            tree,
            rig,
            walls,
            cut_outs,
            props,
            lamps: Bvh::new(Bvh::origin_for(&tree.bounds()), lit_boxes),
            albedos,
            lamp_points: lamp_points(quality),
            hemisphere: hemisphere(quality),
            reach: tree.bounds().size().length() + 1.0,
        }
    }

    pub fn scene(&self) -> Scene<'a> {
        Scene {
            tree: self.tree,
            rig: self.rig,
        }
    }

    pub fn lamps_reaching(&self, bounds: &Bounds) -> Vec<&'a Lamp> {
        let near = self.lamps.meeting(bounds).into_iter();
        let near = near.map(|index| &self.rig.lamps[index as usize]);
        near.filter(|lamp| lamp.reaches(bounds)).collect()
    }

    /// The light from the lamps and the sun. Within `own_size` metres props cast no shadows, so that
    /// an object does not shadow itself.
    pub fn direct(&self, lamps: &[&Lamp], sample: Sample, own_size: f64) -> Vec3 {
        let from_lamps = lamps
            .iter()
            .map(|lamp| self.lit_by_lamp(lamp, sample, own_size));
        let from_sun = self.rig.sun.iter().map(|sun| {
            let (source, radius) = (
                sample.at + sun.towards * self.reach,
                SUN_RADIUS * self.reach,
            );
            self.shadowed(sun.light_on(sample.normal), || {
                self.exposure(sample.at, source, radius, own_size)
            })
        });
        self.rig.mixing.encoded(from_lamps.chain(from_sun).sum())
    }

    /// The light on an object with the box `bounds`. `light` takes a sample and the object's own
    /// size, and gives the direct light and the indirect.
    pub fn cube(&self, bounds: &Bounds, light: impl Fn(Sample, f64) -> [Vec3; 2]) -> LightCube {
        let (at, own_size) = (bounds.centre(), bounds.size().length() / 2.0);
        let sides = LightCube::DIRECTIONS.map(|normal| {
            let [direct, indirect] = light(Sample { at, normal }, own_size);
            self.rig.mixing.sum(direct, indirect)
        });
        LightCube(sides).scattered()
    }

    /// The light from one lamp alone. `own_size` is as for [`Self::direct`].
    pub fn lamp_light(&self, lamp: &Lamp, sample: Sample, own_size: f64) -> Vec3 {
        self.rig
            .mixing
            .encoded(self.lit_by_lamp(lamp, sample, own_size))
    }

    fn lit_by_lamp(&self, lamp: &Lamp, Sample { at, normal }: Sample, own_size: f64) -> Vec3 {
        self.shadowed(lamp.light_on(at, normal), || {
            self.exposure(at, lamp.at, LAMP_RADIUS, own_size)
        })
    }

    /// What arrives of `light`, decoded.
    fn shadowed(&self, light: Vec3, exposure: impl FnOnce() -> f32) -> Vec3 {
        let faintest = match self.rig.mixing {
            Mixing::Additive => FAINT,
            Mixing::Physical => FAINT_IF_SQUARED,
        };
        match light.abs().max_element() > faintest {
            true => self.rig.mixing.decoded(light) * exposure(),
            false => Vec3::ZERO,
        }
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
            Some(second) if (second - first).abs() > PENUMBRA => {
                (first + second + shares.sum::<f32>()) / self.lamp_points.len() as f32
            }
            Some(second) => first.midpoint(second),
            None => first,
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
        let props = self.props.as_ref().filter(|_| between > 0.0);
        let past_props = props.map_or(1.0, |props| {
            props.transmission(point + way * own_size, way, between)
        });
        past_props * self.past_cut_outs(point, way, length)
    }

    fn past_cut_outs(&self, from: DVec3, way: DVec3, reach: f64) -> f32 {
        let cut_outs = self.cut_outs.as_ref();
        cut_outs.map_or(1.0, |cut_outs| cut_outs.transmission(from, way, reach))
    }

    fn glows(&self, polygon: u32) -> bool {
        let surface = self.tree.polygon(polygon).surface;
        self.rig.reflectances[surface as usize].emission != Vec3::ZERO
    }

    /// The light from the sky, the ambient light, and one bounce of the `direct` light.
    pub fn indirect(&self, direct: DirectLight, sample: Sample) -> (Vec3, Surroundings) {
        let Sample { at: point, normal } = sample;
        let mixing = self.rig.mixing;
        let [sky, ambient] = [self.rig.sky, self.rig.ambient].map(|light| mixing.decoded(light));
        let (mut sum, mut seen) = (Vec3::ZERO, Surroundings::NONE);
        for way in self.rays_round(normal) {
            let hit = self.walls.trace(point, way, self.reach);
            let Some(hit) = hit.filter(|hit| !hit.flags.has(SurfaceFlags::SKY)) else {
                let reach = hit.map_or(self.reach, |hit| hit.distance);
                sum += sky * self.past_cut_outs(point, way, reach) + ambient;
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
    pub fn bounce(&self, direct: DirectLight, sample: Sample) -> Vec3 {
        let Sample { at: point, normal } = sample;
        let reflections = self.rays_round(normal).filter_map(|way| {
            let hit = self.walls.trace(point, way, self.reach)?;
            Some(self.reflection(direct, &hit, point + way * hit.distance))
        });
        let mean = reflections.sum::<Vec3>() / self.hemisphere.len() as f32;
        self.rig.mixing.encoded(mean)
    }

    /// The hemisphere's directions, turned to face along `normal`.
    fn rays_round(&self, normal: DVec3) -> impl Iterator<Item = DVec3> {
        let (across, up) = normal.any_orthonormal_pair();
        let turned = move |way: &DVec3| across * way.x + up * way.y + normal * way.z;
        self.hemisphere.iter().map(turned)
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
