//! All that is solid at one moment: the level's polygons, and its fixtures where they now stand.

use glam::DVec3;

use super::Level;
use crate::bsp::{Cylinder, Hit, SurfaceFlags, Sweep, Tree};
use crate::geom::{Bounds, Pose};

#[derive(Clone, Copy)]
pub struct CollisionWorld<'a> {
    pub level: &'a Level,
    /// How far along its travel each fixture is, from 0 to 1, or `None` if it is not there.
    pub openness: &'a dyn Fn(usize) -> Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// How much of the path is free, from 0 to 1.
    pub fraction: f64,
    pub normal: DVec3,
    /// `None` for the level itself.
    pub fixture: Option<usize>,
    /// The path came at a one-sided polygon from behind.
    pub from_behind: bool,
}

impl Contact {
    fn new(hit: Hit, tree: &Tree, fixture: Option<usize>) -> Self {
        let polygon = tree.polygon(hit.polygon);
        let from_behind = !polygon.flags.has(SurfaceFlags::TWO_SIDED)
            && polygon.plane.normal.dot(hit.normal) < 0.0;
        Self {
            fraction: hit.fraction,
            normal: hit.normal,
            fixture,
            from_behind,
        }
    }
}

impl<'a> CollisionWorld<'a> {
    /// The level as it is before the first tick.
    pub fn at_rest(level: &'a Level) -> Self {
        Self {
            level,
            openness: &|_| Some(0.0),
        }
    }

    /// The first solid thing in the way.
    pub fn trace(&self, sweep: &Sweep) -> Option<Contact> {
        let tree = self.level.tree();
        let mut first = tree
            .trace(sweep, SurfaceFlags::SOLID)
            .map(|hit| Contact::new(hit, tree, None));
        let reach = Sweep {
            to: sweep.at(first.map_or(1.0, |contact| contact.fraction)),
            ..*sweep
        };
        self.solids_meeting(&reach.bounds(), |index, solid, pose| {
            if let Some(hit) = solid.trace(&sweep.in_model(&pose), SurfaceFlags::SOLID)
                && first.is_none_or(|contact| hit.fraction < contact.fraction)
            {
                first = Some(Contact {
                    normal: pose.rotation * hit.normal,
                    ..Contact::new(hit, solid, Some(index))
                });
            }
        });
        first
    }

    pub fn is_clear(&self, sweep: &Sweep) -> bool {
        self.trace(sweep).is_none()
    }

    /// Whether a body at rest is sunk into anything solid.
    pub fn overlaps(&self, centre: DVec3, body: Cylinder) -> bool {
        let rest = Sweep {
            from: centre,
            to: centre,
            body,
        };
        let mut found = self.level.tree().overlaps(centre, body);
        self.solids_meeting(&rest.bounds(), |_, solid, pose| {
            let rest = rest.in_model(&pose);
            found = found || solid.overlaps(rest.from, rest.body);
        });
        found
    }

    fn solids_meeting(&self, region: &Bounds, mut visit: impl FnMut(usize, &Tree, Pose)) {
        let level = self.level;
        level.object_index.visit(
            level.tree(),
            |bounds| bounds.meets(region),
            |index| {
                let fixture = &level.fixtures[index];
                if let (Some(solid), Some(openness)) = (fixture.solid, (self.openness)(index)) {
                    let offset = fixture.offset(openness);
                    if fixture.bounds.moved(offset).meets(region) {
                        visit(
                            index,
                            &level.catalog[solid].tree,
                            fixture.pose.moved(offset),
                        );
                    }
                }
            },
        );
    }
}
