//! Compares a run with the right answer, as a judge does.

use super::program::{End, Run};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fault {
    Wrong,
    /// The right number, to fewer digits than the tolerance needs.
    Imprecise,
    Endless,
    NoFile,
    Crashed,
    TooSlow,
}

/// With a `tolerance`, relative or absolute, words are compared as numbers.
pub(super) fn fault(run: &Run, expected: &str, tolerance: Option<f64>) -> Option<Fault> {
    match run.end {
        End::TooSlow => Some(Fault::TooSlow),
        End::Endless => Some(Fault::Endless),
        End::NoFile => Some(Fault::NoFile),
        End::Exited(status) if !status.success() => Some(Fault::Crashed),
        End::Exited(_) => compare(&run.output, expected, tolerance),
    }
}

fn compare(got: &str, expected: &str, tolerance: Option<f64>) -> Option<Fault> {
    let Some(tolerance) = tolerance else {
        return got
            .split_ascii_whitespace()
            .ne(expected.split_ascii_whitespace())
            .then_some(Fault::Wrong);
    };
    let (Ok(number), Ok(right)) =
        (got.trim_ascii().parse::<f64>(), expected.trim_ascii().parse::<f64>())
    else {
        return Some(Fault::Wrong);
    };
    // Whether it is the answer rounded to the decimals that it shows, or as precise as an `f32`.
    let decimals = got.trim_ascii().split_once('.').map_or(0, |(_, digits)| digits.len().min(20));
    let is_rounded = (decimals > 1 || !got.trim_ascii().ends_with(".0"))
        && decimals > 0
        && format!("{right:.decimals$}") == format!("{number:.decimals$}");
    match (number - right).abs() / right.abs().max(1.0) {
        error if error <= tolerance => None,
        error if is_rounded || error <= 1e-5 => Some(Fault::Imprecise),
        _ => Some(Fault::Wrong),
    }
}

#[cfg(test)]
mod tests {
    use super::{Fault, compare};

    #[test]
    fn words_are_compared_whatever_the_spaces() {
        assert!(compare(" 1\r\n\n2", "1\n2\n", None).is_none());
        assert!(
            ["1", "1 2 3", "12", "1 02"]
                .iter()
                .all(|got| compare(got, "1\n2\n", None) == Some(Fault::Wrong))
        );
    }

    #[test]
    fn numbers_are_compared_within_the_tolerance() {
        let judged = |got| compare(got, "27.5862284483\n", Some(1e-5));
        assert!(judged("27.5862\n").is_none() && judged("2.75862e1").is_none());
        assert!(judged("27.59") == Some(Fault::Imprecise));
        assert!(
            ["27.58", "28", "nan", "inf", "", "27.5862 1"]
                .into_iter()
                .all(|got| judged(got) == Some(Fault::Wrong))
        );
    }
}
