//! Reloads, finished bakes and frames can come in any order.

use glam::UVec2;

use crate::bsp::Progress;
use crate::draw::builder::DrawListBuilder;
use crate::draw::draw_list::{Call, GpuVertex};
use crate::draw::options::DrawOptions;
use crate::draw::scene::SceneView;
use crate::game::{Setup, World};
use crate::level::Level;
use crate::light::bake::Quality;
use crate::testing::{TestRng, ac3d_text, block, room};
use crate::vfs::Vfs;
use crate::vis::Camera;

/// Each version differs in its lamp, its props or its walls. Only the final
/// light is fine enough to be drawn crisp, and a bake changes the set of materials.
fn version(rng: &mut TestRng, earlier: Option<&Level>) -> Level {
    let mut pick = |count: f64| rng.between(0.0, count - 0.01) as usize;
    let mut walls = room([-4., 0., -4.], [4., 3., 4.]);
    if pick(4.0) == 0 {
        walls.extend(block([2., 0., 2.], [3., 1., 3.]));
    }
    let mesh = ac3d_text(walls).replace("numvert", "texture \"crate.png\"\ntexrep 9 9\nnumvert");
    let mesh = mesh
        .replace("\n1 0 0\n", "\n1 4 0\n")
        .replace("\n2 0 0\n", "\n2 0 4\n");
    let props = "[[prop]]\nkind = 'crate'\nat = [0, 0, -3]\n".repeat(pick(3.0));
    let placements = format!(
        "[[light]]\nat = [0, 2, 0]\nrange = {}\n{props}",
        5 + pick(2.0)
    );
    let files = [("level.ac", mesh), ("level.toml", placements)];
    let files = files.map(|(name, text)| (name.to_owned(), text.as_bytes().into()));
    let previous = earlier.map(Level::previous);
    Level::load_after(
        &Vfs::in_memory("level.ac", files.into()),
        previous.as_ref(),
        &Default::default(),
    )
    .unwrap()
}

fn bake(level: &Level, quality: Quality) {
    level
        .lighting
        .as_ref()
        .unwrap()
        .bake(quality, None, &Progress::default());
}

/// What a frame sends, in the light that the level has now.
fn frame(builder: &mut DrawListBuilder, level: &Level) -> (Vec<Call>, Vec<u32>, Vec<GpuVertex>) {
    let world = World::new(level, &Setup::default());
    let scene = SceneView::still(&world, world.player.view());
    let camera = Camera::new(&scene.view, UVec2::new(64, 36), Camera::USUAL_FIELD);
    builder.buffers.relight(level, level.lightmap());
    builder.cull(level, &scene, &camera, DrawOptions::default());
    builder.compose(level, &scene, &camera, DrawOptions::default());
    (
        builder.list.calls.clone(),
        builder.list.indices.clone(),
        builder.buffers.vertices.clone(),
    )
}

#[test]
fn a_frame_after_any_history_is_the_frame_that_a_new_builder_gives() {
    let mut crispness = std::collections::BTreeSet::new();
    for seed in 0..6 {
        let mut rng = TestRng::new(seed);
        let mut levels = vec![version(&mut rng, None)];
        let mut builder = DrawListBuilder::new(&levels[0]);
        for _ in 0..14 {
            // A cancelled bake of the level before may still finish.
            let baked = &levels[levels.len().saturating_sub(rng.between(1.0, 2.3) as usize)];
            match rng.between(0.0, 2.99) as u32 {
                0 => bake(baked, Quality::Draft),
                1 => bake(baked, Quality::Final),
                _ => {
                    levels.push(version(&mut rng, levels.last()));
                    builder = DrawListBuilder::new(levels.last().unwrap());
                }
            }
            let level = levels.last().unwrap();
            assert!(
                frame(&mut builder, level) == frame(&mut DrawListBuilder::new(level), level),
                "{seed}"
            );
            crispness.insert(builder.buffers.has_crisp_light());
        }
    }
    assert_eq!(crispness.len(), 2, "no bake changed the materials");
}
