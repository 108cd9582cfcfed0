//! Buildings of the escape problem.

use fastrand::Rng;
use gaemi::format::escape;
use gaemi_draw::{Figure, contest, search};

use super::symbols::Symbols;
use super::{Case, side};
use crate::answers;
use crate::failure::Failure;

const WALL: u8 = b'#';

#[derive(Clone)]
pub(crate) struct Building(Symbols);

impl Case for Building {
    const SIZES: [usize; 2] = [2, 30];
    const MOST_CASES: Option<usize> = None;
    const MOST_TRIED: usize = 20;

    fn generate(rng: &mut Rng, size: usize) -> (Self, &'static str) {
        let mut shape =
            if rng.u8(..3) == 0 { [size; 3] } else { [(); 3].map(|()| side(rng, 1, size)) };
        let (kind, axis) = (rng.u8(..10), rng.usize(..3));
        if kind == 0 {
            shape[(axis + 1) % 3] = 1;
            shape[(axis + 2) % 3] = side(rng, 1, size).min([1, size][rng.usize(..2)]);
        }
        shape[axis] = shape[axis].max(2);
        let walls = [0.0, 0.1, 0.3, 0.5, 0.65][rng.usize(..5)];
        let mut block = Symbols::noise(rng, shape, WALL, walls);
        let (count, start) = (block.cells.len(), rng.usize(..block.cells.len()));
        let mut ends = [start, (start + rng.usize(1..count)) % count];
        let aim = match kind {
            0 => "single rows, columns and floors",
            1..=4 => {
                let (dug, path) = if kind < 4 {
                    Symbols::corridor(rng, shape, WALL)
                } else {
                    Symbols::maze(rng, shape, WALL)
                };
                let last = if kind < 4 { path.len() - 1 } else { rng.usize(..path.len()) };
                (block, ends) = (dug, if last > 0 { [path[0], path[last]] } else { ends });
                if kind < 4 { "long winding corridors" } else { "mazes" }
            }
            5 => {
                for cell in block.around(block.cell(start), 1) {
                    let index = block.index(cell);
                    block.cells[index] = WALL;
                }
                "trapped starts and exits"
            }
            6 => {
                // The ends follow each other in the file, across the end of a row or a floor, or lie at
                // the two ends of one.
                let line = [shape[2], shape[1] * shape[2]][rng.usize(..2)];
                let first = start / line * line;
                let other = [first.wrapping_sub(1), first.wrapping_sub(shape[2]), first + line - 1]
                    [rng.usize(..3)];
                ends = if other < count && other != first { [first, other] } else { ends };
                "rows and floors that could leak into each other"
            }
            7 => {
                ends = [0, count - 1];
                "corner to corner"
            }
            _ => "random walls",
        };
        rng.shuffle(&mut ends);
        (block.cells[ends[0]], block.cells[ends[1]]) = (b'S', b'E');
        (Self(block), aim)
    }

    fn frame(_: usize) -> [String; 2] {
        [String::new(), "0 0 0\n".into()]
    }

    fn text(&self) -> String {
        let [floors, rows, columns] = self.0.shape;
        format!("{floors} {rows} {columns}\n{}", self.0.text("\n"))
    }

    fn answers(file: &str) -> Result<String, Failure> {
        let answer = |case: Result<escape::Case, _>| {
            let case = case.map_err(Failure::new)?;
            Ok(format!("{}\n", answers::escape_line(&case)?))
        };
        escape::read(file.as_bytes()).map(answer).collect()
    }

    fn figure(file: &str, nth: usize) -> Option<Figure> {
        let case = escape::read(file.as_bytes()).nth(nth)?.ok()?;
        Some(contest::escape_figure(nth + 1, &case, &search::escape(&case).ok()?))
    }

    fn simpler(&self) -> impl Iterator<Item = Self> {
        let smaller = self.0.smaller(1, |symbol| symbol.is_ascii_alphabetic());
        let has_ends = |block: &Symbols| b"SE".iter().all(|end| block.cells.contains(end));
        smaller.filter(has_ends).chain(self.0.plainer(|symbol| symbol == WALL, b'.')).map(Self)
    }
}
