use clap::Args;
use gaemi::format::keys::{self, Case};
use gaemi::level::Lock;
use gaemi_draw::{Figure, contest, search};
use serde::Serialize;

use super::contest::Contest;
use super::{Status, json_line, plain_line};
use crate::failure::Failure;

/// Count the documents in reach behind keys and doors
///
/// The file begins with the number of cases. A case is a line `h w`, then h rows of w cells (`*`
/// wall, `.` floor, `$` document, `A`-`Z` doors, `a`-`z` keys), then the keys already held, or `0`
/// for none. You begin outside the map.
#[derive(Args)]
#[command(after_help = "\
Examples:
  gaemi keys examples/keys.txt
  gaemi keys examples/keys.txt --json
  gaemi keys examples/keys.txt --picture keys.svg", mut_arg("picture", |arg| arg.help("Save a picture of the answer: .svg")))]
pub(crate) struct Keys {
    #[command(flatten)]
    contest: Contest,
}

#[derive(Serialize)]
struct Json {
    case: usize,
    documents: usize,
    collected: Vec<[usize; 2]>,
    missed: Vec<[usize; 2]>,
    keys: String,
}

impl Keys {
    pub(crate) fn run(self) -> Result<Status, Failure> {
        let cells = |case: &Case| case.level().shape().iter().product();
        self.contest.run(keys::read, cells, (&["svg"], figure), |number, case, text| {
            let reach = case.level().reach(&case.options())?;
            if !self.contest.common.json {
                return plain_line(text, reach.collected_count());
            }
            let flat = |[_, row, column]: [usize; 3]| [row, column];
            let json = Json {
                case: number,
                documents: reach.collected_count(),
                collected: reach.collected().map(flat).collect(),
                missed: reach.missed().map(flat).collect(),
                keys: reach.keys().filter_map(Lock::letter).collect(),
            };
            json_line(text, &json)
        })
    }
}

fn figure(number: usize, case: &Case) -> Result<Figure, Failure> {
    Ok(contest::keys_figure(number, case, &search::keys(case)?))
}
