//! Small solutions to the three problems, each with mistakes that can be switched on:
//! `planted PROBLEM MISTAKE`. With the mistake `none`, each is right.

use std::collections::{HashSet, VecDeque};
use std::io::{read_to_string, stdin};
use std::mem::replace;
use std::str::FromStr;

type Words<'a> = std::str::SplitWhitespace<'a>;

fn main() {
    let arguments: Vec<_> = std::env::args().collect();
    let solve = match arguments[1].as_str() {
        "escape" => escape,
        "keys" => keys,
        _ => ant,
    };
    let text = read_to_string(stdin()).unwrap();
    solve(&mut text.split_whitespace(), &arguments[2]);
}

fn numbers<T: FromStr, const N: usize>(words: &mut Words) -> [T; N] {
    std::array::from_fn(|_| words.next().unwrap().parse().ok().unwrap())
}

fn escape(words: &mut Words, mistake: &str) {
    let mut answer = None;
    while let shape @ [floors @ 1..=30, rows, _] = numbers::<isize, 3>(words) {
        let cells: Vec<u8> = words.take((floors * rows) as usize).flat_map(str::bytes).collect();
        if mistake == "small-array" {
            assert!(rows < 30);
        }
        let earlier_answer = if mistake == "keeps-its-answer" { answer } else { None };
        answer = minutes_to_exit(&cells, shape, mistake).or(earlier_answer);
        match answer {
            Some(minutes) => println!("Escaped in {minutes} minute(s)."),
            None => println!("Trapped!"),
        }
    }
}

/// A breadth-first search over one flat array of cells.
fn minutes_to_exit(
    cells: &[u8],
    [floors, rows, columns]: [isize; 3],
    mistake: &str,
) -> Option<u32> {
    let start = cells.iter().position(|&cell| cell == b'S').unwrap() as isize;
    let mut queue = VecDeque::from([(start, 0)]);
    let mut seen = vec![false; cells.len()];
    while let Some((at, minutes)) = queue.pop_front() {
        if cells[at as usize] == b'#' || replace(&mut seen[at as usize], true) {
            continue;
        }
        if cells[at as usize] == b'E' {
            return Some(minutes);
        }
        for (stride, side) in [(1, columns), (columns, rows), (columns * rows, floors)] {
            for way in [-1, 1] {
                let next = at + way * stride;
                let is_inside = (0..side).contains(&(at / stride % side + way));
                let can_step = match mistake {
                    "leaks-between-floors" if stride == columns && stride > 1 => {
                        (0..cells.len() as isize).contains(&next)
                    }
                    "never-goes-down" if stride == columns * rows && way < 0 => false,
                    "stops-at-99" if minutes == 99 => false,
                    _ => is_inside,
                };
                if can_step && mistake == "depth-first" {
                    queue.push_front((next, minutes + 1));
                } else if can_step {
                    queue.push_back((next, minutes + 1));
                }
            }
        }
    }
    None
}

/// Floods each map from scratch until no new key turns up.
fn keys(words: &mut Words, mistake: &str) {
    let most_passes = match mistake {
        "one-pass" => 1,
        "ten-passes" => 10,
        // One for each letter, and one with all of them.
        _ => 27,
    };
    let mut held = HashSet::new();
    let [cases] = numbers::<usize, 1>(words);
    for _ in 0..cases {
        let [rows, _] = numbers::<usize, 2>(words);
        let map: Vec<_> = words.take(rows).map(str::as_bytes).collect();
        if mistake != "keeps-keys" {
            held.clear();
        }
        held.extend(words.next().unwrap().bytes());
        let mut documents = 0;
        for _ in 0..most_passes {
            let held_before = held.len();
            documents = flood(&map, &mut held, mistake);
            if held.len() == held_before {
                break;
            }
        }
        println!("{documents}");
    }
}

/// Floods from the border, picks up keys, and returns the number of documents found.
fn flood(map: &[&[u8]], held: &mut HashSet<u8>, mistake: &str) -> usize {
    let rows = map.len();
    let columns = map[0].len();
    let is_entry = |&(row, column): &(usize, usize)| {
        let is_in_outer_row = row == 0 || row == rows - 1;
        let is_in_outer_column = column == 0 || column == columns - 1;
        match mistake {
            "no-corners" if is_in_outer_row && is_in_outer_column => false,
            "enters-by-floor" if map[row][column] != b'.' => false,
            _ => is_in_outer_row || is_in_outer_column,
        }
    };
    let cells = (0..rows * columns).map(|at| (at / columns, at % columns));
    let mut stack: Vec<_> = cells.filter(is_entry).collect();
    let mut seen = vec![false; rows * columns];
    let mut documents = 0;
    while let Some((row, column)) = stack.pop() {
        let Some(&symbol) = map.get(row).and_then(|symbols| symbols.get(column)) else { continue };
        let is_blocked = match symbol {
            b'*' => true,
            b'Z' if mistake == "no-z" => true,
            b'A'..=b'Z' => !held.contains(&symbol.to_ascii_lowercase()),
            _ => false,
        };
        if is_blocked || replace(&mut seen[row * columns + column], true) {
            continue;
        }
        if symbol.is_ascii_lowercase() {
            held.insert(symbol);
        }
        documents += usize::from(symbol == b'$');
        stack.extend([
            (row + 1, column),
            (row.wrapping_sub(1), column),
            (row, column + 1),
            (row, column.wrapping_sub(1)),
        ]);
    }
    documents
}

/// The slack for a walk that passes exactly through a corner.
const EPSILON: f64 = 1e-9;

/// One of the box's axes, as it lies after some rolling.
#[derive(Clone, Copy, PartialEq)]
struct Axis {
    number: usize,
    is_reversed: bool,
}

/// The box as it rests on the plane, in which the start is the origin.
#[derive(Clone, Copy)]
struct Pose {
    /// The box's axes that point along x, along y, and up.
    axes: [Axis; 3],
    /// The corner with the least x and y of the face that it rests on.
    corner: [f64; 2],
}

/// An edge that the box has been rolled over.
#[derive(Clone, Copy)]
struct Hinge {
    /// Whether it was crossed along x (0) or y (1).
    across: usize,
    /// Its end with the least coordinates.
    from: [f64; 2],
    length: f64,
}

/// Unfolds the box by rolling it over the plane in every way. Whenever the goal touches the plane, the
/// straight line to it is a walk if it crosses each hinge in turn.
struct Unfolding {
    size: [f64; 3],
    goal: [f64; 3],
    crosses_floor: bool,
}

impl Unfolding {
    /// The shortest walk that has crossed `hinges`, and goes on over at most `faces` faces.
    fn shortest(&self, pose: Pose, hinges: &[Hinge], faces: usize) -> f64 {
        let up = pose.axes[2];
        let rests_on_floor = up == Axis { number: 2, is_reversed: false };
        if faces == 0 || (rests_on_floor && !self.crosses_floor) {
            return f64::INFINITY;
        }
        if self.goal_along(up) == 0.0 {
            let end = [0, 1].map(|way| pose.corner[way] + self.goal_along(pose.axes[way]));
            return if crosses_in_turn(end, hinges) { end[0].hypot(end[1]) } else { f64::INFINITY };
        }
        let mut best = f64::INFINITY;
        for across in [0, 1] {
            for is_forward in [true, false] {
                let (pose, hinge) = self.rolled(pose, across, is_forward);
                best = best.min(self.shortest(pose, &[hinges, &[hinge]].concat(), faces - 1));
            }
        }
        best
    }

    fn goal_along(&self, axis: Axis) -> f64 {
        let coordinate = self.goal[axis.number];
        if axis.is_reversed { self.size[axis.number] - coordinate } else { coordinate }
    }

    /// A quarter turn along x or y, which swaps that axis with the one that points up.
    fn rolled(&self, pose: Pose, across: usize, is_forward: bool) -> (Pose, Hinge) {
        let along = pose.axes[across];
        let up = pose.axes[2];
        let mut next = pose;
        next.axes[across] = Axis { is_reversed: up.is_reversed == is_forward, ..up };
        next.axes[2] = Axis { is_reversed: along.is_reversed != is_forward, ..along };

        let length = self.size[pose.axes[1 - across].number];
        let mut hinge = Hinge { across, from: pose.corner, length };
        if is_forward {
            hinge.from[across] += self.size[along.number];
            next.corner = hinge.from;
        } else {
            next.corner[across] -= self.size[up.number];
        }
        (next, hinge)
    }
}

/// Whether the line from the origin to `end` crosses each hinge, in their order.
fn crosses_in_turn(end: [f64; 2], hinges: &[Hinge]) -> bool {
    let mut share_passed = 0.0;
    for &Hinge { across, from, length } in hinges {
        let share = if from[across] == 0.0 { 0.0 } else { from[across] / end[across] };
        let along_hinge = share * end[1 - across] - from[1 - across];
        let is_next = (share_passed - EPSILON..1.0 + EPSILON).contains(&share);
        if !is_next || !(-EPSILON..length + EPSILON).contains(&along_hinge) {
            return false;
        }
        share_passed = share;
    }
    true
}

fn ant(words: &mut Words, mistake: &str) {
    let mut line = || {
        let line: [f64; 3] = numbers(words);
        if mistake == "truncates" { line.map(f64::trunc) } else { line }
    };
    let size = line();
    let start = line();
    let goal = line();
    let unfolding = Unfolding { size, goal, crosses_floor: mistake == "crosses-the-floor" };
    let most_faces = match mistake {
        "three-faces" => 3,
        "four-faces" => 4,
        _ => 5,
    };

    // The box begins on each face that the start lies on.
    let mut best = f64::INFINITY;
    for up in 0..3 {
        for (height, is_reversed) in [(0.0, false), (size[up], true)] {
            if start[up] == height {
                let x = Axis { number: (up + 1) % 3, is_reversed: false };
                let y = Axis { number: (up + 2) % 3, is_reversed: false };
                let axes = [x, y, Axis { number: up, is_reversed }];
                let corner = [-start[x.number], -start[y.number]];
                best = best.min(unfolding.shortest(Pose { axes, corner }, &[], most_faces));
            }
        }
    }
    let decimals = if mistake == "two-decimals" { 2 } else { 7 };
    println!("{best:.decimals$}");
}
