//! The container that compiled levels and cache entries share. `docs/formats.md` has its layout.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::diag::too_new;

const MAGIC: &[u8; 8] = b"DEADLEAF";
/// Rises only if the container itself changes. Adding or changing a section needs no new version.
const VERSION: u32 = 1;

/// A section's name, and a key that identifies the inputs it was computed from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label {
    pub name: &'static str,
    pub key: u64,
}

impl Label {
    /// `version` is that of the layout and the algorithm, and `inputs` is a hash of all they read.
    pub fn derived(name: &'static str, version: u64, inputs: u64) -> Self {
        let key = xxh3_64_with_seed(&inputs.to_le_bytes(), version);
        Self { name, key }
    }
}

/// Each section's key and contents, by its name.
#[derive(Default)]
pub struct Sections(BTreeMap<String, (u64, Vec<u8>)>);

impl Sections {
    pub fn put(&mut self, label: Label, contents: &impl Serialize) {
        self.0
            .insert(label.name.to_owned(), (label.key, encode(contents)));
    }

    /// `None` if the section is missing, has another key or cannot be decoded. `label` is only
    /// worked out if there are any sections, so a level that is not compiled is never hashed.
    pub fn get<T: DeserializeOwned>(&self, label: impl FnOnce() -> Label) -> Option<T> {
        let label = (!self.0.is_empty()).then(label)?;
        let (key, bytes) = self.0.get(label.name)?;
        (*key == label.key).then(|| postcard::from_bytes(bytes).ok())?
    }

    pub fn remove(&mut self, label: Label) {
        self.0.remove(label.name);
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let body = encode(&self.0);
        [
            &MAGIC[..],
            &VERSION.to_le_bytes(),
            &(body.len() as u64).to_le_bytes(),
            &xxh3_64(&body).to_le_bytes(),
            &body,
        ]
        .concat()
    }

    /// The error says why the bytes are refused.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        if !bytes.starts_with(MAGIC) && !MAGIC.starts_with(bytes) {
            return Err("this is not a compiled level".into());
        }
        let mut rest = bytes.get(MAGIC.len()..).unwrap_or_default();
        let version = u32::from_le_bytes(take(&mut rest)?);
        if version > VERSION {
            return Err(too_new(version, VERSION));
        }
        let length = u64::from_le_bytes(take(&mut rest)?);
        let checksum = u64::from_le_bytes(take(&mut rest)?);
        let missing = length.saturating_sub(rest.len() as u64);
        if missing > 0 {
            return Err(format!("the file is cut short, by {missing} bytes"));
        }
        if version == 0 || length != rest.len() as u64 || checksum != xxh3_64(rest) {
            return Err("the file is corrupt: its contents do not match its header".into());
        }
        let sections = postcard::from_bytes(rest);
        sections
            .map(Self)
            .map_err(|_| "the file is corrupt: its sections cannot be read".into())
    }
}

/// Takes the header's next field off the front of `bytes`.
fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], &'static str> {
    let (field, rest) = bytes
        .split_first_chunk()
        .ok_or("the file is cut short, within its header")?;
    *bytes = rest;
    Ok(*field)
}

/// Adds `value` to the hash `so_far`. The result is the same on every machine.
pub fn hash(so_far: u64, value: &impl Serialize) -> u64 {
    xxh3_64_with_seed(&encode(value), so_far)
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("plain data can always be written to memory")
}
