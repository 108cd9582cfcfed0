//! One progress bar, which appears on a terminal once the run has taken a second.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use gaemi::Progress;
use indicatif::{ProgressBar, ProgressStyle};

const PATIENCE: Duration = Duration::from_secs(1);

/// When work was first reported, if there is a terminal to show it on.
static START: LazyLock<Option<Instant>> =
    LazyLock::new(|| io::stderr().is_terminal().then(Instant::now));
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

pub(crate) fn show(task: &'static str, done: u64, total: u64) {
    if START.is_some_and(|start| start.elapsed() >= PATIENCE) {
        let mut bar = BAR.lock().unwrap_or_else(PoisonError::into_inner);
        let bar = bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{msg} [{bar:30}] {percent:>3}%");
            let style = style.expect("the template is valid").progress_chars("=> ");
            ProgressBar::new(total).with_style(style).with_message(task)
        });
        if bar.length() != Some(total) || bar.message() != task {
            bar.set_length(total);
            bar.set_message(task);
        }
        bar.set_position(done);
    }
}

/// The hook for a search of the library.
pub(crate) fn searching(progress: Progress) -> ControlFlow<()> {
    show("searching", progress.done(), progress.total());
    ControlFlow::Continue(())
}

/// Takes the bar away, for `write` to use the terminal. It comes back with the next report.
pub(crate) fn hidden<T>(write: impl FnOnce() -> T) -> T {
    let mut bar = BAR.lock().unwrap_or_else(PoisonError::into_inner);
    bar.take().inspect(ProgressBar::finish_and_clear);
    write()
}
