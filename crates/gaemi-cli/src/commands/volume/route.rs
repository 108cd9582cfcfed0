//! `gaemi volume route`.

use std::path::{Path, PathBuf};

use clap::Args;
use gaemi::format::volume::{Contents, queries};
use gaemi::format::write::Line;
use gaemi::volume::{self, Frame, Options, Question, Route, Solver, Volume};
use gaemi::{Error, Outcome};
use gaemi_draw::{Image, Overlay, View};
use serde::{Serialize, Serializer};

use super::area::Area;
use super::load::{TravelArgs, VolumeArgs};
use super::space::{End, JsonMoves, Space};
use crate::commands::route::{JsonLine, RouteArgs, RouteSpace, answer_each};
use crate::commands::table;
use crate::failure::Failure;
use crate::lines::plain_line;
use crate::number::{Digits, counted};
use crate::output::Output;
use crate::status::Status;
use crate::{input, progress};

const EXAMPLES: &str = "\
Examples:
  gaemi volume route examples/rock.npz --from 0,:,: --to last,:,: --moves any
  gaemi volume route scan.tif --open 0:120 --from 5,80,80 --to 90,10,40 --spacing 2.5,1,1
  gaemi volume route examples/vessel-cost.nii.gz --cost mean --from 6,36,10 --to 104,56,10
  gaemi volume route examples/terrain.tif --height examples/terrain.tif --slope tobler \\
    --world --from 500450,5197000 --to 505000,5199500 -o hike.geojson
  gaemi volume route examples/yard.map --queries examples/yard.csv";

/// Find a shortest or cheapest route between two cells or regions, or for a file of queries
///
/// Coordinates follow the file: index order for arrays, (z,)y,x for images, and x,y(,z) for scans,
/// .vox and Moving AI's maps. A region is written as in NumPy, with `last` for the last index. With
/// `--world`, an end is a point on the map or in the scanner.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct RouteCommand {
    /// The start: a cell or a region. If repeated, the nearest one counts
    #[arg(long, value_name = "I,J,K", allow_hyphen_values = true)]
    #[arg(required_unless_present = "queries")]
    from: Vec<Area>,

    /// The goal: a cell or a region. If repeated, the nearest one counts
    #[arg(long, value_name = "I,J,K", allow_hyphen_values = true)]
    #[arg(required_unless_present = "queries")]
    to: Vec<Area>,

    /// A table with a start and a goal in each row, or a Moving AI scenario. Prints a length
    /// or a cost a line
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    queries: Option<PathBuf>,

    #[command(flatten)]
    volume: VolumeArgs,

    #[command(flatten)]
    travel: TravelArgs,

    #[command(flatten)]
    flags: RouteArgs,
}

#[derive(Serialize)]
struct JsonFields<'a> {
    #[serde(flatten)]
    cost: Option<JsonCost>,
    length: Option<f64>,
    tortuosity: Option<f64>,
    moves: JsonMoves,
    route: Option<JsonPoints<'a>>,
    /// It is there only if the volume has a place in the world.
    #[serde(skip_serializing_if = "Option::is_none")]
    world: Option<Option<JsonLine>>,
}

/// The field that is there only with `--cost` or `--slope`.
#[derive(Serialize)]
struct JsonCost {
    cost: Option<f64>,
}

/// A route's corners, or else its cells, in the coordinates of their file. They are written without
/// a copy, as there may be millions.
struct JsonPoints<'a> {
    route: &'a Route,
    frame: Frame,
}

impl Serialize for JsonPoints<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { route, frame } = self;
        match route.corners() {
            Some(corners) => serializer.collect_seq(corners.iter().map(|at| frame.coordinates(at))),
            None => serializer.collect_seq(route.points().iter().map(|at| frame.coordinates(at))),
        }
    }
}

impl RouteCommand {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let queries = self.queries.as_deref();
        input::check_stdin_is_read_once(self.volume.file.as_deref(), &[("--queries", queries)])?;
        self.flags.run(
            queries,
            || self.volume.load(&self.travel, false, &self.flags.common),
            |space| Ok([space.end("--from", &self.from)?, space.end("--to", &self.to)?]),
        )
    }
}

impl RouteSpace for Space {
    type Ends = [End; 2];
    type Query = [[usize; 3]; 2];
    type Route = Route;
    type Solver<'a> = Solvers<'a>;

    fn read_queries(&self, path: &Path) -> Result<Vec<Self::Query>, Failure> {
        let read = |source| queries(source, &self.contents);
        table::read_all(path, read, |name, query| {
            let cells = [query.start(), query.goal()];
            if query.is_on_water() {
                return Ok(cells);
            }
            for cell in cells {
                if let Err(cause) = self.check_cell(cell) {
                    let message = format!("{}: {cause}", self.cell_text(cell));
                    return Err(Failure::at(name, Some(query.place()), message));
                }
            }
            Ok(cells)
        })
    }

    fn ends_of(query: &Self::Query) -> [End; 2] {
        query.map(End::cell)
    }

    fn solver(&self, is_alone: bool) -> Result<Solvers<'_>, Error> {
        let options = self.options.clone();
        let options =
            if is_alone { options.on_progress(progress::hook) } else { options.threads(1) };
        Solvers::new(&self.contents, &options)
    }

    fn route(
        &self,
        solvers: &mut Solvers,
        [start, goal]: &[End; 2],
    ) -> Result<Outcome<Route>, Failure> {
        let outcome = solvers.for_end(start).route(&start.region, &goal.region);
        outcome.map_err(|error| self.failure(error))
    }

    fn write_distances(
        &self,
        queries: &[Self::Query],
        threads: usize,
        digits: Digits,
        output: &mut Output,
    ) -> Result<(), Failure> {
        answer_each(self, queries, threads, output, |solvers, &[start, goal], text| {
            let outcome = solvers.for_cell(start).cost(start, goal);
            let cost = outcome.map_err(|error| self.failure(error))?.found();
            plain_line(text, digits.format(cost.unwrap_or(f64::INFINITY)))
        })
    }

    fn json_fields(
        &self,
        route: Option<&Route>,
        solvers: &mut Self::Solver<'_>,
        ends: &[End; 2],
    ) -> Result<impl Serialize, Error> {
        let cost = self.has_costs().then(|| JsonCost { cost: route.map(Route::cost) });
        let moves = JsonMoves(self.moves(Question::Distance));
        let world = self.frame().place().map(|_| route.map(|_| JsonLine(self.line(route))));
        let Some(route) = route else {
            return Ok(JsonFields {
                cost,
                length: None,
                tortuosity: None,
                moves,
                route: None,
                world,
            });
        };
        Ok(JsonFields {
            cost,
            length: Some(route.length()),
            tortuosity: tortuosity(self, route, solvers, ends)?,
            moves,
            route: Some(JsonPoints { route, frame: self.frame() }),
            world,
        })
    }

    fn describe(
        &self,
        route: Option<&Route>,
        solvers: &mut Solvers,
        ends: &[End; 2],
        digits: Digits,
    ) -> Result<String, Error> {
        let Some(route) = route else { return explain_no_route(solvers, ends) };
        let cells = route.points();
        let parts = match route.corners() {
            Some(corners) => format!("segments    {}", corners.len() - 1),
            None => format!("steps       {}", cells.len() - 1),
        };
        let tortuosity = match tortuosity(self, route, solvers, ends)? {
            Some(tortuosity) => digits.format(tortuosity),
            None => "none: the ends overlap".into(),
        };
        let mut lines = Vec::new();
        if self.has_costs() {
            lines.push(format!("cost        {}", digits.format(route.cost())));
        }
        lines.extend([
            format!("length      {}", digits.format(route.length())),
            parts,
            format!("tortuosity  {tortuosity}"),
            format!("from        {}", self.cell_text(cells[0])),
            format!("to          {}", self.cell_text(cells[cells.len() - 1])),
            format!("rule        {}", self.rule(Question::Distance)),
        ]);
        Ok(lines.join("\n"))
    }

    fn line(&self, route: Option<&Route>) -> Line {
        let placement = self.contents.placement().with_spacing(self.cell_size());
        match route {
            Some(route) => Line::of_route(route, &placement),
            None => Line::in_volume(Vec::new(), [0.0; 2], &placement),
        }
    }

    fn to_world(&self, point: [f64; 3]) -> [f64; 3] {
        let mut cell = point;
        cell.rotate_right(self.frame().first_axis());
        self.frame().to_world(cell).unwrap_or(point)
    }

    fn overlay(&self, [start, goal]: &[End; 2], route: Option<&Route>) -> Result<Overlay, Error> {
        self.scene().overlay(route, &start.cells, &goal.cells)
    }

    fn image(&self, size: [usize; 2], view: View, overlays: &[Overlay]) -> Image {
        self.scene().route_image(size, view, overlays)
    }
}

/// Returns the plain report when there is no route.
fn explain_no_route(solvers: &mut Solvers, [start, goal]: &[End; 2]) -> Result<String, Error> {
    let solver = solvers.for_end(start);
    let Outcome::Found(shut_in) = solver.shut_in(&start.region, &goal.region)? else {
        return Ok("No route.".into());
    };
    let end = match shut_in.end() {
        volume::End::Start => "start",
        volume::End::Goal => "goal",
    };
    let cells = counted(shut_in.reachable_count(), "cell");
    let mut text = format!("No route: the {end} is shut in, and reaches only {cells}.");
    // The answer stands even if there is no memory for the search behind this hint.
    if solver.cutting_corners_helps(&start.region, &goal.region) == Ok(Outcome::Found(true)) {
        text += "\nWith `--cut-corners`, which lets diagonal steps pass solid cells, there is one.";
    }
    Ok(text)
}

/// Returns the route's tortuosity, or `None` if its endpoints overlap.
fn tortuosity(
    space: &Space,
    route: &Route,
    solvers: &mut Solvers,
    [start, goal]: &[End; 2],
) -> Result<Option<f64>, Error> {
    let solver = solvers.for_end(start);
    let straight = match route.points() {
        // Over heights and on the globe, only two cells have a straight distance.
        &[first, .., last] if space.options.is_uneven(space.volume()) => {
            solver.straight_distance(first, last)?
        }
        [_] => return Ok(None),
        _ => solver.straight_distance(&start.region, &goal.region)?,
    };
    Ok(straight.found().and_then(|straight| route.tortuosity(straight)))
}

/// The solvers of one thread: one for the volume, and one for the water of a Moving AI map.
pub(super) struct Solvers<'a> {
    land: Solver<'a>,
    water: Option<(&'a Volume, Solver<'a>)>,
}

impl<'a> Solvers<'a> {
    fn new(contents: &'a Contents, options: &Options) -> Result<Self, Error> {
        let land = Solver::new(contents.volume(), options)?;
        let water = match contents.water() {
            Some(water) => Some((water, Solver::new(water, options)?)),
            None => None,
        };
        Ok(Self { land, water })
    }

    /// Returns the solver for a route from `cell`. Only a scenario's row that also ends on water
    /// may start there, so the start decides.
    fn for_cell(&mut self, cell: [usize; 3]) -> &mut Solver<'a> {
        match &mut self.water {
            Some((water, solver)) if water.is_open(cell) => solver,
            _ => &mut self.land,
        }
    }

    /// Returns the solver for a route from `start`.
    fn for_end(&mut self, start: &End) -> &mut Solver<'a> {
        match start.cells.first() {
            Some(&cell) => self.for_cell(cell),
            None => &mut self.land,
        }
    }
}
