//! Which values stand for open cells.

use std::str::FromStr;

use crate::format::Error;
use crate::format::message::quoted;

/// The values of the cells that can be entered: `nonzero`, or values and half-open ranges with
/// commas between them, such as `85,170`, `0:120` or `0.5:`.
///
/// Whole numbers are compared exactly, however large. Against floats, a number is first rounded to
/// their type, as NumPy does. NaN is never open.
#[derive(Clone, Debug, PartialEq)]
pub struct Open(Vec<Part>);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    Nonzero,
    Value(Number),
    /// With no end, it includes infinity.
    Range(Number, Option<Number>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Number {
    real: f64,
    /// The least whole number that is not below it.
    ceiling: i128,
}

impl Number {
    fn parse(text: &str) -> Option<Self> {
        let real = text.parse::<f64>().ok().filter(|real| !real.is_nan())?;
        Some(Self { real, ceiling: text.parse().unwrap_or(real.ceil() as i128) })
    }
}

impl Open {
    pub(super) fn nonzero() -> Self {
        Self(vec![Part::Nonzero])
    }

    /// The first and last value of each run of open values within `least..=most`.
    pub(super) fn whole_runs(&self, [least, most]: [i128; 2]) -> Vec<[i128; 2]> {
        let runs = self.0.iter().flat_map(|part| match *part {
            Part::Nonzero => vec![[least, -1], [1, most]],
            Part::Value(value) if value.real.fract() == 0.0 => vec![[value.ceiling; 2]],
            Part::Value(_) => vec![],
            Part::Range(start, end) => {
                vec![[start.ceiling, end.map_or(most, |end| end.ceiling.saturating_sub(1))]]
            }
        });
        let clipped = runs.map(|[first, last]| [first.max(least), last.min(most)]);
        clipped.filter(|[first, last]| first <= last).collect()
    }

    /// The first and last value of each run of open values, for floats that `round` rounds to.
    pub(super) fn real_runs(&self, round: impl Fn(f64) -> f64) -> Vec<[f64; 2]> {
        const ALL: f64 = f64::INFINITY;
        let runs = self.0.iter().flat_map(|part| match *part {
            Part::Nonzero => vec![[-ALL, 0_f64.next_down()], [0_f64.next_up(), ALL]],
            Part::Value(value) => vec![[round(value.real); 2]],
            Part::Range(start, end) => {
                vec![[round(start.real), end.map_or(ALL, |end| round(end.real).next_down())]]
            }
        });
        runs.collect()
    }

    /// Whether each byte is open, for a format in which only 0 is unless `open` says otherwise.
    pub(super) fn bytes(open: Option<&Self>) -> [bool; 256] {
        let runs = open.map_or(vec![[0, 0]], |open| open.whole_runs([0, 255]));
        std::array::from_fn(|byte| runs.iter().any(|&[a, b]| (a..=b).contains(&(byte as i128))))
    }
}

impl FromStr for Open {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parse = |part: &str| match (part, part.split_once(':')) {
            ("nonzero" | "true", _) => Some(Part::Nonzero),
            ("zero" | "false", _) => Number::parse("0").map(Part::Value),
            (_, None) => Number::parse(part).map(Part::Value),
            (_, Some((start, end))) => {
                let start = Number::parse(if start.is_empty() { "-inf" } else { start })?;
                let end = if end.is_empty() { None } else { Some(Number::parse(end)?) };
                let is_filled = |end: Number| start.real < end.real || start.ceiling < end.ceiling;
                end.is_none_or(is_filled).then_some(Part::Range(start, end))
            }
        };
        let parts = text.split(',').map(|part| {
            parse(&part.trim().to_ascii_lowercase()).ok_or_else(|| {
                Error::bad_option(format!(
                    "{} holds no value; expected `nonzero`, or values and half-open ranges such as \
                     `85,170` or `0:120`",
                    quoted(part)
                ))
            })
        });
        parts.collect::<Result<_, _>>().map(Self)
    }
}
