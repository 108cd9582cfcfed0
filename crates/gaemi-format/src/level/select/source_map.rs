//! Where the cells of a level are in the editor.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::grid::{Area, Cell};
use crate::Place;
use crate::level::role::Role;
use crate::message::quoted;
use gaemi_core::level::Tile;

#[derive(Clone, Debug)]
pub(in crate::level) struct SourceMap {
    pub(in crate::level) name: Option<String>,
    pub(in crate::level) origin: [i64; 2],
    pub(in crate::level) ignored: BTreeMap<String, usize>,
    pub(super) maps: Vec<NamedMap>,
    /// In the order of their cells. Walls have none.
    pub(super) marks: Vec<Mark>,
    pub(super) labels: Vec<Label>,
}

/// A map that has a name.
#[derive(Clone, Debug)]
pub(super) struct NamedMap {
    pub(super) name: String,
    pub(super) file: Option<Arc<str>>,
    pub(super) area: Area,
    /// The x and y that the map itself has for the top left cell of its area.
    pub(super) corner: [i64; 2],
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
    pub(super) file: Option<Arc<str>>,
    pub(super) place: Option<Place>,
}

impl SourceMap {
    pub(in crate::level) fn describe(&self, cell: Cell, tile: Option<Tile>) -> String {
        if let Some(label) = self.label(cell, tile) {
            return label.description.clone();
        }
        let [_, row, column] = cell;
        if let Some(NamedMap { name, area, corner, .. }) = self.map_of(cell) {
            let x = corner[0] + (column - area.columns.start) as i64;
            let y = corner[1] + (row - area.rows.start) as i64;
            return format!("at x {x}, y {y} in {}", quoted(name));
        }
        let x = i128::from(self.origin[0]) + column as i128;
        let y = i128::from(self.origin[1]) + row as i128;
        format!("at x {x}, y {y}")
    }

    pub(in crate::level) fn maps(&self) -> impl Iterator<Item = (&str, [Range<usize>; 3])> {
        self.maps.iter().map(|NamedMap { name, area: Area { floor, rows, columns }, .. }| {
            (name.as_str(), [*floor..floor + 1, rows.clone(), columns.clone()])
        })
    }

    pub(in crate::level) fn locate(
        &self,
        cell: Cell,
        tile: Option<Tile>,
    ) -> (Option<&str>, Option<Place>) {
        match self.label(cell, tile) {
            Some(label) => (label.file.as_deref(), label.place.clone()),
            None => (self.map_of(cell).and_then(|map| map.file.as_deref()), None),
        }
    }

    fn map_of(&self, cell: Cell) -> Option<&NamedMap> {
        self.maps.iter().find(|map| map.area.contains(cell))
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
