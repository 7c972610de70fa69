//! Where a mover is at each moment of its travel.

use glam::{DQuat, DVec3};

use crate::geom::{Bounds, Pose};

/// All vectors are in the world. What "progress" measures differs between the variants.
#[derive(Clone, Debug)]
pub enum Motion {
    /// From rest, at progress 0, to the far end at 1.
    Slide(DVec3),
    /// From the first stop, at progress 0, to the last at 1.
    Path(Vec<Stop>),
    /// The whole turn is done at progress 1.
    Turn(Rotation),
    /// Progress is the seconds for which it has run. `spin` is the turn in one of them. After the
    /// last stop, it goes on as it did `loops_from` seconds after setting out.
    Circuit {
        stops: Vec<Stop>,
        loops_from: f64,
        spin: Rotation,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Rotation {
    pub pivot: DVec3,
    /// Of unit length.
    pub axis: DVec3,
    pub degrees: f64,
}

/// A point of a path or a circuit.
#[derive(Clone, Copy, Debug)]
pub struct Stop {
    offset: DVec3,
    /// Seconds from setting out.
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

impl Stop {
    fn start(offset: DVec3) -> Self {
        Self {
            offset,
            arrives: 0.0,
            leaves: 0.0,
        }
    }

    /// `speed` is in metres a second, and `wait` in seconds.
    fn then(self, offset: DVec3, speed: f64, wait: f64) -> Self {
        let arrives = self.leaves + self.offset.distance(offset) / speed;
        Self {
            offset,
            arrives,
            leaves: arrives + wait.max(0.0),
        }
    }
}

impl Motion {
    /// At a steady speed through `offsets`. Also gives its length in metres.
    pub fn path(offsets: &[DVec3]) -> (Self, f64) {
        let mut stops: Vec<Stop> = Vec::new();
        for &offset in offsets {
            let next = stops.last().map(|last| last.then(offset, 1.0, 0.0));
            stops.push(next.unwrap_or(Stop::start(offset)));
        }
        let metres = duration(&stops);
        (Self::Path(stops), metres)
    }

    /// `points` are offsets, each with the seconds to wait there, and the first is the start. From
    /// the last it goes back to the one at `returns_to`, which has to be an index of theirs.
    pub fn circuit(points: &[(DVec3, f64)], returns_to: usize, speed: f64, spin: Rotation) -> Self {
        let way_back = (returns_to + 1 < points.len()).then(|| &points[returns_to]);
        let mut last = Stop::start(DVec3::ZERO);
        let mut stops = vec![last];
        for &(offset, wait) in points[1..].iter().chain(way_back) {
            last = last.then(offset, speed, wait);
            stops.push(last);
        }
        Self::Circuit {
            loops_from: stops[returns_to].leaves,
            stops,
            spin,
        }
    }

    /// The progress at which it has been through all of its path.
    pub fn whole_progress(&self) -> f64 {
        match self {
            Self::Circuit { stops, .. } if duration(stops) > 0.0 => duration(stops),
            _ => 1.0,
        }
    }

    /// How many rounds of a circuit have ended, if it has a path. One that stops has only one.
    pub fn rounds_at(&self, progress: f64) -> Option<f64> {
        let Self::Circuit {
            stops, loops_from, ..
        } = self
        else {
            return None;
        };
        let end = Some(duration(stops)).filter(|&seconds| seconds > 0.0)?;
        Some(match end - loops_from {
            _ if progress < end => 0.0,
            0.0 => 1.0,
            period => ((progress - loops_from) / period).floor(),
        })
    }

    pub fn pose_at(&self, rest: &Pose, progress: f64) -> Pose {
        match self {
            Self::Slide(slide) => rest.moved(slide * progress),
            Self::Path(stops) => rest.moved(offset_at(stops, progress * duration(stops))),
            Self::Turn(_) | Self::Circuit { .. } if progress == 0.0 => *rest,
            Self::Turn(turn) => turn.applied(rest, progress),
            Self::Circuit {
                stops,
                loops_from,
                spin,
            } => {
                let period = duration(stops) - loops_from;
                let seconds = match period > 0.0 && progress > *loops_from {
                    true => loops_from + (progress - loops_from) % period,
                    false => progress,
                };
                spin.applied(rest, progress)
                    .moved(offset_at(stops, seconds))
            }
        }
    }

    /// Round everywhere that a box with the model-space `extent` can be.
    pub fn travel(&self, extent: &Bounds, rest: &Pose) -> Bounds {
        let at_rest = rest.world_bounds(extent);
        match self {
            Self::Slide(slide) => at_rest.union(&at_rest.moved(*slide)),
            Self::Path(stops) => {
                Bounds::of_boxes(stops.iter().map(|stop| at_rest.moved(stop.offset)))
            }
            Self::Turn(turn) => turn.swept(extent, rest, turn.degrees),
            Self::Circuit { stops, spin, .. } => {
                let degrees = if spin.degrees == 0.0 { 0.0 } else { 360.0 };
                let in_place = spin.swept(extent, rest, degrees);
                Bounds::of_boxes(stops.iter().map(|stop| in_place.moved(stop.offset)))
            }
        }
    }
}

fn duration(stops: &[Stop]) -> f64 {
    stops.last().map_or(0.0, |last| last.leaves)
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
