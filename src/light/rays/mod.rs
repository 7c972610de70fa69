//! Traces the bake's rays. They have a hierarchy of their own, in single precision, because the
//! BSP tree's trace is made for moving bodies and takes several times as long.

mod build;
mod bvh;
mod cuts;
#[cfg(test)]
mod tests;

use glam::{DVec3, Vec3A, Vec4};
use smallvec::SmallVec;

pub use self::bvh::Bvh;
pub use self::cuts::Cut;
use crate::bsp::SurfaceFlags;
use crate::geom::{Bounds, Plane, polygon};

/// Metres. A ray that passes this close to an edge hits, so that none slips between two polygons.
const EDGE_MARGIN: f64 = 0.0005;
/// Metres. The back of a polygon counts as this much further off, so that where two lie back to
/// back a ray meets the one that faces it.
const BACK_OFFSET: f32 = 0.002;

/// Metres. A ray that starts this close to a polygon starts in front of it, as a switch that is set
/// into a wall does.
const ON_PLANE: f32 = 0.0002;

/// Convex polygons that stop rays, from both sides.
pub struct Occluders {
    quads: Vec<OccluderQuad>,
    bvh: Bvh,
}

/// A convex polygon for [`Occluders`], and the number by which a hit names it.
pub struct Occluder<C> {
    pub corners: C,
    pub plane: Plane,
    pub flags: SurfaceFlags,
    pub id: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct RayHit {
    /// Metres.
    pub distance: f64,
    pub id: u32,
    pub flags: SurfaceFlags,
    /// The ray met the side that the normal points away from.
    pub is_behind: bool,
    /// The polygon's.
    pub normal: Vec3A,
}

/// Three or four corners of an occluder, relative to the hierarchy's origin.
struct OccluderQuad {
    /// The normal, and the offset.
    plane: Vec4,
    /// The x, y, z and offset of four planes, one in each lane, that face out from the edges.
    edges: [Vec4; 4],
    id: u32,
    flags: SurfaceFlags,
}

impl RayHit {
    /// Whether the polygon is within three degrees of parallel to a plane with the unit `normal`.
    pub fn is_parallel_to(&self, normal: Vec3A) -> bool {
        const COSINE: f32 = 0.9986;
        self.normal.dot(normal).abs() > COSINE
    }

    /// Whether the side that the ray met is drawn.
    pub fn is_facing(&self) -> bool {
        !self.is_behind || self.flags.has(SurfaceFlags::TWO_SIDED)
    }
}

impl Occluders {
    /// `level` is the box near which precision is needed.
    pub fn new<C: AsRef<[DVec3]>>(level: &Bounds, all: impl Iterator<Item = Occluder<C>>) -> Self {
        let origin = Bvh::origin_for(level);
        let (mut quads, mut boxes) = (Vec::new(), Vec::new());
        for occluder in all {
            let outline = occluder.corners.as_ref();
            for indices in polygon::quad_fan(outline.len()) {
                let corners = indices.map(|index| outline[index]);
                boxes.push(Bounds::of_points(corners).grown(DVec3::splat(EDGE_MARGIN)));
                quads.push(OccluderQuad::new(corners, &occluder, origin));
            }
        }
        let bvh = Bvh::new(origin, boxes);
        Self { quads, bvh }
    }

    /// The first polygon within `reach` metres of `from`, along the unit vector `way`.
    pub fn trace(&self, from: DVec3, way: DVec3, reach: f64) -> Option<RayHit> {
        let (from, way) = (self.bvh.to_local(from), way.as_vec3a());
        let mut first = None;
        self.bvh.trace(from, way, reach as f32, |item, nearest| {
            let quad = &self.quads[item as usize];
            let (distance, is_behind) = quad.crossing(from, way, nearest)?;
            let rank = distance + if is_behind { BACK_OFFSET } else { 0.0 };
            if rank >= nearest && first.is_some() {
                return None;
            }
            first = Some(RayHit {
                distance: distance.into(),
                id: quad.id,
                flags: quad.flags,
                is_behind,
                normal: Vec3A::from_vec4(quad.plane),
            });
            Some(rank)
        });
        first
    }

    /// The share of light that gets through all the polygons on such a ray. `passes` takes a
    /// polygon's id and a point of it, and gives the share that gets through there.
    pub fn transmission(
        &self,
        from: DVec3,
        way: DVec3,
        reach: f64,
        passes: impl Fn(u32, DVec3) -> f32,
    ) -> f32 {
        let (start, heading) = (self.bvh.to_local(from), way.as_vec3a());
        let (mut share, mut met) = (1.0, SmallVec::<[f32; 8]>::new());
        self.bvh.trace(start, heading, reach as f32, |item, reach| {
            let quad = &self.quads[item as usize];
            let (distance, _) = quad.crossing(start, heading, reach)?;
            // Polygons that lie back to back, or overlap along an edge, count once.
            if met
                .iter()
                .all(|other| (distance - other).abs() > BACK_OFFSET)
            {
                share *= passes(quad.id, from + way * f64::from(distance));
                met.push(distance);
            }
            (share <= 0.0).then_some(f32::NEG_INFINITY)
        });
        share
    }
}

impl OccluderQuad {
    fn new<C>(corners: [DVec3; 4], occluder: &Occluder<C>, origin: DVec3) -> Self {
        let Plane { normal, .. } = occluder.plane;
        let edges = [0, 1, 2, 3].map(|edge| {
            let (from, to) = (corners[edge], corners[(edge + 1) % 4]);
            let outwards = (to - from).cross(normal).normalize_or_zero();
            let offset = outwards.dot(from - origin) + EDGE_MARGIN;
            outwards.extend(offset).as_vec4()
        });
        Self {
            plane: normal.extend(-occluder.plane.distance(origin)).as_vec4(),
            edges: [0, 1, 2, 3].map(|part| Vec4::from(edges.map(|edge| edge[part]))),
            id: occluder.id,
            flags: occluder.flags,
        }
    }

    /// How far along the ray it is met, and whether from behind.
    fn crossing(&self, from: Vec3A, way: Vec3A, reach: f32) -> Option<(f32, bool)> {
        let normal = Vec3A::from_vec4(self.plane);
        let (height, slope) = (normal.dot(from) - self.plane.w, normal.dot(way));
        let is_behind = height < -ON_PLANE;
        let distance = (-height / slope).max(0.0);
        let point = from + way * distance;
        let [x, y, z, offsets] = self.edges;
        let is_inside = (x * point.x + y * point.y + z * point.z)
            .cmple(offsets)
            .all();
        let is_approaching = if is_behind { slope > 0.0 } else { slope < 0.0 };
        (is_inside & is_approaching & (distance < reach)).then_some((distance, is_behind))
    }
}
