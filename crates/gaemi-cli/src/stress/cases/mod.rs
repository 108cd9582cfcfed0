//! Cases within the contests' limits: how to make them, write them, answer them and make them simpler.

mod ant;
mod escape;
mod keys;
mod symbols;

pub(crate) use ant::Walk;
use clap::ValueEnum;
pub(crate) use escape::Building;
use fastrand::Rng;
use gaemi_draw::Figure;
pub(crate) use keys::Vault;

use crate::failure::Failure;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Problem {
    Escape,
    Keys,
    Ant,
}

pub(crate) trait Case: Clone + 'static {
    /// The least and the most that the longest side may be.
    const SIZES: [usize; 2];
    /// The most cases that the contest allows in a file, and the most that `stress` puts in one.
    const MOST_CASES: Option<usize>;
    const MOST_TRIED: usize;

    /// A case with no side above `size`, and what it aims at.
    fn generate(rng: &mut Rng, size: usize) -> (Self, &'static str);

    /// What a file of `count` cases has before and after them.
    fn frame(count: usize) -> [String; 2];

    fn text(&self) -> String;

    /// The lines that answer a file.
    fn answers(file: &str) -> Result<String, Failure>;

    /// The figure of a file's case, by its place from 0.
    fn figure(file: &str, nth: usize) -> Option<Figure>;

    /// Valid cases that are simpler, the boldest changes first. No chain of them is endless.
    fn simpler(&self) -> impl Iterator<Item = Self>;

    fn file(cases: &[Self]) -> String {
        let [head, tail] = Self::frame(cases.len());
        head + &cases.iter().map(Self::text).collect::<String>() + &tail
    }
}

/// The value of `--size`.
pub(crate) fn checked_size<C: Case>(size: Option<usize>) -> Result<usize, Failure> {
    let [least, most] = C::SIZES;
    match size.unwrap_or(most) {
        size if (least..=most).contains(&size) => Ok(size),
        size => Err(Failure::new(format!(
            "--size {size} is beyond the contest's limits; expected {least} to {most}"
        ))),
    }
}

/// A side that is often as long as it may be.
fn side(rng: &mut Rng, least: usize, most: usize) -> usize {
    if rng.bool() { most } else { rng.usize(least..=most) }
}

/// Runs of the numbers below `count`: halves, then quarters, down to single ones.
pub(super) fn runs(count: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    let lengths = std::iter::successors(Some(count.div_ceil(2).max(1)), |&length| {
        (length > 1).then_some(length / 2)
    });
    lengths.flat_map(move |length| {
        (0..count).step_by(length).map(move |first| first..count.min(first + length))
    })
}
