//! Picks the search that suits a question.

use std::fmt;

use super::astar::AStar;
use super::rules::Rules;
use super::wave::Wave;
use super::{Field, Options, Region, Route, Volume, buckets, small};
use crate::progress::{Hook, Meter};
use crate::{Error, Outcome, shape};

/// Answers many questions about one volume. It keeps its buffers between them, so a short route
/// through a large volume costs only what it touches. Give each thread its own.
pub struct Solver<'a> {
    volume: &'a Volume,
    rules: Rules,
    max_distance: f32,
    hook: Hook,
    wave: Option<Box<Wave<'a>>>,
    astar: Option<Box<AStar<'a>>>,
}

impl<'a> Solver<'a> {
    /// Prepares to search `volume` under `options`. Buffers are made when they are first needed.
    ///
    /// # Errors
    /// If the spacing or the greatest distance is not valid.
    pub fn new(volume: &'a Volume, options: &Options) -> Result<Self, Error> {
        Ok(Self {
            volume,
            rules: Rules::new(volume.shape, options)?,
            // Compared as the field holds it, so that three steps of 0.1 lie within 0.3.
            max_distance: options.max_distance as f32,
            hook: options.hook.clone(),
            wave: None,
            astar: None,
        })
    }

    /// Finds a shortest route between the nearest pair of cells of `from` and `to`.
    ///
    /// # Errors
    /// If an end is a cell that is solid or outside, or a region with no open cell, or if memory
    /// runs out.
    pub fn route(
        &mut self,
        from: impl Into<Region>,
        to: impl Into<Region>,
    ) -> Result<Outcome<Route>, Error> {
        let (ends, mut meter) = (self.checked([from.into(), to.into()])?, self.meter());
        let points = match self.try_astar(&ends, &mut meter)? {
            Some(points) => points,
            None => self.wave()?.route(&ends, meter)?,
        };
        Ok(points.map(|points| Route { length: self.rules.measure(&points), points }))
    }

    /// The length of the [`route`](Self::route), which is often less work to find.
    ///
    /// # Errors
    /// As for [`route`](Self::route).
    pub fn length(
        &mut self,
        from: impl Into<Region>,
        to: impl Into<Region>,
    ) -> Result<Outcome<f64>, Error> {
        let (ends, mut meter) = (self.checked([from.into(), to.into()])?, self.meter());
        let steps = match ends.each_ref().map(Region::only_cell) {
            [Some(from), Some(to)] if self.rules.is_uniform() && small::fits(self.volume) => {
                small::steps(self.volume, [from, to]).map_or(Outcome::Unreachable, Outcome::Found)
            }
            _ => match self.try_astar(&ends, &mut meter)? {
                Some(points) => return Ok(points.map(|points| self.rules.measure(&points))),
                None => self.wave()?.steps(&ends, meter),
            },
        };
        Ok(steps.map(|steps| steps as f64 * self.rules.shortest))
    }

    /// Finds the distance from the nearest cell of `from` to every cell. The outcome is never
    /// `Unreachable`.
    ///
    /// ```
    /// use gaemi::volume::{Moves, Options, Solver, Volume};
    ///
    /// let volume = Volume::from_fn([1, 3, 3], |_| true)?;
    /// let options = Options::new().moves(Moves::TwentySix).spacing([1.0, 3.0, 4.0]);
    /// let field = Solver::new(&volume, &options)?.field([0, 0, 0])?.found().unwrap();
    /// assert_eq!(field.distance([0, 2, 1]), Some(8.0));
    /// assert_eq!(field.farthest(), Some(([0, 2, 2], 10.0)));
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`route`](Self::route).
    pub fn field(&mut self, from: impl Into<Region>) -> Result<Outcome<Field>, Error> {
        let ([sources], mut meter) = (self.checked([from.into()])?, self.meter());
        let (shape, limit) = (self.volume.shape, self.max_distance);
        if self.rules.is_uniform() {
            return self.wave()?.field(&sources, limit, meter);
        } else if buckets::fits(&self.rules) {
            return buckets::field(self.volume, &self.rules, &sources, limit, meter);
        }
        let mut field = Field::unreached(shape)?;
        let flooded = self.astar()?.flood(&sources, &mut meter, |cell, distance| {
            let is_within = distance as f32 <= limit;
            if is_within {
                field.distances[shape::index_of(shape, cell)] = distance as f32;
            }
            is_within
        })?;
        Ok(flooded.map(|()| field))
    }

    /// Counts the cells that can be reached from `from`, its own included, but stops at `most`. It
    /// tells which end of a failed route is shut in. The outcome is never `Unreachable`.
    ///
    /// # Errors
    /// As for [`route`](Self::route).
    pub fn reachable_count(
        &mut self,
        from: impl Into<Region>,
        most: usize,
    ) -> Result<Outcome<usize>, Error> {
        let ([sources], mut meter) = (self.checked([from.into()])?, self.meter());
        if self.rules.joins_by_faces() {
            return Ok(self.wave()?.count(&sources, most, meter));
        }
        let mut count = 0;
        let flooded = self.astar()?.flood(&sources, &mut meter, |_, _| {
            count += 1;
            count < most
        })?;
        Ok(flooded.map(|()| count.min(most)))
    }

    /// A* has no rival for steps of different lengths. For equal ones a wave is far cheaper per
    /// cell, but must fill all the space between the ends, so A* gets a fraction of the wave's time
    /// to find an easy way.
    fn try_astar(
        &mut self,
        ends: &[Region; 2],
        meter: &mut Meter,
    ) -> Result<Option<Outcome<Vec<[usize; 3]>>>, Error> {
        const CELLS_PER_TRY: usize = 1024;
        const MOST_TRIES: usize = 1 << 18;
        let budget = match ends.each_ref().map(Region::only_cell) {
            _ if !self.rules.is_uniform() => usize::MAX,
            [Some(from), Some(to)] => {
                let steps: usize = (0..3).map(|axis| from[axis].abs_diff(to[axis])).sum();
                let filled: usize = self.volume.shape.map(|side| side.min(steps)).iter().product();
                2 * steps + MOST_TRIES.min(filled / CELLS_PER_TRY)
            }
            _ => return Ok(None),
        };
        self.astar()?.route(ends, budget, meter)
    }

    fn checked<const N: usize>(&self, ends: [Region; N]) -> Result<[Region; N], Error> {
        ends.iter().try_for_each(|end| end.check(self.volume))?;
        Ok(ends)
    }

    fn meter(&self) -> Meter {
        self.hook.meter("searching", self.volume.cell_count() as u64)
    }

    fn wave(&mut self) -> Result<&mut Wave<'a>, Error> {
        let new = || Wave::new(self.volume, self.rules.shortest).map(Box::new);
        let wave = self.wave.take().map_or_else(new, Ok)?;
        Ok(self.wave.insert(wave))
    }

    fn astar(&mut self) -> Result<&mut AStar<'a>, Error> {
        let new = || AStar::new(self.volume, &self.rules).map(Box::new);
        let astar = self.astar.take().map_or_else(new, Ok)?;
        Ok(self.astar.insert(astar))
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("volume", self.volume).finish_non_exhaustive()
    }
}
