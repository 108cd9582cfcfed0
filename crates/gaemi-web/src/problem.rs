//! The three contest problems: the judge's output for all cases, and the picture of one.

use std::fmt::Display;
use std::io::Read;

use gaemi::Error;
use gaemi::format::{Cases, ant, escape, keys};
use gaemi::level::{Check, Level, Tile};
use gaemi_draw::text::{counted, decimal, without_noise};
use gaemi_draw::{Framing, contest, svg};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::message::Message;
use crate::picture::{board, walk};

/// What messages call the input.
const FILE: &str = "input";

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Problem {
    Escape,
    Keys,
    Ant,
}

/// Draws the case with this `index`, or else the last. The answers before a bad case are kept.
pub(crate) fn answer(problem: Problem, input: &str, index: usize) -> Value {
    let input = input.as_bytes();
    match problem {
        Problem::Escape => answer_all(escape::read(input), index, escape::Case::line, draw_escape),
        Problem::Keys => {
            let line =
                |case: &keys::Case| Ok(case.level().reach(&case.options())?.collected_count());
            answer_all(keys::read(input), index, line, draw_keys)
        }
        Problem::Ant => {
            let line = |case: &ant::Case| {
                Ok(decimal(case.cuboid().route(case.start(), case.goal())?.length()))
            };
            answer_all(
                ant::read(input, &ant::Options::new().floor_closed(true)),
                index,
                line,
                draw_ant,
            )
        }
    }
}

fn answer_all<Case, Line: Display>(
    mut cases: Cases<impl Read, Case>,
    index: usize,
    line: impl Fn(&Case) -> Result<Line, Error>,
    draw: impl Fn(usize, &Case) -> Result<Value, Error>,
) -> Value {
    let failure = |error: Error| Message::error(FILE, None, &error.to_string());
    let mut lines = Vec::new();
    let mut shown = None;
    let mut error = cases
        .try_for_each(|case| {
            let case = case.map_err(|error| Message::reading(FILE, &error))?;
            lines.push(line(&case).map_err(failure)?.to_string());
            if lines.len() <= index + 1 {
                shown = Some((lines.len(), case));
            }
            Ok(())
        })
        .err();

    let mut answer = json!({});
    match shown.map(|(number, case)| draw(number, &case)) {
        Some(Ok(picture)) => answer = picture,
        Some(Err(cause)) => error = error.or(Some(failure(cause))),
        None => {}
    }
    let warnings = cases.take_warnings();
    let warnings = warnings.iter().map(|warning| Message::warning(FILE, warning));
    answer["messages"] = json!(Vec::from_iter(error.into_iter().chain(warnings)));
    answer["lines"] = json!(lines);
    answer
}

fn draw_escape(number: usize, case: &escape::Case) -> Result<Value, Error> {
    let (route, reach) = case.route_or_reach()?;
    let figure = contest::escape_figure(number, case, route.as_ref(), reach.as_ref())?;
    let cells = route.as_ref().map_or(&[][..], |route| route.points());
    let climbs = (1..).zip(cells.array_windows()).filter(|(_, [from, to])| from[0] != to[0]);
    let events = climbs.map(|(step, [_, to])| (step, format!("onto floor {}", to[0])));
    let walk = walk("The way out, minute by minute", cells, events);
    Ok(json!({ "title": figure.title, "board": board(&figure), "walk": walk }))
}

fn draw_keys(number: usize, case: &keys::Case) -> Result<Value, Error> {
    let reach = case.level().reach(&case.options())?;
    let rounds = case.rounds()?;
    let figure = contest::keys_figure(number, case, &reach, rounds.as_ref(), Framing::Whole);
    let stops = rounds.map(|rounds| stops(case.level(), &rounds)).unwrap_or_default();
    let (cells, events): (Vec<_>, Vec<_>) = stops.into_iter().unzip();
    let walk = walk("Door by door", &cells, events.into_iter().enumerate());
    Ok(json!({ "title": figure.title, "board": board(&figure), "walk": walk }))
}

/// Returns each door, key and document in the order of its round, and what happens there.
fn stops(level: &Level, check: &Check) -> Vec<([usize; 3], String)> {
    let mut stops = Vec::new();
    for (number, round) in (1..).zip(check.rounds()) {
        for cell in round.doors().chain(round.keys()).chain(round.treasure()) {
            let event = match level.tile(cell) {
                Tile::Door(lock) => {
                    lock.letter().map(|it| format!("open door {}", it.to_uppercase()))
                }
                Tile::Key(lock) => lock.letter().map(|letter| format!("take key {letter}")),
                _ => Some("take a document".into()),
            };
            stops.extend(event.map(|event| (cell, format!("round {number}: {event}"))));
        }
    }
    stops
}

fn draw_ant(number: usize, case: &ant::Case) -> Result<Value, Error> {
    let route = case.cuboid().route(case.start(), case.goal())?;
    let figure = contest::ant_figure(number, case.cuboid().size(), true, &route);
    let point = |&point: &[f64; 3]| format!("({})", without_noise(point).map(decimal).join(", "));
    let points = Vec::from_iter(route.points().iter().map(point)).join(" → ");
    let title = format!("Case {number}: over {}", counted(route.faces().len(), "face"));
    Ok(json!({ "title": title, "points": points, "drawing": svg(&[&figure], None) }))
}
