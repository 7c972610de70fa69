//! Which of a model's clips plays, how far it has got, and the fade from those before it.

use glam::FloatExt;

use super::skinning::ClipBlend;
use crate::assets::ChosenClips;
use crate::format::animations::Behaviour;
use crate::format::mesh::rig::ClipSample;
use crate::game::TICK;
use crate::geom::Bounds;

/// Seconds to fade into a loop, and into what plays once, whose start should be sharp.
const SLOW_FADE: f64 = 0.2;
const QUICK_FADE: f64 = 0.06;

#[derive(Clone, Copy)]
pub struct Playback {
    clips: ChosenClips,
    /// The first plays, and the rest fade out. Their weights add up to 1.
    layers: [Layer; 3],
}

/// Its pairs are at the previous tick and at the latest.
#[derive(Clone, Copy, Default)]
struct Layer {
    behaviour: Behaviour,
    seconds: [f64; 2],
    weight: [f64; 2],
}

impl Playback {
    /// As if it had been idle for `seconds`.
    pub fn idle(clips: ChosenClips, seconds: f64) -> Self {
        let mut layers = [Layer::default(); 3];
        (layers[0].seconds, layers[0].weight) = ([seconds; 2], [1.0; 2]);
        Self { clips, layers }
    }

    /// Round the model in any of its clips, in its own space.
    pub fn bounds(&self) -> &Bounds {
        &self.clips.bounds
    }

    pub fn has(&self, behaviour: Behaviour) -> bool {
        self.clips.get(behaviour).is_some()
    }

    /// Whether it is in the middle of a clip that plays once.
    pub fn is_busy(&self) -> bool {
        let Layer {
            behaviour, seconds, ..
        } = self.layers[0];
        let clip = self.clips.get(behaviour);
        !behaviour.loops() && clip.is_some_and(|clip| seconds[1] < clip.duration)
    }

    /// Plays a clip from its beginning, if there is one for `behaviour`.
    pub fn start(&mut self, behaviour: Behaviour) {
        if self.has(behaviour) {
            self.push(behaviour);
        }
    }

    /// Changes to `behaviour` unless that is what plays. Idling stands in for one with no clip.
    pub fn keep_to(&mut self, behaviour: Behaviour) {
        let behaviour = if self.has(behaviour) {
            behaviour
        } else {
            Behaviour::Idle
        };
        if behaviour != self.layers[0].behaviour {
            self.push(behaviour);
        }
    }

    /// The faintest layer makes room, and the strongest takes its weight.
    fn push(&mut self, behaviour: Behaviour) {
        self.layers
            .sort_by(|a, b| a.weight[1].total_cmp(&b.weight[1]));
        let [faintest, .., strongest] = &mut self.layers;
        strongest.weight[1] += faintest.weight[1];
        *faintest = Layer {
            behaviour,
            ..Layer::default()
        };
    }

    /// `pace` is the share of its own speed at which a walk plays.
    pub fn tick(&mut self, pace: f64) {
        let Layer {
            behaviour, weight, ..
        } = self.layers[0];
        let fade = if behaviour.loops() {
            SLOW_FADE
        } else {
            QUICK_FADE
        };
        let faded = 1.0 - weight[1];
        let left = (faded - TICK / fade).max(0.0);
        for layer in &mut self.layers {
            let rate = if layer.behaviour == Behaviour::Walk {
                pace
            } else {
                1.0
            };
            layer.seconds = [layer.seconds[1], layer.seconds[1] + rate * TICK];
            layer.weight = [
                layer.weight[1],
                layer.weight[1] * left / faded.max(f64::EPSILON),
            ];
        }
        self.layers[0].weight[1] = 1.0 - left;
    }

    /// At `fraction` of the way from the previous tick to the latest.
    pub fn blend(&self, fraction: f64) -> ClipBlend {
        self.layers.map(
            |Layer {
                 behaviour,
                 seconds,
                 weight,
             }| {
                let (clip, seconds) = (
                    self.clips.get(behaviour),
                    seconds[0].lerp(seconds[1], fraction),
                );
                let period = clip.filter(|clip| behaviour.loops() && clip.duration > 0.0);
                ClipSample {
                    clip: clip.map(|clip| clip.index),
                    seconds: period.map_or(seconds, |clip| seconds % clip.duration) as f32,
                    weight: weight[0].lerp(weight[1], fraction) as f32,
                }
            },
        )
    }
}
