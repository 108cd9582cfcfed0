//! What a route passes, step by step.

use std::collections::HashSet;
use std::io::{self, Write};

use gaemi::level::Route;

use super::named::{NamedLevel, Role};
use crate::figure::links::is_jump;

/// Writes a line for each key, door, treasure and link on the way, and one for the end.
pub fn write_itinerary(sink: &mut dyn Write, level: &NamedLevel, route: &Route) -> io::Result<()> {
    let width = route.length().to_string().len();
    itinerary(level, route)
        .try_for_each(|(step, line)| writeln!(sink, "  step {step:width$}  {line}"))
}

/// Returns the lines of [`write_itinerary`], each with its step.
pub fn itinerary(level: &NamedLevel, route: &Route) -> impl Iterator<Item = (usize, String)> {
    let points = route.points();
    let mut events = route.events().iter().peekable();
    let mut met = HashSet::new();
    points.iter().enumerate().flat_map(move |(step, &cell)| {
        let mut lines = Vec::new();
        if step > 0 && is_jump(level.level(), points[step - 1], cell) {
            let link = level.mention_as(points[step - 1], None, "link");
            lines.push(format!("{link} leads to {}", level.position(cell)));
        }
        if events.next_if_eq(&&step).is_some() {
            let is_new = met.insert(cell) || step == route.length();
            if is_new && level.tiles(cell, Role::Thing).next().is_some() {
                lines.push(level.mention(cell, Role::Thing));
            }
            for key in level.level().keys_beside(cell) {
                if met.insert(key) {
                    lines.push(level.mention(key, Role::Key));
                }
            }
        }
        lines.into_iter().map(move |line| (step, line))
    })
}
