//! A cell or a box of cells, as it is typed: `5,0,7`, `0,:,:` or `10:20,last,:`.
//!
//! The notation is NumPy's, with `last` in place of -1. It is parsed before the file is read, and
//! becomes ranges once the shape is known. With `--world`, the same text is a point instead.

use std::ops::Range;
use std::str::FromStr;

use crate::args::{List, items};

#[derive(Clone)]
pub(super) struct Area {
    /// The text as it was typed, for messages.
    pub(super) text: String,
    /// The error says why the text can only be a point.
    axes: Result<Vec<Selector>, &'static str>,
    /// The coordinates, if all are numbers.
    pub(super) point: Option<Vec<f64>>,
}

/// The index or the slice along one axis.
#[derive(Clone, Copy)]
enum Selector {
    Index(Index),
    Slice { start: Option<Index>, stop: Option<Index> },
}

#[derive(Clone, Copy)]
enum Index {
    At(usize),
    Last,
}

impl FromStr for Area {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let axes = items(text).map(Selector::parse).collect();
        let point = text.parse().ok().map(|List(coordinates)| coordinates);
        match (&axes, &point) {
            (&Err(cause), None) => Err(cause),
            _ => Ok(Self { text: text.into(), axes, point }),
        }
    }
}

impl Area {
    pub(super) fn is_cell(&self) -> bool {
        self.axes.iter().flatten().all(|selector| matches!(selector, Selector::Index(_)))
    }

    /// Returns the box in a volume with these two or three `sides`. As in NumPy, a range may run
    /// past the end, and an index may not.
    pub(super) fn ranges(&self, sides: &[usize]) -> Result<[Range<usize>; 3], String> {
        let axis_count = sides.len();
        let axes = self.axes.as_ref().map_err(|&cause| cause)?;
        if axes.len() != axis_count {
            return Err(format!(
                "expected {axis_count} coordinates, one for each axis of the file"
            ));
        }
        // A 2D file is a volume of one slice, so its axes are the last two.
        let mut ranges = [0..1, 0..1, 0..1];
        let first_axis = 3 - axis_count;
        for (axis, &side) in sides.iter().enumerate() {
            let range = axes[axis].range(side);
            if range.start >= side {
                return Err(outside(sides));
            }
            if range.is_empty() {
                let cause =
                    "a range is empty; expected its end, which is left out, after its start";
                return Err(cause.into());
            }
            ranges[first_axis + axis] = range;
        }
        Ok(ranges)
    }
}

impl Selector {
    fn parse(word: &str) -> Result<Self, &'static str> {
        let Some((start, stop)) = word.split_once(':') else {
            return Ok(Self::Index(Index::parse(word)?));
        };
        Ok(Self::Slice { start: Index::parse_optional(start)?, stop: Index::parse_optional(stop)? })
    }

    fn range(self, side: usize) -> Range<usize> {
        match self {
            Self::Index(index) => {
                let at = index.resolve(side);
                at..at + 1
            }
            Self::Slice { start, stop } => {
                let start = start.map_or(0, |index| index.resolve(side));
                let stop = stop.map_or(side, |index| index.resolve(side));
                start..stop
            }
        }
    }
}

impl Index {
    fn parse(word: &str) -> Result<Self, &'static str> {
        let word = word.trim();
        if word == "last" {
            return Ok(Self::Last);
        }
        if word.starts_with('-') {
            return Err("an index is negative; expected 0 or more, or `last`");
        }
        match word.parse() {
            Ok(at) => Ok(Self::At(at)),
            Err(_) => {
                Err("expected whole numbers, `last` or ranges, as in `5,0,7` or `last,10:20,:`")
            }
        }
    }

    /// Either end of a slice may be left out.
    fn parse_optional(word: &str) -> Result<Option<Self>, &'static str> {
        if word.trim().is_empty() { Ok(None) } else { Self::parse(word).map(Some) }
    }

    /// Returns the index on an axis of this length, clamped to `side`.
    fn resolve(self, side: usize) -> usize {
        match self {
            Self::At(at) => at.min(side),
            Self::Last => side - 1,
        }
    }
}

/// Returns the message for a cell that lies outside a volume with these `sides`.
pub(super) fn outside(sides: &[usize]) -> String {
    let last_cell: Vec<String> = sides.iter().map(|side| (side - 1).to_string()).collect();
    format!("that is outside the volume; expected indices from 0 up to {}", last_cell.join(","))
}
