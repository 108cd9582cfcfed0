//! The flags that say how to read a volume's file, and how one moves in it.

use std::path::PathBuf;
use std::str::FromStr;

use clap::{Args, ValueEnum};
use gaemi::format;
use gaemi::format::volume::{self as reader, Contents, Dtype, Open};
use gaemi::volume::{Moves, Options};

use super::space::Space;
use crate::args::List;
use crate::failure::{Failure, spell_flag};
use crate::input::Input;
use crate::{progress, report};

#[derive(Args)]
pub(super) struct VolumeArgs {
    /// A .npy, .npz, TIFF, raw, .vox, .3dmap or .map file [default: standard input]
    pub(super) file: Option<PathBuf>,

    /// The values of the cells that can be entered: `nonzero`, or values and half-open ranges such
    /// as `85,170` or `0:120` [default: nonzero; 0 for .vox, .3dmap and .map]
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true, help_heading = "File")]
    #[arg(value_parser = parse_option::<Open>)]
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
    #[arg(value_parser = parse_option::<Dtype>)]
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

/// Parses the value of one of the reader's options, with flags spelled as such in its error.
fn parse_option<T: FromStr<Err = format::Error>>(text: &str) -> Result<T, String> {
    T::from_str(text).map_err(|error| error.message_with(spell_flag))
}

impl VolumeArgs {
    pub(super) fn load(&self) -> Result<Space, Failure> {
        let Input { name, source, .. } = Input::open(self.file.as_deref())?;
        let contents = reader::read(source.without_progress(), &self.reader_options())
            .map_err(|error| Failure::reading(&name, &error))?;
        report::warnings(&name, contents.warnings());

        let moves = self.moves(&contents).map_err(|cause| Failure::about(&name, cause))?;
        let spacing =
            self.spacing(contents.axes()).map_err(|cause| Failure::about(&name, cause))?;
        let options = Options::new().moves(moves).cut_corners(self.cut_corners).spacing(spacing);
        Ok(Space { name, contents, options, spacing })
    }

    fn reader_options(&self) -> reader::Options {
        let mut options = reader::Options::new().on_progress(progress::hook);
        options = options.spacing_given(self.spacing.is_some());
        if let Some(open) = &self.open {
            options = options.open(open.clone());
        }
        if let Some(name) = &self.array {
            options = options.array(name);
        }
        if let Some(model) = self.model {
            options = options.model(model);
        }
        if let Some(List(sides)) = &self.shape {
            options = options.shape(sides);
        }
        if let Some(dtype) = self.dtype {
            options = options.dtype(dtype);
        }
        options
    }

    /// A 2D file is a volume of one slice, in which 4 of the 6 moves are left, or 8 of the 26.
    fn moves(&self, contents: &Contents) -> Result<Moves, &'static str> {
        let Some(count) = self.moves else { return Ok(contents.moves()) };
        if contents.axes() == 2 {
            match count {
                MoveCount::Four => Ok(Moves::Six),
                MoveCount::Eight => Ok(Moves::TwentySix),
                _ => Err("the file is 2D; expected `--moves` 4 or 8"),
            }
        } else {
            match count {
                MoveCount::Six => Ok(Moves::Six),
                MoveCount::Eighteen => Ok(Moves::Eighteen),
                MoveCount::TwentySix => Ok(Moves::TwentySix),
                _ => Err("the file is 3D; expected `--moves` 6, 18 or 26"),
            }
        }
    }

    fn spacing(&self, axes: usize) -> Result<[f64; 3], String> {
        let Some(List(sizes)) = &self.spacing else { return Ok([1.0; 3]) };
        match sizes[..] {
            [size] => Ok([size; 3]),
            // No step goes along the unused first axis. Repeating a size keeps even spacing even,
            // which the fastest searches need.
            [a, b] if axes == 2 => Ok([a, a, b]),
            [a, b, c] if axes == 3 => Ok([a, b, c]),
            _ => Err(format!("the file is {axes}D; expected {axes} sizes in `--spacing`")),
        }
    }
}
