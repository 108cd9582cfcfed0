//! A check with the walk that gets stuck, and the words that programs read.

use gaemi::Error;
use gaemi::level::{Cause, Check, Level, Options, OutOfReach, Route, Verdict};

/// All that a report or a figure shows of a check.
pub struct Findings<'a> {
    /// The check itself.
    pub check: Check<'a>,
    /// A stopped search may have one too.
    pub(super) stuck_route: Option<Route>,
}

impl<'a> Findings<'a> {
    /// Checks `level`, and traces the walk that gets stuck. It fails as those two do.
    pub fn search(level: &'a Level, options: &Options) -> Result<Self, Error> {
        let check = level.check(options)?;
        let stuck_route = check.stuck_route()?;
        Ok(Self { check, stuck_route })
    }

    /// The field `status`.
    pub fn status(&self) -> &'static str {
        match self.check.verdict() {
            Verdict::Safe => "safe",
            Verdict::SoftLock => "soft-lock",
            Verdict::Unwinnable => "unwinnable",
            Verdict::Stopped => "budget",
        }
    }

    /// The field `soft_lock`. It promises a shortest list, which that of a stopped search may not be.
    pub fn soft_lock(&self) -> Option<&[[usize; 3]]> {
        self.check.soft_lock().filter(|_| self.is_soft_lock())
    }

    /// The field `stuck_route`, which goes with `soft_lock`.
    pub fn stuck_route(&self) -> Option<&[[usize; 3]]> {
        self.stuck_route.as_ref().filter(|_| self.is_soft_lock()).map(Route::points)
    }

    fn is_soft_lock(&self) -> bool {
        self.check.verdict() == Verdict::SoftLock
    }

    /// The verdict, in words that can follow the level's name.
    pub(super) fn verdict(&self) -> &'static str {
        match (self.check.is_winnable(), self.check.can_get_stuck()) {
            (Some(true), Some(false)) => "can be won, and a player can never get stuck",
            (Some(true), Some(true)) => "can be won, but a player can get stuck",
            (Some(true), None) => "can be won, but it is not known whether a player can get stuck",
            (Some(false), _) => "cannot be won",
            (None, _) => "it is not known whether it can be won",
        }
    }
}

/// The field `why` of something that is out of reach.
pub fn why_name(item: OutOfReach) -> &'static str {
    if item.is_walled_off() { "walled-off" } else { "locked" }
}

/// The field `cause` of a door that stays shut.
pub fn cause_name(cause: Cause) -> &'static str {
    match cause {
        Cause::NoKey => "no-key",
        Cause::KeyBehindOwnDoor => "key-behind-own-door",
        Cause::TooFewKeys => "too-few-keys",
        _ => "key-out-of-reach",
    }
}
