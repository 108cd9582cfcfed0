//! Runs the program on one input, and compares its output with the right answer as a contest's judge
//! does.

use std::time::Duration;

use super::cases::Case;
use super::program::{End, Program, Run};
use crate::failure::Failure;

/// The relative error that arithmetic in `f32` can run up over a few operations.
const SINGLE_PRECISION: f64 = 1e-5;

/// An `f64` has fewer digits than this, so more decimals tell nothing.
const MAX_DECIMALS: usize = 20;

/// The way in which a run fails.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fault {
    Wrong,
    /// The right number, to fewer digits than the tolerance needs.
    Imprecise,
    /// The output does not end.
    Endless,
    /// There is no `OUTPUT.TXT`.
    NoFile,
    Crashed,
    TooSlow,
}

/// An input that the program fails.
pub(crate) struct Counterexample {
    pub(super) fault: Fault,
    pub(crate) input: String,
    pub(super) expected: String,
    pub(super) run: Run,
    /// Whether shrinking ran out of time, so that there may be a simpler one.
    pub(super) is_cut_short: bool,
}

pub(super) enum Verdict {
    Passed { time: Duration },
    Failed(Counterexample),
}

pub(crate) struct Judge {
    pub(crate) program: Program,
    /// How far the answer may be off, relative or absolute, if it is one number. Without a tolerance,
    /// each word must match.
    pub(crate) tolerance: Option<f64>,
}

impl Judge {
    /// Runs the program on a file of `cases`.
    pub(super) fn test<C: Case>(&self, cases: &[C]) -> Result<Verdict, Failure> {
        let input = C::file(cases);
        let expected = C::answers(&input)?;
        let run = self.program.run(&input)?;
        let Some(fault) = self.fault(&run, &expected) else {
            return Ok(Verdict::Passed { time: run.time });
        };
        Ok(Verdict::Failed(Counterexample { fault, input, expected, run, is_cut_short: false }))
    }

    fn fault(&self, run: &Run, expected: &str) -> Option<Fault> {
        match run.end {
            End::TooSlow => Some(Fault::TooSlow),
            End::Endless => Some(Fault::Endless),
            End::NoFile => Some(Fault::NoFile),
            End::Exited(status) if !status.success() => Some(Fault::Crashed),
            End::Exited(_) => match self.tolerance {
                Some(tolerance) => compare_numbers(&run.output, expected, tolerance),
                None => compare_words(&run.output, expected),
            },
        }
    }
}

fn compare_words(got: &str, expected: &str) -> Option<Fault> {
    let is_same = got.split_ascii_whitespace().eq(expected.split_ascii_whitespace());
    if is_same { None } else { Some(Fault::Wrong) }
}

fn compare_numbers(got: &str, expected: &str, tolerance: f64) -> Option<Fault> {
    let got = got.trim_ascii();
    let (Ok(number), Ok(right)) = (got.parse::<f64>(), expected.trim_ascii().parse::<f64>()) else {
        return Some(Fault::Wrong);
    };
    // Relative for answers above 1, and absolute below. If it is NaN, no test below passes.
    let error = (number - right).abs() / right.abs().max(1.0);
    if error <= tolerance {
        return None;
    }
    let is_rounded = decimals_shown(got)
        .is_some_and(|decimals| format!("{number:.decimals$}") == format!("{right:.decimals$}"));
    if is_rounded || error <= SINGLE_PRECISION {
        Some(Fault::Imprecise)
    } else {
        Some(Fault::Wrong)
    }
}

/// The decimals that a printed number may have been rounded to. A whole number, also one printed as
/// `28.0`, shows none: it is more likely wrong than rounded.
fn decimals_shown(number: &str) -> Option<usize> {
    match number.split_once('.')? {
        (_, "" | "0") => None,
        (_, decimals) => Some(decimals.len().min(MAX_DECIMALS)),
    }
}

#[cfg(test)]
mod tests {
    use super::{Fault, compare_numbers, compare_words};

    #[test]
    fn words_are_compared_whatever_the_spaces() {
        assert_eq!(compare_words(" 1\r\n\n2", "1\n2\n"), None);
        for got in ["1", "1 2 3", "12", "1 02"] {
            assert_eq!(compare_words(got, "1\n2\n"), Some(Fault::Wrong), "{got}");
        }
    }

    #[test]
    fn numbers_are_compared_within_the_tolerance() {
        let fault = |got| compare_numbers(got, "27.5862284483\n", 1e-5);
        assert_eq!(fault("27.5862\n"), None);
        assert_eq!(fault("2.75862e1"), None);
        assert_eq!(fault("27.59"), Some(Fault::Imprecise));
        for got in ["27.58", "28", "nan", "inf", "", "27.5862 1"] {
            assert_eq!(fault(got), Some(Fault::Wrong), "{got}");
        }
    }

    #[test]
    fn a_whole_number_is_not_taken_for_a_rounded_one() {
        assert_eq!(compare_numbers("28.0", "27.99\n", 1e-5), Some(Fault::Wrong));
        assert_eq!(compare_numbers("28.00", "27.999\n", 1e-5), Some(Fault::Imprecise));
    }
}
