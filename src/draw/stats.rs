//! Counts what a frame cost.

use serde::Serialize;

use super::builder::DrawListBuilder;
use super::scene::VisibleScene;
use crate::bsp::Tree;
use crate::level::Level;
use crate::vis::{CullMode, all_drawn};

/// What one frame sent to be drawn.
#[derive(Clone, Debug, Default, Serialize)]
pub struct FrameStats {
    /// The level's, counting each face of its file once.
    pub polygons: usize,
    pub draw_calls: usize,
    pub props: usize,
    pub enemies: usize,
    /// The size of the potentially visible set before the frustum, when culling by that alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pvs_polygons: Option<usize>,
}

impl DrawListBuilder {
    pub fn stats(&self, level: &Level) -> FrameStats {
        let VisibleScene {
            visible,
            enemy_count,
            object_count,
            ..
        } = &self.scene;
        let tree = level.tree();
        let everything = || count_faces(tree, all_drawn(tree));
        let potential = || {
            visible
                .potential
                .as_ref()
                .map_or_else(everything, |set| count_faces(tree, set.iter().copied()))
        };
        FrameStats {
            polygons: count_faces(tree, visible.polygons.iter().copied()),
            draw_calls: self.list.calls.len(),
            props: *object_count,
            enemies: *enemy_count,
            pvs_polygons: (self.scene.mode == CullMode::Pvs).then(potential),
        }
    }
}

/// How many faces of the level's file some polygons are pieces of.
fn count_faces(tree: &Tree, polygons: impl Iterator<Item = u32>) -> usize {
    let mut faces: Vec<u32> = polygons.map(|index| tree.polygon(index).face).collect();
    faces.sort_unstable();
    faces.dedup();
    faces.len()
}
