//! Laying an array of heights over a volume.

use super::contents::Contents;
use super::costs::CostList;
use super::options::{Options, Purpose};
use crate::Error;
use gaemi_core::{memory, shape};

/// Returns the options that read the heights for the volume of `about`. `options` are the volume's,
/// whose choice of an array holds for the heights too if they are in its own file.
pub(super) fn options_for(about: &Contents, options: &Options, is_own_file: bool) -> Options {
    let of_file = if is_own_file { options.clone() } else { Options::new() };
    Options {
        purpose: Purpose::Heights { volume: Some(Box::new(about.layout())) },
        axes: options.axes.clone(),
        are_axes_shared: true,
        spacing: options.spacing.clone(),
        is_world: false,
        hook: options.hook.clone(),
        ..of_file
    }
}

/// Gives the volume of `contents` the heights of `array`.
pub(super) fn lay_over(
    mut contents: Contents,
    array: Contents,
    options: &Options,
) -> Result<Contents, Error> {
    check_has_heights(&array)?;
    let layout = contents.layout();
    let alignment = array.layout().alignment_with(&layout)?;
    contents.geometry.check_same_cells(&array.geometry, &alignment)?;

    let [floors, rows, columns] = array.volume.shape();
    let mut heights = memory::filled(layout.cell_count(), f64::NAN)?;
    let mut meter = options.hook.meter("aligning", heights.len() as u64);
    for row in 0..floors * rows {
        for cell in (0..columns).map(|column| [row / rows, row % rows, column]) {
            let index = shape::index_of(layout.shape, alignment.cell(cell));
            heights[index] = array.volume.height(cell).unwrap_or(f64::NAN);
        }
        meter.advance(columns)?;
    }
    drop(array.volume);
    contents.volume =
        CostList::Double(heights).attach_to(contents.volume, true, &layout, &options.hook)?;
    contents.warnings.extend(array.warnings);
    Ok(contents)
}

/// Refuses the `contents` of a format that holds no numbers.
pub(super) fn check_has_heights(contents: &Contents) -> Result<(), Error> {
    if contents.volume.has_heights() {
        return Ok(());
    }
    Err(Error::bad_option("this format holds no heights; expected an array of numbers"))
}
