//! The answers to the three contest problems: the lines that a judge expects, and their figures.
//!
//! The contest commands print them, and `stress` holds someone else's program to them.

use std::fmt::{self, Display};

use gaemi::format::{ant, escape, keys};
use gaemi::volume::{Options, Solver};
use gaemi_draw::{Figure, contest};

use crate::number::Digits;

/// The line for a building: `Escaped in 11 minute(s).` or `Trapped!`.
pub(crate) fn escape_line(case: &escape::Case) -> Result<impl Display + use<>, gaemi::Error> {
    let mut solver = Solver::new(case.volume(), &Options::new())?;
    let minutes = solver.length(case.start(), case.exit())?.found();
    Ok(fmt::from_fn(move |f| match minutes {
        Some(minutes) => write!(f, "Escaped in {} minute(s).", minutes as u64),
        None => f.write_str("Trapped!"),
    }))
}

/// The line for a map: the number of documents in reach.
pub(crate) fn keys_line(case: &keys::Case) -> Result<impl Display + use<>, gaemi::Error> {
    Ok(case.level().reach(&case.options())?.collected_count())
}

/// The line for a box: the length of the ant's shortest walk.
pub(crate) fn ant_line(case: &ant::Case, digits: Digits) -> Result<String, gaemi::Error> {
    let route = case.cuboid().route(case.start(), case.goal())?;
    Ok(digits.format(route.length()))
}

/// The ant's shortest walk on the unfolded box. Cases are numbered from 1.
pub(crate) fn ant_figure(
    number: usize,
    case: &ant::Case,
    floor_closed: bool,
) -> Result<Figure, gaemi::Error> {
    let route = case.cuboid().route(case.start(), case.goal())?;
    Ok(contest::ant_figure(number, case.cuboid().size(), floor_closed, &route))
}
