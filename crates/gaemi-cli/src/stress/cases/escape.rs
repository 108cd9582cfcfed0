//! Cases of the escape problem: a building with a start and an exit.

use std::array::from_fn;

use fastrand::Rng;
use gaemi::format::escape;
use gaemi_draw::Figure;

use super::case::{Aim, Case, answer_lines};
use super::grid::{FLOOR, Grid};
use super::random::{pick, random_side};
use crate::answers;
use crate::failure::Failure;

const WALL: u8 = b'#';
const START: u8 = b'S';
const EXIT: u8 = b'E';

/// From an empty building to one so full that its open cells barely hang together.
const WALL_SHARES: [f64; 5] = [0.0, 0.1, 0.3, 0.5, 0.65];

#[derive(Clone)]
pub(crate) struct EscapeCase(Grid);

/// The kinds of building that are generated.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Thin,
    Corridor,
    Maze,
    Trapped,
    Leaky,
    CornerToCorner,
    Random,
}

impl Layout {
    fn random(rng: &mut Rng) -> Self {
        match rng.u8(..10) {
            0 => Self::Thin,
            1..=3 => Self::Corridor,
            4 => Self::Maze,
            5 => Self::Trapped,
            6 => Self::Leaky,
            7 => Self::CornerToCorner,
            _ => Self::Random,
        }
    }

    fn aim(self) -> Aim {
        match self {
            Self::Thin => "single rows, columns and floors",
            Self::Corridor => "long winding corridors",
            Self::Maze => "mazes",
            Self::Trapped => "trapped starts and exits",
            Self::Leaky => "rows and floors that could leak into each other",
            Self::CornerToCorner => "corner to corner",
            Self::Random => "random walls",
        }
    }
}

/// The indices of two ends near `index` that a solution takes for neighbours if it steps through one
/// flat array and forgets a bound: they lie across the end of a row or a floor, or at the two ends
/// of one. `None` if the grid has no room for the pair that was drawn.
fn leaky_ends(rng: &mut Rng, grid: &Grid, index: usize) -> Option<[usize; 2]> {
    let [_, rows, columns] = grid.shape;
    let row_or_floor = pick(rng, &[columns, rows * columns]);
    let first = index / row_or_floor * row_or_floor;
    let cell_before = first.checked_sub(1);
    let row_before = first.checked_sub(columns);
    let last = Some(first + row_or_floor - 1);
    let other = pick(rng, &[cell_before, row_before, last])?;
    (other != first).then_some([first, other])
}

impl Case for EscapeCase {
    const MIN_SIZE: usize = 2;
    const MAX_SIZE: usize = 30;
    const MAX_CASES: Option<usize> = None;
    const MAX_CASES_TRIED: usize = 20;
    const FOOTER: &'static str = "0 0 0\n";

    fn generate(rng: &mut Rng, size: usize) -> (Self, Aim) {
        let is_full_size = rng.u8(..3) == 0;
        let mut shape =
            if is_full_size { [size; 3] } else { from_fn(|_| random_side(rng, 1, size)) };
        let layout = Layout::random(rng);
        let long_axis = rng.usize(..3);
        if layout == Layout::Thin {
            let width = random_side(rng, 1, size);
            shape[(long_axis + 1) % 3] = 1;
            shape[(long_axis + 2) % 3] = pick(rng, &[1, width]);
        }
        // The two ends need a cell each.
        shape[long_axis] = shape[long_axis].max(2);

        // Random walls and two different ends, which some layouts then replace.
        let wall_share = pick(rng, &WALL_SHARES);
        let mut grid = Grid::random(rng, shape, WALL, wall_share);
        let count = grid.symbols.len();
        let first_end = rng.usize(..count);
        let mut ends = [first_end, (first_end + rng.usize(1..count)) % count];
        match layout {
            Layout::Thin | Layout::Random => {}
            Layout::Corridor => {
                let (corridor, path) = Grid::corridor(rng, shape, WALL);
                grid = corridor;
                if let [first, .., last] = path[..] {
                    ends = [first, last];
                }
            }
            Layout::Maze => {
                let (maze, dug) = Grid::maze(rng, shape, WALL);
                grid = maze;
                let other = rng.usize(..dug.len());
                if other > 0 {
                    ends = [dug[0], dug[other]];
                }
            }
            Layout::Trapped => {
                for cell in grid.around(grid.cell(first_end), 1) {
                    let index = grid.index(cell);
                    grid.symbols[index] = WALL;
                }
            }
            Layout::Leaky => ends = leaky_ends(rng, &grid, first_end).unwrap_or(ends),
            Layout::CornerToCorner => ends = [0, count - 1],
        }

        rng.shuffle(&mut ends);
        grid.symbols[ends[0]] = START;
        grid.symbols[ends[1]] = EXIT;
        (Self(grid), layout.aim())
    }

    /// Smaller buildings that still have both ends, and then ones with fewer walls.
    fn simpler(&self) -> impl Iterator<Item = Self> {
        let is_end = |symbol| symbol == START || symbol == EXIT;
        let has_ends = |grid: &Grid| grid.symbols.contains(&START) && grid.symbols.contains(&EXIT);
        let smaller = self.0.smaller(1, is_end).filter(has_ends);
        let emptier = self.0.with_replaced(|symbol| symbol == WALL, FLOOR);
        smaller.chain(emptier).map(Self)
    }

    fn text(&self) -> String {
        let [floors, rows, columns] = self.0.shape;
        format!("{floors} {rows} {columns}\n{}", self.0.text("\n"))
    }

    fn answers(name: &str, file: &str) -> Result<String, Failure> {
        answer_lines(name, escape::read(file.as_bytes()), escape::Case::line)
    }

    fn figure(file: &str, nth: usize) -> Option<Figure> {
        let case = escape::read(file.as_bytes()).nth(nth)?.ok()?;
        answers::escape_figure(nth + 1, &case).ok()
    }
}
