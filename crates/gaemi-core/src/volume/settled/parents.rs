//! Choosing each cell's parent among its [tight steps](super::tight).
//!
//! This is done after the distances are settled, and looks at nothing else. So the tree is the same
//! in whatever order the search found them. Parents recorded during the search would not be: a
//! cell's parent may improve by less than the rounding of the cell's own distance, and leave it
//! stale.

use std::array::from_fn;
use std::collections::VecDeque;

use super::Settled;
use super::boxes::{self, BoxOutput, box_shape};
use super::tight::TightSteps;
use crate::memory::{self, Zeroed};
use crate::volume::grid::WORD_BITS;
use crate::volume::metered::{BATCH, count_effort};
use crate::volume::query::{Phase, Query};
use crate::volume::region::CellBox;
use crate::volume::seeds::Seeds;
use crate::volume::step::{STEP_TABLE_LEN, axes_of, index_change, neighbour, opposite};
use crate::volume::tree::{ROOT, UNREACHED};
use crate::volume::weights::{Formula, Weights};
use crate::{Error, shape};

/// The temporary direction of a reached cell that has no tight step from a nearer one.
const ON_PLATEAU: u8 = UNREACHED - 1;

/// Returns the step from every cell to its parent, in C order.
pub(super) fn directions(
    query: &Query,
    settled: &dyn Settled,
    seeds: Seeds,
) -> Result<Zeroed<u8>, Error> {
    let volume = query.volume;
    let max_distance = query.rules.max_distance;
    let tight = &TightSteps::new(volume, query.rules, Weights::new(volume, query.rules));

    let mut directions = Zeroed::new(volume.cell_count())?;
    boxes::fill(query, Phase::Tracing, &mut directions, UNREACHED, || {
        let mut padded = PaddedBox::new(box_shape(volume.shape))?;
        Ok(move |mut out: BoxOutput<u8>| {
            padded.read(tight, settled, &out.cells);
            padded.point_to_nearer_cells(tight, max_distance, &mut out);
            Ok(())
        })
    })?;

    seeds.for_each(volume, &mut query.cell_meter(Phase::Tracing), |seed| {
        let direction = &mut directions[shape::index_of(volume.shape, seed.cell)];
        if *direction != UNREACHED && settled.at(seed.cell) == seed.distance {
            *direction = ROOT;
        }
        Ok(())
    })?;

    resolve_plateaus(query, tight, settled, &mut directions)?;
    Ok(directions)
}

/// The distances and costs of a box and of the cells around it; infinite outside the volume.
struct PaddedBox {
    distances: Vec<f64>,
    costs: Vec<f64>,
    strides: [usize; 3],
    /// What each step adds to an index, wrapping.
    index_changes: [usize; STEP_TABLE_LEN],
}

impl PaddedBox {
    fn new(box_shape: [usize; 3]) -> Result<Self, Error> {
        let [floors, rows, columns] = box_shape.map(|side| side + 2);
        let strides = [rows * columns, columns, 1];
        Ok(Self {
            distances: memory::filled(floors * rows * columns, f64::INFINITY)?,
            costs: memory::filled(floors * rows * columns, f64::INFINITY)?,
            strides,
            index_changes: from_fn(|step| index_change(step, strides.map(|s| s as i64)) as usize),
        })
    }

    fn read(&mut self, tight: &TightSteps, settled: &dyn Settled, cells: &CellBox) {
        let volume = tight.volume;
        let inside: CellBox = from_fn(|axis| {
            cells[axis].start.saturating_sub(1)..volume.shape[axis].min(cells[axis].end + 1)
        });
        let strides = self.strides;
        let index = |cell: [usize; 3]| -> usize {
            (0..3).map(|axis| (cell[axis] + 1 - cells[axis].start) * strides[axis]).sum()
        };
        for row in self.distances.chunks_exact_mut(strides[1]) {
            row[..cells[2].len() + 2].fill(f64::INFINITY);
        }
        let first = index(inside.each_ref().map(|range| range.start));
        settled.read_box(&inside, &mut self.distances[first..], strides);

        // Costs outside the volume are left as they are: no step from there is looked at.
        let [floors, rows, columns] = inside;
        for floor in floors {
            for row in rows.clone() {
                let first = [floor, row, columns.start];
                let out = &mut self.costs[index(first)..][..columns.len()];
                if let Some(costs) = &tight.weights.costs {
                    let start = shape::index_of(volume.shape, first);
                    costs.read(start..start + columns.len(), out);
                    continue;
                }
                let words = volume.row(floor, row);
                for (cost, column) in out.iter_mut().zip(columns.clone()) {
                    let bit = (words[column / WORD_BITS] >> (column % WORD_BITS)) & 1;
                    *cost = [f64::INFINITY, 0.0][bit as usize];
                }
            }
        }
    }

    fn point_to_nearer_cells(
        &self,
        tight: &TightSteps,
        max_distance: f32,
        out: &mut BoxOutput<u8>,
    ) {
        // Neighbours mostly point the same way, so the last direction is tried first. But where a
        // step's cost ignores its length, routes stay direct only if the fewest axes come first.
        let repeats_direction = tight.weights.formula != Formula::Enter;
        let mut last = tight.steps.first().copied();
        let corner = out.cells.each_ref().map(|range| range.start);
        for floor in 0..out.cells[0].len() {
            for row in 0..out.cells[1].len() {
                let first = (floor + 1) * self.strides[0] + (row + 1) * self.strides[1] + 1;
                for (index, direction) in (first..).zip(out.row(floor, row)) {
                    let distance = self.distances[index];
                    if distance.is_infinite() || distance as f32 > max_distance {
                        *direction = UNREACHED;
                        continue;
                    }
                    let cell = [corner[0] + floor, corner[1] + row, corner[2] + index - first];
                    let around = |step: usize| index.wrapping_add(self.index_changes[step]);
                    let is_parent = |&back: &usize| {
                        let from = self.distances[around(back)];
                        let cost = |step| self.costs[around(step)];
                        from < distance && tight.is_tight(cell, back, [from, distance], cost)
                    };
                    let found = last
                        .filter(is_parent)
                        .or_else(|| tight.steps.iter().copied().find(is_parent));
                    *direction = found.map_or(ON_PLATEAU, |back| back as u8);
                    if repeats_direction {
                        last = found.or(last);
                    }
                }
            }
        }
    }
}

/// Gives a direction to each cell on a plateau, by breadth-first search from the cells that have
/// one.
fn resolve_plateaus(
    query: &Query,
    tight: &TightSteps,
    settled: &dyn Settled,
    directions: &mut [u8],
) -> Result<(), Error> {
    let shape = query.volume.shape;
    let mut meter = query.cell_meter(Phase::Tracing);
    let direction_of = |directions: &[u8], cell| {
        if shape::contains(shape, cell) {
            directions[shape::index_of(shape, cell)]
        } else {
            UNREACHED
        }
    };

    // Collect the first layer before writing its directions, or a cell could join it through
    // another cell of the same layer. Until then, the low byte of an entry holds the direction.
    // Steps along fewer axes come first, in this layer as in the others, so that routes do not bow.
    let mut by_axes: [Vec<u64>; 3] = Default::default();
    for (first, batch) in (0..).step_by(BATCH).zip(directions.chunks(BATCH)) {
        meter.advance(batch.len())?;
        if !batch.contains(&ON_PLATEAU) {
            continue;
        }
        for index in (first..first + batch.len()).filter(|&index| directions[index] == ON_PLATEAU) {
            let cell = shape::cell_at(shape, index);
            let distance = settled.at(cell);
            let leads_off = |&&back: &&usize| {
                direction_of(directions, neighbour(cell, back)) < ON_PLATEAU
                    && tight.has_parent(settled, cell, distance, back)
            };
            if let Some(&back) = tight.steps.iter().find(leads_off) {
                let entries = &mut by_axes[axes_of(back).count_ones() as usize - 1];
                memory::push(entries, ((index as u64) << u8::BITS) | back as u64)?;
            }
            count_effort(&mut meter, 1)?;
        }
    }
    let mut frontier = VecDeque::new();
    for entry in by_axes.into_iter().flatten() {
        let index = (entry >> u8::BITS) as usize;
        directions[index] = entry as u8;
        memory::push_back(&mut frontier, index)?;
        count_effort(&mut meter, 1)?;
    }

    while let Some(index) = frontier.pop_front() {
        let cell = shape::cell_at(shape, index);
        for &step in &tight.steps {
            let next = neighbour(cell, step);
            if direction_of(directions, next) == ON_PLATEAU
                && tight.has_parent(settled, next, settled.at(next), opposite(step))
            {
                let next = shape::index_of(shape, next);
                directions[next] = opposite(step) as u8;
                memory::push_back(&mut frontier, next)?;
            }
        }
        count_effort(&mut meter, 1)?;
    }
    Ok(())
}
