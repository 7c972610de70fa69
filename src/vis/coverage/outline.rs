//! Scan conversion of a quad in the picture: where each row of pixels enters it and leaves it.

use glam::Vec2;
use wide::{f32x4, f32x8};

use crate::geom::Quad;

/// The corners of a convex quad, in pixels. Seen from its front, they run anticlockwise.
pub struct Outline {
    x: f32x4,
    y: f32x4,
}

/// For each edge of an outline, the line `x = y * slope + intercept` and the height of its start.
pub struct Edges {
    starts: [f32; 4],
    slopes: [f32; 4],
    intercepts: [f32; 4],
}

impl Outline {
    /// `projected` is wholly ahead of the eye.
    pub fn new(projected: &Quad) -> Self {
        Self {
            x: projected.x / projected.z,
            y: projected.y / projected.z,
        }
    }

    /// The least and the greatest corner of the box round it.
    pub fn bounds(&self) -> (Vec2, Vec2) {
        (
            Vec2::new(self.x.fast_reduce_min(), self.y.fast_reduce_min()),
            Vec2::new(self.x.fast_reduce_max(), self.y.fast_reduce_max()),
        )
    }

    pub fn is_front_facing(&self) -> bool {
        let (x, y) = (self.x.to_array(), self.y.to_array());
        let diagonal = |from: usize| Vec2::new(x[from + 2] - x[from], y[from + 2] - y[from]);
        diagonal(0).perp_dot(diagonal(1)) > 0.0
    }

    /// Two polygons that share an edge run along it in opposite directions. Working from its lower
    /// end gives both the very same line, so no pixel falls between them.
    pub fn edges(&self) -> Edges {
        let (next_x, next_y) = (following(self.x), following(self.y));
        let slopes = (next_x - self.x) / (next_y - self.y);
        let lower_x = self.y.simd_lt(next_y).bitselect(self.x, next_x);
        Edges {
            starts: self.y.to_array(),
            slopes: slopes.to_array(),
            intercepts: (lower_x - slopes * self.y.fast_min(next_y)).to_array(),
        }
    }
}

impl Edges {
    /// The left and the right end of the quad at each of eight heights, neither less than 0. Where
    /// a row misses the quad, both are 0.
    pub fn spans(&self, heights: f32x8) -> (f32x8, f32x8) {
        let is_above = self.starts.map(|start| heights.simd_ge(start));
        let (mut falling, mut rising) = (f32x8::ZERO, f32x8::ZERO);
        for edge in 0..4 {
            let (over_start, over_end) = (is_above[edge], is_above[(edge + 1) % 4]);
            let x = heights * self.slopes[edge] + self.intercepts[edge];
            rising = rising.fast_max(x & over_start & !over_end);
            falling = falling.fast_max(x & over_end & !over_start);
        }
        (falling.fast_min(rising), falling.fast_max(rising))
    }
}

/// Each lane takes the value of the next.
fn following(lanes: f32x4) -> f32x4 {
    let [a, b, c, d] = lanes.to_array();
    f32x4::from_array([b, c, d, a])
}
