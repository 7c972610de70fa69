use glam::{Vec2, Vec3};
use serde_json::Value;

use super::*;
use crate::format::mesh::{AlphaMode, ImageContents, ImportedMaterial, Wrap};

fn painted(material: Value) -> Sample {
    let mut sample = Sample::square();
    sample.add("images", json!({"uri": "my%20wall.png"}));
    sample.add("textures", json!({"source": 0}));
    sample.json["materials"][0] = material;
    sample
}

fn material_of(material: Value) -> ImportedMaterial {
    scene_of(&painted(material)).mesh.materials.remove(0)
}

#[test]
fn linear_colours_are_gamma_encoded() {
    let mut sample = painted(json!({
        "pbrMetallicRoughness": {"baseColorFactor": [0.214, 0, 1, 1]},
        "emissiveFactor": [0.107, 0, 0.5],
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 2}},
    }));
    sample.attribute("COLOR_0", &[[0.214, 0., 1., 1.]; 4]);
    let mesh = scene_of(&sample).mesh;
    let material = &mesh.materials[0];
    for color in [
        material.color,
        material.emission,
        mesh.faces[0].corners[0].color,
    ] {
        assert!(
            color.abs_diff_eq(Vec3::new(0.5, 0.0, 1.0), 0.001),
            "{color}"
        );
    }
}

#[test]
fn alpha_counts_only_as_its_mode_says_and_transmission_is_glass() {
    for (mode, wanted) in [
        ("OPAQUE", (AlphaMode::Opaque, 1.0)),
        ("BLEND", (AlphaMode::Blend, 0.5)),
        ("MASK", (AlphaMode::Mask(0.5), 1.0)),
    ] {
        let half = json!({"baseColorFactor": [1, 1, 1, 0.5]});
        let material = material_of(
            json!({"pbrMetallicRoughness": half, "alphaMode": mode, "alphaCutoff": 0.25}),
        );
        assert_eq!((material.alpha_mode, material.opacity), wanted);
    }
    let extensions =
        json!({"KHR_materials_transmission": {"transmissionFactor": 1}, "KHR_materials_unlit": {}});
    let glass = material_of(json!({"extensions": extensions}));
    assert!((0.1..0.3).contains(&glass.opacity) && glass.is_unlit);
}

#[test]
fn a_texture_is_scaled_turned_and_moved_on_the_set_that_it_names() {
    let change = json!({"scale": [2, 3], "rotation": std::f64::consts::FRAC_PI_2, "offset": [10, 20], "texCoord": 1});
    let texture = json!({"index": 0, "extensions": {"KHR_texture_transform": change}});
    let mut sample = painted(
        json!({"pbrMetallicRoughness": {"baseColorTexture": texture}, "doubleSided": true}),
    );
    sample.attribute("TEXCOORD_1", &[[1., 1.]; 4]);
    sample.json["textures"][0]["sampler"] = sample
        .add("samplers", json!({"wrapS": 33071, "wrapT": 33648}))
        .into();
    let mesh = scene_of(&sample).mesh;
    // (1, 1) goes to (2, 3), then to (3, -2), then to (13, 18), and v is flipped.
    assert!(
        mesh.faces[0].corners[0]
            .uv
            .abs_diff_eq(Vec2::new(13.0, -17.0), 1e-5)
    );
    assert!(mesh.faces[0].two_sided);
    assert_eq!(mesh.materials[0].wrap, [Wrap::Clamp, Wrap::Mirror]);
    assert_eq!(mesh.materials[0].texture.as_deref(), Some("my wall.png"));
}

#[test]
fn embedded_images_of_one_name_stay_apart() {
    let mut sample = painted(json!({
        "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
        "emissiveTexture": {"index": 1},
    }));
    sample.json["images"] = json!([
        {"name": "wall", "bufferView": sample.view(b"one")},
        {"name": "wall", "uri": "data:image/webp;base64,dHdv"},
    ]);
    sample.add(
        "textures",
        json!({"extensions": {"EXT_texture_webp": {"source": 1}}}),
    );
    sample.json["extensionsRequired"] = json!(["EXT_texture_webp"]);
    let (scene, _) = try_read(&sample.glb()).unwrap();
    let material = &scene.mesh.materials[0];
    for (name, wanted) in [
        (&material.texture, "one"),
        (&material.emission_texture, "two"),
    ] {
        let image = scene
            .images
            .iter()
            .find(|image| Some(&image.name) == name.as_ref());
        assert!(
            matches!(&image.unwrap().contents, ImageContents::Encoded(bytes) if bytes == wanted)
        );
    }
}

#[test]
fn what_is_left_out_gets_one_warning_however_often_it_occurs() {
    let mut sample = painted(json!({"normalTexture": {"index": 0}}));
    sample.json["extensionsUsed"] = json!(["KHR_materials_sheen", "KHR_materials_unlit"]);
    let mut lines = sample.primitive().clone();
    lines["mode"] = 1.into();
    sample.add("meshes", json!({"primitives": [lines, lines]}));
    sample.add_root(json!({"mesh": 0}));
    sample.add_root(json!({"mesh": 1}));
    let (_, warnings) = try_read(&sample.gltf()).unwrap();
    assert_eq!(warnings.len(), 3, "{warnings:?}");
    for (warning, word) in warnings
        .iter()
        .zip(["`KHR_materials_sheen`", "normal", "lines"])
    {
        assert!(warning.message.contains(word), "{warning}");
    }
}
