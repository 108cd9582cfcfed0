//! `gaemi keys`.

use clap::Args;
use gaemi::format::Cases;
use gaemi::format::keys::{self, Case};
use gaemi::level::Lock;
use gaemi_draw::Figure;
use serde::Serialize;

use super::contest::{ContestArgs, ContestProblem};
use crate::answers;
use crate::drawings::picture_help;
use crate::failure::Failure;
use crate::input::Source;
use crate::lines::{LazyArray, json_line, plain_line};
use crate::output::FileKind;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  gaemi keys examples/keys.txt
  gaemi keys examples/keys.txt --json
  gaemi keys examples/keys.txt --picture keys.svg";

/// Count the documents in reach behind keys and doors
///
/// The file begins with the number of cases. A case is a line `h w`, then h rows of w cells (`*`
/// wall, `.` floor, `$` document, `A`-`Z` doors, `a`-`z` keys), then the keys already held, or `0`
/// for none. You begin outside the map.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("picture", picture_help(Self::PICTURES)))]
pub(crate) struct Keys {
    #[command(flatten)]
    contest: ContestArgs,
}

#[derive(Serialize)]
struct Json<Collected, Missed> {
    case: usize,
    documents: usize,
    collected: Collected,
    missed: Missed,
    keys: String,
}

impl Keys {
    pub(crate) fn run(self) -> Result<Status, Failure> {
        self.contest.run(&self)
    }
}

impl ContestProblem for Keys {
    type Case = Case;

    const PICTURES: &[FileKind] = &[FileKind::Svg, FileKind::Png];

    fn read(&self, source: Source) -> Cases<Source, Case> {
        keys::read(source)
    }

    fn cell_count(case: &Case) -> usize {
        case.level().shape().iter().product()
    }

    fn plain(&self, case: &Case, text: &mut Vec<u8>) -> Result<(), Failure> {
        plain_line(text, answers::keys_line(case)?)
    }

    fn json(&self, number: usize, case: &Case, text: &mut Vec<u8>) -> Result<(), Failure> {
        let reach = case.level().reach(&case.options())?;
        let without_floor = |[_, row, column]: [usize; 3]| [row, column];
        let json = Json {
            case: number,
            documents: reach.collected_count(),
            collected: LazyArray(|| reach.collected().map(without_floor)),
            missed: LazyArray(|| reach.missed().map(without_floor)),
            keys: reach.keys().filter_map(Lock::letter).collect(),
        };
        json_line(text, &json)
    }

    fn figure(&self, number: usize, case: &Case) -> Result<Figure, Failure> {
        Ok(answers::keys_figure(number, case)?)
    }
}
