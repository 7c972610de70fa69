use glam::{DMat3, DVec3, Vec2, dvec3};

use crate::diag::Text;
use crate::format::mesh::{Face, ImportedObject, ImportedScene};
use crate::format::placements::{EntityType, MeshObjects, Reading};
use crate::geom::{Bounds, Vertex};

#[derive(Default)]
struct Scene(ImportedScene);

impl Scene {
    /// On line 10 times its number, with its keys from two lines later.
    fn empty(mut self, name: &str, at: [f64; 3], keys: &str) -> Self {
        let line = 10 * (self.0.objects.len() + 1);
        self.0.add_object(ImportedObject {
            name: name.into(),
            pivot: at.into(),
            has_origin: true,
            keys: keys.into(),
            line: Some(line),
            keys_line: Some(line + 2),
            ..ImportedObject::default()
        });
        self
    }

    /// A slab of 2 x 3 x 0.2, whose origin is at the foot of its left edge.
    fn slab(self, name: &str, at: [f64; 3], keys: &str) -> Self {
        let mut scene = self.empty(name, at, keys);
        let bounds = Bounds::standing(DVec3::from(at) + DVec3::X, dvec3(2.0, 3.0, 0.2));
        for points in bounds.faces() {
            scene.0.mesh.faces.push(Face {
                corners: points.map(|at| Vertex::white(at, Vec2::ZERO)).into(),
                material: 0,
                object: scene.0.objects.len() as u32 - 1,
                two_sided: false,
            });
        }
        scene
    }

    fn with_last(mut self, change: impl FnOnce(&mut ImportedObject)) -> Self {
        change(self.0.objects.last_mut().unwrap());
        self
    }

    fn attempt(&self, file: &str) -> Reading {
        let objects = MeshObjects::new(&self.0, "a.ac".into());
        Reading::new(&Text::decode("a.toml", file.as_bytes()), &objects)
    }

    fn read(&self, file: &str) -> Reading {
        let reading = self.attempt(file);
        assert_eq!(reading.errors, []);
        reading
    }

    fn problems(&self, file: &str) -> Vec<String> {
        let reading = self.attempt(file);
        let all = reading.errors.iter().chain(&reading.warnings);
        all.map(ToString::to_string).collect()
    }
}

#[test]
fn a_marker_gives_its_origin_and_heading_in_the_scaled_level() {
    let scene = Scene::default()
        .slab("@Enemy.Grunt.001", [1.0, 2.0, 3.0], "deaf = true")
        .with_last(|object| object.axes = DMat3::from_rotation_y(30_f64.to_radians()));
    for (file, at, yaw) in [
        ("", dvec3(1.0, 2.0, 3.0), 30.0),
        ("scale = 2\nmirror = true", dvec3(2.0, 4.0, -6.0), 150.0),
    ] {
        let reading = scene.read(file);
        let enemy = reading.placements.enemy[0].get_ref();
        assert_eq!((enemy.kind.as_str(), enemy.deaf), ("Grunt", true));
        assert_eq!((enemy.at, enemy.yaw), (at, yaw));
        assert_eq!(reading.claims[0].model_origin, None);
    }
}

#[test]
fn every_sort_of_thing_but_a_teleporter_needs_no_keys() {
    for entity_type in <EntityType as strum::VariantArray>::VARIANTS {
        let name = format!("@{}", entity_type.key());
        let problems = Scene::default().slab(&name, [0.0; 3], "").problems("");
        match entity_type {
            EntityType::Teleporter => {
                assert_eq!(problems, ["a.ac:10: in `@teleporter`: missing key `to`"])
            }
            _ => assert_eq!(problems, [""; 0]),
        }
    }
}

#[test]
fn a_door_slides_by_its_height_or_turns_about_its_origin() {
    let scene = Scene::default().slab("@door.gate", [4.0, 0.0, 0.0], "");
    let reading = scene.read("");
    let door = reading.placements.door[0].get_ref();
    assert_eq!(
        (door.at, door.slide),
        (DVec3::X * 5.0, Some(DVec3::Y * 3.0))
    );
    assert_eq!(door.name.as_deref(), Some("gate"));
    assert_eq!(reading.claims[0].model_origin, Some(door.at));

    let reading = scene.read("[[door]]\nobject = '@DOOR.gate'\nturn = 90\nat = [5, 0, 7]");
    let [door] = &reading.placements.door[..] else {
        panic!()
    };
    let door = door.get_ref();
    assert_eq!((door.slide, door.hinge), (None, Some(dvec3(4.0, 0.0, 7.0))));
}

#[test]
fn the_file_overrides_the_mesh_key_by_key() {
    let mut scene = Scene::default()
        .empty("@player", [1.0, 0.0, 1.0], "")
        .empty("@enemy.grunt", [2.0, 0.0, 0.0], "deaf = true\nname = 'a'")
        .empty("@enemy.grunt", [3.0, 0.0, 0.0], "")
        .empty("@enemy.grunt", [4.0, 0.0, 0.0], "");
    scene.0.settings = "title = 'Mesh'\nambient = [1, 1, 1]\n[sun]\nyaw = 1\npitch = 2".into();
    let file = "title = 'File'\nambient = [0, 0, 0]\nsun.yaw = 5\n[player]\nyaw = 90\n\
                [[enemy]]\nobject = '@enemy.grunt'\nname = 'b'\n\
                [[enemy]]\nobject = '@enemy.grunt#2'\nomit = true";
    let all = scene.read(file).placements;
    let (player, sun) = (all.player.unwrap().into_inner(), all.sun.unwrap());
    assert_eq!((player.at.x, player.yaw), (1.0, 90.0));
    assert_eq!(
        (all.title.unwrap().as_str(), sun.yaw, sun.pitch),
        ("File", 5.0, 2.0)
    );
    let enemies = all.enemy.iter().map(|enemy| enemy.get_ref());
    let enemies: Vec<_> = enemies
        .map(|one| (one.at.x, one.deaf, one.name.as_deref()))
        .collect();
    assert_eq!(enemies, [(2.0, true, Some("b")), (4.0, false, Some("b"))]);
}

#[test]
fn any_object_can_be_named_and_takes_in_its_kids() {
    let scene = Scene::default()
        .empty("Gate", [0.0; 3], "")
        .slab("Leaf", [0.0; 3], "")
        .with_last(|object| object.parent = Some(0))
        .slab("@enemy", [9.0, 0.0, 0.0], "")
        .with_last(|object| object.parent = Some(0));
    assert!(scene.read("").placements.exit.is_empty());
    let reading = scene.read("[[exit]]\nobject = 'gate'");
    let exit = reading.placements.exit[0].get_ref();
    assert_eq!(
        (exit.at.x, exit.size.map(|side| side.0)),
        (1.0, [2.0, 3.0, 0.2])
    );
}

#[test]
fn values_are_taken_as_a_modeller_can_give_them() {
    let keys = "stays = 1\ntoggle = 'False'\nneeds = 2.0\ntargets = 'a, b'\nslide = '[1, 0, 0]'\nwait = '2.5'\nlink = 7";
    let reading = Scene::default().slab("@door", [0.0; 3], keys).read("");
    let door = reading.placements.door[0].get_ref();
    assert_eq!((door.stays, door.toggle, door.needs), (true, false, 2));
    assert_eq!((door.slide, door.wait), (Some(DVec3::X), 2.5));
    assert_eq!(door.targets, ["a", "b"]);
    assert_eq!(door.link.as_deref(), Some("7"));
    Scene::default()
        .slab("@door", [0.0; 3], "Cube.001")
        .read("");
}

#[test]
fn faults_name_the_object_and_its_line() {
    let scene = Scene::default()
        .slab("@door.a", [0.0; 3], "stays = true\nwiat = 2")
        .slab("@door.b", [0.0; 3], "\n\nwait = 2,5")
        .slab("@enmy.grunt", [0.0; 3], "")
        .slab("@enemy_grunt", [0.0; 3], "")
        .slab("@ home", [0.0; 3], "")
        .empty("enemy_grunt.001", [0.0; 3], "")
        .empty("door", [0.0; 3], "")
        .slab("door_frame", [0.0; 3], "");
    let file = "[[door]]\nobject = 'door_fraem'\n[[lift]]\nobject = '@door.a'\n\
                [[door]]\nobject = '@door.b'\nopens = 'ues'";
    let mut found = scene.problems(file);
    found.sort();
    let expected = [
        "a.ac:13: in `@door.a`: unknown key `wiat`; did you mean `wait`?",
        "a.ac:24: in `@door.b`: expected a decimal point, not a decimal comma",
        "a.ac:30: in `@enmy.grunt`: `enmy` is not a sort of thing; did you mean `enemy`?",
        "a.ac:40: in `@enemy_grunt`: `enemy_grunt` is not a sort of thing; did you mean `@enemy.grunt`?",
        "a.ac:50: in `@ home`: ` home` is not a sort of thing; the choices are ",
        "a.ac:60: in `enemy_grunt.001`: this empty does nothing; did you mean to name it `@enemy.grunt`?",
        "a.toml:2: `door_fraem` is not among the objects of the mesh; did you mean `door_frame`?",
        "a.toml:4: `@door.a` is already a thing, whose keys belong under `door`",
        "a.toml:7: unknown value `ues`; did you mean `use`?",
    ];
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (found, expected) in found.iter().zip(expected) {
        assert!(found.starts_with(expected), "{found}");
    }
}

#[test]
fn a_name_stays_text() {
    let name = "@door.a\"\n[[exit]]";
    let reading = Scene::default().slab(name, [0.0; 3], "").read("");
    assert!(reading.placements.exit.is_empty());
    assert_eq!(
        reading.placements.door[0].get_ref().name.as_deref(),
        Some(&name[6..])
    );
}

#[test]
fn objects_give_the_level_its_settings() {
    let mut scene = Scene::default()
        .empty(
            "@level",
            [0.0; 3],
            "scale = 2\nflip = 1\n[fog]\ncolor = [0, 0, 0]",
        )
        .empty("@fog", [0.0; 3], "distance = '50'")
        .empty("@player", [1.0, 0.0, 0.0], "")
        .empty("@Sun.001", [0.0; 3], "color = [1, 0, 0]")
        .with_last(|object| object.axes = DMat3::from_rotation_x(-40_f64.to_radians()));
    scene.0.settings = "[sun]\nyaw = 1\npitch = 2".into();
    let all = scene.read("").placements;
    let sun = all.sun.unwrap();
    assert_eq!((sun.yaw, sun.pitch, sun.color.y), (180.0, 40.0, 0.0));
    assert_eq!((all.flip, all.fog.unwrap().distance.0), (true, 50.0));
    assert_eq!(all.player.unwrap().get_ref().at.x, 2.0);
}
