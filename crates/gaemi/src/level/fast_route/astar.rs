//! A* over the states of the board. A move goes to the next site that counts.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::board::{Board, Step};
use super::bound::Bound;
use super::errands::errands;
use super::spread::Spread;
use crate::level::budget::{Budget, Stop};
use crate::level::states::{States, flip, has};
use crate::{Error, memory};

struct Known {
    steps: u64,
    steps_left: u64,
    parent: u32,
}

pub(super) struct Search<'a> {
    board: &'a Board<'a>,
    states: States<Known>,
    /// No walk is shorter.
    pub(super) lower_bound: u64,
    /// The state last taken from the queue.
    last: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(board: &'a Board<'a>, lower_bound: u64) -> Self {
        Self { board, states: States::new(board.width), lower_bound, last: 0 }
    }

    /// Tells whether there is a winning walk of fewer steps than `to_beat`.
    pub(super) fn run(
        &mut self,
        bound: &mut Bound,
        spread: &mut Spread,
        to_beat: u64,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let (board, states) = (self.board, &mut self.states);
        let errands = errands(board, bound.aims);
        let mut row = memory::filled(board.width, 0)?;
        let mut next = memory::filled(board.width, 0)?;
        // A run of `spread` comes to each site at most once.
        let mut moves = memory::with_capacity(board.graph.len())?;
        let steps_left = bound.steps_left(&row, budget)?;
        self.lower_bound = self.lower_bound.max(steps_left);
        states.add(&row, Known { steps: 0, steps_left, parent: 0 }, budget)?;
        // Of equal totals, the state that is furthest along comes first.
        let mut queue = BinaryHeap::from([(Reverse(steps_left), 0, 0)]);
        while let Some((Reverse(total), steps, state)) = queue.pop() {
            if steps > states.values[state].steps {
                continue;
            }
            (self.lower_bound, self.last) = (self.lower_bound.max(total), state);
            row.copy_from_slice(states.row(state));
            if total >= to_beat || board.has_won(&row) {
                return Ok(total < to_beat);
            }
            // A walk can end at only one of the errands that were put off.
            let mut put_off = 0;
            for errand in errands.iter().filter(|errand| !has(&row, errand.bit)) {
                next.copy_from_slice(&row);
                flip(&mut next, errand.bit);
                if states
                    .find(&next)
                    .is_some_and(|other| states.values[other].steps <= steps + errand.detour)
                {
                    put_off += 1 + usize::from(bound.is_awaited(&row, errand.bit));
                }
            }
            budget.spend(errands.len() * board.width)?;
            if put_off > 1 {
                continue;
            }
            let here = [Board::site(&row)];
            let work = spread.run(&board.graph.edges, here, &mut budget.meter, |site, more| {
                let (step, steps) = (board.step(&row, site), steps + u64::from(more));
                moves.extend((step == Step::Counts).then_some((site, steps)));
                step == Step::Passes && steps < to_beat
            })?;
            let move_work = 8 + board.width;
            budget.charge(work + moves.len() * move_work)?;
            budget.spend(16)?;
            for (site, steps) in moves.drain(..) {
                budget.meter.advance(move_work)?;
                next.copy_from_slice(&row);
                board.go(&mut next, site);
                let found = states.find(&next);
                let steps_left = match found.map(|number| &states.values[number]) {
                    Some(known) if known.steps <= steps => continue,
                    Some(known) => known.steps_left,
                    None => bound.steps_left(&next, budget)?,
                };
                let known = Known { steps, steps_left, parent: state as u32 };
                let number = match found {
                    _ if steps + steps_left >= to_beat => continue,
                    Some(number) => {
                        states.values[number] = known;
                        number
                    }
                    None => states.add(&next, known, budget)?,
                };
                budget.spend(8)?;
                let entry = (Reverse(total.max(steps + steps_left)), steps, number);
                memory::push_heap(&mut queue, entry)?;
            }
        }
        Ok(false)
    }

    /// The cells at which the state changes, on the way to the one last taken from the queue.
    pub(super) fn stops(&self) -> Result<Vec<usize>, Error> {
        let parent = |&state: &usize| Some(self.states.values[state].parent as usize);
        let states =
            std::iter::successors(Some(self.last), |state| parent(state).filter(|_| *state != 0));
        let cell = |state| self.board.graph.cells[Board::site(self.states.row(state))];
        let mut stops: Vec<_> =
            if self.last == 0 { Vec::new() } else { memory::collect(states.map(cell))? };
        stops.reverse();
        Ok(stops)
    }
}
