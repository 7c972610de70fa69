//! The light that a finished bake gives.

use super::*;
use crate::light::{Mixing, glowing_lamps};
use crate::testing::{block, room};

#[test]
fn a_lamp_fades_by_the_square_of_its_remaining_range() {
    let lit = Lit::new(vec![floor(-8.0, 8.0)], &one_lamp(dvec3(0.0, 3.0, 0.0), 6.0));
    // Straight below, half of the range is left. At x = 4 the lamp is 5 m away, at a cosine of 0.6.
    assert!((lit.floor(0.0, 0.0) - 2.25 / 4.0).abs() < 0.02);
    assert!((lit.floor(4.0, 0.0) - 2.25 / 36.0 * 0.6f32.sqrt()).abs() < 0.01);
    assert_eq!(lit.floor(6.0, 0.0), 0.0);
}

#[test]
fn two_lamps_add_up_as_they_are_or_in_linear_light_and_a_negative_one_darkens() {
    let light = |mixing, second: f32| {
        let mut rig = LightRig {
            mixing,
            ..one_lamp(dvec3(0.0, 3.0, 0.0), 9.0)
        };
        rig.lamps.push(Lamp {
            color: Vec3::splat(second),
            ..rig.lamps[0]
        });
        Lit::new(vec![floor(-1.0, 1.0)], &rig).floor(0.0, 0.0)
    };
    assert!((light(Mixing::Additive, 0.75) - 1.75).abs() < 0.03);
    assert!((light(Mixing::Physical, 0.75) - 1.25).abs() < 0.03);
    assert!((light(Mixing::Additive, -0.75) - 0.25).abs() < 0.03);
}

#[test]
fn a_door_is_lit_as_the_wall_in_its_plane_and_a_lift_s_side_as_if_it_had_risen() {
    let objects = [
        block([-1., 0., -4.2], [1., 3., -4.]),
        block([1., -2., -1.], [3., 0., 1.]),
    ];
    let mut rig = one_lamp(dvec3(0.5, 1.5, -2.5), 8.0);
    for (object, outlines) in (0..).zip(objects) {
        let own = |polygon| Polygon {
            surface: object,
            ..polygon
        };
        rig.object_polygons
            .extend(polygons(outlines).into_iter().map(own));
    }
    rig.moves
        .insert(1, vec![glam::DAffine3::from_translation(DVec3::Y * 2.0)]);
    let lit = Lit::new(room([-4., 0., -4.], [4., 3., 4.]), &rig);
    let on_object = |object: usize, normal: DVec3, point: DVec3| {
        let mut own = rig.object_polygons[6 * object..].iter();
        let face = own.position(|one| one.plane.normal == normal).unwrap() as u32;
        let first = lit.lightmap.layout.first_polygon_of(object).unwrap();
        lit.on(first + face, Facing::Front, point)
    };
    for (x, y) in [(-0.99, 0.1), (0.5, 1.5), (0.99, 2.9)] {
        let wall = lit.seen(dvec3(x, y, 0.0), DVec3::NEG_Z);
        assert!((on_object(0, DVec3::Z, dvec3(x, y, -4.0)) - wall).abs() < 0.01);
    }
    let risen = rig.lamps[0]
        .light_on(dvec3(2.0, 1.0, -1.02), DVec3::NEG_Z)
        .x;
    assert!((on_object(1, DVec3::NEG_Z, dvec3(2.0, -1.0, -1.0)) - risen).abs() < 0.02);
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
        shadow_casters: casters(block([-1., 1., -1.], [1., 2., 1.])),
        objects: vec![polygon::bounds(&[dvec3(-1., 1., -1.), dvec3(1., 2., 1.)])],
        ..only_sun(DVec3::Y)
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
        Mixing::Additive,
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
    assert!(LightmapLayout::new(Polygons::of_level(&tree.polygons)).texel_count() < 1_000_000);
}

#[test]
fn the_full_size_stand_in_has_a_bake_s_size_and_the_small_one_s_light() {
    let lit = Lit::new(vec![floor(-8.0, 8.0)], &one_lamp(DVec3::Y, 6.0));
    let full = stand_in::full_size(
        Polygons::of_level(&lit.tree.polygons),
        Arc::clone(&lit.lightmap.layout),
        false,
        3,
    );
    assert!(full.baked.fits(&lit.lightmap.layout, 3));

    let uv = stand_in::light_uv(DVec3::Y).min(glam::Vec2::ONE);
    let small = image::imageops::sample_bilinear(&stand_in::lightmap(false), uv.x, uv.y).unwrap();
    let expected = Vec3::from(small.0.map(f32::from)) / 127.5;
    for x in [-7.9, 0.0, 7.9] {
        let found = full.under(&lit.tree, dvec3(x, 0.1, 0.0)).unwrap();
        assert!(found.abs_diff_eq(expected, 0.02), "{found} {expected}");
    }
}

/// Square tiles that cover the floor from -1 to 1.
fn tiles(across: u32) -> Vec<Outline> {
    let tile = |number: u32| {
        let corner = |(x, z): (u32, u32)| {
            let place = [number % across + x, number / across + z];
            let [x, z] = place.map(|steps| 2.0 * f64::from(steps) / f64::from(across) - 1.0);
            dvec3(x, 0.0, z)
        };
        [(0, 1), (1, 1), (1, 0), (0, 0)].map(corner).into()
    };
    (0..across * across).map(tile).collect()
}

#[test]
fn a_tiny_polygon_takes_the_light_at_its_middle() {
    let rig = one_lamp(dvec3(0.0, 1.0, 0.0), 4.0);
    let lit = Lit::new(tiles(25), &rig);
    let expected = rig.lamps[0].light_on(dvec3(0.8, 0.02, 0.0), DVec3::Y).x;
    for x in [0.77, 0.8, 0.83] {
        assert!((lit.floor(x, 0.0) - expected).abs() < 0.005);
    }
}

#[test]
fn polygons_are_lit_however_many_there_are_for_the_lightmap() {
    let (tree, rig) = (Tree::build(polygons(tiles(20))), one_lamp(DVec3::Y, 4.0));
    let scene = Scene {
        tree: &tree,
        rig: &rig,
    };
    // They fit with fewer luxels, with four each, and only by sharing.
    for side in [44, 40, 8] {
        let layout = Arc::new(LightmapLayout::within(scene.polygons(), side));
        assert!(layout.size.max_element() <= side);
        let start = Bake::unlit(stand_in::full_size(scene.polygons(), layout, false, 0));
        let Bake { lightmap, .. } = finish(scene, start, Quality::Final);
        for polygon in &tree.polygons {
            let light = lightmap.under(&tree, polygon.bounds.centre() + DVec3::Y * 0.1);
            assert!(light.unwrap().x > 0.4, "{side}");
        }
    }
}

#[test]
fn a_level_with_nothing_to_light_has_a_lightmap_of_no_charts() {
    let mut sky = polygons(vec![floor(-8.0, 8.0)]);
    sky[0].flags = sky[0].flags | SurfaceFlags::SKY;
    let (tree, rig) = (Tree::build(sky), one_lamp(DVec3::Y, 4.0));
    let scene = Scene {
        tree: &tree,
        rig: &rig,
    };
    let Bake { lightmap, .. } = finish(scene, unlit(scene), Quality::Final);
    assert_eq!(lightmap.image().dimensions(), (1, 1));
    assert!(lightmap.layout.chart(0, Facing::Front).is_none());
}

#[test]
fn an_object_set_into_a_wall_takes_no_light_from_behind_it() {
    let rig = LightRig {
        objects: vec![polygon::bounds(&[
            dvec3(-0.1, 1., 0.),
            dvec3(0.1, 1.5, 0.5),
        ])],
        ..one_lamp(dvec3(-1.0, 1.0, 0.0), 10.0)
    };
    let lit = Lit::new(room([0., 0., -2.], [4., 3., 2.]), &rig);
    assert_eq!(lit.lightmap.baked.cubes[0].mean(), Vec3::ZERO);
}

#[test]
fn light_arrives_nearest_the_viewer_first_and_ends_the_same_from_anywhere() {
    let stretched = |tile: Outline| tile.iter().map(|&corner| corner * 20.0).collect();
    let tree = Tree::build(polygons(tiles(30).into_iter().map(stretched).collect()));
    let rig = one_lamp(DVec3::Y * 9.0, 30.0);
    let scene = Scene {
        tree: &tree,
        rig: &rig,
    };
    let (start, progress) = (unlit(scene), Progress::default());
    let mut baker = Baker::new(scene, start.clone(), Quality::Draft, &progress);
    let [east, west] = [19.0, -19.0].map(|x| dvec3(x, 1.0, 0.0));
    let mut advance_at = |viewer| {
        baker.advance(viewer).unwrap();
        let is_lit = |at| baker.bake.lightmap.under(&tree, at) != start.lightmap.under(&tree, at);
        [east, DVec3::Y, west].map(is_lit)
    };
    assert_eq!(advance_at(east), [true, false, false]);
    assert_eq!(advance_at(west), [true, false, true]);

    let by_way_of_draft = finish(scene, baker.bake, Quality::Draft);
    let by_way_of_draft = finish(scene, by_way_of_draft, Quality::Final);
    let at_once = finish(scene, start, Quality::Final);
    assert!(by_way_of_draft.lightmap.baked == at_once.lightmap.baked);
}
