//! How a texture lies on a side of a brush.

use glam::{DVec2, DVec3};

use crate::format::mesh::map::space::{self, UNITS_PER_METRE};

/// A projection from our space to texels, which are counted from the image's top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Alignment {
    /// Rightwards and downwards, in texels a metre.
    pub axes: [DVec3; 2],
    pub offset: DVec2,
}

impl Alignment {
    /// The Valve 220 form states its `axes`, in the map's space.
    pub fn valve(axes: [DVec3; 2], offset: DVec2, scale: DVec2) -> Self {
        /// Editors write a scale of 0 for 1.
        const LEAST_SCALE: f64 = 1e-6;
        let scale = scale.map(|scale| {
            if scale.abs() < LEAST_SCALE {
                1.0
            } else {
                scale
            }
        });
        Self {
            axes: [0, 1].map(|i| space::direction(axes[i]) * UNITS_PER_METRE / scale[i]),
            offset,
        }
    }

    /// The standard form projects along the map's axis that is nearest to the side's `normal`.
    pub fn standard(normal: DVec3, offset: DVec2, degrees: f64, scale: DVec2) -> Self {
        /// A side at 45 degrees counts as a floor, or else as facing along x, however it is rounded.
        const TIE: f64 = 1e-6;
        let lean = normal.abs();
        let (right, up) = if lean.z + TIE >= lean.x.max(lean.y) {
            (DVec3::X, DVec3::Y)
        } else if lean.x + TIE >= lean.y {
            (DVec3::Y, DVec3::Z)
        } else {
            (DVec3::X, DVec3::Z)
        };
        let (sin, cos) = libm::sincos(degrees.to_radians());
        let axes = [right * cos + up * sin, right * sin - up * cos];
        Self::valve(axes, offset, scale)
    }

    pub fn texel_at(&self, point: DVec3) -> DVec2 {
        DVec2::from(self.axes.map(|axis| axis.dot(point))) + self.offset
    }
}
