//! A level as it was read.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::drawing::Drawing;
use super::legend::Legend;
use super::select::source_map::SourceMap;
use super::select::vocabulary::Matches;
use crate::{Place, Warning};
use gaemi_core::level::{Level, Tile};

/// A level, and where its cells are in the file.
#[derive(Clone, Debug)]
pub struct Contents {
    pub(super) level: Level,
    pub(super) legend: Legend,
    pub(super) source: Source,
    pub(super) warnings: Vec<Warning>,
}

/// What is kept of the file.
#[derive(Clone, Debug)]
pub(super) enum Source {
    Text(Drawing),
    Editor { source_map: SourceMap, matches: Arc<Matches> },
}

impl Contents {
    /// The level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The level alone.
    pub fn into_level(self) -> Level {
        self.level
    }

    /// The legend of this level, which names its locks and says which are spent.
    ///
    /// For a text, it is the one that was given. For an editor's file, it has a lock for each kind,
    /// named like `card:1`, and the symbols of the default legend to draw with.
    pub fn legend(&self) -> &Legend {
        &self.legend
    }

    /// The warnings about the file. Selectors that match nothing are left to
    /// [`Unmatched`](super::Unmatched).
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Its name, if the file can hold several levels, as an LDtk project can. This is the
    /// file's own text, which may have control characters.
    pub fn name(&self) -> Option<&str> {
        self.source_map()?.name.as_deref()
    }

    /// The x and y of the top left cell in the editor's grid. A text has none.
    pub fn origin(&self) -> Option<[i64; 2]> {
        Some(self.source_map()?.origin)
    }

    /// The maps that have names, each with the floors, rows and columns that it covers. A name is
    /// the file's own text.
    #[doc(hidden)]
    pub fn maps(&self) -> impl Iterator<Item = (&str, [Range<usize>; 3])> {
        self.source_map().into_iter().flat_map(SourceMap::maps)
    }

    /// The classes of the objects that the legend gives no role, each with its count. These are the
    /// file's own text too.
    pub fn ignored(&self) -> &BTreeMap<String, usize> {
        static NONE: BTreeMap<String, usize> = BTreeMap::new();
        self.source_map().map_or(&NONE, |source_map| &source_map.ignored)
    }

    /// Where `cell` is written in the file that was read, unless it is padding or outside. In an
    /// editor's file, that is known only for an object on it.
    pub fn place(&self, cell: [usize; 3]) -> Option<Place> {
        let (other_file, place) = self.locate(cell, None);
        place.filter(|_| other_file.is_none())
    }

    /// As [`place`](Self::place), for the `tile` on `cell`. If the level has several files, the place
    /// follows the path of the one that it is in.
    pub fn locate(&self, cell: [usize; 3], tile: Option<Tile>) -> (Option<&str>, Option<Place>) {
        match &self.source {
            Source::Text(drawing) => (None, drawing.place(cell)),
            Source::Editor { source_map, .. } => source_map.locate(cell, tile),
        }
    }

    /// The `tile` on `cell` in the editor's terms, safe to print. A text has no such terms.
    ///
    /// An object is described in pixels, as in `` `Door` (object 12) at x 192, y 64``, and anything
    /// else in cells, as in `at x 12, y 7`. The map's name follows, as in ``in `Cellar` ``, and x and y
    /// count from its corner. Without a `tile`, a one-way object or a link is described before any
    /// other thing on the cell.
    pub fn describe(&self, cell: [usize; 3], tile: Option<Tile>) -> Option<String> {
        Some(self.source_map()?.describe(cell, tile))
    }

    fn source_map(&self) -> Option<&SourceMap> {
        match &self.source {
            Source::Text(_) => None,
            Source::Editor { source_map, .. } => Some(source_map),
        }
    }
}
