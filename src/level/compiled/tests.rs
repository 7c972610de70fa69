//! Tests of compiled levels and the cache.

use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

use super::*;
use crate::bsp::{Progress, Tree};
use crate::format::audio::samples::OGG;
use crate::level::compiled;
use crate::level::geometry::Geometry;
use crate::level::source::LevelSource;
use crate::testing::{TestRng, ac3d_text, level, room};
use crate::vfs::{Cache, Label, Sections};

const VERSION_1: &[u8] = include_bytes!("../../../tests/formats/v1.dlv");

fn open(path: &Path) -> Vfs {
    let source = LevelSource {
        level: path.into(),
        ..LevelSource::default()
    };
    source.open().unwrap()
}

fn soup(seed: u64) -> Level {
    level(TestRng::new(seed).outlines(40), "")
}

fn cache_in(folder: &Path, cap_bytes: u64) -> Cache {
    let folder = folder.join("cache");
    Cache { folder, cap_bytes }
}

#[test]
fn a_version_1_file_opens() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/v1.dlv");
    let level = Level::load(&open(&path)).unwrap();
    assert_eq!(level.warnings, []);
    assert_eq!(level.geometry.source.faces, 6);
    assert_eq!(
        (level.entities.objects().count(), level.start.yaw),
        (1, 90.0)
    );
    let wall = level
        .catalog
        .textures
        .get(level.geometry.surfaces[0].texture);
    assert_eq!(wall.image().unwrap()[(0, 0)].0, [200, 40, 0, 255]);
}

#[test]
fn a_cut_corrupt_or_newer_file_is_refused() {
    let refusal = |bytes: &[u8]| Sections::from_bytes(bytes).err().unwrap();
    for at in 0..VERSION_1.len() {
        assert!(refusal(&VERSION_1[..at]).contains("cut short"));
        let mut flipped = VERSION_1.to_vec();
        flipped[at] ^= 1 << (at % 8);
        let expected = match at {
            0..8 => "not a compiled level",
            8 => "corrupt",
            9..12 => "needs a newer deadleaf",
            12..20 => "the file is",
            _ => "corrupt",
        };
        assert!(refusal(&flipped).contains(expected), "byte {at}");
    }
    assert!(refusal(&[VERSION_1, b"\0"].concat()).contains("corrupt"));
}

#[test]
fn what_the_engine_builds_is_valid() {
    for seed in 0..10 {
        let geometry = soup(seed).geometry;
        geometry.find_pvs(None, &Progress::default());
        let tree = &geometry.tree;
        assert!(tree.is_valid());
        assert!(geometry.pvs.get().unwrap().is_valid(tree));
    }
}

#[test]
fn stored_sections_are_used_only_if_they_fit() {
    let reloaded = |change: &dyn Fn(&mut Geometry), polygons_of: u64| {
        let mut geometry = Arc::into_inner(soup(1).geometry).unwrap();
        geometry.tree.nodes[0].bounds.max.y += 1.0;
        change(&mut geometry);
        let mut sections = Sections::default();
        geometry.store(&mut sections);
        let polygons = soup(polygons_of).tree().polygons.clone();
        derived::partition(polygons, &sections)
    };
    let is_rebuilt = |tree: Tree| tree == Tree::build(tree.polygons.clone());
    assert!(!is_rebuilt(reloaded(&|_| {}, 1)));
    assert!(is_rebuilt(reloaded(&|_| {}, 2)));
    let faults: [fn(&mut Geometry); 4] = [
        |geometry| geometry.tree.nodes[1].parent = 1,
        |geometry| geometry.tree.nodes.clear(),
        |geometry| geometry.tree.leaf_polygons[0] = u32::MAX,
        |geometry| geometry.tree.nodes[0].bounds.max.x = f64::NAN,
    ];
    for fault in faults {
        assert!(is_rebuilt(reloaded(&fault, 1)));
    }
}

#[test]
fn a_compiled_level_holds_its_own_files_and_its_pvs() {
    let folder = tempfile::tempdir().unwrap();
    let (source, path) = (folder.path().join("A.ac"), folder.path().join("a.dlv"));
    fs::write(&source, ac3d_text(room([0.; 3], [4.; 3]))).unwrap();
    fs::write(folder.path().join("unused.png"), "").unwrap();
    let files = open(&source);
    let level = Level::load(&files).unwrap();
    level.geometry.find_pvs(None, &Progress::default());
    compiled::save(&level, &files, &path).unwrap();
    assert_eq!(Vec::from_iter(files.own_files().unwrap().keys()), ["a.ac"]);
    assert_eq!(files.record().get("A.toml"), Some(&None));

    fs::write(&source, "half of the next export").unwrap();
    let refusal = compiled::save(&level, &files, &path).unwrap_err();
    assert!(refusal.message.contains("changed while"));

    fs::remove_file(source).unwrap();
    let again = Level::load(&open(&path)).unwrap();
    assert_eq!(again.tree(), level.tree());
    assert_eq!(again.geometry.pvs, level.geometry.pvs);
}

#[test]
fn the_cache_is_used_and_a_bad_entry_is_rebuilt() {
    let folder = tempfile::tempdir().unwrap();
    let cache = cache_in(folder.path(), 1 << 20);
    // The PVS, and whether it had to be computed.
    let find = |seed| {
        let (geometry, progress) = (soup(seed).geometry, Progress::default());
        geometry.find_pvs(Some(&cache), &progress);
        (geometry.pvs.get().unwrap().clone(), progress.steps().0 > 0)
    };
    let (pvs, _) = find(1);
    assert_eq!(find(1), (pvs.clone(), false));

    let entry = fs::read_dir(&cache.folder).unwrap().next().unwrap();
    fs::write(entry.unwrap().path(), "DEADLEAF and rubbish").unwrap();
    assert_eq!(find(1), (pvs.clone(), true));
    assert_eq!(find(1), (pvs.clone(), false));
    assert!(find(2).1);

    fs::remove_dir_all(&cache.folder).unwrap();
    fs::write(&cache.folder, "a file where the folder should be").unwrap();
    assert_eq!(find(1), (pvs, true));
}

#[test]
fn the_cache_drops_what_has_gone_unused_for_longest() {
    let folder = tempfile::tempdir().unwrap();
    let cache = cache_in(folder.path(), 3500);
    let label = |key| Label { name: "test", key };
    let ask = |key, bytes| cache.get_or_make(label(key), |_| true, || Some(vec![0_u8; bytes]));
    let kept = || Vec::from_iter((0..5).filter(|&key| cache.path_of(label(key)).exists()));
    for key in 0..3 {
        ask(key, 1000);
        let file = fs::File::options()
            .write(true)
            .open(cache.path_of(label(key)));
        let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1000 * (key + 1));
        file.unwrap().set_modified(long_ago).unwrap();
    }
    ask(0, 1000);
    ask(3, 1000);
    assert_eq!(kept(), [0, 2, 3]);
    assert_eq!(ask(4, 4000).unwrap().len(), 4000);
    assert_eq!(kept(), [0, 2, 3]);
}

#[test]
fn a_compiled_level_holds_only_the_sounds_and_music_that_it_plays() {
    const EXIT: &str = "exit = [{ at = [2, 0, 2], size = [1, 1, 1] }]";
    let mesh = ac3d_text(room([0.0; 3], [4.0; 3]));
    let sounds = ["owl", "lark", "step", "wasp_alert", "warden_alert"];
    let sounds = sounds.map(|name| format!("assets/sounds/{name}.ogg"));
    let music = ["own", "other", "title", "ending"].map(|name| format!("assets/music/{name}.ogg"));
    let kept_with = |more: &str| {
        let placements = format!("music = 'Own'\nambience = 'Owl'\n{more}");
        let recordings = sounds.iter().chain(&music);
        let mut all = BTreeMap::from_iter(recordings.map(|path| (path.clone(), OGG.into())));
        all.insert("a.ac".into(), mesh.as_bytes().into());
        all.insert("a.toml".into(), placements.as_bytes().into());
        let files = Vfs::in_memory("a.ac", all);
        let bytes = to_bytes(&Level::load(&files).unwrap(), &files).unwrap();
        let files = compiled::open(&File::new("a.dlv", &bytes)).unwrap();
        assert_eq!(Level::load(&files).unwrap().warnings, []);
        let kept = ["assets/sounds", "assets/music"].map(|folder| files.stems_in(folder, &["ogg"]));
        kept.concat()
    };
    assert_eq!(kept_with(""), ["owl", "step", "own"]);
    assert_eq!(
        kept_with(&format!(
            "{EXIT}\nenemy = [{{ kind = 'wasp', at = [1, 1, 1] }}]"
        )),
        ["owl", "step", "wasp_alert", "ending", "own"]
    );
}
