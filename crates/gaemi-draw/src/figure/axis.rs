//! The rows or the columns of a floor that are drawn.
//!
//! ```text
//! input   . . . . x x x x . . . . . . . . . . . . . . x x . . . .     x: matters
//! drawn           x x x x             gap             x x
//! ```

use std::ops::Range;

/// A margin up to this width is kept.
const MOST_MARGIN: usize = 2;
/// A stretch between two parts is kept up to so many drawn cells.
const MOST_STRETCH: usize = 12;
/// A longer axis has a flag for several indices, which bounds the memory.
const MOST_FLAGS: usize = 1 << 16;

/// The indices of an axis that matter.
#[derive(Clone)]
pub(crate) struct Usage {
    len: usize,
    /// A flag stands for `1 << shift` indices.
    shift: u32,
    flags: Vec<bool>,
}

impl Usage {
    /// An axis of `len` indices, of which all matter or none does.
    pub(crate) fn new(len: usize, matters: bool) -> Self {
        let shift = len.div_ceil(MOST_FLAGS).next_power_of_two().ilog2();
        Self { len, shift, flags: vec![matters; len.div_ceil(1 << shift)] }
    }

    /// Notes that `index` matters, if the axis has it.
    pub(crate) fn mark(&mut self, index: usize) {
        if let Some(flag) = self.flags.get_mut(index >> self.shift) {
            *flag = true;
        }
    }

    /// Crops the axis, and divides the rest into blocks of `block_side` indices.
    pub(crate) fn cropped(&self, block_side: usize) -> Axis {
        let mut parts = Vec::<Range<usize>>::new();
        for flag in (0..self.flags.len()).filter(|&flag| self.flags[flag]) {
            let start = flag << self.shift;
            let end = self.len.min((flag + 1) << self.shift);
            match parts.last_mut() {
                Some(last) if start - last.end <= MOST_STRETCH * block_side => last.end = end,
                None if start <= MOST_MARGIN => parts.push(0..end),
                _ => parts.push(start..end),
            }
        }
        match parts.last_mut() {
            Some(last) if self.len - last.end <= MOST_MARGIN => last.end = self.len,
            Some(_) => {}
            None => parts.push(0..self.len.min(1 + 2 * MOST_MARGIN)),
        }
        Axis { parts, block_side }
    }
}

/// A *position* counts the drawn cells, with one for the gap between two parts.
pub(crate) struct Axis {
    /// The input's indices that are drawn, in order. There is at least one part.
    parts: Vec<Range<usize>>,
    block_side: usize,
}

/// A number along an edge.
pub(crate) struct Tick {
    pub(crate) position: usize,
    pub(crate) label: String,
}

impl Axis {
    /// The number of positions.
    pub(crate) fn len(&self) -> usize {
        self.parts.iter().map(|part| part.len().div_ceil(self.block_side) + 1).sum::<usize>() - 1
    }

    pub(crate) fn has_gaps(&self) -> bool {
        self.parts.len() > 1
    }

    /// The input's indices at each position. A gap has none.
    pub(crate) fn blocks(&self) -> Vec<Range<usize>> {
        let mut blocks = Vec::new();
        for part in &self.parts {
            let starts = part.clone().step_by(self.block_side);
            blocks.extend(starts.map(|start| start..part.end.min(start + self.block_side)));
            blocks.push(0..0);
        }
        blocks.pop();
        blocks
    }

    /// The position of an index of the input. One that is left out gets its gap or the nearer end.
    pub(crate) fn position_of(&self, index: usize) -> usize {
        let mut first = 0_usize;
        for part in &self.parts {
            if index < part.start {
                return first.saturating_sub(1);
            }
            if index < part.end {
                return first + (index - part.start) / self.block_side;
            }
            first += part.len().div_ceil(self.block_side) + 1;
        }
        self.len() - 1
    }

    /// The positions from the first to the last that show any of `indices`.
    pub(crate) fn positions_of(&self, indices: Range<usize>) -> Range<usize> {
        let overlap =
            |part: &Range<usize>| part.start.max(indices.start)..part.end.min(indices.end);
        let shown = self.parts.iter().map(overlap).filter(|overlap| !overlap.is_empty());
        let Some(shown) = shown.reduce(|first, last| first.start..last.end) else { return 0..0 };
        self.position_of(shown.start)..self.position_of(shown.end - 1) + 1
    }

    /// Labels that lie at least `spacing` positions apart, in order: round numbers, and then the
    /// first of each part where there is room. Index 0 of the input has the number `origin`.
    pub(crate) fn ticks(&self, origin: i64, spacing: usize) -> Vec<Tick> {
        let least_step = (spacing * self.block_side) as i64;
        let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
        let step = steps.find(|&step| step >= least_step).expect("the steps grow without end");

        let mut round_numbers = Vec::new();
        for part in &self.parts {
            let first = part.start + (-origin - part.start as i64).rem_euclid(step) as usize;
            round_numbers.extend((first..part.end).step_by(step as usize));
        }
        let mut ticks = Vec::<Tick>::new();
        for index in round_numbers.into_iter().chain(self.parts.iter().map(|part| part.start)) {
            let position = self.position_of(index);
            if ticks.iter().all(|tick| tick.position.abs_diff(position) >= spacing) {
                ticks.push(Tick { position, label: (origin + index as i64).to_string() });
            }
        }
        ticks.sort_by_key(|tick| tick.position);
        ticks
    }

    /// The most characters that a label of [`Self::ticks`] has.
    pub(crate) fn label_width(&self, origin: i64) -> usize {
        let ends = self.parts.iter().flat_map(|part| [part.start, part.end - 1]);
        ends.map(|index| (origin + index as i64).to_string().len()).max().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use gaemi_testkit::for_seeds;

    use super::Usage;

    #[test]
    fn what_matters_is_drawn_and_a_tick_names_an_index_of_its_block() {
        for_seeds(300, |rng| {
            let len = if rng.bool() { rng.usize(1..200) } else { rng.usize(1..200_000) };
            let marked: Vec<_> = (0..rng.usize(0..6)).map(|_| rng.usize(..len)).collect();
            let mut usage = Usage::new(len, false);
            marked.iter().for_each(|&index| usage.mark(index));

            let axis = usage.cropped(rng.usize(1..4));
            let blocks = axis.blocks();
            assert!(blocks.len() == axis.len() && blocks.len() < 100);
            assert!(marked.iter().all(|index| blocks[axis.position_of(*index)].contains(index)));
            assert!((0..len).step_by(97).all(|index| axis.position_of(index) < axis.len()));

            let origin = rng.i64(-50..50);
            for tick in axis.ticks(origin, rng.usize(1..5)) {
                let index = tick.label.parse::<i64>().unwrap() - origin;
                assert!(blocks[tick.position].contains(&(index as usize)));
                assert!(tick.label.len() <= axis.label_width(origin));
            }
        });
    }
}
