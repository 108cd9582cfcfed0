//! A level's tiles as the cells and markers of a grid.

use std::collections::HashMap;
use std::ops::Range;

use gaemi::format::level::Legend;
use gaemi::level::{Direction, Level, Lock, Tile};

use super::axis::Usage;
use super::cell::{Background, Cell, Marker, MarkerKind};
use super::grid::{Grid, JumpKind};
use super::links::{Group, Links};
use crate::palette;

/// How much of a level a figure shows.
#[derive(Clone, Copy)]
pub enum Framing {
    /// It leaves out rows and columns in which nothing changes.
    Cropped,
    /// It has every cell, as a [`Board`](crate::Board) needs.
    Whole,
}

/// A level, with the symbols that its legend has for its tiles.
pub(crate) struct Tiles<'a> {
    level: &'a Level,
    legend: &'a Legend,
    links: Links,
    framing: Framing,
    /// The symbols that have been looked up, since the legend has to search for each.
    symbols: HashMap<Tile, char>,
}

impl<'a> Tiles<'a> {
    pub(crate) fn new(level: &'a Level, legend: &'a Legend, framing: Framing) -> Self {
        Self { level, legend, links: Links::of(level), framing, symbols: HashMap::new() }
    }

    /// The level as a grid. `background_at` is asked about each cell that is not wall.
    pub(crate) fn grid(&mut self, background_at: impl Fn([usize; 3]) -> Background) -> Grid {
        self.grid_around(&[], background_at)
    }

    /// As [`Self::grid`], with no cell of `route` cropped away.
    pub(crate) fn grid_around(
        &mut self,
        route: &[[usize; 3]],
        background_at: impl Fn([usize; 3]) -> Background,
    ) -> Grid {
        // A terminal repeats this symbol to fill a cell, so it must be one column wide.
        let wall_symbol =
            self.legend.symbol(Tile::Wall).filter(char::is_ascii_graphic).unwrap_or('#');
        let level = self.level;
        let is_reached = |at| matches!(background_at(at), Background::Round(_));
        let [_, sides @ ..] = level.shape();
        let framing = self.framing;
        let usage_of = |floors| match framing {
            Framing::Cropped => usage(level, floors, route, is_reached),
            Framing::Whole => sides.map(|len| Usage::new(len, true)),
        };
        let mut grid = Grid::cropped(level.shape()[0], wall_symbol, usage_of, |at| {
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

/// The rows and the columns of some `floors` that matter: those at which the walls change, and those
/// at or beside a thing, the `route` or a cell that is reached.
fn usage(
    level: &Level,
    floors: Range<usize>,
    route: &[[usize; 3]],
    is_reached: impl Fn([usize; 3]) -> bool,
) -> [Usage; 2] {
    let [_, row_count, column_count] = level.shape();
    let mut usage = [row_count, column_count].map(|len| Usage::new(len, false));
    let mark_around = |usage: &mut [Usage; 2], [_, row, column]: [usize; 3]| {
        for (axis, index) in usage.iter_mut().zip([row, column]) {
            (index.saturating_sub(1)..index + 2).for_each(|near| axis.mark(near));
        }
    };
    let link_ends = level.links().iter().flat_map(|link| [link.from(), link.to()]);
    for at in route.iter().copied().chain(link_ends).filter(|at| floors.contains(&at[0])) {
        mark_around(&mut usage, at);
    }

    let is_wall = |at| level.tile(at) == Tile::Wall;
    let is_thing = |tile| !matches!(tile, Tile::Wall | Tile::Floor);
    for floor in floors {
        for row in 0..row_count {
            for column in 0..column_count {
                let at = [floor, row, column];
                let is_open = !is_wall(at);
                let is_in_play = is_open && (is_reached(at) || level.one_way(at).is_some());
                if is_in_play || level.tiles(at).any(is_thing) {
                    mark_around(&mut usage, at);
                }
                if row > 0 && is_wall([floor, row - 1, column]) == is_open {
                    usage[0].mark(row - 1);
                    usage[0].mark(row);
                }
                if column > 0 && is_wall([floor, row, column - 1]) == is_open {
                    usage[1].mark(column - 1);
                    usage[1].mark(column);
                }
            }
        }
    }
    usage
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
