//! The cells that a shape covers.
//!
//! It covers the cells whose centres it holds. Where it is too thin for that, but lies between the
//! centres of two neighbours, it also takes the one that it lies in. So no step crosses it:
//!
//! ```text
//!  o   o | o        o   o   #
//!        |
//!  o   o | o   ->   o   o   #
//! ```

use std::ops::Range;

use crate::Error;
use crate::level::editor::shape::Shape;
use gaemi_core::memory;

/// The x and the y of a box of cells in the editor's grid.
pub(super) type Window = [Range<i64>; 2];

/// The cells that the levels of one file may still use. A few bytes can put two maps far apart, or stretch
/// an object over a whole world, so the size of the file is no bound.
pub(in crate::level) struct CellBudget {
    pub(super) grid_cells: usize,
    covered_cells: usize,
}

impl CellBudget {
    /// A byte each. The same number is always allowed for a text.
    const GRID_CELLS: usize = 1 << 26;
    /// Enough for the largest grid to be covered by maps and walls a few times over.
    const COVERED_CELLS: usize = 4 * Self::GRID_CELLS;

    pub(in crate::level) fn for_one_file() -> Self {
        Self { grid_cells: Self::GRID_CELLS, covered_cells: Self::COVERED_CELLS }
    }

    pub(super) fn cover(&mut self, cells: usize) -> Result<(), Error> {
        let message = "the maps and the selected objects cover too many cells; \
                       expected fewer or smaller ones";
        self.covered_cells =
            self.covered_cells.checked_sub(cells).ok_or_else(|| Error::new(message))?;
        Ok(())
    }
}

/// Visits the cells of `window` that `shape` covers, or else the cell of its centre. Each cell of its
/// bounds takes `cost` from the budget.
pub(super) fn cover(
    shape: &Shape,
    window: &Window,
    cost: usize,
    budget: &mut CellBudget,
    visit: impl FnMut([i64; 2]) -> Result<(), Error>,
) -> Result<(), Error> {
    let [low, high] = shape.bounds();
    let held = [0, 1].map(|axis| centres_or_middle([low[axis], high[axis]]));
    if shape.is_upright_rectangle() {
        let held = intersection(&held, window);
        budget.cover(sides(&held).into_iter().fold(cost, usize::saturating_mul))?;
        return cells(held).try_for_each(visit);
    }

    let touched = [0, 1].map(|axis| low[axis].floor() as i64..high[axis].floor() as i64 + 1);
    let touched = intersection(&touched, window);
    let [width, height] = sides(&touched);
    let boundary = shape.boundary();
    budget.cover(cost.saturating_mul(width * height))?;
    budget.cover((width + height + 1).saturating_mul(boundary.points.len()))?;

    let mut bitmap =
        Bitmap { bits: memory::filled(width * height, false)?, window: touched.clone() };
    // Each is an axis, a row or column along it, and an interval of the shape on its centres' line.
    let spans = || {
        let lines = (0..2).flat_map(|axis| touched[1 - axis].clone().map(move |line| (axis, line)));
        lines.flat_map(|(axis, line)| {
            let spans = boundary.spans(axis, line as f64 + 0.5);
            spans.into_iter().map(move |span| (axis, line, span))
        })
    };
    let cell = |axis, line, along| if axis == 0 { [along, line] } else { [line, along] };
    for (axis, line, span) in spans() {
        for along in overlap(&centres(span), &touched[axis]) {
            bitmap.set(cell(axis, line, along));
        }
    }
    let may_be_thin = shape.may_be_thin();
    for (axis, line, span) in
        spans().filter(|&(_, _, span)| may_be_thin && centres(span).is_empty())
    {
        let next = centres(span).start;
        let is_open = |along| window[axis].contains(&along) && !bitmap.get(cell(axis, line, along));
        if is_open(next - 1) && is_open(next) {
            bitmap.set(cell(axis, line, centres_or_middle(span).start));
        }
    }
    bitmap.close_diagonal_gaps();
    if !bitmap.bits.contains(&true) {
        bitmap.set(shape.centre().to_array().map(|at| at.floor() as i64));
    }
    cells(touched).filter(|&cell| bitmap.get(cell)).try_for_each(visit)
}

/// The cells whose centres lie in an interval, which holds its start but not its end.
fn centres(span: [f64; 2]) -> Range<i64> {
    let [start, end] = span.map(|edge| (edge - 0.5).ceil() as i64);
    start..end
}

fn centres_or_middle(span @ [from, to]: [f64; 2]) -> Range<i64> {
    let middle = from.midpoint(to).floor() as i64;
    if centres(span).is_empty() { middle..middle.saturating_add(1) } else { centres(span) }
}

fn overlap(one: &Range<i64>, other: &Range<i64>) -> Range<i64> {
    let start = one.start.max(other.start);
    start..one.end.min(other.end).max(start)
}

fn intersection(one: &Window, other: &Window) -> Window {
    [0, 1].map(|axis| overlap(&one[axis], &other[axis]))
}

fn sides(window: &Window) -> [usize; 2] {
    [0, 1].map(|axis| (window[axis].end - window[axis].start) as usize)
}

fn cells([xs, ys]: Window) -> impl Iterator<Item = [i64; 2]> {
    let rows = if xs.is_empty() { 0..0 } else { ys };
    rows.flat_map(move |y| xs.clone().map(move |x| [x, y]))
}

/// A set of the cells of a window. It ignores all others.
struct Bitmap {
    window: Window,
    bits: Vec<bool>,
}

impl Bitmap {
    fn index(&self, [x, y]: [i64; 2]) -> Option<usize> {
        let [xs, ys] = &self.window;
        let is_inside = xs.contains(&x) && ys.contains(&y);
        is_inside.then(|| ((y - ys.start) * (xs.end - xs.start) + x - xs.start) as usize)
    }

    fn get(&self, cell: [i64; 2]) -> bool {
        self.index(cell).is_some_and(|index| self.bits[index])
    }

    fn set(&mut self, cell: [i64; 2]) {
        if let Some(index) = self.index(cell) {
            self.bits[index] = true;
        }
    }

    /// Joins cells that meet only at a corner, where a diagonal step would pass between them.
    fn close_diagonal_gaps(&mut self) {
        for [x, y] in cells(self.window.clone()) {
            for side in [x - 1, x + 1] {
                let is_gap = !self.get([side, y]) && !self.get([x, y + 1]);
                if self.get([x, y]) && self.get([side, y + 1]) && is_gap {
                    self.set([x, y + 1]);
                }
            }
        }
    }
}
