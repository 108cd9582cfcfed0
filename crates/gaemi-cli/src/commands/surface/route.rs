use std::path::{Path, PathBuf};

use clap::Args;
use gaemi::Outcome;
use gaemi::format::surface::queries;
use gaemi::surface::{self, Location, Options, Solver};
use serde::Serialize;

use super::space::{Space, SpaceArgs, Typed, distance};
use crate::args::Common;
use crate::commands::{Status, batch, json_line, plain_line};
use crate::easel::{DrawArgs, Easel, ViewArgs};
use crate::failure::Failure;
use crate::number::{Digits, counted};
use crate::output::Output;
use crate::{progress, report};

const APART: &str =
    "No route: the ends lie on different parts of the mesh. If it is only cracked, try `--weld`.";

/// Find the shortest route over a mesh between two points, or for a file of queries
///
/// The route is the exact geodesic, which crosses faces wherever that is shorter. A point is moved to
/// the nearest point of the open surface.
#[derive(Args)]
#[command(after_help = "\
Examples:
  gaemi surface route examples/knot.ply --from vertex:0 --to 0,-3,0.5
  gaemi surface route examples/shed.obj --from 0,1,0.5 --to 6,3,0.5 --closed floor --json
  gaemi surface route part.stl --queries pairs.csv", mut_arg("picture", |arg| arg.help("Save a picture of the answer: .png, or .obj for the route as a polyline")))]
pub(crate) struct Route {
    /// The start: a point, or `vertex:N` counted from 0
    #[arg(
        long,
        value_name = "X,Y,Z",
        allow_hyphen_values = true,
        required_unless_present = "queries"
    )]
    from: Option<Typed>,

    /// The goal: a point, or `vertex:N` counted from 0
    #[arg(
        long,
        value_name = "X,Y,Z",
        allow_hyphen_values = true,
        required_unless_present = "queries"
    )]
    to: Option<Typed>,

    /// A table with a start and a goal, or two vertices, in each row. Prints a length a line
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
    route: Option<&'a [[f64; 3]]>,
    faces: Option<&'a [usize]>,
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
        let status = match (&self.queries, &self.from, &self.to) {
            (Some(path), ..) => self.many(&space, path, &mut output, easel)?,
            (_, Some(from), Some(to)) => self.one(
                &space,
                [space.end("--from", from)?, space.end("--to", to)?],
                &mut output,
                easel,
            )?,
            _ => unreachable!("clap requires both ends, or queries"),
        };
        output.finish().and(Ok(status))
    }

    fn one(
        &self,
        space: &Space,
        [from, to]: [Location; 2],
        output: &mut Output,
        easel: Easel,
    ) -> Result<Status, Failure> {
        let outcome =
            space.mesh.route(from, to, &Options::new().on_progress(progress::searching))?;
        let mut text = Vec::new();
        match &outcome {
            _ if self.common.json => json(&outcome, &mut text)?,
            Outcome::Found(route) => plain_line(&mut text, self.describe(route))?,
            _ => plain_line(&mut text, APART)?,
        }
        output.write(&text)?;
        self.draw(space, easel, &[[from, to]], |_| Ok(outcome.clone()))?;
        Ok(Status::of(&outcome))
    }

    fn many(
        &self,
        space: &Space,
        path: &Path,
        output: &mut Output,
        easel: Easel,
    ) -> Result<Status, Failure> {
        let (mut first_far, mut far_count) = (None, 0);
        let pairs = batch::read_all(path, queries, |name, query| {
            let ends = [query.start(), query.goal()];
            for end in ends {
                if let Some(warning) = space
                    .check(end)
                    .map_err(|error| Failure::at(name, Some(query.place()), error))?
                {
                    first_far
                        .get_or_insert_with(|| (name.to_owned(), query.place().clone(), warning));
                    far_count += 1;
                }
            }
            Ok(ends)
        })?;
        if let Some((name, place, warning)) = first_far {
            report::warning(
                &name,
                Some(&place),
                &format!("{warning} ({} in all)", counted(far_count, "far end")),
            );
        }
        batch::answer_all(&pairs, &self.common, output, || {
            let mut solver = Solver::new(&space.mesh, &Options::new())?;
            Ok(move |&[from, to]: &[Location; 2], text: &mut Vec<u8>| match self.common.json {
                true => json(&solver.route(from, to)?, text),
                false => plain_line(
                    text,
                    self.digits.format(solver.length(from, to)?.found().unwrap_or(f64::INFINITY)),
                ),
            })
        })?;
        self.draw(space, easel, &pairs, |[from, to]| space.mesh.route(from, to, &Options::new()))?;
        Ok(Status::Answered)
    }

    fn draw(
        &self,
        space: &Space,
        easel: Easel,
        pairs: &[[Location; 2]],
        answer: impl Fn([Location; 2]) -> Result<Outcome<surface::Route>, gaemi::Error>,
    ) -> Result<(), Failure> {
        let overlay = |nth: usize| {
            let route = answer(pairs[nth])?.found();
            Ok(gaemi_draw::surface::overlay(&space.mesh, pairs[nth], route.as_ref())?)
        };
        easel.finish_image(pairs.len(), overlay, |size, overlays| {
            gaemi_draw::surface::route_image(size, self.view.view, &space.mesh, overlays)
        })
    }

    fn describe(&self, route: &surface::Route) -> String {
        let (digits, [from, to]) =
            (self.digits, [route.points()[0], route.points()[route.faces().len()]]);
        format!(
            "length    {}\nsegments  {}\nstraight  {}\nfrom      {}\nto        {}",
            digits.format(route.length()),
            route.faces().len(),
            digits.format(distance(from, to)),
            digits.point(from),
            digits.point(to),
        )
    }
}

fn json(outcome: &Outcome<surface::Route>, text: &mut Vec<u8>) -> Result<(), Failure> {
    let route = if let Outcome::Found(route) = outcome { Some(route) } else { None };
    let json = Json {
        status: crate::status::json_status(outcome),
        length: route.map(surface::Route::length),
        route: route.map(surface::Route::points),
        faces: route.map(surface::Route::faces),
    };
    json_line(text, &json)
}
