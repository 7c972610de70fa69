//! Reads a level again, on a thread of its own, whenever its files change.

use std::fs;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::time::Duration;

use super::venue::Loaded;
use crate::format::{Problem, Refusal, ac3d};
use crate::level::{Level, LevelSource, Precedent, Stamps};

const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// Files have to be left alone for this long, since a save can take several steps.
const SETTLING_TIME: Duration = Duration::from_millis(40);
/// A folder that is never quiet must not hold a reload up for ever.
const MOST_SETTLINGS: usize = 8;

pub enum News {
    Changed(Box<Loaded>),
    /// The files hold the last good level.
    Same,
    Broken(Refusal),
}

/// What to read.
pub struct Brief {
    pub source: LevelSource,
    /// Unsaved placements, to use in place of the file's.
    pub draft: Option<String>,
}

/// Its thread ends soon after it is dropped.
pub struct Reloader {
    briefs: Sender<Brief>,
    news: Receiver<News>,
}

impl Reloader {
    pub fn start(loaded: &Loaded) -> Self {
        let (briefs, inbox) = mpsc::channel();
        // While nobody takes the news, levels must not pile up.
        let (outbox, news) = mpsc::sync_channel(1);
        let watch = Watch::new(loaded);
        // If the system has no thread to give, play goes on without reloading.
        let _ = std::thread::Builder::new().spawn(move || watch.run(&inbox, &outbox));
        Self { briefs, news }
    }

    pub fn read(&self, brief: Brief) {
        let _ = self.briefs.send(brief);
    }

    pub fn news(&self) -> Option<News> {
        self.news.try_recv().ok()
    }
}

struct Watch {
    brief: Brief,
    /// All that any try has looked at, since a broken level stops short of some of its files.
    stamps: Stamps,
    last_good: LastGood,
}

struct LastGood {
    fingerprint: u64,
    precedent: Precedent,
    stamps: Stamps,
    warnings: Vec<Problem>,
}

impl LastGood {
    fn new(Loaded { files, level, .. }: &Loaded) -> Self {
        Self {
            fingerprint: files.fingerprint(),
            precedent: level.precedent(),
            stamps: files.stamps(),
            warnings: level.warnings.clone(),
        }
    }

    /// Some files always fall short of their `kids`. One that begins to is half written.
    fn is_newly_short(&self, warning: &Problem) -> bool {
        let is_same = |old: &Problem| old.file == warning.file && ac3d::is_shortfall(old);
        let was_read = |file: &str| fs::canonicalize(file).is_ok_and(|path| self.stamps.has(&path));
        ac3d::is_shortfall(warning) && was_read(&warning.file) && !self.warnings.iter().any(is_same)
    }
}

impl Watch {
    fn new(loaded: &Loaded) -> Self {
        Self {
            brief: Brief {
                source: loaded.source.clone(),
                draft: None,
            },
            stamps: loaded.files.stamps(),
            last_good: LastGood::new(loaded),
        }
    }

    fn run(mut self, inbox: &Receiver<Brief>, outbox: &SyncSender<News>) {
        loop {
            match inbox.recv_timeout(POLL_INTERVAL) {
                Ok(brief) => self.brief = inbox.try_iter().last().unwrap_or(brief),
                Err(RecvTimeoutError::Timeout) if self.stamps.refresh() => self.settle(),
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => return,
            }
            let news = self.reload().unwrap_or_else(News::Broken);
            if outbox.send(news).is_err() {
                return;
            }
        }
    }

    fn settle(&mut self) {
        for _ in 0..MOST_SETTLINGS {
            std::thread::sleep(SETTLING_TIME);
            if !self.stamps.refresh() {
                return;
            }
        }
    }

    fn reload(&mut self) -> Result<News, Refusal> {
        let source = self.brief.source.clone();
        let mut files = source.open()?;
        files.draft = self.brief.draft.clone();
        let level = Level::load_after(&files, Some(&self.last_good.precedent));
        self.stamps.add(&files.stamps());
        let level = level?;

        let mut warnings = level.warnings.iter();
        if let Some(cut) = warnings.find(|warning| self.last_good.is_newly_short(warning)) {
            return Err(cut.clone().into());
        }
        if files.fingerprint() == self.last_good.fingerprint {
            return Ok(News::Same);
        }
        let loaded = Loaded {
            source,
            files,
            level,
        };
        self.last_good = LastGood::new(&loaded);
        Ok(News::Changed(Box::new(loaded)))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use tempfile::TempDir;

    use super::*;
    use crate::bsp::Progress;
    use crate::light::Quality;
    use crate::testing::{ac3d, room};

    const LIGHT: &str = "[[light]]\nat = [2, 2, 2]\n";

    fn mesh(height: f64) -> String {
        ac3d(room([0., 0., 0.], [4., height, 4.]))
    }

    fn watched(mesh: &str) -> (TempDir, Level, Watch) {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("a.ac"), mesh).unwrap();
        fs::write(folder.path().join("a.toml"), LIGHT).unwrap();
        let source = LevelSource {
            level: folder.path().join("a.ac"),
            ..LevelSource::default()
        };
        let loaded = Loaded::new(&source).unwrap();
        let watch = Watch::new(&loaded);
        (folder, loaded.level, watch)
    }

    fn save(watch: &mut Watch, folder: &TempDir, name: &str, text: &str) -> Result<News, Refusal> {
        crate::level::saving::write_atomically(&folder.path().join(name), text.as_bytes()).unwrap();
        assert!(watch.stamps.refresh(), "{name}");
        watch.reload()
    }

    fn changed(news: Result<News, Refusal>) -> Level {
        match news.unwrap() {
            News::Changed(loaded) => loaded.level,
            _ => panic!("nothing changed"),
        }
    }

    #[test]
    fn a_placement_keeps_the_tree_and_the_light_but_a_new_mesh_does_not() {
        let (folder, first, mut watch) = watched(&mesh(3.0));
        let lighting = first.lighting.as_ref().unwrap();
        lighting.bake(Quality::Draft, None, &Progress::default());
        assert!(!watch.stamps.refresh());

        let furnished = format!("{LIGHT}[[prop]]\nkind = 'crate'\nat = [1, 0, 1]");
        let second = changed(save(&mut watch, &folder, "a.toml", &furnished));
        assert!(Arc::ptr_eq(&first.geometry, &second.geometry));
        assert_eq!(second.lightmap().unwrap().baked.cubes.len(), 1);

        let third = changed(save(&mut watch, &folder, "a.ac", &mesh(3.25)));
        assert!(third.tree().bounds().max.y > 3.2 && third.lightmap().is_none());
    }

    #[test]
    fn a_new_kind_mends_a_level_that_lacked_it() {
        let (folder, _, mut watch) = watched(&mesh(3.0));
        let placements = "[[prop]]\nkind = 'chest'\nat = [1, 0, 1]";
        assert!(save(&mut watch, &folder, "a.toml", placements).is_err());
        let kind = "assets/props/chest.toml";
        let level = changed(save(&mut watch, &folder, kind, "model = 'crate.ac'"));
        assert_eq!(level.fixtures.len(), 1);
    }

    #[test]
    fn only_a_new_shortfall_of_kids_is_an_error() {
        let short = |height| mesh(height).replacen("kids ", "kids 1", 1);
        let (folder, _, mut watch) = watched(&mesh(3.0));
        assert!(save(&mut watch, &folder, "a.ac", &short(3.0)).is_err());
        let mended = save(&mut watch, &folder, "a.ac", &mesh(3.0));
        assert!(matches!(mended, Ok(News::Same)));

        let (folder, _, mut watch) = watched(&short(3.0));
        changed(save(&mut watch, &folder, "a.ac", &short(3.25)));
    }
}
