//! Computes the direct and indirect light at one point.
//!
//! Every point uses the same ray directions. Random ones would speckle, and would differ across a
//! seam.

use std::f64::consts::PI;

use glam::{DVec2, DVec3, Vec2, Vec3};

use super::layout::{Facing, LightmapLayout};
use super::lightmap::Baked;
use super::rig::{Lamp, LightRig};
use crate::bsp::{Polygon, SurfaceFlags, Sweep, Tree};
use crate::geom::{Bounds, Vertex};

/// Metres. A lamp is a ball of this radius, which is what softens its shadows.
const LAMP_RADIUS: f64 = 0.25;
/// The sun's angular radius, in radians. It is exaggerated, to soften shadows.
const SUN_RADIUS: f64 = 0.03;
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

pub struct LightSampler<'a> {
    pub tree: &'a Tree,
    pub rig: &'a LightRig,
    shadow_casters: Tree,
    /// The offsets on a lamp at which shadow rays end. The first two are opposite each other.
    lamp_points: Vec<DVec3>,
    /// Cosine-weighted directions round +z.
    hemisphere: Vec<DVec3>,
    /// Metres. A ray this long leaves the level from anywhere inside it.
    reach: f64,
}

/// `count` points spread evenly over the unit disc, along a sunflower's spiral.
fn sunflower(count: usize) -> impl Iterator<Item = DVec2> {
    let golden_angle = PI * (3.0 - 5f64.sqrt());
    (0..count).map(move |seed| {
        DVec2::from_angle(seed as f64 * golden_angle) * ((seed as f64 + 0.5) / count as f64).sqrt()
    })
}

impl<'a> LightSampler<'a> {
    pub fn new(tree: &'a Tree, rig: &'a LightRig, is_fine: bool) -> Self {
        let to_polygon = |(points, plane, flags): &(Vec<DVec3>, _, _)| {
            let corners = points.iter().map(|&point| Vertex::white(point, Vec2::ZERO));
            Polygon::new(corners.collect(), *plane, *flags, 0, 0)
        };
        let rim = [DVec3::new(0.8, 0.6, 0.0), DVec3::new(-0.8, -0.6, 0.0)];
        let disc = rim
            .into_iter()
            .chain(sunflower(6).map(|point| point.extend(0.0)));
        let upwards = |point: DVec2| point.extend((1.0 - point.length_squared()).sqrt());
        Self {
            tree,
            rig,
            shadow_casters: Tree::build(if is_fine {
                rig.shadow_casters.iter().map(to_polygon).collect()
            } else {
                Vec::new()
            }),
            lamp_points: if is_fine {
                disc.collect()
            } else {
                vec![DVec3::ZERO]
            },
            hemisphere: sunflower(if is_fine { 40 } else { 6 })
                .map(upwards)
                .collect(),
            reach: tree.bounds().size().length() + 1.0,
        }
    }

    pub fn lamps_reaching(&self, bounds: &Bounds) -> Vec<&'a Lamp> {
        self.rig
            .lamps
            .iter()
            .filter(|lamp| bounds.nearest(lamp.at).distance(lamp.at) < lamp.range)
            .collect()
    }

    /// The light from the lamps and the sun. Within `own_size` metres only walls cast shadows, so
    /// that an object does not shadow itself.
    pub fn direct(&self, lamps: &[&Lamp], point: DVec3, normal: DVec3, own_size: f64) -> Vec3 {
        let lit_by = |light: Vec3, source: DVec3, radius: f64| match light.max_element() > FAINT {
            true => light * self.exposure(point, source, radius, own_size),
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
        from_lamps.chain(from_sun).sum()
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
        let ray = Sweep::ray(point, end);
        if let Some(hit) = self.tree.trace(&ray, SurfaceFlags::OPAQUE) {
            let wall = self.tree.polygon(hit.polygon);
            let glows = self.rig.reflectances[wall.surface as usize].emission != Vec3::ZERO;
            let is_fitting = glows && ray.at(hit.fraction).distance(source) < FITTING;
            if !is_fitting && !wall.flags.has(SurfaceFlags::SKY) {
                return 0.0;
            }
        }
        if point.distance(end) <= own_size + FITTING {
            return 1.0;
        }
        let between = Sweep::ray(
            point.move_towards(end, own_size),
            end.move_towards(point, FITTING),
        );
        match self.shadow_casters.trace(&between, SurfaceFlags::DRAWN) {
            None => 1.0,
            Some(hit)
                if self
                    .shadow_casters
                    .polygon(hit.polygon)
                    .flags
                    .has(SurfaceFlags::OPAQUE) =>
            {
                0.0
            }
            Some(_) => DAPPLE,
        }
    }

    /// The light from the sky, the ambient light, and one bounce of the `direct` light.
    pub fn indirect(
        &self,
        layout: &LightmapLayout,
        direct: &Baked,
        point: DVec3,
        normal: DVec3,
    ) -> Vec3 {
        let (across, up) = normal.any_orthonormal_pair();
        let arriving = self.hemisphere.iter().map(|way| {
            let ray = Sweep::ray(
                point,
                point + (across * way.x + up * way.y + normal * way.z) * self.reach,
            );
            let hit = self
                .tree
                .trace(&ray, SurfaceFlags::OPAQUE)
                .map(|hit| (hit, self.tree.polygon(hit.polygon)));
            let Some((hit, wall)) = hit.filter(|(_, wall)| !wall.flags.has(SurfaceFlags::SKY))
            else {
                return self.rig.sky + self.rig.ambient;
            };
            let openness = (hit.fraction * self.reach / OCCLUSION_RANGE).min(1.0) as f32;
            let lit = wall.faces(point).then(|| {
                direct.light_at(
                    layout,
                    hit.polygon,
                    Facing::towards(wall, point),
                    ray.at(hit.fraction),
                )
            });
            let albedo = self.rig.reflectances[wall.surface as usize].albedo
                * wall.corners[0].color.min(Vec3::ONE);
            self.rig.ambient * openness + lit.flatten().unwrap_or_default() * albedo * BOUNCE
        });
        arriving.sum::<Vec3>() / self.hemisphere.len() as f32
    }
}
