//! Checks and reports one level, either in its turn or ahead of it.
//!
//! Reports come in the order of the files. So a thread that is ahead keeps its report in memory,
//! unless that grows too long: then the level is checked again in its turn, and streamed.

use std::io::{self, ErrorKind, Write};

use gaemi::format::level::CheckAnswer;
use gaemi::level::Verdict;
use gaemi_draw::level::{Advice, NamedLevel, write_report};

use super::load;
use super::rules::Rules;
use crate::failure::Failure;
use crate::lines::write_json_line;

/// More than the report of any level that a person has made. That of a generated one can run to
/// gigabytes.
const MAX_KEPT_BYTES: usize = 1 << 20;

const ADVICE: Advice = Advice { budget_option: "--max-states", full_lists: "`--json` lists all" };

pub(super) struct Checker<'a> {
    pub(super) rules: &'a Rules,
    pub(super) is_json: bool,
    pub(super) is_quiet: bool,
    pub(super) is_strict: bool,
}

/// What a level contributes to the exit status.
#[derive(Clone, Copy)]
pub(super) struct Grade {
    pub(super) verdict: Verdict,
    /// Whether `--strict` objects to it.
    pub(super) is_flawed: bool,
}

impl Grade {
    pub(super) fn fails(self) -> bool {
        self.verdict != Verdict::Safe || self.is_flawed
    }
}

/// A check that was made ahead of its turn.
pub(super) struct Prepared {
    pub(super) grade: Grade,
    pub(super) report: Vec<u8>,
}

impl Checker<'_> {
    pub(super) fn check<'a>(&self, level: &'a NamedLevel) -> Result<CheckAnswer<'a>, Failure> {
        let options = self.rules.options_for(level);
        level.contents.check(&options).map_err(|error| load::failure(level, &error))
    }

    pub(super) fn grade(&self, level: &NamedLevel, answer: &CheckAnswer) -> Grade {
        let has_flaw =
            || answer.check.unreachable().next().is_some() || !level.contents.warnings().is_empty();
        Grade { verdict: answer.check.verdict(), is_flawed: self.is_strict && has_flaw() }
    }

    pub(super) fn is_reported(&self, grade: Grade) -> bool {
        !self.is_quiet || grade.fails()
    }

    pub(super) fn write(
        &self,
        sink: &mut dyn Write,
        level: &NamedLevel,
        answer: &CheckAnswer,
    ) -> io::Result<()> {
        if self.is_json {
            write_json_line(sink, &answer.fields(&level.file))
        } else {
            write_report(sink, level, answer, ADVICE)
        }
    }

    /// Checks a level ahead of its turn. Returns `None` if the check fails or the report is too long:
    /// the level is then checked again in its turn.
    pub(super) fn prepare(&self, level: &NamedLevel) -> Option<Prepared> {
        let answer = self.check(level).ok()?;
        let grade = self.grade(level, &answer);
        let mut report = ShortText(Vec::new());
        if self.is_reported(grade) {
            self.write(&mut report, level, &answer).ok()?;
        }
        Some(Prepared { grade, report: report.0 })
    }
}

/// Takes at most [`MAX_KEPT_BYTES`].
struct ShortText(Vec<u8>);

impl Write for ShortText {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_KEPT_BYTES {
            return Err(ErrorKind::OutOfMemory.into());
        }
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
