//! Reads a level again, on a thread of its own, whenever its files change.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::time::Duration;

use super::OpenedLevel;
use crate::bsp::Progress;
use crate::diag::{Diagnostic, Diagnostics};
use crate::format::mesh::ac3d;
use crate::level::{Level, LevelSource, PreviousLoad};
use crate::vfs::{ModifiedTimes, canonical};

const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// Files have to be left alone for this long, since a save can take several steps.
const SETTLING_TIME: Duration = Duration::from_millis(40);
/// A folder that is never quiet must not hold a reload up for ever.
const MOST_SETTLINGS: usize = 8;

pub enum ReloadResult {
    Changed(Box<OpenedLevel>),
    /// The files hold the last good level.
    Same,
    Broken(Diagnostics),
}

/// What to read.
pub struct ReloadRequest {
    pub source: LevelSource,
    /// Unsaved placements, to use in place of the file's.
    pub draft: Option<String>,
}

/// Its thread ends soon after it is dropped.
pub struct Reloader {
    requests: Sender<ReloadRequest>,
    result: Receiver<ReloadResult>,
    progress: Arc<Progress>,
}

impl Reloader {
    pub fn start(loaded: &OpenedLevel) -> Self {
        let (requests, inbox) = mpsc::channel();
        // While nobody takes the news, levels must not pile up.
        let (outbox, result) = mpsc::sync_channel(1);
        let watch = FileWatcher::new(loaded);
        let progress = Arc::clone(&watch.progress);
        // If the system has no thread to give, play goes on without reloading.
        let _ = std::thread::Builder::new().spawn(move || watch.run(&inbox, &outbox));
        Self {
            requests,
            result,
            progress,
        }
    }

    pub fn read(&self, request: ReloadRequest) {
        let _ = self.requests.send(request);
    }

    /// The steps done and in all, while the level is being read.
    pub fn progress(&self) -> Option<(usize, usize)> {
        Some(self.progress.steps()).filter(|&(_, total)| total > 0)
    }

    pub fn result(&self) -> Option<ReloadResult> {
        self.result.try_recv().ok()
    }
}

struct FileWatcher {
    request: ReloadRequest,
    /// All that any try has looked at, since a broken level stops short of some of its files.
    modified_times: ModifiedTimes,
    last_good: LastGood,
    /// It has no steps between readings.
    progress: Arc<Progress>,
}

struct LastGood {
    fingerprint: u64,
    previous: PreviousLoad,
    modified_times: ModifiedTimes,
    warnings: Vec<Diagnostic>,
}

impl LastGood {
    fn new(OpenedLevel { files, level, .. }: &OpenedLevel) -> Self {
        Self {
            fingerprint: files.fingerprint(),
            previous: level.previous(),
            modified_times: files.modified_times(),
            warnings: level.warnings.clone(),
        }
    }

    /// Some files always fall short of their `kids`. One that begins to is half written.
    fn is_newly_short(&self, warning: &Diagnostic) -> bool {
        let is_same = |old: &Diagnostic| old.file == warning.file && ac3d::is_shortfall(old);
        let was_read =
            |file: &str| canonical(file).is_ok_and(|path| self.modified_times.has(&path));
        ac3d::is_shortfall(warning) && was_read(&warning.file) && !self.warnings.iter().any(is_same)
    }
}

impl FileWatcher {
    fn new(loaded: &OpenedLevel) -> Self {
        Self {
            request: ReloadRequest {
                source: loaded.source.clone(),
                draft: None,
            },
            modified_times: loaded.files.modified_times(),
            last_good: LastGood::new(loaded),
            progress: Arc::default(),
        }
    }

    fn run(mut self, inbox: &Receiver<ReloadRequest>, outbox: &SyncSender<ReloadResult>) {
        loop {
            match inbox.recv_timeout(POLL_INTERVAL) {
                Ok(request) => self.request = inbox.try_iter().last().unwrap_or(request),
                Err(RecvTimeoutError::Timeout) if self.modified_times.refresh() => self.settle(),
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => return,
            }
            let result = self.reload().unwrap_or_else(ReloadResult::Broken);
            if outbox.send(result).is_err() {
                return;
            }
        }
    }

    fn settle(&mut self) {
        for _ in 0..MOST_SETTLINGS {
            std::thread::sleep(SETTLING_TIME);
            if !self.modified_times.refresh() {
                return;
            }
        }
    }

    fn reload(&mut self) -> Result<ReloadResult, Diagnostics> {
        let source = self.request.source.clone();
        let mut files = source.open()?;
        files.draft = self.request.draft.clone();
        let level = Level::load_after(&files, Some(&self.last_good.previous), &self.progress);
        self.progress.begin(0);
        self.modified_times.add(&files.modified_times());
        let level = level?;

        let mut warnings = level.warnings.iter();
        if let Some(cut) = warnings.find(|warning| self.last_good.is_newly_short(warning)) {
            return Err(cut.clone().into());
        }
        if files.fingerprint() == self.last_good.fingerprint {
            return Ok(ReloadResult::Same);
        }
        let loaded = OpenedLevel {
            source,
            files,
            level,
        };
        self.last_good = LastGood::new(&loaded);
        Ok(ReloadResult::Changed(Box::new(loaded)))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use tempfile::TempDir;

    use super::*;
    use crate::light::bake::Quality;
    use crate::testing::{ac3d_text, room};
    use crate::vfs::write_atomically;

    const LIGHT: &str = "[[light]]\nat = [2, 2, 2]\n";

    fn mesh(height: f64) -> String {
        ac3d_text(room([0., 0., 0.], [4., height, 4.]))
    }

    fn watched(mesh: &str) -> (TempDir, Level, FileWatcher) {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("a.ac"), mesh).unwrap();
        fs::write(folder.path().join("a.toml"), LIGHT).unwrap();
        let source = LevelSource {
            level: folder.path().join("a.ac"),
            ..LevelSource::default()
        };
        let loaded = OpenedLevel::new(&source).unwrap();
        let watch = FileWatcher::new(&loaded);
        (folder, loaded.level, watch)
    }

    fn save(
        watch: &mut FileWatcher,
        folder: &TempDir,
        name: &str,
        text: &str,
    ) -> Result<ReloadResult, Diagnostics> {
        write_atomically(&folder.path().join(name), text.as_bytes()).unwrap();
        assert!(watch.modified_times.refresh(), "{name}");
        watch.reload()
    }

    fn changed(result: Result<ReloadResult, Diagnostics>) -> Level {
        match result.unwrap() {
            ReloadResult::Changed(loaded) => loaded.level,
            _ => panic!("nothing changed"),
        }
    }

    #[test]
    fn a_placement_keeps_the_tree_and_every_reload_keeps_light() {
        let (folder, first, mut watch) = watched(&mesh(3.0));
        let lighting = first.lighting.as_ref().unwrap();
        lighting.bake(Quality::Draft, None, &Progress::default());
        assert!(!watch.modified_times.refresh());

        let furnished = format!("{LIGHT}[[prop]]\nkind = 'crate'\nat = [1, 0, 1]");
        let second = changed(save(&mut watch, &folder, "a.toml", &furnished));
        assert!(Arc::ptr_eq(&first.geometry, &second.geometry));
        assert_eq!(second.lightmap().unwrap().baked.cubes.len(), 1);

        let third = changed(save(&mut watch, &folder, "a.ac", &mesh(3.25)));
        assert!(third.tree().bounds().max.y > 3.2 && third.lightmap().is_some());
    }

    #[test]
    fn a_temporary_file_beside_the_level_changes_nothing() {
        let (folder, _, mut watch) = watched(&mesh(3.0));
        let result = save(&mut watch, &folder, ".deadleaf-a1B2c3.tmp", "[[half");
        assert!(matches!(result, Ok(ReloadResult::Same)));
    }

    #[test]
    fn a_new_kind_mends_a_level_that_lacked_it() {
        let (folder, _, mut watch) = watched(&mesh(3.0));
        let placements = "[[prop]]\nkind = 'chest'\nat = [1, 0, 1]";
        assert!(save(&mut watch, &folder, "a.toml", placements).is_err());
        let kind = "assets/props/chest.toml";
        let level = changed(save(&mut watch, &folder, kind, "model = 'crate.ac'"));
        assert_eq!(level.entities.objects().count(), 1);
    }

    #[test]
    fn only_a_new_shortfall_of_kids_is_an_error() {
        let short = |height| mesh(height).replacen("kids ", "kids 1", 1);
        let (folder, _, mut watch) = watched(&mesh(3.0));
        assert!(save(&mut watch, &folder, "a.ac", &short(3.0)).is_err());
        let mended = save(&mut watch, &folder, "a.ac", &mesh(3.0));
        assert!(matches!(mended, Ok(ReloadResult::Same)));

        let (folder, _, mut watch) = watched(&short(3.0));
        changed(save(&mut watch, &folder, "a.ac", &short(3.25)));
    }
}
