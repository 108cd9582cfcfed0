//! The peer: the textbook breadth-first search over a cell and the set of keys held.

use std::mem::take;
use std::time::{Duration, Instant};

use hashbrown::HashSet;

const TIME_LIMIT: Duration = Duration::from_secs(30);
const ALL_KEYS: u32 = (1 << 26) - 1;

/// How the search ends.
pub(crate) enum Answer {
    /// The fewest steps that collect all keys.
    Exactly(usize),
    /// It ran out of time, and had shown that so many steps are too few.
    MoreThan(usize),
}

/// Collects all 26 keys of a map that has a wall all round, from its `@`.
pub(crate) fn all_keys(symbols: &[u8], width: usize) -> Answer {
    let clock = Instant::now();
    let width = width as u32;
    let start = symbols.iter().position(|&symbol| symbol == b'@').expect("the map has a start");
    let mut frontier = vec![(start as u32, 0_u32)];
    let mut seen = HashSet::new();
    let mut steps = 0;
    while clock.elapsed() < TIME_LIMIT {
        steps += 1;
        for (cell, held) in take(&mut frontier) {
            for next in [cell - 1, cell + 1, cell - width, cell + width] {
                let held = match symbols[next as usize] {
                    b'#' => continue,
                    door @ b'A'..=b'Z' if held & (1 << (door - b'A')) == 0 => continue,
                    key @ b'a'..=b'z' => held | (1 << (key - b'a')),
                    _ => held,
                };
                if held == ALL_KEYS {
                    return Answer::Exactly(steps);
                }
                if seen.insert((next, held)) {
                    frontier.push((next, held));
                }
            }
        }
    }
    Answer::MoreThan(steps)
}
