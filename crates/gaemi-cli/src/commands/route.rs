//! The flow of `volume route` and `surface route`: one pair of ends, or a table of queries.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use clap::Args;
use gaemi::format::write::Line;
use gaemi::{Error, Outcome, batch};
use gaemi_draw::{Image, Overlay, View};
use serde::{Serialize, Serializer};

use crate::args::Common;
use crate::drawings::{DrawArgs, ViewArgs, picture_help};
use crate::failure::Failure;
use crate::lines::{json_line, plain_line};
use crate::number::Digits;
use crate::output::{self, FileKind, Output};
use crate::progress;
use crate::status::Status;

const PICTURES: &[FileKind] = &[FileKind::Png, FileKind::Obj];
/// What `-o` saves one route as.
const LINES: &[FileKind] = &[FileKind::Csv, FileKind::GeoJson, FileKind::Vtk];
/// The endings of other data formats, whose readers would fail on a report.
const OTHER_FORMATS: &str = "arrow asc bmp dbf dcm dxf fcsv feather fgb gdb geojsonl gif gii glb gltf \
    gml gpkg gpx gz h5 hdf5 jpeg jpg kml kmz las mat mgz mha mhd nc nhdr nii npy npz nrrd obj ods off \
    parquet pdf pgm pkl ply png raw shp sqlite stl svg swc tck tif tiff topojson trk vox vti vtp vtu \
    wkb wkt xls xlsx xml zarr zip";

/// What differs between routes in a volume and routes over a mesh.
///
/// A report gets the solver that found the route, since it may ask more about the same ends.
pub(super) trait RouteSpace: Sync {
    /// A start and a goal, in their most general form.
    type Ends;
    /// A row of a table. It is small, since there may be millions.
    type Query: Sync;
    type Route;
    type Solver<'a>
    where
        Self: 'a;

    /// Reads the table, and checks every end against this space.
    fn read_queries(&self, path: &Path) -> Result<Vec<Self::Query>, Failure>;

    fn ends_of(query: &Self::Query) -> Self::Ends;

    /// A solver that `is_alone` answers the run's one query: it moves the bar, and may use all the
    /// threads. Any other is one of a batch, and keeps to its own.
    fn solver(&self, is_alone: bool) -> Result<Self::Solver<'_>, Error>;

    fn route(
        &self,
        solver: &mut Self::Solver<'_>,
        ends: &Self::Ends,
    ) -> Result<Outcome<Self::Route>, Failure>;

    /// Writes the length or cost of each query's route on a line, in order, with `inf` for none.
    /// That may be faster to find than the routes.
    fn write_distances(
        &self,
        queries: &[Self::Query],
        threads: usize,
        digits: Digits,
        output: &mut Output,
    ) -> Result<(), Failure>;

    /// The JSON fields after `status`. Without a route they are all there, and `null`.
    fn json_fields(
        &self,
        route: Option<&Self::Route>,
        solver: &mut Self::Solver<'_>,
        ends: &Self::Ends,
    ) -> Result<impl Serialize, Error>;

    /// The plain report of a route or of its lack, without a last line end.
    fn describe(
        &self,
        route: Option<&Self::Route>,
        solver: &mut Self::Solver<'_>,
        ends: &Self::Ends,
        digits: Digits,
    ) -> Result<String, Error>;

    /// The route as `-o` saves it. Without one, the line has no points.
    fn line(&self, route: Option<&Self::Route>) -> Line;

    /// Where a point of an overlay lies in the world. Without a place there, it stays as it is.
    fn to_world(&self, point: [f64; 3]) -> [f64; 3];

    fn overlay(&self, ends: &Self::Ends, route: Option<&Self::Route>) -> Result<Overlay, Error>;

    fn image(&self, size: [usize; 2], view: View, overlays: &[Overlay]) -> Image;
}

/// The flags that both commands have.
#[derive(Args)]
#[command(mut_arg("picture", picture_help(PICTURES)))]
#[command(mut_arg("output", |flag| flag.help(
    "Save one route as a .csv, .geojson or .vtk file. Any other file gets what is printed"
)))]
pub(super) struct RouteArgs {
    #[command(flatten)]
    pub(super) common: Common,

    #[command(flatten)]
    digits: Digits,

    #[command(flatten)]
    draw: DrawArgs,

    #[command(flatten)]
    view: ViewArgs,
}

#[derive(Serialize)]
struct Json<Fields> {
    status: &'static str,
    #[serde(flatten)]
    fields: Fields,
}

/// A route's points in the world.
pub(super) struct JsonLine(pub(super) Line);

impl Serialize for JsonLine {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.points())
    }
}

impl RouteArgs {
    /// `load` reads the space. `given_ends` finds `--from` and `--to` in it, and is called only if
    /// there are no `queries`.
    pub(super) fn run<S: RouteSpace>(
        &self,
        queries: Option<&Path>,
        load: impl FnOnce() -> Result<S, Failure>,
        given_ends: impl FnOnce(&S) -> Result<S::Ends, Failure>,
    ) -> Result<Status, Failure> {
        let line_kind = self.line_kind(queries.is_some())?;
        let mut output = Output::open(self.common.output.as_deref())?;
        let drawings = self.draw.open(PICTURES, &self.common)?;
        let space = load()?;
        let render = |size, overlays: &[Overlay]| space.image(size, self.view.view, overlays);
        let to_world = |point| space.to_world(point);

        let Some(path) = queries else {
            let ends = given_ends(&space)?;
            if let Some(kind) = line_kind {
                // Refuse a line that cannot be written before searching for it.
                let trial = write_line(&space.line(None), kind, &mut io::sink());
                trial.map_err(|error| Failure::about(output.name(), error))?;
            }
            let mut text = Vec::new();
            let (status, route) =
                self.answer(&space, &mut space.solver(true)?, &ends, &mut text)?;
            if let Some(kind) = line_kind {
                output.stream(|sink| write_line(&space.line(route.as_ref()), kind, sink))?;
                Output::beside(Some(&output)).write(&text)?;
            } else {
                output.write(&text)?;
            }
            let make_overlay = |_| Ok(space.overlay(&ends, route.as_ref())?);
            let picture = drawings.draw_image(1, make_overlay, to_world, render)?;
            output::finish_all([picture, Some(output)])?;
            return Ok(status);
        };

        let queries = space.read_queries(path)?;
        if !drawings.has_file() {
            output.end_run_with_reader();
        }
        let threads = self.common.threads();
        if self.common.json {
            answer_each(&space, &queries, threads, &mut output, |solver, query, text| {
                self.answer(&space, solver, &S::ends_of(query), text).map(drop)
            })?;
        } else {
            space.write_distances(&queries, threads, self.digits, &mut output)?;
        }
        // A batch keeps no routes, so the few that are drawn are found again.
        let make_overlay = |index: usize| {
            let ends = S::ends_of(&queries[index]);
            let route = space.route(&mut space.solver(false)?, &ends)?.found();
            Ok(space.overlay(&ends, route.as_ref())?)
        };
        let picture = drawings.draw_image(queries.len(), make_overlay, to_world, render)?;
        output::finish_all([picture, Some(output)])?;
        // In a batch, "no route" is an answer like any other.
        Ok(Status::Answered)
    }

    /// Returns the kind of line that `-o` asks for, or `None` if it is to get what is printed.
    fn line_kind(&self, is_batch: bool) -> Result<Option<FileKind>, Failure> {
        let Some(path) = &self.common.output else { return Ok(None) };
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let message = match LINES.iter().find(|kind| kind.extension() == ending) {
            Some(&kind) if !is_batch => return Ok(Some(kind)),
            // A length on each line is a table too.
            Some(FileKind::Csv) => return Ok(None),
            Some(_) => {
                "that kind of file holds one route; expected `--from` and `--to`, or `--json`"
            }
            None if ending == "json" && !self.common.json => {
                "the report is plain text; expected `--json` too, or .geojson for a line on a map"
            }
            None if OTHER_FORMATS.split_whitespace().any(|other| other == ending) => {
                "cannot write that kind of file; expected .csv, .geojson or .vtk for one route, or \
                 .txt for the report. `--picture` saves .png and .obj, and `field` saves arrays"
            }
            None => return Ok(None),
        };
        Err(Failure::about(path.display(), message))
    }

    /// Finds the route between `ends`, and appends its report to `text`.
    fn answer<S: RouteSpace>(
        &self,
        space: &S,
        solver: &mut S::Solver<'_>,
        ends: &S::Ends,
        text: &mut Vec<u8>,
    ) -> Result<(Status, Option<S::Route>), Failure> {
        let outcome = space.route(solver, ends)?;
        let status = Status::of(&outcome);
        let json_status = outcome.status();
        let route = outcome.found();
        if self.common.json {
            let fields = space.json_fields(route.as_ref(), solver, ends)?;
            json_line(text, &Json { status: json_status, fields })?;
        } else {
            plain_line(text, space.describe(route.as_ref(), solver, ends, self.digits)?)?;
        }
        Ok((status, route))
    }
}

/// `kind` is one of [`LINES`].
fn write_line(line: &Line, kind: FileKind, sink: &mut dyn Write) -> io::Result<()> {
    match kind {
        FileKind::GeoJson => line.geojson(sink),
        FileKind::Vtk => line.vtk(sink),
        _ => line.csv(sink),
    }
}

/// Writes what `append_answer` says of each query, in order. Each thread has a solver of its own, and
/// the bar counts whole queries.
pub(super) fn answer_each<'a, S: RouteSpace>(
    space: &'a S,
    queries: &[S::Query],
    threads: usize,
    output: &mut Output,
    append_answer: impl Fn(&mut S::Solver<'a>, &S::Query, &mut Vec<u8>) -> Result<(), Failure> + Sync,
) -> Result<(), Failure> {
    let append_answer = &append_answer;
    let answered = &AtomicU64::new(0);
    let new_worker = || {
        let mut solver = space.solver(false)?;
        Ok(move |query: &S::Query, text: &mut Vec<u8>| {
            append_answer(&mut solver, query, text)?;
            let done = answered.fetch_add(1, Ordering::Relaxed) + 1;
            progress::show("queries", done, queries.len() as u64);
            Ok(())
        })
    };
    batch::in_order(queries, threads, new_worker, |text| output.write(text))
}
