//! The flags for reading a volume's file, and for its moves and spacing.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::builder::{
    EnumValueParser, PossibleValue, PossibleValuesParser, StyledStr, TypedValueParser,
};
use clap::error::{ContextKind, ContextValue};
use clap::{Arg, Args, Command, ValueEnum};
use gaemi::format;
use gaemi::format::volume::{self as reader, Contents, Dtype, Open};
use gaemi::volume::{Moves, Options, Slope, Step};

use super::space::Space;
use crate::args::{Common, List};
use crate::failure::Failure;
use crate::input::{self, Input};
use crate::{progress, report};
use gaemi_draw::text::spell_flag;

#[derive(Args)]
pub(super) struct VolumeArgs {
    /// A .npy, .npz, TIFF, NIfTI, NRRD, PNG, PGM, raw, .vox, .3dmap or .map file, or a folder of
    /// TIFF or PNG slices [default: standard input]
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

    /// The band to take from a TIFF or PNG file that has several, counted from 1
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = "File")]
    band: Option<usize>,

    /// Read the file as raw samples with these sides, the last changing fastest
    #[arg(long, value_name = "A,B,C", allow_hyphen_values = true, help_heading = "File")]
    shape: Option<List<usize>>,

    /// The type of raw samples, such as uint16, float32 or '>int16' for big-endian [default: uint8]
    #[arg(long, value_name = "TYPE", requires = "shape", help_heading = "File")]
    #[arg(value_parser = parse_option::<Dtype>)]
    pub(super) dtype: Option<Dtype>,

    /// Name the axes of an array in index order, or say that a TIFF file's pages are slices
    #[arg(long, value_name = "zyx", help_heading = "File")]
    axes: Option<String>,

    /// The cells that one step can reach, or `any` for straight segments at any angle [default: 26 or
    /// 8 with heights, in degrees and for Moving AI files; `any` with `--cost mean` or a cell size;
    /// else 6 or 4]
    #[arg(long, value_name = "N", value_parser = moves_parser(), help_heading = "Steps")]
    moves: Option<Moves>,

    /// Let a diagonal step pass if its destination is open, whatever lies beside it
    #[arg(long, help_heading = "Steps")]
    cut_corners: bool,

    /// The size of a cell along each axis, one size for all, or `file` for the size that the file
    /// stores, even as dots per inch [default: the file's cell size, or else 1]
    #[arg(long, value_name = "A,B,C", allow_hyphen_values = true, help_heading = "Steps")]
    spacing: Option<Spacing>,
}

/// The flags that routes and fields have, and tortuosity has not.
#[derive(Args, Default)]
pub(super) struct TravelArgs {
    /// Take the ends and tables as X,Y on the map, or X,Y,Z in the scanner (RAS), and not as indices
    #[arg(long)]
    world: bool,

    /// Take the file's values as costs, and find what is cheapest. Every finite value is open
    /// unless `--open` leaves it out, and zero is free
    #[arg(long, value_name = "RULE", value_parser = StepParser, help_heading = "Steps")]
    cost: Option<StepName>,

    /// A height for each cell, in the unit of the lengths, so that a step's length includes its rise.
    /// If this is the main file too, every cell with a value is open
    #[arg(long, value_name = "FILE", help_heading = "Steps")]
    height: Option<PathBuf>,

    /// Make a step's cost depend on its slope, so that the way there and the way back differ
    #[arg(long, value_name = "RULE", requires = "height", help_heading = "Steps")]
    slope: Option<SlopeName>,
}

#[derive(Clone, Copy, ValueEnum)]
enum SlopeName {
    /// A step costs its seconds on foot, by Tobler's hiking function
    Tobler,
}

#[derive(Clone, Copy, ValueEnum)]
enum StepName {
    /// A step costs its length times the mean of its two cells, as in scikit-image
    Mean,
    /// A step costs the value of the cell that it enters, as in dijkstra3d and most games
    Enter,
}

/// Parses a [`StepName`], and adds a tip for whoever gives `--cost` a file.
#[derive(Clone)]
struct StepParser;

impl TypedValueParser for StepParser {
    type Value = StepName;

    fn parse_ref(
        &self,
        command: &Command,
        flag: Option<&Arg>,
        value: &OsStr,
    ) -> Result<StepName, clap::Error> {
        EnumValueParser::new().parse_ref(command, flag, value).map_err(|mut error| {
            let tip = "the costs go in the main file, as in `costs.npy --cost mean`";
            let tips = ContextValue::StyledStrs(vec![StyledStr::from(tip)]);
            error.insert(ContextKind::Suggested, tips);
            error
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(StepName::value_variants().iter().filter_map(StepName::to_possible_value)))
    }
}

#[derive(Clone)]
enum Spacing {
    File,
    Sizes(Vec<f64>),
}

impl FromStr for Spacing {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text == "file" {
            return Ok(Self::File);
        }
        match text.parse() {
            Ok(List(sizes)) => Ok(Self::Sizes(sizes)),
            Err(_) => Err("expected numbers with commas between them, as in `4,4,40`, or `file`"),
        }
    }
}

fn moves_parser() -> impl TypedValueParser<Value = Moves> {
    let names = PossibleValuesParser::new(Moves::ALL.map(Moves::name));
    names.try_map(|name| Moves::named(&name).ok_or("there are no such moves"))
}

/// Parses the value of one of the reader's options, with flags spelled as such in its error.
fn parse_option<T: FromStr<Err = format::Error>>(text: &str) -> Result<T, String> {
    T::from_str(text).map_err(|error| error.message_with(spell_flag))
}

impl TravelArgs {
    fn step(&self) -> Option<Step> {
        self.cost.map(|name| match name {
            StepName::Mean => Step::Mean,
            StepName::Enter => Step::Enter,
        })
    }
}

impl VolumeArgs {
    /// Reads the file. If a file of sources is to be read too, `--axes` may be meant for that.
    pub(super) fn load(
        &self,
        travel: &TravelArgs,
        has_sources: bool,
        common: &Common,
    ) -> Result<Space, Failure> {
        let path = self.file.as_deref().unwrap_or(Path::new("-"));
        let name = input::name_of(path);
        let step = travel.step();
        let mut reader_options = self.reader_options().costs(step.is_some()).world(travel.world);
        if let Some(heights) = &travel.height {
            if heights == "-" {
                return Err(Failure::new("`--height` cannot be standard input; expected a file"));
            }
            input::check_exists(heights)?;
            reader_options = reader_options.height(heights);
        }
        let reader_options = reader_options.with_sources(has_sources || travel.height.is_some());
        let result = if path == "-" {
            reader::read(Input::open(None)?.source, &reader_options)
        } else {
            input::check_exists(path)?;
            reader::read_path(path, &reader_options)
        };
        let contents = result.map_err(|error| Failure::reading(&name, &error))?;
        report::warnings(&name, contents.warnings());

        let options = self.search_options(&name, &contents)?;
        let mut options = options.step(step.unwrap_or_default()).threads(common.threads());
        if let Some(SlopeName::Tobler) = travel.slope {
            options = options.slope(Slope::Tobler);
        }
        Ok(Space {
            name,
            contents,
            options,
            cuts_corners: self.cut_corners,
            is_world: travel.world,
        })
    }

    fn reader_options(&self) -> reader::Options {
        let mut options = reader::Options::new().on_progress(progress::hook);
        if let Some(Spacing::Sizes(sizes)) = &self.spacing {
            options = options.spacing(sizes);
        }
        if let Some(letters) = &self.axes {
            options = options.axes(letters);
        }
        if let Some(open) = &self.open {
            options = options.open(open.clone());
        }
        if let Some(name) = &self.array {
            options = options.array(name);
        }
        if let Some(model) = self.model {
            options = options.model(model);
        }
        if let Some(band) = self.band {
            options = options.band(band);
        }
        if let Some(List(sides)) = &self.shape {
            options = options.shape(sides);
        }
        if let Some(dtype) = self.dtype {
            options = options.dtype(dtype);
        }
        options
    }

    /// Returns the format's default options, overridden by the flags. `name` is the file's.
    fn search_options(&self, name: &str, contents: &Contents) -> Result<Options, Failure> {
        let frame = contents.volume().frame();
        let options = match self.spacing {
            Some(Spacing::File) => contents.options_with_stored_spacing(),
            _ => Ok(contents.search_options()),
        };
        let mut options =
            options.map_err(|error| Failure::reading(name, &error))?.cut_corners(self.cut_corners);
        if let Some(moves) = self.moves {
            if !frame.moves().contains(&moves) {
                let mut names: Vec<_> = frame.moves().iter().map(|moves| moves.name()).collect();
                let last = names.pop().unwrap_or_default();
                let expected = format!("`--moves` {} or {last}", names.join(", "));
                let message = format!("the file is {}D; expected {expected}", frame.axes());
                return Err(Failure::about(name, message));
            }
            options = options.moves(moves);
        }
        Ok(options)
    }
}
