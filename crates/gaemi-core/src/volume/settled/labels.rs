//! Each cell's nearest source: the label of the root that its directions lead to.

use std::array::from_fn;
use std::ops::Range;

use super::Settled;
use crate::volume::field::Nearest;
use crate::volume::metered::{batches, count_effort};
use crate::volume::query::{Phase, Query};
use crate::volume::seeds::Seeds;
use crate::volume::step::{STEP_TABLE_LEN, index_change};
use crate::volume::tree::{ROOT, UNREACHED};
use crate::{Error, memory, shape};

/// So many cells that are not reached are passed over at once.
const LINE: usize = 16;

/// Returns the label of each cell's nearest source, and -1 where the cell is not reached.
pub(super) fn nearest(
    query: &Query,
    settled: &dyn Settled,
    seeds: Seeds,
    directions: &[u8],
) -> Result<Nearest, Error> {
    if i32::try_from(seeds.greatest_label()).is_ok() {
        label_cells(query, settled, seeds, directions, |label| label as i32).map(Nearest::I32)
    } else {
        label_cells(query, settled, seeds, directions, |label| label).map(Nearest::I64)
    }
}

fn label_cells<Label: Copy + Into<i64>>(
    query: &Query,
    settled: &dyn Settled,
    seeds: Seeds,
    directions: &[u8],
    narrow: impl Fn(i64) -> Label,
) -> Result<Vec<Label>, Error> {
    let mut labels = memory::with_capacity(directions.len())?;
    let mut meter = query.cell_meter(Phase::Labelling);
    for batch in batches(directions.len()) {
        labels.resize(batch.end, narrow(-1));
        meter.advance(batch.len())?;
    }
    seeds.for_each(query.volume, &mut query.cell_meter(Phase::Labelling), |seed| {
        // Of several sources on one cell, the first with the least initial distance wins.
        let index = shape::index_of(query.volume.shape, seed.cell);
        let is_free = directions[index] == ROOT && labels[index].into() < 0;
        if is_free && settled.at(seed.cell) == seed.distance {
            labels[index] = narrow(seed.label);
        }
        Ok(())
    })?;
    spread_labels(query, directions, &mut labels)?;
    Ok(labels)
}

/// Passes the roots' labels on to every reached cell. From each cell without a label it follows the
/// parents to one that has a label, and then labels that path. So no cell is passed more than
/// twice.
fn spread_labels<Label: Copy + Into<i64>>(
    query: &Query,
    directions: &[u8],
    labels: &mut [Label],
) -> Result<(), Error> {
    let [_, rows, columns] = query.volume.shape.map(|side| side as i64);
    let changes: [usize; STEP_TABLE_LEN] =
        from_fn(|step| index_change(step, [rows * columns, columns, 1]) as usize);
    let parent = |index: usize| index.wrapping_add(changes[usize::from(directions[index])]);

    let mut meter = query.cell_meter(Phase::Labelling);
    for batch in batches(directions.len()) {
        meter.advance(batch.len())?;
        let lines = batch.clone().step_by(LINE).map(|start| start..batch.end.min(start + LINE));
        let has_reached = |line: &Range<usize>| directions[line.clone()] != [UNREACHED; LINE];
        let indices = lines.filter(has_reached).flatten();
        for first in indices.filter(|&index| directions[index] != UNREACHED) {
            let mut labelled = first;
            let mut steps = 0;
            while labels[labelled].into() < 0 {
                labelled = parent(labelled);
                steps += 1;
            }
            let mut index = first;
            while index != labelled {
                labels[index] = labels[labelled];
                index = parent(index);
            }
            count_effort(&mut meter, steps)?;
        }
    }
    Ok(())
}
