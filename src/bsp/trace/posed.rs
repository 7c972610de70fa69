//! Traces against a model's tree, wherever the model stands.
//!
//! The sweep is taken into the model's space, so the tree never has to be rebuilt. That fails for
//! a body and a tilted model, in whose space the cylinder is not upright. Then the polygons are
//! brought out into the world instead, which is slower.

use glam::DVec3;

use super::{Cylinder, Hit, Sweep, contact, cylinder};
use crate::bsp::polygon::{Polygon, SurfaceFlags};
use crate::bsp::tree::Tree;
use crate::geom::{Bounds, Pose};

impl Tree {
    /// As [`Self::trace`], for a sweep in the world. The hit's normal is in the world too.
    pub fn trace_posed(&self, pose: &Pose, sweep: &Sweep, flags: SurfaceFlags) -> Option<Hit> {
        if pose.is_upright() || sweep.body == Cylinder::POINT {
            let hit = self.trace(&sweep.in_model(pose), flags)?;
            let normal = pose.rotation * hit.normal;
            return Some(Hit { normal, ..hit });
        }
        let hits = self
            .posed(pose, sweep.bounds(), flags)
            .filter_map(|(polygon, posed)| {
                let (fraction, normal) = contact(&posed, sweep)?;
                Some(Hit {
                    fraction,
                    normal,
                    polygon,
                })
            });
        hits.min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    }

    /// As [`Self::overlaps`], for a body in the world.
    pub fn overlaps_posed(&self, pose: &Pose, centre: DVec3, body: Cylinder) -> bool {
        let rest = Sweep::at_rest(centre, body);
        if pose.is_upright() {
            let rest = rest.in_model(pose);
            return self.overlaps(rest.from, rest.body);
        }
        self.posed(pose, rest.bounds(), SurfaceFlags::SOLID)
            .any(|(_, posed)| cylinder::overlaps(&posed, centre, body))
    }

    /// The polygons with any of `flags` that reach into `region`, in the world.
    fn posed(
        &self,
        pose: &Pose,
        region: Bounds,
        flags: SurfaceFlags,
    ) -> impl Iterator<Item = (u32, Polygon)> {
        let is_wanted = move |(_, polygon): &(u32, &Polygon)| {
            polygon.flags.has(flags) && pose.world_bounds(&polygon.bounds).meets(&region)
        };
        let wanted = (0..).zip(&self.polygons).filter(is_wanted);
        wanted.map(|(index, polygon)| (index, polygon.posed(pose)))
    }
}
