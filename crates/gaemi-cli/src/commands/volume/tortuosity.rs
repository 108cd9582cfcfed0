//! `gaemi volume tortuosity`.

use std::ops::Range;

use clap::Args;
use gaemi::volume::{Question, Tortuosity};
use gaemi_draw::volume::tortuosity_figure;
use serde::Serialize;

use super::load::{TravelArgs, VolumeArgs};
use super::space::{JsonMoves, Space};
use crate::args::Common;
use crate::drawings::{DrawArgs, picture_help};
use crate::failure::Failure;
use crate::lines::{json_line, plain_line};
use crate::number::Digits;
use crate::output::{FileKind, Output};
use crate::status::Status;
use crate::{progress, report};

const PICTURES: &[FileKind] = &[FileKind::Svg, FileKind::Png];

/// More decimals would say more about the grid than about the sample.
const DECIMALS: u8 = 4;

const EXAMPLES: &str = "\
Examples:
  gaemi volume tortuosity examples/rock.npz --show
  gaemi volume tortuosity slices/ --open 0:120 --axis 0 --spacing 2.5,1,1 --json";

/// Measure how much longer the ways through a porous sample are than a straight line
///
/// Along each axis, it finds the distance from the first face through the open cells, and divides
/// that by the straight distance. It reports the mean, the standard deviation and the least over the
/// reached cells of the last face. A picture shows the mean over each slice.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("picture", picture_help(PICTURES)))]
#[command(mut_arg("case", |flag| flag.hide(true)))]
#[command(mut_arg("digits", |flag| flag.help("Print exactly this many decimals [default: 4]")))]
#[command(mut_arg("moves", |flag| {
    flag.help("The cells that one step can reach, or `any` for any angle [default: any]")
}))]
pub(crate) struct TortuosityCommand {
    /// The axis to measure along, counted from 0 [default: each in turn]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    axis: Option<usize>,

    #[command(flatten)]
    common: Common,

    #[command(flatten)]
    digits: Digits,

    #[command(flatten)]
    volume: VolumeArgs,

    #[command(flatten)]
    draw: DrawArgs,
}

#[derive(Serialize)]
struct Json<'a> {
    axis: usize,
    moves: JsonMoves,
    percolates: bool,
    mean: Option<f64>,
    std: Option<f64>,
    min: Option<f64>,
    reached: f64,
    profile: &'a [Option<f64>],
}

impl TortuosityCommand {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let mut output = Output::open(self.common.output.as_deref())?;
        let drawings = self.draw.open(PICTURES, &self.common)?;
        let space = self.volume.load(&TravelArgs::default(), false, &self.common)?;

        let options = space.options.clone().on_progress(progress::hook);
        let mut answers = Vec::new();
        for axis in self.axes(&space)? {
            let outcome = space.volume().tortuosity(space.frame().first_axis() + axis, &options)?;
            let Some(answer) = outcome.found() else { return Ok(Status::Budget) };
            answers.push(answer);
        }

        let mut text = Vec::new();
        if self.common.json {
            for answer in &answers {
                json_line(&mut text, &json(&space, answer))?;
                if answer.needs_corners_cut() {
                    let axis = answer.axis() - space.frame().first_axis();
                    let message = format!("axis {axis} percolates only with `--cut-corners`");
                    report::warning(&space.name, None, &message);
                }
            }
        } else {
            plain_line(&mut text, self.table(&space, &answers))?;
            plain_line(&mut text, Self::rule(&space))?;
        }
        output.write(&text)?;

        drawings.offer(1, || Ok(tortuosity_figure(&space.name, space.frame(), &answers)?))?;
        drawings.finish_figures(output)?;
        Ok(Status::Answered)
    }

    /// Returns the axes to measure along, as the file counts them.
    fn axes(&self, space: &Space) -> Result<Range<usize>, Failure> {
        let count = space.frame().axes();
        let Some(axis) = self.axis else { return Ok(0..count) };
        if axis >= count {
            let expected = if count == 2 { "0 or 1" } else { "0, 1 or 2" };
            let message = format!("--axis {axis}: the file is {count}D; expected {expected}");
            return Err(Failure::about(&space.name, message));
        }
        Ok(axis..axis + 1)
    }

    /// Returns a row for each axis, under a row of headings.
    fn table(&self, space: &Space, answers: &[Tortuosity]) -> String {
        let digits = self.digits.or(DECIMALS);
        let figure = |value: Option<f64>| value.map_or("-".into(), |value| digits.format(value));
        let mut rows = vec![["axis", "mean", "std", "min", "reached"].map(String::from)];
        for answer in answers {
            rows.push([
                (answer.axis() - space.frame().first_axis()).to_string(),
                figure(answer.mean()),
                figure(answer.std()),
                figure(answer.min()),
                reach(answer),
            ]);
        }

        let width_of = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
        let mut text = String::new();
        for row in &rows {
            let cells = row.iter().enumerate();
            let padded: Vec<_> =
                cells.map(|(column, cell)| format!("{cell:0$}", width_of(column))).collect();
            text += padded.join("  ").trim_end();
            text += "\n";
        }
        text
    }

    /// Returns the lines that state the moves and the spacing, since figures are comparable only if
    /// those match.
    fn rule(space: &Space) -> String {
        let sizes = space.cell_size().map(|size| size.to_string());
        format!(
            "Distance from the first face over the straight distance, at the last face.\n\
             Rule: {}, spacing {}.",
            space.rule(Question::Tortuosity),
            space.frame().coordinates(&sizes).join(",")
        )
    }
}

fn json<'a>(space: &Space, answer: &'a Tortuosity) -> Json<'a> {
    Json {
        axis: answer.axis() - space.frame().first_axis(),
        moves: JsonMoves(space.moves(Question::Tortuosity)),
        percolates: answer.percolates(),
        mean: answer.mean(),
        std: answer.std(),
        min: answer.min(),
        reached: answer.reached(),
        profile: answer.profile(),
    }
}

/// Returns the text of the `reached` column, which also says why an axis has no figures.
fn reach(answer: &Tortuosity) -> String {
    if answer.needs_corners_cut() {
        "none: it does not percolate, but does with `--cut-corners`".into()
    } else if !answer.percolates() {
        "none: it does not percolate".into()
    } else if answer.profile().is_empty() {
        "all: there is only one slice".into()
    } else {
        format!("{:.1}%", 100.0 * answer.reached())
    }
}
