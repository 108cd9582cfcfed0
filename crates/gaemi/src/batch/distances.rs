//! The lengths of many routes through one space.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::list::in_order;
use crate::error::Error;
use crate::memory;
use crate::outcome::Outcome;
use crate::progress::Hook;

/// The `length` of each of `pairs`, with infinity for no route.
///
/// Each thread gets a solver from `new_solver`, which must call the hook that it is given. The
/// caller's `hook` then hears of the pairs answered, also in the middle of a long search, and can
/// stop all threads.
pub(crate) fn distances<Q: Sync, S>(
    pairs: &[Q],
    threads: usize,
    hook: &Hook,
    new_solver: impl Fn(Hook) -> Result<S, Error> + Sync,
    length: impl Fn(&mut S, &Q) -> Result<Outcome<f64>, Error> + Sync,
) -> Result<Outcome<Vec<f64>>, Error> {
    let mut lengths = Vec::new();
    memory::reserve(&mut lengths, pairs.len())?;
    let tally = Arc::new(Tally {
        hook: hook.clone(),
        answered: AtomicU64::new(0),
        total: pairs.len() as u64,
        is_cancelled: AtomicBool::new(false),
    });

    let new_worker = || {
        let solver_tally = Arc::clone(&tally);
        let mut solver = new_solver(Hook::new(move |_| solver_tally.report()))?;
        let length = &length;
        Ok(move |pair: &Q, answers: &mut Vec<f64>| {
            answers.push(match length(&mut solver, pair)? {
                Outcome::Found(length) => length,
                Outcome::Unreachable => f64::INFINITY,
                Outcome::Stopped(_) => return Err(Error::Cancelled),
            });
            Ok(())
        })
    };
    let deliver = |answers: &[f64]| {
        lengths.extend_from_slice(answers);
        tally.answered.store(lengths.len() as u64, Ordering::Relaxed);
        if tally.report().is_break() { Err(Error::Cancelled) } else { Ok(()) }
    };

    match in_order(pairs, threads, new_worker, deliver) {
        Ok(()) => Ok(Outcome::Found(lengths)),
        Err(Error::Cancelled) => Ok(Outcome::stopped(0.0)),
        Err(error) => Err(error),
    }
}

/// The progress of a whole batch, which its threads share.
struct Tally {
    hook: Hook,
    answered: AtomicU64,
    total: u64,
    is_cancelled: AtomicBool,
}

impl Tally {
    /// Calls the hook. Once that has said `Break` to one thread, all get `Break`.
    fn report(&self) -> ControlFlow<()> {
        if self.is_cancelled.load(Ordering::Relaxed) {
            return ControlFlow::Break(());
        }
        let flow = self.hook.report("queries", self.answered.load(Ordering::Relaxed), self.total);
        if flow.is_break() {
            self.is_cancelled.store(true, Ordering::Relaxed);
        }
        flow
    }
}
