use std::num::NonZeroUsize;

use clap::Args;
use fastrand::Rng;

use crate::args::Common;
use crate::failure::Failure;
use crate::output::Output;
use crate::status::Status;
use crate::stress::cases::{Building, Case, Problem, Vault, Walk, checked_size};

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
            Problem::Escape => self.write::<Building>(),
            Problem::Keys => self.write::<Vault>(),
            Problem::Ant => self.write::<Walk>(),
        }
    }

    fn write<C: Case>(&self) -> Result<Status, Failure> {
        let (size, count) = (checked_size::<C>(self.size)?, self.cases.get());
        if let Some(most) = C::MOST_CASES.filter(|&most| count > most) {
            return Err(Failure::new(format!(
                "--cases {count} is beyond the contest's limit; expected at most {most}"
            )));
        }
        let (mut rng, [head, tail]) =
            (self.seed.map_or_else(Rng::new, Rng::with_seed), C::frame(count));
        let mut output = Output::open(self.common.output.as_deref())?;
        let cases = (0..count).map(|_| C::generate(&mut rng, size).0.text());
        output.stream(|sink| {
            [head]
                .into_iter()
                .chain(cases)
                .chain([tail])
                .try_for_each(|text| sink.write_all(text.as_bytes()))
        })?;
        output.finish().and(Ok(Status::Answered))
    }
}
