//! The exact answer that every route is compared with. It is not timed, and shares no code with gaemi.
//!
//! A shortest walk goes from key to new key by a shortest way through the doors that are then open.
//! So it is enough to search over the last key taken and the set of keys held, as Held and Karp's
//! algorithm does for the travelling salesman. The search is A*. Its estimate is the way to the nearest
//! missing key plus a minimum spanning tree of the missing keys, with all doors open, which no walk
//! can beat.
//!
//! The map must have a wall all round, one `@`, and one key of each letter, each in a dead end so that
//! no way leads over it.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use hashbrown::HashMap;

const KEYS: usize = 26;
/// A place is a key, by its number, or the start.
const START: usize = KEYS;

/// One bit for each key, or for its door.
type KeySet = u32;
const ALL_KEYS: KeySet = (1 << KEYS) - 1;

#[derive(Clone, Copy)]
struct Way {
    steps: usize,
    /// The doors that it leads through.
    doors: KeySet,
}

/// For each place and each key, the ways between them, the shortest first. Of two ways, the longer is
/// listed only if it avoids a door of the shorter.
type Ways = Vec<Vec<Vec<Way>>>;

/// The fewest steps that collect all keys, if any walk does.
pub(crate) fn all_keys(symbols: &[u8], width: usize) -> Option<usize> {
    let cell_of = |wanted: u8| symbols.iter().position(|&symbol| symbol == wanted);
    let places: Vec<usize> = (b'a'..=b'z').chain([b'@']).map(cell_of).collect::<Option<_>>()?;
    let mut ways = Ways::new();
    for &place in &places {
        let to_cell = ways_from(symbols, width, place);
        ways.push(places[..KEYS].iter().map(|&key| to_cell[key].clone()).collect());
    }
    if ways[START].iter().any(Vec::is_empty) {
        return None;
    }

    let mut trees: HashMap<KeySet, usize> = HashMap::new();
    let mut fewest_steps: HashMap<(usize, KeySet), usize> = HashMap::from([((START, 0), 0)]);
    let mut queue = BinaryHeap::from([(Reverse(0), 0, START, 0)]);
    while let Some((_, steps, place, held)) = queue.pop() {
        if held == ALL_KEYS {
            return Some(steps);
        }
        if steps > fewest_steps[&(place, held)] {
            continue;
        }
        for key in missing_keys(held) {
            let Some(way) = ways[place][key].iter().find(|way| way.doors & !held == 0) else {
                continue;
            };
            let steps = steps + way.steps;
            let held = held | (1 << key);
            let fewest = fewest_steps.entry((key, held)).or_insert(usize::MAX);
            if steps < *fewest {
                *fewest = steps;
                let nearest = missing_keys(held).map(|next| ways[key][next][0].steps).min();
                let tree = *trees.entry(held).or_insert_with(|| spanning_tree(&ways, held));
                queue.push((Reverse(steps + nearest.unwrap_or(0) + tree), steps, key, held));
            }
        }
    }
    None
}

fn missing_keys(held: KeySet) -> impl Iterator<Item = usize> {
    (0..KEYS).filter(move |key| held & (1 << key) == 0)
}

/// For each cell, the ways to it from `source`: a breadth-first search that comes to a cell again
/// whenever it has avoided a door of every earlier way.
fn ways_from(symbols: &[u8], width: usize, source: usize) -> Vec<Vec<Way>> {
    let mut ways = vec![Vec::<Way>::new(); symbols.len()];
    let mut queue = VecDeque::from([(source, Way { steps: 0, doors: 0 })]);
    while let Some((cell, mut way)) = queue.pop_front() {
        match symbols[cell] {
            b'#' => continue,
            door @ b'A'..=b'Z' => way.doors |= 1 << (door - b'A'),
            _ => {}
        }
        let is_no_better = ways[cell].iter().any(|earlier| earlier.doors & !way.doors == 0);
        if is_no_better {
            continue;
        }
        ways[cell].push(way);
        way.steps += 1;
        queue.extend([cell - 1, cell + 1, cell - width, cell + width].map(|next| (next, way)));
    }
    ways
}

/// The length of a minimum spanning tree of the missing keys, by Prim's algorithm.
fn spanning_tree(ways: &Ways, held: KeySet) -> usize {
    // Each key that is not yet in the tree, after its distance from the tree.
    let mut outside: Vec<_> = missing_keys(held).map(|key| (usize::MAX, key)).collect();
    let Some((_, mut newest)) = outside.pop() else { return 0 };
    let mut length = 0;
    loop {
        for (distance, key) in &mut outside {
            *distance = ways[newest][*key][0].steps.min(*distance);
        }
        let Some(nearest) = (0..outside.len()).min_by_key(|&nth| outside[nth]) else {
            return length;
        };
        let (distance, key) = outside.swap_remove(nearest);
        length += distance;
        newest = key;
    }
}
