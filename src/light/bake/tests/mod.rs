mod reuse;
mod values;

use std::sync::Arc;

use glam::{DVec3, Vec3, dvec3};

use super::{Bake, Baker, Quality, Scene};
use crate::bsp::{Progress, SurfaceFlags};
use crate::geom::polygon;
use crate::light::{Lamp, LightRig, LightmapLayout, Polygons, Reflectance, ShadowCaster, stand_in};
use crate::testing::Outline;

/// With black surfaces, so that nothing bounces.
fn one_lamp(at: DVec3, range: f64) -> LightRig {
    LightRig {
        lamps: vec![Lamp::new(at, Vec3::ONE, range)],
        reflectances: vec![Reflectance {
            albedo: Vec3::ZERO,
            emission: Vec3::ZERO,
        }],
        ..LightRig::default()
    }
}

fn floor(from: f64, to: f64) -> Outline {
    [(from, 6.), (to, 6.), (to, -6.), (from, -6.)]
        .map(|(x, z)| dvec3(x, 0.0, z))
        .into()
}

fn casters(outlines: Vec<Outline>) -> Vec<ShadowCaster> {
    let caster = |outline: Outline| ShadowCaster {
        plane: polygon::plane(&outline).unwrap(),
        corners: outline.into(),
        cut_out: None,
    };
    outlines.into_iter().map(caster).collect()
}

fn layout(scene: Scene) -> Arc<LightmapLayout> {
    Arc::new(LightmapLayout::new(scene.polygons()))
}

fn unlit(scene: Scene) -> Bake {
    let objects = scene.rig.objects.len();
    Bake::unlit(stand_in::full_size(
        scene.polygons(),
        layout(scene),
        false,
        objects,
    ))
}

fn finish(scene: Scene, start: Bake, quality: Quality) -> Bake {
    let progress = Progress::default();
    let mut baker = Baker::new(scene, start, quality, &progress);
    while !baker.is_finished() {
        baker.advance(DVec3::ZERO).unwrap();
    }
    baker.bake
}
