//! Arrays as NIfTI files: a header, and the values with the first index changing fastest.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use glam::DVec3;

use super::element::{Element, check_image};
use super::transpose::write_in_order;
use crate::volume::Placement;
use crate::volume::affine::{ALIGNED, Affines};
use crate::volume::nifti::layout::{EXTENDER_BYTES, NIFTI_1, NIFTI_2, SIZEOF_HDR};

/// The fraction of a cell by which NIfTI-1's single precision may move a scan. No viewer shows it.
const MAX_SHIFT: f64 = 1e-3;

/// Writes a 2D or 3D array as a `.nii` file. `values` are in C order: the last index changes fastest.
///
/// If the axes of `placement` have names, the file has them in the order x, y, z. If not, nibabel
/// indexes it as the array is indexed.
///
/// The file has the affines of the NIfTI or NRRD file that `placement` came from, or else one made of
/// the spacing. It is NIfTI-1, unless a side above 32,767 or the position's precision needs NIfTI-2.
///
/// ```
/// use gaemi::format::volume::Placement;
///
/// let placement = Placement::new().with_spacing([2.0, 0.5, 0.5]);
/// let mut file = Vec::new();
/// gaemi::format::write::nifti(&mut file, &[2, 1, 2], &[0.0_f32, 0.5, 2.0, 2.5], &placement)?;
/// assert_eq!(&file[344..347], b"n+1");
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// Those of `output`, or [`InvalidInput`](io::ErrorKind::InvalidInput) if `shape` is not that of so
/// many values in 2D or 3D, or the spacing is not positive.
pub fn nifti<T: Element>(
    mut output: impl Write,
    shape: &[usize],
    values: &[T],
    placement: &Placement,
) -> io::Result<()> {
    check_image(shape, values.len(), placement)?;
    let first_axis = 3 - shape.len();
    let axes = placement.xyz_order(shape.len()).unwrap_or_else(|| (first_axis..3).collect());
    let affines = match &placement.affines {
        Some(affines) => affines,
        None => &from_frame(placement, &axes),
    };
    let sides: Vec<_> = axes.iter().map(|axis| shape[axis - first_axis]).collect();
    output.write_all(&header::<T>(&sides, affines))?;
    write_in_order(&mut output, shape, values, &axes)
}

/// Writes a `.nii.gz` file: that of [`nifti`], compressed at gzip's fastest level.
///
/// ```
/// use gaemi::format::volume::Placement;
///
/// let mut file = Vec::new();
/// gaemi::format::write::nifti_gz(&mut file, &[100, 100], &[-1; 10_000], &Placement::new())?;
/// assert!(file.len() < 10_000);
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// As for [`nifti`].
pub fn nifti_gz<T: Element>(
    output: impl Write,
    shape: &[usize],
    values: &[T],
    placement: &Placement,
) -> io::Result<()> {
    // Check first, since even an encoder that is dropped unused writes an empty archive.
    check_image(shape, values.len(), placement)?;
    let mut encoder = GzEncoder::new(output, Compression::fast());
    nifti(&mut encoder, shape, values, placement)?;
    encoder.try_finish()
}

/// Returns the affines of the frame's place in a scanner, or else those that lay these `axes` of the
/// volume along x, y and z.
fn from_frame(placement: &Placement, axes: &[usize]) -> Affines {
    if let Some(mut place) = placement.frame.place().filter(|_| placement.is_scan()) {
        place.steps.rotate_left(placement.frame.first_axis());
        return Affines::new(place.steps, place.origin, ALIGNED, placement.frame.unit());
    }
    let mut steps = DVec3::AXES;
    for (step, &axis) in steps.iter_mut().zip(axes) {
        *step *= placement.spacing()[axis];
    }
    Affines::new(steps, DVec3::ZERO, ALIGNED, placement.frame.unit())
}

/// Returns all that comes before the values.
fn header<T: Element>(shape: &[usize], affines: &Affines) -> Vec<u8> {
    let layout = if fits_version_1(shape, affines) { &NIFTI_1 } else { &NIFTI_2 };
    let length = layout.header_bytes + EXTENDER_BYTES;
    let mut header = vec![0; length];
    SIZEOF_HDR.set(&mut header, &[layout.header_bytes as f64]);
    header[layout.magic_offset..][..layout.magic.len()].copy_from_slice(layout.magic);
    layout.vox_offset.set(&mut header, &[length as f64]);

    let mut dim = [1.0; 8];
    dim[0] = shape.len() as f64;
    for (entry, &side) in dim[1..].iter_mut().zip(shape) {
        *entry = side as f64;
    }
    layout.dim.set(&mut header, &dim);
    layout.datatype.set(&mut header, &[f64::from(datatype::<T>())]);
    layout.bitpix.set(&mut header, &[8.0 * size_of::<T>() as f64]);
    layout.scl_slope.set(&mut header, &[1.0]);

    let mut pixdim = [1.0; 8];
    pixdim[0] = if affines.is_mirrored { -1.0 } else { 1.0 };
    pixdim[1..4].copy_from_slice(&affines.sizes);
    layout.pixdim.set(&mut header, &pixdim);
    layout.xyzt_units.set(&mut header, &[f64::from(affines.unit_code)]);
    layout.qform_code.set(&mut header, &[f64::from(affines.qform_code)]);
    layout.quatern.set(&mut header, &affines.quaternion);
    layout.qoffset.set(&mut header, &affines.offset);
    layout.sform_code.set(&mut header, &[f64::from(affines.sform_code)]);
    layout.srow.set(&mut header, affines.sform.as_flattened());
    header
}

/// Returns the standard's code for the type.
fn datatype<T: Element>() -> i16 {
    const INT32: i16 = 8;
    const FLOAT32: i16 = 16;
    const FLOAT64: i16 = 64;
    const INT64: i16 = 1024;
    match size_of::<T>() {
        4 if T::IS_FLOAT => FLOAT32,
        4 => INT32,
        _ if T::IS_FLOAT => FLOAT64,
        _ => INT64,
    }
}

/// Returns true if NIfTI-1, which more programs read, can hold the shape and the position.
fn fits_version_1(shape: &[usize], affines: &Affines) -> bool {
    let least_size = affines.sizes.into_iter().fold(f64::INFINITY, f64::min);
    let is_moved = |x: f64| (f64::from(x as f32) - x).abs() > MAX_SHIFT * least_size;
    let mut offsets = affines.offset.into_iter().chain(affines.sform.map(|row| row[3]));
    shape.iter().all(|&side| i16::try_from(side).is_ok())
        && affines.sizes.iter().all(|&size| (size as f32).is_normal())
        && !offsets.any(is_moved)
}
