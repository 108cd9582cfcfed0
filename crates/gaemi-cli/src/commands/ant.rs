use clap::Args;
use gaemi::format::ant::{self, Options};
use gaemi_draw::{Figure, contest};
use serde::Serialize;

use super::contest::Contest;
use super::{Status, json_line, plain_line};
use crate::args::Closed;
use crate::failure::Failure;
use crate::number::Digits;

/// Find the shortest walk over a box
///
/// A case is three lines of three numbers: the box's size, the start and the goal. The box spans
/// from the origin to its size and stands on the ground, so the ant cannot cross its floor. A file
/// may hold many cases.
#[derive(Args)]
#[command(after_help = "\
Examples:
  gaemi ant INPUT.TXT -o OUTPUT.TXT
  gaemi ant examples/ant.txt --closed none --digits 3
  gaemi ant examples/ant.txt --picture walk.svg", mut_arg("picture", |arg| arg.help("Save a picture of the answer: .svg, or .obj for the route as a polyline")))]
pub(crate) struct Ant {
    #[command(flatten)]
    contest: Contest,

    /// The faces that the ant may not cross
    #[arg(long, value_name = "FACES", default_value = "floor")]
    closed: Closed,

    #[command(flatten)]
    digits: Digits,
}

#[derive(Serialize)]
struct Json<'a> {
    case: usize,
    length: f64,
    route: &'a [[f64; 3]],
}

impl Ant {
    pub(crate) fn run(self) -> Result<Status, Failure> {
        let options = Options::new().floor_closed(self.closed == Closed::Floor);
        let read = |source| ant::read(source, &options);
        self.contest.run(
            read,
            |_| 0,
            (&["svg", "obj"], |number, case| figure(number, case, self.closed == Closed::Floor)),
            |number, case, text| {
                let route = case.cuboid().route(case.start(), case.goal())?;
                if self.contest.common.json {
                    json_line(
                        text,
                        &Json { case: number, length: route.length(), route: route.points() },
                    )
                } else {
                    plain_line(text, self.digits.format(route.length()))
                }
            },
        )
    }
}

pub(crate) fn figure(
    number: usize,
    case: &ant::Case,
    floor_closed: bool,
) -> Result<Figure, Failure> {
    let route = case.cuboid().route(case.start(), case.goal())?;
    Ok(contest::ant_figure(number, case.cuboid().size(), floor_closed, &route))
}
