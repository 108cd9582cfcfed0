//! What every search is given for one question.

use super::grid::Volume;
use super::rules::Rules;
use crate::progress::{Hook, Meter};

/// The phases of a question, in the order in which they usually come.
#[derive(Clone, Copy)]
pub(super) enum Phase {
    /// Looking for an open cell in each end.
    Checking,
    /// Resetting the buffers of the last search.
    Clearing,
    /// Marking every cell of a new field as not reached.
    Filling,
    /// Queueing the cells of an end.
    Seeding,
    Searching,
    /// Flood-filling a connected component, looking up that of a cell, or preparing for many lengths.
    Caching,
    /// Following a route back from where the search ended.
    Tracing,
    /// Giving each cell of a field its nearest source.
    Labelling,
    /// Bringing a field into its final form.
    Finishing,
    /// Adding up the steps of a route, or finding the straight distance between two ends.
    Measuring,
}

impl Phase {
    fn name(self) -> &'static str {
        match self {
            Self::Checking => "checking",
            Self::Clearing => "clearing",
            Self::Filling => "filling",
            Self::Seeding => "seeding",
            Self::Searching => "searching",
            Self::Caching => "caching",
            Self::Tracing => "tracing",
            Self::Labelling => "labelling",
            Self::Finishing => "finishing",
            Self::Measuring => "measuring",
        }
    }
}

/// The volume, rules and hook of one question, and a lower bound on its answer.
///
/// A search that the hook cancels fails with [`Cancelled`](crate::Error::Cancelled). The solver
/// turns that into [`Stopped`](crate::Outcome::Stopped), with the lower bound that was left here.
pub(super) struct Query<'a> {
    pub(super) volume: &'a Volume,
    pub(super) rules: &'a Rules,
    hook: &'a Hook,
    lower_bound: f64,
}

impl<'a> Query<'a> {
    pub(super) fn new(volume: &'a Volume, rules: &'a Rules, hook: &'a Hook) -> Self {
        Self { volume, rules, hook, lower_bound: 0.0 }
    }

    /// Returns a new query that differs only in its `rules`.
    pub(super) fn under(&self, rules: &'a Rules) -> Self {
        Self::new(self.volume, rules, self.hook)
    }

    pub(super) fn hook(&self) -> &Hook {
        self.hook
    }

    /// Returns a meter for a phase of at most `total` units of work.
    pub(super) fn meter(&self, phase: Phase, total: usize) -> Meter {
        self.hook.meter(phase.name(), total as u64)
    }

    /// Returns a meter whose total is the number of cells.
    pub(super) fn cell_meter(&self, phase: Phase) -> Meter {
        self.meter(phase, self.volume.cell_count())
    }

    /// Returns a lower bound on the route's cost; for a field, on that of every unsettled cell.
    pub(super) fn lower_bound(&self) -> f64 {
        self.lower_bound
    }

    pub(super) fn raise_lower_bound(&mut self, bound: f64) {
        self.lower_bound = self.lower_bound.max(bound);
    }
}
