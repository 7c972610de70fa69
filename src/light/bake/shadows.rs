//! The shadows of what is not a wall: cut-outs, and props.

use glam::DVec3;

use crate::geom::Bounds;
use crate::light::rays::{Occluder, Occluders};
use crate::light::rig::ShadowCaster;

pub struct Shadows<'a> {
    casters: &'a [ShadowCaster],
    occluders: Occluders,
    /// Metres. The holes of a cut-out are averaged over this width.
    blur: f64,
}

impl<'a> Shadows<'a> {
    /// `None` if there are no `casters`.
    pub fn new(level: &Bounds, casters: &'a [ShadowCaster], blur: f64) -> Option<Self> {
        let all = (0..).zip(casters).map(|(id, caster)| Occluder {
            corners: &caster.corners,
            plane: caster.plane,
            flags: Default::default(),
            id,
        });
        (!casters.is_empty()).then(|| Self {
            casters,
            occluders: Occluders::new(level, all),
            blur,
        })
    }

    /// The share of light that gets through `reach` metres from `from`, along the unit vector `way`.
    pub fn transmission(&self, from: DVec3, way: DVec3, reach: f64) -> f32 {
        self.occluders.transmission(from, way, reach, |id, point| {
            let caster = &self.casters[id as usize];
            let cut_out = caster.cut_out.as_ref();
            cut_out.map_or(0.0, |holes| {
                1.0 - holes.cover_at(&caster.corners, point, self.blur)
            })
        })
    }
}
