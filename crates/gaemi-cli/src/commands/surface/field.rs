//! `gaemi surface field`.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use gaemi::format::surface::{Raster, read_sources};
use gaemi::format::write;
use gaemi::surface::{Field, Location, Mesh, Options};
use gaemi::{Error, memory};
use gaemi_draw::surface::vertex_colours;
use serde::Serialize;

use super::load::{MeshArgs, read_nonempty_list};
use super::space::{LocationArg, Space};
use crate::commands::field::{self, Array, FieldArgs};
use crate::drawings::ViewArgs;
use crate::failure::Failure;
use crate::output::{FileKind, Output};
use crate::status::Status;
use crate::{input, progress};

const EXAMPLES: &str = "\
Examples:
  gaemi surface field examples/knot.ply --from vertex:0 -o distances.ply
  gaemi surface field examples/shed.obj --from 0,0,0 --from 6,4,0 --max-distance 5 -o near.csv
  gaemi surface field examples/hills.obj --sources examples/hills-wells.csv --nearest parcels.npy";

const FILES: &[FileKind] = &[FileKind::Npy, FileKind::Csv, FileKind::Ply, FileKind::Tiff];

/// Find the distance over a mesh from the nearest source to every vertex
///
/// `-o` saves the distances in the file's order of vertices, with inf where there is no route: as a
/// float64 .npy array, a .csv table, or a .ply mesh coloured by distance. With `--nearest`, the
/// table and the mesh have the nearest sources too, and the mesh and pictures are coloured by them.
/// A summary is printed in any case.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("output", |flag| flag.help("Save the distances as a .npy, .csv or .ply file, or over a raster as .tif")))]
#[command(group(ArgGroup::new("any_source").args(["from", "sources"]).required(true).multiple(true)))]
pub(crate) struct FieldCommand {
    /// A source: a point, `vertex:N` counted from 0, or X,Y on a raster. May be repeated
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true)]
    from: Vec<LocationArg>,

    /// More sources: vertices, listed as for `--closed-vertices`, or points in three columns, or
    /// on a raster in two.
    /// Vertices on no open face are skipped
    #[arg(long, value_name = "FILE")]
    sources: Option<PathBuf>,

    /// Save each vertex's nearest source, in the formats of `-o`: its place in the list from 0,
    /// each `--from` first. It is -1 where the distance is inf
    #[arg(long, value_name = "FILE")]
    nearest: Option<PathBuf>,

    /// Leave the vertices beyond this distance at inf
    #[arg(long, value_name = "DISTANCE", allow_negative_numbers = true)]
    max_distance: Option<f64>,

    #[command(flatten)]
    mesh: MeshArgs,

    #[command(flatten)]
    flags: FieldArgs,

    #[command(flatten)]
    view: ViewArgs,
}

#[derive(Serialize)]
struct Json {
    reached: usize,
    vertices: usize,
    farthest: Option<usize>,
    distance: Option<f64>,
}

impl FieldCommand {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let mut outputs = self.flags.open(self.nearest.as_deref(), FILES)?;
        let space = self.mesh.load(&[("--sources", self.sources.as_deref())])?;
        let tiff = outputs.files.iter().find(|(_, kind, _)| *kind == FileKind::Tiff);
        if let (Some((.., file)), None) = (tiff, &space.raster) {
            let message = "a .tif file needs a raster of heights; expected .npy, .csv or .ply";
            return Err(Failure::about(file.name(), message));
        }
        let sources = self.load_sources(&space)?;
        let options = Options::new()
            .max_distance(self.max_distance.unwrap_or(f64::INFINITY))
            .threads(self.flags.common.threads())
            .nearest(self.nearest.is_some())
            .snap_vertices(false)
            .on_progress(progress::hook);
        let field = match (space.mesh.field(sources.iter().copied(), &options), &self.sources) {
            (Err(error @ Error::NoOpenSource), Some(path)) => {
                return Err(Failure::about(input::name_of(path), error));
            }
            (outcome, _) => outcome?.found(),
        };
        let Some(field) = field else { return Ok(Status::Budget) };

        for (array, kind, file) in &mut outputs.files {
            save(&space, &field, *array, file, *kind)?;
        }
        self.write_summary(&field, &mut outputs.report)?;
        outputs.finish(|drawings| {
            let points = space.mesh.source_points(sources.iter().copied(), &options)?;
            let finer = space.mesh.finer_field(&points, &options)?;
            let (mesh, field) =
                finer.as_ref().map_or((&space.mesh, &field), |(mesh, field)| (mesh, field));
            let scene = space.scene(mesh);
            drawings.draw_field(|size| scene.field_image(size, self.view.view, field, &points))
        })
    }

    /// Returns each `--from`, followed by the sources of the file.
    fn load_sources(&self, space: &Space) -> Result<Vec<Location>, Failure> {
        let mut sources = Vec::new();
        for argument in &self.from {
            sources.push(space.end("--from", argument)?);
        }
        let Some(path) = &self.sources else { return Ok(sources) };
        let listed = match space.read_map_table(path, 1)? {
            Some(listed) => listed,
            None => {
                let listed =
                    read_nonempty_list(path, "source", |file| read_sources(file, &space.mesh))?;
                let usable = listed.iter().try_for_each(|&source| space.check_is_usable(source));
                usable.map_err(|cause| Failure::about(input::name_of(path), cause))?;
                listed
            }
        };
        memory::extend(&mut sources, listed)?;
        Ok(sources)
    }

    fn write_summary(&self, field: &Field, report: &mut Output) -> Result<(), Failure> {
        let reached = field.reached_count();
        let vertices = field.distances().len();
        let mut plain = field::reached_line(reached, vertices, "vertices");
        // A source inside a face may reach no vertex within `--max-distance`.
        let farthest = field.farthest();
        if let Some((vertex, distance)) = farthest {
            let distance = self.flags.digits.format(distance);
            plain += &format!("\nfarthest  vertex:{vertex} at {distance}");
        }
        let (farthest, distance) = farthest.unzip();
        let json = Json { reached, vertices, farthest, distance };
        field::write_summary(report, &self.flags.common, &json, &plain)
    }
}

/// A table or a mesh holds both arrays, whichever flag names it.
fn save(
    space: &Space,
    field: &Field,
    array: Array,
    file: &mut Output,
    kind: FileKind,
) -> Result<(), Failure> {
    let mesh = &space.mesh;
    let raster = space.raster.as_ref().filter(|_| kind == FileKind::Tiff);
    match (kind, array) {
        (FileKind::Csv, _) => {
            file.stream(|sink| write::field_csv_through(sink, mesh, field, |at| space.in_file(at)))
        }
        (FileKind::Ply, _) => save_ply(mesh, field, file),
        (_, Array::Distances) => save_values(file, field.distances(), raster),
        (_, Array::NearestSources) => save_values(
            file,
            field.nearest().expect("a run with `--nearest` has kept them"),
            raster,
        ),
    }
}

fn save_ply(mesh: &Mesh, field: &Field, file: &mut Output) -> Result<(), Failure> {
    let colour_of = vertex_colours(mesh, field);
    file.stream(|sink| write::field_ply(sink, mesh, field, colour_of))
}

/// Saves a value for each vertex: as TIFF over a `raster`, and else as .npy.
fn save_values<T: write::Element>(
    file: &mut Output,
    values: &[T],
    raster: Option<&Raster>,
) -> Result<(), Failure> {
    field::save_array(file, values, |sink| match raster {
        Some(raster) => write::tiff(sink, &raster.shape(), values, raster.placement()),
        None => write::npy(sink, &[values.len()], values),
    })
}
