//! Which steps are allowed, and how long they are.
//!
//! The 3 x 3 x 3 cells around a cell are numbered `16 * i + 4 * j + k`, so a set of them is a `u64`
//! and a plane of them fills a vector. A *step* is the number of the cell that it leads to.

use super::{Moves, Options};
use crate::Error;
use crate::kernel::ones;

/// The step that goes nowhere.
pub(super) const CENTRE: usize = 21;
/// The length of a table with an entry for each step.
pub(super) const STEPS: usize = 64;
const AROUND: u64 = 0x0777_0777_0777;
/// For each axis, the distance between the numbers along it, and the cells level with the centre.
const AXES: [(u32, u64); 3] = [(16, 0x0777_0000), (4, 0x0070_0070_0070), (1, 0x0222_0222_0222)];

/// Keeps every distance within the range of an `f32`.
const SIZES: std::ops::RangeInclusive<f64> = 1e-20..=1e20;
/// Leaves the shortest step 30 bits when the longest has 60.
const MAX_RATIO: f64 = 1e9;

/// How far `step` moves along each axis.
#[inline(always)]
pub(super) fn offset(step: usize) -> [isize; 3] {
    [step / 16, step / 4 % 4, step % 4].map(|at| at as isize - 1)
}

/// The axes that `step` moves along, as bits.
pub(super) fn axes(step: usize) -> usize {
    offset(step).iter().rfold(0, |axes, &by| axes << 1 | usize::from(by != 0))
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rules {
    /// Leaves out steps along an axis that is one cell long.
    pub(super) allowed: u64,
    /// The cells around that lie inside a volume of this shape, away from its border.
    pub(super) inside: u64,
    cut_corners: bool,
    spacing: [f64; 3],
    /// The lengths of the shortest and the longest allowed step.
    pub(super) shortest: f64,
    pub(super) longest: f64,
}

impl Rules {
    #[inline]
    pub(super) fn new(shape: [usize; 3], options: &Options) -> Result<Self, Error> {
        const FACES: u64 = 0x0020_0252_0020;
        const CORNERS: u64 = 0x0505_0000_0505;
        check(options)?;
        let Options { cut_corners, spacing, .. } = *options;
        let flat = AXES.iter().zip(shape).filter(|&(_, side)| side == 1);
        let inside = flat.fold(AROUND, |inside, ((_, level), _)| inside & level);
        let moves = match options.moves {
            Moves::Six => FACES,
            Moves::Eighteen => !CORNERS,
            Moves::TwentySix => AROUND,
        };
        let allowed = moves & inside & !(1 << CENTRE);
        let mut rules = Self { allowed, inside, cut_corners, spacing, shortest: 1.0, longest: 1.0 };
        if options.moves != Moves::Six || spacing != [1.0; 3] {
            let lengths = || ones(allowed).map(|step| rules.length(axes(step)));
            let [shortest, longest] = [f64::min, f64::max].map(|pick| lengths().reduce(pick));
            (rules.shortest, rules.longest) = (shortest.unwrap_or(1.0), longest.unwrap_or(1.0));
        }
        Ok(rules)
    }

    /// Whether only steps along one axis are allowed.
    pub(super) fn is_straight(&self) -> bool {
        ones(self.allowed).all(|step| axes(step).is_power_of_two())
    }

    /// Whether all steps are equally long, so that counting them is enough.
    pub(super) fn is_uniform(&self) -> bool {
        self.shortest == self.longest
    }

    /// Whether steps along one axis reach all that any steps reach.
    pub(super) fn joins_by_faces(&self) -> bool {
        !self.cut_corners || self.is_straight()
    }

    /// The steps that can be taken when the cells in `open` are open.
    #[inline(always)]
    pub(super) fn steps(&self, mut open: u64) -> u64 {
        if !self.cut_corners {
            for (stride, level) in AXES {
                let level = open & level;
                open &= level | level << stride | level >> stride;
            }
        }
        open & self.allowed
    }

    /// The length of a step along the [`axes`] given.
    pub(super) fn length(&self, axes: usize) -> f64 {
        ones(axes as u64).map(|axis| self.spacing[axis].powi(2)).sum::<f64>().sqrt()
    }

    /// Each allowed step's length as a whole number of `unit`s.
    pub(super) fn costs(&self, unit: f64) -> [u64; STEPS] {
        let mut costs = [0; STEPS];
        for step in ones(self.allowed) {
            costs[step] = (self.length(axes(step)) / unit).round() as u64;
        }
        costs
    }

    /// The length of a route. Steps are counted by kind, so rounding does not build up.
    pub(super) fn measure(&self, points: &[[usize; 3]]) -> f64 {
        if self.is_uniform() {
            return (points.len() - 1) as f64 * self.shortest;
        }
        let mut counts = [0_usize; 8];
        for [a, b] in points.array_windows() {
            counts[(0..3).map(|axis| usize::from(a[axis] != b[axis]) << axis).sum::<usize>()] += 1;
        }
        (1..8).map(|axes| counts[axes] as f64 * self.length(axes)).sum()
    }
}

#[inline]
fn check(options: &Options) -> Result<(), Error> {
    let Options { spacing, max_distance, .. } = *options;
    let is_valid =
        |size: &f64| SIZES.contains(size) && spacing.iter().all(|other| *size <= other * MAX_RATIO);
    if !spacing.iter().all(is_valid) {
        let (least, most) = (SIZES.start(), SIZES.end());
        return Err(Error::invalid(format!(
            "the spacing is {spacing:?}; expected positive sizes from {least:e} to {most:e}, none \
             more than {MAX_RATIO:e} times another"
        )));
    } else if max_distance.is_nan() || max_distance < 0.0 {
        let message = format!("the greatest distance is {max_distance}; expected 0 or more");
        return Err(Error::invalid(message));
    }
    Ok(())
}
