//! Progress and cancellation of a long computation, shared between threads.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
    is_cancelled: AtomicBool,
}

impl Progress {
    pub fn begin(&self, steps: usize) {
        self.done.store(0, Relaxed);
        self.total.store(steps, Relaxed);
    }

    /// Counts one step. `None` means that the computation has been cancelled.
    pub fn step(&self) -> Option<()> {
        self.done.fetch_add(1, Relaxed);
        (!self.is_cancelled.load(Relaxed)).then_some(())
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// The steps that are done, and how many there are in all.
    pub fn steps(&self) -> (usize, usize) {
        (self.done.load(Relaxed), self.total.load(Relaxed))
    }
}
