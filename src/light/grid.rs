//! Where the luxels (lightmap texels) of a patch lie.
//!
//! Most lie on a lattice that is fixed in the world and projected along the patch's dominant axis,
//! so that coplanar polygons sample the same points and show no seam. A patch of a tight curve has
//! a grid fitted to its edges instead, since its light would be very different a luxel beyond them.

use glam::{DMat2, DVec2, DVec3, Mat2, UVec2, Vec2, Vec3};

use super::curve::Curve;
use super::patch::Patch;
use crate::geom::{Bounds, Plane};

/// In luxels. The lattice is shifted by this, so that its points do not fall on the round
/// coordinates at which walls stand.
const SHIFT: f64 = 0.37;
/// Radians. A normal that turns by more than this from one luxel to the next needs a fitted grid.
const GENTLE_TURN: f64 = 0.1;
/// In a fitted grid, a radian of turn takes as many luxels as this many metres.
const METRES_A_RADIAN: f64 = 1.0;
/// In luxels. An edge may be this much longer than its luxels, so that rounding does not decide
/// their number along an edge of a round length.
const LEEWAY: f64 = 0.23;

/// The points of a grid that lie on and around one patch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LuxelGrid {
    /// The axis of projection.
    axis: u8,

    /// Its first point, and the steps along its rows and its columns, all as projected.
    origin: DVec2,
    steps: [Vec2; 2],
    pub size: UVec2,
}

impl LuxelGrid {
    /// It has every `stride`th point of the grid whose points are `spacing` metres apart.
    pub fn over(patch: &Patch, spacing: f64, stride: u32) -> Self {
        let curve = Curve::of(patch, patch.plane.normal);
        let tight = curve.filter(|curve| curve.curvature() * spacing > GENTLE_TURN);
        let fitted = tight.and_then(|curve| Self::fitted(patch, &curve, spacing, stride));
        fitted.unwrap_or_else(|| Self::lattice(&patch.plane, &patch.bounds, spacing, stride))
    }

    pub fn lattice(plane: &Plane, bounds: &Bounds, spacing: f64, stride: u32) -> Self {
        let axis = dominant_axis(plane);
        let (step, shift) = (spacing as f32 * stride as f32, SHIFT * spacing);
        let place = |corner| ((projected(corner, axis) - shift) / f64::from(step)).floor();
        let (first, last) = (place(bounds.min), place(bounds.max) + 1.0);
        Self {
            axis,

            origin: first * f64::from(step) + shift,
            steps: Vec2::AXES.map(|way| way * step),
            size: (last - first + 1.0).as_uvec2(),
        }
    }

    /// It runs along the two edges of the patch's squarest corner. `None` for a sliver.
    fn fitted(patch: &Patch, curve: &Curve, spacing: f64, stride: u32) -> Option<Self> {
        let axis = dominant_axis(&patch.plane);
        let [start, ends @ ..] = patch.squarest_corner()?;
        let origin = projected(patch.corners[start], axis);
        let offset = |corner: &DVec3| projected(*corner, axis) - origin;
        let edges = ends.map(|end| offset(&patch.corners[end]));
        let to_edges = DMat2::from_cols(edges[0], edges[1]).inverse();
        let places = patch.corners.iter().map(|corner| to_edges * offset(corner));
        let extent = places.fold(DVec2::ONE, DVec2::max);

        let [(across, columns), (down, rows)] = [0, 1].map(|side| {
            let length = patch.corners[start].distance(patch.corners[ends[side]]);
            let turn = curve.turn_between(start, ends[side]);
            let metres = extent[side] * length.max(turn * METRES_A_RADIAN);
            let fine_count = (metres / spacing - LEEWAY).ceil().max(1.0);
            let count = (fine_count / f64::from(stride)).ceil();
            let share = (fine_count / count).ceil() / fine_count;
            ((edges[side] * extent[side] * share).as_vec2(), count)
        });
        Some(Self {
            axis,

            origin,
            steps: [across, down],
            size: (DVec2::new(columns, rows) + 1.0).as_uvec2(),
        })
    }

    /// The part of it that covers `bounds`, and where in it that begins.
    pub fn part(&self, bounds: &Bounds) -> (Self, UVec2) {
        let places = bounds.corners().map(|corner| self.locate(corner).floor());
        let low = places.into_iter().fold(DVec2::INFINITY, DVec2::min);
        let high = places.into_iter().fold(DVec2::NEG_INFINITY, DVec2::max);
        let [first, last] = [low, high].map(|cell| cell.as_uvec2().min(self.size - 2));
        let part = Self {
            origin: self.origin + self.to_projected() * first.as_dvec2(),
            size: last - first + 2,
            ..*self
        };
        (part, first)
    }

    fn to_projected(self) -> DMat2 {
        Mat2::from_cols(self.steps[0], self.steps[1]).as_dmat2()
    }

    /// A point's grid coordinates, relative to this grid's first luxel.
    pub fn locate(&self, point: DVec3) -> DVec2 {
        self.to_projected().inverse() * (projected(point, self.axis) - self.origin)
    }

    /// The point of `plane` at the given grid coordinates.
    pub fn point(&self, plane: &Plane, place: DVec2) -> DVec3 {
        let seen = self.origin + self.to_projected() * place;
        let (point, way) = match self.axis {
            0 => (DVec3::new(0.0, seen.x, seen.y), DVec3::X),
            1 => (DVec3::new(seen.y, 0.0, seen.x), DVec3::Y),
            _ => (DVec3::new(seen.x, seen.y, 0.0), DVec3::Z),
        };
        point - way * (plane.distance(point) / plane.normal.dot(way))
    }

    pub fn luxel_count(&self) -> usize {
        self.size.x as usize * self.size.y as usize
    }

    /// The coordinates of every luxel, row by row.
    pub fn places(&self) -> impl Iterator<Item = UVec2> + use<> {
        let size = self.size;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| UVec2::new(x, y)))
    }

    /// The point of `plane` at every luxel, row by row.
    pub fn points(&self, plane: &Plane) -> impl Iterator<Item = DVec3> {
        self.places()
            .map(|place| self.point(plane, place.as_dvec2()))
    }

    /// A luxel's number in the order of [`Self::places`].
    pub fn index(&self, place: UVec2) -> usize {
        (place.y * self.size.x + place.x) as usize
    }

    /// Interpolates bilinearly between the four luxels round `point`.
    pub fn blend(&self, point: DVec3, value_at: impl Fn(UVec2) -> Vec3) -> Vec3 {
        let last = self.size - 1;
        let place = self.locate(point).max(DVec2::ZERO).min(last.as_dvec2());
        let low = place.as_uvec2();
        let (high, share) = ((low + 1).min(last), (place - low.as_dvec2()).as_vec2());
        let row = |y: u32| value_at(low.with_y(y)).lerp(value_at(high.with_y(y)), share.x);
        row(low.y).lerp(row(high.y), share.y)
    }
}

fn dominant_axis(plane: &Plane) -> u8 {
    // The uneven weights keep rounding from deciding the axis of a wall at 45 degrees.
    (plane.normal.abs() * DVec3::new(1.01, 1.02, 1.0)).max_position() as u8
}

fn projected(point: DVec3, axis: u8) -> DVec2 {
    match axis {
        0 => DVec2::new(point.y, point.z),
        1 => DVec2::new(point.z, point.x),
        _ => DVec2::new(point.x, point.y),
    }
}
