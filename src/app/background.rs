//! The slow work on a level that play does without until it is done.

use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::bsp::Progress;
use crate::level::{Cache, Level};

/// Dropping it cancels the work, and does not wait for it to stop.
pub struct Background {
    /// Its own, so that loading another level never queues behind it. `None` if the system has no
    /// threads to give, and then play simply goes on without the results.
    pool: Option<ThreadPool>,
    jobs: Vec<Arc<Progress>>,
}

impl Background {
    pub fn start(level: &Level, cache: Option<Cache>) -> Self {
        let mut background = Self {
            pool: ThreadPoolBuilder::new().build().ok(),
            jobs: Vec::new(),
        };
        let geometry = Arc::clone(&level.geometry);
        background.spawn(move |progress| geometry.find_pvs(cache.as_ref(), progress));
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
    fn the_pvs_arrives_and_dropping_cancels_what_is_left() {
        let level = level(room([0., 0., 0.], [4., 3., 4.]), "");
        assert!(level.geometry.pvs.get().is_none());
        let mut background = Background::start(&level, None);
        assert!(level.geometry.pvs.wait().is_sound(level.tree()));

        let (stopped, has_stopped) = mpsc::channel();
        background.spawn(move |progress| {
            while progress.step().is_some() {}
            stopped.send(()).unwrap();
        });
        drop(background);
        has_stopped.recv_timeout(Duration::from_secs(60)).unwrap();
    }
}
