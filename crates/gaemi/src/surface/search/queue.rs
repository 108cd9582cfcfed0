//! Windows in rough order of distance: a ring of buckets, each first in, first out.
//!
//! The order only saves work. A window that comes too early is beaten later, and the answer stands.

use std::mem::take;

use super::window::Window;
use crate::Error;

const BUCKETS: usize = 512;

pub(super) struct Queue {
    ring: Box<[Vec<Window>; BUCKETS]>,
    /// Emptied buckets, for their memory.
    spare: Vec<Vec<Window>>,
    per_width: f64,
    now: i64,
    count: usize,
    /// Whether a window was lost for lack of memory.
    has_failed: bool,
}

impl Queue {
    pub(super) fn new() -> Self {
        let ring = Box::new([const { Vec::new() }; BUCKETS]);
        Self { ring, spare: Vec::new(), per_width: 0.0, now: 0, count: 0, has_failed: false }
    }

    /// Empties the queue for keys from `least` on, in buckets of this `width`.
    pub(super) fn reset(&mut self, least: f64, width: f64) {
        for bucket in self.ring.iter_mut().filter(|bucket| bucket.capacity() > 0) {
            bucket.clear();
            self.spare.push(take(bucket));
        }

        (self.per_width, self.now, self.count, self.has_failed) =
            (width.recip(), (least / width) as i64, 0, false);
    }

    /// No window in the queue has a lower key, unless it came after its time.
    pub(super) fn least(&self) -> f64 {
        self.now as f64 / self.per_width
    }

    #[inline(always)]
    pub(super) fn push(&mut self, key: f64, window: Window) {
        let due = ((key * self.per_width) as i64).max(self.now);
        let number = due as usize % BUCKETS;
        if self.ring[number].len() < self.ring[number].capacity() || self.make_room(number) {
            self.ring[number].push(Window { due: due as u32, ..window });
            self.count += 1;
        }
    }

    #[cold]
    fn make_room(&mut self, number: usize) -> bool {
        let bucket = &mut self.ring[number];
        if bucket.capacity() == 0 {
            *bucket = self.spare.pop().unwrap_or_default();
        }
        self.has_failed |= bucket.try_reserve(1).is_err();
        !self.has_failed
    }

    /// Replaces `batch` with the next windows, unless there are none with a key up to `limit`.
    pub(super) fn next_batch(
        &mut self,
        batch: &mut Vec<Window>,
        limit: f64,
    ) -> Result<bool, Error> {
        batch.clear();

        while batch.is_empty() {
            if self.has_failed {
                return Err(Error::Memory { bytes: self.count * size_of::<Window>() });
            } else if self.count == 0 {
                return Ok(false);
            }
            let (now, bucket) = (self.now as u32, &mut self.ring[self.now as usize % BUCKETS]);
            if bucket.iter().any(|window| window.due == now) {
                std::mem::swap(batch, bucket);
                // Those that are a lap or more ahead stay.
                bucket.extend(batch.extract_if(.., |window| window.due != now));
                self.count -= batch.len();
                continue;
            } else if bucket.is_empty() && bucket.capacity() > 0 {
                self.spare.push(take(bucket));
            }
            self.now += 1;
            if self.least() > limit {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
