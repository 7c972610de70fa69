//! A model's animations, and the joints and weights by which they move its vertices.
//!
//! An object that moves as a whole is a skin with one bone, so there is only one mechanism.

mod clip;
mod transform;

use glam::{DAffine3, DVec3};

use crate::geom::{Bounds, ShadingNormal};

pub use clip::{AnimationClip, Channel, JointPose, KeyframeCurve, Property};
pub use transform::Transform;

#[derive(Clone, Debug, Default)]
pub struct Rig {
    /// Parents come before their children.
    pub joints: Vec<Joint>,
    pub bones: Vec<Bone>,
    pub vertices: Vec<RiggedVertex>,
    /// For each face that moves, its corners' indices in `vertices`. It may stop short of the faces.
    pub triangles: Vec<Option<[u32; 3]>>,
    pub clips: Vec<AnimationClip>,
}

#[derive(Clone, Debug)]
pub struct Joint {
    pub parent: Option<u32>,
    /// Where no clip says otherwise.
    pub rest: JointPose,
}

/// What ties vertices to a joint.
#[derive(Clone, Debug)]
pub struct Bone {
    pub joint: u32,
    /// From the vertices' space to the joint's.
    pub inverse_bind: DAffine3,
}

#[derive(Clone, Debug)]
pub struct RiggedVertex {
    pub position: DVec3,
    /// Zero if it has none.
    pub normal: DVec3,
    /// Indices in [`Rig::bones`], with weights that add up to 1.
    pub influences: [(u32, f64); 4],
}

/// A moment of a clip, and its share in a pose.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ClipSample {
    /// An index into [`Rig::clips`]. With none, it is the rest pose.
    pub clip: Option<u32>,
    pub seconds: f32,
    pub weight: f32,
}

impl RiggedVertex {
    fn weighted_bones(&self) -> impl Iterator<Item = (usize, f64)> {
        let influences = self.influences.iter().filter(|(_, weight)| *weight > 0.0);
        influences.map(|&(bone, weight)| (bone as usize, weight))
    }

    /// `bones` has a matrix for each of the rig's.
    pub fn transform(&self, bones: &[DAffine3]) -> Transform {
        let mut sum = DAffine3::ZERO;
        for (bone, weight) in self.weighted_bones() {
            sum.matrix3 += bones[bone].matrix3 * weight;
            sum.translation += bones[bone].translation * weight;
        }
        Transform::new(sum)
    }
}

impl Rig {
    /// Each vertex's position and normal, in the model's space, in a blend of `samples`.
    pub fn posed_vertices(&self, samples: &[ClipSample]) -> Vec<(DVec3, ShadingNormal)> {
        let bones = self.bone_matrices(samples);
        let posed = |vertex: &RiggedVertex| {
            let transform = vertex.transform(&bones);
            (
                transform.point(vertex.position),
                transform.normal(vertex.normal),
            )
        };
        self.vertices.iter().map(posed).collect()
    }

    fn bone_matrices(&self, samples: &[ClipSample]) -> Vec<DAffine3> {
        let mut matrices: Vec<DAffine3> = Vec::with_capacity(self.joints.len());
        for (joint, pose) in self.joints.iter().zip(self.blend(samples)) {
            let parent = joint.parent.map(|parent| matrices[parent as usize]);
            matrices.push(parent.unwrap_or_default() * pose.matrix());
        }
        let matrix = |bone: &Bone| matrices[bone.joint as usize] * bone.inverse_bind;
        self.bones.iter().map(matrix).collect()
    }

    /// Joints are blended, and not vertices, so that a limb keeps its length on the way.
    fn blend(&self, samples: &[ClipSample]) -> Vec<JointPose> {
        let rest = || Vec::from_iter(self.joints.iter().map(|joint| joint.rest));
        let (mut blended, mut total) = (rest(), 0.0);
        for sample in samples.iter().filter(|sample| sample.weight > 0.0) {
            let mut poses = rest();
            if let Some(clip) = sample.clip {
                self.clips[clip as usize].apply(sample.seconds, &mut poses);
            }
            total += sample.weight;
            for (so_far, pose) in blended.iter_mut().zip(poses) {
                *so_far = so_far.towards(&pose, f64::from(sample.weight / total));
            }
        }
        blended
    }

    /// Round the vertices all through a clip, as far as samples of it show. A vertex is a weighted
    /// mean of points in its bones' boxes, so only those boxes have to be posed.
    pub fn bounds_of(&self, clip: u32) -> Bounds {
        const SAMPLES_PER_SECOND: f32 = 60.0;
        const FEWEST_SAMPLES: u32 = 16;
        const MOST_SAMPLES: u32 = 1024;
        let mut boxes = vec![Bounds::EMPTY; self.bones.len()];
        for vertex in &self.vertices {
            for (bone, _) in vertex.weighted_bones() {
                boxes[bone] = boxes[bone].union(&Bounds::of_points([vertex.position]));
            }
        }
        let duration = self.clips[clip as usize].duration;
        let steps = ((duration * SAMPLES_PER_SECOND) as u32).clamp(FEWEST_SAMPLES, MOST_SAMPLES);
        Bounds::of_boxes((0..=steps).map(|step| {
            let matrices = self.bone_matrices(&[ClipSample {
                clip: Some(clip),
                seconds: duration * step as f32 / steps as f32,
                weight: 1.0,
            }]);
            let used = boxes
                .iter()
                .zip(matrices)
                .filter(|(bounds, _)| !bounds.is_empty());
            Bounds::of_points(used.flat_map(|(bounds, matrix)| {
                bounds
                    .corners()
                    .map(|corner| matrix.transform_point3(corner))
            }))
        }))
    }
}
