//! Steps of any kind through a grid, and plain Dijkstra over them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Grid;

/// The rules of a step.
#[derive(Clone, Copy, Debug)]
pub struct Steps {
    /// The most axes that one step moves along: 1, 2 or 3.
    pub axes: usize,
    /// Whether a diagonal step needs only its destination open.
    pub cut_corners: bool,
    /// The size of a cell.
    pub spacing: [f64; 3],
}

impl Steps {
    /// The length of the step between two cells, if there is one.
    pub fn length(&self, grid: &Grid, from: [usize; 3], to: [usize; 3]) -> Option<f64> {
        let gaps = [0, 1, 2].map(|axis| from[axis].abs_diff(to[axis]));
        let is_move = gaps.iter().max() == Some(&1) && gaps.iter().sum::<usize>() <= self.axes;
        let corner = |bits: usize| [0, 1, 2].map(|axis| [to, from][bits >> axis & 1][axis]);
        let swept = if self.cut_corners { 1 } else { 8 };
        (is_move && (0..swept).all(|bits| grid.is_open(corner(bits))))
            .then(|| (0..3).map(|a| (gaps[a] as f64 * self.spacing[a]).powi(2)).sum::<f64>().sqrt())
    }

    /// The distance from the nearest of `sources` to each cell; infinite where there is none.
    pub fn distances(&self, grid: &Grid, sources: &[[usize; 3]]) -> Vec<f64> {
        let mut distances = vec![f64::INFINITY; grid.open.len()];
        // The bits of a float that is not negative sort as it does.
        let open = sources.iter().filter(|&&cell| grid.is_open(cell));
        let mut heap: BinaryHeap<_> = open.map(|&cell| Reverse((0_u64, cell))).collect();
        while let Some(Reverse((bits, cell))) = heap.pop() {
            if distances[grid.index(cell)].is_finite() {
                continue;
            }
            distances[grid.index(cell)] = f64::from_bits(bits);
            for by in (0..27).map(|by| [by / 9, by / 3 % 3, by % 3]) {
                let next = [0, 1, 2].map(|axis| (cell[axis] + by[axis]).wrapping_sub(1));
                if grid.is_open(next)
                    && distances[grid.index(next)].is_infinite()
                    && let Some(length) = self.length(grid, cell, next)
                {
                    heap.push(Reverse(((f64::from_bits(bits) + length).to_bits(), next)));
                }
            }
        }
        distances
    }
}
