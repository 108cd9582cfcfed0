use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use super::{Hook, Meter, Progress};
use crate::error::Error;

/// A hook that a test hands to `on_progress`.
pub(crate) type TestHook = Box<dyn Fn(Progress) -> ControlFlow<()> + Send + Sync>;

/// Asserts that a call reports each of `phases`, and that it can be cancelled in every phase that it
/// reports, after which it calls the hook no more.
///
/// `call` makes the call with the hook given, and tells whether it ended as cancelled.
pub(crate) fn assert_each_phase_cancels(phases: &[&str], mut call: impl FnMut(TestHook) -> bool) {
    let (is_cancelled, mut reported) = record(&mut call, None);
    assert!(!is_cancelled, "the call was cancelled unasked");
    reported.sort_unstable();
    reported.dedup();
    for phase in phases {
        assert!(reported.contains(phase), "`{phase}` is not among the phases {reported:?}");
    }
    for phase in reported {
        let (is_cancelled, reported) = record(&mut call, Some(phase));
        assert!(is_cancelled, "the call was not cancelled in `{phase}`");
        let first = reported.iter().position(|&other| other == phase);
        assert_eq!(first, Some(reported.len() - 1), "the call went on after `{phase}`");
    }
}

/// Makes the call with a hook that cancels it in one phase, if any. Returns whether it was cancelled,
/// and the phase of each report.
fn record(
    call: &mut impl FnMut(TestHook) -> bool,
    cancel_in: Option<&'static str>,
) -> (bool, Vec<&'static str>) {
    let reported = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&reported);
    let is_cancelled = call(Box::new(move |progress| {
        assert!(progress.done() <= progress.total());
        log.lock().unwrap().push(progress.phase());
        if cancel_in == Some(progress.phase()) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }));
    let reported = reported.lock().unwrap().clone();
    (is_cancelled, reported)
}

#[test]
fn a_meter_reports_its_phase_and_passes_on_a_cancellation() {
    assert_each_phase_cancels(&["first", "second"], |hook| {
        let hook = Hook::new(hook);
        let work = |phase| {
            let mut meter = hook.meter(phase, Meter::INTERVAL);
            (0..3 * Meter::INTERVAL).try_for_each(|_| meter.advance(1))
        };
        work("first").and_then(|()| work("second")) == Err(Error::Cancelled)
    });
}
