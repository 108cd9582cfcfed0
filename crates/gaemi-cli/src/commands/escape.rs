use std::fmt;

use clap::Args;
use gaemi::format::escape::{self, Case};
use gaemi::volume::{Options, Route, Solver};
use gaemi_draw::{Figure, contest, search};
use serde::Serialize;

use super::contest::Contest;
use super::{Status, json_line, plain_line};
use crate::failure::Failure;

/// Find the quickest way out of each building
///
/// A building is a line `L R C`, then L floors of R rows of C cells: `#` solid, `.` empty, `S` the
/// start and `E` the exit. `0 0 0` ends the file. Each answer is `Escaped in 11 minute(s).` or
/// `Trapped!`.
#[derive(Args)]
#[command(after_help = "\
Examples:
  gaemi escape examples/escape.txt
  gaemi escape examples/escape.txt --json
  gaemi escape examples/escape.txt --show", mut_arg("picture", |arg| arg.help("Save a picture of the answer: .svg, or .obj for the route as a polyline")))]
pub(crate) struct Escape {
    #[command(flatten)]
    contest: Contest,
}

#[derive(Serialize)]
struct Json<'a> {
    case: usize,
    minutes: Option<u64>,
    route: Option<&'a [[usize; 3]]>,
}

impl Escape {
    pub(crate) fn run(self) -> Result<Status, Failure> {
        let cells = |case: &Case| case.volume().shape().iter().product();
        self.contest.run(escape::read, cells, (&["svg", "obj"], figure), |number, case, text| {
            let mut solver = Solver::new(case.volume(), &Options::new())?;
            if self.contest.common.json {
                let route = solver.route(case.start(), case.exit())?.found();
                let minutes = route.as_ref().map(|route| route.length() as u64);
                let route = route.as_ref().map(Route::points);
                return json_line(text, &Json { case: number, minutes, route });
            }
            plain_line(text, verdict(solver.length(case.start(), case.exit())?.found()))
        })
    }
}

/// The line that a judge expects.
pub(crate) fn verdict(minutes: Option<f64>) -> impl fmt::Display {
    fmt::from_fn(move |f| match minutes {
        Some(minutes) => write!(f, "Escaped in {} minute(s).", minutes as u64),
        None => f.write_str("Trapped!"),
    })
}

fn figure(number: usize, case: &Case) -> Result<Figure, Failure> {
    Ok(contest::escape_figure(number, case, &search::escape(case)?))
}
