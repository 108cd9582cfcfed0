//! The volume that a command works in, and its cells in the coordinates of its file.

use std::ops::Range;

use gaemi::Error;
use gaemi::format::volume::Contents;
use gaemi::volume::{Frame, Moves, Options, Question, Region, Solver, Volume};
use gaemi_draw::volume::Scene;
use serde::{Serialize, Serializer};

use super::area::{Area, outside};
use crate::failure::Failure;
use crate::number::Digits;

pub(super) struct Space {
    /// What messages call the file.
    pub(super) name: String,
    pub(super) contents: Contents,
    /// The rules and the threads, for every search.
    pub(super) options: Options,
    pub(super) cuts_corners: bool,
    /// Whether the user gives cells as points in the world, and so gets them that way.
    pub(super) is_world: bool,
}

/// The moves in JSON: their number, or `"any"`.
pub(super) struct JsonMoves(pub(super) Moves);

impl Serialize for JsonMoves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.name().parse() {
            Ok(count) => serializer.serialize_u8(count),
            Err(_) => serializer.serialize_str(self.0.name()),
        }
    }
}

/// An endpoint of a route.
pub(super) struct End {
    pub(super) region: Region,
    /// The parts that are single cells. A picture marks them when there is no route.
    pub(super) cells: Vec<[usize; 3]>,
}

impl End {
    pub(super) fn cell(cell: [usize; 3]) -> Self {
        Self { region: cell.into(), cells: vec![cell] }
    }
}

impl Space {
    pub(super) fn volume(&self) -> &Volume {
        self.contents.volume()
    }

    pub(super) fn scene(&self) -> Scene<'_> {
        Scene::new(self.volume(), &self.options)
    }

    pub(super) fn cell_size(&self) -> [f64; 3] {
        self.options.cell_size(self.volume())
    }

    /// Returns the moves of its searches for `question`, as the user would name them.
    pub(super) fn moves(&self, question: Question) -> Moves {
        self.frame().equivalent(self.options.moves_for(question, self.volume()))
    }

    /// Returns the moves, the corner rule and any special measure in words.
    pub(super) fn rule(&self, question: Question) -> String {
        let moves = self.moves(question);
        let name = match moves {
            Moves::Any => "moves at any angle".into(),
            _ => format!("{} moves", moves.name()),
        };
        let mut rule = match (moves.axes_per_step(), self.cuts_corners) {
            (1, _) => name,
            (_, true) => name + " that may cut corners",
            (_, false) => name + " that cut no corners",
        };
        if self.options.is_on_globe(self.volume()) {
            rule += ", with lengths in metres on WGS 84";
        }
        if self.options.has_slope() {
            rule += ", timed in seconds by Tobler's function";
        } else if self.volume().has_heights() {
            rule += ", over the heights";
        }
        rule
    }

    /// Returns true if a route's cost is not its length.
    pub(super) fn has_costs(&self) -> bool {
        self.volume().has_costs() || self.options.has_slope()
    }

    pub(super) fn frame(&self) -> Frame {
        self.volume().frame()
    }

    /// Returns a cell as the user types it: `5,0,7`.
    pub(super) fn cell_text(&self, cell: [usize; 3]) -> String {
        let frame = self.frame();
        match frame.to_world(cell.map(|index| index as f64)).zip(frame.world_axes()) {
            Some((point, axes)) if self.is_world => Digits::default().coordinates(point, axes),
            _ => frame.format(cell, ","),
        }
    }

    /// Returns the failure to report for a search's `error`, with any cell in the file's
    /// coordinates.
    pub(super) fn failure(&self, error: Error) -> Failure {
        let Error::TooFar { cell, limit, .. } = error else { return error.into() };
        let cell = self.cell_text(cell);
        let advice = if self.options.has_slope() {
            "A cliff takes that long: leave it out with `--max-distance`, or check the heights' unit"
        } else {
            "Scale the costs down, or make the dearest cells solid with `--open`"
        };
        let message = format!(
            "the distance to cell {cell} is too large; expected at most {limit:.1e}. {advice}"
        );
        Failure::about(&self.name, message)
    }

    /// Checks that `cell` is inside and open. The error is the cause, for a message.
    pub(super) fn check_cell(&self, cell: [usize; 3]) -> Result<(), String> {
        let shape = self.volume().shape();
        if (0..3).any(|axis| cell[axis] >= shape[axis]) {
            return Err(outside(self.frame().coordinates(&shape)));
        }
        if !self.volume().is_open(cell) {
            return Err(self.with_open_hint("that cell is solid", self.nearest_open_cell(cell)));
        }
        Ok(())
    }

    /// Returns the union of the `areas` given with `flag`, of which there is at least one.
    ///
    /// A single cell must be open. A box may be all solid, as long as another area is not.
    pub(super) fn end(&self, flag: &str, areas: &[Area]) -> Result<End, Failure> {
        let mut boxes = Vec::new();
        for area in areas {
            let ranges = self.box_of(flag, area)?;
            if self.has_open_cell(&ranges) {
                boxes.push(ranges);
            }
        }
        if boxes.is_empty() {
            return Err(self.all_solid(flag, &areas[0]));
        }

        let cells: Vec<[usize; 3]> = boxes.iter().filter_map(only_cell).collect();
        if boxes.len() == 1 && cells.len() == 1 {
            return Ok(End::cell(cells[0]));
        }
        Ok(End { region: boxes.into_iter().collect(), cells })
    }

    /// Returns the region of one `area` given with `flag`. A single cell must be open, and a box
    /// may be all solid.
    pub(super) fn region(&self, flag: &str, area: &Area) -> Result<Region, Failure> {
        let ranges = self.box_of(flag, area)?;
        Ok(if area.is_cell() { first_cell(&ranges).into() } else { ranges.into() })
    }

    pub(super) fn all_solid(&self, flag: &str, area: &Area) -> Failure {
        self.area_failure(flag, area, &self.with_open_hint("every cell there is solid", None))
    }

    fn area_failure(&self, flag: &str, area: &Area, cause: &str) -> Failure {
        Failure::about(&self.name, format!("{flag} {}: {cause}", area.text))
    }

    fn box_of(&self, flag: &str, area: &Area) -> Result<[Range<usize>; 3], Failure> {
        let failure = |cause: String| self.area_failure(flag, area, &cause);
        let ranges = self.ranges_of(area).map_err(failure)?;
        if area.is_cell() {
            self.check_cell(first_cell(&ranges)).map_err(failure)?;
        }
        Ok(ranges)
    }

    fn ranges_of(&self, area: &Area) -> Result<[Range<usize>; 3], String> {
        if self.is_world {
            let point =
                area.point.as_ref().ok_or("with `--world`, expected a point, and no range")?;
            let cell = self.volume().to_cell(point).map_err(|error| error.to_string())?;
            return Ok(cell.map(|index| index..index + 1));
        }
        area.ranges(self.frame().coordinates(&self.volume().shape())).map_err(|cause| {
            let may_be_point = area.point.is_some() && self.frame().place().is_some();
            if may_be_point { cause + "; for a point in the world, give `--world`" } else { cause }
        })
    }

    fn has_open_cell(&self, ranges: &[Range<usize>; 3]) -> bool {
        for i in ranges[0].clone() {
            for j in ranges[1].clone() {
                if ranges[2].clone().any(|k| self.volume().is_open([i, j, k])) {
                    return true;
                }
            }
        }
        false
    }

    /// Returns `None` if every cell is solid, or if the spacing is not valid.
    fn nearest_open_cell(&self, cell: [usize; 3]) -> Option<[usize; 3]> {
        let mut solver = Solver::new(self.volume(), &self.options).ok()?;
        solver.nearest_open_cell(cell).ok()?.found()
    }

    /// Adds advice to `fault`. A solid endpoint often means that the open and solid values are
    /// swapped.
    pub(super) fn with_open_hint(&self, fault: &str, nearest: Option<[usize; 3]>) -> String {
        let suggestion = match nearest {
            Some(cell) => format!(", and the nearest is {}", self.cell_text(cell)),
            None => String::new(),
        };
        let cell_count: usize = self.volume().shape().iter().product();
        let percent = 100.0 * self.volume().open_count() as f64 / cell_count as f64;
        let hint = if self.volume().has_costs() {
            "a cell is solid if its cost is infinite, NaN or no data, or if `--open` leaves it out"
        } else if self.volume().has_heights() {
            "a cell is also solid if its height is NaN or no data"
        } else {
            "if open and solid are swapped, set `--open`"
        };
        format!(
            "{fault}; expected an open one{suggestion}. {percent:.1}% of the volume is open: {hint}"
        )
    }
}

fn first_cell(ranges: &[Range<usize>; 3]) -> [usize; 3] {
    ranges.each_ref().map(|range| range.start)
}

fn only_cell(ranges: &[Range<usize>; 3]) -> Option<[usize; 3]> {
    let is_one_cell = ranges.iter().all(|range| range.len() == 1);
    is_one_cell.then(|| first_cell(ranges))
}
