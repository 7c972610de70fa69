//! Writes files so that a crash never leaves half of one.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::mount::names_on_disk;
use super::system::canonical;
use super::temporary;
use crate::diag::Diagnostic;

/// Writes beside `path` and then renames, making its folder if need be.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    replace(path, bytes)
        .map_err(|error| Diagnostic::in_file(path.display(), format!("cannot write: {error}")))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link is written through, not replaced.
    let path = canonical(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    if folder.is_file() {
        let cause = format!("{} is a file, not a folder", folder.display());
        return Err(io::Error::new(io::ErrorKind::NotADirectory, cause));
    }
    fs::create_dir_all(folder)?;
    let mut file = temporary::create_in(folder)?;
    file.write_all(bytes)?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}

/// For a folder that is about to be filled. One that does not exist yet will do.
pub fn require_empty(folder: &Path) -> Result<(), Diagnostic> {
    if names_on_disk(folder).next().is_some() {
        let message = "the folder is not empty; name a new one, so that nothing is overwritten";
        return Err(Diagnostic::in_file(folder.display(), message));
    }
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_link_and_its_files_permissions_outlive_a_save() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
        symlink(&file, &link).unwrap();
        write_atomically(&link, b"new").unwrap();
        assert_eq!(fs::read(&file).unwrap(), b"new");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }

    #[test]
    fn a_file_in_the_place_of_the_folder_is_named_as_the_cause() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let problem = write_atomically(&file.path().join("picture.png"), b"").unwrap_err();
        assert!(problem.message.ends_with("is a file, not a folder"));
    }
}
