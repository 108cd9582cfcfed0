//! Volumes from scans, voxel editors and benchmark maps.
//!
//! | Format | Axes | Open by default | Cargo feature |
//! |---|---|---|---|
//! | NumPy `.npy` and `.npz` | unknown | `nonzero` | `npy` |
//! | TIFF stack | z, y, x | `nonzero` | `tiff` |
//! | PNG image | y, x | `nonzero` | `png` |
//! | PGM image | y, x | `nonzero` | |
//! | folder of TIFF, PNG or PGM slices | z, y, x | `nonzero` | the slices' |
//! | NIfTI `.nii` and `.nii.gz` | x, y, z | `nonzero` | `nifti` |
//! | NRRD | x, y, z | `nonzero` | `nrrd` |
//! | raw samples | unknown | `nonzero` | |
//! | MagicaVoxel `.vox` | x, y, z | `0` | |
//! | Moving AI `.3dmap` and `.map` | x, y, z | `0` | |
//!
//! The format is detected from the contents. A 2D file gives a volume whose first side is 1. The
//! volume's [frame](gaemi_core::volume::Frame) has the file's cell size, which a search uses. With
//! [`Options::costs`] the values are the cells' costs, [`Options::height`] adds heights, and
//! [`read_sources`] reads the sources of a field.
//!
//! ```
//! use gaemi::format::volume::{self, Options};
//!
//! let file = std::io::Cursor::new([200, 90, 10, 20]);
//! let options = Options::new().shape(&[2, 2]).open("0:100".parse()?);
//! let contents = volume::read(file, &options)?;
//! assert_eq!((contents.volume().shape(), contents.volume().open_count()), ([1, 2, 2], 3));
//! # Ok::<(), gaemi::format::Error>(())
//! ```

#[cfg(feature = "nifti")]
pub(super) mod affine;
mod classify;
mod contents;
mod costs;
#[cfg_attr(not(any(feature = "nifti", feature = "tiff")), expect(dead_code))]
pub(super) mod crs;
mod dtype;
mod folder;
mod format;
mod geometry;
#[cfg(feature = "nifti")]
mod gzip;
mod heights;
mod image;
mod labels;
mod layout;
mod listed;
#[cfg(any(feature = "nifti", feature = "tiff"))]
mod map;
mod moving_ai;
#[cfg(feature = "nifti")]
pub(super) mod nifti;
#[cfg(feature = "npy")]
mod npy;
#[cfg(feature = "nrrd")]
mod nrrd;
mod open;
mod options;
mod placement;
mod queries;
mod raw;
mod read;
mod samples;
#[cfg(feature = "nifti")]
mod scan;
mod seekable;
#[cfg(feature = "tiff")]
mod sidecar;
mod sources;
mod sparse;
#[cfg(feature = "nifti")]
mod stated;
#[cfg(test)]
mod tests;
#[cfg(feature = "tiff")]
mod tiff;
mod unmatched;
mod vox;

#[doc(hidden)]
pub use classify::{Classifier, NotAMask, mask_classifier};
pub use contents::Contents;
#[doc(hidden)]
pub use crs::Crs;
pub use dtype::Dtype;
pub(super) use format::is_tiff;
#[cfg(feature = "npy")]
pub(super) use npy::Numbers;
pub use open::Open;
pub use options::Options;
pub use placement::Placement;
pub use queries::{Query, queries};
pub(super) use read::read_heights;
pub use read::{files_of, read, read_path};
pub use sources::{SourceOptions, read_sources, read_sources_from};
#[cfg(feature = "nifti")]
#[doc(hidden)]
pub use stated::Stated;
