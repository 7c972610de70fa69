//! A mod as a zip file, which is read in place: a file is unpacked, to memory, when it is asked for.

#[cfg(test)]
mod tests;
mod write;

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufReader, Read, Seek};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use zip::read::ZipFileEntry;
use zip::{CompressionMethod, ZipArchive};

use super::files::File;
use super::litter::is_litter;
use super::modified::ModifiedTimes;
use super::paths::{bare_name, key_of, split_extension};
use crate::diag::Diagnostic;
use crate::limits;

pub use write::{files_to_pack, zip_of};

pub trait ZipSource: Read + Seek + Send {}
impl<T: Read + Seek + Send> ZipSource for T {}

pub struct Archive {
    /// What to call it in messages.
    name: String,
    zip: Mutex<ZipArchive<Box<dyn ZipSource>>>,
    /// By the [`key_of`] each path from the mod's root.
    entries: BTreeMap<String, ZippedFile>,
    /// Of the zip itself.
    pub modified_times: ModifiedTimes,
}

struct ZippedFile {
    index: usize,
    /// From the top of the zip.
    path: String,
}

pub fn is_zip(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        let mut modified_times = ModifiedTimes::default();
        modified_times.note(path);
        let file = fs::File::open(path);
        let file = file.map_err(|error| Diagnostic::in_file(path.display(), error))?;
        Ok(Self {
            modified_times,
            ..Self::new(&path.display().to_string(), BufReader::new(file))?
        })
    }

    /// Reads the list of files, and refuses the whole zip if any of them breaks a rule.
    pub fn new(name: &str, source: impl ZipSource + 'static) -> Result<Self, Diagnostic> {
        let problem = |cause: String| Diagnostic::in_file(name, cause);
        let zip = ZipArchive::new(Box::new(source) as Box<dyn ZipSource>).map_err(|error| {
            problem(format!("this is not a zip file, or is cut short ({error})"))
        })?;
        let files = list(&zip).map_err(problem)?;
        Ok(Self {
            name: name.to_owned(),
            entries: by_key(files).map_err(problem)?,
            zip: Mutex::new(zip),
            modified_times: ModifiedTimes::default(),
        })
    }

    /// From the mod's root, in lower case.
    pub fn paths(&self) -> impl Iterator<Item = &String> {
        self.entries.keys()
    }

    /// What to call the file at `path` in messages, if there is one.
    pub fn name_of(&self, path: &str) -> Option<String> {
        let entry = self.entries.get(&key_of(path))?;
        Some(format!("{}/{}", self.name, entry.path))
    }

    pub fn read(&self, path: &str) -> Option<Result<File, Diagnostic>> {
        let (name, entry) = (self.name_of(path)?, self.entries.get(&key_of(path))?);
        Some(match self.unpack(entry.index) {
            Ok(bytes) => Ok(File {
                name,
                bytes: bytes.into(),
            }),
            Err(cause) => Err(Diagnostic::in_file(
                name,
                format!("the zip is damaged here: {cause}"),
            )),
        })
    }

    fn unpack(&self, index: usize) -> std::io::Result<Vec<u8>> {
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let file = zip.by_index(index)?;
        // Only the stated size has been held to the limit, so no more than that is unpacked.
        let (size, mut bytes) = (file.size(), Vec::new());
        file.take(size + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 != size {
            let cause = format!("the file is not of the {size} bytes that the zip states");
            return Err(std::io::Error::other(cause));
        }
        Ok(bytes)
    }
}

/// The error names the limit that so many files, of so many bytes in all, are over.
fn require_within_limits(files: usize, bytes: u64) -> Result<(), String> {
    let (most_files, most_bytes) = (limits::ZIP_FILES, limits::ZIP_BYTES);
    if files > most_files {
        Err(format!(
            "it has over {most_files} files, the limit for a zip"
        ))
    } else if bytes > most_bytes {
        Err(format!(
            "its files come to over {most_bytes} bytes unpacked, the limit for a zip"
        ))
    } else {
        Ok(())
    }
}

/// The zip's files, without its folders and its litter.
fn list(zip: &ZipArchive<Box<dyn ZipSource>>) -> Result<Vec<ZippedFile>, String> {
    if zip.has_duplicate_names() {
        return Err("two of its files have the same name".into());
    }
    let (mut files, mut bytes) = (Vec::new(), 0_u64);
    for index in 0..zip.len() {
        let entry = zip
            .by_index_data(index)
            .map_err(|error| error.to_string())?;
        bytes = bytes.saturating_add(entry.size());
        require_within_limits(zip.len(), bytes)?;
        let written = entry.name().map_err(|error| error.to_string())?;
        let problem = |cause| format!("`{written}` {cause}");
        let path = plain_path(&written).ok_or_else(|| problem("leads out of the mod"))?;
        if entry.is_dir() || path.is_empty() || is_litter(&path) {
            continue;
        }
        if let Some(cause) = fault_of(&entry) {
            return Err(problem(cause));
        }
        files.push(ZippedFile { index, path });
    }
    Ok(files)
}

/// With one `/` between its parts. `None` if it is absolute or has a `..`.
fn plain_path(written: &str) -> Option<String> {
    let has_drive =
        matches!(written.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    let parts = written.split(['/', '\\']);
    let parts: Vec<&str> = parts.filter(|part| !["", "."].contains(part)).collect();
    let leads_out = has_drive || written.starts_with(['/', '\\']) || parts.contains(&"..");
    (!leads_out).then(|| parts.join("/"))
}

fn fault_of(entry: &ZipFileEntry) -> Option<&'static str> {
    let methods = [CompressionMethod::Stored, CompressionMethod::Deflated];
    if entry.is_symlink() {
        Some("is a link; put the file itself in the zip")
    } else if entry.encrypted() {
        Some("is encrypted; make the zip without a password")
    } else if !methods.contains(&entry.compression()) {
        Some("is compressed in an unusual way; make the zip with Deflate, the usual one")
    } else {
        None
    }
}

fn by_key(files: Vec<ZippedFile>) -> Result<BTreeMap<String, ZippedFile>, String> {
    let root = one_folder(&files).unwrap_or_default();
    let mut entries = BTreeMap::new();
    for file in files {
        let (key, path) = (key_of(&file.path), file.path.clone());
        if let Some(inside) = key.strip_prefix(&root)
            && let Some(ZippedFile { path: other, .. }) = entries.insert(inside.to_owned(), file)
        {
            return Err(format!(
                "`{other}` and `{path}` have the same name, since letter case is ignored"
            ));
        }
    }
    Ok(entries)
}

/// The key, with its `/`, of the folder that holds the whole mod, if it is not at the top of the
/// zip. A read-me may lie beside that folder.
fn one_folder(files: &[ZippedFile]) -> Option<String> {
    const NOTES: [&str; 5] = ["", "txt", "md", "html", "pdf"];
    let is_note = |key: &str| bare_name(key) == key && NOTES.contains(&&*split_extension(key).1);
    let keys = files.iter().map(|file| key_of(&file.path));
    let keys: Vec<String> = keys.filter(|key| !is_note(key)).collect();
    let folder = format!("{}/", keys.first()?.split_once('/')?.0);
    let inside = keys.iter().map(|key| key.strip_prefix(&folder));
    let inside: Vec<&str> = inside.collect::<Option<_>>()?;
    let is_part_of_mod = |key: &str| key.starts_with("levels/") || key.starts_with("assets/");
    (!is_part_of_mod(&folder) || inside.into_iter().any(is_part_of_mod)).then_some(folder)
}
