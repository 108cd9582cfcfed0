//! The options of a volume's reader.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::dtype::Dtype;
use super::layout::Layout;
use super::open::Open;
use crate::monitored::ReadMeter;
use gaemi_core::progress::{Hook, Progress};

/// How to read a volume's file.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(super) purpose: Purpose,
    pub(super) open: Option<Open>,
    pub(super) array: Option<String>,
    pub(super) model: Option<usize>,
    pub(super) band: Option<usize>,
    pub(super) shape: Option<Vec<usize>>,
    pub(super) dtype: Option<Dtype>,
    pub(super) axes: Option<String>,
    /// Whether `axes` may be meant for another array, and so need not fit this one.
    pub(super) are_axes_shared: bool,
    pub(super) spacing: Option<Vec<f64>>,
    pub(super) height: Option<PathBuf>,
    pub(super) is_world: bool,
    pub(super) hook: Hook,
    /// Reports to `hook` during one read, once [`Self::metered`] has set it.
    pub(super) meter: ReadMeter,
}

impl Options {
    /// Returns each format's defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the values of the cells that can be entered. An array with more than two distinct
    /// values needs this, unless it holds [`costs`](Self::costs).
    pub fn open(mut self, open: Open) -> Self {
        self.open = Some(open);
        self
    }

    /// Sets whether the file's values are the costs of its cells, which the volume then
    /// [carries](gaemi_core::volume::Volume::from_costs).
    ///
    /// Zero is free. Infinity, NaN, a declared no-data value and whatever [`open`](Self::open) leaves
    /// out are solid. A negative cost in an open cell is an error. `.vox` files and Moving AI maps hold
    /// no costs. There is a warning if most open cells are free and `open` is not set.
    ///
    /// ```
    /// use gaemi::format::volume::{self, Options};
    ///
    /// let file = std::io::Cursor::new([0, 7, 255]);
    /// let options = Options::new().shape(&[1, 3]).costs(true).open(":255".parse()?);
    /// let volume = volume::read(file, &options)?.into_volume();
    /// assert_eq!(volume.cost([0, 0, 1]), Some(7.0));
    /// assert!(volume.is_open([0, 0, 0]) && !volume.is_open([0, 0, 2]));
    /// # Ok::<(), gaemi::format::Error>(())
    /// ```
    pub fn costs(mut self, are_costs: bool) -> Self {
        self.purpose = if are_costs { Purpose::Costs } else { Purpose::Mask };
        self
    }

    /// Picks an array of an `.npz` file that holds several.
    pub fn array(mut self, name: &str) -> Self {
        self.array = Some(name.into());
        self
    }

    /// Picks a model of a `.vox` file that holds several, counting from 0.
    pub fn model(mut self, number: usize) -> Self {
        self.model = Some(number);
        self
    }

    /// Picks a band of a TIFF or PNG file that has several, counting from 1 as GDAL does.
    pub fn band(mut self, number: usize) -> Self {
        self.band = Some(number);
        self
    }

    /// Gives each cell a [height](gaemi_core::volume::Volume::with_heights), from the array in the
    /// file at `path`. It is laid over the volume as [sources](super::read_sources) are, and its
    /// cells without data become solid. Heights are converted to the unit of the lengths, if the
    /// files give both.
    ///
    /// If it is the volume's own file, every cell with a value is open, unless [`open`](Self::open)
    /// leaves it out.
    ///
    /// ```
    /// use gaemi::format::volume::{self, Options};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let path = folder.path().join("hill.pgm");
    /// std::fs::write(&path, "P2 3 1 255 0 40 70")?;
    /// let hill = volume::read_path(&path, &Options::new().height(&path))?.into_volume();
    /// assert_eq!((hill.open_count(), hill.height([0, 0, 2])), (3, Some(70.0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn height(mut self, path: impl AsRef<Path>) -> Self {
        self.height = Some(path.as_ref().into());
        self
    }

    /// Sets whether the volume's lists of [sources](super::read_sources) and of
    /// [queries](super::queries) hold points in the world, in place of indices. Each stands for
    /// [the cell that holds it](gaemi_core::volume::Volume::to_cell). A file with no place in the
    /// world is then refused.
    pub fn world(mut self, is_world: bool) -> Self {
        self.is_world = is_world;
        self
    }

    /// Reads the file as raw samples with these two or three sides, the last changing fastest.
    pub fn shape(mut self, sides: &[usize]) -> Self {
        self.shape = Some(sides.into());
        self
    }

    /// Sets the type of raw samples. The default is `uint8`.
    pub fn dtype(mut self, dtype: Dtype) -> Self {
        self.dtype = Some(dtype);
        self
    }

    /// Names the axes of a file that has no names for them, in index order, as in `zyx` or `yx`.
    /// Tables and arrays of sources are then matched by name. It also says that the pages of a TIFF
    /// file are slices, where the file calls them times, channels or series.
    ///
    /// ```
    /// use gaemi::format::volume::{self, Options};
    ///
    /// let options = Options::new().shape(&[2, 3]).axes("yx");
    /// let image = volume::read(std::io::Cursor::new([1; 6]), &options)?;
    /// assert_eq!(image.volume().frame().names(), ["y", "x"]);
    /// # Ok::<(), gaemi::format::Error>(())
    /// ```
    pub fn axes(mut self, letters: &str) -> Self {
        self.axes = Some(letters.to_ascii_lowercase().replace([',', ' '], ""));
        self
    }

    /// Says that [sources](super::read_sources) will be read too. If this file has other
    /// [`axes`](Self::axes), those are then taken to be the sources'.
    #[doc(hidden)]
    pub fn with_sources(mut self, has_sources: bool) -> Self {
        self.are_axes_shared = has_sources;
        self
    }

    /// Sets the size of a cell in place of the stored one: one size for all axes, or one for each.
    /// A file needs this if it lacks the size along an axis, or its cells are not boxes of one size.
    pub fn spacing(mut self, sizes: impl AsRef<[f64]>) -> Self {
        self.spacing = Some(sizes.as_ref().into());
        self
    }

    /// Calls `hook` now and then during a long read. If it returns [`Break`](ControlFlow::Break), the
    /// read ends with an error of the kind [`Cancelled`](crate::ErrorKind::Cancelled).
    ///
    /// The first phase is `reading`, as with a [`Monitored`](crate::Monitored) input, which
    /// is then not needed. Some formats have another after it.
    pub fn on_progress(
        mut self,
        hook: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        self.hook = Hook::new(hook);
        self
    }

    /// Returns the options for one read, of `size` bytes if that is known.
    pub(super) fn metered(&self, size: Option<u64>) -> Self {
        Self { meter: ReadMeter::new(&self.hook, size), ..self.clone() }
    }

    /// Returns the options that read a file's mask, as a part of this read.
    #[cfg(feature = "tiff")]
    pub(super) fn for_mask(&self) -> Self {
        Self { meter: self.meter.clone(), ..Self::new().open(Open::nonzero()).spacing([1.0]) }
    }

    /// Returns the index of the band that is read.
    #[cfg(feature = "tiff")]
    pub(super) fn band_index(&self) -> usize {
        self.band.unwrap_or(1).saturating_sub(1)
    }

    /// Returns true if the caller has said that a picture's pages, or a folder's files, are slices.
    pub(super) fn are_pages_slices(&self) -> bool {
        self.axes.as_deref() == Some("zyx")
    }

    /// Returns the values of open cells, or `None` if the array must be a mask.
    pub(super) fn chosen_values(&self) -> Option<Open> {
        match self.purpose {
            Purpose::Costs | Purpose::Heights { .. } if self.open.is_none() => {
                Some(Open::everything())
            }
            _ => self.open.clone(),
        }
    }
}

/// What an array's values stand for.
#[derive(Clone, Debug, Default)]
pub(super) enum Purpose {
    #[default]
    Mask,
    Costs,
    /// They are the heights of the array's own cells, or of a volume that was read before.
    Heights {
        volume: Option<Box<Layout>>,
    },
    /// The nonzero cells are sources in a volume that was read before.
    Sources {
        volume: Box<Layout>,
        wants_labels: bool,
    },
}

impl Purpose {
    /// Returns the volume that the array is to be laid over, unless it is the volume itself.
    pub(super) fn volume(&self) -> Option<&Layout> {
        match self {
            Self::Mask | Self::Costs => None,
            Self::Heights { volume } => volume.as_deref(),
            Self::Sources { volume, .. } => Some(volume),
        }
    }

    pub(super) fn wants_labels(&self) -> bool {
        matches!(self, Self::Sources { wants_labels: true, .. })
    }

    /// Returns the name, for messages, of the option that picks an array of an archive.
    pub(super) fn array_option(&self) -> &'static str {
        if matches!(self, Self::Sources { .. }) { "sources_array" } else { "array" }
    }
}
