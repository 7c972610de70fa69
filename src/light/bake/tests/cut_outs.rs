//! Shadows that follow a texture's holes.

use glam::vec2;
use image::{GrayImage, Luma};

use super::*;
use crate::format::mesh::Wrap;
use crate::light::{Coverage, CutOut};

/// It is 12 m square, and u runs from `-repeats / 2` at x = -6. The texture's left half is drawn.
fn canopy(height: f64, repeats: f32, wrap: Wrap) -> ShadowCaster {
    let mask = GrayImage::from_fn(16, 16, |x, _| Luma([if x < 8 { 255 } else { 0 }]));
    let outline = floor(-6.0, 6.0)
        .into_iter()
        .map(|corner| corner.with_y(height));
    let plain = casters(vec![outline.collect()]).remove(0);
    let uv = |corner: &DVec3| vec2(corner.x as f32, corner.z as f32) * repeats / 12.0;
    let cut_out = CutOut {
        coverage: Arc::new(Coverage::new(&mask)),
        wrap: [wrap; 2],
        hash: 0,
        uvs: plain.corners.iter().map(uv).collect(),
    };
    ShadowCaster {
        cut_out: Some(Box::new(cut_out)),
        ..plain
    }
}

#[track_caller]
fn assert_floor(rig: LightRig, expected: [f32; 4]) {
    let lit = Lit::new(vec![floor(-6.0, 6.0)], &rig);
    let found = [-4.5, -1.5, 1.5, 4.5].map(|x| lit.floor(x, 0.0));
    assert!(
        glam::Vec4::from(found).abs_diff_eq(expected.into(), 0.08),
        "{found:?}"
    );
}

#[test]
fn the_sun_comes_through_the_holes_of_every_layer_as_they_are_wrapped() {
    let under = |cut_outs| LightRig {
        cut_outs,
        ..only_sun(DVec3::Y)
    };
    assert_floor(
        under(vec![canopy(2.0, 2.0, Wrap::Repeat)]),
        [0., 1., 0., 1.],
    );
    assert_floor(
        under(vec![canopy(2.0, 2.0, Wrap::Mirror)]),
        [1., 0., 0., 1.],
    );
    assert_floor(under(vec![canopy(2.0, 2.0, Wrap::Clamp)]), [0., 0., 0., 1.]);
    let fine = |height| canopy(height, 131.0, Wrap::Repeat);
    assert_floor(under(vec![fine(2.0)]), [0.5; 4]);
    assert_floor(under(vec![fine(2.0), fine(2.0), fine(3.0)]), [0.25; 4]);
}

#[test]
fn the_sky_comes_only_through_the_holes_too() {
    let rig = LightRig {
        sky: Vec3::ONE,
        sun: None,
        cut_outs: vec![canopy(0.2, 2.0, Wrap::Repeat)],
        ..only_sun(DVec3::Y)
    };
    assert_floor(rig, [0., 1., 0., 1.]);
}
