//! Packs the lightmap atlas: each side of each polygon gets a rectangle of it, called a chart.
//!
//! Luxels (lightmap texels) lie on a grid that is fixed in the world and projected along the
//! polygon's dominant axis. So coplanar polygons sample the same points, and show no seam.

use glam::{DVec2, DVec3, IVec2, UVec2, Vec2, Vec3};

use crate::bsp::{Polygon, SurfaceFlags, Tree};

/// In luxels. The grid is shifted by this, so that its points do not fall on the round coordinates
/// at which walls stand.
const SHIFT: f64 = 0.37;

/// One of the two sides of a polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facing {
    Front,
    Back,
}

impl Facing {
    /// The side that `eye` is on.
    pub fn towards(polygon: &Polygon, eye: DVec3) -> Self {
        let is_behind =
            polygon.flags.has(SurfaceFlags::TWO_SIDED) && polygon.plane.distance(eye) < 0.0;
        if is_behind { Self::Back } else { Self::Front }
    }

    pub fn all_of(polygon: &Polygon) -> impl Iterator<Item = Self> + use<> {
        std::iter::once(Self::Front).chain(
            polygon
                .flags
                .has(SurfaceFlags::TWO_SIDED)
                .then_some(Self::Back),
        )
    }

    pub fn normal(self, polygon: &Polygon) -> DVec3 {
        if self == Self::Back {
            -polygon.plane.normal
        } else {
            polygon.plane.normal
        }
    }
}

/// The points of the world's luxel grid that lie on and around one polygon.
#[derive(Clone, Copy, Debug)]
pub struct LuxelGrid {
    /// The axis of projection.
    axis: usize,
    /// Metres between its points.
    pub spacing: f64,
    first: IVec2,
    pub size: UVec2,
}

impl LuxelGrid {
    pub fn over(polygon: &Polygon, spacing: f64) -> Self {
        // The uneven weights keep rounding from deciding the axis of a wall at 45 degrees.
        let axis = (polygon.plane.normal.abs() * DVec3::new(1.01, 1.02, 1.0)).max_position();
        let endless = Self {
            axis,
            spacing,
            first: IVec2::ZERO,
            size: UVec2::ZERO,
        };
        let first = endless.locate(polygon.bounds.min).floor();
        let last = endless.locate(polygon.bounds.max).floor() + 1.0;
        Self {
            first: first.as_ivec2(),
            size: (last - first + 1.0).as_uvec2(),
            ..endless
        }
    }

    /// A point's grid coordinates, relative to this grid's first luxel.
    pub fn locate(&self, point: DVec3) -> DVec2 {
        let seen = DVec2::new(point[(self.axis + 1) % 3], point[(self.axis + 2) % 3]);
        seen / self.spacing - SHIFT - self.first.as_dvec2()
    }

    /// The point of the polygon's plane at the given grid coordinates.
    pub fn point(&self, polygon: &Polygon, place: DVec2) -> DVec3 {
        let seen = (place + self.first.as_dvec2() + SHIFT) * self.spacing;
        let mut point = DVec3::ZERO;
        (point[(self.axis + 1) % 3], point[(self.axis + 2) % 3]) = seen.into();
        point[self.axis] = -polygon.plane.distance(point) / polygon.plane.normal[self.axis];
        point
    }

    /// The coordinates of every luxel, row by row.
    pub fn places(&self) -> impl Iterator<Item = UVec2> + use<> {
        let size = self.size;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| UVec2::new(x, y)))
    }

    /// Interpolates bilinearly between the four luxels round `point`.
    pub fn blend(&self, point: DVec3, value_at: impl Fn(UVec2) -> Vec3) -> Vec3 {
        let last = self.size - 1;
        let place = self.locate(point).max(DVec2::ZERO).min(last.as_dvec2());
        let (low, share) = (place.as_uvec2(), place.fract().as_vec2());
        let high = (low + 1).min(last);
        let row = |y: u32| value_at(low.with_y(y)).lerp(value_at(high.with_y(y)), share.x);
        row(low.y).lerp(row(high.y), share.y)
    }
}

/// The rectangle of the lightmap that holds one side of one polygon.
#[derive(Clone, Copy, Debug)]
pub struct Chart {
    pub polygon: u32,
    pub facing: Facing,
    pub grid: LuxelGrid,
    /// Where its first luxel is in the lightmap.
    pub origin: UVec2,
}

#[derive(Clone, Debug)]
pub struct LightmapLayout {
    pub size: UVec2,
    /// Sorted by polygon. A polygon that is never drawn lit has none.
    pub charts: Vec<Chart>,
}

impl LightmapLayout {
    /// Texels along a side of a lightmap: what any OpenGL 3.3 driver in use can hold.
    pub const LARGEST_SIDE: u32 = 4096;

    /// Luxels are `finest` metres apart, or as much more as it takes to cover the level with about
    /// `budget` of them. `None` if it has too many polygons for any lightmap.
    pub fn new(tree: &Tree, finest: f64, budget: f64) -> Option<Self> {
        const GROWTH: f64 = 1.25;
        const MOST_TRIES: usize = 100;
        let is_lit = |(_, polygon): &(u32, &Polygon)| {
            polygon.flags.has(SurfaceFlags::DRAWN) && !polygon.flags.has(SurfaceFlags::SKY)
        };
        let sides = || {
            (0..)
                .zip(&tree.polygons)
                .filter(is_lit)
                .flat_map(|(index, polygon)| {
                    Facing::all_of(polygon).map(move |facing| (index, facing))
                })
        };
        let spacings = std::iter::successors(Some(finest), |spacing| Some(spacing * GROWTH));
        spacings.take(MOST_TRIES).find_map(|spacing| {
            let chart = |(polygon, facing)| Chart {
                polygon,
                facing,
                grid: LuxelGrid::over(tree.polygon(polygon), spacing),
                origin: UVec2::ZERO,
            };
            let charts: Vec<Chart> = sides().map(chart).collect();
            // Every chart has a border of luxels at any spacing, so borders do not count against
            // the budget.
            let inside: f64 = charts
                .iter()
                .map(|chart| (chart.grid.size - 2).as_dvec2().element_product())
                .sum();
            (inside <= budget).then(|| Self::pack(charts)).flatten()
        })
    }

    /// Lays the charts in rows, tallest first.
    fn pack(mut charts: Vec<Chart>) -> Option<Self> {
        let area: f64 = charts
            .iter()
            .map(|chart| chart.grid.size.as_dvec2().element_product())
            .sum();
        let widest = charts.iter().map(|chart| chart.grid.size.x).max()?;
        let width = (area.sqrt() as u32).max(widest);
        let mut tallest_first: Vec<&mut Chart> = charts.iter_mut().collect();
        tallest_first.sort_by_key(|chart| std::cmp::Reverse(chart.grid.size.y));

        let (mut next, mut height) = (UVec2::ZERO, 0);
        for chart in tallest_first {
            if next.x + chart.grid.size.x > width {
                next = UVec2::new(0, height);
            }
            chart.origin = next;
            next.x += chart.grid.size.x;
            height = height.max(next.y + chart.grid.size.y);
        }
        (width.max(height) <= Self::LARGEST_SIDE).then_some(Self {
            size: UVec2::new(width, height),
            charts,
        })
    }

    /// Metres between luxels, which is the same in every chart.
    pub fn spacing(&self) -> f64 {
        self.charts[0].grid.spacing
    }

    pub fn chart(&self, polygon: u32, facing: Facing) -> Option<&Chart> {
        let first = self.charts.partition_point(|chart| chart.polygon < polygon);
        self.charts[first..]
            .iter()
            .take(2)
            .find(|chart| (chart.polygon, chart.facing) == (polygon, facing))
    }

    /// The row-major index in the whole lightmap of one of a chart's luxels.
    pub fn index(&self, chart: &Chart, place: UVec2) -> usize {
        let at = chart.origin + place;
        (at.y * self.size.x + at.x) as usize
    }

    /// Where in the lightmap, from 0 to 1, a point of a chart's polygon is.
    pub fn uv(&self, chart: &Chart, point: DVec3) -> Vec2 {
        ((chart.origin.as_dvec2() + chart.grid.locate(point) + 0.5) / self.size.as_dvec2())
            .as_vec2()
    }
}
