//! From a file's bytes to a document in which every index is sound.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt::Display;

use bytes::Bytes;
use gltf::json::extras::RawValue;
use gltf::json::validation::{Checked, Error as Flaw};
use gltf::json::{Root, Value};
use gltf::{Document, Error, Glb, Gltf, Semantic};

use crate::diag::{Diagnostic, Text};
use crate::vfs::File;

const SUPPORTED_EXTENSIONS: [&str; 11] = [
    "EXT_mesh_gpu_instancing",
    "EXT_texture_webp",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    // Blender writes these unasked. Like roughness, they only shape reflections, and none are drawn.
    "KHR_materials_ior",
    "KHR_materials_specular",
];

/// The two parts of a file.
pub struct Container {
    json: Text,
    is_binary: bool,
    /// The buffer that a `.glb` holds.
    pub blob: Option<Bytes>,
}

impl Container {
    pub fn open(file: &File) -> Result<Self, Diagnostic> {
        /// The signature, the version and the length.
        const HEADER: u32 = 12;
        const LENGTH_OFFSET: usize = 8;
        if !file.bytes.starts_with(b"glTF") {
            return Ok(Self {
                json: file.text(),
                is_binary: false,
                blob: None,
            });
        }
        let damaged = |cause: &dyn Display| {
            Diagnostic::in_file(&file.name, format!("it is cut short or damaged: {cause}"))
        };
        // The crate subtracts the header from the length without looking.
        let length = file
            .bytes
            .get(LENGTH_OFFSET..)
            .and_then(<[u8]>::first_chunk);
        if length.is_none_or(|&length| u32::from_le_bytes(length) < HEADER) {
            return Err(damaged(&"the header is incomplete"));
        }
        let glb = Glb::from_slice(&file.bytes).map_err(|error| damaged(&error))?;
        let shared = |part: Cow<[u8]>| file.bytes.slice_ref(&part);
        Ok(Self {
            json: Text::new(&file.name, &shared(glb.json)),
            is_binary: true,
            blob: glb.bin.map(shared),
        })
    }

    /// The line at which each entry of a top-level list begins. A `.glb` has no lines.
    pub fn lines_of(&self, list: &str) -> Vec<usize> {
        let all: &str = &self.json.contents;
        let entries = || {
            let lists: HashMap<&str, &RawValue> = serde_json::from_str(all).ok()?;
            serde_json::from_str::<Vec<&RawValue>>(lists.get(list)?.get()).ok()
        };
        let offset = |entry: &RawValue| entry.get().as_ptr().addr() - all.as_ptr().addr();
        let entries = (!self.is_binary).then(entries).flatten();
        let entries = entries.unwrap_or_default().into_iter();
        entries
            .map(|entry| self.json.line_of(offset(entry)))
            .collect()
    }

    /// A fault in one entry of a top-level list.
    pub fn problem(&self, list: &str, index: usize, cause: impl Display) -> Diagnostic {
        let line = self.lines_of(list).get(index).copied();
        self.problem_on(line, format!("{list}[{index}]: {cause}"))
    }

    fn problem_on(&self, line: Option<usize>, message: impl Display) -> Diagnostic {
        Diagnostic {
            line: line.filter(|_| !self.is_binary),
            ..Diagnostic::in_file(&self.json.name, message)
        }
    }

    fn problem_with(&self, word: &str, message: impl Display) -> Diagnostic {
        let offset = self.json.contents.find(word);
        self.problem_on(offset.map(|offset| self.json.line_of(offset)), message)
    }

    pub fn document(&self, warnings: &mut Vec<Diagnostic>) -> Result<Document, Diagnostic> {
        let mut root = self.parse()?;
        self.check_version(&root.asset.version)?;
        warnings.extend(self.check_extensions(&root)?);
        root.extensions_required.clear();
        self.prepare_meshes(&mut root)?;
        Document::from_json(root).map_err(|error| self.explain(&error))
    }

    fn parse(&self) -> Result<Root, Diagnostic> {
        let json = self.json.contents.as_bytes();
        if !json.trim_ascii_start().starts_with(b"{") {
            return Err(self.problem_on(Some(1), "this is not glTF, which begins with `{`"));
        }
        let gltf = Gltf::from_slice_without_validation(json).or_else(|error| {
            let mut value: Value =
                serde_json::from_slice(json).map_err(|_| self.explain(&error))?;
            self.check_version(value["asset"]["version"].as_str().unwrap_or("2.0"))?;
            fill_in_optional_keys(&mut value);
            Gltf::from_slice_without_validation(value.to_string().as_bytes())
                .map_err(|_| self.explain(&error))
        })?;
        Ok(gltf.document.into_json())
    }

    fn check_version(&self, version: &str) -> Result<(), Diagnostic> {
        if version.split('.').next() == Some("2") {
            return Ok(());
        }
        let message = format!("this is version `{version}` of glTF, and only 2 is read");
        Err(self.problem_with("\"version\"", message))
    }

    fn check_extensions(&self, root: &Root) -> Result<Option<Diagnostic>, Diagnostic> {
        let is_unknown = |name: &&String| !SUPPORTED_EXTENSIONS.contains(&name.as_str());
        if let Some(name) = root.extensions_required.iter().find(is_unknown) {
            let what = match name.as_str() {
                "KHR_draco_mesh_compression" => "Draco compression",
                "EXT_meshopt_compression" | "KHR_meshopt_compression" => "meshopt compression",
                _ => "an extension",
            };
            let message =
                format!("it requires {what}, `{name}`, which is not supported; export it without");
            return Err(self.problem_with(name, message));
        }
        let unknown = root.extensions_used.iter().filter(is_unknown);
        let unknown: Vec<&str> = unknown.map(String::as_str).collect();
        Ok(unknown.first().map(|first| {
            let names = unknown.join("`, `");
            self.problem_with(
                first,
                format!("unsupported extensions are ignored: `{names}`"),
            )
        }))
    }

    /// The crate's validation follows a `POSITION` before it checks it, and insists on bounds that
    /// many files lack and that are not needed here.
    fn prepare_meshes(&self, root: &mut Root) -> Result<(), Diagnostic> {
        let key = Checked::Valid(Semantic::Positions);
        for (index, mesh) in root.meshes.iter_mut().enumerate() {
            mesh.primitives
                .retain(|primitive| primitive.attributes.contains_key(&key));
            for primitive in &mut mesh.primitives {
                let positions = root.accessors.get_mut(primitive.attributes[&key].value());
                let missing = || self.problem("meshes", index, "its POSITION does not exist");
                let positions = positions.ok_or_else(missing)?;
                positions.min = Some(vec![0; 3].into());
                positions.max = positions.min.clone();
                primitive
                    .attributes
                    .retain(|name, _| *name != Checked::Invalid);
            }
        }
        Ok(())
    }

    fn explain(&self, error: &Error) -> Diagnostic {
        match error {
            Error::Deserialize(cause) => self.problem_on(
                Some(cause.line()),
                format!("this is not valid glTF: {cause}"),
            ),
            Error::Validation(flaws) if !flaws.is_empty() => {
                let (path, flaw) = (flaws[0].0.as_str(), flaws[0].1);
                let cause = match flaw {
                    Flaw::IndexOutOfBounds => "refers to something that does not exist",
                    Flaw::Missing => "is missing",
                    _ => "has a value that is not allowed",
                };
                self.problem_on(self.line_of_path(path), format!("{path} {cause}"))
            }
            _ => self.problem_on(None, error),
        }
    }

    /// `path` is such as `nodes[3].mesh`.
    fn line_of_path(&self, path: &str) -> Option<usize> {
        let mut parts = path.split(['[', ']']);
        let (list, index) = (parts.next()?, parts.next()?.parse::<usize>().ok()?);
        self.lines_of(list).get(index).copied()
    }
}

/// The crate needs two keys that the format does not: a scene's `nodes`, and the `node` of an
/// animation's channel, without which the channel belongs to an extension.
fn fill_in_optional_keys(root: &mut Value) {
    fn list<'a>(owner: &'a mut Value, key: &str) -> Option<&'a mut Vec<Value>> {
        owner.get_mut(key)?.as_array_mut()
    }
    let scenes = list(root, "scenes").into_iter().flatten();
    for scene in scenes.filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    let animations = list(root, "animations").into_iter().flatten();
    for channels in animations.filter_map(|animation| list(animation, "channels")) {
        channels.retain(|channel| !channel["target"]["node"].is_null());
    }
}
