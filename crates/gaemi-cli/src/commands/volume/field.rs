//! `gaemi volume field`.

use clap::Args;
use gaemi::volume::Field;
use serde::Serialize;

use super::area::Area;
use super::load::VolumeArgs;
use super::space::Space;
use crate::args::Common;
use crate::commands::field::{self, FieldAnswer, PICTURES};
use crate::easel::{DrawArgs, Easel, picture_help};
use crate::failure::Failure;
use crate::number::Digits;
use crate::output::{FileKind, Output};
use crate::progress;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  gaemi volume field examples/rock.npz --from 0,:,: -o distances.npy
  gaemi volume field examples/yard.map --from 1,1 --from 18,1 --max-distance 10";

/// Find the distance from the nearest source to every cell
///
/// `-o` saves the distances as a float32 .npy array, indexed by the file's coordinates, with inf at
/// solid and unreachable cells. A summary is printed in any case.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("picture", picture_help(PICTURES)))]
#[command(mut_arg("output", |flag| flag.help("Save the distances as a .npy file")))]
#[command(mut_arg("case", |flag| flag.hide(true)))]
pub(crate) struct FieldCommand {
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
    volume: VolumeArgs,

    #[command(flatten)]
    draw: DrawArgs,
}

#[derive(Serialize)]
struct Json {
    reached: usize,
    open: usize,
    farthest: Vec<usize>,
    distance: f32,
}

struct VolumeField {
    space: Space,
    field: Field,
}

impl FieldCommand {
    pub(super) fn run(self) -> Result<Status, Failure> {
        field::run(&self.common, self.digits, &self.draw, || self.solve())
    }

    fn solve(&self) -> Result<Option<VolumeField>, Failure> {
        let space = self.volume.load()?;
        let sources = space.end("--from", &self.from)?;
        let max_distance = self.max_distance.unwrap_or(f64::INFINITY);
        let options = space.options.clone().max_distance(max_distance).on_progress(progress::hook);
        let field = space.volume().field(sources.region, &options)?.found();
        Ok(field.map(|field| VolumeField { space, field }))
    }
}

impl VolumeField {
    /// There always is a farthest cell, since a source is open and reaches itself.
    fn farthest(&self) -> ([usize; 3], f32) {
        self.field.farthest().unwrap_or_default()
    }
}

impl FieldAnswer for VolumeField {
    const FILES: &[FileKind] = &[FileKind::Npy];

    fn json_summary(&self) -> impl Serialize {
        let (cell, distance) = self.farthest();
        Json {
            reached: self.field.reached_count(),
            open: self.space.volume().open_count(),
            farthest: self.space.coordinates(&cell).to_vec(),
            distance,
        }
    }

    fn plain_summary(&self, digits: Digits) -> String {
        let open = self.space.volume().open_count();
        let reached = field::reached_line(self.field.reached_count(), open, "open cells");
        let (cell, distance) = self.farthest();
        let cell = self.space.cell_text(cell);
        let distance = digits.format(widened(distance));
        format!("{reached}\nfarthest  {cell} at {distance}")
    }

    fn save(&self, file: &mut Output, _: FileKind) -> Result<(), Failure> {
        field::save_npy(file, self.space.coordinates(&self.field.shape()), self.field.distances())
    }

    fn draw(&self, easel: Easel) -> Result<Option<Output>, Failure> {
        easel.draw_field(|size| self.space.scene().field_image(size, &self.field))
    }
}

/// Widens through the shortest text, so that 0.1 prints as 0.1 and not as 0.100000001490.
fn widened(value: f32) -> f64 {
    value.to_string().parse().unwrap_or(f64::from(value))
}
