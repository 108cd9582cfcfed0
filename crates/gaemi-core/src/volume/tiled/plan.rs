//! The tables that the search over tiles works out once for a volume and its rules.

use super::layout::{Layout, PLACES};
use crate::kernel::ones;
use crate::volume::grid::Volume;
use crate::volume::rules::Rules;
use crate::volume::step::axes_of;
use crate::volume::weights::Weights;

/// The moves by a floor and by a row that lead to four of the eight rows around one, or of the
/// eight tiles. The other four lie opposite.
const HALF_AROUND: [[isize; 2]; 4] = [[0, 1], [1, 0], [1, 1], [1, -1]];

pub(super) struct Plan {
    pub(super) layout: Layout,
    pub(super) weights: Weights,
    /// What a move along each local axis adds to a cell's index in C order.
    pub(super) index_strides: [usize; 3],
    /// The factor of a step along a row. On a terrain, the factors are the runs.
    pub(super) along_factor: f64,
    pub(super) pairs: Vec<CrossingPair>,
    pub(super) borders: Vec<Border>,
    /// Whether some steps need more cells open than their two ends.
    pub(super) has_corner_rule: bool,
}

/// The steps from a row to one of the eight around it.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    /// What it adds to a place, and how much of that is its move by a row.
    pub(super) change: isize,
    pub(super) row_change: isize,
    /// The other row's bit in a set of places that starts a floor and a row before this one.
    pub(super) bit: u64,
}

/// Two opposite crossings, whose steps have the same lengths.
pub(super) struct CrossingPair {
    pub(super) crossings: [Crossing; 2],
    /// The factor of the step that stays in its lane.
    pub(super) straight_factor: f64,
    /// The factor of the two steps to the lanes beside, if they are allowed.
    pub(super) slanted_factor: Option<f64>,
}

/// The part of a window's halo that belongs to one of the eight tiles around.
pub(super) struct Border {
    /// Where that tile lies, in floors and rows of tiles.
    pub(super) direction: [isize; 2],
    pub(super) places: u128,
    /// What turns one of the places into the same row's place in that tile's own window.
    pub(super) place_change: isize,
}

impl Plan {
    pub(super) fn new(volume: &Volume, rules: &Rules, weights: Weights) -> Self {
        let layout = Layout::new(volume.shape);
        let [_, rows, columns] = volume.shape;
        let [floor_axis, row_axis, lane_axis] = layout.axes.map(|axis| 1 << axis);
        let factors = weights.terrain.as_ref().map_or(weights.factors, |terrain| terrain.runs);
        let factor = |axes: usize| {
            ones(rules.allowed).any(|step| axes_of(step) == axes).then_some(factors[axes])
        };

        let pitch = layout.floor_pitch() as isize;
        let mut pairs = Vec::new();
        let mut borders = Vec::new();
        for [floors, rows] in HALF_AROUND {
            let axes = floors.unsigned_abs() * floor_axis + rows.unsigned_abs() * row_axis;
            let Some(straight_factor) = factor(axes) else { continue };
            let directions = [[-floors, -rows], [floors, rows]];
            let crossings = directions.map(|[floors, rows]| Crossing {
                change: floors * pitch + rows,
                row_change: rows,
                bit: 1 << ((floors + 1) * pitch + rows + 1),
            });
            pairs.push(CrossingPair {
                crossings,
                straight_factor,
                slanted_factor: factor(axes | lane_axis),
            });
            borders.extend(directions.map(|direction| Border::new(&layout, direction)));
        }

        Self {
            index_strides: layout.axes.map(|axis| [rows * columns, columns, 1][axis]),
            along_factor: factors[lane_axis],
            pairs,
            borders,
            has_corner_rule: rules.has_corner_rule(),
            layout,
            weights,
        }
    }

    /// Returns the index in C order of a local cell.
    #[inline(always)]
    pub(super) fn index_of(&self, [floor, row, lane]: [usize; 3]) -> usize {
        floor * self.index_strides[0] + row * self.index_strides[1] + lane * self.index_strides[2]
    }
}

impl Crossing {
    /// Returns the place of the row that it leads to from `place`.
    #[inline(always)]
    pub(super) fn target(&self, place: usize) -> usize {
        // The remainder changes nothing, but saves a bounds check.
        place.wrapping_add_signed(self.change) % PLACES
    }
}

impl Border {
    fn new(layout: &Layout, direction: [isize; 2]) -> Self {
        let pitch = layout.floor_pitch() as isize;
        let floors = layout.strides[0] as isize;
        let rows = layout.strides[1] as isize;
        // Indices in the window, whose own rows start at 1.
        let span = |towards: isize, side: isize| match towards {
            -1 => 0..1,
            0 => 1..side + 1,
            _ => side + 1..side + 2,
        };
        let mut places = 0;
        for floor in span(direction[0], floors) {
            for row in span(direction[1], rows) {
                places |= 1 << (floor * pitch + row);
            }
        }
        let place_change = -(direction[0] * floors * pitch + direction[1] * rows);
        Self { direction, places, place_change }
    }
}
