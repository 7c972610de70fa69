//! Work on a level that goes on while it is played.

use std::sync::Arc;

use rayon::ThreadPoolBuilder;

use crate::bsp::Progress;
use crate::level::Level;
use crate::light::bake::Quality;
use crate::vfs::Cache;

/// Dropping it cancels the work, and does not wait for it to stop.
pub struct Background {
    progress: Arc<Progress>,
}

impl Background {
    /// Each piece of work has a pool of its own, so that loading a level never queues behind it. If
    /// the system has no threads to give, play goes on without the work.
    pub fn start(pool: ThreadPoolBuilder, work: impl FnOnce(&Progress) + Send + 'static) -> Self {
        let progress = Arc::<Progress>::default();
        if let Ok(pool) = pool.build() {
            let progress = Arc::clone(&progress);
            // The threads outlive the pool's handle until this is done.
            pool.spawn(move || work(&progress));
        }
        Self { progress }
    }

    /// Bakes the level's light in the time that the game leaves over.
    pub(super) fn bake(level: &Level, cache: Option<Cache>) -> Self {
        let pool = ThreadPoolBuilder::new().start_handler(|_| lower_priority());
        let lighting = level.lighting.clone();
        Self::start(pool, move |progress| {
            if let Some(lighting) = lighting {
                lighting.recall(cache.as_ref());
                lighting.bake(Quality::Draft, None, progress);
                lighting.bake(Quality::Final, cache.as_ref(), progress);
            }
        })
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// Under the idle policy a thread gives way at once to any that wakes, where a merely nice one
/// would finish its time slice in the middle of a frame. A refusal costs only frames.
#[cfg(target_os = "linux")]
fn lower_priority() {
    use thread_priority::{NormalThreadSchedulePolicy, ThreadPriority, ThreadSchedulePolicy};
    let idle = ThreadSchedulePolicy::Normal(NormalThreadSchedulePolicy::Idle);
    let thread = thread_priority::thread_native_id();
    let _ = thread_priority::set_thread_priority_and_policy(thread, ThreadPriority::Min, idle);
}

/// A refusal costs only frames.
#[cfg(not(target_os = "linux"))]
fn lower_priority() {
    let _ = thread_priority::ThreadPriority::Min.set_for_current();
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::testing::{level, room};

    #[test]
    fn the_final_light_arrives_and_dropping_cancels() {
        let lit_room = || {
            level(
                room([0., 0., 0.], [4., 3., 4.]),
                "[[light]]\nat = [2, 2, 2]",
            )
        };
        let (played, waited_for) = (lit_room(), lit_room());
        let background = Background::bake(&played, None);
        let lighting = waited_for.lighting.as_ref().unwrap();
        lighting.bake(Quality::Final, None, &Progress::default());

        // The job holds the only other reference.
        while Arc::strong_count(&background.progress) > 1 {
            std::thread::sleep(Duration::from_millis(5));
        }
        assert!(played.lightmap().unwrap().baked == waited_for.lightmap().unwrap().baked);

        let progress = Arc::clone(&background.progress);
        drop(background);
        assert_eq!(progress.step(), None);
    }
}
