//! The shape of an array in a file, and the order of its samples.

use crate::Error;
use gaemi_core::shape;
use gaemi_core::shape::Sides;
use gaemi_core::volume::{Alignment, Frame, Misfit};

#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    /// The volume's shape. Its first side is 1 if the array has two axes.
    pub(super) shape: [usize; 3],
    pub(super) frame: Frame,
    /// Whether the first index changes fastest.
    pub(super) is_fortran_order: bool,
    /// Whether a list of its cells holds points in the world.
    pub(super) is_world: bool,
}

impl Layout {
    /// Returns the layout of an array in C order, if a volume can have these `sides`.
    pub(super) fn new(sides: &[usize]) -> Result<Self, Error> {
        let Some((frame, shape)) = Frame::of_sides(sides) else {
            let axes = sides.len();
            let noun = if axes == 1 { "axis" } else { "axes" };
            let message =
                format!("the array of shape {sides:?} has {axes} {noun}; expected 2 or 3");
            return Err(Error::new(message));
        };
        shape::cell_count(shape)?;
        Ok(Self::of(shape, frame))
    }

    /// Returns the layout of a volume.
    pub(super) fn of(shape: [usize; 3], frame: Frame) -> Self {
        Self { shape, frame, is_fortran_order: false, is_world: false }
    }

    /// Returns the layout with the first index changing fastest, or else the last.
    #[cfg(any(feature = "nifti", feature = "npy"))]
    pub(super) fn fortran_order(self, is_fortran_order: bool) -> Self {
        Self { is_fortran_order, ..self }
    }

    /// Returns the array's own two or three sides.
    pub(super) fn sides(&self) -> &[usize] {
        self.frame.coordinates(&self.shape)
    }

    pub(super) fn cell_count(&self) -> usize {
        self.shape.iter().product()
    }

    /// Returns the shape that the samples fill if they are taken to be in C order. An array in
    /// Fortran order is its transpose in C order.
    pub(super) fn stored_shape(&self) -> [usize; 3] {
        let mut shape = self.shape;
        if self.is_fortran_order {
            shape.swap(self.frame.first_axis(), 2);
        }
        shape
    }

    /// Returns the cell of the file's sample number `index`.
    pub(super) fn cell_at(&self, index: usize) -> [usize; 3] {
        let mut cell = shape::cell_at(self.stored_shape(), index);
        if self.is_fortran_order {
            cell.swap(self.frame.first_axis(), 2);
        }
        cell
    }

    /// Returns a cell in the file's own coordinates, as `4,7` or `0,4,7`.
    pub(super) fn name_of(&self, cell: [usize; 3]) -> String {
        self.frame.format(cell, ",")
    }

    /// Refuses a cell that lies outside.
    pub(super) fn check_contains(&self, cell: [usize; 3]) -> Result<(), Error> {
        if shape::contains(self.shape, cell) {
            return Ok(());
        }
        let mut reversed = cell;
        reversed.swap(self.frame.first_axis(), 2);
        let advice =
            if shape::contains(self.shape, reversed) { "; reversed, these would fit" } else { "" };
        Err(Error::new(format!(
            "cell {} is outside the volume of {} cells; expected coordinates from 0, in that \
             order{advice}",
            self.name_of(cell),
            Sides(self.sides())
        )))
    }

    /// Returns how this array lies over `volume`. Fails if it is on another grid.
    pub(super) fn alignment_with(&self, volume: &Self) -> Result<Alignment, Error> {
        let result = Alignment::new((&self.frame, self.shape), (&volume.frame, volume.shape));
        result.map_err(|misfit| match misfit {
            Misfit::Shape => self.other_shape(volume),
            Misfit::Crs([found, expected]) => Error::new(format!(
                "the array's CRS is EPSG:{found}; expected the volume's EPSG:{expected}, so resample \
                 it to the volume's grid"
            )),
            Misfit::Place => Error::new(
                "the array lies on another grid than the volume, by its position, direction or cell \
                 size; resample it to the volume's grid, or save it as .npy to match cells by index",
            ),
        })
    }

    fn other_shape(&self, volume: &Self) -> Error {
        if !self.frame.names().is_empty() && !volume.frame.names().is_empty() {
            let [found, expected] = [self, volume].map(|layout| {
                format!("{} cells along {}", Sides(layout.sides()), layout.frame.names().join(", "))
            });
            return Error::new(format!("the array has {found}; expected the volume's {expected}"));
        }
        let long_sides = |layout: &Self| -> Vec<usize> {
            layout.shape.into_iter().filter(|&side| side != 1).collect()
        };
        let mut found = long_sides(self);
        let mut expected = long_sides(volume);
        let is_in_order = found == expected;
        found.sort_unstable();
        expected.sort_unstable();
        let advice = if is_in_order {
            "; they differ only in axes of length 1, so reshape it"
        } else if found == expected {
            "; its axes are in another order, so transpose it"
        } else {
            ""
        };
        Error::new(format!(
            "the array has {} cells; expected the volume's {}{advice}",
            Sides(self.sides()),
            Sides(volume.sides())
        ))
    }
}
