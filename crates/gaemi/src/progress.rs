//! Progress reports and cancellation.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

/// How far a search has come. What is counted may change between releases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    done: u64,
    total: u64,
}

impl Progress {
    /// The work done so far; never more than [`total`](Self::total).
    pub fn done(self) -> u64 {
        self.done
    }

    /// The most work that the search can take. It often ends well before that.
    pub fn total(self) -> u64 {
        self.total
    }
}

type Callback = dyn Fn(Progress) -> ControlFlow<()> + Send + Sync;

/// The caller's progress function, if there is one.
#[derive(Clone, Default)]
pub(crate) struct Hook(Option<Arc<Callback>>);

impl Hook {
    pub(crate) fn new(hook: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(hook)))
    }

    /// A meter for one search of at most `total` units of work.
    pub(crate) fn meter(&self, total: u64) -> Meter {
        Meter { hook: self.clone(), done: 0, total, next_report: Meter::INTERVAL }
    }
}

impl fmt::Debug for Hook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.is_some() { "Some(..)" } else { "None" })
    }
}

/// Counts a search's work, and calls the hook now and then.
pub(crate) struct Meter {
    hook: Hook,
    done: u64,
    total: u64,
    next_report: u64,
}

impl Meter {
    const INTERVAL: u64 = 1 << 15;

    /// Adds `work`, and tells whether the search must stop.
    #[inline(always)]
    pub(crate) fn cancelled_after(&mut self, work: usize) -> bool {
        self.done += work as u64;
        self.done >= self.next_report && self.report()
    }

    /// As [`Self::cancelled_after`], for `work` that takes as long as `effort` usually does.
    pub(crate) fn cancelled_after_uneven(&mut self, work: usize, effort: usize) -> bool {
        self.next_report = self.next_report.saturating_sub(effort as u64);
        self.cancelled_after(work)
    }

    #[cold]
    fn report(&mut self) -> bool {
        self.next_report = self.done + Self::INTERVAL;
        let progress = Progress { done: self.done.min(self.total), total: self.total };
        self.hook.0.as_ref().is_some_and(|hook| hook(progress).is_break())
    }
}
