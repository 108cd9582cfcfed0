//! A point or a region, as it is typed: `5,0,7`, `0,:,:` or `10:20,last,:`.

use std::ops::Range;
use std::str::FromStr;

use crate::args::items;

#[derive(Clone)]
pub(super) struct Area {
    pub(super) text: String,
    parts: Vec<Part>,
}

#[derive(Clone, Copy)]
enum Part {
    Index(Index),
    Slice(Option<Index>, Option<Index>),
}

#[derive(Clone, Copy)]
enum Index {
    At(usize),
    Last,
}

impl FromStr for Area {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let index = |word: &str| match word.trim() {
            "last" => Ok(Index::Last),
            word if word.starts_with('-') => {
                Err("an index is negative; expected 0 or more, or `last`")
            }
            word => word.parse().map(Index::At).map_err(
                |_| "expected whole numbers, `last` or ranges, as in `5,0,7` or `last,10:20,:`",
            ),
        };
        let end = |word: &str| (!word.trim().is_empty()).then(|| index(word)).transpose();
        let part = |word: &str| match word.split_once(':') {
            Some((start, stop)) => Ok(Part::Slice(end(start)?, end(stop)?)),
            None => index(word).map(Part::Index),
        };
        Ok(Self { text: text.into(), parts: items(text).map(part).collect::<Result<_, _>>()? })
    }
}

impl Area {
    pub(super) fn is_point(&self) -> bool {
        self.parts.iter().all(|part| matches!(part, Part::Index(_)))
    }

    /// The cells in a volume with these two or three `sides`. As in NumPy, a range may run past the
    /// end, and an index may not.
    pub(super) fn ranges(&self, sides: &[usize]) -> Result<[Range<usize>; 3], String> {
        if self.parts.len() != sides.len() {
            return Err(format!(
                "expected {} coordinates, one for each axis of the file",
                sides.len()
            ));
        }
        let mut ranges = [0..1, 0..1, 0..1];
        for ((range, &part), &side) in
            ranges[3 - sides.len()..].iter_mut().zip(&self.parts).zip(sides)
        {
            let at = |index| if let Index::At(at) = index { at.min(side) } else { side - 1 };
            *range = match part {
                Part::Index(index) => at(index)..at(index) + 1,
                Part::Slice(start, stop) => start.map_or(0, at)..stop.map_or(side, at),
            };
            if range.start >= side {
                return Err(outside(sides));
            } else if range.start >= range.end {
                return Err(
                    "a range is empty; expected its end, which is left out, after its start".into(),
                );
            }
        }
        Ok(ranges)
    }
}

pub(super) fn outside(sides: &[usize]) -> String {
    let last: Vec<_> = sides.iter().map(|side| (side - 1).to_string()).collect();
    format!("that is outside the volume; expected indices from 0 up to {}", last.join(","))
}
