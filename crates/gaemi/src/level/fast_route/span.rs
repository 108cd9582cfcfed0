//! A first lower bound, in linear time: the shortest tree that joins the start to all of the goal,
//! with every door open.
//!
//! Waves spread from all of them at once, and two are joined where their waves first meet. That is
//! Kruskal's algorithm, with the edges arriving in order.

use super::ground::Ground;
use super::rules::Rules;
use crate::level::Tile;
use crate::level::metered::batches;
use crate::memory::Zeroed;
use crate::progress::Meter;
use crate::sets::Sets;
use crate::{Error, memory};

/// Advances `meter` by at most two units a cell.
pub(super) fn spanning_length(
    ground: &Ground,
    rules: &Rules,
    meter: &mut Meter,
) -> Result<u64, Error> {
    const START: u32 = 64;
    // For each cell, its wave (a kind of key, the start, or a prize) and one more than its distance.
    let mut marks = Zeroed::<[u32; 2]>::new(ground.codes.len())?;
    let (marks, mut layer, mut treasures) = (&mut *marks, Vec::new(), 0);
    for batch in batches(0..marks.len()) {
        meter.advance(batch.len())?;
        for index in batch {
            let wave = match ground.tile(index) {
                _ if index == ground.start => START,
                Tile::Key(lock) if rules.goal_kinds & lock.bit() != 0 => lock.index() as u32,
                Tile::Exit => START + 1,
                Tile::Treasure => {
                    treasures += 1;
                    START + treasures
                }
                _ => continue,
            };
            marks[index] = [wave, 1];
            memory::push(&mut layer, index)?;
        }
    }
    let mut waves = Sets::new(START as usize + 1 + rules.goal_prizes)?;
    let mut apart = rules.goal_kinds.count_ones() as usize + rules.goal_prizes;
    let (mut length, mut depth, mut later) = (0, 1, Vec::new());
    while apart > 0 && !layer.is_empty() {
        let mut join = |a, b, steps: u32| {
            if waves.merge(a, b) {
                (length, apart) = (length + u64::from(steps), apart - 1);
            }
        };
        let mut next_layer = memory::with_capacity(layer.len())?;
        for index in layer {
            meter.advance(1)?;
            let wave = marks[index][0];
            for next in ground.beside(index) {
                match marks[next] {
                    [_, 0] => {
                        marks[next] = [wave, depth + 1];
                        memory::push(&mut next_layer, next)?;
                    }
                    [other, _] if other == wave => {}
                    [other, same] if same == depth => join(wave, other, 2 * depth - 1),
                    [other, deeper] if deeper > depth => memory::push(&mut later, [wave, other])?,
                    _ => {}
                }
            }
        }
        for [a, b] in later.drain(..) {
            if meter.cancelled_after_uneven(0, 1) {
                return Err(Error::Cancelled);
            }
            join(a, b, 2 * depth);
        }
        (layer, depth) = (next_layer, depth + 1);
    }
    Ok(length)
}
