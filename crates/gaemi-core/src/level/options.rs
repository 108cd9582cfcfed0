//! The options of a question: the goal, the start, the moves, the keys and the budget.

use std::ops::ControlFlow;

use super::Lock;
use super::goal::Goal;
use crate::Progress;
use crate::progress::Hook;

/// Where play begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    /// On the level's one [`Tile::Start`](super::Tile::Start).
    #[default]
    Tile,
    /// All around the first floor. The player may enter at any cell of its border, and leave again.
    Outside,
}

/// The cells of a floor that one step can reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moves {
    /// Those that share a side.
    #[default]
    Four,
    /// Those that share a side or a corner. A diagonal step counts one, and needs only its
    /// destination.
    Eight,
}

/// The rules of play. By default the player begins on the start tile with no keys, steps to the
/// four cells that share a side, keeps every key, and wins at an exit.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(super) start: Start,
    pub(super) moves: Moves,
    pub(super) goal: Goal,
    holding: Vec<Lock>,
    pub(super) spent: u64,
    pub(super) max_states: Option<usize>,
    pub(super) hook: Hook,
}

impl Options {
    /// The default rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets where play begins.
    pub fn start(mut self, start: Start) -> Self {
        self.start = start;
        self
    }

    /// Sets the cells that one step can reach.
    pub fn moves(mut self, moves: Moves) -> Self {
        self.moves = moves;
        self
    }

    /// Sets what wins the level.
    pub fn goal(mut self, goal: Goal) -> Self {
        self.goal = goal;
        self
    }

    /// Sets the keys that the player begins with. A lock that is named twice gives two keys.
    pub fn holding(mut self, keys: impl IntoIterator<Item = Lock>) -> Self {
        self.holding = keys.into_iter().collect();
        self
    }

    /// Sets which kinds are single-use. Stepping on such a key picks it up, once. Stepping into
    /// such a door uses one up, and that door cell stays open.
    pub fn spent(mut self, locks: impl IntoIterator<Item = Lock>) -> Self {
        self.spent = Lock::set(locks);
        self
    }

    /// Bounds a search. The default of four million ends within seconds and under 1 GB.
    ///
    /// A state that takes much work or memory counts as several. What is counted may change between
    /// releases.
    pub fn max_states(mut self, states: usize) -> Self {
        self.max_states = Some(states);
        self
    }

    /// Calls `hook` every few milliseconds in each phase of a long call, on the calling thread. If it
    /// returns `Break`, it is not called again, and the call ends promptly:
    ///
    /// | Call | Ends with |
    /// |---|---|
    /// | [`route`](super::Level::route) | [`Outcome::Stopped`](crate::Outcome::Stopped): a lower bound, which may be 0, and the best walk so far unless it has millions of steps |
    /// | [`check`](super::Level::check), while it searches the orders of play | what it has proved, as if its budget were spent, unless the level has millions of rooms and things |
    /// | `check` in any other phase, and [`reach`](super::Level::reach) | [`Error::Cancelled`](crate::Error::Cancelled) |
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use std::ops::ControlFlow;
    ///
    /// use gaemi::Outcome;
    /// use gaemi::level::{Level, Options, Tile};
    ///
    /// let level = Level::from_fn([1, 1000, 1000], |cell| match cell {
    ///     [0, 0, 0] => Tile::Start,
    ///     [0, 999, 999] => Tile::Exit,
    ///     _ => Tile::Floor,
    /// })?;
    /// let options = Options::new().on_progress(|_| ControlFlow::Break(()));
    /// assert!(matches!(level.route(&options)?, Outcome::Stopped(_)));
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    pub fn on_progress(
        mut self,
        hook: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        self.hook = Hook::new(hook);
        self
    }

    /// The kinds held at the start.
    pub(super) fn held(&self) -> u64 {
        Lock::set(self.holding.iter().copied())
    }

    /// The number of keys of each kind held at the start.
    pub(super) fn held_counts(&self) -> [usize; 64] {
        let mut counts = [0; 64];
        self.holding.iter().for_each(|lock| counts[lock.index()] += 1);
        counts
    }
}
