//! The answers to the three contest problems: the lines that a judge expects, and their figures.
//!
//! The contest commands print them, and `stress` holds someone else's program to them.

use std::fmt::Display;

use gaemi::format::{ant, escape, keys};
use gaemi_draw::{Figure, Framing, contest};

use crate::number::Digits;

/// The line for a map: the number of documents in reach.
pub(crate) fn keys_line(case: &keys::Case) -> Result<impl Display + use<>, gaemi::Error> {
    Ok(case.level().reach(&case.options())?.collected_count())
}

/// The line for a box: the length of the ant's shortest walk.
pub(crate) fn ant_line(case: &ant::Case, digits: Digits) -> Result<String, gaemi::Error> {
    let route = case.cuboid().route(case.start(), case.goal())?;
    Ok(digits.format(route.length()))
}

/// The route out of a building, or else all that its start can reach. Cases are numbered from 1.
pub(crate) fn escape_figure(number: usize, case: &escape::Case) -> Result<Figure, gaemi::Error> {
    let (route, reach) = case.route_or_reach()?;
    contest::escape_figure(number, case, route.as_ref(), reach.as_ref())
}

/// What is in reach on a map, and in which round.
pub(crate) fn keys_figure(number: usize, case: &keys::Case) -> Result<Figure, gaemi::Error> {
    let reach = case.level().reach(&case.options())?;
    Ok(contest::keys_figure(number, case, &reach, case.rounds()?.as_ref(), Framing::Cropped))
}

/// The ant's shortest walk on the unfolded box.
pub(crate) fn ant_figure(
    number: usize,
    case: &ant::Case,
    floor_closed: bool,
) -> Result<Figure, gaemi::Error> {
    let route = case.cuboid().route(case.start(), case.goal())?;
    Ok(contest::ant_figure(number, case.cuboid().size(), floor_closed, &route))
}
