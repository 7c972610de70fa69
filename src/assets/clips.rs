//! The animations that a kind's file chooses from its model.

use glam::DVec3;
use strum::EnumCount;

use super::model::Model;
use crate::format::animations::Behaviour;
use crate::geom::Bounds;
use crate::limits;

#[derive(Clone, Copy, Debug)]
pub struct ChosenClips {
    clips: [Option<ChosenClip>; Behaviour::COUNT],
    /// Round the model in all of them, in its own space.
    pub bounds: Bounds,
}

#[derive(Clone, Copy, Debug)]
pub struct ChosenClip {
    /// Its place among the clips of the model's rig.
    pub index: u32,
    /// Seconds.
    pub duration: f64,
}

impl ChosenClips {
    /// `chosen` has indices among the model's clips. `None` if there are none.
    pub fn new(model: &Model, chosen: &[(Behaviour, usize)]) -> Option<Self> {
        /// The share of its size by which the box is grown, for poses between two samples or clips.
        const MARGIN: f64 = 0.1;
        const FURTHEST: DVec3 = DVec3::splat(limits::MAGNITUDE);
        let rig = model.rig.as_ref().filter(|_| !chosen.is_empty())?;
        let (mut clips, mut bounds) = ([None; Behaviour::COUNT], model.bounds());
        for &(behaviour, index) in chosen {
            let (index, duration) = (index as u32, rig.clips[index].duration.into());
            clips[behaviour as usize] = Some(ChosenClip { index, duration });
            bounds = bounds.union(&rig.bounds_of(index));
        }
        // Scales multiply down a chain of joints, and can pass any limit.
        let bounds = Bounds {
            min: bounds.min.max(-FURTHEST),
            max: bounds.max.min(FURTHEST),
        };
        Some(Self {
            clips,
            bounds: bounds.grown(DVec3::splat(MARGIN * bounds.size().max_element())),
        })
    }

    pub fn get(&self, behaviour: Behaviour) -> Option<ChosenClip> {
        self.clips[behaviour as usize]
    }
}
