//! The ends of a route.

use std::array::from_fn;
use std::ops::Range;

use super::Volume;
use crate::{Error, shape};

/// A set of cells where a route may start or end: a cell, a box of cells, or several of those.
///
/// A single cell must be open. Of a box, the cells that are solid or outside are skipped.
///
/// ```
/// use gaemi::volume::{Options, Region, Volume};
///
/// let volume = Volume::from_fn([10, 10, 10], |_| true)?;
/// let face = [0..1, 0..10, 0..10];
/// let corners = Region::from_iter([[9, 0, 0], [7, 9, 9]]);
/// let route = volume.route(face, corners, &Options::new())?.found().unwrap();
/// assert_eq!(route.length(), 7.0);
/// # Ok::<(), gaemi::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Region {
    parts: Vec<Part>,
}

#[derive(Clone, Debug)]
enum Part {
    Cell([usize; 3]),
    Box([Range<usize>; 3]),
}

impl From<[usize; 3]> for Region {
    fn from(cell: [usize; 3]) -> Self {
        Self { parts: vec![Part::Cell(cell)] }
    }
}

impl From<[Range<usize>; 3]> for Region {
    fn from(ranges: [Range<usize>; 3]) -> Self {
        Self { parts: vec![Part::Box(ranges)] }
    }
}

impl From<&Region> for Region {
    fn from(region: &Region) -> Self {
        region.clone()
    }
}

impl<T: Into<Region>> FromIterator<T> for Region {
    /// The union of cells, boxes or regions.
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Self {
        Self { parts: parts.into_iter().flat_map(|part| part.into().parts).collect() }
    }
}

impl Region {
    /// Checks that the region can be an end of a route through `volume`.
    pub(super) fn check(&self, volume: &Volume) -> Result<(), Error> {
        for part in &self.parts {
            match *part {
                Part::Cell(cell) if !shape::contains(volume.shape, cell) => {
                    return Err(Error::Outside { cell, shape: volume.shape });
                }
                Part::Cell(cell) if !volume.is_open(cell) => return Err(Error::Solid { cell }),
                Part::Cell(_) | Part::Box(_) => {}
            }
        }
        self.open_cells(volume).next().map(drop).ok_or(Error::NoOpenCell)
    }

    /// The region's cell, if it was given as just one.
    pub(super) fn only_cell(&self) -> Option<[usize; 3]> {
        match self.parts[..] {
            [Part::Cell(cell)] => Some(cell),
            _ => None,
        }
    }

    /// The parts as boxes, clipped to `shape`; none is empty.
    pub(super) fn boxes(&self, shape: [usize; 3]) -> impl Iterator<Item = [Range<usize>; 3]> {
        let clipped = self.parts.iter().map(move |part| match part {
            Part::Cell(cell) => cell.map(|at| at..at + 1),
            Part::Box(ranges) => from_fn(|a| ranges[a].start..ranges[a].end.min(shape[a])),
        });
        clipped.filter(|ranges| ranges.iter().all(|range| !range.is_empty()))
    }

    /// The open cells; one that lies in several parts comes several times.
    pub(super) fn open_cells(&self, volume: &Volume) -> impl Iterator<Item = [usize; 3]> {
        self.boxes(volume.shape).flat_map(cells_of).filter(|&cell| volume.is_open(cell))
    }
}

/// Every cell of a box, in C order.
pub(super) fn cells_of([is, js, ks]: [Range<usize>; 3]) -> impl Iterator<Item = [usize; 3]> {
    let rows = is.flat_map(move |i| js.clone().map(move |j| (i, j)));
    rows.flat_map(move |(i, j)| ks.clone().map(move |k| [i, j, k]))
}
