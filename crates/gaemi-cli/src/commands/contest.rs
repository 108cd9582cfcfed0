//! What the commands for the three contest problems share: a file of cases in, answers out.

use std::iter;
use std::path::PathBuf;

use clap::Args;
use gaemi::format::Cases;
use gaemi_draw::Figure;

use super::Status;
use crate::args::Common;
use crate::easel::DrawArgs;
use crate::failure::Failure;
use crate::input::{Input, Source};
use crate::ordered::{self, BATCH_WEIGHT};
use crate::output::Output;
use crate::report;

/// The cost of a case apart from its cells, in cells.
const CASE_WEIGHT: usize = 256;

#[derive(Args)]
pub(super) struct Contest {
    /// The cases [default: standard input]
    file: Option<PathBuf>,

    #[command(flatten)]
    pub(super) common: Common,

    #[command(flatten)]
    draw: DrawArgs,
}

impl Contest {
    /// `answer` gets each case with its number, and appends its line. `figure` draws it, for a picture
    /// in one of the `formats`.
    pub(super) fn run<T>(
        &self,
        read: impl FnOnce(Source) -> Cases<Source, T>,
        cells: impl Fn(&T) -> usize + Sync,
        (formats, figure): (&[&'static str], impl Fn(usize, &T) -> Result<Figure, Failure> + Sync),
        answer: impl Fn(usize, T, &mut Vec<u8>) -> Result<(), Failure> + Sync,
    ) -> Result<Status, Failure> {
        let Input { name, source, is_interactive } = Input::open(self.file.as_deref())?;
        let mut output = Output::open(self.common.output.as_deref())?;
        let (easel, mut cases) = (self.draw.open(formats, &self.common)?, read(source));
        let least_weight = if is_interactive { BATCH_WEIGHT } else { CASE_WEIGHT };
        let weighed = iter::from_fn(|| {
            let case = cases.next();
            report::warnings(&name, &cases.take_warnings());
            Some(match case? {
                Ok(case) => {
                    let weight = least_weight + cells(&case);
                    Ok((case, weight))
                }
                Err(error) => Err(Failure::reading(&name, &error)),
            })
        });
        let worker = |number, case, text: &mut Vec<u8>| {
            easel.offer(number, || figure(number, &case))?;
            answer(number, case, text)
        };
        ordered::answer_all(weighed, self.common.threads(), &mut output, || &worker)?;
        easel.finish()?;
        output.finish().and(Ok(Status::Answered))
    }
}
