use glam::{DVec3, Vec3, dvec3};

use super::*;
use crate::bsp::{Progress, SurfaceFlags, Tree};
use crate::geom::polygon;
use crate::light::*;
use crate::testing::{Outline, block, polygons, room};

struct Lit {
    tree: Tree,
    lightmap: Arc<Lightmap>,
}

/// With black surfaces, so that nothing bounces.
fn one_lamp(at: DVec3, range: f64) -> LightRig {
    LightRig {
        lamps: vec![Lamp {
            at,
            color: Vec3::ONE,
            range,
            facing: None,
        }],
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
        flags: SurfaceFlags::DRAWN | SurfaceFlags::OPAQUE,
    };
    outlines.into_iter().map(caster).collect()
}

fn layout(scene: Scene) -> Arc<LightmapLayout> {
    Arc::new(LightmapLayout::new(&scene.tree.polygons))
}

fn unlit(scene: Scene) -> Bake {
    let objects = scene.rig.objects.len();
    Bake::unlit(stand_in::full_size(
        scene.tree,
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

impl Lit {
    fn new(outlines: Vec<Outline>, rig: &LightRig) -> Self {
        let tree = Tree::build(polygons(outlines));
        let scene = Scene { tree: &tree, rig };
        let Bake { lightmap, .. } = finish(scene, unlit(scene), Quality::Final);
        Self { tree, lightmap }
    }

    fn floor(&self, x: f64, z: f64) -> f32 {
        self.lightmap.under(&self.tree, dvec3(x, 0.1, z)).unwrap().x
    }
}

#[test]
fn a_lamp_fades_by_the_square_of_its_remaining_range() {
    let lit = Lit::new(vec![floor(-8.0, 8.0)], &one_lamp(dvec3(0.0, 3.0, 0.0), 6.0));
    // Straight below, half of the range is left. At x = 4 the lamp is 5 m away, at a cosine of 0.6.
    assert!((lit.floor(0.0, 0.0) - 2.25 / 4.0).abs() < 0.02);
    assert!((lit.floor(4.0, 0.0) - 2.25 / 36.0 * 0.6f32.sqrt()).abs() < 0.01);
    assert_eq!(lit.floor(6.0, 0.0), 0.0);
}

#[test]
fn a_shadow_s_edge_is_soft_and_where_geometry_puts_it() {
    let shelf = block([-7., 2., -6.], [1., 2.01, 6.]);
    let rig = one_lamp(dvec3(0.0, 4.0, 0.0), 20.0);
    let (open, shaded) = (
        Lit::new(vec![floor(-8.0, 8.0)], &rig),
        Lit::new([vec![floor(-8.0, 8.0)], shelf].concat(), &rig),
    );
    let share = |x| shaded.floor(x, 0.0) / open.floor(x, 0.0);
    assert_eq!((share(1.4), share(2.6)), (0.0, 1.0));
    assert!((0.25..0.75).contains(&share(2.0)), "{}", share(2.0));
}

#[test]
fn a_sealed_room_stays_dark_beside_a_lit_one() {
    let mut rig = one_lamp(dvec3(-1.0, 1.0, 0.0), 10.0);
    rig.reflectances[0].albedo = Vec3::ONE;
    let apart = [
        room([-4., 0., -2.], [0., 3., 2.]),
        room([0.05, 0., -2.], [4., 3., 2.]),
    ];
    let one_floor = [
        room([-4., 0., -2.], [4., 3., 2.]),
        block([0., -1., -3.], [0.05, 4., 3.]),
    ];
    for walls in [apart, one_floor] {
        let lit = Lit::new(walls.concat(), &rig);
        assert!(lit.floor(-1.0, 0.0) > 1.0);
        assert!((0..40).all(|step| lit.floor(0.06 + 0.09 * f64::from(step), 0.3) == 0.0));
    }
}

#[test]
fn a_split_floor_is_lit_as_a_whole_one() {
    let rig = LightRig {
        ambient: Vec3::splat(0.3),
        ..one_lamp(dvec3(0.5, 1.0, 0.2), 5.0)
    };
    let pillar = block([1., 0., 1.], [1.5, 3., 1.5]);
    let whole = Lit::new([vec![floor(-8.0, 8.0)], pillar.clone()].concat(), &rig);
    let split = Lit::new(
        [vec![floor(-8.0, 0.33), floor(0.33, 8.0)], pillar].concat(),
        &rig,
    );
    for step in -20..20 {
        let z = 0.21 * f64::from(step);
        for x in [0.329, 0.331] {
            let (split, whole) = (split.floor(x, z), whole.floor(x, z));
            assert!((split - whole).abs() < 0.01, "{x} {z}: {split} for {whole}");
        }
    }
}

#[test]
fn there_is_no_black_edge_where_a_pillar_sinks_into_a_floor() {
    let pillar = block([1.07, -1., -1.], [3., 3., 1.]);
    let lit = Lit::new(
        [vec![floor(-8.0, 8.0)], pillar].concat(),
        &one_lamp(dvec3(-1.0, 2.0, 0.0), 12.0),
    );
    assert!(lit.floor(1.06, 0.0) > 0.9 * lit.floor(0.7, 0.0));
}

#[test]
fn there_is_no_black_edge_where_a_wide_slab_sinks_into_a_floor() {
    let slab = block([1.07, -1., -5.], [7., 0.6, 5.]);
    let rig = LightRig {
        ambient: Vec3::splat(0.3),
        ..one_lamp(dvec3(-1.0, 2.0, 0.0), 12.0)
    };
    let lit = Lit::new([vec![floor(-8.0, 8.0)], slab].concat(), &rig);
    assert!(lit.floor(1.06, 0.0) > 0.9 * lit.floor(0.7, 0.0));
}

#[test]
fn corners_are_occluded_and_light_bounces_round_them() {
    let hall = || {
        [
            room([-4., 0., -4.], [4., 3., 4.]),
            block([0., 0., -1.], [0.5, 3., 1.]),
        ]
        .concat()
    };
    let ambient = Lit::new(
        hall(),
        &LightRig {
            lamps: vec![],
            ambient: Vec3::ONE,
            ..one_lamp(DVec3::ZERO, 1.0)
        },
    );
    assert!(ambient.floor(-3.95, -3.95) < 0.6 * ambient.floor(-2.0, 2.0));
    let mut rig = one_lamp(dvec3(-2.0, 1.5, 0.0), 12.0);
    assert_eq!(Lit::new(hall(), &rig).floor(1.5, 0.0), 0.0);
    rig.reflectances[0].albedo = Vec3::ONE;
    assert!(Lit::new(hall(), &rig).floor(1.5, 0.0) > 0.1);
}

#[test]
fn a_prop_casts_a_shadow_and_is_itself_lit() {
    let rig = LightRig {
        lamps: vec![],
        sun: Some(Sun {
            towards: DVec3::Y,
            color: Vec3::ONE,
        }),
        shadow_casters: casters(block([-1., 1., -1.], [1., 2., 1.])),
        objects: vec![polygon::bounds(&[dvec3(-1., 1., -1.), dvec3(1., 2., 1.)])],
        ..one_lamp(DVec3::ZERO, 1.0)
    };
    let lit = Lit::new(vec![floor(-8.0, 8.0)], &rig);
    assert!(lit.floor(0.0, 0.0) == 0.0 && (lit.floor(3.0, 0.0) - 1.0).abs() < 0.01);
    let cube = lit.lightmap.baked.cubes[0];
    assert!(cube.light_on(Vec3::Y).x > 0.7 && cube.light_on(Vec3::NEG_Y).x < 0.2);
}

#[test]
fn a_glowing_ceiling_becomes_lamps_that_face_down() {
    let tree = Tree::build(polygons(vec![floor(-2.0, 2.0).into_iter().rev().collect()]));
    let lamps = glowing_lamps(
        &tree,
        &[Reflectance {
            albedo: Vec3::ONE,
            emission: Vec3::X,
        }],
    );
    assert!(lamps.len() > 5);
    assert!(
        lamps.iter().all(|lamp| lamp.facing == Some(DVec3::NEG_Y)
            && lamp.at.y < 0.0
            && lamp.color.y == 0.0)
    );
}

#[test]
fn luxels_grow_to_fit_a_race_track() {
    let tree = Tree::build(polygons(block([0., 0., 0.], [700., 5., 700.])));
    assert!(LightmapLayout::new(&tree.polygons).texel_count() < 1_000_000);
}

#[test]
fn the_full_size_stand_in_has_a_bake_s_size_and_the_small_one_s_light() {
    let lit = Lit::new(vec![floor(-8.0, 8.0)], &one_lamp(DVec3::Y, 6.0));
    let full = stand_in::full_size(&lit.tree, Arc::clone(&lit.lightmap.layout), false, 3);
    assert!(full.baked.fits(&lit.lightmap.layout, 3));

    let uv = stand_in::light_uv(DVec3::Y).min(glam::Vec2::ONE);
    let small = image::imageops::sample_bilinear(&stand_in::lightmap(false), uv.x, uv.y).unwrap();
    let expected = Vec3::from(small.0.map(f32::from)) / 127.5;
    for x in [-7.9, 0.0, 7.9] {
        let found = full.under(&lit.tree, dvec3(x, 0.1, 0.0)).unwrap();
        assert!(found.abs_diff_eq(expected, 0.02), "{found} {expected}");
    }
}
