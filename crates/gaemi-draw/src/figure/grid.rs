//! A grid to draw: its floors, what lies on them, and a route.
//!
//! A large input is downsampled: each drawn cell stands for a block of the input's cells. A block
//! merges all of its cells rather than sampling one, so that no thin wall or exit is lost.

use std::ops::Range;

use super::axis::{Axis, Usage};
use super::cell::{Arrow, Background, Cell, MarkerKind};
use crate::palette::{self, Colour};

// These limits keep an SVG file to some megabytes, which a browser still shows at once.
const MOST_CELLS: usize = 100_000;
const MOST_SIDE: usize = 1000;
const MOST_FLOORS: usize = 100;
const MOST_MARKERS: usize = 10_000;
const MOST_ROUTE_POINTS: usize = 20_000;
/// Of each kind. More lines would hide the level, and the links still have their letters.
const MOST_JUMPS: usize = 100;

/// The share of the wall's colour in a block that is partly wall.
const PARTLY_WALL: f64 = 0.35;

/// A part of a route that stays on one floor.
pub(crate) struct Leg {
    pub(crate) floor: usize,
    /// Rows and columns.
    pub(crate) cells: Vec<[usize; 2]>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum JumpKind {
    Link,
    /// A step of the route that takes a link.
    Route,
}

/// A line between two cells of one floor, each a row and a column.
pub(crate) struct Jump {
    pub(crate) kind: JumpKind,
    pub(crate) floor: usize,
    pub(crate) from: [usize; 2],
    pub(crate) to: [usize; 2],
}

/// One of an editor's maps, by the drawn rows and columns that it covers.
pub(crate) struct Map {
    pub(crate) name: String,
    pub(crate) rows: Range<usize>,
    pub(crate) columns: Range<usize>,
}

pub(crate) struct Floor {
    /// Printable. It is empty if the floor needs none.
    pub(crate) name: String,
    /// The input's floors that it stands for.
    pub(crate) input: Range<usize>,
    pub(crate) rows: Axis,
    pub(crate) columns: Axis,
    /// Row by row.
    pub(crate) cells: Vec<Cell>,
    /// The numbers of the input's first row and column, if the edges have numbers.
    pub(crate) origin: Option<[i64; 2]>,
    pub(crate) maps: Vec<Map>,
}

impl Floor {
    /// Its cells, a row at a time.
    pub(crate) fn lines(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunks(self.columns.len())
    }
}

/// Its floors, rows and columns are the drawn ones, unless a method says that it takes the input's.
pub(crate) struct Grid {
    pub(crate) floors: Vec<Floor>,
    pub(crate) legs: Vec<Leg>,
    pub(crate) jumps: Vec<Jump>,
    pub(crate) round_count: usize,
    pub(crate) wall_symbol: char,
    /// What the legend calls a treasure.
    pub(crate) treasure_noun: &'static str,
    /// What the legend calls the route.
    pub(crate) route_noun: &'static str,
    /// The input's floors in a block.
    block_floors: usize,
    /// The input's rows in a block, and as many columns.
    pub(crate) block_side: usize,
    /// Whether all markers but the start and the exits are left out.
    is_crowded: bool,
}

impl Grid {
    /// Asks `cell_at` about each cell of an input of this shape.
    pub(crate) fn from_fn(
        [floors, rows, columns]: [usize; 3],
        wall_symbol: char,
        cell_at: impl FnMut([usize; 3]) -> Cell,
    ) -> Self {
        let whole = |_| [rows, columns].map(|len| Usage::new(len, true));
        Self::cropped(floors, wall_symbol, whole, cell_at)
    }

    /// As [`Self::from_fn`], but only with the rows and columns that `usage_of` gives for some of the
    /// input's floors.
    pub(crate) fn cropped(
        floor_count: usize,
        wall_symbol: char,
        usage_of: impl FnMut(Range<usize>) -> [Usage; 2],
        mut cell_at: impl FnMut([usize; 3]) -> Cell,
    ) -> Self {
        let block_floors = floor_count.div_ceil(MOST_FLOORS);
        let firsts = (0..floor_count).step_by(block_floors);
        let inputs = firsts.map(|first| first..floor_count.min(first + block_floors));
        let usages: Vec<_> = inputs.clone().map(usage_of).collect();
        let block_side = least_block_side(&usages);

        let mut floors = Vec::new();
        for (input, usage) in inputs.zip(usages) {
            let [rows, columns] = usage.map(|usage| usage.cropped(block_side));
            let column_blocks = columns.blocks();
            let mut cells = Vec::new();
            for rows in rows.blocks() {
                for columns in &column_blocks {
                    cells.push(merged([&input, &rows, columns], &mut cell_at));
                }
            }
            let name = if floor_count > 1 { floor_name(&input) } else { String::new() };
            floors.push(Floor {
                name,
                input,
                rows,
                columns,
                cells,
                origin: None,
                maps: Vec::new(),
            });
        }

        let cells = || floors.iter().flat_map(|floor| &floor.cells);
        let round_count = round_count(cells());
        let is_crowded = cells().filter(|cell| cell.marker.is_some()).count() > MOST_MARKERS;
        if is_crowded {
            for cell in floors.iter_mut().flat_map(|floor| &mut floor.cells) {
                cell.marker = cell.marker.filter(|marker| marker.kind <= MarkerKind::LockedExit);
                cell.second_marker = None;
            }
        }
        Self {
            floors,
            round_count,
            legs: Vec::new(),
            jumps: Vec::new(),
            wall_symbol,
            treasure_noun: "treasure",
            route_noun: "route",
            block_floors,
            block_side,
            is_crowded,
        }
    }

    /// The block that a cell of the input lies in.
    fn block_of(&self, [floor, row, column]: [usize; 3]) -> [usize; 3] {
        let floor = floor / self.block_floors;
        let Floor { rows, columns, .. } = &self.floors[floor];
        [floor, rows.position_of(row), columns.position_of(column)]
    }

    /// What is drawn for a cell of the input.
    pub(crate) fn cell_mut(&mut self, input_cell: [usize; 3]) -> &mut Cell {
        let [floor, row, column] = self.block_of(input_cell);
        let floor = &mut self.floors[floor];
        &mut floor.cells[row * floor.columns.len() + column]
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.floors.iter().flat_map(|floor| &floor.cells)
    }

    /// Adds a line between two cells of the input, if they are drawn apart on one floor.
    pub(crate) fn add_jump(&mut self, from: [usize; 3], to: [usize; 3], kind: JumpKind) {
        let [floor, from @ ..] = self.block_of(from);
        let [other_floor, to @ ..] = self.block_of(to);
        let count = self.jumps.iter().filter(|jump| jump.kind == kind).count();
        if floor == other_floor && from != to && count < MOST_JUMPS {
            self.jumps.push(Jump { kind, floor, from, to });
        }
    }

    /// Lays a route through cells of the input over the grid, both as arrows and as legs.
    pub(crate) fn set_route(&mut self, route: &[[usize; 3]]) {
        self.set_route_with_jumps(route, |_, _| false);
    }

    /// As [`Self::set_route`], where `is_jump` tells the steps that take a link.
    pub(crate) fn set_route_with_jumps(
        &mut self,
        route: &[[usize; 3]],
        is_jump: impl Fn([usize; 3], [usize; 3]) -> bool,
    ) {
        let mut block_count = route.len().min(1);
        for &[input_from, input_to] in route.array_windows() {
            let from = self.block_of(input_from);
            let to = self.block_of(input_to);
            if from == to {
                continue;
            }
            block_count += 1;
            let mut arrow = Arrow::between(from, to);
            if is_jump(input_from, input_to) {
                arrow = Arrow::Jump;
                self.add_jump(input_from, input_to, JumpKind::Route);
            }
            let cell = self.cell_mut(input_from);
            // The last way out of a cell shows, but no flat step hides another kind.
            if !arrow.is_flat() || cell.arrow.is_none_or(Arrow::is_flat) {
                cell.arrow = Some(arrow);
            }
        }

        let stride = block_count.div_ceil(MOST_ROUTE_POINTS).max(1);
        for walk in route.chunk_by(|&from, &to| !is_jump(from, to)).take(MOST_ROUTE_POINTS) {
            self.add_legs(walk, stride);
        }
    }

    /// Adds a `walk` that has no jump, through one in every `stride` of its blocks.
    fn add_legs(&mut self, walk: &[[usize; 3]], stride: usize) {
        let stays = walk.chunk_by(|&a, &b| self.block_of(a) == self.block_of(b));
        let mut kept: Vec<_> = stays.step_by(stride).map(|stay| self.block_of(stay[0])).collect();
        if stride > 1 {
            kept.extend(walk.last().map(|&cell| self.block_of(cell)));
        }
        let leg = |run: &[[usize; 3]]| Leg {
            floor: run[0][0],
            cells: run.iter().map(|&[_, row, column]| [row, column]).collect(),
        };
        self.legs.extend(kept.chunk_by(|a, b| a[0] == b[0]).map(leg));
    }

    pub(crate) fn background_colour(&self, cell: &Cell) -> Colour {
        let colour = match cell.background {
            Background::Nothing => palette::PAPER,
            Background::Wall => palette::WALL,
            Background::Plain => palette::WHITE,
            Background::Unreached => palette::UNREACHED,
            Background::Round(round) => palette::round(round, self.round_count),
        };
        if cell.is_partly_wall { colour.mixed(palette::WALL, PARTLY_WALL) } else { colour }
    }

    /// A sentence for each way in which the grid shows less than the input has.
    pub(crate) fn omissions(&self) -> Vec<String> {
        let Self { block_floors, block_side, .. } = *self;
        let mut notes = Vec::new();
        if block_floors > 1 || block_side > 1 {
            notes.push(format!(
                "Too large to draw whole: each cell stands for a block of \
                 {block_floors} x {block_side} x {block_side}."
            ));
        }
        if self.floors.iter().any(|floor| floor.rows.has_gaps() || floor.columns.has_gaps()) {
            notes.push("A gap stands for rows or columns in which nothing changes.".into());
        }
        if self.is_crowded {
            notes.push("There are too many keys, doors and other things to draw them all.".into());
        }
        notes
    }
}

/// The block of these floors, rows and columns of the input. An empty one is a gap.
fn merged(
    [floors, rows, columns]: [&Range<usize>; 3],
    cell_at: &mut impl FnMut([usize; 3]) -> Cell,
) -> Cell {
    let mut block = None::<Cell>;
    for floor in floors.clone() {
        for row in rows.clone() {
            for column in columns.clone() {
                let cell = cell_at([floor, row, column]);
                match &mut block {
                    Some(block) => block.merge(cell),
                    None => block = Some(cell),
                }
            }
        }
    }
    block.unwrap_or(Cell::of(Background::Nothing))
}

fn floor_name(floors: &Range<usize>) -> String {
    let [first, last] = [floors.start, floors.end - 1];
    if last > first { format!("floors {first}-{last}") } else { format!("floor {first}") }
}

/// The smallest side of a block, to within an eighth, that brings a grid within the limits.
fn least_block_side(usages: &[[Usage; 2]]) -> usize {
    let fits = |side: usize| {
        let size_of = |axes: &[Usage; 2]| axes.each_ref().map(|usage| usage.cropped(side).len());
        let sizes: Vec<_> = usages.iter().map(size_of).collect();
        sizes.as_flattened().iter().all(|&len| len <= MOST_SIDE)
            && sizes.iter().map(|[rows, columns]| rows * columns).sum::<usize>() <= MOST_CELLS
    };
    // It ends at the latest with one block a floor.
    let mut side = 1;
    while !fits(side) {
        side += side.div_ceil(8);
    }
    side
}

fn round_count<'a>(cells: impl Iterator<Item = &'a Cell>) -> usize {
    let rounds = cells.filter_map(|cell| match cell.background {
        Background::Round(round) => Some(round),
        _ => None,
    });
    rounds.max().map_or(0, |last| last + 1)
}

#[cfg(test)]
mod tests {
    use super::{Arrow, Background, Cell, Grid, MarkerKind};
    use crate::figure::cell::Marker;

    #[test]
    fn a_block_keeps_a_thin_wall_and_its_most_important_marker() {
        let grid = Grid::from_fn([1, 1, 3000], '#', |[_, _, column]| match column {
            0 => Cell { marker: Some(Marker::new(MarkerKind::Key, 'a')), ..Cell::default() },
            1 => Cell { marker: Some(Marker::new(MarkerKind::Exit, '>')), ..Cell::default() },
            2 => Cell::of(Background::Wall),
            _ => Cell::default(),
        });
        let cells = &grid.floors[0].cells;
        assert_eq!(cells.len(), 1000);
        assert_eq!(cells[0].marker.map(|marker| marker.symbol), Some('>'));
        assert!(cells[0].is_partly_wall && !cells[1].is_partly_wall);
        assert!(grid.omissions()[0].ends_with("1 x 3 x 3."));
    }

    #[test]
    fn a_later_flat_step_does_not_hide_a_change_of_floor() {
        let mut grid = Grid::from_fn([2, 1, 2], '#', |_| Cell::default());
        grid.set_route(&[[0, 0, 0], [1, 0, 0], [0, 0, 0], [0, 0, 1]]);
        let arrows: Vec<_> = grid.cells().map(|cell| cell.arrow).collect();
        assert_eq!(arrows, [Some(Arrow::Up), None, Some(Arrow::Down), None]);
        assert_eq!(grid.legs.iter().map(|leg| leg.floor).collect::<Vec<_>>(), [0, 1, 0]);
    }
}
