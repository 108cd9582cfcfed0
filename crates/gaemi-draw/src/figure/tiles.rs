//! A level's tiles as the cells and markers of a grid.

use std::collections::HashMap;

use gaemi::format::level::Legend;
use gaemi::level::{Direction, Level, Lock, Tile};

use super::cell::{Background, Cell, Marker, MarkerKind};
use super::grid::{Grid, JumpKind};
use super::links::{Group, Links};
use crate::palette;

/// A level, with the symbols that its legend has for its tiles.
pub(crate) struct Tiles<'a> {
    level: &'a Level,
    legend: &'a Legend,
    links: Links,
    /// The symbols that have been looked up, since the legend has to search for each.
    symbols: HashMap<Tile, char>,
}

impl<'a> Tiles<'a> {
    pub(crate) fn new(level: &'a Level, legend: &'a Legend) -> Self {
        Self { level, legend, links: Links::of(level), symbols: HashMap::new() }
    }

    /// The level as a grid. `background_at` is asked about each cell that is not wall.
    pub(crate) fn grid(&mut self, background_at: impl Fn([usize; 3]) -> Background) -> Grid {
        // A terminal repeats this symbol to fill a cell, so it must be one column wide.
        let wall_symbol =
            self.legend.symbol(Tile::Wall).filter(char::is_ascii_graphic).unwrap_or('#');
        let mut grid = Grid::from_fn(self.level.shape(), wall_symbol, |at| {
            let is_wall = self.level.tile(at) == Tile::Wall;
            let mut cell = Cell::of(if is_wall { Background::Wall } else { background_at(at) });
            self.mark(&mut cell, at);
            for marker in cell.marker.iter_mut().chain(&mut cell.second_marker) {
                let is_reached = if marker.kind == MarkerKind::Button {
                    let mut sides = self.sides_that_take(at);
                    sides.any(|side| background_at(side) != Background::Unreached)
                } else {
                    !is_wall && cell.background != Background::Unreached
                };
                marker.is_missed = !is_reached && marker.kind.can_be_missed();
            }
            cell
        });
        for link in self.level.links() {
            grid.add_jump(link.from(), link.to(), JumpKind::Link);
        }
        grid
    }

    /// Gives `cell` the two most important markers of a cell of the level, as they are when it is
    /// reached.
    pub(crate) fn mark(&mut self, cell: &mut Cell, at: [usize; 3]) {
        cell.marker = None;
        cell.second_marker = None;
        let level = self.level;
        for tile in level.tiles(at) {
            if let Some(marker) = self.marker(tile, at) {
                cell.add_marker(marker);
            }
        }
        if let Some(direction) = level.one_way(at) {
            cell.add_marker(Marker::new(MarkerKind::OneWay, one_way_symbol(direction)));
        }
        if let Some(&letter) = self.links.departures.get(&at) {
            cell.add_marker(Marker::new(MarkerKind::Link, letter));
        }
        if let Some(&letter) = self.links.landings.get(&at) {
            cell.add_marker(Marker::new(MarkerKind::Landing, letter));
        }
    }

    pub(crate) fn link_groups(&self) -> &[Group] {
        &self.links.groups
    }

    /// The locks of the keys and doors that have been marked, in order.
    pub(crate) fn locks_drawn(&self) -> Vec<Lock> {
        let mut locks = Vec::new();
        for &tile in self.symbols.keys() {
            if let Tile::Key(lock) | Tile::Door(lock) = tile {
                locks.push(lock);
            }
        }
        locks.sort_unstable();
        locks.dedup();
        locks
    }

    pub(crate) fn symbol(&mut self, tile: Tile) -> char {
        let look_up =
            || self.legend.symbol(tile).filter(|symbol| !symbol.is_control()).unwrap_or('?');
        *self.symbols.entry(tile).or_insert_with(look_up)
    }

    /// A door and an exit on one cell get one marker, which is the door's.
    #[inline]
    fn marker(&mut self, tile: Tile, at: [usize; 3]) -> Option<Marker> {
        let kind = match tile {
            Tile::Start => MarkerKind::Start,
            Tile::Exit if !matches!(self.level.tile(at), Tile::Door(_)) => MarkerKind::Exit,
            Tile::Treasure => MarkerKind::Treasure,
            Tile::Stairs => MarkerKind::Stairs,
            Tile::Key(_) if self.sides_that_take(at).next().is_some() => MarkerKind::Button,
            Tile::Key(_) => MarkerKind::Key,
            Tile::Door(_) if self.level.tiles(at).any(|other| other == Tile::Exit) => {
                MarkerKind::LockedExit
            }
            Tile::Door(_) => MarkerKind::Door,
            _ => return None,
        };
        let mut marker = Marker::new(kind, self.symbol(tile));
        if kind == MarkerKind::LockedExit {
            marker.symbol = self.symbol(Tile::Exit);
        }
        if let Tile::Key(lock) | Tile::Door(lock) = tile {
            marker.colour = palette::lock(lock.index());
        }
        Some(marker)
    }

    /// The open cells beside `at` from which its key is taken.
    fn sides_that_take(&self, at: [usize; 3]) -> impl Iterator<Item = [usize; 3]> {
        let [floor, row, column] = at;
        // An index below 0 wraps round to far outside, which is wall.
        let sides = [
            [floor, row.wrapping_sub(1), column],
            [floor, row, column.wrapping_sub(1)],
            [floor, row, column + 1],
            [floor, row + 1, column],
        ];
        sides.into_iter().filter(move |&side| {
            self.level.tile(side) != Tile::Wall && self.level.keys_beside(side).any(|key| key == at)
        })
    }
}

/// Double arrows, since the single ones are a route's.
fn one_way_symbol(direction: Direction) -> char {
    match direction {
        Direction::Left => '⇐',
        Direction::Right => '⇒',
        Direction::Up => '⇑',
        Direction::Down => '⇓',
    }
}
