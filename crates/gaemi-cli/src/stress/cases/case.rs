//! What `generate` and `stress` need to know about a contest problem.

use std::fmt::Display;

use clap::ValueEnum;
use fastrand::Rng;
use gaemi::format::Cases;
use gaemi_draw::Figure;

use crate::failure::Failure;
use crate::report;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Problem {
    Escape,
    Keys,
    Ant,
}

/// What a generated case is meant to test, in words for the report, such as `mazes`.
pub(crate) type Aim = &'static str;

/// One case of a problem. An input file holds one or more.
pub(crate) trait Case: Clone + 'static {
    /// The least that the longest side may be.
    const MIN_SIZE: usize;
    /// The most that the contest allows it to be.
    const MAX_SIZE: usize;
    /// The most cases that the contest allows in a file, if it has a limit.
    const MAX_CASES: Option<usize>;
    /// The most cases that `stress` puts in a file.
    const MAX_CASES_TRIED: usize;

    /// A valid case with no side above `size`, and what it aims at.
    fn generate(rng: &mut Rng, size: usize) -> (Self, Aim);

    /// Valid cases that are simpler than this one, the boldest changes first. No chain of ever
    /// simpler cases may be endless.
    fn simpler(&self) -> impl Iterator<Item = Self>;

    /// The case as a file has it.
    fn text(&self) -> String;

    /// What a file of `count` cases has before them.
    fn header(_count: usize) -> String {
        String::new()
    }

    /// What a file has after its cases.
    const FOOTER: &'static str = "";

    /// A whole input file.
    fn file(cases: &[Self]) -> String {
        let mut file = Self::header(cases.len());
        file.extend(cases.iter().map(Self::text));
        file + Self::FOOTER
    }

    /// The lines that answer a file. They come from its text, as the solution's must.
    /// `name` is what messages call it.
    fn answers(name: &str, file: &str) -> Result<String, Failure>;

    /// The figure of the answer to one of a file's cases, by its place from 0.
    fn figure(file: &str, nth: usize) -> Option<Figure>;
}

/// The lines that `answer` gives for the `cases` of the file with this `name`.
pub(super) fn answer_lines<T, Line: Display>(
    name: &str,
    mut cases: Cases<&[u8], T>,
    answer: impl Fn(&T) -> Result<Line, gaemi::Error>,
) -> Result<String, Failure> {
    let mut lines = String::new();
    loop {
        let next = cases.next();
        report::warnings(name, &cases.take_warnings());
        let Some(case) = next else { return Ok(lines) };
        let case = case.map_err(|error| Failure::reading(name, &error))?;
        lines += &format!("{}\n", answer(&case)?);
    }
}

/// The value of `--size`, which is the contest's limit by default.
pub(crate) fn checked_size<C: Case>(size: Option<usize>) -> Result<usize, Failure> {
    let size = size.unwrap_or(C::MAX_SIZE);
    if !(C::MIN_SIZE..=C::MAX_SIZE).contains(&size) {
        return Err(Failure::new(format!(
            "--size {size} is beyond the contest's limits; expected {} to {}",
            C::MIN_SIZE,
            C::MAX_SIZE
        )));
    }
    Ok(size)
}
