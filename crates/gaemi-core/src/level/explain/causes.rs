//! Why a door never opens.
//!
//! In the *wait-for graph*, one lock waits for another if its keys lie behind that one's doors. A
//! cycle in it is a key behind its own door.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::kernel::ones;
use crate::level::tile::LOCKS;
use crate::level::{Cause, Lock, ShutDoor};

/// The cause for the shut doors of each lock, with its cycle.
pub(super) struct Causes(Vec<(Cause, Arc<[Lock]>)>);

impl Causes {
    /// `waits_for` has the edges from each lock. `with_keys` are the locks that have a key in the
    /// level, and `obtainable` those whose keys some play holds.
    pub(super) fn new(waits_for: &[u64; LOCKS], with_keys: u64, obtainable: u64) -> Self {
        let cause_and_cycle = |lock: Lock| {
            let cycle = shortest_cycle(waits_for, lock.index());
            let cause = if obtainable & lock.bit() != 0 {
                Cause::TooFewKeys
            } else if with_keys & lock.bit() == 0 {
                Cause::NoKey
            } else if cycle.is_empty() {
                Cause::KeyOutOfReach
            } else {
                Cause::KeyBehindOwnDoor
            };
            (cause, cycle.into())
        };
        Self(Lock::all(u64::MAX).map(cause_and_cycle).collect())
    }

    #[inline]
    pub(super) fn shut_door(&self, cell: [usize; 3], lock: Lock) -> ShutDoor {
        let (cause, cycle) = self.0[lock.index()].clone();
        ShutDoor { cell, lock, cause, cycle }
    }
}

/// Returns a shortest cycle through the lock `first`, or an empty list, by breadth-first search.
fn shortest_cycle(next: &[u64; LOCKS], first: usize) -> Vec<Lock> {
    let mut paths = VecDeque::from([vec![Lock(first as u8)]]);
    let mut seen = 0;
    while let Some(path) = paths.pop_front() {
        let last = path[path.len() - 1];
        let following = next[last.index()];
        if ones(following).any(|kind| kind == first) {
            return path;
        }
        for lock in Lock::all(following & !seen) {
            paths.push_back([&path[..], &[lock]].concat());
        }
        seen |= following;
    }
    Vec::new()
}
