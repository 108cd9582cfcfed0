//! `gaemi generate`: the inputs that `stress` tries, for use with other tools.

use std::num::NonZeroUsize;

use clap::Args;
use fastrand::Rng;

use crate::args::Common;
use crate::failure::Failure;
use crate::output::{self, Output};
use crate::status::Status;
use crate::stress::cases::{AntCase, Case, EscapeCase, KeysCase, Problem, checked_size};

/// Write an input of one of the three problems, within the contest's limits
///
/// The cases aim at the ways in which solutions go wrong. A seed fixes them within one release.
#[derive(Args)]
#[command(
    after_help = "\
Examples:
  gaemi generate escape --seed 7 --cases 3 --size 5
  gaemi generate ant -o INPUT.TXT",
    mut_arg("json", |arg| arg.hide(true).conflicts_with("problem")),
    mut_arg("threads", |arg| arg.hide(true))
)]
pub(crate) struct Generate {
    problem: Problem,

    /// Fixes the input [default: a new one each time]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,

    /// The number of cases; at most 100 for keys
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    cases: NonZeroUsize,

    /// The longest side [default: the limit, which is 30 for escape, 100 for keys and 1000 for ant]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<usize>,

    #[command(flatten)]
    common: Common,
}

impl Generate {
    pub(crate) fn run(self) -> Result<Status, Failure> {
        match self.problem {
            Problem::Escape => self.write::<EscapeCase>(),
            Problem::Keys => self.write::<KeysCase>(),
            Problem::Ant => self.write::<AntCase>(),
        }
    }

    fn write<C: Case>(&self) -> Result<Status, Failure> {
        let size = checked_size::<C>(self.size)?;
        let count = self.cases.get();
        if let Some(most) = C::MAX_CASES
            && count > most
        {
            return Err(Failure::new(format!(
                "--cases {count} is beyond the contest's limit; expected at most {most}"
            )));
        }
        let mut rng = self.seed.map_or_else(Rng::new, Rng::with_seed);
        let mut output = Output::open(self.common.output.as_deref())?;
        output.end_run_with_reader();
        // Case by case, so that memory does not grow with their number.
        output.stream(|sink| {
            sink.write_all(C::header(count).as_bytes())?;
            for _ in 0..count {
                let (case, _aim) = C::generate(&mut rng, size);
                sink.write_all(case.text().as_bytes())?;
            }
            sink.write_all(C::FOOTER.as_bytes())
        })?;
        output::finish_all([Some(output)])?;
        Ok(Status::Answered)
    }
}
