//! From a search's `f64` distances to a field or its summary.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::boxes::{self, BoxOutput, box_shape};
use super::{Settled, labels, parents};
use crate::Error;
use crate::kernel::dispatch;
use crate::memory::{self, Zeroed};
use crate::volume::field::{Field, Summary};
use crate::volume::query::{Phase, Query};
use crate::volume::region::cells_of;
use crate::volume::seeds::Seeds;
use crate::volume::tree::{Routes, Tree};
use crate::volume::weights::Ruler;

/// Returns the field in the caller's shape, with the nearest sources and routes if the rules keep
/// them.
pub(in crate::volume) fn field(
    query: &Query,
    settled: &dyn Settled,
    seeds: Seeds,
) -> Result<Field, Error> {
    let volume = query.volume;
    let rules = query.rules;
    if !rules.keeps_nearest && !rules.keeps_routes {
        return rounded(query, settled);
    }

    // The directions come first, so that their queue is gone before the distances take memory.
    let directions = parents::directions(query, settled, seeds)?;
    let mut field = rounded(query, settled)?;
    if rules.keeps_nearest {
        field.nearest = Some(labels::nearest(query, settled, seeds, &directions)?);
    }
    if rules.keeps_routes {
        let tree = Tree { shape: volume.shape, directions, ruler: Ruler::new(volume, rules) };
        field.routes = Some(Routes::new(volume, tree));
    }
    Ok(field)
}

/// Returns the field of `f32` distances, with infinity beyond the greatest distance.
fn rounded(query: &Query, settled: &dyn Settled) -> Result<Field, Error> {
    let volume = query.volume;
    let orientation = volume.orientation;
    let max_distance = query.rules.max_distance;
    let sides = box_shape(volume.shape);
    let strides = [sides[1] * sides[2], sides[2], 1];

    let mut distances = Zeroed::new(volume.cell_count())?;
    let reached_count = &AtomicUsize::new(0);
    boxes::fill(query, Phase::Finishing, &mut distances, f32::INFINITY, || {
        let mut exact = memory::filled(sides.iter().product(), f64::INFINITY)?;
        Ok(move |mut out: BoxOutput<f32>| {
            settled.read_box(&out.cells, &mut exact, strides);
            if let Some(count) =
                dispatch!(_simd => round_box(&mut exact, strides, max_distance, &mut out))
            {
                reached_count.fetch_add(count, Ordering::Relaxed);
                return Ok(());
            }
            let mut cells = cells_of(out.cells);
            let cell = cells.find(|&cell| overflows(settled.at(cell))).unwrap_or_default();
            Err(too_far(orientation.to_given(cell)))
        })
    })?;
    let field = Field::new(volume.shape(), distances);
    Ok(field.with_reached_count(reached_count.load(Ordering::Relaxed)))
}

/// Rounds the `exact` distances of a box, and resets them to infinity for the next box. Returns
/// how many are within `max_distance`, or `None` if one of those overflows.
#[inline(always)]
fn round_box(
    exact: &mut [f64],
    strides: [usize; 3],
    max_distance: f32,
    out: &mut BoxOutput<f32>,
) -> Option<usize> {
    let mut has_overflow = false;
    let mut count = 0;
    for floor in 0..out.cells[0].len() {
        for row in 0..out.cells[1].len() {
            let exact = &mut exact[floor * strides[0] + row * strides[1]..];
            for (rounded, exact) in out.row(floor, row).iter_mut().zip(exact) {
                let distance = std::mem::replace(exact, f64::INFINITY);
                *rounded =
                    if distance as f32 <= max_distance { distance as f32 } else { f32::INFINITY };
                count += usize::from(*rounded < f32::INFINITY);
                has_overflow |= overflows(distance);
            }
        }
    }
    if has_overflow && max_distance.is_infinite() { None } else { Some(count) }
}

/// Returns the field's summary, in time proportional to the cells that the search has reached.
pub(in crate::volume) fn summary(query: &Query, settled: &dyn Settled) -> Result<Summary, Error> {
    let mut reached_count = 0;
    let mut farthest: Option<([usize; 3], f32)> = None;
    settled.for_each_reached(&mut query.cell_meter(Phase::Measuring), &mut |cell, distance| {
        let distance = distance as f32;
        if distance > query.rules.max_distance {
            return;
        }
        reached_count += 1;
        // Of equally far cells, the first in C order counts.
        if farthest.is_none_or(|(first, far)| distance > far || (distance == far && cell < first)) {
            farthest = Some((cell, distance));
        }
    })?;
    match farthest.map(|(cell, far)| (query.volume.orientation.to_given(cell), far)) {
        Some((cell, f32::INFINITY)) => Err(too_far(cell)),
        farthest => Ok(Summary { reached_count, farthest }),
    }
}

#[inline(always)]
fn overflows(distance: f64) -> bool {
    (distance < f64::INFINITY) & (distance as f32 == f32::INFINITY)
}

fn too_far(cell: [usize; 3]) -> Error {
    Error::TooFar { cell, limit: f32::MAX.into() }
}
