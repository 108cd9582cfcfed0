//! The answers to a check and to a route, as the command and the Python package give them.
//!
//! `docs/levels.md` explains their fields. A front converts a [`Field`] to its own kind of value,
//! and names no field itself.

use gaemi_core::level::{Cause, Check, Options, OutOfReach, Round, Route, ShutDoor, Verdict};
use gaemi_core::{Error, Outcome};

use super::{Contents, Legend};

impl Contents {
    /// Checks the level, and traces the walk that gets stuck.
    #[doc(hidden)]
    pub fn check(&self, options: &Options) -> Result<CheckAnswer<'_>, Error> {
        let check = self.level.check(options)?;
        let stuck_route = check.stuck_route()?;
        Ok(CheckAnswer { contents: self, check, stuck_route })
    }

    /// Searches for a shortest walk that wins the level.
    #[doc(hidden)]
    pub fn route(&self, options: &Options) -> Result<RouteAnswer, Error> {
        Ok(RouteAnswer { outcome: self.level.route(options)? })
    }

    /// Returns the fields `level` and `origin`, if the level has them.
    fn identity(&self) -> impl Iterator<Item = (&str, Field<'_>)> {
        let name = self.name().map(|name| ("level", Field::Text(name)));
        let origin = self.origin().map(|origin| ("origin", Field::Origin(origin)));
        name.into_iter().chain(origin)
    }
}

/// A finished check.
pub struct CheckAnswer<'a> {
    contents: &'a Contents,
    /// What the engine found.
    pub check: Check<'a>,
    /// A walk that gets stuck.
    pub stuck_route: Option<Route>,
}

impl CheckAnswer<'_> {
    /// Returns the field `status`.
    pub fn status(&self) -> &'static str {
        status(self.check.verdict())
    }

    /// Returns the answer as a record. `file` is what messages call the level's file.
    pub fn fields<'a>(&'a self, file: &'a str) -> Field<'a> {
        let check = &self.check;
        let legend = self.contents.legend();
        let ignored = self.contents.ignored().iter();
        let ignored = ignored.map(|(class, &count)| (class.as_str(), Field::Count(count)));

        let mut fields = vec![("file", Field::Text(file))];
        fields.extend(self.contents.identity());
        fields.extend([
            ("status", Field::Text(self.status())),
            ("winnable", check.is_winnable().map_or(Field::Null, Field::Bool)),
            ("soft_lock", cells_or_null(check.soft_lock())),
            ("stuck_route", cells_or_null(self.stuck_route.as_ref().map(Route::points))),
            ("rounds", list(check.rounds().map(round))),
            ("unreachable", list(check.unreachable().map(|item| out_of_reach(item, legend)))),
            ("needless_keys", cells(check.needless_keys())),
            ("needless_doors", cells(check.needless_doors())),
            ("ignored", Field::Record(ignored.collect())),
        ]);
        Field::Record(fields)
    }
}

/// A finished search for a route.
pub struct RouteAnswer {
    /// What the engine found.
    pub outcome: Outcome<Route>,
}

impl RouteAnswer {
    /// Returns the shortest walk, or the best one found if the search was stopped.
    pub fn best(&self) -> Option<&Route> {
        match &self.outcome {
            Outcome::Found(route) => Some(route),
            Outcome::Unreachable => None,
            Outcome::Stopped(partial) => partial.best(),
        }
    }

    /// Returns a length that no winning walk is below, or `None` if the level cannot be won.
    pub fn lower_bound(&self) -> Option<usize> {
        match &self.outcome {
            Outcome::Found(route) => Some(route.length()),
            Outcome::Unreachable => None,
            Outcome::Stopped(partial) => Some(partial.lower_bound() as usize),
        }
    }

    /// Returns the answer as a record. `contents` is the level that was searched.
    pub fn fields<'a>(&'a self, contents: &'a Contents) -> Field<'a> {
        let mut fields = Vec::from_iter(contents.identity());
        fields.extend([
            ("status", Field::Text(self.outcome.status())),
            ("length", self.best().map_or(Field::Null, |route| Field::Count(route.length()))),
            ("route", cells_or_null(self.best().map(Route::points))),
            ("lower_bound", self.lower_bound().map_or(Field::Null, Field::Count)),
        ]);
        Field::Record(fields)
    }
}

/// A value in an answer.
///
/// Lists are lazy. Every item that is out of reach lists its doors, and together those can take
/// gigabytes.
pub enum Field<'a> {
    /// No value.
    Null,
    /// True or false.
    Bool(bool),
    /// A number of steps.
    Count(usize),
    /// A word or a name.
    Text(&'a str),
    /// `[floor, row, column]`.
    Cell([usize; 3]),
    /// `[x, y]` in an editor's grid.
    Origin([i64; 2]),
    /// Values in order.
    List(List<'a>),
    /// A list that may occur many times in one answer, always with the same `id`.
    #[expect(missing_docs)]
    SharedList { id: usize, list: List<'a> },
    /// Named values in order.
    Record(Vec<(&'a str, Field<'a>)>),
}

/// Returns an iterator over the values of a list.
pub type List<'a> = Box<dyn Fn() -> Box<dyn Iterator<Item = Field<'a>> + 'a> + 'a>;

#[cfg(feature = "serde")]
impl serde::Serialize for Field<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_none(),
            Self::Bool(truth) => truth.serialize(serializer),
            Self::Count(count) => count.serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::Cell(cell) => cell.serialize(serializer),
            Self::Origin(origin) => origin.serialize(serializer),
            Self::List(list) | Self::SharedList { list, .. } => serializer.collect_seq(list()),
            Self::Record(fields) => {
                serializer.collect_map(fields.iter().map(|(name, value)| (name, value)))
            }
        }
    }
}

fn lazy<'a>(values: impl Iterator<Item = Field<'a>> + Clone + 'a) -> List<'a> {
    Box::new(move || Box::new(values.clone()))
}

fn list<'a>(values: impl Iterator<Item = Field<'a>> + Clone + 'a) -> Field<'a> {
    Field::List(lazy(values))
}

fn cells<'a>(cells: impl Iterator<Item = [usize; 3]> + Clone + 'a) -> Field<'a> {
    list(cells.map(Field::Cell))
}

fn cells_or_null(points: Option<&[[usize; 3]]>) -> Field<'_> {
    points.map_or(Field::Null, |points| cells(points.iter().copied()))
}

fn status(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Safe => "safe",
        Verdict::SoftLock => "soft-lock",
        Verdict::Unwinnable => "unwinnable",
        Verdict::Stopped => "budget",
    }
}

fn round(round: Round<'_>) -> Field<'_> {
    Field::Record(vec![
        ("doors", cells(round.doors())),
        ("keys", cells(round.keys())),
        ("treasure", cells(round.treasure())),
    ])
}

fn out_of_reach<'a>(item: OutOfReach<'a>, legend: &'a Legend) -> Field<'a> {
    let at = ("at", Field::Cell(item.cell()));
    if item.is_walled_off() {
        return Field::Record(vec![at, ("why", Field::Text("walled-off"))]);
    }
    // The engine gives one slice to all the items behind the same doors.
    let id = item.doors().as_ptr().addr();
    let list = lazy(item.doors().iter().map(|door| shut_door(door, legend)));
    let doors = Field::SharedList { id, list };
    Field::Record(vec![at, ("why", Field::Text("locked")), ("doors", doors)])
}

fn shut_door<'a>(door: &ShutDoor, legend: &'a Legend) -> Field<'a> {
    let cause = match door.cause() {
        Cause::NoKey => "no-key",
        Cause::KeyBehindOwnDoor => "key-behind-own-door",
        Cause::TooFewKeys => "too-few-keys",
        _ => "key-out-of-reach",
    };
    Field::Record(vec![
        ("at", Field::Cell(door.cell())),
        ("lock", Field::Text(legend.name(door.lock()).unwrap_or_default())),
        ("cause", Field::Text(cause)),
    ])
}
