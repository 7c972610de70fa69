//! Lists the states that a level can be drawn in, so that a driver can compile them before play.

use std::collections::HashSet;

use glam::{Mat4, Vec3, Vec4};

use super::buffers::{StaticBuffers, model_material};
use super::draw_list::{Atmosphere, Depth, DrawState, Material, Shading};
use super::sky;
use crate::assets::TextureId;
use crate::level::Level;

/// Only what chooses a shader or a state is filled in. Materials that are marked `close_up` are
/// left out unless `has_close_ups`.
pub fn draw_states(
    level: &Level,
    buffers: &StaticBuffers,
    has_close_ups: bool,
) -> Vec<(DrawState, Atmosphere)> {
    let calm = Atmosphere {
        fog: level.fog.map(|_| Vec4::ZERO),
        ..Atmosphere::default()
    };
    let flashing = Atmosphere {
        flashes: Some(Default::default()),
        ..calm
    };
    let mut states = vec![(state_of(sky::material(level), Depth::Test), calm)];
    for material in materials(level, buffers) {
        // Glass is sorted instead of batched, and is never marked.
        if material.close_up && (material.blended || !has_close_ups) {
            continue;
        }
        let state = state_of(material, material.depth());
        states.push((state, calm));
        if matches!(material.shading, Shading::Lightmap { .. }) {
            states.push((state, flashing));
        }
    }
    states
}

/// The static buffers lack those of the models' glass, and of particles and shadows.
fn materials(level: &Level, buffers: &StaticBuffers) -> Vec<Material> {
    let mut materials = buffers.materials.clone();
    materials.push(Material::film(TextureId::WHITE));
    for model in &level.catalog.models {
        let polygons = model.tree.polygons.iter();
        materials.extend(polygons.map(|polygon| model_material(model, polygon)));
    }
    let mut seen = HashSet::new();
    materials.retain(|&material| seen.insert(material));
    materials
}

fn state_of(material: Material, depth: Depth) -> DrawState {
    DrawState {
        material,
        depth,
        to_clip: Mat4::IDENTITY,
        light: Vec3::ONE,
    }
}

#[cfg(test)]
mod tests {
    use glam::UVec2;

    use super::*;
    use crate::draw::{Comfort, DrawListBuilder, DrawOptions, Effects, Interpolation, SceneView};
    use crate::game::World;
    use crate::testing::built_in;
    use crate::vis::Camera;

    #[test]
    fn a_demo_draws_in_no_state_that_is_not_listed() {
        const TICKS: usize = 2000;
        const TICKS_PER_FRAME: usize = 10;
        let (level, demo) = built_in("glasshouse");
        let mut builder = DrawListBuilder::new(&level);
        let listed = draw_states(&level, &builder.buffers, true);
        let mut world = World::new(&level, &demo.header.setup_for(&level).unwrap());
        let mut effects = Effects::default();
        effects.comfort = Comfort::ALL_ON;
        let options = DrawOptions {
            close_ups: true,
            ..DrawOptions::default()
        };
        for (tick, command) in demo.commands().take(TICKS).enumerate() {
            let before = world.visible_copy();
            world.tick(&level, &command);
            effects.tick(&level, &before, &world);
            if !tick.is_multiple_of(TICKS_PER_FRAME) {
                continue;
            }
            let scene = SceneView {
                interpolation: Interpolation::still(&world),
                effects: Some(&effects),
                view: world.player.view(),
            };
            let camera = Camera::new(&scene.view, UVec2::new(640, 360), Camera::USUAL_FIELD);
            builder.cull(&level, &scene, &camera, options);
            builder.compose(&level, &scene, &camera, options);
            for call in &builder.list.calls {
                let state = state_of(call.state.material, call.state.depth);
                assert!(listed.iter().any(|(known, _)| *known == state), "{state:?}");
            }
        }
    }
}
