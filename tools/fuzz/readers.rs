//! Fuzzes the reader of the sample that `SAMPLE` names. `docs/architecture.md` has the command.

#![no_main]

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::LazyLock;

use deadleaf::fuzzing::{SAMPLES, play, read};

/// Playing costs a thousand times what reading does, so only one file in this many is played.
const PLAYED_ONE_IN: u64 = 16;

static NAME: LazyLock<String> = LazyLock::new(|| {
    let name = std::env::var("SAMPLE").unwrap_or_default();
    assert!(SAMPLES.contains_key(&name), "set SAMPLE to one of {:?}", SAMPLES.keys());
    name
});

libfuzzer_sys::fuzz_target!(init: sow(), |bytes: &[u8]| {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    if read(&NAME, bytes) && hasher.finish().is_multiple_of(PLAYED_ONE_IN) {
        play(&NAME, bytes);
    }
});

/// Puts the sample in the corpus.
fn sow() {
    let mut paths = std::env::args().skip(1).map(PathBuf::from);
    if let Some(corpus) = paths.find(|path| path.is_dir()) {
        std::fs::write(corpus.join("sample"), &SAMPLES[&*NAME]).expect("cannot write the corpus");
    }
}
