//! The draw list, carried out for single pixels, against a sort of what a ray hits.

use glam::{DMat3, DVec2, Vec4Swizzles};

use super::scenery::*;
use crate::game::World;
use crate::testing::Dice;
use crate::view::{Call, Depth, GpuVertex, Moment, Options, Order, Shading, Shapes, Viewer};

/// Metres between two depths that count as the same.
const TOLERANCE: f64 = 0.02;

fn corners_of(viewer: &Viewer, call: &Call) -> Vec<GpuVertex> {
    let stocked = |&index: &u32| viewer.stock.vertices[index as usize];
    match &call.shapes {
        Shapes::Stocked(run) => viewer.list.indices[run.clone()]
            .iter()
            .map(stocked)
            .collect(),
        Shapes::Streamed(run) => viewer.list.vertices[run.clone()].into(),
        Shapes::Lines(_) => Vec::new(),
    }
}

/// The depths of the layers that OpenGL would leave showing at a pixel, the last drawn first.
fn layers_at(viewer: &Viewer, pixel: DVec2) -> Vec<f64> {
    let (mut layers, mut stored) = (Vec::new(), f64::INFINITY);
    let is_shadow = |call: &&Call| call.setting.paint.shading == Shading::Even;
    for call in viewer.list.calls.iter().filter(|call| !is_shadow(call)) {
        let (setting, to_clip) = (&call.setting, call.setting.to_clip.as_dmat4());
        for triangle in corners_of(viewer, call).chunks(3) {
            let project =
                |corner: usize| (to_clip * triangle[corner].position.as_dvec3().extend(1.0)).xyw();
            let corners = DMat3::from_cols(project(0), project(1), project(2));
            if corners.determinant() <= 0.0 {
                continue;
            }
            let weights = corners.inverse() * pixel.extend(1.0);
            let depth = weights.element_sum().recip();
            if weights.min_element() < 0.0 || (setting.depth != Depth::Ignore && depth > stored) {
                continue;
            }
            if setting.depth == Depth::TestAndWrite {
                stored = depth;
            }
            if !setting.paint.blended {
                layers.clear();
            }
            if setting.paint.shading != Shading::Sky {
                layers.insert(0, depth);
            }
        }
    }
    layers
}

fn check(order: Order) {
    let mut deep_pixels = 0;
    for seed in 0..4 {
        let mut dice = Dice::new(seed);
        let outlines = dice.outlines(60);
        let level = furnished(&mut dice, outlines, 2);
        let (world, mut viewer) = (World::new(&level, &Default::default()), Viewer::new(&level));
        let figures = all_figures(&level, &world);
        let options = Options {
            order,
            ..Options::default()
        };
        for figure in &figures[..level.fixtures.len()] {
            let outwards = dice.direction();
            let mut camera = camera_at(&mut dice, figure.bounds.centre() + outwards * 2.5);
            camera.rotation = glam::DQuat::from_rotation_arc(glam::DVec3::Z, outwards);
            viewer.cull(&level, &Moment::still(&world), &camera, options);
            viewer.compose(&level, &camera, options);
            for _ in 0..30 {
                let pixel = any_pixel(&mut dice) / 2.0;
                let Some(seen) = cast(&level, &figures, &camera, pixel) else {
                    continue;
                };
                let sorted: Vec<f64> = seen.iter().map(|seen| seen.depth).collect();
                let drawn = layers_at(&viewer, pixel);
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
    check(Order::Depth);
}

#[test]
fn the_painter_needs_no_depth_test() {
    check(Order::Painter);
}
