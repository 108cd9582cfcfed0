use std::path::{Path, PathBuf};

use clap::Args;
use gaemi::Outcome;
use gaemi::format::volume::queries;
use gaemi::volume::{self, Solver};
use serde::Serialize;

use super::area::Area;
use super::space::{End, Space, SpaceArgs};
use crate::args::Common;
use crate::commands::{Status, batch, json_line, plain_line};
use crate::easel::{DrawArgs, Easel, ViewArgs};
use crate::failure::Failure;
use crate::number::{Digits, counted};
use crate::output::Output;
use crate::progress;

/// Find a shortest route between two cells or regions, or for a file of queries
///
/// Coordinates follow the file: index order for arrays and TIFF stacks, x,y,z for .vox and .3dmap,
/// x,y for .map. A region is written as in NumPy, with `last` for the last index.
#[derive(Args)]
#[command(after_help = "\
Examples:
  gaemi volume route examples/rock.npz --from 0,:,: --to last,:,: --moves 26
  gaemi volume route scan.tif --open 0:120 --from 5,80,80 --to 90,10,40 --spacing 2.5,1,1
  gaemi volume route examples/yard.map --queries examples/yard.csv", mut_arg("picture", |arg| arg.help("Save a picture of the answer: .png, or .obj for the route as a polyline")))]
pub(crate) struct Route {
    /// The start: a cell or a region. If repeated, the nearest one counts
    #[arg(
        long,
        value_name = "I,J,K",
        allow_hyphen_values = true,
        required_unless_present = "queries"
    )]
    from: Vec<Area>,

    /// The goal: a cell or a region. If repeated, the nearest one counts
    #[arg(
        long,
        value_name = "I,J,K",
        allow_hyphen_values = true,
        required_unless_present = "queries"
    )]
    to: Vec<Area>,

    /// A table with a start and a goal in each row, or a Moving AI scenario. Prints a length a line
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    queries: Option<PathBuf>,

    #[command(flatten)]
    common: Common,

    #[command(flatten)]
    digits: Digits,

    #[command(flatten)]
    space: SpaceArgs,

    #[command(flatten)]
    draw: DrawArgs,

    #[command(flatten)]
    view: ViewArgs,
}

#[derive(Serialize)]
struct Json<'a> {
    status: &'static str,
    length: Option<f64>,
    tortuosity: Option<f64>,
    route: Option<Vec<&'a [usize]>>,
}

impl Route {
    pub(super) fn run(self) -> Result<Status, Failure> {
        crate::input::check_stdin_is_read_once(
            self.space.file.as_deref(),
            "--queries",
            self.queries.as_deref(),
        )?;
        let mut output = Output::open(self.common.output.as_deref())?;
        let easel = self.draw.open(&["png", "obj"], &self.common)?;
        let space = self.space.load()?;
        let status = match &self.queries {
            Some(path) => self.many(&space, path, &mut output, easel)?,
            None => self.one(&space, &mut output, easel)?,
        };
        output.finish().and(Ok(status))
    }

    fn one(&self, space: &Space, output: &mut Output, easel: Easel) -> Result<Status, Failure> {
        let ends = [space.end("--from", &self.from)?, space.end("--to", &self.to)?];
        let mut solver =
            Solver::new(space.volume(), &space.options.clone().on_progress(progress::searching))?;
        let outcome = solver.route(&ends[0].region, &ends[1].region)?;
        let gaps = ends[0].boxes.iter().flat_map(|a| {
            ends[1].boxes.iter().map(|b| {
                [0, 1, 2].map(|axis| {
                    a[axis]
                        .start
                        .max(b[axis].start)
                        .saturating_sub(a[axis].end.min(b[axis].end) - 1)
                })
            })
        });
        let straight = gaps.map(|gaps| straight(space, gaps)).fold(f64::INFINITY, f64::min);

        let mut text = Vec::new();
        match &outcome {
            _ if self.common.json => json(space, &outcome, straight, &mut text)?,
            Outcome::Found(route) => plain_line(&mut text, self.describe(space, route, straight))?,
            _ => plain_line(&mut text, shut_in(&mut solver, &ends)?)?,
        }
        output.write(&text)?;
        let overlay = |_| {
            let route = outcome.clone().found();
            Ok(space.scene().overlay(route.as_ref(), &ends[0].cells(), &ends[1].cells()))
        };
        easel.finish_image(1, overlay, |size, overlays| {
            space.scene().route_image(size, self.view.view, overlays)
        })?;
        Ok(Status::of(&outcome))
    }

    fn many(
        &self,
        space: &Space,
        path: &Path,
        output: &mut Output,
        easel: Easel,
    ) -> Result<Status, Failure> {
        let pairs = batch::read_all(
            path,
            |source| queries(source, &space.contents),
            |name, query| {
                let ends = [query.start(), query.goal()];
                for cell in ends {
                    let fault = |cause| {
                        Failure::at(
                            name,
                            Some(query.place()),
                            format!("{}: {cause}", space.typed(cell)),
                        )
                    };
                    space.check(cell).map_err(fault)?;
                }
                Ok(ends)
            },
        )?;
        batch::answer_all(&pairs, &self.common, output, || {
            let mut solver = Solver::new(space.volume(), &space.options)?;
            Ok(move |&[from, to]: &[[usize; 3]; 2], text: &mut Vec<u8>| {
                if self.common.json {
                    let straight =
                        straight(space, [0, 1, 2].map(|axis| from[axis].abs_diff(to[axis])));
                    return json(space, &solver.route(from, to)?, straight, text);
                }
                plain_line(
                    text,
                    self.digits.format(solver.length(from, to)?.found().unwrap_or(f64::INFINITY)),
                )
            })
        })?;
        let overlay = |nth: usize| {
            let route = space.volume().route(pairs[nth][0], pairs[nth][1], &space.options)?.found();
            Ok(space.scene().overlay(route.as_ref(), &[pairs[nth][0]], &[pairs[nth][1]]))
        };
        easel.finish_image(pairs.len(), overlay, |size, overlays| {
            space.scene().route_image(size, self.view.view, overlays)
        })?;
        Ok(Status::Answered)
    }

    fn describe(&self, space: &Space, route: &volume::Route, straight: f64) -> String {
        let (points, number) = (route.points(), |value| self.digits.format(value));
        format!(
            "length      {}\nsteps       {}\ntortuosity  {}\nfrom        {}\nto          {}",
            number(route.length()),
            points.len() - 1,
            tortuosity(route, straight).map_or("none: the ends overlap".into(), number),
            space.typed(points[0]),
            space.typed(points[points.len() - 1]),
        )
    }
}

/// The length of a straight line across so many cells along each axis.
fn straight(space: &Space, gaps: [usize; 3]) -> f64 {
    (0..3).map(|axis| (gaps[axis] as f64 * space.spacing[axis]).powi(2)).sum::<f64>().sqrt()
}

fn tortuosity(route: &volume::Route, straight: f64) -> Option<f64> {
    (straight > 0.0).then(|| route.length() / straight)
}

fn json(
    space: &Space,
    outcome: &Outcome<volume::Route>,
    straight: f64,
    text: &mut Vec<u8>,
) -> Result<(), Failure> {
    let route = if let Outcome::Found(route) = outcome { Some(route) } else { None };
    let json = Json {
        status: crate::status::json_status(outcome),
        length: route.map(volume::Route::length),
        tortuosity: route.and_then(|route| tortuosity(route, straight)),
        route: route
            .map(|route| route.points().iter().map(|cell| space.coordinates(cell)).collect()),
    };
    json_line(text, &json)
}

/// Names the end with less room, without exploring much more than that on the other side.
fn shut_in(solver: &mut Solver, ends: &[End; 2]) -> Result<String, Failure> {
    let mut most: usize = 1 << 12;
    loop {
        let mut count = |end: &End| solver.reachable_count(&end.region, most).map(Outcome::found);
        let (room, end) = (count(&ends[0])?, "start").min((count(&ends[1])?, "goal"));
        if let Some(room) = room.filter(|&room| room < most) {
            return Ok(format!(
                "No route: the {end} is shut in, and reaches only {}.",
                counted(room, "cell")
            ));
        }
        most = most.saturating_mul(8);
    }
}
