//! Giving a volume its costs or its heights, from a slice.

use std::sync::Arc;

use bytemuck::Pod;

use super::builder::{Builder, SliceOptions, check_len};
use super::costs::{Costs, MAX_STORED_COST};
use super::grid::{Volume, WORD_BITS};
use super::metered::{BATCH, batches};
use crate::kernel::dispatch;
use crate::memory::Zeroed;
use crate::progress::{Hook, Meter};
use crate::{Error, shape};

/// The block size of the transposition from Fortran order. A block fits in the cache.
const SQUARE_SIDE: usize = 32;

/// The greatest height. It keeps every rise and its square finite.
const MAX_HEIGHT: f64 = 1e20;

/// What the values of a slice are.
#[derive(Clone, Copy)]
enum Meaning {
    Costs,
    Heights,
}

/// A type that holds a cell's cost or height: `f32` or `f64`.
///
/// It cannot be implemented outside this crate.
pub trait Cost: sealed::Real {}

impl Cost for f32 {}
impl Cost for f64 {}

mod sealed {
    pub trait Real: Copy + Into<f64> {}

    impl Real for f32 {}
    impl Real for f64 {}
}

impl Volume {
    /// Builds a volume in which each cell has a cost, so that routes and fields minimise cost.
    /// [`Options::step`](super::Options::step) says what a step costs.
    ///
    /// Zero is free. Infinity and NaN are solid.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use gaemi::volume::{Options, SliceOptions, Volume};
    ///
    /// let swamp = [[1.0, 9.0, 1.0], [1.0, 1.0, 1.0]];
    /// let volume = Volume::from_costs([1, 2, 3], swamp.as_flattened(), &SliceOptions::new())?;
    /// let route = volume.route([0, 0, 0], [0, 0, 2], &Options::new())?.found().unwrap();
    /// assert!(!route.points().contains(&[0, 0, 1]));
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a cost is negative, and as [`from_slice`](Self::from_slice).
    pub fn from_costs<T: Cost>(
        shape: [usize; 3],
        costs: &[T],
        options: &SliceOptions,
    ) -> Result<Self, Error> {
        check_len(shape, costs.len())?;
        let mut builder = Builder::new(shape)?;
        builder.reserve_all_rows()?;
        for batch in batches(costs.len()) {
            builder.push_cells(&[1; BATCH][..batch.len()])?;
        }
        builder.finish()?.with_costs(costs, options)
    }

    /// Adds [costs](Self::from_costs) to this volume. Its solid cells stay solid, whatever their
    /// cost.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use gaemi::volume::{SliceOptions, Volume};
    ///
    /// let mask = Volume::from_fn([1, 1, 3], |cell| cell != [0, 0, 0])?;
    /// let volume = mask.with_costs(&[-1.0, 2.5, f64::NAN], &SliceOptions::new())?;
    /// assert_eq!((volume.open_count(), volume.cost([0, 0, 1])), (1, Some(2.5)));
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`from_costs`](Self::from_costs).
    pub fn with_costs<T: Cost>(
        mut self,
        costs: &[T],
        options: &SliceOptions,
    ) -> Result<Self, Error> {
        self.costs = Some(self.copy(costs, Meaning::Costs, options)?);
        Ok(self)
    }

    /// Gives each cell a height, in the unit of the lengths. A step's length then includes its
    /// rise, and it can have a [cost by its slope](super::Options::slope). NaN is solid.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use gaemi::volume::{Options, SliceOptions, Volume};
    ///
    /// let flat = Volume::from_fn([1, 1, 2], |_| true)?;
    /// let ramp = flat.with_heights(&[10.0, 13.0], &SliceOptions::new())?;
    /// let route = ramp.route([0, 0, 0], [0, 0, 1], &Options::new().spacing([4.0]))?;
    /// assert_eq!(route.found().unwrap().length(), 5.0);
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the height of an open cell is beyond ±1e20, and as [`from_slice`](Self::from_slice).
    pub fn with_heights<T: Cost>(
        mut self,
        heights: &[T],
        options: &SliceOptions,
    ) -> Result<Self, Error> {
        let open_count = self.open_count();
        self.heights = Some(self.copy(heights, Meaning::Heights, options)?);
        // The costs must be infinite at the cells that have just become solid.
        let options = SliceOptions { is_fortran_order: false, ..options.clone() };
        match self.costs.clone().filter(|_| self.open_count() < open_count).as_deref() {
            Some(Costs::Single(costs)) => self.with_costs(costs, &options),
            Some(Costs::Double(costs)) => self.with_costs(costs, &options),
            None => Ok(self),
        }
    }

    /// Returns a copy of `values` in the narrowest type that holds them. Cells without one become
    /// solid.
    fn copy<T: Cost>(
        &mut self,
        values: &[T],
        meaning: Meaning,
        options: &SliceOptions,
    ) -> Result<Arc<Costs>, Error> {
        check_len(self.shape(), values.len())?;
        Ok(Arc::new(if are_all_single(values, &options.hook)? {
            Costs::Single(self.stored(values, meaning, options, |value| value as f32)?)
        } else {
            Costs::Double(self.stored(values, meaning, options, |value| value)?)
        }))
    }

    fn stored<T: Cost, Stored: Pod + Into<f64>>(
        &mut self,
        costs: &[T],
        meaning: Meaning,
        options: &SliceOptions,
        narrow: impl Fn(f64) -> Stored + Copy,
    ) -> Result<Zeroed<Stored>, Error> {
        let mut stored = Zeroed::new(costs.len())?;
        let mut meter = options.hook.meter("copying", costs.len() as u64);
        let convert = |cost: T| narrow(cost.into());
        if options.is_fortran_order {
            copy_from_fortran_order(self.shape(), costs, &mut stored, convert, &mut meter)?;
        } else {
            for batch in batches(costs.len()) {
                meter.advance(batch.len())?;
                for (to, &from) in stored[batch.clone()].iter_mut().zip(&costs[batch]) {
                    *to = convert(from);
                }
            }
        }

        let mut meter = options.hook.meter("checking", costs.len() as u64);
        // Each meaning gets a loop of its own, which is vectorised.
        dispatch!(_simd => match meaning {
            Meaning::Costs => self.match_solid_cells(&mut stored, Meaning::Costs, narrow, &mut meter),
            Meaning::Heights => {
                self.match_solid_cells(&mut stored, Meaning::Heights, narrow, &mut meter)
            }
        })?;
        Ok(stored)
    }

    /// Makes the bits and the values agree on which cells are solid, and refuses a wrong value.
    #[inline(always)]
    fn match_solid_cells<Stored: Pod + Into<f64>>(
        &mut self,
        values: &mut [Stored],
        meaning: Meaning,
        narrow: impl Fn(f64) -> Stored,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let given_shape = self.shape();
        let row_words = self.row_words();
        let mut first = 0;
        let rows = self.words.chunks_mut(row_words).zip(values.chunks_mut(self.shape[2]));
        for (words, row) in rows {
            for (word, values) in words.iter_mut().zip(row.chunks_mut(WORD_BITS)) {
                let mut open = 0;
                let mut wrong = 0;
                for (bit, &value) in values.iter().enumerate() {
                    open |= u32::from(meaning.is_open(value.into())) << bit;
                    wrong |= u32::from(meaning.is_wrong(value.into())) << bit;
                }
                *word &= open;
                if *word & wrong != 0 {
                    let bit = (*word & wrong).trailing_zeros() as usize;
                    let cell = shape::cell_at(given_shape, first + bit);
                    return Err(meaning.error(cell, values[bit].into()));
                }
                for (bit, value) in values.iter_mut().enumerate() {
                    *value = narrow(meaning.as_stored((*value).into(), (*word >> bit) & 1 != 0));
                }
                first += values.len();
                meter.advance(values.len())?;
            }
        }
        Ok(())
    }
}

impl Meaning {
    #[inline(always)]
    fn is_open(self, value: f64) -> bool {
        match self {
            Self::Costs => value.is_finite(),
            Self::Heights => !value.is_nan(),
        }
    }

    #[inline(always)]
    fn is_wrong(self, value: f64) -> bool {
        match self {
            Self::Costs => value < 0.0,
            Self::Heights => value.abs() > MAX_HEIGHT,
        }
    }

    fn error(self, cell: [usize; 3], value: f64) -> Error {
        match self {
            Self::Costs => Error::NegativeCost { cell, cost: value },
            Self::Heights => Error::Height { cell, height: value },
        }
    }

    #[inline(always)]
    fn as_stored(self, value: f64, is_open: bool) -> f64 {
        match self {
            // `abs` turns -0 into 0.
            Self::Costs if is_open => value.abs().min(MAX_STORED_COST),
            Self::Costs => f64::INFINITY,
            Self::Heights if is_open => value,
            Self::Heights => 0.0,
        }
    }
}

/// Returns true if `f32` holds every cost exactly.
fn are_all_single<T: Cost>(costs: &[T], hook: &Hook) -> Result<bool, Error> {
    if size_of::<T>() == size_of::<f32>() {
        return Ok(true);
    }
    let is_single = |cost: f64| (f64::from(cost as f32) == cost) | cost.is_nan();
    let mut meter = hook.meter("checking", costs.len() as u64);
    for batch in costs.chunks(BATCH) {
        // `count` vectorises, and `all` does not.
        if batch.iter().filter(|&&cost| is_single(cost.into())).count() < batch.len() {
            return Ok(false);
        }
        meter.advance(batch.len())?;
    }
    Ok(true)
}

/// Copies an array from Fortran order to C order.
fn copy_from_fortran_order<From: Copy, To>(
    shape: [usize; 3],
    from: &[From],
    to: &mut [To],
    convert: impl Fn(From) -> To,
    meter: &mut Meter,
) -> Result<(), Error> {
    // Blocks span the first and the last axis, so a 2D grid's two axes must be those.
    let [floors, rows, columns] = match shape {
        [1, height, width] | [height, width, 1] => [height, 1, width],
        _ => shape,
    };
    for row in 0..rows {
        for top in (0..floors).step_by(SQUARE_SIDE) {
            for left in (0..columns).step_by(SQUARE_SIDE) {
                let square_floors = top..floors.min(top + SQUARE_SIDE);
                let square_columns = left..columns.min(left + SQUARE_SIDE);
                meter.advance(square_floors.len() * square_columns.len())?;
                for floor in square_floors {
                    for column in square_columns.clone() {
                        let cost = from[(column * rows + row) * floors + floor];
                        to[(floor * rows + row) * columns + column] = convert(cost);
                    }
                }
            }
        }
    }
    Ok(())
}
