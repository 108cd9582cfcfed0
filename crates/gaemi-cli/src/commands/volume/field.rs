use clap::Args;
use gaemi_draw::Overlay;
use serde::Serialize;

use super::area::Area;
use super::space::SpaceArgs;
use crate::args::Common;
use crate::commands::{Status, json_line, plain_line};
use crate::easel::DrawArgs;
use crate::failure::Failure;
use crate::number::Digits;
use crate::output::Output;
use crate::{npy, progress};

/// Find the distance from the nearest source to every cell
///
/// `-o` saves the distances as a float32 .npy array, indexed by the file's coordinates, with inf at
/// solid and unreachable cells. A summary is printed in any case.
#[derive(Args)]
#[command(after_help = "\
Examples:
  gaemi volume field examples/rock.npz --from 0,:,: -o distances.npy
  gaemi volume field examples/yard.map --from 1,1 --from 18,1 --max-distance 10", mut_arg("picture", |arg| arg.help("Save a picture of the answer: .png")), mut_arg("output", |arg| arg.help("Save the distances as a .npy file")), mut_arg("case", |arg| arg.hide(true)))]
pub(crate) struct Field {
    /// A source: a cell, or a region as in NumPy. May be repeated
    #[arg(long, value_name = "I,J,K", allow_hyphen_values = true, required = true)]
    from: Vec<Area>,

    /// Leave the cells beyond this distance at inf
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
}

#[derive(Serialize)]
struct Json<'a> {
    reached: usize,
    open: usize,
    farthest: &'a [usize],
    distance: f32,
}

impl Field {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let file =
            self.common.output.as_deref().map(|path| Output::typed(path, &["npy"])).transpose()?;
        let easel = self.draw.open(&["png"], &self.common)?;
        let space = self.space.load()?;
        let sources = space.end("--from", &self.from)?;
        let limit = self.max_distance.unwrap_or(f64::INFINITY);
        let options = space.options.clone().max_distance(limit).on_progress(progress::searching);
        let Some(field) = space.volume().field(sources.region, &options)?.found() else {
            return Ok(Status::Budget);
        };

        let (reached, open) = (field.reached_count(), space.volume().open_count());
        let (cell, distance) = field.farthest().unwrap_or_default();
        let mut text = Vec::new();
        if self.common.json {
            json_line(
                &mut text,
                &Json { reached, open, farthest: space.coordinates(&cell), distance },
            )?;
        } else {
            // Widened through its text, so that it shows no more digits than it has.
            let distance =
                self.digits.format(distance.to_string().parse().unwrap_or(distance.into()));
            let share = 100.0 * reached as f64 / open as f64;
            plain_line(
                &mut text,
                format_args!("reached   {reached} of {open} open cells ({share:.1}%)"),
            )?;
            plain_line(&mut text, format_args!("farthest  {} at {distance}", space.typed(cell)))?;
        }
        let mut summary = Output::beside(file.as_ref().map(|(file, _)| file));
        if let Some((mut file, _)) = file {
            npy::write(&mut file, space.coordinates(&field.shape()), field.distances())?;
            file.finish()?;
        }
        summary.write(&text)?;
        easel.finish_image(
            1,
            |_| Ok(Overlay::default()),
            |size, _| space.scene().field_image(size, &field),
        )?;
        Ok(Status::Answered)
    }
}
