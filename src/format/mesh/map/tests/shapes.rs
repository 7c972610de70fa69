//! Which faces brushes leave.

use glam::{DVec3, dvec3};

use super::*;
use crate::format::mesh::map::samples::room;
use crate::format::mesh::map::space;
use crate::geom::{Bounds, ShadingNormal};
use crate::testing::TestRng;

#[test]
fn a_brush_is_in_metres_with_y_up_and_faces_outwards() {
    let scene = read(&world(&[brush([0., 32., 0.], [32., 96., 128.], "brick")]));
    let expected = Bounds::of_points([dvec3(0., 0., -3.), dvec3(1., 4., -1.)]);
    assert_eq!((scene.mesh.bounds(), scene.mesh.faces.len()), (expected, 6));
    for face in &scene.mesh.faces {
        let plane = polygon::plane(&face.corners).unwrap();
        assert!(plane.distance(expected.centre()) < 0.0);
    }
}

#[test]
fn touching_and_overlapping_cubes_become_one_box() {
    let scene = read(&world(&[0.0, 1.0, 1.5, 0.0].map(|x| cube(x, "brick"))));
    assert_eq!(
        (scene.mesh.faces.len(), area_of(&scene, Role::Solid)),
        (6, 12.0)
    );
}

#[test]
fn of_two_faces_in_one_place_the_later_stays() {
    let scene = read(&world(&[cube(0.0, "brick"), cube(0.5, "rock")]));
    let area = |name| area_where(&scene, |material| material.name == name);
    assert_eq!((area("brick"), area("rock")), (3.0, 5.0));
}

/// The faces of a closed surface give its volume, and any that is missing or doubled spoils it.
#[test]
fn the_faces_of_a_heap_of_boxes_enclose_just_its_volume() {
    let mut rng = TestRng::new(1);
    let region = Bounds::of_points([DVec3::ZERO, DVec3::splat(8.0)]);
    for _ in 0..20 {
        let mut corner = || rng.point_in(&region).floor();
        let boxes = (0..12).map(|_| Bounds::of_points([corner(), corner()]));
        let boxes: Vec<_> = boxes
            .map(|one| Bounds {
                max: one.max + 1.0,
                ..one
            })
            .collect();
        let cells = (0..512).map(|n| dvec3((n % 8).into(), (n / 8 % 8).into(), (n / 64).into()));
        let is_filled = |cell: &DVec3| {
            boxes
                .iter()
                .any(|one| one.nearest(cell + 0.5) == cell + 0.5)
        };
        let expected = cells.filter(is_filled).count() as f64;

        let as_brush =
            |one: &Bounds| brush((one.min * 32.0).into(), (one.max * 32.0).into(), "rock");
        let scene = read(&world(&boxes.iter().map(as_brush).collect::<Vec<_>>()));
        let apex = space::point(dvec3(-7.0, -11.0, -13.0));
        let cone =
            |face: &Face| polygon::newell(&face.corners).dot(face.corners[0].position - apex) / 3.0;
        let volume: f64 = scene.mesh.faces.iter().map(cone).sum();
        assert!((volume - expected).abs() < 1e-6, "{volume} {expected}");
    }
}

#[test]
fn a_sealed_map_loses_its_outside_and_one_that_leaks_keeps_it() {
    let area = |walls: &[String], class: &str, origin: &str| {
        let inside = entity("dl_player", "origin=0 0 -128", &[]);
        let other = entity(class, &format!("origin={origin}"), &[]);
        area_of(&read(&(world(walls) + &inside + &other)), Role::Solid)
    };
    let (walls, slab) = (room("brick"), 144.0);
    assert_eq!(area(&walls, "dl_relay", "9 9 9"), 6.0 * 64.0);
    assert_eq!(area(&walls, "dl_light", "0 0 500"), 6.0 * 64.0);
    assert_eq!(area(&walls, "dl_relay", "0 0 500"), 6.0 * slab);
    assert_eq!(area(&walls[1..], "dl_relay", "9 9 9"), 5.0 * slab);
    let with_window = [&walls[1..], &room("grate")[..1]].concat();
    assert_eq!(area(&with_window, "dl_relay", "9 9 9"), 6.0 * slab);
}

#[test]
fn only_an_opaque_brush_of_the_same_entity_buries_a_wall() {
    let wall_area = |class: &str, texture: &str| {
        let scene =
            read(&(world(&[cube(0.0, "brick")]) + &entity(class, "", &[cube(1.0, texture)])));
        area_where(&scene, |material| material.name == "brick")
    };
    for texture in ["rock", "sky", "trigger"] {
        assert_eq!(wall_area("func_detail", texture), 5.0);
    }
    for texture in ["clip", "skip", "hint", "*water", "{grate", "railing"] {
        assert_eq!(wall_area("func_group", texture), 6.0, "{texture}");
    }
    for class in ["func_detail_illusionary", "func_detail_fence", "func_wall"] {
        assert_eq!(wall_area(class, "rock"), 6.0, "{class}");
    }
}

#[test]
fn textures_and_classes_give_faces_their_roles() {
    let textures = [
        "brick", "clip", "sky", "*sludge", "hint", "origin", "trigger",
    ];
    let cubes: Vec<_> = (0..)
        .zip(textures)
        .map(|(x, name)| cube(f64::from(2 * x), name))
        .collect();
    let unreal = entity("func_detail_illusionary", "", &[cube(-2.0, "rock")]);
    let scene = read(&(world(&cubes) + &unreal));
    let roles = [
        Role::Solid,
        Role::Invisible,
        Role::Sky,
        Role::Liquid,
        Role::Passable,
    ];
    assert_eq!(
        roles.map(|role| area_of(&scene, role)),
        [6.0, 12.0, 6.0, 1.0, 11.0]
    );
    assert_eq!(area_where(&scene, |material| material.damage > 0.0), 6.0);
}

#[test]
fn what_is_in_an_omitted_layer_is_left_out() {
    let layer =
        |id, omit| format!("_tb_type=_tb_layer|_tb_id={id}|_tb_layer_omit_from_export={omit}");
    let map = [
        world(&[cube(0.0, "brick")]),
        entity("func_group", &layer(1, 1), &[cube(2.0, "rock")]),
        entity(
            "func_group",
            "_tb_type=_tb_group|_tb_id=2|_tb_layer=1",
            &[cube(4.0, "rock")],
        ),
        entity("dl_door", "_tb_group=2", &[cube(6.0, "rock")]),
        entity("func_group", &layer(3, 0), &[cube(8.0, "brick")]),
    ];
    let scene = read(&map.concat());
    assert_eq!(
        (scene.objects.len(), area_of(&scene, Role::Solid)),
        (1, 12.0)
    );
}

#[test]
fn an_entitys_keys_change_the_look_of_its_own_brushes() {
    let keys = "alpha=0.2|_minlight=51|_phong_angle=100";
    let scene =
        read(&(world(&[cube(0.0, "brick")]) + &entity("func_detail", keys, &[cube(2.0, "brick")])));
    for face in &scene.mesh.faces {
        let (material, corner) = (material_of(&scene, face), face.corners[0]);
        let look = (
            material.opacity,
            material.emission.x,
            corner.normal != ShadingNormal::FLAT,
        );
        let expected = if corner.position.x > 1.5 {
            (0.2, 0.2, true)
        } else {
            (1.0, 0.0, false)
        };
        assert_eq!(look, expected);
    }
}
