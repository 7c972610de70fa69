//! How much light a cut-out stops at each point of it.

use std::sync::Arc;

use glam::{DVec3, UVec2, Vec2};
use image::GrayImage;
use serde::Serialize;

use crate::format::mesh::Wrap;
use crate::geom::polygon::{self, Corners};

/// The holes of one polygon.
#[derive(Clone, Debug, Serialize)]
pub struct CutOut {
    #[serde(skip)]
    pub coverage: Arc<Coverage>,
    #[serde(skip)]
    pub wrap: [Wrap; 2],
    /// Of the two fields above.
    pub hash: u64,
    /// One for each of the polygon's corners.
    pub uvs: Corners<Vec2>,
}

/// A summed-area table of a texture's mask, which gives the drawn share of any rectangle at once.
#[derive(Debug)]
pub struct Coverage {
    size: UVec2,
    /// For each corner of a texel, row by row, the sum of the texels above and left of it.
    sums: Vec<u32>,
}

impl CutOut {
    /// The drawn share of the `width` metres round `point`, on the polygon that has `corners`. Bars
    /// that are finer than the luxels thus give an even shade, and no false pattern.
    pub fn cover_at(&self, corners: &[DVec3], point: DVec3, width: f64) -> f32 {
        let triangles = polygon::fan(corners.len()).filter_map(|triangle| {
            let [a, b, c] = triangle.map(|at| corners[at]);
            let normal = (b - a).cross(c - a);
            let gradients = [c - a, a - b].map(|edge| edge.cross(normal) / normal.length_squared());
            let [of_b, of_c] = gradients.map(|gradient| gradient.dot(point - a));
            let depth = of_b.min(of_c).min(1.0 - of_b - of_c);
            (of_b + of_c)
                .is_finite()
                .then_some((depth, triangle, gradients))
        });
        let Some((_, [a, b, c], gradients)) = triangles.max_by(|a, b| a.0.total_cmp(&b.0)) else {
            return 0.0;
        };
        let [(u, u_width), (v, v_width)] = [0, 1].map(|axis| {
            let [to_b, to_c] = [b, c].map(|at| f64::from(self.uvs[at][axis] - self.uvs[a][axis]));
            let gradient = gradients[0] * to_b + gradients[1] * to_c;
            let coordinate = self.uvs[a][axis] + gradient.dot(point - corners[a]) as f32;
            let span = gradient.length() * width;
            (self.wrap[axis].fold(coordinate), span as f32)
        });
        let size = Vec2::new(u_width, v_width);
        self.coverage.around(Vec2::new(u, 1.0 - v), size)
    }
}

impl Coverage {
    pub fn new(mask: &GrayImage) -> Self {
        let width = mask.width() as usize + 1;
        let mut sums = vec![0; width];
        for row in mask.rows() {
            let mut in_row = 0;
            sums.push(0);
            for texel in row {
                in_row += u32::from(texel[0]);
                sums.push(sums[sums.len() - width] + in_row);
            }
        }
        Self {
            size: mask.dimensions().into(),
            sums,
        }
    }

    /// The drawn share of a rectangle, which is moved to lie within the mask. That is 1 by 1.
    fn around(&self, centre: Vec2, size: Vec2) -> f32 {
        let texels = self.size.as_vec2();
        let count = (size * texels)
            .round()
            .as_uvec2()
            .clamp(UVec2::ONE, self.size);
        let low = (centre * texels - count.as_vec2() / 2.0).round().as_uvec2();
        let low = low.min(self.size - count);
        let high = low + count;
        let sum = |x: u32, y: u32| self.sums[(y * (self.size.x + 1) + x) as usize];
        let within =
            sum(high.x, high.y) + sum(low.x, low.y) - sum(low.x, high.y) - sum(high.x, low.y);
        within as f32 / (count.element_product() * u32::from(u8::MAX)) as f32
    }
}
