//! Small files made in code, for the tests and the fuzzer.

use std::borrow::Cow;
use std::f32::consts::FRAC_1_SQRT_2;

use gltf::binary::{Glb, Header};
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};

/// A quarter of a turn about z, as a quaternion.
pub const QUARTER_TURN: [f32; 4] = [0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2];
pub const NO_TURN: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

pub struct Sample {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Sample {
    /// One node, with a mesh of two triangles: a square from (0, 0, 0) to (1, 1, 0) that faces +z.
    pub fn square() -> Self {
        let mut sample = Self {
            json: json!({
                "asset": {"version": "2.0"},
                "scenes": [{"nodes": [0]}],
                "nodes": [{"name": "square", "mesh": 0}],
                "meshes": [{"primitives": [{"material": 0}]}],
                "materials": [{"name": "paint"}],
            }),
            buffer: Vec::new(),
        };
        sample.attribute(
            "POSITION",
            &[[0., 0., 0.], [1., 0., 0.], [1., 1., 0.], [0., 1., 0.]],
        );
        sample.attribute("TEXCOORD_0", &[[0., 1.], [1., 1.], [1., 0.], [0., 0.]]);
        sample.attribute("NORMAL", &[[0., 0., 1.]; 4]);
        sample.indices(&[0, 1, 2, 0, 2, 3]);
        sample
    }

    /// The square as a skin. Its top follows node 2, a child of node 1, and each clip takes a
    /// second: `Bend` turns node 2 about the top left corner, and `Rise` lifts node 1 by 10 m.
    pub fn skinned() -> Self {
        let mut sample = Self::square();
        sample.attribute("JOINTS_0", &[[0., 1., 0., 0.]; 4]);
        let (low, high) = ([1., 0., 0., 0.], [0., 1., 0., 0.]);
        sample.attribute("WEIGHTS_0", &[low, low, high, high]);
        let down =
            |metres| glam::Mat4::from_translation(glam::Vec3::NEG_Y * metres).to_cols_array();
        let matrices = sample.floats(&[down(0.0), down(1.0)]);
        sample.add(
            "skins",
            json!({"joints": [1, 2], "inverseBindMatrices": matrices}),
        );
        sample.json["nodes"][0]["skin"] = 0.into();
        sample.add_root(json!({"name": "root", "children": [2]}));
        sample.add("nodes", json!({"name": "top", "translation": [0, 1, 0]}));
        sample.clip("Bend", (2, "rotation", "LINEAR"), &[NO_TURN, QUARTER_TURN]);
        sample.clip(
            "Rise",
            (1, "translation", "LINEAR"),
            &[[0., 0., 0.], [0., 10., 0.]],
        );
        sample
    }

    /// A little of everything that the reader takes.
    pub fn varied() -> Self {
        let mut sample = Self::skinned();
        let view = sample.view(include_bytes!("../../../../assets/textures/switch_on.png"));
        sample.add(
            "images",
            json!({"bufferView": view, "mimeType": "image/png"}),
        );
        sample.add("samplers", json!({"wrapS": 33648}));
        sample.add("textures", json!({"source": 0, "sampler": 0}));
        let moved = json!({"KHR_texture_transform": {"scale": [2, 2], "rotation": 1}});
        sample.json["materials"][0] = json!({
            "pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions": moved}},
            "alphaMode": "BLEND",
            "doubleSided": true,
            "emissiveFactor": [0, 0.5, 0],
        });
        sample.json["accessors"][0]["sparse"] = json!({
            "count": 1,
            "indices": {"bufferView": sample.view(&[2]), "componentType": 5121},
            "values": {"bufferView": sample.view(bytemuck::bytes_of(&[1f32, 1., 0.5]))},
        });
        let floor = [9, 0, 0, 0, 0, 0, -9, 0, 0, 1, 0, 0, -4, 0, 4, 1];
        sample.add_root(json!({"mesh": 0, "matrix": floor}));
        sample.add_root(json!({"name": "@enemy.grunt", "extras": {"deaf": true}}));
        let lamp = json!({"type": "spot", "intensity": 900, "spot": {"outerConeAngle": 1}});
        sample.json["extensions"] = json!({"KHR_lights_punctual": {"lights": [lamp]}});
        sample.add_root(
            json!({"scale": [1, 2, 1], "extensions": {"KHR_lights_punctual": {"light": 0}}}),
        );
        sample
    }

    /// Adds to a top-level list, and gives the entry's index.
    pub fn add(&mut self, list: &str, entry: Value) -> usize {
        let mut entries = self.json[list].as_array().cloned().unwrap_or_default();
        entries.push(entry);
        let index = entries.len() - 1;
        self.json[list] = entries.into();
        index
    }

    pub fn add_root(&mut self, node: Value) {
        let index = self.add("nodes", node);
        let roots = self.json["scenes"][0]["nodes"].as_array_mut();
        roots.expect("there is a scene").push(index.into());
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        self.buffer.extend(bytes);
        self.add("bufferViews", view)
    }

    pub fn floats<const N: usize>(&mut self, elements: &[[f32; N]]) -> usize {
        let shape = match N {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{N}"),
        };
        let (view, count) = (
            self.view(bytemuck::cast_slice(elements.as_flattened())),
            elements.len(),
        );
        self.add(
            "accessors",
            json!({"bufferView": view, "componentType": 5126, "count": count, "type": shape}),
        )
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn attribute<const N: usize>(&mut self, name: &str, elements: &[[f32; N]]) {
        self.primitive()["attributes"][name] = self.floats(elements).into();
    }

    pub fn indices(&mut self, indices: &[u8]) {
        let (view, count) = (self.view(indices), indices.len());
        let accessor =
            json!({"bufferView": view, "componentType": 5121, "count": count, "type": "SCALAR"});
        self.primitive()["indices"] = self.add("accessors", accessor).into();
    }

    /// With keyframes at 1 and 2 seconds.
    pub fn clip<const N: usize>(
        &mut self,
        name: &str,
        (node, path, curve): (usize, &str, &str),
        values: &[[f32; N]],
    ) {
        let (input, output) = (self.floats(&[[1.0], [2.0]]), self.floats(values));
        let clip = json!({
            "name": name,
            "channels": [{"sampler": 0, "target": {"node": node, "path": path}}],
            "samplers": [{"input": input, "output": output, "interpolation": curve}],
        });
        self.add("animations", clip);
    }

    fn text(&self, uri: Option<&str>) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"byteLength": self.buffer.len(), "uri": uri}]);
        format!("{json:#}").into()
    }

    /// Its buffer is left to a file of that name.
    pub fn gltf_beside(&self, uri: &str) -> Vec<u8> {
        self.text(Some(uri))
    }

    pub fn gltf(&self) -> Vec<u8> {
        self.gltf_beside(&format!(
            "data:,{}",
            percent_encode(&self.buffer, NON_ALPHANUMERIC)
        ))
    }

    pub fn glb(&self) -> Vec<u8> {
        let glb = Glb {
            // Writing works out the length.
            header: Header {
                magic: *b"glTF",
                version: 2,
                length: 0,
            },
            json: Cow::Owned(self.text(None)),
            bin: Some(Cow::Borrowed(&self.buffer)),
        };
        glb.to_vec().expect("it is written to memory")
    }
}
