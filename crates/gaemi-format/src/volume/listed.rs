//! The cells that a list names: by their indices, or by points in the world.

use super::layout::Layout;
use crate::Error;
use crate::message::Message;
use crate::text::{self, Real, Table, Text};

impl Layout {
    /// Returns the count of the numbers that name one cell.
    pub(super) fn numbers_per_cell(&self) -> usize {
        self.frame.world_axes().filter(|_| self.is_world).unwrap_or(self.frame.axes())
    }

    /// Returns the reader of a table with one cell in each row, or with a start and a goal.
    pub(super) fn table(&self, ends: usize) -> Table {
        let axes = self.numbers_per_cell();
        let (layout, noun) = match self.frame.place().filter(|_| self.is_world) {
            Some(place) => {
                let unit = self.frame.unit().filter(|_| !self.frame.is_on_globe());
                (text::Layout::Points { ends, axes, world: place.world, unit }, "coordinates")
            }
            None => {
                (text::Layout::Cells { ends, axes, letters: self.frame.names() }, "whole numbers")
            }
        };
        let expected = match ends {
            1 if self.is_world => format!("{axes} {noun}, or a header that names their columns"),
            1 => format!("a cell's {axes} {noun}"),
            _ => format!("{} {noun}: the start, then the goal", ends * axes),
        };
        Table::new(layout, &expected)
    }

    /// Returns the cell that some `numbers` of the current line name. By its indices, it may be
    /// outside.
    pub(super) fn listed_cell(&self, text: &Text, numbers: &[Real]) -> Result<[usize; 3], Error> {
        if self.is_world {
            let point: Vec<_> = numbers.iter().map(|number| number.value).collect();
            return self.cell_holding(&point).map_err(|error| text.locate(error));
        }
        let mut cell = [0; 3];
        for (coordinate, number) in cell[self.frame.first_axis()..].iter_mut().zip(numbers) {
            *coordinate = number.to_index(text).map_err(|error| self.suggest_world(error))?;
        }
        Ok(cell)
    }

    pub(super) fn cell_holding(&self, point: &[f64]) -> Result<[usize; 3], Error> {
        Ok(self.frame.to_cell(self.shape, point)?)
    }

    /// Adds advice to an `error` about numbers that are no cell's indices.
    pub(super) fn suggest_world(&self, error: Error) -> Error {
        match self.frame.place() {
            Some(_) => {
                error.then(Message::from("; for points in the world, give ").option("world"))
            }
            None => error,
        }
    }
}
