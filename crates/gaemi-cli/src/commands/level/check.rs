//! `gaemi level check`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use gaemi::level::{Start, Verdict};

use super::load::{RuleArgs, Rules};
use super::space::Space;
use super::{check_json, check_plain};
use crate::args::Common;
use crate::easel::{DrawArgs, Easel, picture_help};
use crate::failure::{Diagnostic, Failure};
use crate::output::{self, FileKind, Output};
use crate::report;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  gaemi level check examples/crypt.txt --spent a
  gaemi level check examples/tower.txt --legend examples/tower.toml --json
  gaemi level check levels/*.txt --goal treasure
  gaemi level check examples/crypt.txt --spent a --show";

const PICTURES: &[FileKind] = &[FileKind::Svg];

/// Tell whether each level can be won, and whether a player can get stuck
///
/// The report also says what each round of keys opens, why anything is out of reach, and which keys
/// and doors are needless. The exit status is 0 if every level is safe, and 1 if one is not.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("picture", picture_help(PICTURES)))]
pub(crate) struct CheckCommand {
    /// The levels [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    common: Common,

    #[command(flatten)]
    rules: RuleArgs,

    /// Where play begins
    #[arg(long, default_value = "tile")]
    start: StartName,

    #[command(flatten)]
    draw: DrawArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum StartName {
    /// On the level's one `@`
    Tile,
    /// All around the first floor
    Outside,
}

/// How many files of a run came to each end.
#[derive(Default)]
struct Tally {
    safe: usize,
    not_safe: usize,
    out_of_budget: usize,
    refused: usize,
}

impl CheckCommand {
    /// A bad file does not keep the others from being checked.
    pub(super) fn run(self) -> Result<Status, Failure> {
        let (mut rules, mut named_locks) = self.rules.load()?;
        rules.options = rules.options.start(match self.start {
            StartName::Tile => Start::Tile,
            StartName::Outside => Start::Outside,
        });
        let mut output = Output::open(self.common.output.as_deref())?;
        let easel = self.draw.open(PICTURES, &self.common)?;
        let stdin = [PathBuf::from("-")];
        let files = if self.files.is_empty() { &stdin } else { &self.files[..] };

        let mut tally = Tally::default();
        // The error of the last file is the run's own, and is printed as the run ends.
        let mut last_error: Option<Box<Diagnostic>> = None;
        for (number, file) in (1..).zip(files) {
            let verdict = rules.read_level(Some(file)).and_then(|space| {
                named_locks.cross_off(space.level());
                self.check_level(&rules, &space, number, &mut output, &easel)
            });
            match verdict {
                Ok(verdict) => tally.add(verdict),
                Err(Failure::Refused(error)) => {
                    tally.refused += 1;
                    if number < files.len() {
                        report::error(&error);
                    } else {
                        last_error = Some(error);
                    }
                }
                Err(Failure::PipeClosed) => return Err(Failure::PipeClosed),
            }
        }
        if files.len() > 1 && !self.common.json {
            let summary = format!("\n{} of {} levels are safe.\n", tally.safe, files.len());
            output.write(summary.as_bytes())?;
        }
        if let Some(error) = last_error {
            return Err(Failure::Refused(error));
        }
        if tally.refused > 0 {
            let message =
                format!("{} of {} files could not be checked", tally.refused, files.len());
            return Err(Failure::new(message));
        }
        // Only here is it sure that no file that was refused has the lock.
        named_locks.warn_of_the_rest();

        let picture = easel.draw_figures()?;
        output::finish_all([picture, Some(output)])?;
        Ok(tally.status())
    }

    /// Checks and reports the level with this `number`, from 1.
    fn check_level(
        &self,
        rules: &Rules,
        space: &Space,
        number: usize,
        output: &mut Output,
        easel: &Easel,
    ) -> Result<Verdict, Failure> {
        let check = space.level().check(&rules.options).map_err(|error| space.failure(error))?;
        if self.common.json {
            output.stream(|sink| check_json::write(sink, space, &check))?;
        } else {
            output.stream(|sink| {
                if number > 1 {
                    writeln!(sink)?;
                }
                check_plain::write(sink, space, &check)
            })?;
        }
        easel.offer(number, || Ok(space.check_figure(&check)))?;
        Ok(check.verdict())
    }
}

impl Tally {
    fn add(&mut self, verdict: Verdict) {
        match verdict {
            Verdict::Safe => self.safe += 1,
            Verdict::SoftLock | Verdict::Unwinnable => self.not_safe += 1,
            Verdict::Stopped => self.out_of_budget += 1,
        }
    }

    /// A level that is known to be unsafe outweighs one that is undecided.
    fn status(&self) -> Status {
        if self.not_safe > 0 {
            Status::No
        } else if self.out_of_budget > 0 {
            Status::Budget
        } else {
            Status::Answered
        }
    }
}
