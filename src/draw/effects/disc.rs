//! The soft round shape of a particle, a shadow or a muzzle flash.

use std::f64::consts::TAU;

use glam::{DVec3, Mat4, Vec3, Vec4};

use crate::assets::TextureId;
use crate::draw::draw_list::{Depth, DrawList, DrawState, GpuVertex, Material};

pub struct Disc {
    pub centre: DVec3,
    /// Anticlockwise, as it is seen.
    pub axes: [DVec3; 2],
    /// How far out every other corner is. Less than 1 makes a star.
    pub notch: f64,
    pub core: Vec4,
    pub rim: Vec4,
}

impl Disc {
    pub fn state(to_clip: Mat4) -> DrawState {
        DrawState {
            material: Material::film(TextureId::WHITE),
            depth: Depth::Test,
            to_clip,
            light: Vec3::ONE,
        }
    }

    pub fn draw(&self, to_clip: Mat4, list: &mut DrawList) {
        list.add_triangles(Self::state(to_clip), self.triangles());
    }

    pub fn triangles(&self) -> impl Iterator<Item = GpuVertex> {
        const CORNERS: u32 = 10;
        let vertex = |point: DVec3, color| GpuVertex {
            position: point.as_vec3(),
            color: GpuVertex::pack(color),
            ..GpuVertex::default()
        };
        let corner = move |number: u32| {
            let (sine, cosine) = (TAU * f64::from(number % CORNERS) / f64::from(CORNERS)).sin_cos();
            let reach = if number.is_multiple_of(2) {
                1.0
            } else {
                self.notch
            };
            vertex(
                self.centre + (self.axes[0] * cosine + self.axes[1] * sine) * reach,
                self.rim,
            )
        };
        let slice = move |number| {
            [
                vertex(self.centre, self.core),
                corner(number),
                corner(number + 1),
            ]
        };
        (0..CORNERS).flat_map(slice)
    }
}
