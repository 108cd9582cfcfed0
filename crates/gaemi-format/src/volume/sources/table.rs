//! A table with a cell in each row.

use std::io::Read;

use crate::text::{Scanner, Text};
use crate::volume::contents::Contents;
use crate::{Error, Warning};
use gaemi_core::volume::Sources;

pub(super) fn read(
    input: impl Read,
    about: &Contents,
    sources: &mut Sources,
) -> Result<Vec<Warning>, Error> {
    let layout = about.layout();
    let text: &mut Text = &mut Scanner::new(input);
    let mut table = layout.table(1);

    let mut row_count = 0_usize;
    let mut solid_count = 0_usize;
    let mut first_solid = None;
    while let Some(numbers) = table.next_row(text)? {
        let cell = layout.listed_cell(text, numbers)?;
        if !about.volume.is_open(cell) {
            layout
                .check_contains(cell)
                .map_err(|error| text.locate(layout.suggest_world(error)))?;
            solid_count += 1;
            first_solid.get_or_insert_with(|| text.place());
        }
        sources.push(cell)?;
        row_count += 1;
    }

    if table.is_from_fiji() && !layout.is_world && has_scaled_pixels(about) {
        return Err(Error::new(
            "Fiji measures `X` and `Y` in the image's unit, and this image has a scale; expected \
             cells, so measure without the scale, and name the columns `X (px)` and `Y (px)`",
        ));
    }
    if let Some(place) = first_solid {
        let message =
            format!("skipped this solid cell; in all, {solid_count} of {row_count} are solid");
        text.warnings.push(Warning::at(place, message));
    }
    Ok(std::mem::take(&mut text.warnings))
}

/// Whether the file stores a size other than 1 along x or y.
fn has_scaled_pixels(about: &Contents) -> bool {
    let sizes = &about.stored_spacing()[3 - about.axes()..];
    let is_scaled = |size: &Option<f64>| size.is_some_and(|size| size != 1.0);
    about.frame().names().iter().zip(sizes).any(|(&letter, size)| letter != "z" && is_scaled(size))
}
