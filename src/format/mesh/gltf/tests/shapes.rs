use super::*;
use crate::format::mesh::gltf::sample::QUARTER_TURN;
use crate::format::placements::EntityType;
use crate::geom::{ShadingNormal, polygon};
use crate::level::{Level, compiled};
use crate::vfs::Vfs;

fn fronts(scene: &ImportedScene) -> Vec<DVec3> {
    let faces = scene.mesh.faces.iter();
    faces.map(|face| polygon::newell(&face.corners)).collect()
}

#[test]
fn a_child_is_placed_by_its_parent_and_a_mirrored_one_keeps_its_front() {
    let mut sample = Sample::square();
    sample.json["nodes"] = json!([
        {"name": "parent", "translation": [5, 0, 0], "rotation": QUARTER_TURN, "children": [1]},
        {"mesh": 0, "translation": [1, 0, 0], "scale": [-2, 1, 1]},
    ]);
    let scene = scene_of(&sample);
    assert_near(scene.mesh.bounds().min, dvec3(4.0, -1.0, 0.0));
    assert_near(fronts(&scene)[0], DVec3::Z * 2.0);
    let child = &scene.objects[scene.mesh.faces[0].object as usize];
    assert_eq!((child.parent, child.has_origin), (Some(0), true));
    assert_near(child.pivot, dvec3(5.0, 1.0, 0.0));
    assert_near(child.axes.y_axis, DVec3::NEG_X);
}

#[test]
fn lists_strips_and_fans_give_the_same_quad() {
    for (mode, indices) in [
        (4, &[1, 2, 0, 3, 0, 2][..]),
        (5, &[0, 1, 3, 2]),
        (6, &[0, 1, 2, 3]),
    ] {
        let mut sample = Sample::square();
        sample.indices(indices);
        sample.primitive()["mode"] = mode.into();
        assert_eq!(fronts(&scene_of(&sample)), [DVec3::Z], "{mode}");
    }
}

#[test]
fn triangles_stay_apart_where_a_quad_would_look_different() {
    let changes: [fn(&mut Sample); 4] = [
        |bent| {
            bent.attribute(
                "POSITION",
                &[[0., 0., 0.], [1., 0., 0.], [1., 1., 0.], [0., 1., 0.01]],
            )
        },
        |dart| {
            dart.attribute(
                "POSITION",
                &[[0., 0., 0.], [1., 0., 0.], [1., 1., 0.], [2., 3., 0.]],
            );
            dart.attribute("TEXCOORD_0", &[[0., 0.]; 4]);
        },
        |skewed| skewed.attribute("TEXCOORD_0", &[[0., 1.], [1., 1.], [1., 0.], [0.2, 0.]]),
        |painted| painted.attribute("COLOR_0", &[[1.; 3], [1.; 3], [1.; 3], [0.; 3]]),
    ];
    for change in changes {
        let mut sample = Sample::square();
        change(&mut sample);
        assert_eq!(scene_of(&sample).mesh.faces.len(), 2);
    }
}

#[test]
fn normals_are_flat_only_if_they_are_the_face_s_own_and_lean_away_from_a_stretch() {
    let mut sample = Sample::square();
    let normal = |sample: &Sample| scene_of(sample).mesh.faces[0].corners[0].normal;
    assert_eq!(normal(&sample), ShadingNormal::FLAT);
    sample.attribute("NORMAL", &[[0.6, 0.0, 0.8]; 4]);
    sample.json["nodes"][0]["scale"] = json!([-3, 1, 1]);
    assert_near(
        normal(&sample).get().unwrap(),
        dvec3(-0.2, 0.0, 0.8).normalize(),
    );
}

#[test]
fn quantised_interleaved_and_sparse_positions_are_read() {
    let mut sample = Sample::square();
    let padded: [i8; 16] = [-128, 0, 0, 9, 127, 0, 0, 9, 0, 0, 0, 9, 0, 127, 0, 9];
    let view = sample.view(bytemuck::bytes_of(&padded));
    sample.json["bufferViews"][view]["byteStride"] = 4.into();
    sample.json["accessors"][0] = json!({
        "bufferView": view, "componentType": 5120, "normalized": true, "count": 4, "type": "VEC3",
        "sparse": {
            "count": 1,
            "indices": {"bufferView": sample.view(&[2, 0]), "componentType": 5123},
            "values": {"bufferView": sample.view(&[127, 127, 127])},
        },
    });
    let corners = &scene_of(&sample).mesh.faces[0].corners;
    let positions = Vec::from_iter(corners.iter().map(|corner| corner.position));
    assert_eq!(positions, [DVec3::NEG_X, DVec3::X, DVec3::ONE]);
}

#[test]
fn a_mesh_is_copied_for_each_node_and_each_instance() {
    let mut sample = Sample::square();
    let places = sample.floats(&[[0., 0., 1.], [0., 0., 2.]]);
    let copies = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": places}}});
    sample.add_root(json!({"mesh": 0, "scale": [1, 1, 10], "extensions": copies}));
    let faces = scene_of(&sample).mesh.faces;
    let depths = faces.iter().map(|face| face.corners[0].position.z);
    assert_eq!(Vec::from_iter(depths), [0.0, 10.0, 20.0]);
}

#[test]
fn only_the_chosen_scene_is_read_and_another_may_be_empty() {
    let mut sample = Sample::square();
    sample.add("nodes", json!({"name": "other", "mesh": 0}));
    sample.json["scenes"] = json!([{"nodes": [0]}, {"nodes": [1]}, {"name": "empty"}]);
    sample.json["scene"] = 1.into();
    let names = Vec::from_iter(
        scene_of(&sample)
            .objects
            .into_iter()
            .map(|object| object.name),
    );
    assert_eq!(names, ["other"]);
}

#[test]
fn extras_become_keys_and_the_node_s_win() {
    let mut sample = Sample::square();
    sample.json["meshes"][0]["extras"] = json!({"wait": 1, "key": "amber"});
    sample.json["nodes"][0]["extras"] = json!({
        "wait": 2.5, "slide": [0, 3, 0], "targets": "['a', 'b']", "on": "false", "name": "7",
        "two words": "a \"b\"", "add-on": {"x": 1}, "nothing": null,
    });
    let wanted = "key = 'amber'\nwait = 2.5\nslide = [0, 3, 0]\ntargets = ['a', 'b']\non = false\n\
                  name = '7'\n'two words' = 'a \"b\"'";
    let found = scene_of(&sample).objects[0].keys.parse::<toml::Table>();
    assert_eq!(found.unwrap(), wanted.parse().unwrap());
}

#[test]
fn a_lamp_takes_its_helper_s_direction_and_never_swallows_a_mesh() {
    let mut sample = Sample::square();
    let lamp = json!({"KHR_lights_punctual": {"light": 0}});
    sample.json["extensions"] = json!({"KHR_lights_punctual": {"lights": [{"type": "point"}]}});
    sample.json["nodes"][0]["extensions"] = lamp.clone();
    sample.add_root(json!({"name": "Hall", "children": [2], "extras": {"on": false}}));
    sample.add(
        "nodes",
        json!({"name": "Hall_Orientation", "rotation": QUARTER_TURN, "extensions": lamp}),
    );
    let objects = scene_of(&sample).objects;
    let lamps = objects
        .iter()
        .filter(|object| object.entity_type == Some(EntityType::Light));
    assert_eq!(
        Vec::from_iter(lamps.map(|lamp| &lamp.name)),
        ["Hall", "square lamp"]
    );
    assert!(objects[1].keys.contains("on = false"));
    assert_near(objects[1].axes.x_axis, DVec3::Y);
}

#[test]
fn a_buffer_beside_the_level_goes_into_its_compiled_file() {
    let sample = Sample::square();
    let files = [
        (
            "levels/a.gltf".into(),
            sample.gltf_beside("../my%20data.bin").into(),
        ),
        ("my data.bin".into(), sample.buffer.into()),
    ];
    let files = Vfs::in_memory("levels/a.gltf", files.into());
    let bytes = compiled::to_bytes(&Level::load(&files).unwrap(), &files).unwrap();
    let files = compiled::open(&File::new("a.dlv", &bytes)).unwrap();
    assert_eq!(Level::load(&files).unwrap().tree().polygons.len(), 1);
}
