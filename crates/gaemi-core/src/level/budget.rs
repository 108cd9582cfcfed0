//! What a search may spend.
//!
//! The unit is a few nanoseconds of work, such as following an edge, or four bytes that stay in use.
//! One budget thus bounds both time and memory. It counts work and never reads a clock, so a search
//! stops at the same point on every machine.

use super::Options;
use crate::Error;
use crate::progress::Meter;

/// The units that each of [`Options::max_states`] buys: about what a small state costs to keep and to
/// expand.
const UNITS_PER_STATE: u64 = 64;
/// In units, about a gigabyte or some seconds.
const DEFAULT_STATES: usize = 4_000_000;
/// States are numbered in 32 bits, and each costs at least a quarter of [`UNITS_PER_STATE`]. With no
/// more than this, the numbers cannot run out.
const MAX_STATES: u64 = 1 << 29;

/// Why a search ends without an answer.
pub(super) enum Stop {
    OutOfBudget,
    /// An error, which may be [`Error::Cancelled`].
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Returns the answer of a search, or `None` if it ran out of budget.
pub(super) fn within_budget<T>(result: Result<T, Stop>) -> Result<Option<T>, Error> {
    match result {
        Ok(answer) => Ok(Some(answer)),
        Err(Stop::OutOfBudget) => Ok(None),
        Err(Stop::Failed(error)) => Err(error),
    }
}

/// The units that are left to spend.
pub(super) struct Budget {
    left: u64,
    /// Reports the work as progress. A long loop advances it directly, and then pays for all of its
    /// work with [`charge`](Self::charge).
    pub(super) meter: Meter,
}

impl Budget {
    /// For the searches over states, whose number may grow exponentially.
    pub(super) fn for_search(options: &Options) -> Self {
        Self::new(options, "searching", options.max_states.unwrap_or(DEFAULT_STATES))
    }

    /// For the polynomial work before and after a search, which a small `max_states` should not stop.
    pub(super) fn for_preprocessing(options: &Options) -> Self {
        Self::new(options, "walking", options.max_states.unwrap_or(0).max(DEFAULT_STATES))
    }

    /// For work that must be finished, and only reports its progress.
    pub(super) fn unlimited(options: &Options) -> Self {
        Self { left: u64::MAX, meter: options.hook.meter("walking", u64::MAX) }
    }

    fn new(options: &Options, phase: &'static str, states: usize) -> Self {
        let left = (states as u64).min(MAX_STATES) * UNITS_PER_STATE;
        Self { left, meter: options.hook.meter(phase, left) }
    }

    /// Reports what is spent from here on as another phase.
    pub(super) fn begin_phase(&mut self, options: &Options, phase: &'static str) {
        self.meter = options.hook.meter(phase, self.left);
    }

    pub(super) fn left(&self) -> u64 {
        self.left
    }

    /// Pays for work, and reports it.
    #[inline]
    pub(super) fn spend(&mut self, units: usize) -> Result<(), Stop> {
        self.charge(units)?;
        Ok(self.meter.advance(units)?)
    }

    /// Pays for work that advances the meter itself. After one failure, every call fails.
    #[inline]
    pub(super) fn charge(&mut self, units: usize) -> Result<(), Stop> {
        self.left = self.left.saturating_sub(units as u64);
        if self.left == 0 { Err(Stop::OutOfBudget) } else { Ok(()) }
    }
}
