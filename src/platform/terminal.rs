//! A progress bar on standard error, for work that keeps the user waiting.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::bsp::Progress;

/// Work that is over sooner shows nothing.
const DELAY: Duration = Duration::from_millis(300);
const REDRAW: Duration = Duration::from_millis(80);
const BAR: &str = "{msg:12} {spinner} {wide_bar} {percent:>3}% {elapsed}";
/// For work that does not count its steps.
const SPINNER: &str = "{msg:12} {spinner} {elapsed}";

/// Does `work`, showing its progress if standard error is a terminal. `work` must print nothing.
pub fn show_progress<T>(title: &'static str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    if !io::stderr().is_terminal() {
        return work(progress);
    }
    let (working, finished) = mpsc::channel();
    std::thread::scope(|scope| {
        scope.spawn(move || follow(title, progress, &finished));
        let result = work(progress);
        drop(working);
        result
    })
}

/// Draws the bar until the other end of `finished` is dropped.
fn follow(title: &'static str, progress: &Progress, finished: &Receiver<()>) {
    let style = |template| ProgressStyle::with_template(template).expect("a constant template");
    let bar = ProgressBar::no_length();
    let mut pause = DELAY;
    while finished.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        let (done, total) = progress.steps();
        bar.set_style(style(if total == 0 { SPINNER } else { BAR }));
        bar.set_message(title);
        bar.set_length(total.max(1) as u64);
        bar.set_position(done as u64);
        bar.tick();
        pause = REDRAW;
    }
    bar.finish_and_clear();
}
