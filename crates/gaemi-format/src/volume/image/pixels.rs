//! From pixels to one sample for each: unpacking small samples, merging equal channels, and
//! applying palettes and masks.
//!
//! Paint programs often save a grey mask as RGB or RGBA. That is read as grey if the colour channels
//! agree in every pixel that is not transparent.

use super::palette::{Palette, Shown};
use crate::Error;
use crate::message::Message;
use crate::volume::dtype::Dtype;
use crate::volume::options::Purpose;
use crate::volume::samples::Samples;
use gaemi_core::memory;
use gaemi_core::volume::Volume;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::volume) struct Pixels {
    pub(crate) height: usize,
    pub(crate) width: usize,
    /// The bits in a stored sample.
    pub(crate) bits: usize,
    /// The type of a decoded sample, which has at least a byte.
    pub(crate) dtype: Dtype,
    pub(crate) channels: usize,
    /// Whether the last channel is opacity.
    pub(crate) has_alpha: bool,
    /// 1 if the channels of a pixel lie together, or else `channels`.
    pub(crate) planes: usize,
}

impl Pixels {
    /// Returns the number of samples that a pixel has in one plane.
    pub(crate) fn interleaved(&self) -> usize {
        self.channels / self.planes
    }

    /// Returns the size in bytes of a row of `width` pixels of one plane. Each row is padded to
    /// whole bytes.
    pub(crate) fn row_bytes(&self, width: usize) -> u64 {
        (width as u64 * (self.interleaved() * self.bits) as u64).div_ceil(8)
    }
}

/// Short runs are buffered up to this size, since each call to [`Samples`] has a fixed cost.
const GATHERED_BYTES: usize = 1 << 14;

/// Converts the pixels of a file, in C order, to grey samples.
pub(in crate::volume) struct Grey<'a> {
    pub(super) samples: &'a mut Samples,
    pub(super) pixels: Pixels,
    /// The value of each index, if the samples are indices.
    values: Option<[u8; 256]>,
    /// A palette with colours, and where to note those that are used.
    colours: Option<(Palette, &'a mut Shown)>,
    /// A flag for each index, which is 0 if it is transparent.
    index_mask: Option<[u8; 256]>,
    /// The file's own mask, and the cell of it that comes next.
    mask: Option<(Volume, [usize; 3])>,
    gathered: Vec<u8>,
    /// A flag for each gathered sample, which is 0 if it is masked. It is empty if none can be.
    flags: Vec<u8>,
    /// The channel to take. Without one, all must be equal.
    band: Option<usize>,
    /// What the error for a colour image ends with.
    pub(crate) advice: Message,
}

impl<'a> Grey<'a> {
    /// `mask` has the shape of the file's pages, and is solid where they are to be.
    pub(super) fn new(
        samples: &'a mut Samples,
        pixels: Pixels,
        palette: Option<Palette>,
        shown: &'a mut Shown,
        mask: Option<Volume>,
    ) -> Self {
        Self {
            band: samples.options().band.map(|band| band - 1),
            samples,
            pixels,
            values: palette.as_ref().filter(|palette| palette.is_grey).map(Palette::values),
            index_mask: palette.as_ref().and_then(Palette::mask),
            colours: palette.filter(|palette| !palette.is_grey).map(|palette| (palette, shown)),
            mask: mask.map(|mask| (mask, [0; 3])),
            gathered: Vec::new(),
            flags: Vec::new(),
            advice: Message::default(),
        }
    }

    /// Appends pixels that are a single sample of whole bytes each.
    #[cfg(feature = "tiff")]
    pub(crate) fn push_samples(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        if self.values.is_none() && self.colours.is_none() && self.mask.is_none() {
            self.flush()?;
            return self.samples.push(bytes, &[]);
        }
        let size = self.pixels.dtype.bytes;
        bytes.chunks(GATHERED_BYTES).try_for_each(|run| self.push_pixels(&[run], run.len() / size))
    }

    /// Appends the first `count` pixels of `planes`.
    pub(crate) fn push_pixels(&mut self, planes: &[&[u8]], count: usize) -> Result<(), Error> {
        let size = self.pixels.dtype.bytes;
        // Small samples are unpacked a whole byte at a time.
        memory::reserve(&mut self.gathered, count * size + 8)?;
        match (self.pixels.bits, self.pixels.channels) {
            (1, _) => self.unpack::<8>(planes[0], count),
            (2, _) => self.unpack::<4>(planes[0], count),
            (4, _) => self.unpack::<2>(planes[0], count),
            (_, 1) => self.gathered.extend_from_slice(&planes[0][..count * size]),
            (8, _) => self.merge::<1>(planes, count)?,
            (16, _) => self.merge::<2>(planes, count)?,
            (32, _) => self.merge::<4>(planes, count)?,
            _ => self.merge::<8>(planes, count)?,
        }
        if self.gathered.len() >= GATHERED_BYTES {
            self.flush()?;
        }
        Ok(())
    }

    /// Gathers samples of which there are `PER_BYTE` in a byte, from its highest bit down.
    fn unpack<const PER_BYTE: usize>(&mut self, bytes: &[u8], count: usize) {
        let bits = 8 / PER_BYTE;
        let start = self.gathered.len();
        self.gathered.resize(start + count.next_multiple_of(PER_BYTE), 0);
        let (groups, _) = self.gathered[start..].as_chunks_mut::<PER_BYTE>();
        for (group, &byte) in groups.iter_mut().zip(bytes) {
            *group = std::array::from_fn(|place| (byte << (place * bits)) >> (8 - bits));
        }
        self.gathered.truncate(start + count);
    }

    /// Gathers the chosen channel, whose samples have `SIZE` bytes, or else checks that all agree.
    fn merge<const SIZE: usize>(&mut self, planes: &[&[u8]], count: usize) -> Result<(), Error> {
        let stride = self.pixels.interleaved();
        let channel = |channel: usize| {
            let (samples, _) = planes[channel / stride].as_chunks::<SIZE>();
            samples[channel % stride..].iter().step_by(stride).take(count)
        };
        let channels = self.pixels.channels;
        let colours = channels - usize::from(self.pixels.has_alpha);
        let first_flag = self.flags.len();
        if self.pixels.has_alpha {
            memory::reserve(&mut self.flags, count)?;
            self.flags.extend(channel(colours).map(|alpha| u8::from(*alpha != [0; SIZE])));
        }
        let is_shown = |pixel: usize| self.flags.get(first_flag + pixel) != Some(&0);
        let differs = |colour: usize| {
            let mut pairs = channel(colour).zip(channel(0)).enumerate();
            pairs.any(|(pixel, (sample, first))| sample != first && is_shown(pixel))
        };
        if self.band.is_none() && (1..colours).any(differs) {
            let fault = Message::from(format!(
                "it has {channels} channels that differ, as in a colour image; expected grey, or "
            ));
            let fault = match &self.samples.options().purpose {
                Purpose::Heights { volume: None } => {
                    fault.text("one band saved alone, or for a volume ").option_set_to("band", 1)
                }
                purpose if purpose.volume().is_some() => fault.text("one band saved alone"),
                _ => fault.option_set_to("band", 1).text(" to pick a band"),
            };
            return Err(Error::new(fault.then(self.advice.clone())));
        }
        for sample in channel(self.band.unwrap_or(0)) {
            self.gathered.extend_from_slice(sample);
        }
        Ok(())
    }

    /// Passes on the gathered samples. Call it after the last pixel.
    pub(crate) fn flush(&mut self) -> Result<(), Error> {
        if let Some((palette, shown)) = &mut self.colours {
            let mut used = [false; 256];
            self.gathered.iter().for_each(|&index| used[usize::from(index)] = true);
            palette.note(&used, shown);
        }
        if let Some(flags) = &self.index_mask {
            self.flags = memory::collect(self.gathered.iter().map(|&at| flags[usize::from(at)]))?;
        }
        if let Some(values) = &self.values {
            self.gathered.iter_mut().for_each(|sample| *sample = values[usize::from(*sample)]);
        }
        if let Some((mask, cell)) = &mut self.mask {
            memory::grow(&mut self.flags, self.gathered.len() / self.pixels.dtype.bytes, 1)?;
            for flag in &mut self.flags {
                *flag &= u8::from(mask.is_open(*cell));
                *cell = next_cell(*cell, &self.pixels);
            }
        }
        self.samples.push(&mut self.gathered, &self.flags)?;
        self.gathered.clear();
        self.flags.clear();
        Ok(())
    }

    /// Reports progress during work that yields no pixels yet.
    #[cfg(feature = "png")]
    pub(crate) fn count_effort(&mut self, effort: usize) -> Result<(), Error> {
        self.samples.count_effort(effort)
    }
}

/// Returns the cell that follows in C order.
fn next_cell([page, row, column]: [usize; 3], pixels: &Pixels) -> [usize; 3] {
    if column + 1 < pixels.width {
        [page, row, column + 1]
    } else if row + 1 < pixels.height {
        [page, row + 1, 0]
    } else {
        [page + 1, 0, 0]
    }
}
