//! `gaemi surface route`.

use std::path::{Path, PathBuf};

use clap::Args;
use gaemi::format::surface::{Raster, queries};
use gaemi::format::volume::Placement;
use gaemi::format::write::Line;
use gaemi::surface::{Location, Options, Route, Solver};
use gaemi::{Error, Outcome};
use gaemi_draw::{Image, Overlay, View};
use serde::Serialize;

use super::load::MeshArgs;
use super::space::{LocationArg, Space};
use crate::commands::route::{JsonLine, RouteArgs, RouteSpace};
use crate::commands::table;
use crate::failure::Failure;
use crate::lines::plain_line;
use crate::number::{Digits, counted};
use crate::output::Output;
use crate::status::Status;
use crate::{progress, report};

const EXAMPLES: &str = "\
Examples:
  gaemi surface route examples/knot.ply --from vertex:0 --to 0,-3,0.5
  gaemi surface route examples/shed.obj --from 0,1,0.5 --to 6,3,0.5 --closed floor --json
  gaemi surface route examples/terrain.tif --from 500450,5197000 --to 505000,5199500 -o way.geojson
  gaemi surface route part.stl --queries pairs.csv";

const NO_ROUTE: &str = "No route: the ends lie on different parts of the mesh.";

const NO_ROUTE_BUT_TOUCH: &str = "\
No route: the ends lie on different parts of the mesh. These touch, but faces that cross or rest on
each other are not joined. Unless closed faces part them, export the union of the parts.";

/// Find the shortest route over a mesh between two points, or for a file of queries
///
/// The route is the exact geodesic, which crosses faces wherever that is shorter. A point is moved
/// to the nearest point of the open surface.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct RouteCommand {
    /// The start: a point, `vertex:N` counted from 0, or X,Y on a raster
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true)]
    #[arg(required_unless_present = "queries")]
    from: Option<LocationArg>,

    /// The goal: a point, `vertex:N` counted from 0, or X,Y on a raster
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true)]
    #[arg(required_unless_present = "queries")]
    to: Option<LocationArg>,

    /// A table with a start and a goal, or two vertices, in each row. Prints a length a line
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    queries: Option<PathBuf>,

    #[command(flatten)]
    mesh: MeshArgs,

    #[command(flatten)]
    flags: RouteArgs,
}

#[derive(Serialize)]
struct JsonFields<'a> {
    length: Option<f64>,
    route: Option<JsonLine>,
    faces: Option<&'a [usize]>,
}

impl RouteCommand {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let queries = self.queries.as_deref();
        let load = || self.mesh.load(&[("--queries", queries)]);
        self.flags.run(queries, load, |space| self.ends(space))
    }

    fn ends(&self, space: &Space) -> Result<[Location; 2], Failure> {
        let (Some(from), Some(to)) = (&self.from, &self.to) else {
            unreachable!("clap requires both ends, or queries");
        };
        Ok([space.end("--from", from)?, space.end("--to", to)?])
    }
}

impl RouteSpace for Space {
    type Ends = [Location; 2];
    type Query = [Location; 2];
    type Route = Route;
    type Solver<'a> = Solver<'a>;

    /// A wrong unit makes every end far from the surface, so they get only one warning.
    fn read_queries(&self, path: &Path) -> Result<Vec<Self::Query>, Failure> {
        if let Some(ends) = self.read_map_table(path, 2)? {
            return Ok(ends.as_chunks().0.into());
        }
        let mut far_count = 0;
        let mut first_far = None;
        let pairs = table::read_all(path, queries, |name, query| {
            let ends = [query.start(), query.goal()];
            for end in ends {
                let failure = |cause: &str| Failure::at(name, Some(query.place()), cause);
                self.check_is_usable(end).map_err(failure)?;
                let snap = self.mesh.check_end(end).map_err(|error| failure(&error.to_string()))?;
                if snap.is_far() {
                    far_count += 1;
                    first_far.get_or_insert_with(|| (name.to_owned(), query.place().clone(), snap));
                }
            }
            Ok(ends)
        })?;
        if let Some((name, place, snap)) = first_far {
            let total = counted(far_count, "far end");
            report::warning(
                &name,
                Some(&place),
                &format!("{} ({total} in all)", self.describe_move(snap)),
            );
        }
        Ok(pairs)
    }

    fn ends_of(query: &Self::Query) -> Self::Ends {
        *query
    }

    fn solver(&self, is_alone: bool) -> Result<Solver<'_>, Error> {
        let mut options = Options::new();
        if is_alone {
            options = options.on_progress(progress::hook);
        }
        Solver::new(&self.mesh, &options)
    }

    fn route(
        &self,
        solver: &mut Solver,
        &[start, goal]: &Self::Ends,
    ) -> Result<Outcome<Route>, Failure> {
        Ok(solver.route(start, goal)?)
    }

    /// Queries that share a start share a search.
    fn write_distances(
        &self,
        queries: &[Self::Query],
        threads: usize,
        digits: Digits,
        output: &mut Output,
    ) -> Result<(), Failure> {
        let options = Options::new().threads(threads).on_progress(progress::hook);
        let mut text = Vec::new();
        let write_run = |lengths: &[f64]| {
            text.clear();
            for &length in lengths {
                plain_line(&mut text, digits.format(length))?;
            }
            output.write(&text)
        };
        self.mesh.stream_distances(queries, &options, write_run).map(drop)
    }

    fn json_fields(
        &self,
        route: Option<&Route>,
        _: &mut Self::Solver<'_>,
        _: &Self::Ends,
    ) -> Result<impl Serialize, Error> {
        Ok(JsonFields {
            length: route.map(Route::length),
            route: route.map(|_| JsonLine(self.line(route))),
            faces: route.map(Route::faces),
        })
    }

    fn describe(
        &self,
        route: Option<&Route>,
        _: &mut Solver,
        ends: &Self::Ends,
        digits: Digits,
    ) -> Result<String, Error> {
        let Some(route) = route else {
            let parts_touch = self.mesh.parts_touch(ends[0], ends[1])?;
            return Ok(if parts_touch { NO_ROUTE_BUT_TOUCH } else { NO_ROUTE }.into());
        };
        // Each segment lies in one face.
        let segments = route.faces().len();
        let start = route.points()[0];
        let goal = route.points()[segments];
        let lines = [
            format!("length    {}", digits.format(route.length())),
            format!("segments  {segments}"),
            format!("straight  {}", digits.format(route.straight_distance())),
            format!("from      {}", digits.point(self.in_file(start))),
            format!("to        {}", digits.point(self.in_file(goal))),
        ];
        Ok(lines.join("\n"))
    }

    fn line(&self, route: Option<&Route>) -> Line {
        let points = route.into_iter().flat_map(Route::points).map(|&point| self.in_file(point));
        let unplaced = Placement::new();
        let placement = self.raster.as_ref().map_or(&unplaced, Raster::placement);
        Line::in_world(points.collect(), 3, [route.map_or(0.0, Route::length); 2], placement)
    }

    fn to_world(&self, point: [f64; 3]) -> [f64; 3] {
        self.in_file(point)
    }

    fn overlay(&self, ends: &Self::Ends, route: Option<&Route>) -> Result<Overlay, Error> {
        gaemi_draw::surface::overlay(&self.mesh, *ends, route)
    }

    fn image(&self, size: [usize; 2], view: View, overlays: &[Overlay]) -> Image {
        self.scene(&self.mesh).route_image(size, view, overlays)
    }
}
