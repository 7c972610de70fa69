//! One named animation: keyframes for the place, rotation and scale of joints.

use glam::{DAffine3, DQuat, DVec3, DVec4, Vec4};

#[derive(Clone, Debug)]
pub struct AnimationClip {
    pub name: String,
    /// Seconds. Its first keyframe is at 0.
    pub duration: f32,
    pub channels: Vec<Channel>,
}

#[derive(Clone, Debug)]
pub struct Channel {
    pub joint: u32,
    pub property: Property,
    pub curve: KeyframeCurve,
    /// Seconds, in order. There is at least one.
    pub times: Vec<f32>,
    /// One for each time. A spline has three: the slope before it, the value, and the slope after.
    pub values: Vec<Vec4>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    Translation,
    Rotation,
    Scale,
}

/// How a value goes from one keyframe to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyframeCurve {
    Step,
    Linear,
    CubicSpline,
}

/// Relative to its parent.
#[derive(Clone, Copy, Debug)]
pub struct JointPose {
    pub translation: DVec3,
    pub rotation: DQuat,
    pub scale: DVec3,
}

impl JointPose {
    /// A quaternion of any length, as a rotation.
    pub fn unit_rotation(written: DVec4) -> DQuat {
        DQuat::from_vec4(written.normalize_or(DVec4::W))
    }

    pub fn matrix(&self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    pub fn towards(&self, other: &Self, fraction: f64) -> Self {
        Self {
            translation: self.translation.lerp(other.translation, fraction),
            rotation: self.rotation.lerp(other.rotation, fraction),
            scale: self.scale.lerp(other.scale, fraction),
        }
    }
}

impl AnimationClip {
    /// Changes those of `poses` that it has channels for.
    pub fn apply(&self, seconds: f32, poses: &mut [JointPose]) {
        for channel in &self.channels {
            let (pose, value) = (&mut poses[channel.joint as usize], channel.at(seconds));
            match channel.property {
                Property::Translation => pose.translation = value.truncate(),
                Property::Rotation => pose.rotation = JointPose::unit_rotation(value),
                Property::Scale => pose.scale = value.truncate(),
            }
        }
    }
}

impl Channel {
    /// The first and the last value hold before and after the keyframes.
    fn at(&self, seconds: f32) -> DVec4 {
        let next = self.times.partition_point(|&time| time <= seconds);
        if next == 0 || next == self.times.len() {
            return self.value(next.saturating_sub(1));
        }
        let last = next - 1;
        let gap = f64::from(self.times[next] - self.times[last]);
        let t = f64::from(seconds - self.times[last]) / gap;
        let (from, to) = (self.value(last), self.value(next));
        match self.curve {
            KeyframeCurve::Step => from,
            KeyframeCurve::Linear if self.property == Property::Rotation => {
                let [from, to] = [from, to].map(JointPose::unit_rotation);
                from.slerp(to, t).into()
            }
            KeyframeCurve::Linear => from.lerp(to, t),
            KeyframeCurve::CubicSpline => {
                let leaving = self.values[3 * last + 2].as_dvec4() * gap;
                let arriving = self.values[3 * next].as_dvec4() * gap;
                // Hermite's curve: an eased step, and a bulge for each slope.
                let bulge = (leaving * (1.0 - t) - arriving * t) * t * (1.0 - t);
                from.lerp(to, t * t * (3.0 - 2.0 * t)) + bulge
            }
        }
    }

    fn value(&self, keyframe: usize) -> DVec4 {
        match self.curve {
            KeyframeCurve::CubicSpline => self.values[3 * keyframe + 1].as_dvec4(),
            KeyframeCurve::Step | KeyframeCurve::Linear => self.values[keyframe].as_dvec4(),
        }
    }
}
