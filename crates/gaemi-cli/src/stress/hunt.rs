//! Tries inputs from the smallest up, and shrinks the first that fails.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::cases::{Case, runs};
use super::judge::{self, Fault};
use super::program::{Program, Run};
use crate::failure::Failure;
use crate::progress;

/// Shrinking ends after this long, with what it has.
const PATIENCE: Duration = Duration::from_secs(20);

pub(crate) struct Hunt {
    pub(crate) program: Program,
    pub(crate) tolerance: Option<f64>,
    pub(crate) seed: u64,
    pub(crate) runs: usize,
}

/// What the inputs so far were.
#[derive(Default)]
pub(crate) struct Coverage {
    pub(crate) runs: usize,
    /// The number of cases with each aim.
    pub(crate) aims: BTreeMap<&'static str, usize>,
    pub(crate) size: usize,
    pub(crate) most_cases: usize,
    pub(crate) slowest: Duration,
}

pub(crate) struct Counterexample {
    pub(crate) fault: Fault,
    pub(crate) input: String,
    pub(crate) expected: String,
    pub(crate) run: Run,
    /// Whether shrinking ran out of time.
    pub(crate) is_rough: bool,
}

impl Hunt {
    pub(crate) fn run<C: Case>(
        &self,
        largest: usize,
    ) -> Result<(Coverage, Option<Counterexample>), Failure> {
        let (rng, mut coverage) = (&mut Rng::with_seed(self.seed), Coverage::default());
        for number in 1..=self.runs {
            // Sizes grow by equal factors, and the last twentieth of the runs has the largest.
            let share = (number as f64 / self.runs as f64 / 0.95).min(1.0);
            let size = (C::SIZES[0] as f64 * (largest as f64 / C::SIZES[0] as f64).powf(share))
                .round() as usize;
            let count = match number {
                _ if number == self.runs || number % 100 == 0 && size < 10 => C::MOST_TRIED,
                ..=10 => 1,
                _ => rng.usize(1..=5).min(C::MOST_TRIED),
            };
            // A small case after a large one shows what is left over.
            let mut generate = || {
                let size = if rng.u8(..4) == 0 && count > 1 {
                    rng.usize(C::SIZES[0]..=size)
                } else {
                    size
                };
                let (case, aim) = C::generate(rng, size);
                *coverage.aims.entry(aim).or_default() += 1;
                case
            };
            let cases: Vec<_> = (0..count).map(|_| generate()).collect();
            (coverage.runs, coverage.size, coverage.most_cases) =
                (number, size, coverage.most_cases.max(count));
            match self.judge(&cases)? {
                Ok(time) => coverage.slowest = coverage.slowest.max(time),
                Err(found) => return Ok((coverage, Some(self.shrink(cases, found)?))),
            }
            progress::show("testing", number as u64, self.runs as u64);
        }
        Ok((coverage, None))
    }

    /// The time that the program takes to pass, or how it fails.
    fn judge<C: Case>(&self, cases: &[C]) -> Result<Result<Duration, Counterexample>, Failure> {
        let input = C::file(cases);
        let (expected, run) = (C::answers(&input)?, self.program.run(&input)?);
        Ok(match judge::fault(&run, &expected, self.tolerance) {
            None => Ok(run.time),
            Some(fault) => Err(Counterexample { fault, input, expected, run, is_rough: false }),
        })
    }

    /// Makes the input simpler for as long as it fails in the same way.
    fn shrink<C: Case>(
        &self,
        mut cases: Vec<C>,
        mut best: Counterexample,
    ) -> Result<Counterexample, Failure> {
        let start = Instant::now();
        // Going on from where the last change worked saves trying the same failures again.
        let mut resume = 0;
        loop {
            let fewer = runs(cases.len()).filter(|run| run.len() < cases.len());
            let fewer = fewer.map(|run| [&cases[..run.start], &cases[run.end..]].concat());
            let simpler = cases.iter().enumerate().flat_map(|(nth, case)| {
                let cases = &cases;
                case.simpler().map(move |case| [&cases[..nth], &[case], &cases[nth + 1..]].concat())
            });
            let mut next = None;
            for (nth, candidate) in fewer.chain(simpler).enumerate().skip(resume) {
                if start.elapsed() > PATIENCE {
                    return Ok(Counterexample { is_rough: true, ..best });
                }
                progress::show(
                    "shrinking",
                    start.elapsed().as_millis() as u64,
                    PATIENCE.as_millis() as u64,
                );
                if let Some(found) =
                    self.judge(&candidate)?.err().filter(|found| found.fault == best.fault)
                {
                    (next, best) = (Some((nth, candidate)), found);
                    break;
                }
            }
            match next {
                Some((nth, candidate)) => (resume, cases) = (nth.saturating_sub(4), candidate),
                None if resume > 0 => resume = 0,
                None => return Ok(best),
            }
        }
    }
}
