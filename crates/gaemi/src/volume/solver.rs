//! Picks the search that suits a question.

use std::fmt;

use super::wave::Wave;
use super::{Options, Region, Route, Volume, small};
use crate::{Error, Outcome};

/// Answers many questions about one volume. It keeps its buffers between them, so a short route
/// through a large volume costs only what it touches. Give each thread its own.
pub struct Solver<'a> {
    volume: &'a Volume,
    options: Options,
    wave: Option<Wave<'a>>,
}

impl<'a> Solver<'a> {
    /// Prepares to search `volume` under `options`. Buffers are made when they are first needed.
    ///
    /// # Errors
    /// If the options are not valid.
    pub fn new(volume: &'a Volume, options: &Options) -> Result<Self, Error> {
        Ok(Self { volume, options: options.clone(), wave: None })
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
        let ends = self.checked([from.into(), to.into()])?;
        let hook = self.options.hook.clone();
        let points = self.wave()?.route(&ends, &hook)?;
        Ok(points.map(|points| Route { length: (points.len() - 1) as f64, points }))
    }

    /// The length of the [`route`](Self::route), without the work of tracing it.
    ///
    /// # Errors
    /// As for [`route`](Self::route).
    pub fn length(
        &mut self,
        from: impl Into<Region>,
        to: impl Into<Region>,
    ) -> Result<Outcome<f64>, Error> {
        let ends = self.checked([from.into(), to.into()])?;
        let steps = match ends.each_ref().map(Region::only_cell) {
            [Some(from), Some(to)] if small::fits(self.volume) => {
                small::steps(self.volume, [from, to]).map_or(Outcome::Unreachable, Outcome::Found)
            }
            _ => {
                let hook = self.options.hook.clone();
                self.wave()?.steps(&ends, &hook)
            }
        };
        Ok(steps.map(|steps| steps as f64))
    }

    fn checked(&self, ends: [Region; 2]) -> Result<[Region; 2], Error> {
        ends.iter().try_for_each(|end| end.check(self.volume))?;
        Ok(ends)
    }

    fn wave(&mut self) -> Result<&mut Wave<'a>, Error> {
        let wave = self.wave.take().map_or_else(|| Wave::new(self.volume), Ok)?;
        Ok(self.wave.insert(wave))
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut solver = f.debug_struct("Solver");
        solver.field("volume", self.volume).field("options", &self.options).finish_non_exhaustive()
    }
}
