//! `gaemi volume field`.

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use gaemi::format::volume::{SourceOptions, read_sources, read_sources_from};
use gaemi::format::write::{self, Element};
use gaemi::volume::{Field, Nearest, Question, Solver, Sources, Summary};
use gaemi::{Error, Outcome};
use serde::Serialize;

use super::area::Area;
use super::load::{TravelArgs, VolumeArgs};
use super::space::{JsonMoves, Space};
use crate::commands::field::{self, Array, FieldArgs, save_array};
use crate::failure::Failure;
use crate::input::{self, Input};
use crate::output::{FileKind, Output};
use crate::status::Status;
use crate::{progress, report};

const EXAMPLES: &str = "\
Examples:
  gaemi volume field examples/rock.npz --from 0,:,: -o distances.npy
  gaemi volume field examples/yard.map --from 1,1 --from 18,1 --max-distance 10
  gaemi volume field examples/vessel.nii.gz --sources examples/vessel-ends.csv --nearest n.nii
  gaemi volume field examples/terrain.tif --height examples/terrain.tif --slope tobler \\
    --world --sources examples/terrain-huts.csv -o seconds.tif --nearest huts.tif";

const CORNER_HINT: &str = "With `--cut-corners`, which lets diagonal steps pass solid cells, at least \
                           twice as many cells can be reached.";

/// Find the distance from the nearest source to every cell
///
/// `-o` saves the distances as a float32 array, indexed by the file's coordinates, with inf at solid
/// and unreachable cells. With `--cost` they are costs. A TIFF or NIfTI file is laid out so that a
/// viewer shows it over the input. A summary is printed in any case.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("output", |flag| flag.help("Save the distances as a .npy, .tif, .nii or .nii.gz file")))]
pub(crate) struct FieldCommand {
    #[command(flatten)]
    sources: SourceArgs,

    /// Save each cell's nearest source, in the formats of `-o`: its place in the list from 0, each
    /// `--from` first, or its value in the array of `--sources`. It is -1 where the distance is inf
    #[arg(long, value_name = "FILE")]
    nearest: Option<PathBuf>,

    /// Leave the cells beyond this distance or cost at inf
    #[arg(long, value_name = "DISTANCE", allow_negative_numbers = true)]
    max_distance: Option<f64>,

    #[command(flatten)]
    volume: VolumeArgs,

    #[command(flatten)]
    travel: TravelArgs,

    #[command(flatten)]
    flags: FieldArgs,
}

#[derive(Serialize)]
struct Json<'a> {
    reached: usize,
    open: usize,
    farthest: &'a [usize],
    distance: f32,
    moves: JsonMoves,
}

impl FieldCommand {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let file = self.volume.file.as_deref();
        input::check_stdin_is_read_once(file, &[("--sources", self.sources.sources.as_deref())])?;
        let mut outputs = self.flags.open(self.nearest.as_deref(), FILES)?;
        let has_sources = self.sources.sources.is_some();
        let space = self.volume.load(&self.travel, has_sources, &self.flags.common)?;
        let keeps_nearest = self.nearest.is_some();
        let sources = self.sources.load(&space, &self.volume, keeps_nearest)?;
        let max_distance = self.max_distance.unwrap_or(f64::INFINITY);
        let options = space.options.clone().max_distance(max_distance).nearest(keeps_nearest);
        let mut solver = Solver::new(space.volume(), &options.on_progress(progress::hook))?;
        let failure = |error| self.sources.failure(&space, error);

        let summary;
        let mut field = None;
        if outputs.is_summary_enough() {
            summary = solver.field_summary(&sources).map_err(failure)?.found();
        } else {
            field = solver.field_from(&sources).map_err(failure)?.found();
            summary = field.as_ref().map(Field::summary);
        }
        let Some(summary) = summary else { return Ok(Status::Budget) };
        // The answer stands even if there is no memory for the search behind this hint.
        let widens = solver.cutting_corners_widens(&sources, || summary.reached_count());
        let hint = (widens == Ok(Outcome::Found(true))).then_some(CORNER_HINT);
        drop(solver);

        let whole_field = || field.as_ref().expect("a run that saves or draws has found it");
        for (array, kind, file) in &mut outputs.files {
            save(&space, whole_field(), *array, file, *kind)?;
        }
        self.write_summary(&space, &summary, hint, &mut outputs.report)?;
        outputs.finish(|drawings| {
            drawings.draw_field(|size| space.scene().field_image(size, whole_field()))
        })
    }

    fn write_summary(
        &self,
        space: &Space,
        summary: &Summary,
        hint: Option<&str>,
        report: &mut Output,
    ) -> Result<(), Failure> {
        let reached = summary.reached_count();
        let open = space.volume().open_count();
        // There is a farthest cell, since a source reaches itself.
        let (cell, distance) = summary.farthest().unwrap_or_default();
        let farthest = space.frame().coordinates(&cell);
        let json = Json {
            reached,
            open,
            farthest,
            distance,
            moves: JsonMoves(space.moves(Question::Distance)),
        };
        let mut plain = format!(
            "{}\nfarthest  {} at {}\nrule      {}",
            field::reached_line(reached, open, "open cells"),
            space.cell_text(cell),
            self.flags.digits.format(widened(distance)),
            space.rule(Question::Distance)
        );
        match hint {
            Some(hint) if self.flags.common.json => report::warning(&space.name, None, hint),
            Some(hint) => plain += &format!("\n{hint}"),
            None => {}
        }
        field::write_summary(report, &self.flags.common, &json, &plain)
    }
}

fn save(
    space: &Space,
    field: &Field,
    array: Array,
    file: &mut Output,
    kind: FileKind,
) -> Result<(), Failure> {
    match (array, field.nearest()) {
        (Array::Distances, _) => save_volume_array(space, field.distances(), file, kind),
        (_, Some(Nearest::I32(labels))) => save_volume_array(space, labels, file, kind),
        (_, Some(Nearest::I64(labels))) => save_volume_array(space, labels, file, kind),
        _ => unreachable!("a run with `--nearest` has kept the nearest sources"),
    }
}

/// Converts through the shortest decimal, so that 0.1 prints as 0.1 and not as 0.100000001490.
fn widened(value: f32) -> f64 {
    value.to_string().parse().unwrap_or(f64::from(value))
}

#[derive(Args)]
#[command(group(ArgGroup::new("any_source").args(["from", "sources"]).required(true).multiple(true)))]
struct SourceArgs {
    /// A source: a cell, or a region as in NumPy. May be repeated
    #[arg(long, value_name = "I,J,K", allow_hyphen_values = true)]
    from: Vec<Area>,

    /// More sources: a table of cells, or an array on the volume's grid that is nonzero at them
    #[arg(long, value_name = "FILE")]
    sources: Option<PathBuf>,

    /// The array to take from `--sources`, if that is an .npz file that holds several
    #[arg(long, value_name = "NAME", requires = "sources")]
    sources_array: Option<String>,
}

impl SourceArgs {
    /// Returns the sources of each `--from`, and then those of the file. An array's values are kept
    /// only `with_labels`.
    fn load(
        &self,
        space: &Space,
        volume: &VolumeArgs,
        with_labels: bool,
    ) -> Result<Sources, Failure> {
        let mut sources = Sources::new();
        for area in &self.from {
            sources.push(space.region("--from", area)?)?;
        }
        let Some(path) = &self.sources else { return Ok(sources) };

        let mut options = SourceOptions::new().labels(with_labels).on_progress(progress::hook);
        if let Some(name) = &self.sources_array {
            options = options.array(name);
        }
        if let Some(dtype) = volume.dtype {
            options = options.dtype(dtype);
        }
        append_file(path, space, &mut sources, &options)?;
        Ok(sources)
    }

    /// Returns the failure to report for an `error` of a search from these sources.
    fn failure(&self, space: &Space, error: Error) -> Failure {
        if error != Error::NoOpenCell {
            return space.failure(error);
        }
        match &self.sources {
            Some(path) => {
                let message = space.with_open_hint("every source is solid", None);
                Failure::about(input::name_of(path), message)
            }
            None => space.all_solid("--from", &self.from[0]),
        }
    }
}

fn append_file(
    path: &Path,
    space: &Space,
    sources: &mut Sources,
    options: &SourceOptions,
) -> Result<(), Failure> {
    let name = input::name_of(path);
    let result = if path == "-" {
        read_sources_from(Input::open(None)?.source, &space.contents, sources, options)
    } else {
        input::check_exists(path)?;
        read_sources(path, &space.contents, sources, options)
    };
    let warnings = result.map_err(|error| Failure::reading(&name, &error))?;
    report::warnings(&name, &warnings);
    Ok(())
}

const FILES: &[FileKind] =
    &[FileKind::Npy, FileKind::Tiff, FileKind::Nifti, FileKind::GzippedNifti];

/// Saves an array of the volume's shape, so that a viewer lays it over the input. `kind` is one of
/// [`FILES`].
fn save_volume_array<T: Element>(
    space: &Space,
    values: &[T],
    file: &mut Output,
    kind: FileKind,
) -> Result<(), Failure> {
    let shape = space.volume().shape();
    let shape = space.frame().coordinates(&shape);
    let placement = space.contents.placement().with_spacing(space.cell_size());
    save_array(file, values, |sink| match kind {
        FileKind::Tiff => write::tiff(sink, shape, values, &placement),
        FileKind::Nifti => write::nifti(sink, shape, values, &placement),
        FileKind::GzippedNifti => write::nifti_gz(sink, shape, values, &placement),
        _ => write::npy(sink, shape, values),
    })
}
