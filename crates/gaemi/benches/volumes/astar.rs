//! The `pathfinding` crate's A*, with whole costs and the tightest bound for each set of moves.

use std::time::{Duration, Instant};

use gaemi::volume::Volume;
use pathfinding::prelude::astar;

type Cell = [u16; 3];

const PATIENCE: Duration = Duration::from_secs(30);

fn is_open(volume: &Volume, cell: Cell) -> bool {
    volume.is_open(cell.map(usize::from))
}

fn gaps(from: &Cell, to: Cell) -> [u64; 3] {
    [0, 1, 2].map(|axis| from[axis].abs_diff(to[axis]).into())
}

pub(crate) fn six_moves(volume: &Volume, ends: [[usize; 3]; 2]) -> f64 {
    let [from, to] = ends.map(|cell| cell.map(|at| at as u16));
    let around = |&cell: &Cell| {
        (0..6).filter_map(move |direction| {
            let mut next = cell;
            next[direction / 2] = cell[direction / 2].wrapping_add_signed([-1, 1][direction % 2]);
            is_open(volume, next).then_some((next, 1))
        })
    };
    let found =
        astar(&from, around, |cell| gaps(cell, to).iter().sum::<u64>() as u32, |&cell| cell == to);
    found.map_or(f64::INFINITY, |(_, steps)| steps.into())
}

/// No corners are cut. `None` if it takes too long.
pub(crate) fn all_moves(volume: &Volume, ends: [[usize; 3]; 2]) -> Option<f64> {
    const UNIT: f64 = (1_u64 << 40) as f64;
    let costs = [0.0, 1.0, 2.0, 3.0].map(|axes: f64| (axes.sqrt() * UNIT) as u64);
    let [from, to] = ends.map(|cell| cell.map(|at| at as u16));
    let offsets: [[i16; 3]; 27] =
        std::array::from_fn(|n| [n / 9, n / 3 % 3, n % 3].map(|at| at as i16 - 1));
    // For each step, the cells of its bounding box and its cost.
    let steps = &offsets.map(|by| {
        let is_swept = |n: &usize| (0..3).all(|a| offsets[*n][a] == 0 || offsets[*n][a] == by[a]);
        let swept: u32 = (0..27).filter(is_swept).map(|n| 1 << n).sum();
        (by, swept, costs[by.iter().filter(|&&by| by != 0).count()])
    });
    let around = |&cell: &Cell| {
        let moved = move |by: [i16; 3]| [0, 1, 2].map(|a| cell[a].wrapping_add_signed(by[a]));
        let open: u32 = (0..27).map(|n| u32::from(is_open(volume, moved(offsets[n]))) << n).sum();
        let possible =
            steps.iter().filter(move |&&(_, swept, cost)| open & swept == swept && cost > 0);
        possible.map(move |&(by, _, cost)| (moved(by), cost))
    };
    let bound = |cell: &Cell| {
        let [a, b, c] = gaps(cell, to);
        let (least, most) = (a.min(b).min(c), a.max(b).max(c));
        let middle = a + b + c - least - most;
        least * costs[3] + (middle - least) * costs[2] + (most - middle) * costs[1]
    };
    let (start, mut calls) = (Instant::now(), 0_u64);
    let is_done = |&cell: &Cell| {
        calls += 1;
        cell == to || calls.is_multiple_of(1024) && start.elapsed() > PATIENCE
    };
    let (route, cost) = astar(&from, around, bound, is_done).expect("every query has a route");
    (route.last() == Some(&to)).then(|| cost as f64 / UNIT)
}
