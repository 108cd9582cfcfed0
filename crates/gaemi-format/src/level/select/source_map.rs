//! Where the cells of a level are in the editor.

use std::ops::Range;

use super::grid::{Area, Cell};
use crate::Place;
use crate::level::role::Role;
use crate::message::quoted;
use gaemi_core::level::Tile;

#[derive(Clone, Debug)]
pub(in crate::level) struct SourceMap {
    pub(in crate::level) name: Option<String>,
    pub(in crate::level) origin: [i64; 2],
    /// The maps that have names.
    pub(super) maps: Vec<(String, Area)>,
    /// In the order of their cells. Walls have none.
    pub(super) marks: Vec<Mark>,
    pub(super) labels: Vec<Label>,
}

/// A role that a cell has.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub(super) cell: Cell,
    pub(super) role: Role,
    /// An index of the labels, if it is an object that gives it the role.
    pub(super) label: Option<usize>,
}

/// What is kept of an object.
#[derive(Clone, Debug)]
pub(super) struct Label {
    pub(super) description: String,
    pub(super) place: Option<Place>,
}

impl SourceMap {
    pub(in crate::level) fn describe(&self, cell: Cell, tile: Option<Tile>) -> String {
        if let Some(label) = self.label(cell, tile) {
            return label.description.clone();
        }
        let [_, row, column] = cell;
        if let Some((name, area)) = self.maps.iter().find(|(_, area)| area.contains(cell)) {
            let x = column - area.columns.start;
            let y = row - area.rows.start;
            return format!("at x {x}, y {y} in {}", quoted(name));
        }
        let x = i128::from(self.origin[0]) + column as i128;
        let y = i128::from(self.origin[1]) + row as i128;
        format!("at x {x}, y {y}")
    }

    pub(in crate::level) fn maps(&self) -> impl Iterator<Item = (&str, [Range<usize>; 3])> {
        self.maps.iter().map(|(name, Area { floor, rows, columns })| {
            (name.as_str(), [*floor..floor + 1, rows.clone(), columns.clone()])
        })
    }

    pub(in crate::level) fn place(&self, cell: Cell) -> Option<Place> {
        self.label(cell, None)?.place.clone()
    }

    /// Returns the label of the object that is `tile`. Without a tile, a one-way cell or a link
    /// comes first.
    fn label(&self, cell: Cell, tile: Option<Tile>) -> Option<&Label> {
        let mut marks = self.marks_on(cell);
        let mark = match tile {
            Some(tile) => marks.find(|mark| mark.role == Role::Tile(tile)),
            None => marks.min_by_key(|mark| matches!(mark.role, Role::Tile(_))),
        };
        Some(&self.labels[mark?.label?])
    }

    fn marks_on(&self, cell: Cell) -> impl Iterator<Item = &Mark> {
        let start = self.marks.partition_point(|mark| mark.cell < cell);
        self.marks[start..].iter().take_while(move |mark| mark.cell == cell)
    }
}
