//! Where a mover is at each moment of its travel.

use glam::{DQuat, DVec3};

use crate::geom::{Bounds, Pose};

/// All vectors are in the world. What "progress" measures differs between the variants.
#[derive(Clone, Debug)]
pub enum Motion {
    /// From rest, at progress 0, to the far end at 1.
    Slide(DVec3),
    /// The whole turn is done at progress 1.
    Turn(Rotation),
    /// Progress is the seconds for which it has run. `spin` is the turn in one of them.
    Circuit { stops: Vec<Stop>, spin: Rotation },
}

#[derive(Clone, Copy, Debug)]
pub struct Rotation {
    pub pivot: DVec3,
    /// Of unit length.
    pub axis: DVec3,
    pub degrees: f64,
}

/// A point of a circuit. The first and the last are both the start.
#[derive(Clone, Copy, Debug)]
pub struct Stop {
    offset: DVec3,
    /// Seconds into the round.
    arrives: f64,
    leaves: f64,
}

impl Rotation {
    fn applied(&self, pose: &Pose, times: f64) -> Pose {
        let turn = DQuat::from_axis_angle(self.axis, (self.degrees * times % 360.0).to_radians());
        Pose {
            at: self.pivot + turn * (pose.at - self.pivot),
            rotation: turn * pose.rotation,
            ..*pose
        }
    }

    /// Metres from the axis to the furthest corner of a box in `pose`.
    pub fn radius(&self, extent: &Bounds, pose: &Pose) -> f64 {
        let offsets = extent
            .corners()
            .map(|corner| pose.to_world(corner) - self.pivot);
        let radii = offsets.map(|offset| offset.reject_from_normalized(self.axis).length());
        radii.into_iter().fold(0.0, f64::max)
    }

    /// Round all that a box passes through as it turns by `degrees`.
    fn swept(&self, extent: &Bounds, pose: &Pose, degrees: f64) -> Bounds {
        const STEPS: u32 = 72;
        let step = Self {
            degrees: degrees.clamp(-360.0, 360.0) / f64::from(STEPS),
            ..*self
        };
        let poses = (0..=STEPS).map(|count| step.applied(pose, count.into()));
        // Between two steps, a corner's arc bulges this far beyond its chord.
        let bulge = self.radius(extent, pose) * (1.0 - libm::cos(step.degrees.to_radians() / 2.0));
        Bounds::of_boxes(poses.map(|pose| pose.world_bounds(extent))).grown(DVec3::splat(bulge))
    }
}

impl Motion {
    /// `speed` is in metres a second, and `wait` in seconds.
    pub fn circuit(path: &[DVec3], speed: f64, wait: f64, spin: Rotation) -> Self {
        let mut last = Stop {
            offset: DVec3::ZERO,
            arrives: 0.0,
            leaves: 0.0,
        };
        let mut stops = vec![last];
        for &offset in path.iter().chain(path.first().map(|_| &DVec3::ZERO)) {
            let arrives = last.leaves + last.offset.distance(offset) / speed;
            last = Stop {
                offset,
                arrives,
                leaves: arrives + wait.max(0.0),
            };
            stops.push(last);
        }
        Self::Circuit { stops, spin }
    }

    /// Seconds for one round of a circuit that has a path.
    pub fn period(&self) -> Option<f64> {
        let Self::Circuit { stops, .. } = self else {
            return None;
        };
        Some(stops.last()?.leaves).filter(|&seconds| seconds > 0.0)
    }

    pub fn pose_at(&self, rest: &Pose, progress: f64) -> Pose {
        match self {
            Self::Slide(slide) => rest.moved(slide * progress),
            Self::Turn(_) | Self::Circuit { .. } if progress == 0.0 => *rest,
            Self::Turn(turn) => turn.applied(rest, progress),
            Self::Circuit { stops, spin } => {
                let offset = self
                    .period()
                    .map(|period| offset_at(stops, progress % period));
                spin.applied(rest, progress)
                    .moved(offset.unwrap_or_default())
            }
        }
    }

    /// Round everywhere that a box with the model-space `extent` can be.
    pub fn travel(&self, extent: &Bounds, rest: &Pose) -> Bounds {
        let at_rest = rest.world_bounds(extent);
        match self {
            Self::Slide(slide) => at_rest.union(&at_rest.moved(*slide)),
            Self::Turn(turn) => turn.swept(extent, rest, turn.degrees),
            Self::Circuit { stops, spin } => {
                let degrees = if spin.degrees == 0.0 { 0.0 } else { 360.0 };
                let in_place = spin.swept(extent, rest, degrees);
                Bounds::of_boxes(stops.iter().map(|stop| in_place.moved(stop.offset)))
            }
        }
    }
}

fn offset_at(stops: &[Stop], seconds: f64) -> DVec3 {
    let reached = stops.partition_point(|stop| stop.arrives <= seconds);
    match stops[reached.saturating_sub(1)..] {
        [from, to, ..] if seconds > from.leaves => {
            let share = (seconds - from.leaves) / (to.arrives - from.leaves);
            from.offset.lerp(to.offset, share)
        }
        [here, ..] => here.offset,
        [] => DVec3::ZERO,
    }
}
