//! One file of pictures, or several of one size and type, as one volume.

use super::palette::{Palette, Shown};
use super::pixels::{Grey, Pixels};
use crate::message::{Message, counted, quoted_name};
use crate::volume::contents::Contents;
use crate::volume::dtype::Kind;
use crate::volume::geometry::{Geometry, Order};
use crate::volume::layout::Layout;
use crate::volume::open::Number;
use crate::volume::options::Options;
use crate::volume::samples::{Encoding, Samples, Scale};
use crate::{Error, Warning};
use gaemi_core::shape::Sides;
use gaemi_core::volume::Volume;

/// What a picture's header says.
pub(in crate::volume) struct Slice {
    pub(crate) pixels: Pixels,
    pub(crate) no_data: Option<Number>,
    pub(crate) scale: Option<Scale>,
    pub(crate) palette: Option<Palette>,
    /// It is solid at the cells that the file masks.
    pub(crate) mask: Option<Volume>,
    pub(crate) geometry: Geometry,
}

impl Slice {
    /// Returns a slice of which only the pixels are known.
    pub(crate) fn new(pixels: Pixels) -> Self {
        let geometry = Geometry::default();
        Self { pixels, no_data: None, scale: None, palette: None, mask: None, geometry }
    }

    /// Returns the size and the type in words, which all slices of a stack must share. The channels
    /// are not part of it, since they have to be equal anyway.
    fn description(&self) -> String {
        let Pixels { height, width, bits, dtype, .. } = self.pixels;
        let samples = match dtype.kind {
            // Writers give indices as few bits as the palette needs.
            _ if self.palette.is_some() => "palette indices".into(),
            Kind::Unsigned => format!("{bits}-bit samples"),
            Kind::Signed => format!("signed {bits}-bit samples"),
            Kind::Float => format!("{bits}-bit floats"),
        };
        let mut description = format!("{height} x {width} {samples}");
        if let Some(Scale { slope, intercept }) = self.scale {
            description += &format!(" times {slope:?} plus {intercept:?}");
        }
        if let Some(Number { real, .. }) = self.no_data {
            description += &format!(" with the no-data value {real:?}");
        }
        description
    }
}

/// What the files beside a picture say of it.
#[derive(Default)]
pub(in crate::volume) struct Sidecars {
    pub(crate) no_data: Option<Number>,
    pub(crate) scale: Option<Scale>,
    pub(crate) mask: Option<Volume>,
    pub(crate) geometry: Option<Geometry>,
    pub(crate) value_unit: Option<&'static str>,
}

pub(in crate::volume) struct Stack<'a> {
    /// For a folder, the name of its first file.
    first_name: Option<&'a str>,
    /// The number of slices, or `None` for a picture by itself, which is 2D. A file by itself that
    /// has several pages sets it before it begins.
    pub(crate) depth: Option<usize>,
    /// The first slice, once it has begun, and the samples of all.
    begun: Option<(Slice, Samples)>,
    shown: Shown,
    /// Whether an earlier reading has shown that every palette stands for greys.
    is_known_grey: bool,
    /// Those of the file that begins next.
    pub(crate) sidecars: Sidecars,
    pub(crate) options: &'a Options,
    pub(crate) warning: Option<Warning>,
}

impl<'a> Stack<'a> {
    /// Starts the stack of one file.
    pub(crate) fn of_file(options: &'a Options) -> Self {
        Self {
            first_name: None,
            depth: None,
            begun: None,
            shown: Shown::default(),
            is_known_grey: false,
            sidecars: Sidecars::default(),
            options,
            warning: None,
        }
    }

    /// Starts the stack of a folder of `depth` files, of which the first has `first_name`.
    pub(crate) fn of_folder(depth: usize, first_name: &'a str, options: &'a Options) -> Self {
        Self { first_name: Some(first_name), depth: Some(depth), ..Self::of_file(options) }
    }

    pub(crate) fn is_folder(&self) -> bool {
        self.first_name.is_some()
    }

    /// Calls `read`, which reads all files into this stack. If they turn out to be a grey image under
    /// a palette with colours, it starts again.
    pub(crate) fn read_with(
        mut self,
        mut read: impl FnMut(&mut Self) -> Result<(), Error>,
    ) -> Result<Contents, Error> {
        let depth = self.depth;
        read(&mut self)?;
        if self.shown.is_grey_image() {
            self = Self { depth, begun: None, is_known_grey: true, ..self };
            read(&mut self)?;
        }
        self.finish()
    }

    /// Starts the next file, and returns the sink for its pixels.
    pub(crate) fn begin(&mut self, mut slice: Slice) -> Result<Grey<'_>, Error> {
        let sidecars = std::mem::take(&mut self.sidecars);
        slice.no_data = sidecars.no_data.or(slice.no_data);
        slice.scale = sidecars.scale.or(slice.scale);
        if let Some(geometry) = sidecars.geometry.filter(|_| slice.geometry.place.is_none()) {
            slice.geometry = geometry;
        }
        slice.geometry.value_unit = sidecars.value_unit.or(slice.geometry.value_unit);
        if let Some(palette) = &mut slice.palette {
            palette.is_grey |= self.is_known_grey;
        }
        let mask = slice.mask.take().or(sidecars.mask);
        let (pixels, palette) = (slice.pixels, slice.palette.clone());
        self.check_mask(mask.as_ref(), &pixels)?;
        if let Some(band) = self.options.band.filter(|band| !(1..=pixels.channels).contains(band)) {
            let bands = counted(pixels.channels, "band");
            let fault = format!(" is {band}, but the file has {bands}; expected a number from 1");
            return Err(Error::bad_option(Message::default().option("band").text(fault)));
        }

        let begun = match self.begun.take() {
            Some((mut first, samples)) => {
                self.compare(slice, &mut first)?;
                (first, samples)
            }
            None => {
                let samples = self.samples_for(&slice)?;
                (slice, samples)
            }
        };
        let (_, samples) = self.begun.insert(begun);
        Ok(Grey::new(samples, pixels, palette, &mut self.shown, mask))
    }

    fn check_mask(&self, mask: Option<&Volume>, pixels: &Pixels) -> Result<(), Error> {
        let pages = self.depth.filter(|_| !self.is_folder()).unwrap_or(1);
        let expected = [pages, pixels.height, pixels.width];
        match mask.map(Volume::shape) {
            Some(found) if found != expected => Err(Error::new(format!(
                "its mask has {} cells; expected the image's {}",
                Sides(&found),
                Sides(&expected)
            ))),
            _ => Ok(()),
        }
    }

    fn samples_for(&self, first: &Slice) -> Result<Samples, Error> {
        let Pixels { height, width, dtype, .. } = first.pixels;
        let sides: Vec<_> = self.depth.into_iter().chain([height, width]).collect();
        let mut geometry = first.geometry.clone();
        if geometry.order == Order::Unknown {
            geometry.order = Order::Zyx;
        }
        if self.depth.is_none() {
            geometry.sizes[0] = None;
        }
        let encoding = Encoding { dtype, scale: first.scale, no_data: first.no_data };
        Samples::new(Layout::new(&sides)?, geometry, encoding, self.options)
    }

    /// Refuses a `slice` that is unlike the `first`, which keeps the longest palette so far.
    fn compare(&self, slice: Slice, first: &mut Slice) -> Result<(), Error> {
        let first_name = quoted_name(self.first_name.unwrap_or_default());
        let found = slice.description();
        let expected = first.description();
        if found != expected {
            return Err(Error::new(format!(
                "it has {found}; expected {expected}, as in {first_name}"
            )));
        }

        let (ours, theirs) = (&slice.geometry, &first.geometry);
        let is_size_used = self.options.spacing.is_none()
            && self.options.purpose.volume().is_none()
            && !theirs.is_for_printing;
        if is_size_used && (ours.sizes != theirs.sizes || ours.place != theirs.place) {
            let fault = format!(
                "its cell size or its position is not that of {first_name}; expected the slices of \
                 one volume, or "
            );
            return Err(Error::bad_option(Message::from(fault).option("spacing")));
        }

        if let (Some(ours), Some(theirs)) = (slice.palette, &mut first.palette) {
            if !ours.agrees_with(theirs) {
                return Err(Error::new(
                    "its palette is not that of the slices before it, so one index would stand for \
                     two colours; expected one palette, or grey images",
                ));
            }
            if ours.colours.len() > theirs.colours.len() {
                *theirs = ours;
            }
        }
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<Contents, Error> {
        let Some((_, samples)) = self.begun else {
            return Err(Error::new("there is no slice; expected at least one"));
        };
        let mut contents = samples.finish()?;
        contents.warnings.extend(self.warning);
        Ok(contents)
    }
}
