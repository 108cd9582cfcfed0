//! A radix heap: a priority queue for whole keys that never fall below the last one taken.
//!
//! Only the low 64 bits of a key are stored. That is enough to order them, because no key that is
//! added lies more than [`REACH`] ahead. Keys farther off can be given at the start.

use std::mem::take;

/// The most by which a key that is added may exceed the current one.
pub(super) const REACH: u64 = 1 << 62;

pub(super) struct Queue {
    /// The key of the items in `ties`; no item has a smaller one.
    pub(super) key: u128,
    /// Last in, first out, so a search dives along equally good steps.
    ties: Vec<u64>,
    /// Keys and items, by the highest bit in which the key differs from the current one.
    buckets: [Vec<(u64, u64)>; 64],
    /// A bit for each bucket that holds anything.
    filled: u64,
    /// The first items, until they come within reach. The smallest key is last.
    waiting: Vec<(u128, u64)>,
}

impl Queue {
    pub(super) fn new() -> Self {
        let buckets = [const { Vec::new() }; 64];
        Self { key: 0, ties: Vec::new(), buckets, filled: 0, waiting: Vec::new() }
    }

    /// Replaces the contents with `items`.
    pub(super) fn start(&mut self, mut items: Vec<(u128, u64)>) {
        /// Any bucket may be the large one next time, so none keeps more room than this.
        const KEPT: usize = 1 << 12;
        items.sort_unstable_by(|a, b| b.cmp(a));
        for bucket in &mut self.buckets {
            bucket.clear();
            bucket.shrink_to(KEPT);
        }
        self.ties.clear();
        (self.key, self.filled, self.waiting) = (0, 0, items);
    }

    /// Adds an item whose key is `ahead` of the current one.
    #[inline(always)]
    pub(super) fn push(&mut self, ahead: u64, item: u64) {
        self.place((self.key as u64).wrapping_add(ahead), item);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<u64> {
        if self.ties.is_empty() {
            self.advance();
        }
        self.ties.pop()
    }

    #[inline(always)]
    fn place(&mut self, key: u64, item: u64) {
        match (key ^ self.key as u64).checked_ilog2() {
            None => self.ties.push(item),
            Some(bit) => {
                self.buckets[bit as usize].push((key, item));
                self.filled |= 1 << bit;
            }
        }
    }

    /// Moves on to the next key, if there is one.
    #[inline(never)]
    fn advance(&mut self) {
        if let Some(&(key, _)) = self.waiting.last().filter(|_| self.filled == 0) {
            self.key = key;
        }
        let horizon = self.key + u128::from(REACH);
        while let Some((key, item)) = self.waiting.pop_if(|(key, _)| *key <= horizon) {
            self.place(key as u64, item);
        }
        if self.ties.is_empty() && self.filled != 0 {
            let lowest = self.filled.trailing_zeros() as usize;
            self.filled ^= 1 << lowest;
            let mut bucket = take(&mut self.buckets[lowest]);
            let aheads = bucket.iter().map(|(key, _)| key.wrapping_sub(self.key as u64));
            self.key += u128::from(aheads.fold(u64::MAX, u64::min));
            bucket.drain(..).for_each(|(key, item)| self.place(key, item));
            self.buckets[lowest] = bucket;
        }
    }
}
