//! Small solutions to the three problems: `planted PROBLEM MISTAKE`. With `none`, each is right.

use std::collections::{HashSet, VecDeque};
use std::io::read_to_string;

type Words<'a> = std::str::SplitWhitespace<'a>;

fn main() {
    let arguments: Vec<_> = std::env::args().collect();
    let text = read_to_string(std::io::stdin()).unwrap();
    let solve = match arguments[1].as_str() {
        "escape" => escape,
        "keys" => keys,
        _ => ant,
    };
    solve(&mut text.split_whitespace(), &arguments[2]);
}

fn three<T: std::str::FromStr>(words: &mut Words) -> [T; 3] {
    [(); 3].map(|()| words.next().unwrap().parse().ok().unwrap())
}

fn escape(words: &mut Words, mistake: &str) {
    let mut answer = None;
    while let [floors @ 1..=30, rows, columns] = three::<isize>(words) {
        let cells: Vec<u8> = words.take((floors * rows) as usize).flat_map(str::bytes).collect();
        assert!(mistake != "small-array" || rows < 30);
        answer = answer.filter(|_| mistake == "keeps-its-answer");
        let start = cells.iter().position(|&cell| cell == b'S').unwrap() as isize;
        let (mut queue, mut seen) = (VecDeque::from([(start, 0)]), vec![false; cells.len()]);
        while let Some((at, minutes)) = queue.pop_front() {
            if cells[at as usize] == b'#' || std::mem::replace(&mut seen[at as usize], true) {
                continue;
            } else if cells[at as usize] == b'E' {
                answer = Some(minutes);
            }
            for (stride, side) in [(1, columns), (columns, rows), (columns * rows, floors)] {
                for way in [-1, 1] {
                    let is_inside = (0..side).contains(&(at / stride % side + way));
                    let leaks =
                        mistake == "leaks-between-floors" && stride == columns && stride > 1;
                    let refuses =
                        mistake == "never-goes-down" && stride == columns * rows && way < 0
                            || mistake == "stops-at-99" && minutes == 99;
                    let next = at + way * stride;
                    if (is_inside || leaks) && !refuses && (0..cells.len() as isize).contains(&next)
                    {
                        if mistake == "depth-first" {
                            queue.push_front((next, minutes + 1))
                        } else {
                            queue.push_back((next, minutes + 1))
                        }
                    }
                }
            }
        }
        match answer {
            Some(minutes) => println!("Escaped in {minutes} minute(s)."),
            None => println!("Trapped!"),
        }
    }
}

fn keys(words: &mut Words, mistake: &str) {
    let mut held = HashSet::new();
    for _ in 0..words.next().unwrap().parse().unwrap() {
        let [rows, columns] = [(); 2].map(|()| words.next().unwrap().parse::<usize>().unwrap());
        let map: Vec<_> = words.take(rows).map(str::as_bytes).collect();
        held.retain(|_| mistake == "keeps-keys");
        held.extend(words.next().unwrap().bytes());
        let mut documents = 0;
        for _ in 0..match mistake {
            "one-pass" => 1,
            "ten-passes" => 10,
            _ => 27,
        } {
            let is_entry = |&(row, column): &(usize, usize)| {
                let sides = [row == 0 || row == rows - 1, column == 0 || column == columns - 1];
                sides.contains(&true)
                    && !(mistake == "no-corners" && sides == [true; 2])
                    && !(mistake == "enters-by-floor" && map[row][column] != b'.')
            };
            let mut stack: Vec<_> = (0..rows * columns)
                .map(|at| (at / columns, at % columns))
                .filter(is_entry)
                .collect();
            let (mut seen, before) = (vec![false; rows * columns], held.len());
            documents = 0;
            while let Some((row, column)) = stack.pop() {
                match map.get(row).and_then(|cells| cells.get(column)).copied() {
                    None | Some(b'*') => continue,
                    Some(door @ b'A'..=b'Z')
                        if !held.contains(&(door + 32)) || mistake == "no-z" && door == b'Z' =>
                    {
                        continue;
                    }
                    _ if std::mem::replace(&mut seen[row * columns + column], true) => continue,
                    Some(key @ b'a'..=b'z') => _ = held.insert(key),
                    symbol => documents += usize::from(symbol == Some(b'$')),
                }
                stack.extend([
                    (row + 1, column),
                    (row.wrapping_sub(1), column),
                    (row, column + 1),
                    (row, column.wrapping_sub(1)),
                ]);
            }
            if held.len() == before {
                break;
            }
        }
        println!("{documents}");
    }
}

/// Rolls the box over the plane, in which the start is the origin.
struct Roll {
    size: [f64; 3],
    goal: [f64; 3],
    crosses_floor: bool,
}

impl Roll {
    /// The shortest walk on from a face at `corner` of the plane. `axes` are the box's axes along x, along y
    /// and up, each with whether it is reversed. `hinges` are the edges crossed so far.
    fn shortest(
        &self,
        axes: [(usize, bool); 3],
        corner: [f64; 2],
        hinges: &[(usize, [f64; 2], f64)],
        faces: usize,
    ) -> f64 {
        let along = |(axis, is_reversed): (usize, bool)| {
            if is_reversed { self.size[axis] - self.goal[axis] } else { self.goal[axis] }
        };
        if faces == 0 || axes[2] == (2, false) && !self.crosses_floor {
            return f64::INFINITY;
        } else if along(axes[2]) == 0.0 {
            let (end, mut passed) = ([0, 1].map(|way| corner[way] + along(axes[way])), 0.0);
            let is_straight = hinges.iter().all(|&(way, from, length)| {
                let share = if from[way] == 0.0 { 0.0 } else { from[way] / end[way] };
                let is_next =
                    (std::mem::replace(&mut passed, share) - 1e-9..1.0 + 1e-9).contains(&share);
                is_next && (-1e-9..length + 1e-9).contains(&(share * end[1 - way] - from[1 - way]))
            });
            return if is_straight { end[0].hypot(end[1]) } else { f64::INFINITY };
        }
        let rolls = [(0, true), (0, false), (1, true), (1, false)].map(
            |(way, is_forward): (usize, bool)| {
                let (mut next, mut hinge, [along, up]) = (axes, corner, [axes[way], axes[2]]);
                (next[way], next[2]) =
                    ((up.0, up.1 == is_forward), (along.0, along.1 != is_forward));
                hinge[way] += if is_forward { self.size[along.0] } else { 0.0 };
                let mut moved = hinge;
                moved[way] -= if is_forward { 0.0 } else { self.size[up.0] };
                self.shortest(
                    next,
                    moved,
                    &[hinges, &[(way, hinge, self.size[axes[1 - way].0])]].concat(),
                    faces - 1,
                )
            },
        );
        rolls.into_iter().fold(f64::INFINITY, f64::min)
    }
}

fn ant(words: &mut Words, mistake: &str) {
    let [size, start, goal] = [(); 3].map(|()| {
        three::<f64>(words).map(|value| if mistake == "truncates" { value.trunc() } else { value })
    });
    let (roll, mut best) =
        (Roll { size, goal, crosses_floor: mistake == "crosses-the-floor" }, f64::INFINITY);
    for (up, is_far) in (0..6).map(|face| (face / 2, face % 2 == 1)) {
        if start[up] == if is_far { size[up] } else { 0.0 } {
            let [x, y] = [(up + 1) % 3, (up + 2) % 3];
            let faces = match mistake {
                "three-faces" => 3,
                "four-faces" => 4,
                _ => 5,
            };
            best = best.min(roll.shortest(
                [(x, false), (y, false), (up, is_far)],
                [-start[x], -start[y]],
                &[],
                faces,
            ));
        }
    }
    println!("{best:.*}", if mistake == "two-decimals" { 2 } else { 7 });
}
