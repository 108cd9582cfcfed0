//! Random testing: tries generated inputs from the smallest up, and shrinks the first that fails.
//!
//! Small inputs come first because they run fastest, and most mistakes show on them.

use std::collections::BTreeMap;
use std::time::Duration;

use fastrand::Rng;

use super::cases::Case;
use super::judge::{Counterexample, Judge, Pass, Verdict};
use super::shrink::shrink;
use crate::failure::Failure;
use crate::progress;

/// The share of the runs over which the size grows. The rest have the largest.
const GROWING_SHARE: f64 = 0.95;
/// The first runs have one case each, so that a mistake that needs no more is shown by one.
const SINGLE_CASE_RUNS: usize = 10;
/// The most cases in an ordinary file.
const USUAL_CASES: usize = 5;
/// One run in this many has a full file, while sides are below [`SMALL_SIZE`] and that is cheap.
const FULL_FILE_PERIOD: usize = 100;
const SMALL_SIZE: usize = 10;

/// Which inputs to try.
pub(crate) struct Plan {
    pub(crate) seed: u64,
    pub(crate) runs: usize,
    /// The longest side of any case.
    pub(crate) max_size: usize,
}

/// What the inputs so far were.
#[derive(Default)]
pub(crate) struct Coverage {
    pub(super) runs: usize,
    /// The number of cases with each aim.
    pub(super) aims: BTreeMap<&'static str, usize>,
    /// The longest side that the last run allowed.
    pub(super) size: usize,
    /// The most cases in one file.
    pub(super) most_cases: usize,
    pub(super) slowest: Duration,
    /// Whether a run passed with the right words on the wrong lines.
    pub(super) has_other_line_breaks: bool,
    /// The name of the one input, if it was not generated.
    pub(super) saved_input: Option<String>,
}

impl Coverage {
    pub(super) fn add(&mut self, pass: &Pass) {
        self.slowest = self.slowest.max(pass.time);
        self.has_other_line_breaks |= pass.has_other_line_breaks;
    }
}

pub(crate) struct Findings {
    pub(crate) coverage: Coverage,
    /// `None` if the program passed every run.
    pub(crate) counterexample: Option<Counterexample>,
}

/// Runs the program until it fails, or has passed all of `plan`.
pub(crate) fn find_counterexample<C: Case>(
    judge: &Judge,
    plan: &Plan,
) -> Result<Findings, Failure> {
    let mut rng = Rng::with_seed(plan.seed);
    let mut coverage = Coverage::default();
    for run in 1..=plan.runs {
        let size = plan.size_of_run::<C>(run);
        let count = plan.cases_of_run::<C>(&mut rng, run, size);
        let mut cases = Vec::new();
        for _ in 0..count {
            // A small case after a large one shows what a solution fails to reset between them.
            let is_smaller = rng.u8(..4) == 0 && count > 1;
            let case_size = if is_smaller { rng.usize(C::MIN_SIZE..=size) } else { size };
            let (case, aim) = C::generate(&mut rng, case_size);
            *coverage.aims.entry(aim).or_default() += 1;
            cases.push(case);
        }
        coverage.runs = run;
        coverage.size = size;
        coverage.most_cases = coverage.most_cases.max(count);

        match judge.test(&cases)? {
            Verdict::Passed(pass) => coverage.add(&pass),
            Verdict::Failed(found) => {
                let counterexample = Some(shrink(judge, cases, found)?);
                return Ok(Findings { coverage, counterexample });
            }
        }
        progress::show("testing", run as u64, plan.runs as u64);
    }
    Ok(Findings { coverage, counterexample: None })
}

impl Plan {
    /// The longest side in a run, counted from 1. It grows by the same factor with each run.
    fn size_of_run<C: Case>(&self, run: usize) -> usize {
        let grown = (run as f64 / self.runs as f64 / GROWING_SHARE).min(1.0);
        let least = C::MIN_SIZE as f64;
        let whole_factor = self.max_size as f64 / least;
        (least * whole_factor.powf(grown)).round() as usize
    }

    /// The number of cases in a run's file. The last run is the hardest: a full file at full size.
    fn cases_of_run<C: Case>(&self, rng: &mut Rng, run: usize, size: usize) -> usize {
        let is_full =
            run == self.runs || (run.is_multiple_of(FULL_FILE_PERIOD) && size < SMALL_SIZE);
        if is_full {
            C::MAX_CASES_TRIED
        } else if run <= SINGLE_CASE_RUNS {
            1
        } else {
            rng.usize(1..=USUAL_CASES).min(C::MAX_CASES_TRIED)
        }
    }
}
