//! Bounds on a set of lines of sight, which narrow as they pass through portals.
//!
//! Directions fall into 24 classes: the axis that a line runs along most, and its sign on all
//! three. Reflect space so that the signs are positive and call that axis t. A line is then
//! `(x, y) = start + slope * t`, with both slopes between 0 and 1. A beam is an interval for each
//! of those four numbers.

use glam::{Vec2, Vec3, Vec3Swizzles};

pub const CLASSES: usize = 24;

/// A box, in a class's own axes and measured from the middle of the source.
#[derive(Clone, Copy, Debug)]
pub struct BeamBox {
    min: Vec3,
    max: Vec3,
}

/// Turns a vector into a class's own axes.
pub fn into_class(vector: Vec3, class: usize) -> Vec3 {
    let sign = |bit: usize| if class & bit == 0 { 1.0 } else { -1.0 };
    permute(vector, class) * Vec3::new(sign(1), sign(2), sign(4))
}

fn permute(vector: Vec3, class: usize) -> Vec3 {
    match class / 8 {
        0 => vector,
        1 => vector.yzx(),
        _ => vector.zxy(),
    }
}

impl BeamBox {
    pub fn new(centre: Vec3, half_size: Vec3, class: usize) -> Self {
        let (centre, half_size) = (into_class(centre, class), permute(half_size, class));
        Self {
            min: centre - half_size,
            max: centre + half_size,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Beam {
    least_start: Vec2,
    most_start: Vec2,
    least_slope: Vec2,
    most_slope: Vec2,
}

impl Beam {
    /// Every line of its class that meets the source.
    pub fn leaving(source: &BeamBox) -> Self {
        let reach = source.max.xy() + source.max.z;
        Self {
            least_start: -reach,
            most_start: reach,
            least_slope: Vec2::ZERO,
            most_slope: Vec2::ONE,
        }
    }

    pub fn union(&self, other: &Self) -> Self {
        Self {
            least_start: self.least_start.min(other.least_start),
            most_start: self.most_start.max(other.most_start),
            least_slope: self.least_slope.min(other.least_slope),
            most_slope: self.most_slope.max(other.most_slope),
        }
    }

    /// Whether any of its lines goes the way of `normal`, which is in the class's axes.
    pub fn can_cross(&self, normal: Vec3) -> bool {
        let best = (normal.xy() * self.least_slope).max(normal.xy() * self.most_slope);
        best.element_sum() + normal.z > 0.0
    }

    /// The lines that go on from the source to meet `window`, if there can be any.
    pub fn through(&self, source: &BeamBox, window: &BeamBox) -> Option<Self> {
        if window.max.cmplt(source.min).any() {
            return None;
        }
        let (first, last) = self.interval_within(window, window.min.z.max(source.min.z))?;
        let mut beam = *self;
        // Slopes are never negative, so a line that meets the window is past its low side at the
        // end of that interval, and was not yet past its high side at the start.
        beam.keep_above(window.min.xy(), last);
        beam.keep_below(window.max.xy(), first);
        // Narrower slopes in turn narrow the starts from which a line can meet the source.
        beam.keep_above(source.min.xy(), source.max.z);
        beam.keep_below(source.max.xy(), source.min.z);
        let is_empty =
            beam.least_start.cmpgt(beam.most_start) | beam.least_slope.cmpgt(beam.most_slope);
        (!is_empty.any()).then_some(beam)
    }

    /// The values of t, from `first` on, at which one of its lines can be inside `window`.
    fn interval_within(&self, window: &BeamBox, mut first: f32) -> Option<(f32, f32)> {
        let mut last = window.max.z;
        for axis in 0..2 {
            let (least, most) = (self.least_slope[axis], self.most_slope[axis]);
            let to_low_side = window.min[axis] - self.most_start[axis];
            let to_high_side = window.max[axis] - self.least_start[axis];
            // A slope of 0 gives an infinity or NaN, and `max` and `min` handle both correctly.
            first = first.max(to_low_side / if to_low_side > 0.0 { most } else { least });
            last = last.min(to_high_side / if to_high_side < 0.0 { most } else { least });
        }
        (first <= last).then_some((first, last))
    }

    /// Keeps the lines for which `start + slope * t >= limit`.
    fn keep_above(&mut self, limit: Vec2, t: f32) {
        let needed = (limit - self.most_start) / t;
        if t > 0.0 {
            self.least_slope = self.least_slope.max(needed);
        } else if t < 0.0 {
            self.most_slope = self.most_slope.min(needed);
        }
        let most_gain = (self.least_slope * t).max(self.most_slope * t);
        self.least_start = self.least_start.max(limit - most_gain);
    }

    /// Keeps the lines for which `start + slope * t <= limit`.
    fn keep_below(&mut self, limit: Vec2, t: f32) {
        let allowed = (limit - self.least_start) / t;
        if t > 0.0 {
            self.most_slope = self.most_slope.min(allowed);
        } else if t < 0.0 {
            self.least_slope = self.least_slope.max(allowed);
        }
        let least_gain = (self.least_slope * t).min(self.most_slope * t);
        self.most_start = self.most_start.min(limit - least_gain);
    }
}
