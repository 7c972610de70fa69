//! A lamp, and the light that it gives where nothing is in the way.

use glam::{DVec3, Vec3};
use serde::Serialize;

use crate::format::placements::Falloff;
use crate::geom::Bounds;

/// Metres. A lamp is a ball of this radius, which softens its shadows and bounds its brightness.
pub const LAMP_RADIUS: f64 = 0.25;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Lamp {
    pub at: DVec3,
    /// A negative one darkens.
    pub color: Vec3,
    /// Metres at which it has faded to nothing.
    pub range: f64,
    pub falloff: Falloff,
    /// Metres. The unit of distance of the inverse falloffs.
    pub radius: f64,
    /// The normal of an emissive surface's lamp. `None` is a point light that shines all round.
    pub facing: Option<DVec3>,
    /// Only a spot light has one.
    pub cone: Option<Cone>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Cone {
    /// A unit vector, the way that the light goes.
    pub axis: DVec3,
    /// Radians from the axis to where the light has faded to nothing.
    pub half_angle: f64,
    /// The outer share of the angle, over which the light fades.
    pub penumbra: f64,
}

impl Lamp {
    /// One that shines all round, with the smooth falloff.
    pub fn new(at: DVec3, color: Vec3, range: f64) -> Self {
        Self {
            at,
            color,
            range,
            falloff: Falloff::Smooth,
            radius: 1.0,
            facing: None,
            cone: None,
        }
    }

    /// Metres. A falloff that never reaches nothing is ended where the light no longer shows.
    pub fn usual_range(color: Vec3, falloff: Falloff, radius: f64) -> f64 {
        const SHORTEST: f64 = 8.0;
        const LONGEST: f64 = 1000.0;
        const FAINTEST: f64 = 0.02;
        let excess = f64::from(color.abs().max_element()) / FAINTEST;
        let range = match falloff {
            Falloff::Smooth | Falloff::Linear => SHORTEST,
            Falloff::Inverse => radius * excess,
            Falloff::InverseSquare | Falloff::SoftInverseSquare => radius * excess.sqrt(),
            Falloff::None => LONGEST,
        };
        range.clamp(SHORTEST, LONGEST)
    }

    /// The box round all that it can light.
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.at, DVec3::splat(self.range))
    }

    pub fn reaches(&self, bounds: &Bounds) -> bool {
        bounds.nearest(self.at).distance_squared(self.at) < self.range * self.range
    }

    /// The lamp's light on a surface at `point`, ignoring shadows.
    pub fn light_on(&self, point: DVec3, normal: DVec3) -> Vec3 {
        let (direction, distance) = (self.at - point).normalize_and_length();
        let cosine = normal.dot(direction);
        if distance >= self.range || cosine <= 0.0 {
            return Vec3::ZERO;
        }
        let beam = self
            .facing
            .map_or(1.0, |facing| wrapped(-facing.dot(direction)));
        let spot = self.cone.map_or(1.0, |cone| cone.share(-direction));
        self.color * (self.fade(distance) * beam * spot * wrapped(cosine)) as f32
    }

    /// The share of its colour that is left at a `distance` within its range.
    fn fade(&self, distance: f64) -> f64 {
        /// Makes a smooth lamp give its colour at a third of its range.
        const GAIN: f64 = 2.25;
        let of_range = distance / self.range;
        let radii = || distance.max(LAMP_RADIUS) / self.radius;
        // It is near 1 for most of the range, and takes an endless falloff to nothing at the end.
        let window = 1.0 - of_range.powi(4);
        match self.falloff {
            Falloff::Smooth => GAIN * (1.0 - of_range).powi(2),
            Falloff::Linear => 1.0 - of_range,
            // A glowing disc is no brighter than its colour, however near.
            Falloff::Inverse if self.facing.is_some() => window / (1.0 + radii().powi(2)).sqrt(),
            Falloff::Inverse => window / radii(),
            Falloff::InverseSquare => window / radii().powi(2),
            Falloff::SoftInverseSquare => window / (1.0 + radii()).powi(2),
            Falloff::None => window,
        }
    }
}

impl Cone {
    /// The share of the lamp's light that leaves along the unit vector `way`.
    fn share(&self, way: DVec3) -> f64 {
        let angle = self.axis.dot(way).clamp(-1.0, 1.0).acos();
        let from_edge = 1.0 - angle / self.half_angle;
        let inside = (from_edge / self.penumbra.max(f64::EPSILON)).clamp(0.0, 1.0);
        inside * inside * (3.0 - 2.0 * inside)
    }
}

/// Lambert's cosine term, softened. Light is multiplied with gamma-encoded colours, where the plain
/// cosine would leave slanting light far too dim.
pub fn wrapped(cosine: f64) -> f64 {
    cosine.max(0.0).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_falloff_gives_its_share_at_twice_the_radius_and_nothing_at_the_range() {
        let cases = [
            (Falloff::Smooth, 2.25 * 0.96 * 0.96),
            (Falloff::Linear, 0.96),
            (Falloff::Inverse, 0.5),
            (Falloff::InverseSquare, 0.25),
            (Falloff::SoftInverseSquare, 1.0 / 9.0),
            (Falloff::None, 1.0),
        ];
        for (falloff, expected) in cases {
            let lamp = Lamp {
                falloff,
                radius: 2.0,
                ..Lamp::new(DVec3::ZERO, Vec3::ONE, 100.0)
            };
            let light = |depth: f64| lamp.light_on(DVec3::NEG_Y * depth, DVec3::Y).x;
            assert!((light(4.0) - expected).abs() < 1e-4, "{falloff:?}");
            assert!(light(99.9) < 0.005, "{falloff:?}");
        }
    }
}
