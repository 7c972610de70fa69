//! The camera: a position, an orientation and a perspective projection.

use glam::{DMat4, DQuat, DVec2, DVec3, UVec2, dvec4};

use crate::format::views::View;
use crate::geom::{Frustum, Plane, look_rotation};

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub eye: DVec3,
    pub rotation: DQuat,
    /// The tangents of half the horizontal and half the vertical field of view.
    pub slopes: DVec2,
    /// How wide a pixel is at one metre from the eye, in metres.
    pub pixel_width: f64,
    /// Metres to the far plane. There is one only in fog.
    pub range: Option<f64>,
    /// The pixels that the scene is drawn in. Neither side is 0.
    pub resolution: UVec2,
    /// Whether each pixel is sampled at other places than its centre.
    pub is_multisampled: bool,
}

impl Camera {
    /// Metres to the near plane.
    pub const NEAR: f64 = 0.08;
    /// Degrees across a 4:3 picture.
    pub const USUAL_FIELD: f64 = 90.0;

    /// `field` is the angle across a 4:3 picture. A wider picture sees more to the sides.
    pub fn new(view: &View, size: UVec2, field: f64) -> Self {
        let vertical = (field.to_radians() / 2.0).tan() * 3.0 / 4.0;
        let aspect = f64::from(size.x.max(1)) / f64::from(size.y.max(1));
        Self {
            eye: view.eye,
            rotation: look_rotation(view.yaw, view.pitch),
            slopes: DVec2::new(aspect, 1.0) * vertical,
            pixel_width: 2.0 * vertical / f64::from(size.y.max(1)),
            range: None,
            resolution: size.max(UVec2::ONE),
            is_multisampled: false,
        }
    }

    pub fn frustum(&self) -> Frustum {
        let back = self.rotation * DVec3::Z;
        let far = self
            .range
            .map(|range| Plane::through(self.eye - back * range, back));
        Frustum {
            far,
            ..Frustum::new(self.eye, self.rotation, self.slopes)
        }
    }

    /// From the world to clip space, where w is the distance ahead of the eye.
    ///
    /// Depth is reversed: z / w is 1 at the near plane and 0 at the far one, or at infinity. Floats
    /// crowd towards 0 just as distant depths do, so a step is the same share of any distance.
    pub fn world_to_clip(&self) -> DMat4 {
        let depth_offset = self
            .range
            .map_or(0.0, |far| Self::NEAR / (far - Self::NEAR));
        let projection = DMat4::from_cols(
            dvec4(1.0 / self.slopes.x, 0.0, 0.0, 0.0),
            dvec4(0.0, 1.0 / self.slopes.y, 0.0, 0.0),
            dvec4(0.0, 0.0, depth_offset, -1.0),
            dvec4(0.0, 0.0, (1.0 + depth_offset) * Self::NEAR, 0.0),
        );
        projection * DMat4::from_quat(self.rotation.inverse()) * DMat4::from_translation(-self.eye)
    }
}
