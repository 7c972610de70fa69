//! Packs the lightmap atlas: each side of each patch gets a rectangle of it, called a chart.

use std::collections::HashMap;

use glam::{DVec3, UVec2, Vec2};

use super::curve::Curve;
use super::grid::LuxelGrid;
use super::patch::{Patch, Polygons};
use crate::bsp::{Polygon, SurfaceFlags};
use crate::geom::Bounds;
use crate::geom::Plane;

/// Metres between luxels, in a level that is small enough.
const FINEST_SPACING: f64 = 0.25;
/// The spacing grows by this factor at a time, until the level takes no more luxels than the budget.
const GROWTH: f64 = 1.25;
const LUXEL_BUDGET: f64 = 250_000.0;
/// Luxels along each side of the smallest chart.
const LEAST_SIDE: u32 = 2;
/// In place of an index, for a polygon that is never drawn lit.
const NO_CHART: u32 = u32::MAX;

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

    /// The same for a polygon that has been moved into `plane`, and that is known to show.
    pub fn of_plane(plane: &Plane, eye: DVec3) -> Self {
        if plane.distance(eye) < 0.0 {
            Self::Back
        } else {
            Self::Front
        }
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

/// The rectangle of the lightmap that holds one side of one patch.
#[derive(Clone, Copy, Debug)]
pub struct Chart {
    /// The patch's first polygon.
    pub polygon: u32,
    pub facing: Facing,
    pub is_curved: bool,
    pub bounds: Bounds,
    pub grid: LuxelGrid,
    /// Where its first luxel is in the lightmap.
    pub origin: UVec2,
}

#[derive(Debug)]
pub struct LightmapLayout {
    pub size: UVec2,
    /// Metres between luxels, which is the same in every chart.
    pub spacing: f64,
    /// Sorted by polygon, with a back side after its front.
    pub charts: Vec<Chart>,
    /// For each polygon, the index of the chart of its front.
    front_charts: Vec<u32>,
    /// For each object that has charts, the index of its first polygon.
    first_polygons: HashMap<u32, u32>,
}

impl LightmapLayout {
    /// Texels along a side of a lightmap: what any OpenGL 3.3 driver in use can hold.
    pub const LARGEST_SIDE: u32 = 4096;

    pub fn new(polygons: Polygons) -> Self {
        Self::within(polygons, Self::LARGEST_SIDE)
    }

    pub(super) fn within(polygons: Polygons, largest_side: u32) -> Self {
        let mut layout = Self::unpacked(polygons);
        let whole = Bounds::of_boxes(layout.charts.iter().map(|chart| chart.bounds));
        // At this spacing the whole level lies between four points of the grid.
        let widest = 4.0 * whole.min.abs().max(whole.max.abs()).max_element();
        let has_room = layout.charts.len() <= smallest_charts_in(largest_side);
        while has_room && layout.spacing < widest {
            if layout.inner_luxels() <= LUXEL_BUDGET && layout.pack(largest_side) {
                return layout;
            }
            layout.set_spacing(polygons, layout.spacing * GROWTH);
        }
        layout.spacing = widest;
        for chart in &mut layout.charts {
            chart.grid =
                LuxelGrid::lattice(&polygons[chart.polygon].plane, &chart.bounds, widest, 1);
        }
        layout.pack_smallest(largest_side);
        layout
    }

    fn unpacked(polygons: Polygons) -> Self {
        let (mut charts, mut front_charts) = (Vec::new(), Vec::new());
        let mut first_polygons = HashMap::new();
        for patch in Patch::all(polygons) {
            let polygon = &polygons[patch.first];
            if let Some(object) = polygons.object_of(patch.first) {
                first_polygons.entry(object).or_insert(patch.first);
            }
            let is_lit =
                polygon.flags.has(SurfaceFlags::DRAWN) && !polygon.flags.has(SurfaceFlags::SKY);
            let front = if is_lit {
                charts.len() as u32
            } else {
                NO_CHART
            };
            front_charts.extend(std::iter::repeat_n(front, patch.polygon_count as usize));
            let sides = Facing::all_of(polygon).filter(|_| is_lit);
            charts.extend(sides.map(|facing| Chart {
                polygon: patch.first,
                facing,
                is_curved: Curve::of(&patch, patch.plane.normal).is_some(),
                bounds: patch.bounds,
                grid: LuxelGrid::over(&patch, FINEST_SPACING, 1),
                origin: UVec2::ZERO,
            }));
        }
        Self {
            size: UVec2::ZERO,
            spacing: FINEST_SPACING,
            charts,
            front_charts,
            first_polygons,
        }
    }

    fn set_spacing(&mut self, polygons: Polygons, spacing: f64) {
        self.spacing = spacing;
        for chart in &mut self.charts {
            let (first, bounds) = (chart.polygon, &chart.bounds);
            // Only a curve is worth joining its patch again.
            chart.grid = match chart.is_curved {
                true => LuxelGrid::over(&Patch::starting_at(polygons, first), spacing, 1),
                false => LuxelGrid::lattice(&polygons[first].plane, bounds, spacing, 1),
            };
        }
    }

    /// Every chart has a border of luxels at any spacing, so borders do not count against the budget.
    fn inner_luxels(&self) -> f64 {
        let inner = |chart: &Chart| (chart.grid.size - LEAST_SIDE).as_dvec2().element_product();
        self.charts.iter().map(inner).sum()
    }

    /// Lays the charts in rows, tallest first, and says whether they fit.
    fn pack(&mut self, largest_side: u32) -> bool {
        let sizes = self.charts.iter().map(|chart| chart.grid.size);
        let largest = sizes.clone().fold(UVec2::ONE, UVec2::max);
        let area: f64 = sizes.map(|size| size.as_dvec2().element_product()).sum();
        let width = (area.sqrt() as u32).max(largest.x);
        if width.max(largest.y) > largest_side {
            return false;
        }
        let mut tallest_first: Vec<&mut Chart> = self.charts.iter_mut().collect();
        tallest_first.sort_by_cached_key(|chart| std::cmp::Reverse(chart.grid.size.y));

        let (mut next, mut height) = (UVec2::ZERO, 1);
        for chart in tallest_first {
            if next.x + chart.grid.size.x > width {
                next = UVec2::new(0, height);
            }
            chart.origin = next;
            next.x += chart.grid.size.x;
            height = height.max(next.y + chart.grid.size.y);
        }
        self.size = UVec2::new(width, height);
        height <= largest_side
    }

    /// Lays charts that are all of the smallest size in a square. If there are too many even for
    /// that, neighbours in the mesh share a place, and so their light.
    fn pack_smallest(&mut self, largest_side: u32) {
        let count = self.charts.len();
        let places = count.min(smallest_charts_in(largest_side));
        let across = (places as f64).sqrt().ceil() as u32;
        for (index, chart) in self.charts.iter_mut().enumerate() {
            let place = (index * places / count) as u32;
            chart.origin = UVec2::new(place % across, place / across) * LEAST_SIDE;
        }
        self.size = UVec2::splat(across * LEAST_SIDE);
    }

    pub fn texel_count(&self) -> usize {
        self.size.element_product() as usize
    }

    /// The index of the first polygon of one of the rig's objects, if it has charts.
    pub fn first_polygon_of(&self, object: usize) -> Option<u32> {
        self.first_polygons.get(&(object as u32)).copied()
    }

    /// `None` for a side that is never drawn lit.
    pub fn chart(&self, polygon: u32, facing: Facing) -> Option<&Chart> {
        let from_front = self
            .charts
            .get(self.front_charts[polygon as usize] as usize..)?;
        let chart = from_front.get(usize::from(facing == Facing::Back))?;
        (chart.facing == facing).then_some(chart)
    }

    /// The row-major index in the whole lightmap of one of a chart's luxels.
    pub fn index(&self, chart: &Chart, place: UVec2) -> usize {
        let at = chart.origin + place;
        (at.y * self.size.x + at.x) as usize
    }

    /// The index in the whole lightmap of each of a chart's luxels, row by row.
    pub fn indices(&self, chart: &Chart) -> impl Iterator<Item = usize> {
        chart.grid.places().map(|place| self.index(chart, place))
    }

    /// Where in the lightmap, from 0 to 1, a point of a chart's patch is.
    pub fn uv(&self, chart: &Chart, point: DVec3) -> Vec2 {
        ((chart.origin.as_dvec2() + chart.grid.locate(point) + 0.5) / self.size.as_dvec2())
            .as_vec2()
    }
}

fn smallest_charts_in(side: u32) -> usize {
    (side / LEAST_SIDE).pow(2) as usize
}
