use clap::Args;
use gaemi::surface::Options;
use gaemi_draw::{Overlay, search};
use serde::Serialize;

use super::export;
use super::space::{SpaceArgs, Typed};
use crate::args::Common;
use crate::commands::{Status, json_line, plain_line};
use crate::easel::{DrawArgs, ViewArgs};
use crate::failure::Failure;
use crate::number::Digits;
use crate::output::Output;
use crate::{npy, progress};

/// Find the distance over a mesh from the nearest source to every vertex
///
/// `-o` saves the distances in the file's order of vertices, with inf where there is no route: as a
/// float64 .npy array, a .csv table, or a .ply mesh coloured by distance. A summary is printed in any
/// case.
#[derive(Args)]
#[command(after_help = "\
Examples:
  gaemi surface field examples/knot.ply --from vertex:0 -o distances.ply
  gaemi surface field examples/shed.obj --from 0,0,0 --from 6,4,0 --max-distance 5 -o near.csv", mut_arg("picture", |arg| arg.help("Save a picture of the answer: .png")), mut_arg("output", |arg| arg.help("Save the distances as a .npy, .csv or .ply file")), mut_arg("case", |arg| arg.hide(true)))]
pub(crate) struct Field {
    /// A source: a point, or `vertex:N` counted from 0. May be repeated
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, required = true)]
    from: Vec<Typed>,

    /// Leave the vertices beyond this distance at inf
    #[arg(long, value_name = "DISTANCE", allow_negative_numbers = true)]
    max_distance: Option<f64>,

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
struct Json {
    reached: usize,
    vertices: usize,
    farthest: Option<usize>,
    distance: Option<f64>,
}

impl Field {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let open = |path| Output::typed(path, &["npy", "csv", "ply"]);
        let file = self.common.output.as_deref().map(open).transpose()?;
        let easel = self.draw.open(&["png"], &self.common)?;
        let space = self.space.load()?;
        let sources = self
            .from
            .iter()
            .map(|source| space.end("--from", source))
            .collect::<Result<Vec<_>, _>>()?;
        let options = Options::new()
            .max_distance(self.max_distance.unwrap_or(f64::INFINITY))
            .on_progress(progress::searching);
        let Some(field) = space.mesh.field(sources.clone(), &options)?.found() else {
            return Ok(Status::Budget);
        };

        let (reached, vertices, mut text) =
            (field.reached_count(), field.distances().len(), Vec::new());
        if self.common.json {
            let (farthest, distance) = field.farthest().unzip();
            json_line(&mut text, &Json { reached, vertices, farthest, distance })?;
        } else {
            let share = 100.0 * reached as f64 / vertices as f64;
            plain_line(
                &mut text,
                format_args!("reached   {reached} of {vertices} vertices ({share:.1}%)"),
            )?;
            if let Some((vertex, distance)) = field.farthest() {
                plain_line(
                    &mut text,
                    format_args!("farthest  vertex:{vertex} at {}", self.digits.format(distance)),
                )?;
            }
        }
        let mut summary = Output::beside(file.as_ref().map(|(file, _)| file));
        if let Some((mut file, format)) = file {
            match format {
                "csv" => file.stream(|sink| export::csv(sink, &space.mesh, &field))?,
                "ply" => file.stream(|sink| export::ply(sink, &space.mesh, &field))?,
                _ => npy::write(&mut file, &[vertices], field.distances())?,
            }
            file.finish()?;
        }
        summary.write(&text)?;
        if !easel.is_wanted() {
            return Ok(Status::Answered);
        }
        let starts = sources
            .into_iter()
            .map(|source| space.mesh.nearest(source))
            .collect::<Result<Vec<_>, _>>()?;
        // Colours are blended between vertices, so a coarse mesh is solved again in smaller triangles.
        let finer = if self.space.is_welded() {
            search::finer_field(&space.mesh, &starts, &options)?
        } else {
            None
        };
        let (mesh, field) = finer.unwrap_or((space.mesh, field));
        easel.finish_image(
            1,
            |_| Ok(Overlay::default()),
            |size, _| {
                gaemi_draw::surface::field_image(size, self.view.view, &mesh, &field, &starts)
            },
        )?;
        Ok(Status::Answered)
    }
}
