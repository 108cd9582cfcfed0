//! What a file says of its axes, its cells' size and its place, and the frame that follows from that.
//!
//! Every reader of a volume ends here, so these rules hold for all formats:
//!
//! - The stored size is used unless the options give one.
//! - A size that would give wrong lengths is refused, with the option that replaces it.
//! - The options may name axes that the file leaves unnamed, and cannot rename any.

use super::crs::Map;
use super::layout::Layout;
use super::options::Options;
use crate::Error;
use crate::message::{Message, quoted};
use gaemi_core::unit;
use gaemi_core::volume::{Alignment, Frame, Place, are_same_sizes, is_sheared};

/// The order of a format's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Order {
    #[default]
    Unknown,
    /// As in scans and voxel maps.
    Xyz,
    /// As in pictures: slices, rows and columns.
    Zyx,
    /// As the file itself says.
    #[cfg(feature = "tiff")]
    Letters(&'static str),
}

/// A file's own account of its frame. Arrays have an entry for each of the volume's three axes.
#[derive(Clone, Debug, Default)]
pub(super) struct Geometry {
    pub(super) order: Order,
    pub(super) sizes: [Option<f64>; 3],
    pub(super) unit: Option<&'static str>,
    /// Whether the sizes are only a resolution for printing, which is used only on request.
    pub(super) is_for_printing: bool,
    /// Why the sizes would give wrong lengths, ending with the option to give instead.
    pub(super) flaw: Option<Message>,
    pub(super) place: Option<Place>,
    pub(super) map: Option<Map>,
    /// The unit of the values, if the file says that they are lengths.
    pub(super) value_unit: Option<&'static str>,
}

impl Geometry {
    /// Returns the geometry of a format that only names its axes.
    pub(super) fn of_order(order: Order) -> Self {
        Self { order, ..Self::default() }
    }

    /// Returns the frame of an array with this `layout`.
    pub(super) fn frame(&self, layout: &Layout, options: &Options) -> Result<Frame, Error> {
        let frame = self.named(layout.frame, options)?.with_place(self.place);
        if options.purpose.volume().is_some() || (options.spacing.is_none() && frame.is_on_globe())
        {
            return Ok(frame);
        }
        let stored = self.complete_sizes(layout);
        let sizes = match &options.spacing {
            Some(given) => given,
            None if self.is_for_printing || self.stored(layout).is_empty() => return Ok(frame),
            None => {
                self.check_measurable(layout)?;
                stored.as_ref().ok_or_else(|| self.missing_size(layout))?
            }
        };
        let is_stored = stored.as_ref().is_some_and(|stored| are_same_sizes(sizes, stored));
        frame.with_cell_size(sizes, self.unit.filter(|_| is_stored)).ok_or_else(|| {
            let axes = frame.axes();
            let fault = format!("the file is {axes}D; expected {axes} sizes in ");
            Error::bad_option(Message::from(fault).option("spacing").text(", or one for all"))
        })
    }

    fn named(&self, frame: Frame, options: &Options) -> Result<Frame, Error> {
        let letters = match self.order {
            Order::Xyz => Some(&"xyz"[..frame.axes()]),
            Order::Zyx => Some(&"zyx"[frame.first_axis()..]),
            #[cfg(feature = "tiff")]
            Order::Letters(letters) => Some(letters),
            Order::Unknown => options.axes.as_deref(),
        };
        let named = letters.and_then(|letters| frame.with_names(letters)).unwrap_or(frame);
        if !options.are_axes_shared {
            check_names(&named, options.axes.as_deref())?;
        }
        Ok(named)
    }

    /// Refuses an array whose cells have another size than those of this volume. Only sizes in a
    /// known unit count, since writers that were told none store 1.
    pub(super) fn check_same_cells(
        &self,
        array: &Self,
        alignment: &Alignment,
    ) -> Result<(), Error> {
        let unit_of = |file: &Self| file.unit.filter(|_| !file.is_for_printing);
        let (Some(ours), Some(theirs)) = (unit_of(self), unit_of(array)) else { return Ok(()) };
        for (axis, size) in self.sizes.into_iter().enumerate() {
            let (Some(size), Some(other)) = (size, array.sizes[alignment.array_axis(axis)]) else {
                continue;
            };
            if unit::convert(other, theirs, ours).is_some_and(|it| (it / size - 1.0).abs() > 0.01) {
                return Err(Error::new(format!(
                    "the array lies on another grid, with cells of {} {theirs} for the volume's {} \
                     {ours}; resample it, or save it as .npy to match cells by index",
                    other as f32, size as f32
                )));
            }
        }
        Ok(())
    }

    /// Returns the sizes that the file stores for its own axes.
    fn stored(&self, layout: &Layout) -> Vec<f64> {
        layout.frame.coordinates(&self.sizes).iter().flatten().copied().collect()
    }

    /// Returns a size for each of the file's axes, if none lacks one. No step goes along a side of
    /// 1, so that needs none.
    fn complete_sizes(&self, layout: &Layout) -> Option<Vec<f64>> {
        let axes = layout.frame.coordinates(&self.sizes).iter().zip(layout.sides());
        axes.map(|(size, &side)| size.or((side == 1).then_some(1.0))).collect()
    }

    /// Returns the stored size of each of the file's axes, even if it is only for printing.
    pub(super) fn require_sizes(&self, layout: &Layout) -> Result<Vec<f64>, Error> {
        if self.stored(layout).is_empty() {
            let fault = Message::from("the file stores no spacing; expected numbers in ");
            return Err(Error::bad_option(fault.option("spacing")));
        }
        self.complete_sizes(layout).ok_or_else(|| self.missing_size(layout))
    }

    fn missing_size(&self, layout: &Layout) -> Error {
        let unit = self.unit.map(|unit| format!(" in {unit}")).unwrap_or_default();
        let message = Message::from("the file stores no cell size for some axis; expected ")
            .option_set_to("spacing", shown(layout.frame.coordinates(&self.sizes).iter().copied()))
            .text(format!(" with a size{unit} for `?`, or "))
            .option_set_to("spacing", 1)
            .text(" to measure in cells");
        Error::bad_option(message)
    }

    /// Refuses a grid whose cells are no boxes of one size.
    fn check_measurable(&self, layout: &Layout) -> Result<(), Error> {
        if let Some(flaw) = &self.flaw {
            return Err(Error::bad_option(flaw.clone()));
        }
        let Some(place) = &self.place else { return Ok(()) };
        let long_axes = (0..3).filter(|&axis| layout.shape[axis] > 1);
        if !is_sheared(&long_axes.map(|axis| place.steps[axis]).collect::<Vec<_>>()) {
            return Ok(());
        }
        let message = Message::from(
            "the axes are sheared, as in CT with a tilted gantry; expected right angles, so \
             resample it, or give ",
        );
        let message = message.option("spacing").text(" to measure as if they were square");
        Err(Error::bad_option(message))
    }
}

/// Refuses `given` names of axes, unless `frame` has them.
pub(super) fn check_names(frame: &Frame, given: Option<&str>) -> Result<(), Error> {
    let names = frame.names().concat();
    let Some(given) = given.filter(|&given| names.is_empty() || given != names) else {
        return Ok(());
    };
    let fault = Message::default().option("axes").text(format!(" is {}", quoted(given)));
    let message = if names.is_empty() {
        let axes = frame.axes();
        fault
            .text(format!("; expected a letter for each of the file's {axes} axes, as in "))
            .option_set_to("axes", &"zyx"[frame.first_axis()..])
    } else {
        fault.text(format!(", but the file's own axes are `{names}`; expected those, or none"))
    };
    Err(Error::bad_option(message))
}

/// Returns `stored` as a cell size, or `None` if it is 0, subnormal or not finite. Some writers
/// negate it to flip an axis.
#[cfg(any(feature = "nifti", feature = "tiff"))]
pub(super) fn cell_size(stored: f64) -> Option<f64> {
    stored.is_normal().then_some(stored.abs())
}

/// Returns sizes as they are typed, with `?` for a missing one. Single precision hides the error of
/// one that was stored as a fraction.
pub(super) fn shown(sizes: impl IntoIterator<Item = Option<f64>>) -> String {
    let text = |size: Option<f64>| size.map_or("?".into(), |size| (size as f32).to_string());
    sizes.into_iter().map(text).collect::<Vec<_>>().join(",")
}
