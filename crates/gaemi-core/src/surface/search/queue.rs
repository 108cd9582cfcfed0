//! A circular bucket queue, as in Dial's algorithm, which orders windows roughly by their keys.
//!
//! Bucket `n` has the keys from `n` to `n + 1` widths, and lives in slot `n % SLOTS` of a ring. All
//! windows of a bucket are taken at once, in the order that they came.
//!
//! The order affects only the work. A window that is taken too early is dominated later, and the
//! answer is the same.

use std::mem;

use super::window::Window;
use crate::{Error, memory};

/// Few windows are more than this many buckets ahead. Those that are share a slot with earlier
/// ones.
const SLOTS: usize = 512;

pub(super) struct BucketQueue {
    slots: Box<[Vec<Window>; SLOTS]>,
    /// The memory of emptied slots. It is still in the cache, so it is used again first.
    spare: Vec<Vec<Window>>,
    inverse_width: f64,
    /// The number of the bucket that is being taken.
    current: i64,
    len: usize,
    /// Whether a window was lost. The inner loop cannot return errors, so [`Self::pop_batch`] does.
    is_out_of_memory: bool,
}

/// The result of [`BucketQueue::pop_batch`].
pub(super) enum Popped {
    /// At least one window.
    Batch,
    /// Nothing yet, after a lap of the ring. A very long edge can leave a great many buckets empty,
    /// and this lets the caller report progress meanwhile.
    Lap {
        /// About how many slots and windows a lap visits.
        looked_at: usize,
    },
    /// No window is left that has a key within the limit.
    Exhausted,
}

impl BucketQueue {
    pub(super) fn new() -> Self {
        Self {
            slots: Box::new([const { Vec::new() }; SLOTS]),
            // Each buffer is that of a slot, or the caller's batch.
            spare: Vec::with_capacity(SLOTS + 1),
            inverse_width: 0.0,
            current: 0,
            len: 0,
            is_out_of_memory: false,
        }
    }

    /// Empties the queue for keys from `least_key` on, in buckets of this `width`.
    pub(super) fn reset(&mut self, least_key: f64, width: f64) {
        for slot in self.slots.iter_mut().filter(|slot| slot.capacity() > 0) {
            slot.clear();
            self.spare.push(mem::take(slot));
        }
        self.inverse_width = width.recip();
        self.current = (least_key / width) as i64;
        self.len = 0;
        self.is_out_of_memory = false;
    }

    /// Returns where the current bucket begins. Only a window that was pushed late has a lower key.
    pub(super) fn least_key(&self) -> f64 {
        self.current as f64 / self.inverse_width
    }

    /// Inserts `window`. If its bucket has already been taken, it joins the current one.
    #[inline(always)]
    pub(super) fn push(&mut self, key: f64, mut window: Window) {
        let bucket = ((key * self.inverse_width) as i64).max(self.current);
        let slot = bucket as usize % SLOTS;
        if self.slots[slot].len() < self.slots[slot].capacity() || self.make_room(slot) {
            window.bucket = bucket as u32;
            self.slots[slot].push(window);
            self.len += 1;
        }
    }

    /// Makes the next [`Self::pop_batch`] fail, because a window was lost for lack of memory.
    #[cold]
    pub(super) fn note_lost_window(&mut self) {
        self.is_out_of_memory = true;
    }

    /// Makes room for one more window in `slot`. Returns false if memory has run out.
    #[cold]
    fn make_room(&mut self, slot: usize) -> bool {
        let slot = &mut self.slots[slot];
        if slot.capacity() == 0 {
            *slot = self.spare.pop().unwrap_or_default();
        }
        self.is_out_of_memory |= slot.try_reserve(1).is_err();
        !self.is_out_of_memory
    }

    /// Replaces `batch` with the windows of the first bucket that has any, up to the key `limit`.
    pub(super) fn pop_batch(
        &mut self,
        batch: &mut Vec<Window>,
        limit: f64,
    ) -> Result<Popped, Error> {
        while !self.pop_current(batch)? {
            if self.is_empty() {
                return Ok(Popped::Exhausted);
            }
            self.advance();
            if self.least_key() > limit {
                return Ok(Popped::Exhausted);
            }
            if (self.current as usize).is_multiple_of(SLOTS) {
                return Ok(Popped::Lap { looked_at: SLOTS + self.len });
            }
        }
        Ok(Popped::Batch)
    }

    /// Replaces `batch` with the windows of the current bucket. Returns false if it has none.
    #[inline(always)]
    pub(super) fn pop_current(&mut self, batch: &mut Vec<Window>) -> Result<bool, Error> {
        batch.clear();
        if self.is_out_of_memory {
            return Err(Error::Memory { bytes: self.len * size_of::<Window>() });
        }
        if !self.has_current() {
            return Ok(false);
        }
        let bucket = self.current as u32;
        let slot = &mut self.slots[self.current as usize % SLOTS];
        mem::swap(batch, slot);
        // Those that are a lap or more ahead go back.
        for window in batch.extract_if(.., |window| window.bucket != bucket) {
            memory::push(slot, window)?;
        }
        self.len -= batch.len();
        Ok(true)
    }

    /// Goes on to the next bucket. The current one must be empty.
    #[inline(always)]
    pub(super) fn advance(&mut self) {
        let slot = &mut self.slots[self.current as usize % SLOTS];
        if slot.is_empty() && slot.capacity() > 0 {
            self.spare.push(mem::take(slot));
        }
        self.current += 1;
    }

    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Returns true if the current bucket has a window.
    #[inline(always)]
    pub(super) fn has_current(&self) -> bool {
        self.current_slot().iter().any(|window| window.bucket == self.current as u32)
    }

    /// Returns the windows of the current bucket, and any that are whole laps ahead.
    #[inline(always)]
    pub(super) fn current_slot(&self) -> &[Window] {
        &self.slots[self.current as usize % SLOTS]
    }

    /// Returns an empty queue that is at the same bucket.
    pub(super) fn empty_twin(&self) -> Self {
        Self { inverse_width: self.inverse_width, current: self.current, ..Self::new() }
    }

    /// Evens out the current slots of two queues that are at the same bucket.
    pub(super) fn share_with(&mut self, other: &mut Self) -> Result<(), Error> {
        let is_longer = self.current_slot().len() > other.current_slot().len();
        let (giver, taker) = if is_longer { (self, other) } else { (other, self) };
        let count = (giver.current_slot().len() - taker.current_slot().len()) / 2;
        let slot = giver.current as usize % SLOTS;
        let kept = giver.slots[slot].len() - count;
        memory::extend(&mut taker.slots[slot], giver.slots[slot].drain(kept..))?;
        giver.len -= count;
        taker.len += count;
        Ok(())
    }
}
