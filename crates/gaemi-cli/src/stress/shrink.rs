//! Makes a failing input as simple as it can be, by delta debugging.
//!
//! The candidates for an input are the file without a chunk of its cases, and the file with one case
//! made simpler, the boldest changes first. The first candidate that fails in the same way becomes
//! the input, and so on until none does. The result is a local minimum: no single change keeps the
//! failure.
//!
//! This ends because each candidate is strictly simpler, which [`Case::simpler`] must see to.

use std::time::{Duration, Instant};

use super::cases::Case;
use super::delta;
use super::judge::{Counterexample, Fault, Judge, Verdict};
use crate::failure::Failure;
use crate::progress;

/// Shrinking ends after this long, with what it has.
const TIME_LIMIT: Duration = Duration::from_secs(20);

/// After a change has worked, the next scan begins this many candidates before its place. Those
/// before it have just been tried on nearly the same input, but a simpler input has fewer of them, so
/// the rest have moved up a little.
const STEP_BACK: usize = 4;

/// How a scan of the candidates ends.
enum Scan<C> {
    /// The candidate at this place among them fails as well.
    Simpler {
        place: usize,
        cases: Vec<C>,
        counterexample: Counterexample,
    },
    NoneFails,
    OutOfTime,
}

/// `cases` must be the input of `found`.
pub(super) fn shrink<C: Case>(
    judge: &Judge,
    cases: Vec<C>,
    found: Counterexample,
) -> Result<Counterexample, Failure> {
    let start = Instant::now();
    let mut simplest_cases = cases;
    let mut simplest = found;
    let mut skipped = 0;
    loop {
        match scan(judge, &simplest_cases, simplest.fault, skipped, start)? {
            Scan::Simpler { place, cases, counterexample } => {
                simplest_cases = cases;
                simplest = counterexample;
                skipped = place.saturating_sub(STEP_BACK);
            }
            // Only a scan of all candidates shows that none is left.
            Scan::NoneFails if skipped > 0 => skipped = 0,
            Scan::NoneFails => return Ok(simplest),
            Scan::OutOfTime => return Ok(Counterexample { is_cut_short: true, ..simplest }),
        }
    }
}

/// Tries the candidates for `cases`, but for the first `skipped`, until one fails with `fault`.
fn scan<C: Case>(
    judge: &Judge,
    cases: &[C],
    fault: Fault,
    skipped: usize,
    start: Instant,
) -> Result<Scan<C>, Failure> {
    for (place, cases) in candidates(cases).enumerate().skip(skipped) {
        let elapsed = start.elapsed();
        if elapsed > TIME_LIMIT {
            return Ok(Scan::OutOfTime);
        }
        progress::show("shrinking", elapsed.as_millis() as u64, TIME_LIMIT.as_millis() as u64);
        if let Verdict::Failed(counterexample) = judge.test(&cases)?
            && counterexample.fault == fault
        {
            return Ok(Scan::Simpler { place, cases, counterexample });
        }
    }
    Ok(Scan::NoneFails)
}

/// The files that are one step simpler than that of `cases`. None is empty.
fn candidates<C: Case>(cases: &[C]) -> impl Iterator<Item = Vec<C>> {
    let fewer_cases = delta::chunks(cases.len())
        .filter(|chunk| chunk.len() < cases.len())
        .map(|chunk| delta::without(cases, chunk));
    let one_simpler = cases.iter().enumerate().flat_map(move |(nth, case)| {
        case.simpler().map(move |simpler| [&cases[..nth], &[simpler], &cases[nth + 1..]].concat())
    });
    fewer_cases.chain(one_simpler)
}
