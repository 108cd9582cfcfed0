//! A level's tiles as the cells and markers of a grid.

use std::collections::HashMap;

use gaemi::format::level::Legend;
use gaemi::level::{Level, Tile};

use super::cell::{Background, Cell, Marker, MarkerKind};
use super::grid::Grid;
use crate::palette;

/// A level, with the symbols that its legend has for its tiles.
pub(crate) struct Tiles<'a> {
    level: &'a Level,
    legend: &'a Legend,
    /// The symbols that have been looked up, since the legend has to search for each.
    symbols: HashMap<Tile, char>,
}

impl<'a> Tiles<'a> {
    pub(crate) fn new(level: &'a Level, legend: &'a Legend) -> Self {
        Self { level, legend, symbols: HashMap::new() }
    }

    /// The level as a grid. `background_at` is asked about each cell that is not wall.
    pub(crate) fn grid(&mut self, background_at: impl Fn([usize; 3]) -> Background) -> Grid {
        // A terminal repeats this symbol to fill a cell, so it must be one column wide.
        let wall_symbol =
            self.legend.symbol(Tile::Wall).filter(char::is_ascii_graphic).unwrap_or('#');
        Grid::from_fn(self.level.shape(), wall_symbol, |at| {
            let tile = self.level.tile(at);
            if tile == Tile::Wall {
                return Cell::of(Background::Wall);
            }
            let mut cell = Cell { marker: self.marker(tile), ..Cell::of(background_at(at)) };
            if let Some(marker) = &mut cell.marker {
                // Stairs are part of the way, and nothing that a player could miss.
                marker.is_missed = cell.background == Background::Unreached && tile != Tile::Stairs;
            }
            cell
        })
    }

    /// The marker of a cell of the level, as it is when it is reached.
    pub(crate) fn marker_at(&mut self, at: [usize; 3]) -> Option<Marker> {
        self.marker(self.level.tile(at))
    }

    #[inline]
    fn marker(&mut self, tile: Tile) -> Option<Marker> {
        let kind = match tile {
            Tile::Start => MarkerKind::Start,
            Tile::Exit => MarkerKind::Exit,
            Tile::Treasure => MarkerKind::Treasure,
            Tile::Stairs => MarkerKind::Stairs,
            Tile::Key(_) => MarkerKind::Key,
            Tile::Door(_) => MarkerKind::Door,
            _ => return None,
        };
        let mut marker = Marker::new(kind, self.symbol(tile));
        if let Tile::Key(lock) | Tile::Door(lock) = tile {
            marker.colour = palette::lock(lock.index());
        }
        Some(marker)
    }

    fn symbol(&mut self, tile: Tile) -> char {
        let look_up =
            || self.legend.symbol(tile).filter(|symbol| !symbol.is_control()).unwrap_or('?');
        *self.symbols.entry(tile).or_insert_with(look_up)
    }
}
