//! The least straight distance between two regions, whatever lies between them.
//!
//! Each region is a list of boxes: its own, or for a mask, the runs of cells along its rows. Two
//! masks have far too many pairs of them to try, so this is a closest-pair search by branch and
//! bound. It halves a list at its median, as a k-d tree does, and skips a half whose bounding box
//! is no nearer to the other list than the best pair so far.

use std::array::from_fn;

use super::metered::count_effort;
use super::query::{Phase, Query};
use super::region::{Part, Region};
use super::terrain::Terrain;
use crate::kernel::ones;
use crate::progress::Meter;
use crate::{Error, memory};

/// Returns the least distance between the centres of a cell of each end. The ends must have been
/// checked.
pub(super) fn distance(query: &Query, [from, to]: &[Region; 2]) -> Result<f64, Error> {
    let cells = from.only_cell().zip(to.only_cell());
    let meter = &mut query.cell_meter(Phase::Measuring);
    let mut from = boxes_of(query, from, meter)?;
    let mut to = boxes_of(query, to, meter)?;
    let in_grid = closest_pair([&mut from, &mut to], query.rules.spacing, f64::INFINITY, meter)?;
    match (Terrain::new(query.volume, query.rules), cells) {
        (None, _) => Ok(in_grid),
        (Some(terrain), Some((from, to))) => Ok(terrain.straight_distance(from, to, in_grid)),
        (Some(_), None) => Err(Error::invalid(
            "with heights or on the globe, a straight distance needs two cells, and an end is a region",
        )),
    }
}

/// Returns the least distance between a box of each list, or `best` if that is less. Reorders the
/// lists, of which neither may be empty.
fn closest_pair(
    mut lists: [&mut [Bounds]; 2],
    spacing: [f64; 3],
    mut best: f64,
    meter: &mut Meter,
) -> Result<f64, Error> {
    lists.sort_by_key(|boxes| boxes.len());
    let [shorter, longer] = lists;
    count_effort(meter, longer.len())?;
    let other = Bounds::around(shorter.iter().copied());
    if let [only] = longer {
        return Ok(best.min(only.distance_to(other, spacing)));
    }

    // Split along the axis on which the boxes' first cells lie farthest apart.
    let firsts =
        Bounds::around(longer.iter().map(|&Bounds { first, .. }| Bounds { first, last: first }));
    let spread = |axis: usize| f64::from(firsts.last[axis] - firsts.first[axis]) * spacing[axis];
    let axis = (0..3).max_by(|&a, &b| spread(a).total_cmp(&spread(b))).unwrap_or(0);
    let middle = longer.len() / 2;
    longer.select_nth_unstable_by_key(middle, |bounds| bounds.first[axis]);
    let halves: [_; 2] = longer.split_at_mut(middle).into();

    // The nearer half goes first, since a good pair early on prunes the most.
    let mut halves =
        halves.map(|half| (Bounds::around(half.iter().copied()).distance_to(other, spacing), half));
    halves.sort_by(|(a, _), (b, _)| a.total_cmp(b));
    for (lower_bound, half) in halves {
        if lower_bound < best {
            best = closest_pair([half, shorter], spacing, best, meter)?;
        }
    }
    Ok(best)
}

/// A box, by its first and its last cell. No side of a volume needs more than 32 bits.
#[derive(Clone, Copy)]
struct Bounds {
    first: [u32; 3],
    last: [u32; 3],
}

impl Bounds {
    fn new(first: [usize; 3], last: [usize; 3]) -> Self {
        Self { first: first.map(|index| index as u32), last: last.map(|index| index as u32) }
    }

    /// Returns the smallest box that holds all `boxes`.
    fn around(boxes: impl Iterator<Item = Self>) -> Self {
        let empty = Self { first: [u32::MAX; 3], last: [0; 3] };
        boxes.fold(empty, |all, next| Self {
            first: from_fn(|axis| all.first[axis].min(next.first[axis])),
            last: from_fn(|axis| all.last[axis].max(next.last[axis])),
        })
    }

    fn distance_to(self, other: Self, spacing: [f64; 3]) -> f64 {
        let squares = (0..3).map(|axis| {
            let later_start = self.first[axis].max(other.first[axis]);
            let earlier_end = self.last[axis].min(other.last[axis]);
            let gap = later_start.saturating_sub(earlier_end);
            (f64::from(gap) * spacing[axis]).powi(2)
        });
        squares.sum::<f64>().sqrt()
    }
}

/// Returns boxes that cover each part of `region` that has an open cell, solid cells included.
fn boxes_of(query: &Query, region: &Region, meter: &mut Meter) -> Result<Vec<Bounds>, Error> {
    let shape = query.volume.shape;
    let mut boxes = Vec::new();
    let mut add = |first, last| memory::push(&mut boxes, Bounds::new(first, last));

    for part in region.parts() {
        if !part.has_open_cell(query.volume, meter)? {
            continue;
        }
        if let Part::Mask(_) = part {
            for strip in part.strips(shape) {
                let bits = u64::from(strip.bits);
                let run_starts = ones(bits & !(bits << 1));
                let run_ends = ones(bits & !(bits >> 1));
                for (first, last) in run_starts.zip(run_ends) {
                    add(strip.cell(first), strip.cell(last))?;
                }
                meter.advance(bits.count_ones().max(1) as usize)?;
            }
        } else {
            let ranges = part.bounds(shape);
            add(from_fn(|axis| ranges[axis].start), from_fn(|axis| ranges[axis].end - 1))?;
        }
    }
    Ok(boxes)
}
