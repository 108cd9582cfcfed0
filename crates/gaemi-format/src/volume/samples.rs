//! From a stream of samples to a volume, a piece at a time.
//!
//! ```text
//! bytes -> samples in native byte order -> scaled -> a flag for each -> masked -> a bit for each
//!                                             |
//!                                             +-> costs, heights or labels, if they are wanted
//! ```
//!
//! For a mask only the bits are kept, so a scan of any type takes an eighth of a byte for each cell.

use std::io::Read;

use super::classify::{Classifier, NotAMask, classifier};
use super::contents::Contents;
use super::costs::{CostList, count_free};
use super::dtype::{Dtype, widen};
use super::geometry::Geometry;
use super::labels::LabelList;
use super::layout::Layout;
use super::open::{Number, Open};
use super::options::{Options, Purpose};
use super::unmatched::Unmatched;
use crate::message::{Message, counted};
use crate::text::is_padding;
use crate::{Error, Warning};
use gaemi_core::unit;
use gaemi_core::volume::Builder;

/// The number of samples in a piece, which is small enough to stay in the cache between steps.
const PIECE: usize = 1 << 14;

/// The most padding that may follow the samples. Writers pad to a block at most.
const MAX_PADDING: u64 = 1 << 16;

/// How the bytes of an array stand for its values.
#[derive(Clone, Copy)]
pub(super) struct Encoding {
    pub(super) dtype: Dtype,
    pub(super) scale: Option<Scale>,
    /// The sample of a cell that has no value.
    pub(super) no_data: Option<Number>,
}

/// A cell's value is `slope * sample + intercept`, computed in `f64`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Scale {
    pub(super) slope: f64,
    pub(super) intercept: f64,
}

impl Encoding {
    /// Returns the encoding in which each sample is its value.
    pub(super) fn plain(dtype: Dtype) -> Self {
        Self { dtype, scale: None, no_data: None }
    }
}

impl Scale {
    /// Returns the scale, unless it changes nothing. Unscaled samples keep their precision.
    #[cfg(any(feature = "nifti", feature = "tiff"))]
    pub(super) fn new(slope: f64, intercept: f64) -> Option<Self> {
        (slope != 1.0 || intercept != 0.0).then_some(Self { slope, intercept })
    }
}

/// Builds a volume from the samples of an array.
pub(super) struct Samples {
    builder: Builder,
    layout: Layout,
    geometry: Geometry,
    encoding: Encoding,
    /// The type of the samples once they are scaled.
    value_type: Dtype,
    classifier: Box<dyn Classifier>,
    /// Finds the samples that have data, if the scale would hide the no-data value.
    data_finder: Option<Box<dyn Classifier>>,
    unmatched: Unmatched,
    kept: Kept,
    /// The open cells so far that cost 0. They are not counted if the caller chose the open values.
    free_count: usize,
    /// Whether the file has masked a cell.
    has_masked: bool,
    /// The flags of the current piece.
    flags: Vec<u8>,
    /// The current piece as `f64`, if a step needs that.
    values: Vec<f64>,
    options: Options,
    /// The samples since the last progress report. A TIFF file comes in rows, which can be too
    /// short to be worth taking the meter's lock.
    uncounted: usize,
}

/// What is kept of the values, besides a bit for each.
enum Kept {
    Nothing,
    Costs(CostList),
    /// With the factor that converts them to the unit of the lengths.
    Heights(CostList, f64),
    Labels(LabelList),
}

impl Samples {
    pub(super) fn new(
        layout: Layout,
        geometry: Geometry,
        encoding: Encoding,
        options: &Options,
    ) -> Result<Self, Error> {
        // Refuse a wrong frame before reading a large file.
        let frame = geometry.frame(&layout, options)?;
        if let Some(volume) = options.purpose.volume() {
            Layout { frame, ..layout }.alignment_with(volume)?;
        }
        let kept = match options.purpose {
            Purpose::Mask | Purpose::Sources { wants_labels: false, .. } => Kept::Nothing,
            Purpose::Costs => Kept::Costs(CostList::new()),
            Purpose::Heights { .. } => {
                let frame = options.purpose.volume().map_or(frame, |volume| volume.frame);
                // On a map, a spacing that is not the file's own is in metres.
                let is_in_metres = options.spacing.is_some() && frame.world_axes() == Some(2);
                let units = geometry.value_unit.zip(frame.unit().or(is_in_metres.then_some("m")));
                let factor = units.and_then(|(from, to)| unit::convert(1.0, from, to));
                Kept::Heights(CostList::new(), factor.unwrap_or(1.0))
            }
            Purpose::Sources { wants_labels: true, .. } => {
                Kept::Labels(LabelList::new(Box::new(layout)))
            }
        };
        let Encoding { dtype, scale, no_data } = encoding;
        let (value_type, no_value) =
            if scale.is_some() { (Dtype::DOUBLE, None) } else { (dtype, no_data) };
        let data_finder = (scale.is_some() && no_data.is_some())
            .then(|| classifier(dtype, Some(&Open::everything()), no_data));
        Ok(Self {
            builder: Builder::new(layout.stored_shape())?,
            layout,
            geometry,
            encoding,
            value_type,
            classifier: classifier(value_type, options.chosen_values().as_ref(), no_value),
            data_finder,
            unmatched: Unmatched::new(options.open.as_ref(), value_type, no_value),
            kept,
            free_count: 0,
            has_masked: false,
            flags: Vec::new(),
            values: Vec::new(),
            options: options.clone(),
            uncounted: 0,
        })
    }

    pub(super) fn options(&self) -> &Options {
        &self.options
    }

    /// Returns the size of all samples in bytes.
    pub(super) fn byte_count(&self) -> u64 {
        self.layout.cell_count() as u64 * self.encoding.dtype.bytes as u64
    }

    /// Reads all samples from `input`, and nothing after them.
    pub(super) fn read_all(&mut self, input: &mut dyn Read) -> Result<(), Error> {
        let cell_count = self.layout.cell_count();
        let size = self.encoding.dtype.bytes;
        let needed = self.byte_count();
        let cut_off =
            || Error::new(format!("the file is cut off; expected {needed} bytes of samples"));
        let mut buffer = vec![0; PIECE * size];
        for first in (0..cell_count).step_by(PIECE) {
            let piece = &mut buffer[..PIECE.min(cell_count - first) * size];
            input.read_exact(piece).map_err(|error| Error::of_short_read(error, cut_off))?;
            self.push(piece, &[])?;
        }
        Ok(())
    }

    /// Reads what follows the samples, which also makes a decompressor compare its checksum.
    ///
    /// Only a line end may follow, or less padding than one more slice would take. Anything else
    /// suggests that the header gives the wrong shape or type.
    pub(super) fn read_end(&self, input: &mut dyn Read) -> Result<(), Error> {
        let mut rest = Vec::new();
        input.take(MAX_PADDING).read_to_end(&mut rest)?;
        let longest_side = self.layout.shape.into_iter().max().unwrap_or(1) as u64;
        let is_short = (rest.len() as u64) < MAX_PADDING.min(self.byte_count() / longest_side);
        if (is_short && rest.iter().copied().all(is_padding)) || matches!(&*rest, b"\n" | b"\r\n") {
            return Ok(());
        }
        let at_least = if rest.len() as u64 == MAX_PADDING { "at least " } else { "" };
        Err(Error::new(format!(
            "there is more after the samples, {at_least}{}; expected one array of the header's \
             shape and type, so correct those, or save each array alone",
            counted(rest.len(), "byte")
        )))
    }

    /// Appends whole samples, and may overwrite them. `mask` is empty, or has a flag for each
    /// sample, which is 0 if its cell is solid whatever its value.
    pub(super) fn push(&mut self, bytes: &mut [u8], mask: &[u8]) -> Result<(), Error> {
        let dtype = self.encoding.dtype;
        let mut masks = mask.chunks(PIECE);
        for piece in bytes.chunks_mut(PIECE * dtype.bytes) {
            dtype.to_native_order(piece);
            let mask = masks.next().unwrap_or_default();
            if let Some(finder) = &mut self.data_finder {
                let mut has_data = vec![0; piece.len() / dtype.bytes];
                finder.classify(piece, &mut has_data).map_err(not_a_mask)?;
                apply_mask(&mut has_data, mask);
                self.push_piece(piece, &has_data)?;
            } else {
                self.push_piece(piece, mask)?;
            }
            self.count_effort(self.flags.len())?;
        }
        Ok(())
    }

    /// Counts work worth so many `samples`, and reports progress after each piece.
    pub(super) fn count_effort(&mut self, samples: usize) -> Result<(), Error> {
        self.uncounted += samples;
        if self.uncounted >= PIECE {
            self.options.meter.count_samples(self.uncounted)?;
            self.uncounted = 0;
        }
        Ok(())
    }

    /// Appends at most [`PIECE`] samples in native byte order.
    fn push_piece(&mut self, stored: &mut [u8], mask: &[u8]) -> Result<(), Error> {
        let Encoding { dtype, scale, .. } = self.encoding;
        let mut has_values = true;
        if mask.contains(&0) {
            self.has_masked = true;
            has_values = overwrite_masked(stored, dtype.bytes, mask);
        }
        if scale.is_some()
            || matches!(self.kept, Kept::Costs(_) | Kept::Heights(..))
            || !self.unmatched.is_empty()
        {
            widen(dtype, stored, &mut self.values);
        }
        let mut piece = &*stored;
        if let Some(Scale { slope, intercept }) = scale {
            for value in &mut self.values {
                *value = slope * *value + intercept;
            }
            piece = bytemuck::cast_slice(&self.values);
        }

        self.flags.clear();
        self.flags.resize(stored.len() / dtype.bytes, 0);
        if has_values {
            self.classifier.classify(piece, &mut self.flags).map_err(not_a_mask)?;
            self.unmatched.see(&self.values);
            apply_mask(&mut self.flags, mask);
        }
        self.builder.push_cells(&self.flags)?;

        match &mut self.kept {
            Kept::Nothing => Ok(()),
            Kept::Costs(costs) => {
                if self.options.open.is_none() {
                    self.free_count += count_free(&self.values, &self.flags);
                }
                costs.push(&self.values, &self.flags, self.layout.cell_count())
            }
            Kept::Heights(heights, factor) => {
                self.values.iter_mut().for_each(|height| *height *= *factor);
                heights.push(&self.values, &self.flags, self.layout.cell_count())
            }
            Kept::Labels(labels) => labels.push(self.value_type, piece, &self.flags),
        }
    }

    pub(super) fn finish(self) -> Result<Contents, Error> {
        if let Some(values) = self.classifier.both_open_values() {
            return Err(no_zero(values));
        }
        let unmatched = self.unmatched.finish()?;
        let hook = &self.options.hook;
        let mut volume = self.builder.finish()?;
        if self.layout.is_fortran_order {
            volume = volume.swapped_with_last(self.layout.frame.first_axis(), hook)?;
        }
        let mut contents = Contents::new(volume, self.layout.frame, self.geometry, &self.options)?;
        match self.kept {
            Kept::Nothing => {}
            Kept::Costs(costs) => {
                contents.volume = costs.attach_to(contents.volume, false, &self.layout, hook)?;
            }
            Kept::Heights(heights, _) => {
                contents.volume = heights.attach_to(contents.volume, true, &self.layout, hook)?;
            }
            Kept::Labels(labels) => contents.labels = labels.finish(hook)?,
        }

        contents.warnings.extend(unmatched);
        // A mask that is read as costs would send every route through its background.
        if self.free_count > contents.volume.open_count() / 2 {
            let message = Message::from("most open cells cost 0, and so are free to cross; give ")
                .option_set_to("open", "nonzero")
                .text(" if 0 is the background, or ")
                .option_set_to("open", "0:")
                .text(" if it is a cost");
            contents.warnings.push(Warning::new(message));
        }
        let is_all_solid = || {
            !matches!(self.options.purpose, Purpose::Sources { .. })
                && contents.volume.open_count() == 0
        };
        if self.has_masked && is_all_solid() {
            let message = "no cell is open; those that are transparent or have no data are solid";
            contents.warnings.push(Warning::new(message));
        } else if let Some(Number { real, .. }) = self.encoding.no_data.filter(|_| is_all_solid()) {
            // A mask of 0 and 255, say, may have been given 255 as its no-data value by mistake.
            let message = format!("no cell is open; the no-data value {real:?} is solid unless ");
            let message = Message::from(message).option("open").text(" names it by itself");
            contents.warnings.push(Warning::new(message));
        }
        Ok(contents)
    }
}

/// Overwrites the masked samples, of `size` bytes each, with one that is not masked, so that their
/// own values count for nothing. Returns false if all are masked.
fn overwrite_masked(samples: &mut [u8], size: usize, mask: &[u8]) -> bool {
    let Some(shown) = mask.iter().position(|&flag| flag != 0) else { return false };
    for masked in memchr::memchr_iter(0, mask) {
        samples.copy_within(shown * size..(shown + 1) * size, masked * size);
    }
    true
}

fn apply_mask(flags: &mut [u8], mask: &[u8]) {
    for (flag, shown) in flags.iter_mut().zip(mask) {
        *flag &= shown;
    }
}

fn no_zero([first, second]: [String; 2]) -> Error {
    let message = Message::from(format!("the values are {first} and {second}; expected "))
        .option("open")
        .text(" to say which can be entered, as in ")
        .option_set_to("open", first)
        .text(" or ")
        .option_set_to("open", second)
        .text(", or else ")
        .option("costs");
    Error::bad_option(message)
}

fn not_a_mask(NotAMask([first, second, third]): NotAMask) -> Error {
    let fault = format!("there are more than two values, such as {first}, {second} and {third}");
    let message = Message::from(fault)
        .text("; expected ")
        .option("open")
        .text(" to say which can be entered, as in ")
        .option_set_to("open", second)
        .text(" or ")
        .option_set_to("open", "0:120")
        .text(", or else ")
        .option("costs");
    Error::bad_option(message)
}
