//! Executes the draw list for single pixels, and compares the result with a ray's sorted hits.

use glam::{DMat3, DVec2, Vec4Swizzles};

use super::scenery::*;
use crate::draw::builder::DrawListBuilder;
use crate::draw::draw_list::{Call, Depth, GpuVertex, Shading, Shapes};
use crate::draw::options::{DrawOptions, DrawOrder};
use crate::draw::scene::SceneView;
use crate::format::views::View;
use crate::game::World;
use crate::testing::TestRng;

/// Metres between two depths that count as the same.
const TOLERANCE: f64 = 0.02;

fn corners_of(builder: &DrawListBuilder, call: &Call) -> Vec<GpuVertex> {
    let static_vertex = |&index: &u32| builder.buffers.vertices[index as usize];
    match &call.shapes {
        Shapes::Static(run) => builder.list.indices[run.clone()]
            .iter()
            .map(static_vertex)
            .collect(),
        Shapes::Streamed(run) => builder.list.vertices[run.clone()].into(),
        Shapes::Lines(_) => Vec::new(),
    }
}

/// The depths of the layers that OpenGL would leave showing at a pixel, the last drawn first.
fn layers_at(builder: &DrawListBuilder, pixel: DVec2) -> Vec<f64> {
    let (mut layers, mut stored) = (Vec::new(), f64::INFINITY);
    let is_shadow = |call: &&Call| call.state.material.shading == Shading::Even;
    for call in builder.list.calls.iter().filter(|call| !is_shadow(call)) {
        let (state, to_clip) = (&call.state, call.state.to_clip.as_dmat4());
        for triangle in corners_of(builder, call).chunks(3) {
            let project =
                |corner: usize| (to_clip * triangle[corner].position.as_dvec3().extend(1.0)).xyw();
            let corners = DMat3::from_cols(project(0), project(1), project(2));
            if corners.determinant() <= 0.0 {
                continue;
            }
            let weights = corners.inverse() * pixel.extend(1.0);
            let depth = weights.element_sum().recip();
            if weights.min_element() < 0.0 || (state.depth != Depth::Ignore && depth > stored) {
                continue;
            }
            if state.depth == Depth::TestAndWrite {
                stored = depth;
            }
            if !state.material.blended {
                layers.clear();
            }
            if state.material.shading != Shading::Sky {
                layers.insert(0, depth);
            }
        }
    }
    layers
}

fn check(order: DrawOrder) {
    let mut deep_pixels = 0;
    for seed in 0..4 {
        let mut rng = TestRng::new(seed);
        let outlines = rng.outlines(60);
        let level = furnished(&mut rng, outlines, 2);
        let (world, mut builder) = (
            World::new(&level, &Default::default()),
            DrawListBuilder::new(&level),
        );
        let instances = all_instances(&level, &world);
        let options = DrawOptions {
            order,
            ..DrawOptions::default()
        };
        for instance in &instances[..level.entities.objects().count()] {
            let outwards = rng.direction();
            let mut camera = camera_at(&mut rng, instance.bounds.centre() + outwards * 2.5);
            camera.rotation = glam::DQuat::from_rotation_arc(glam::DVec3::Z, outwards);
            builder.cull(
                &level,
                &SceneView::still(&world, View::default()),
                &camera,
                options,
            );
            builder.compose(
                &level,
                &SceneView::still(&world, View::default()),
                &camera,
                options,
            );
            for _ in 0..30 {
                let pixel = any_pixel(&mut rng) / 2.0;
                let Some(seen) = cast(&level, &instances, &camera, pixel) else {
                    continue;
                };
                let sorted: Vec<f64> = seen.iter().map(|seen| seen.depth).collect();
                let drawn = layers_at(&builder, pixel);
                let agree = drawn
                    .iter()
                    .zip(&sorted)
                    .all(|(a, b)| (a - b).abs() < TOLERANCE);
                assert!(
                    agree && drawn.len() == sorted.len(),
                    "seed {seed}: {drawn:?} for {sorted:?}"
                );
                deep_pixels += usize::from(sorted.len() > 2);
            }
        }
    }
    assert!(deep_pixels > 50, "{deep_pixels}");
}

#[test]
fn glass_and_see_through_models_are_blended_back_to_front() {
    check(DrawOrder::Depth);
}

#[test]
fn the_painter_needs_no_depth_test() {
    check(DrawOrder::Painter);
}
