//! From a mod's folder to a zip.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use bytes::Bytes;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::{Archive, is_zip, require_within_limits};
use crate::diag::Diagnostic;
use crate::vfs::{File, canonical, is_litter, real_path};

/// The contents of the files in `root`, by their paths from it. Litter and zips are left out, and
/// so, with a warning, is a link that leaves the root.
pub fn files_to_pack(
    root: &Path,
    warnings: &mut Vec<Diagnostic>,
) -> Result<BTreeMap<String, Bytes>, Diagnostic> {
    let mut walk = Walk {
        root,
        above: vec![real_path(root)?],
        files: Vec::new(),
        entries: 0,
        bytes: 0,
        warnings,
    };
    walk.enter("")?;
    let read = |path: String| {
        let file = File::from_disk(&root.join(&path))?;
        Ok((path, file.bytes))
    };
    walk.files.into_iter().map(read).collect()
}

struct Walk<'a> {
    root: &'a Path,
    /// Where each folder really is, from the root down to the one being listed.
    above: Vec<PathBuf>,
    files: Vec<String>,
    /// Folders count too, since links can make any number of them.
    entries: usize,
    bytes: u64,
    warnings: &'a mut Vec<Diagnostic>,
}

impl Walk<'_> {
    /// `folder` is empty, or ends in `/`.
    fn enter(&mut self, folder: &str) -> Result<(), Diagnostic> {
        let on_disk = self.root.join(folder);
        let problem = |error| Diagnostic::in_file(on_disk.display(), error);
        for entry in fs::read_dir(&on_disk).map_err(problem)? {
            let entry = entry.map_err(problem)?;
            match entry.file_name().to_str() {
                Some(name) if is_litter(name) => {}
                Some(name) => self.add(format!("{folder}{name}"))?,
                None => self.leave_out(&entry.path(), "its name is not Unicode"),
            }
        }
        Ok(())
    }

    fn add(&mut self, path: String) -> Result<(), Diagnostic> {
        let on_disk = self.root.join(&path);
        match canonical(&on_disk) {
            Ok(real) if self.above.contains(&real) => {
                self.leave_out(&on_disk, "the link leads to a folder that holds it");
            }
            Ok(real) if !real.starts_with(&self.above[0]) => {
                self.leave_out(&on_disk, "the link leads out of the mod");
            }
            Ok(real) if real.is_dir() => {
                self.above.push(real);
                self.enter(&format!("{path}/"))?;
                self.above.pop();
            }
            Ok(real) if real.is_file() && !is_zip(&real) && !is_zip(&on_disk) => {
                self.bytes += real.metadata().map_or(0, |facts| facts.len());
                self.files.push(path);
            }
            Ok(_) => {}
            Err(error) => self.leave_out(&on_disk, &error.to_string()),
        }
        self.entries += 1;
        require_within_limits(self.entries, self.bytes)
            .map_err(|cause| Diagnostic::in_file(self.root.display(), cause))
    }

    fn leave_out(&mut self, path: &Path, cause: &str) {
        let message = format!("it is not packed: {cause}");
        self.warnings
            .push(Diagnostic::in_file(path.display(), message));
    }
}

/// The same files always give the same bytes. `name` is blamed if the game would refuse the zip.
pub fn zip_of(name: &str, files: &BTreeMap<String, Bytes>) -> Result<Bytes, Diagnostic> {
    let write = || -> ZipResult<Bytes> {
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in files {
            zip.start_file(path, options)?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner().into())
    };
    let bytes = write().map_err(|error| Diagnostic::in_file(name, error))?;
    Archive::new(name, Cursor::new(bytes.clone()))?;
    Ok(bytes)
}
