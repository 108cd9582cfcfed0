//! Which steps are allowed, and how long they are: the [`Options`], checked and made ready for use.
//!
//! Steps and sets of them are numbered as in [`super::step`].

use std::ops::RangeInclusive;

use super::grid::Volume;
use super::moves::{Moves, Question};
use super::options::{Options, Slope, Step};
use super::place::World;
use super::step::{
    ALL_CELLS, AXIS_SETS, CENTRE, CORNERS, FACES, MIDDLE_PLANES, STEP_TABLE_LEN, axes_between,
    axes_of, with_whole_box,
};
use crate::batch::thread_count;
use crate::kernel::ones;
use crate::progress::Meter;
use crate::{Error, unit};

/// The sizes that a cell may have. They keep every distance within the range of an `f32`.
const CELL_SIZES: RangeInclusive<f64> = 1e-20..=1e20;
/// The most by which one size may exceed another. A* gives the longest step a whole cost of 60
/// bits, and this leaves the shortest about 30.
const MAX_SIZE_RATIO: f64 = 1e9;

/// What a step takes before the costs of its cells count. [`super::terrain`] has the formulas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Gait {
    /// Its run, since there are no heights.
    Level,
    /// Its length, with the rise.
    Climb,
    /// Its seconds by Tobler's function. A unit of length is so many `metres`. The `direction` is 1,
    /// or -1 for a search from the goal.
    Hike { metres: f64, direction: f64 },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rules {
    /// The steps of the chosen moves, less those along an axis that is one cell long.
    pub(super) allowed: u64,
    /// The cells around a cell, itself included, that lie in the volume if it is not at the border:
    /// 27 in a solid block, and 9 in a 2D grid.
    pub(super) neighbourhood: u64,
    /// Whether routes may run in any direction. They then reach the same cells as all steps do.
    pub(super) is_any_angle: bool,
    pub(super) cut_corners: bool,
    /// Along the stored axes.
    pub(super) spacing: [f64; 3],
    /// The length of the shortest allowed step, or 1 if there is none.
    pub(super) shortest_step: f64,
    /// The length of the longest allowed step, or 1 if there is none.
    pub(super) longest_step: f64,
    /// Where a field ends. It is rounded as the field's distances are, so that three steps of 0.1
    /// lie within 0.3.
    pub(super) max_distance: f32,
    /// What a step costs, unless its direction alone decides that. Uneven steps count as `Mean`.
    pub(super) step: Option<Step>,
    pub(super) gait: Gait,
    /// Whether runs are measured on the ellipsoid. `spacing` is then that at the middle latitude.
    pub(super) is_on_globe: bool,
    pub(super) keeps_nearest: bool,
    pub(super) keeps_routes: bool,
    threads: usize,
}

impl Rules {
    #[inline]
    pub(super) fn new(volume: &Volume, options: &Options) -> Result<Self, Error> {
        options.check_axes(volume)?;
        let spacing = options.cell_size(volume);
        check_spacing(&spacing[3 - options.size_count..])?;
        check_max_distance(options.max_distance)?;
        if options.step == Step::Enter && !volume.has_costs() {
            let message = "steps cost the cell entered, but the volume has no costs; expected some";
            return Err(Error::invalid(message));
        }

        let chosen_moves = options.moves_for(Question::Distance, volume);
        if options.step == Step::Enter && chosen_moves == Moves::Any {
            let message = "`enter` counts steps, and moves at any angle take none; expected `mean`";
            return Err(Error::invalid(message));
        }

        let is_uneven = options.is_uneven(volume);
        if is_uneven {
            check_uneven(volume, options, chosen_moves)?;
        }

        let mut neighbourhood = ALL_CELLS;
        for (side, middle_plane) in volume.shape.into_iter().zip(MIDDLE_PLANES) {
            if side == 1 {
                neighbourhood &= middle_plane;
            }
        }
        let moves = match chosen_moves.axes_per_step() {
            1 => FACES,
            2 => ALL_CELLS & !CORNERS,
            _ => ALL_CELLS,
        };
        let mut rules = Self {
            allowed: moves & neighbourhood & !(1 << CENTRE),
            neighbourhood,
            is_any_angle: chosen_moves == Moves::Any,
            cut_corners: options.cut_corners,
            spacing: volume.orientation.to_stored(spacing),
            shortest_step: 1.0,
            longest_step: 1.0,
            max_distance: options.max_distance as f32,
            step: (volume.has_costs() || is_uneven).then_some(options.step),
            gait: gait(volume, options)?,
            is_on_globe: options.is_on_globe(volume),
            keeps_nearest: options.nearest,
            keeps_routes: options.routes,
            threads: options.threads,
        };

        // Unit steps skip these square roots, which take as long as the search of a tiny volume.
        let has_unit_steps = moves == FACES && spacing == [1.0; 3];
        if !has_unit_steps {
            let lengths = || ones(rules.allowed).map(|step| rules.step_length(axes_of(step)));
            let shortest = lengths().reduce(f64::min);
            let longest = lengths().reduce(f64::max);
            rules.shortest_step = shortest.unwrap_or(1.0);
            rules.longest_step = longest.unwrap_or(1.0);
        }
        Ok(rules)
    }

    /// Returns true if steps of one direction differ in length.
    pub(super) fn is_uneven(&self) -> bool {
        self.is_on_globe || self.gait != Gait::Level
    }

    /// Returns true if some allowed step moves along more than one axis.
    pub(super) fn has_diagonals(&self) -> bool {
        self.allowed & !FACES != 0
    }

    /// Returns true if all steps are equally long, so that counting them is enough. There are then
    /// no diagonals.
    pub(super) fn has_equal_steps(&self) -> bool {
        self.shortest_step == self.longest_step
    }

    /// Returns true if steps across faces reach every cell that any steps reach. Only a diagonal
    /// that cuts a corner can get anywhere else.
    pub(super) fn connects_by_faces(&self) -> bool {
        !(self.cut_corners && self.has_diagonals())
    }

    /// Returns true if some steps need more cells open than their two ends.
    pub(super) fn has_corner_rule(&self) -> bool {
        self.has_diagonals() && !self.cut_corners
    }

    /// Returns the same rules with even steps, no costs and corners cut, or `None` if that allows no
    /// new step.
    pub(super) fn with_corners_cut(&self) -> Option<Self> {
        let plain = Self { step: None, gait: Gait::Level, is_on_globe: false, ..self.in_steps() };
        self.has_corner_rule().then_some(Self { cut_corners: true, ..plain })
    }

    /// Returns the same rules with all steps in place of moves at any angle.
    pub(super) fn in_steps(&self) -> Self {
        Self { is_any_angle: false, ..*self }
    }

    /// Returns the number of threads for work that can use up to `useful`. Counting the cores takes
    /// tens of microseconds, so it is skipped if one thread is enough.
    pub(super) fn threads_up_to(&self, useful: usize) -> usize {
        if useful <= 1 { 1 } else { useful.min(thread_count(self.threads)) }
    }

    /// Returns true if the set of `open` cells around a cell lacks none.
    #[inline(always)]
    pub(super) fn is_in_the_open(&self, open: u64) -> bool {
        self.neighbourhood & !open == 0
    }

    /// Returns the steps that can be taken from an open cell, if `open` is the set of open cells
    /// around it.
    #[inline(always)]
    pub(super) fn possible_steps(&self, mut open: u64) -> u64 {
        if !self.cut_corners {
            open = with_whole_box(open);
        }
        open & self.allowed
    }

    /// Returns the length of a step along a set of `axes`.
    pub(super) fn step_length(&self, axes: usize) -> f64 {
        let squares = ones(axes as u64).map(|axis| self.spacing[axis].powi(2));
        squares.sum::<f64>().sqrt()
    }

    /// Returns each allowed step's length as a whole number of `unit`s.
    pub(super) fn step_costs(&self, unit: f64) -> [u64; STEP_TABLE_LEN] {
        let mut costs = [0; STEP_TABLE_LEN];
        for step in ones(self.allowed) {
            costs[step] = (self.step_length(axes_of(step)) / unit).round() as u64;
        }
        costs
    }

    /// Returns `steps` times the length of the shortest step.
    pub(super) fn length_of_steps(&self, steps: usize) -> f64 {
        steps as f64 * self.shortest_step
    }

    /// Returns the length of a route. Its steps are counted by kind, so rounding does not build up.
    pub(super) fn route_length(
        &self,
        points: &[[usize; 3]],
        meter: &mut Meter,
    ) -> Result<f64, Error> {
        if self.has_equal_steps() {
            return Ok(self.length_of_steps(points.len() - 1));
        }
        let mut counts = [0_usize; AXIS_SETS];
        for &[from, to] in points.array_windows() {
            counts[axes_between(from, to)] += 1;
            meter.advance(1)?;
        }
        Ok((1..AXIS_SETS).map(|axes| counts[axes] as f64 * self.step_length(axes)).sum())
    }
}

/// Refuses what cannot be done with heights or on the globe.
fn check_uneven(volume: &Volume, options: &Options, moves: Moves) -> Result<(), Error> {
    let message = match &volume.globe {
        Some(Err(reason)) if options.is_on_globe(volume) => format!(
            "the map cannot be measured on the globe, since {reason}; check its CRS, reproject it, \
             or give a spacing in metres"
        ),
        _ if options.step == Step::Enter && volume.has_heights() => {
            "`enter` ignores the length of a step, and so its rise; expected `mean` with heights"
                .into()
        }
        _ if moves == Moves::Any => {
            let cause = if volume.has_heights() { "heights" } else { "degrees or Web Mercator" };
            let count = volume.frame().equivalent(Moves::TwentySix).name();
            format!("moves at any angle need a flat grid; with {cause}, expected {count} or fewer")
        }
        _ => return Ok(()),
    };
    Err(Error::invalid(message))
}

#[inline]
fn gait(volume: &Volume, options: &Options) -> Result<Gait, Error> {
    match (options.slope, volume.has_heights()) {
        (None, false) => Ok(Gait::Level),
        (None, true) => Ok(Gait::Climb),
        (Some(_), false) => Err(Error::invalid("a slope needs heights, and the volume has none")),
        (Some(Slope::Tobler), true) => {
            let world = volume.frame().place().map(|place| place.world);
            let unit = options.unit(volume);
            if let (Some(World::Map { epsg: Some(code), .. }), None, None) =
                (world, unit, options.spacing)
            {
                return Err(Error::invalid(format!(
                    "a speed needs metres, and the map does not give the unit of EPSG:{code}; \
                     expected a spacing in metres"
                )));
            }
            let metres = unit.and_then(|unit| unit::convert(1.0, unit, "m")).unwrap_or(1.0);
            Ok(Gait::Hike { metres, direction: 1.0 })
        }
    }
}

#[inline]
fn check_spacing(spacing: &[f64]) -> Result<(), Error> {
    let is_valid = |size: &f64| {
        CELL_SIZES.contains(size) && spacing.iter().all(|other| *size <= other * MAX_SIZE_RATIO)
    };
    if spacing.iter().all(is_valid) {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "the spacing is {spacing:?}; expected positive sizes from {:e} to {:e}, none more than \
         {MAX_SIZE_RATIO:e} times another",
        CELL_SIZES.start(),
        CELL_SIZES.end()
    )))
}

#[inline]
fn check_max_distance(distance: f64) -> Result<(), Error> {
    if distance.is_nan() || distance < 0.0 {
        let message = format!("the greatest distance is {distance}; expected 0 or more");
        return Err(Error::invalid(message));
    }
    Ok(())
}
