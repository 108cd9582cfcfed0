//! An `.npy` file of sources: an array of the volume's shape, or a list of cells as `numpy.argwhere`
//! gives it.

use std::io::Read;

use super::array;
use super::header::Header;
use super::numbers::Numbers;
use crate::Error;
use crate::volume::contents::Contents;
use crate::volume::layout::Layout;
use crate::volume::options::Options;
use gaemi_core::shape::Sides;
use gaemi_core::volume::Sources;

/// Adds a list of cells in `volume` to `sources`. Any other array is returned instead.
pub(in crate::volume) fn read(
    size: Option<u64>,
    input: &mut dyn Read,
    volume: &Layout,
    sources: &mut Sources,
    options: &Options,
) -> Result<Option<Contents>, Error> {
    let header = Header::read(input)?;
    let axes = volume.numbers_per_cell();
    // An array with the volume's sides, in whatever order, is meant as an image.
    let is_image = match (&header.shape[..], volume.shape) {
        (&[rows, columns], [1, height, width]) => {
            [rows, columns] == [height, width] || [columns, rows] == [height, width]
        }
        _ => false,
    };
    let row_count = match header.shape[..] {
        [length] if length == axes => 1,
        [rows, columns] if !is_image && columns == axes => rows,
        [rows, columns] if !is_image && (rows == axes || columns <= 3) => {
            return Err(neither_list_nor_image(&header.shape, volume));
        }
        _ => return array::read_samples(&header, size, input, options).map(Some),
    };
    if row_count == 0 && sources.is_empty() {
        return Err(Error::new("the list of cells is empty; expected at least one source"));
    }

    let numbers = Numbers::read_after(header, input)?;
    let mut meter = options.hook.meter("listing", row_count as u64);
    for row in 0..row_count {
        let number = |axis| numbers.get(row, axis);
        let cell = cell_of(number, volume).map_err(|error| error.about("row", row as u64))?;
        sources.push(cell)?;
        meter.advance(1)?;
    }
    Ok(None)
}

/// The cell that has `number(axis)` as its coordinate along each of the file's axes.
fn cell_of(number: impl Fn(usize) -> f64, volume: &Layout) -> Result<[usize; 3], Error> {
    if volume.is_world {
        return volume
            .cell_holding(&(0..volume.numbers_per_cell()).map(number).collect::<Vec<_>>());
    }
    let mut cell = [0; 3];
    for (axis, coordinate) in cell[volume.frame.first_axis()..].iter_mut().enumerate() {
        let value = number(axis);
        let is_index = value >= 0.0 && value.fract() == 0.0;
        if !is_index {
            let message = format!("{value:?} is not an index; expected a whole number from 0");
            return Err(Error::new(message));
        }
        *coordinate = value as usize;
    }
    volume.check_contains(cell)?;
    Ok(cell)
}

fn neither_list_nor_image(sides: &[usize], volume: &Layout) -> Error {
    let advice = if sides[0] == volume.numbers_per_cell() { ", so transpose it" } else { "" };
    Error::new(format!(
        "the array has {} numbers; expected the volume's {}, or a list of N x {} with a cell in \
         each row{advice}",
        Sides(sides),
        Sides(volume.sides()),
        volume.numbers_per_cell()
    ))
}
