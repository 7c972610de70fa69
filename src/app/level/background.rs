//! The slow work on a level that play does without until it is done.

use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::bsp::Progress;
use crate::level::Level;
use crate::light::bake::Quality;
use crate::vfs::Cache;

/// Dropping it cancels the work, and does not wait for it to stop.
pub struct Background {
    /// Its own, so that loading another level never queues behind it. `None` if the system has no
    /// threads to give, and then play simply goes on without the results.
    pool: Option<ThreadPool>,
    jobs: Vec<Arc<Progress>>,
}

impl Background {
    pub fn start(level: &Level, cache: Option<Cache>) -> Self {
        // One core is left to the game.
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let pool = ThreadPoolBuilder::new()
            .num_threads((cores - 1).max(1))
            .build()
            .ok();
        let mut background = Self {
            pool,
            jobs: Vec::new(),
        };
        let lighting = level.lighting.clone();
        background.spawn(move |progress| {
            let cache = cache.as_ref();
            if let Some(lighting) = lighting {
                lighting.recall(cache);
                lighting.bake(Quality::Draft, cache, progress);
                lighting.bake(Quality::Final, cache, progress);
            }
        });
        background
    }

    fn spawn(&mut self, job: impl FnOnce(&Progress) + Send + 'static) {
        let Some(pool) = &self.pool else { return };
        let progress = Arc::<Progress>::default();
        self.jobs.push(Arc::clone(&progress));
        pool.spawn(move || job(&progress));
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.jobs.iter().for_each(|progress| progress.cancel());
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;
    use std::time::Duration;

    use super::*;
    use crate::testing::{level, room};

    #[test]
    fn dropping_cancels_what_is_left() {
        let level = level(room([0., 0., 0.], [4., 3., 4.]), "");

        let mut background = Background::start(&level, None);

        let (stopped, has_stopped) = mpsc::channel();
        background.spawn(move |progress| {
            while progress.step().is_some() {}
            stopped.send(()).unwrap();
        });
        drop(background);
        has_stopped.recv_timeout(Duration::from_secs(60)).unwrap();
    }
}
