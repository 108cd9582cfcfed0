//! A* in one direction, which can be paused.

use std::array::from_fn;

use super::entry::Entry;
use super::marks::Marks;
use super::plan::Plan;
use super::radix_heap::RadixHeap;
use crate::kernel::{dispatch, ones};
use crate::progress::Meter;
use crate::volume::grid::Volume;
use crate::volume::metered::count_effort;
use crate::volume::query::{Phase, Query};
use crate::volume::region::Region;
use crate::volume::step::{
    CENTRE, FACES, STEP_TABLE_LEN, after_steps, neighbour, opposite, with_whole_box,
};
use crate::{Error, memory};

/// The mark of a goal that is not settled yet. Any other cell that is not settled has the mark 0.
const GOAL: u8 = 1;
/// The mark of a settled cell is this plus the step that reached it; [`CENTRE`] for a source.
const SETTLED: u8 = STEP_TABLE_LEN as u8;

/// Sources are queued one by one only if the volume has this many cells for each. A queued source
/// takes 32 bytes, so they take at most 2 for each cell.
const CELLS_PER_QUEUED_SOURCE: usize = 16;
/// This many sources are queued one by one in any volume.
const FEW_SOURCES: usize = 256;
/// The queue is not purged while the volume has this many cells for each entry, of 16 bytes.
const CELLS_PER_ENTRY: usize = 8;
/// A queue of up to this many entries, a megabyte, is never purged.
const FEW_ENTRIES: usize = 1 << 16;

/// Why [`OneWaySearch::run`] returned.
pub(super) enum Status {
    /// It has settled as many cells as it was asked to.
    Paused,
    /// It has settled this goal.
    Arrived([usize; 3]),
    /// No cell is left.
    Exhausted,
}

pub(super) struct OneWaySearch {
    marks: Marks,
    /// The frontier. A cell may be in it several times; all but its best entry are skipped.
    queue: RadixHeap,
    /// The first and the last cell of a box around the goals, which the heuristic aims at.
    goal_box: [[usize; 3]; 2],
    /// The fewest entries that the queue has been seen with since it was last purged.
    least_len: usize,
}

impl OneWaySearch {
    pub(super) fn new(shape: [usize; 3]) -> Result<Self, Error> {
        Ok(Self {
            marks: Marks::new(shape)?,
            queue: RadixHeap::new(),
            goal_box: [[0; 3]; 2],
            least_len: 0,
        })
    }

    /// Clears the last search, and starts a new one. No source may be a goal.
    pub(super) fn start(
        &mut self,
        query: &Query,
        plan: &Plan,
        sources: &Region,
        goals: &Region,
    ) -> Result<(), Error> {
        let volume = query.volume;
        self.marks.clear(query)?;
        self.queue.clear();

        let mut meter = query.cell_meter(Phase::Seeding);
        self.goal_box = self.mark_goals(volume, goals, &mut meter)?;
        self.least_len = 0;

        let most_queued = FEW_SOURCES.max(volume.cell_count() / CELLS_PER_QUEUED_SOURCE);
        let mut count = 0;
        sources.for_each_open_cell(volume, &mut meter, |cell| {
            count += 1;
            if count > most_queued {
                return Ok(());
            }
            let key = plan.heuristic.estimate(self.gaps(cell));
            self.queue.push_source(key, plan.encoding.source(cell))
        })?;
        if count > most_queued {
            self.queue.clear();
            self.settle_sources(query, plan, sources)?;
        }
        Ok(())
    }

    /// Settles all `sources`, and queues only the steps that lead out of them. So the queue grows
    /// with the surface of a region, not with its volume.
    fn settle_sources(
        &mut self,
        query: &Query,
        plan: &Plan,
        sources: &Region,
    ) -> Result<(), Error> {
        let volume = query.volume;
        sources.for_each_open_cell(volume, &mut query.cell_meter(Phase::Seeding), |cell| {
            let slot = self.marks.slot(volume, cell)?;
            *self.marks.mark_mut(slot) = SETTLED + CENTRE as u8;
            Ok(())
        })?;
        sources.for_each_open_cell(volume, &mut query.cell_meter(Phase::Seeding), |cell| {
            self.leave_source(volume, plan, cell)
        })
    }

    /// Queues the steps from a source, when only the sources are settled. A step with another
    /// source in its bounding box is left out, since the step from that one is shorter.
    fn leave_source(
        &mut self,
        volume: &Volume,
        plan: &Plan,
        cell: [usize; 3],
    ) -> Result<(), Error> {
        let slot = self.marks.slot(volume, cell)?;
        let steps = plan.rules.possible_steps(self.marks.open_around(slot));
        let mut other_sources = 0;
        for step in ones(steps) {
            other_sources |= u64::from(self.marks.get(neighbour(cell, step)) >= SETTLED) << step;
        }
        for step in ones(steps & with_whole_box(!other_sources)) {
            let estimate = plan.heuristic.estimate(self.gaps(neighbour(cell, step)));
            let entry = plan.encoding.after_step(plan.encoding.source(cell), step);
            self.queue.push_first(u128::from(plan.costs[step]) + estimate, entry)?;
        }
        Ok(())
    }

    /// Marks the goals, and returns their bounding box.
    fn mark_goals(
        &mut self,
        volume: &Volume,
        goals: &Region,
        meter: &mut Meter,
    ) -> Result<[[usize; 3]; 2], Error> {
        let mut first = volume.shape;
        let mut last = [0; 3];
        goals.for_each_open_cell(volume, meter, |cell| {
            first = from_fn(|axis| first[axis].min(cell[axis]));
            last = from_fn(|axis| last[axis].max(cell[axis]));
            let slot = self.marks.slot(volume, cell)?;
            *self.marks.mark_mut(slot) = GOAL;
            Ok(())
        })?;
        Ok([first, last])
    }

    /// Returns the key of the cell that was settled last. No route costs less.
    pub(super) fn key(&self) -> u128 {
        self.queue.key()
    }

    /// Settles up to `count` cells. The caller counts them on the `meter`.
    pub(super) fn run(
        &mut self,
        query: &mut Query,
        plan: &Plan,
        count: usize,
        meter: &mut Meter,
    ) -> Result<Status, Error> {
        let volume = query.volume;
        self.purge_if_doubled(volume, plan, meter)?;
        // The loop has no vectors, but gains from the newer CPUs' instructions for bits.
        let status = dispatch!(_simd => self.settle(volume, plan, count, meter));
        query.raise_lower_bound(plan.length_of(self.queue.key()));
        status
    }

    /// Drops the entries of settled cells. Under uneven spacing, those of long steps would wait for
    /// their turn while most of the volume is settled by short ones.
    ///
    /// The queue must double before the next purge, so the cost for each entry is constant.
    fn purge_if_doubled(
        &mut self,
        volume: &Volume,
        plan: &Plan,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let len = self.queue.later_len();
        self.least_len = self.least_len.min(len);
        let is_large = len > FEW_ENTRIES.max(volume.cell_count() / CELLS_PER_ENTRY);
        if !is_large || len < 2 * self.least_len {
            return Ok(());
        }
        let is_unsettled = |entry| self.marks.get(plan.encoding.cell(entry)) < SETTLED;
        self.queue.retain(is_unsettled, meter)?;
        self.least_len = self.queue.later_len();
        Ok(())
    }

    #[inline(always)]
    fn settle(
        &mut self,
        volume: &Volume,
        plan: &Plan,
        mut count: usize,
        meter: &mut Meter,
    ) -> Result<Status, Error> {
        while let Some(entry) = self.queue.pop(meter)? {
            let cell = plan.encoding.cell(entry);
            let slot = self.marks.slot(volume, cell)?;
            let mark = self.marks.mark_mut(slot);
            if *mark >= SETTLED {
                count_effort(meter, 1)?;
                continue;
            }
            let is_goal = *mark == GOAL;
            *mark = SETTLED + entry.step() as u8;
            if is_goal {
                return Ok(Status::Arrived(cell));
            }

            let open = self.marks.open_around(slot);
            let is_in_the_open = plan.rules.is_in_the_open(open);
            let successors = plan.successors.as_ref().map(|all| &all[entry.step()]);
            let steps = match successors {
                Some(successors) if is_in_the_open => successors.natural,
                Some(successors) => successors.among(open) & plan.rules.possible_steps(open),
                None if is_in_the_open => plan.rules.allowed,
                None => self.to_unsettled(cell, plan.rules.possible_steps(open)),
            };
            let is_on_ray = steps == 1 << entry.step()
                && successors.is_some_and(|successors| successors.natural == steps);
            if is_on_ray {
                count -= self.follow_ray(volume, plan, cell, entry.step(), count - 1)?;
            } else {
                self.expand(plan, cell, entry, steps)?;
            }

            count -= 1;
            if count == 0 {
                return Ok(Status::Paused);
            }
        }
        Ok(Status::Exhausted)
    }

    /// Returns those of the `steps` from `cell` that lead to cells that are not settled.
    #[inline(always)]
    fn to_unsettled(&self, cell: [usize; 3], mut steps: u64) -> u64 {
        for step in ones(steps) {
            steps ^= u64::from(self.marks.get(neighbour(cell, step)) >= SETTLED) << step;
        }
        steps
    }

    /// Goes on from `cell` by a `step` that is its own only successor in the open. While that keeps the
    /// key, up to `most` cells are settled without the queue. Returns their number.
    #[inline(always)]
    fn follow_ray(
        &mut self,
        volume: &Volume,
        plan: &Plan,
        cell: [usize; 3],
        step: usize,
        most: usize,
    ) -> Result<usize, Error> {
        // A straight step keeps the key while it narrows the widest gap.
        let [a, b, c] = self.gaps(cell);
        let (widest, middle) = (a.max(b).max(c), a.min(b).max(a.max(b).min(c)));
        let narrows = self.gaps(neighbour(cell, step)).iter().all(|&gap| gap < widest);
        let most = if narrows && (FACES >> step) & 1 != 0 { most.min(widest - middle) } else { 0 };
        let count =
            self.marks.mark_line(volume, &plan.rules, cell, step, most, SETTLED + step as u8)?;

        let last = after_steps(cell, step, count);
        let key_rise = plan.key_rise(step, self.gaps(last), self.gaps(neighbour(last, step)));
        self.queue.push(key_rise, plan.encoding.after_step(plan.encoding.source(last), step))?;
        Ok(count)
    }

    /// Queues the `steps` from `cell`, which `entry` has just settled.
    ///
    /// Of the steps that keep the key, the one that ends nearest to the goals in a straight line is
    /// queued last, and so tried first. That keeps the search in the middle of the box between the
    /// ends, where it has the most ways round an obstacle at no cost.
    #[inline(always)]
    fn expand(
        &mut self,
        plan: &Plan,
        cell: [usize; 3],
        entry: Entry,
        steps: u64,
    ) -> Result<(), Error> {
        // A pair is the square of that straight distance and an entry. The sentinel loses to every
        // real pair, so the choice is a minimum and a maximum, without a branch to mispredict.
        const NO_STEP: u64 = u64::MAX;
        let mut nearest = (NO_STEP, entry);

        let gaps_before = self.gaps(cell);
        for step in ones(steps) {
            let gaps = self.gaps(neighbour(cell, step));
            let mut next = plan.encoding.after_step(entry, step);
            let key_rise = plan.key_rise(step, gaps_before, gaps);
            if key_rise == 0 {
                let squared_distance = gaps.iter().map(|&gap| (gap as u64).pow(2)).sum();
                let candidate = (squared_distance, next);
                let (loser_distance, loser) = nearest.max(candidate);
                nearest = nearest.min(candidate);
                if loser_distance == NO_STEP {
                    continue;
                }
                next = loser;
            }
            self.queue.push(key_rise, next)?;
        }

        let (squared_distance, next) = nearest;
        if squared_distance != NO_STEP {
            self.queue.push(0, next)?;
        }
        Ok(())
    }

    /// Returns how many cells `cell` is from the box around the goals, along each axis.
    #[inline(always)]
    fn gaps(&self, cell: [usize; 3]) -> [usize; 3] {
        let [first, last] = self.goal_box;
        // At most one of the two differences is not 0.
        from_fn(|axis| {
            first[axis].saturating_sub(cell[axis]) | cell[axis].saturating_sub(last[axis])
        })
    }

    /// Returns the cells from a settled one back to its source, both included.
    pub(super) fn trace_back(
        &self,
        mut cell: [usize; 3],
        meter: &mut Meter,
    ) -> Result<Vec<[usize; 3]>, Error> {
        let mut points = Vec::new();
        loop {
            memory::push(&mut points, cell)?;
            let step = usize::from(self.marks.get(cell) - SETTLED);
            if step == CENTRE {
                return Ok(points);
            }
            cell = neighbour(cell, opposite(step));
            meter.advance(1)?;
        }
    }
}
