//! What stepping on things does to an inventory.
//!
//! These functions ignore any words of a row after the inventory.

use super::things::{Rules, Thing};
use crate::level::{Lock, bits};

impl Rules<'_> {
    /// The number of words in an inventory.
    pub(in crate::level) fn width(&self) -> usize {
        self.goal_bits.end.div_ceil(64)
    }

    /// Whether `thing` is a door that is still shut, or an item that would still make a difference.
    #[inline(always)]
    pub(in crate::level) fn is_new(&self, inventory: &[u64], thing: Thing) -> bool {
        let is_sated = |lock: Lock| bits::has(inventory, self.kinds[lock.index()].sated);
        thing.bit().is_some_and(|bit| !bits::has(inventory, bit))
            && !thing.key().is_some_and(is_sated)
    }

    /// Returns the lock of the door among the `things` of a position, if that is shut.
    #[inline(always)]
    pub(in crate::level) fn shut_lock(&self, inventory: &[u64], things: &[Thing]) -> Option<Lock> {
        things.iter().find_map(|&thing| thing.door().filter(|_| self.is_new(inventory, thing)))
    }

    #[inline(always)]
    pub(in crate::level) fn can_enter(&self, inventory: &[u64], things: &[Thing]) -> bool {
        self.shut_lock(inventory, things).is_none_or(|lock| self.can_pay(inventory, lock))
    }

    /// Whether `lock` is single-use, and the keys in hand would open one more of its doors.
    #[inline]
    pub(in crate::level) fn can_pay(&self, inventory: &[u64], lock: Lock) -> bool {
        let kind = &self.kinds[lock.index()];
        let needed = || kind.need.saturating_mul(bits::count(inventory, &kind.doors) + 1);
        self.is_single_use(lock) && kind.held + bits::count(inventory, &kind.keys) >= needed()
    }

    #[inline(always)]
    pub(in crate::level) fn is_single_use(&self, lock: Lock) -> bool {
        self.single_use & lock.bit() != 0
    }

    /// Steps on the `things` of a position that [can be entered](Self::can_enter).
    #[inline]
    pub(in crate::level) fn enter(&self, inventory: &mut [u64], things: &[Thing]) {
        things.iter().for_each(|&thing| self.take(inventory, thing));
    }

    /// Takes an item, or opens a door.
    #[inline]
    pub(in crate::level) fn take(&self, inventory: &mut [u64], thing: Thing) {
        let Some(bit) = thing.bit().filter(|_| self.is_new(inventory, thing)) else { return };
        bits::set(inventory, bit);
        if let Some(lock) = thing.key().filter(|lock| self.counted & lock.bit() != 0) {
            let kind = &self.kinds[lock.index()];
            bits::set(inventory, lock.index());
            if kind.held + bits::count(inventory, &kind.keys) >= kind.most_needed {
                bits::fill(inventory, &(kind.keys.start..kind.sated + 1));
            }
        }
    }

    /// Counts all keys of the sated kinds as taken, as [`take`](Self::take) does. That merges
    /// equivalent states.
    pub(in crate::level) fn fill_sated(&self, inventory: &mut [u64]) {
        for kind in Lock::all(self.counted).map(|lock| &self.kinds[lock.index()]) {
            if bits::has(inventory, kind.sated) {
                bits::fill(inventory, &kind.keys);
            }
        }
    }

    pub(in crate::level) fn has_won(&self, inventory: &[u64]) -> bool {
        self.goal_kinds & !inventory[0] == 0 && bits::has_all(inventory, &self.goal_bits)
    }

    /// Whether taking `thing` can count towards the goal.
    #[inline]
    pub(in crate::level) fn is_of_goal(&self, thing: Thing) -> bool {
        thing.is_target() || thing.key().is_some_and(|lock| self.goal_kinds & lock.bit() != 0)
    }
}
