//! The volume that a command works in: its file, its rules and its coordinates.

use std::ops::Range;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use gaemi::format::volume::{self, Contents, Dtype, Open};
use gaemi::volume::{Moves, Options, Region, Volume};
use gaemi_draw::volume::Scene;

use super::area::{Area, outside};
use crate::args::List;
use crate::failure::Failure;
use crate::input::Input;
use crate::report;

#[derive(Args)]
pub(super) struct SpaceArgs {
    /// A .npy, .npz, TIFF, raw, .vox, .3dmap or .map file [default: standard input]
    pub(super) file: Option<PathBuf>,

    /// The values of the cells that can be entered: `nonzero`, or values and half-open ranges such
    /// as `85,170` or `0:120` [default: nonzero; 0 for .vox, .3dmap and .map]
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true, help_heading = "File")]
    open: Option<Open>,

    /// The array to take from an .npz file that holds several
    #[arg(long, value_name = "NAME", help_heading = "File")]
    array: Option<String>,

    /// The model to take from a .vox file that holds several, counted from 0
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = "File")]
    model: Option<usize>,

    /// Read the file as raw samples with these sides, the last changing fastest
    #[arg(long, value_name = "A,B,C", allow_hyphen_values = true, help_heading = "File")]
    shape: Option<List<usize>>,

    /// The type of raw samples, such as uint16, float32 or '>int16' for big-endian [default: uint8]
    #[arg(long, value_name = "TYPE", requires = "shape", help_heading = "File")]
    dtype: Option<Dtype>,

    /// The cells that one step can reach [default: 6, or 4 in 2D; 26 or 8 for Moving AI files]
    #[arg(long, value_name = "N", help_heading = "Steps")]
    moves: Option<MoveCount>,

    /// Let a diagonal step pass if its destination is open, whatever lies beside it
    #[arg(long, help_heading = "Steps")]
    cut_corners: bool,

    /// The size of a cell along each axis, or one size for all [default: 1]
    #[arg(long, value_name = "A,B,C", allow_hyphen_values = true, help_heading = "Steps")]
    spacing: Option<List<f64>>,
}

#[derive(Clone, Copy, ValueEnum)]
enum MoveCount {
    #[value(name = "6")]
    Six,
    #[value(name = "18")]
    Eighteen,
    #[value(name = "26")]
    TwentySix,
    #[value(name = "4")]
    Four,
    #[value(name = "8")]
    Eight,
}

pub(super) struct Space {
    name: String,
    pub(super) contents: Contents,
    pub(super) options: Options,
    pub(super) spacing: [f64; 3],
}

/// An end of a route, or the sources of a field.
pub(super) struct End {
    pub(super) region: Region,
    pub(super) boxes: Vec<[Range<usize>; 3]>,
}

impl End {
    /// Those of its boxes that are single cells.
    pub(super) fn cells(&self) -> Vec<[usize; 3]> {
        let cells = self.boxes.iter().filter(|ranges| ranges.iter().all(|range| range.len() == 1));
        cells.map(|ranges| ranges.clone().map(|range| range.start)).collect()
    }
}

impl SpaceArgs {
    pub(super) fn load(&self) -> Result<Space, Failure> {
        let Input { name, source, .. } = Input::open(self.file.as_deref())?;
        let contents = volume::read(source, &self.file_options())
            .map_err(|error| Failure::reading(&name, &error))?;
        report::warnings(&name, contents.warnings());
        let axes = contents.axes();
        let moves = match (self.moves, axes) {
            (None, _) => contents.moves(),
            (Some(MoveCount::Six), 3) | (Some(MoveCount::Four), 2) => Moves::Six,
            (Some(MoveCount::Eighteen), 3) => Moves::Eighteen,
            (Some(MoveCount::TwentySix), 3) | (Some(MoveCount::Eight), 2) => Moves::TwentySix,
            (_, 2) => {
                return Err(Failure::about(name, "the file is 2D; expected `--moves` 4 or 8"));
            }
            _ => {
                return Err(Failure::about(name, "the file is 3D; expected `--moves` 6, 18 or 26"));
            }
        };
        let spacing = match (self.spacing.as_ref().map_or(&[1.0][..], |list| &list.0), axes) {
            (&[size], _) => [size; 3],
            (&[a, b], 2) => [a, a, b],
            (&[a, b, c], 3) => [a, b, c],
            _ => {
                return Err(Failure::about(
                    name,
                    format!("the file is {axes}D; expected {axes} sizes in `--spacing`"),
                ));
            }
        };
        let options = Options::new().moves(moves).cut_corners(self.cut_corners).spacing(spacing);
        Ok(Space { name, contents, options, spacing })
    }

    fn file_options(&self) -> volume::Options {
        let mut options = volume::Options::new();
        options = self.open.iter().cloned().fold(options, volume::Options::open);
        options = self.array.iter().fold(options, |options, name| options.array(name));
        options = self.model.into_iter().fold(options, volume::Options::model);
        options = self.shape.iter().fold(options, |options, sides| options.shape(&sides.0));
        self.dtype.into_iter().fold(options, volume::Options::dtype)
    }
}

impl Space {
    pub(super) fn volume(&self) -> &Volume {
        self.contents.volume()
    }

    /// A cell or a shape, with as many coordinates as the file has.
    pub(super) fn coordinates<'a>(&self, cell: &'a [usize; 3]) -> &'a [usize] {
        &cell[3 - self.contents.axes()..]
    }

    pub(super) fn scene(&self) -> Scene<'_> {
        // Moving AI's maps, the only 2D files with diagonal moves of their own, have x first.
        let is_x_first = self.contents.moves() != Moves::Six;
        Scene::new(self.volume(), self.contents.axes(), self.spacing).x_first(is_x_first)
    }

    /// A cell as it is typed.
    pub(super) fn typed(&self, cell: [usize; 3]) -> String {
        self.coordinates(&cell).iter().map(usize::to_string).collect::<Vec<_>>().join(",")
    }

    /// What is wrong with `cell` as an end of a route, if anything.
    pub(super) fn check(&self, cell: [usize; 3]) -> Result<(), String> {
        let shape = self.volume().shape();
        if (0..3).any(|axis| cell[axis] >= shape[axis]) {
            Err(outside(self.coordinates(&shape)))
        } else if !self.volume().is_open(cell) {
            Err(self.solid("that cell is solid"))
        } else {
            Ok(())
        }
    }

    /// The union of the `areas` given with `flag`.
    pub(super) fn end(&self, flag: &str, areas: &[Area]) -> Result<End, Failure> {
        let fault = |area: &Area, cause| {
            Failure::about(&self.name, format!("{flag} {}: {cause}", area.text))
        };
        let (shape, mut boxes) = (self.volume().shape(), Vec::new());
        for area in areas {
            let ranges =
                area.ranges(self.coordinates(&shape)).map_err(|cause| fault(area, cause))?;
            if area.is_point() {
                self.check(ranges.clone().map(|range| range.start))
                    .map_err(|cause| fault(area, cause))?;
            }
            boxes.push(ranges);
        }
        let has_open = |[is, js, ks]: &[Range<usize>; 3]| {
            is.clone()
                .any(|i| js.clone().any(|j| ks.clone().any(|k| self.volume().is_open([i, j, k]))))
        };
        boxes.retain(has_open);
        let region = match &boxes[..] {
            [] => return Err(fault(&areas[0], self.solid("every cell there is solid"))),
            [only] if only.iter().all(|range| range.len() == 1) => {
                only.clone().map(|range| range.start).into()
            }
            _ => boxes.iter().cloned().collect(),
        };
        Ok(End { region, boxes })
    }

    fn solid(&self, fault: &str) -> String {
        let cells: usize = self.volume().shape().iter().product();
        let share = 100.0 * self.volume().open_count() as f64 / cells as f64;
        format!(
            "{fault}; expected an open one. {share:.1}% of the volume is open: if open and solid \
             are swapped, set `--open`"
        )
    }
}
