//! `gaemi ant`.

use clap::Args;
use gaemi::format::Cases;
use gaemi::format::ant::{self, Case, Options};
use gaemi_draw::Figure;
use serde::Serialize;

use super::contest::{ContestArgs, ContestProblem};
use crate::answers;
use crate::args::Closed;
use crate::drawings::picture_help;
use crate::failure::Failure;
use crate::input::Source;
use crate::lines::{json_line, plain_line};
use crate::number::Digits;
use crate::output::FileKind;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  gaemi ant INPUT.TXT -o OUTPUT.TXT
  gaemi ant examples/ant.txt --closed none --digits 3
  gaemi ant examples/ant.txt --picture walk.svg";

/// Find the shortest walk over a box
///
/// A case is three lines of three numbers: the box's size, the start and the goal. The box spans
/// from the origin to its size and stands on the ground, so the ant cannot cross its floor. A file
/// may hold many cases.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("picture", picture_help(Self::PICTURES)))]
pub(crate) struct Ant {
    #[command(flatten)]
    contest: ContestArgs,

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
        self.contest.run(&self)
    }

    fn is_floor_closed(&self) -> bool {
        self.closed == Closed::Floor
    }
}

impl ContestProblem for Ant {
    type Case = Case;

    const PICTURES: &[FileKind] = &[FileKind::Svg, FileKind::Png, FileKind::Obj];

    fn read(&self, source: Source) -> Cases<Source, Case> {
        ant::read(source, &Options::new().floor_closed(self.is_floor_closed()))
    }

    /// A box has no cells, and takes the same time at any size.
    fn cell_count(_: &Case) -> usize {
        0
    }

    fn plain(&self, case: &Case, text: &mut Vec<u8>) -> Result<(), Failure> {
        plain_line(text, answers::ant_line(case, self.digits)?)
    }

    fn json(&self, number: usize, case: &Case, text: &mut Vec<u8>) -> Result<(), Failure> {
        let route = case.cuboid().route(case.start(), case.goal())?;
        json_line(text, &Json { case: number, length: route.length(), route: route.points() })
    }

    fn figure(&self, number: usize, case: &Case) -> Result<Figure, Failure> {
        Ok(answers::ant_figure(number, case, self.is_floor_closed())?)
    }
}
