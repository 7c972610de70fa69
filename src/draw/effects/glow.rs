//! Shapes that give their own light, each made of soft discs.

use glam::{DVec3, Vec3, Vec4};

use super::disc::Disc;
use crate::format::kinds::Color;
use crate::game::TICK;

/// Metres. A line is cut into links of about this length, and into no more than this many.
const LINK: f64 = 1.2;
const MOST_LINKS: f64 = 80.0;

#[derive(Clone, Copy)]
pub struct Glow {
    pub shape: Shape,
    pub at: DVec3,
    /// Metres a second, for drawing it between two ticks.
    pub velocity: DVec3,
    /// Metres.
    pub radius: f64,
    pub paint: Paint,
}

#[derive(Clone, Copy)]
pub enum Shape {
    /// It shows only from the side that `normal` points to.
    Flat { normal: DVec3 },
    /// It turns to face the eye.
    Ball,
    /// It reaches this far each way from its middle, and turns about that axis to face the eye.
    Link { half: DVec3 },
}

#[derive(Clone, Copy)]
pub struct Paint {
    core: Vec4,
    rim: Vec4,
}

impl Paint {
    /// `whiteness` is that of the core, and the other two are opacities. All are from 0 to 1.
    pub fn new(color: Color, whiteness: f64, core: f64, rim: f64) -> Self {
        let color = Vec3::from(color);
        Self {
            core: color.lerp(Vec3::ONE, whiteness as f32).extend(core as f32),
            rim: color.extend(rim as f32),
        }
    }
}

impl Glow {
    pub fn new(shape: Shape, at: DVec3, radius: f64, paint: Paint) -> Self {
        Self {
            shape,
            at,
            velocity: DVec3::ZERO,
            radius,
            paint,
        }
    }

    /// Links that overlap by half, so that together they are of an even width.
    pub fn line(from: DVec3, to: DVec3, radius: f64, paint: Paint) -> impl Iterator<Item = Self> {
        let count = (from.distance(to) / LINK).ceil().clamp(2.0, MOST_LINKS);
        let half = (to - from) / count;
        (1..count as u32).map(move |number| {
            let at = from + half * f64::from(number);
            Self::new(Shape::Link { half }, at, radius, paint)
        })
    }

    pub fn disc(&self, eye: DVec3, fraction: f64) -> Disc {
        /// The least radius of a link for each metre from the eye, so that a far line still shows.
        const THINNEST: f64 = 0.003;
        let centre = self.at - self.velocity * TICK * (1.0 - fraction);
        let to_eye = (eye - centre).normalize_or(DVec3::Y);
        let facing = |normal: DVec3| <[_; 2]>::from(normal.any_orthonormal_pair());
        let axes = match self.shape {
            Shape::Flat { normal } => facing(normal).map(|axis| axis * self.radius),
            Shape::Ball => facing(to_eye).map(|axis| axis * self.radius),
            Shape::Link { half } => {
                let radius = self.radius.max(THINNEST * eye.distance(centre));
                [half, to_eye.cross(half).normalize_or_zero() * radius]
            }
        };
        Disc {
            centre,
            axes,
            notch: 1.0,
            core: self.paint.core,
            rim: self.paint.rim,
        }
    }
}
