//! `gaemi level check`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use gaemi::level::Start;

use super::check_all::{Reporter, Tally};
use super::check_one::Checker;
use super::load::{self, Loader};
use super::rules::RuleArgs;
use crate::args::Common;
use crate::drawings::{DrawArgs, picture_help};
use crate::failure::Failure;
use crate::output::{FileKind, Output};
use crate::status::Status;
use crate::{progress, report};

const EXAMPLES: &str = "\
Examples:
  gaemi level check examples/crypt.txt --spent a
  gaemi level check examples/tower.txt --legend examples/tower.toml --json
  gaemi level check examples/keep.tmx --legend examples/keep.toml
  gaemi level check levels --goal treasure --quiet --strict
  gaemi level check examples/crypt.txt --spent a --show";

const PICTURES: &[FileKind] = &[FileKind::Svg, FileKind::Png];

/// Tell whether each level can be won, and whether a player can get stuck
///
/// The report also says what each round of keys opens, why anything is out of reach, and which keys
/// and doors are needless. The exit status is 0 if every level is safe, and 1 if one is not.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("picture", picture_help(PICTURES)))]
pub(crate) struct CheckCommand {
    /// The levels, or folders that have them at any depth [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    common: Common,

    /// Print only the levels that fail
    #[arg(long)]
    quiet: bool,

    /// Also give status 1 for anything out of reach, and for a warning
    #[arg(long)]
    strict: bool,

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

impl CheckCommand {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let mut rules = self.rules.load()?;
        rules.options = rules.options.start(match self.start {
            StartName::Tile => Start::Tile,
            StartName::Outside => Start::Outside,
        });
        let loader = Loader::new(&self.files, &rules, &self.common, &self.draw)?;
        let mut output = Output::open(self.common.output.as_deref())?;
        let drawings = self.draw.open(PICTURES, &self.common)?;
        let warning_count = match loader.survey(self.common.threads()) {
            Ok(count) => count,
            Err(error) => return Err(loader.draw_first(drawings, error)),
        };

        let mut rules = rules.clone();
        // With several files, the progress bar counts files instead.
        if loader.files.len() == 1 {
            rules.options = rules.options.on_progress(progress::hook);
        }
        let checker = Checker {
            rules: &rules,
            is_json: self.common.json,
            is_quiet: self.quiet,
            is_strict: self.strict,
        };
        let reporter = Reporter::new(&checker, &mut output, &drawings);
        let mut tally = reporter.check_all(&loader, &loader.files, self.common.threads())?;
        if tally.count > 1 && !self.common.json && !self.quiet {
            let summary = format!("\n{} of {} levels are safe.\n", tally.safe, tally.count);
            output.write(summary.as_bytes())?;
        }
        if tally.refused > 0 {
            let message =
                format!("{} of {} levels could not be checked", tally.refused, tally.count);
            let error = tally.latest_error.take().unwrap_or(Failure::new(message));
            return Err(if tally.has_misread {
                load::draw_offered(drawings, error)
            } else {
                error
            });
        }
        if let Some(name) = rules.level_name.as_ref().filter(|_| tally.count == 0) {
            let message = format!("--level: no file has a level `{name}`; expected one that does");
            return Err(Failure::new(message));
        }

        drawings.finish_figures(output)?;
        Ok(self.status(&tally, warning_count))
    }

    /// A level that is known to fail outweighs one that is undecided. `warning_count` is of the
    /// warnings that are about no one level.
    fn status(&self, tally: &Tally, warning_count: usize) -> Status {
        if tally.not_safe > 0 {
            Status::No
        } else if self.strict && tally.flawed + warning_count > 0 {
            report::note(
                "--strict",
                "the status is 1 for a warning, or for something out of reach",
            );
            Status::No
        } else if tally.out_of_budget > 0 {
            Status::Budget
        } else {
            Status::Answered
        }
    }
}
