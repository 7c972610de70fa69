use serde_json::Value;

use super::*;
use crate::limits;
use crate::testing::try_level_from;

/// The sample with `value` at a JSON pointer.
fn changed(pointer: &str, value: Value) -> Sample {
    let mut sample = Sample::varied();
    let (owner, key) = pointer.rsplit_once('/').unwrap();
    sample.json.pointer_mut(owner).unwrap()[key] = value;
    sample
}

#[test]
fn a_fault_is_refused_with_its_cause_and_in_a_text_file_its_line() {
    let draco = json!(["KHR_draco_mesh_compression"]);
    for (pointer, value, cause) in [
        ("/asset/version", json!("1.0"), "only 2 is read"),
        ("/extensionsRequired", draco, "Draco compression"),
        (
            "/extensionsRequired",
            json!(["EXT_meshopt_compression"]),
            "meshopt compression",
        ),
        ("/nodes/0/mesh", json!(9), "nodes[0].mesh refers to"),
        ("/nodes/0/mesh", json!("a"), "not valid glTF"),
        ("/nodes/2/children", json!([1]), "inside itself"),
        ("/nodes/1/children", json!([2, 2]), "two parents"),
        ("/nodes/1/children", json!([]), "not in the scene"),
        (
            "/nodes/1/scale",
            json!([1e30, 1, 1]),
            "nodes[1]: its place or scale",
        ),
        (
            "/meshes/0/primitives/0/attributes/POSITION",
            json!(99),
            "POSITION does not exist",
        ),
        ("/accessors/0/count", json!(3), "uses vertex 3"),
        ("/accessors/0/type", json!("VEC2"), "`type` is wrong"),
        ("/accessors/1/count", json!(2), "fewer elements"),
        ("/accessors/0/byteOffset", json!(u64::MAX), "past the end"),
        (
            "/accessors/3/count",
            json!(u64::MAX),
            "triangles, the limit",
        ),
        (
            "/bufferViews/0/byteLength",
            json!(1 << 20),
            "of a buffer that has",
        ),
        ("/images/0/bufferView", Value::Null, "neither a `uri`"),
        ("/skins/0/joints", json!([1]), "a joint that its skin lacks"),
        (
            "/animations/0/channels/0/target/node",
            json!(99),
            "does not exist",
        ),
        (
            "/animations/0/samplers/0/interpolation",
            json!("CUBICSPLINE"),
            "does not match",
        ),
        ("/accessors/7/count", json!(0), "one or more times"),
        ("/accessors/7/count", json!(1 << 30), "keyframes, the limit"),
    ] {
        let sample = changed(pointer, value);
        for (bytes, has_lines) in [(sample.gltf(), true), (sample.glb(), false)] {
            let error = try_read(&bytes).expect_err(cause);
            assert!(error.message.contains(cause), "{error}");
            assert_eq!(error.line.is_some(), has_lines, "{error}");
        }
    }
}

#[test]
fn a_line_is_that_of_the_entry_at_fault() {
    let text = "{\"asset\": {\"version\": \"2.0\"},\n\"nodes\": [\n{},\n{\"mesh\": 0}]}";
    assert_eq!(try_read(text.as_bytes()).unwrap_err().line, Some(4));
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let mut bytes = Sample::square().glb();
    for length in 0..bytes.len() {
        assert!(try_read(&bytes[..length]).is_err(), "{length}");
    }
    bytes[8..12].fill(0);
    assert!(try_read(&bytes).is_err());
}

#[test]
fn too_many_copies_or_too_deep_a_tree_is_refused_before_it_is_built() {
    let mut copied = Sample::square();
    copied.indices(&[0; 30_000]);
    let nodes = limits::FACES / 10_000 + 1;
    copied.json["nodes"] = vec![json!({"mesh": 0}); nodes].into();
    copied.json["scenes"] = json!([]);
    let mut deep = Sample::square();
    let chain = (1..=limits::NESTING).map(|child| json!({"children": [child]}));
    deep.json["nodes"] = chain.chain([json!({"mesh": 0})]).collect();
    for (sample, cause) in [(copied, "triangles, the limit"), (deep, "deep, the limit")] {
        assert!(try_read(&sample.glb()).unwrap_err().message.contains(cause));
    }
}

#[test]
fn a_buffer_outside_the_mod_and_a_level_of_empties_are_refused() {
    let mut sample = Sample::square();
    let outside = sample.gltf_beside("../a.bin");
    sample.json["nodes"] = json!([{"name": "@player"}]);
    for (bytes, cause) in [(outside, "--mod"), (sample.gltf(), "no polygons")] {
        let errors = try_level_from(&[("a.gltf", &bytes)]).err().unwrap().0;
        assert!(errors[0].message.contains(cause), "{errors:?}");
    }
}

/// Seeded mutation seldom reaches a given key, so here each in turn gets each odd value.
#[test]
fn no_value_at_any_key_causes_a_panic() {
    fn pointers(value: &Value, path: String, found: &mut Vec<String>) {
        let items = value.as_array().into_iter().flatten().enumerate();
        let items = items.map(|(index, item)| (index.to_string(), item));
        let keys = value.as_object().into_iter().flatten();
        for (key, inner) in items.chain(keys.map(|(key, inner)| (key.clone(), inner))) {
            pointers(inner, format!("{path}/{key}"), found);
        }
        found.push(path);
    }
    let (mut sample, mut all) = (Sample::varied(), Vec::new());
    pointers(&sample.json, String::new(), &mut all);
    let (sound, mut taken) = (sample.json.clone(), 0);
    for pointer in all.iter().filter(|pointer| !pointer.is_empty()) {
        for odd in [
            json!(null),
            json!(0),
            json!(3),
            json!(u32::MAX),
            json!(-1e300),
            json!("a"),
        ] {
            sample.json = sound.clone();
            *sample.json.pointer_mut(pointer).unwrap() = odd;
            taken += usize::from(try_read(&sample.glb()).is_ok());
        }
    }
    assert!(taken > all.len() / 2);
}
