//! The three questions that can be asked of a level.

use super::{Check, Level, Options, Reach, Route, Start, route};
use crate::{Error, Outcome};

impl Level {
    /// Finds out whether the level can be won, whether a player can get stuck, and what is out of
    /// reach.
    ///
    /// For a given set of things, this takes time linear in the number of cells. With single-use keys
    /// or steps that cannot be undone, it also searches the orders of play, up to
    /// [`Options::max_states`].
    ///
    /// # Errors
    /// If play begins at the start tile and there is not exactly one, if the level has nothing of its
    /// goal or more than 2^30 cells, or if memory runs out. [`Error::Cancelled`] if the
    /// [hook](Options::on_progress) cancels the call, except in the one phase that its table names.
    pub fn check(&self, options: &Options) -> Result<Check<'_>, Error> {
        Check::new(self, options)
    }

    /// Finds a shortest walk that wins.
    ///
    /// That is as hard as the travelling salesman's problem, so past [`Options::max_states`] the
    /// outcome is [`Stopped`](Outcome::Stopped), with the best walk found and a lower bound. So
    /// it is if the [hook](Options::on_progress) cancels the call.
    ///
    /// # Errors
    /// As for [`check`](Self::check), but never `Cancelled`; and if play begins outside.
    pub fn route(&self, options: &Options) -> Result<Outcome<Route>, Error> {
        if options.start != Start::Tile {
            let message = "a route cannot start outside; expected it to start on the start tile";
            return Err(Error::invalid(message));
        }
        route::find_route(self, options)
    }

    /// Finds all that a player with reusable keys can reach, in time linear in the size of the level.
    /// It needs no goal, and is several times as fast as [`check`](Self::check).
    ///
    /// # Errors
    /// If play begins at the start tile and there is not exactly one, if a kind is single-use, if the
    /// level has rules that only a [`Builder`](super::Builder) adds, or if memory runs out.
    /// [`Error::Cancelled`] if the [hook](Options::on_progress) cancels the call.
    pub fn reach(&self, options: &Options) -> Result<Reach<'_>, Error> {
        let needs_several = self.mechanics.as_ref().is_some_and(|rules| rules.needs != [1; 64]);
        if !self.has_only_tiles() || needs_several {
            let message =
                "under this level's rules, reach depends on the order of play; expected a check";
            return Err(Error::invalid(message));
        }
        Reach::new(self, options)
    }
}
