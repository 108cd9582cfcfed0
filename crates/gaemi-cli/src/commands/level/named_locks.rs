//! Warns of a lock that `--spent` or `--holding` names and no level has.
//!
//! Any letter is a valid lock, so a typo would go unnoticed, and a level that can soft-lock would be
//! reported as safe.

use gaemi::level::{Level, Lock, Tile};

use crate::report;

/// The locks that were named with a flag, and have not been seen in a level so far.
#[derive(Default)]
pub(super) struct NamedLocks(Vec<NamedLock>);

#[derive(PartialEq)]
struct NamedLock {
    lock: Lock,
    /// The flag and the name, such as `--spent q`.
    mention: String,
}

impl NamedLocks {
    pub(super) fn add(&mut self, lock: Lock, flag: &str, name: &str) {
        let named = NamedLock { lock, mention: format!("{flag} {name}") };
        if !self.0.contains(&named) {
            self.0.push(named);
        }
    }

    /// Crosses off the locks of which `level` has a key or a door.
    pub(super) fn cross_off(&mut self, level: &Level) {
        let [floors, rows, columns] = level.shape();
        for floor in 0..floors {
            for row in 0..rows {
                if self.0.is_empty() {
                    return;
                }
                for column in 0..columns {
                    if let Tile::Key(lock) | Tile::Door(lock) = level.tile([floor, row, column]) {
                        self.0.retain(|named| named.lock != lock);
                    }
                }
            }
        }
    }

    /// For when every level of the run has been seen.
    pub(super) fn warn_of_the_rest(&self) {
        for named in &self.0 {
            let message = "no level of this run has a key or a door of that lock";
            report::warning(&named.mention, None, message);
        }
    }
}
