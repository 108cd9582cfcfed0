//! `gaemi escape`.

use clap::Args;
use gaemi::format::Cases;
use gaemi::format::escape::{self, Case};
use gaemi::volume::{Options, Route};
use gaemi_draw::Figure;
use serde::Serialize;

use super::contest::{ContestArgs, ContestProblem};
use crate::answers;
use crate::drawings::picture_help;
use crate::failure::Failure;
use crate::input::Source;
use crate::lines::{json_line, plain_line};
use crate::output::FileKind;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  gaemi escape examples/escape.txt
  gaemi escape examples/escape.txt --json
  gaemi escape examples/escape.txt --show";

/// Find the quickest way out of each building
///
/// A building is a line `L R C`, then L floors of R rows of C cells: `#` solid, `.` empty, `S` the
/// start and `E` the exit. `0 0 0` ends the file. Each answer is `Escaped in 11 minute(s).` or
/// `Trapped!`.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("picture", picture_help(Self::PICTURES)))]
pub(crate) struct Escape {
    #[command(flatten)]
    contest: ContestArgs,
}

#[derive(Serialize)]
struct Json<'a> {
    case: usize,
    minutes: Option<u64>,
    route: Option<&'a [[usize; 3]]>,
}

impl Escape {
    pub(crate) fn run(self) -> Result<Status, Failure> {
        self.contest.run(&self)
    }
}

impl ContestProblem for Escape {
    type Case = Case;

    const PICTURES: &[FileKind] = &[FileKind::Svg, FileKind::Png, FileKind::Obj];

    fn read(&self, source: Source) -> Cases<Source, Case> {
        escape::read(source)
    }

    fn cell_count(case: &Case) -> usize {
        case.volume().shape().iter().product()
    }

    fn plain(&self, case: &Case, text: &mut Vec<u8>) -> Result<(), Failure> {
        plain_line(text, case.line()?)
    }

    fn json(&self, number: usize, case: &Case, text: &mut Vec<u8>) -> Result<(), Failure> {
        let route = case.volume().route(case.start(), case.exit(), &Options::new())?.found();
        let json = Json {
            case: number,
            minutes: route.as_ref().map(|route| route.length() as u64),
            route: route.as_ref().map(Route::points),
        };
        json_line(text, &json)
    }

    fn figure(&self, number: usize, case: &Case) -> Result<Figure, Failure> {
        Ok(answers::escape_figure(number, case)?)
    }
}
