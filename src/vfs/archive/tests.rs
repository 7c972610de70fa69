//! Zips as people make them, and as they should not.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

/// Offsets in a file's record in the zip's directory.
const FLAGS: usize = 8;
const METHOD: usize = 10;
const SIZE: usize = 24;
const NAME: usize = 46;

/// Each file holds its own name. A name that ends in `/` is a folder's.
fn zip_with(names: &[&str]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for name in names {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(name.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Overwrites a field of the last file's record.
fn changed(mut zip: Vec<u8>, offset: usize, field: &[u8]) -> Vec<u8> {
    let record = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02");
    zip[record.unwrap() + offset..][..field.len()].copy_from_slice(field);
    zip
}

fn open(zip: Vec<u8>) -> Result<Archive, Diagnostic> {
    Archive::new("a.zip", Cursor::new(zip))
}

fn paths_in(names: &[&str]) -> Vec<String> {
    open(zip_with(names)).unwrap().paths().cloned().collect()
}

#[test]
fn the_mod_is_found_however_it_was_zipped() {
    let layouts: [&[&str]; 8] = [
        &["Levels/levels/a.ac"],
        &["levels/a.ac"],
        &["./", "./levels/", "./levels/a.ac"],
        &["Mine\\", "Mine\\Levels\\A.AC", "Mine\\Levels\\Thumbs.db"],
        &[
            "Mine/",
            "Mine/.DS_Store",
            "Mine/levels/a.ac",
            "__MACOSX/Mine/levels/._a.ac",
        ],
        &["Read me.txt", "Mine/levels/a.ac"],
        &[
            "levels/a.ac",
            "levels/a.ac~",
            "levels/a.ac.bak",
            "levels/#a.ac#",
            ".git/HEAD",
        ],
        &["levels//a.ac", "levels/autosave/a.1.map"],
    ];
    for names in layouts {
        assert_eq!(paths_in(names), ["levels/a.ac"], "{names:?}");
    }
    assert_eq!(paths_in(&["art/b.png", "a.ac"]), ["a.ac", "art/b.png"]);
    assert_eq!(paths_in(&["a/x.ac", "b/x.ac"]), ["a/x.ac", "b/x.ac"]);
}

#[test]
fn an_accent_is_found_as_macos_and_windows_store_it() {
    let from_windows = changed(zip_with(&["cafX.ac"]), NAME, b"caf\x82");
    for zip in [zip_with(&["cafe\u{301}.ac"]), from_windows] {
        let file = open(zip).unwrap().read("CAFÉ.ac").unwrap().unwrap();
        assert!(file.name.starts_with("a.zip/caf") && file.bytes.starts_with(b"caf"));
    }
}

#[test]
fn a_zip_that_breaks_a_rule_is_refused_with_the_cause() {
    let one = || zip_with(&["a.ac"]);
    let mut link = ZipWriter::new(Cursor::new(Vec::new()));
    link.add_symlink("a.ac", "../b.ac", SimpleFileOptions::default())
        .unwrap();
    let too_large = (limits::ZIP_BYTES as u32 + 1).to_le_bytes();
    let cases = [
        (zip_with(&["../a.ac"]), "`../a.ac` leads out of the mod"),
        (zip_with(&["levels\\..\\..\\a.ac"]), "leads out"),
        (zip_with(&["/levels/a.ac"]), "leads out"),
        (zip_with(&["C:\\a.ac"]), "leads out"),
        (
            zip_with(&["a.ac", "A.ac"]),
            "`a.ac` and `A.ac` have the same name",
        ),
        (
            changed(zip_with(&["a.ac", "b.ac"]), NAME, b"a"),
            "the same name",
        ),
        (link.finish().unwrap().into_inner(), "`a.ac` is a link"),
        (changed(one(), FLAGS, &[1]), "is encrypted"),
        (changed(one(), METHOD, &[14]), "with Deflate"),
        (
            changed(one(), SIZE, &too_large),
            "bytes unpacked, the limit",
        ),
        (one()[..60].to_vec(), "cut short"),
        (Vec::new(), "not a zip file"),
    ];
    for (zip, cause) in cases {
        let message = open(zip).err().expect(cause).message;
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_file_of_another_size_than_is_stated_is_not_read() {
    for size in [0_u32, 3, 5, 1 << 29] {
        let zip = changed(zip_with(&["a.ac"]), SIZE, &size.to_le_bytes());
        let problem = open(zip).unwrap().read("a.ac").unwrap().err().unwrap();
        assert_eq!(problem.file, "a.zip/a.ac");
        assert!(problem.message.starts_with("the zip is damaged"), "{size}");
    }
}

#[cfg(unix)]
#[test]
fn only_links_within_the_mod_are_packed() {
    use std::os::unix::fs::symlink;

    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().join("mod");
    fs::create_dir_all(root.join("art")).unwrap();
    for path in ["art/a.png", "art/Thumbs.db", "old.zip", "../private.txt"] {
        fs::write(root.join(path), path).unwrap();
    }
    let links = [
        ("art", "textures"),
        ("../private.txt", "out.txt"),
        (".", "loop"),
        ("gone", "broken"),
    ];
    for (target, link) in links {
        symlink(target, root.join(link)).unwrap();
    }
    let mut warnings = Vec::new();
    let files = files_to_pack(&root, &mut warnings).unwrap();
    assert_eq!(
        Vec::from_iter(files.keys()),
        ["art/a.png", "textures/a.png"]
    );
    assert_eq!(files["textures/a.png"], "art/a.png");
    assert_eq!(warnings.len(), 3, "{warnings:?}");
}
