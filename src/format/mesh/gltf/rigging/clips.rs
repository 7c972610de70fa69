//! Animations, as the clips of a rig.

use glam::DVec4;
use gltf::Animation;
use gltf::animation::{self, Interpolation, Sampler};
use gltf::json::validation::Checked;

use crate::diag::Diagnostic;
use crate::format::mesh::gltf::source::{Accessor, Source};
use crate::format::mesh::is_in_range;
use crate::format::mesh::rig::{AnimationClip, Channel, KeyframeCurve, Property};
use crate::limits;

/// `joints` has, for each of the file's nodes that is in the scene, its joint.
pub fn read_clips(
    source: &Source,
    joints: &[Option<u32>],
) -> Result<Vec<AnimationClip>, Diagnostic> {
    let (mut clips, mut keyframes) = (Vec::new(), 0);
    for animation in source.document.animations() {
        let mut channels = Vec::new();
        for (joint, property, sampler) in targets(source, &animation, joints)? {
            keyframes += sampler.input().count().min(limits::KEYFRAMES + 1);
            if keyframes > limits::KEYFRAMES {
                let cause = format!("there are over {} keyframes, the limit", limits::KEYFRAMES);
                return Err(source.problem("animations", animation.index(), cause));
            }
            channels.push(read_channel(source, &sampler, joint, property)?);
        }
        if !channels.is_empty() {
            let name = animation
                .name()
                .map_or(animation.index().to_string(), str::to_owned);
            clips.push(clip(name, channels));
        }
    }
    Ok(clips)
}

/// The crate does not validate a channel's target, so that is taken from the JSON.
fn targets<'a>(
    source: &Source,
    animation: &Animation<'a>,
    joints: &[Option<u32>],
) -> Result<Vec<(u32, Property, Sampler<'a>)>, Diagnostic> {
    let written = &source.document.as_json().animations[animation.index()];
    let mut targets = Vec::new();
    for (channel, written) in animation.channels().zip(&written.channels) {
        let Some(joint) = joints.get(written.target.node.value()) else {
            let cause = "it moves a node that does not exist";
            return Err(source.problem("animations", animation.index(), cause));
        };
        let property = match written.target.path {
            Checked::Valid(animation::Property::Translation) => Property::Translation,
            Checked::Valid(animation::Property::Rotation) => Property::Rotation,
            Checked::Valid(animation::Property::Scale) => Property::Scale,
            // Morph targets and extensions have had their warnings.
            _ => continue,
        };
        targets.extend(joint.map(|joint| (joint, property, channel.sampler())));
    }
    Ok(targets)
}

fn read_channel(
    source: &Source,
    sampler: &Sampler,
    joint: u32,
    property: Property,
) -> Result<Channel, Diagnostic> {
    let (curve, values_per_time) = match sampler.interpolation() {
        Interpolation::Step => (KeyframeCurve::Step, 1),
        Interpolation::Linear => (KeyframeCurve::Linear, 1),
        Interpolation::CubicSpline => (KeyframeCurve::CubicSpline, 3),
    };
    let input = Accessor::open(source, &sampler.input(), 1..=1)?;
    let times = Vec::from_iter((0..input.count).map(|index| input.get::<1>(index)[0] as f32));
    let is_time = |time: &f32| f64::from(time.abs()) <= limits::MAGNITUDE;
    if times.is_empty() || !times.is_sorted() || !times.iter().all(is_time) {
        let cause = "an animation needs one or more times, finite and in order";
        return Err(source.problem("accessors", sampler.input().index(), cause));
    }

    let problem = |cause| Err(source.problem("accessors", sampler.output().index(), cause));
    let components = if property == Property::Rotation { 4 } else { 3 };
    let output = Accessor::open(source, &sampler.output(), components..=components)?;
    if output.count != times.len() * values_per_time {
        return problem("its count does not match that of its animation's times");
    }
    let values = (0..output.count).map(|index| DVec4::from(output.get(index)));
    if !values
        .clone()
        .all(|value| is_in_range(value.truncate()) && value.w.is_finite())
    {
        return problem("a keyframe is not finite, or is past the limit for a number");
    }
    Ok(Channel {
        joint,
        property,
        curve,
        times,
        values: values.map(|value| value.as_vec4()).collect(),
    })
}

/// Blender counts frames from 1, and a loop would pause for the missing one.
fn clip(name: String, mut channels: Vec<Channel>) -> AnimationClip {
    let firsts = channels.iter().map(|channel| channel.times[0]);
    let start = firsts.fold(f32::INFINITY, f32::min);
    let mut duration = 0.0;
    for time in channels.iter_mut().flat_map(|channel| &mut channel.times) {
        *time -= start;
        duration = time.max(duration);
    }
    AnimationClip {
        name,
        duration,
        channels,
    }
}
