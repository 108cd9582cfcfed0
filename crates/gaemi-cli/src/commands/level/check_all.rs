//! Reads and checks many files on all cores, and reports their levels in order.
//!
//! A bad file does not keep the others from being checked.

use std::io::{self, Write};
use std::path::PathBuf;

use gaemi::batch;
use gaemi::level::Verdict;
use gaemi_draw::Framing::Cropped;
use gaemi_draw::level::{NamedLevel, check_figure, plain_figure};

use super::check_one::{Checker, Grade, Prepared};
use super::load::Loader;
use crate::drawings::Drawings;
use crate::failure::Failure;
use crate::output::Output;
use crate::{progress, report};

/// The number of levels with each result. A file that cannot be read counts as one.
#[derive(Default)]
pub(super) struct Tally {
    pub(super) count: usize,
    pub(super) safe: usize,
    pub(super) not_safe: usize,
    pub(super) out_of_budget: usize,
    pub(super) refused: usize,
    /// Whether one of those was read, but has a fault such as no start.
    pub(super) has_misread: bool,
    /// Those that `--strict` objects to, whatever their verdict.
    pub(super) flawed: usize,
    /// The error of the latest level, which is not printed yet. If no level follows, it
    /// becomes the error of the run.
    pub(super) latest_error: Option<Failure>,
}

/// The result of reading one file, and perhaps of checking it.
type FileAnswer = Result<Vec<(NamedLevel, Option<Prepared>)>, Failure>;

pub(super) struct Reporter<'a> {
    checker: &'a Checker<'a>,
    output: &'a mut Output,
    drawings: &'a Drawings,
    tally: Tally,
    has_reported: bool,
}

impl<'a> Reporter<'a> {
    pub(super) fn new(
        checker: &'a Checker<'a>,
        output: &'a mut Output,
        drawings: &'a Drawings,
    ) -> Self {
        Self { checker, output, drawings, tally: Tally::default(), has_reported: false }
    }

    pub(super) fn check_all(
        mut self,
        loader: &Loader,
        files: &[PathBuf],
        threads: usize,
    ) -> Result<Tally, Failure> {
        let checker = self.checker;
        let is_only_file = files.len() == 1;
        // A single file is checked in its turn, so that its report streams.
        let prepare = |level: NamedLevel| {
            let prepared = if is_only_file { None } else { checker.prepare(&level) };
            (level, prepared)
        };
        let answer = |path: &PathBuf, answers: &mut Vec<FileAnswer>| -> Result<(), Failure> {
            let levels = loader.read(path);
            answers.push(levels.map(|levels| levels.into_iter().map(prepare).collect()));
            Ok(())
        };
        let mut done = 0;
        let deliver = |answers: &[FileAnswer]| {
            answers.iter().try_for_each(|answer| self.report_file(answer))?;
            done += answers.len();
            if done < files.len() {
                self.tally.print_latest_error();
                progress::show("checking", done as u64, files.len() as u64);
            }
            Ok(())
        };
        batch::in_order(files, threads, || Ok(&answer), deliver)?;
        Ok(self.tally)
    }

    fn report_file(&mut self, answer: &FileAnswer) -> Result<(), Failure> {
        match answer {
            Err(error) => {
                self.tally.begin_level();
                self.tally.refuse(error.clone());
            }
            Ok(levels) => {
                for (level, prepared) in levels {
                    self.tally.begin_level();
                    self.report_level(level, prepared.as_ref())?;
                }
            }
        }
        Ok(())
    }

    fn report_level(
        &mut self,
        level: &NamedLevel,
        prepared: Option<&Prepared>,
    ) -> Result<(), Failure> {
        let checker = self.checker;
        let number = self.tally.count;
        report::warnings(&level.file, level.contents.warnings());
        if let Some(Prepared { grade, report }) = prepared {
            self.record(*grade, |sink| sink.write_all(report))?;
            let figure = || Ok(check_figure(level, &checker.check(level)?, Cropped));
            return self.drawings.offer_level(number, grade.fails(), figure);
        }
        let answer = match checker.check(level) {
            Ok(answer) => answer,
            Err(error) => {
                self.tally.refuse(error);
                self.tally.has_misread = true;
                return self.drawings.offer(number, || Ok(plain_figure(level, Cropped)));
            }
        };
        let grade = checker.grade(level, &answer);
        self.record(grade, |sink| checker.write(sink, level, &answer))?;
        self.drawings
            .offer_level(number, grade.fails(), || Ok(check_figure(level, &answer, Cropped)))
    }

    /// Counts a level, and lets `write` give its report if one is due.
    fn record(
        &mut self,
        grade: Grade,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        self.tally.add(grade);
        if !self.checker.is_reported(grade) {
            return Ok(());
        }
        let needs_gap = self.has_reported && !self.checker.is_json;
        self.has_reported = true;
        self.output.stream(|sink| {
            if needs_gap {
                writeln!(sink)?;
            }
            write(sink)
        })
    }
}

impl Tally {
    fn begin_level(&mut self) {
        self.count += 1;
        self.print_latest_error();
    }

    fn print_latest_error(&mut self) {
        if let Some(error) = self.latest_error.take() {
            report::error(&error);
        }
    }

    fn refuse(&mut self, error: Failure) {
        self.refused += 1;
        self.latest_error = Some(error);
    }

    fn add(&mut self, grade: Grade) {
        match grade.verdict {
            Verdict::Safe => self.safe += 1,
            Verdict::SoftLock | Verdict::Unwinnable => self.not_safe += 1,
            Verdict::Stopped => self.out_of_budget += 1,
        }
        self.flawed += usize::from(grade.is_flawed);
    }
}
