//! Many questions about one volume.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::field::{Field, Summary};
use super::grid::Volume;
use super::options::Options;
use super::query::{Phase, Query};
use super::region::Region;
use super::route::Route;
use super::rules::Rules;
use super::searches::Searches;
use super::seeds::Seeds;
use super::shut_in::{End, ShutIn};
use super::sources::Sources;
use super::{corners, flood, nearest, straight};
use crate::holder::Holder;
use crate::progress::{self, Hook};
use crate::{Error, Outcome, Progress, shape};

/// Answers many questions about one volume. It keeps its buffers between them, so a short route
/// through a large volume costs only what it touches. Give each thread its own.
///
/// A question that fails or is cancelled leaves the solver ready for the next.
pub struct Solver<'a> {
    volume: Holder<'a, Volume>,
    rules: Rules,
    hook: Hook,
    searches: Searches,
}

impl Solver<'static> {
    /// As [`new`](Self::new), for a solver that keeps its volume alive. It borrows nothing, so it
    /// can be stored anywhere or sent to another thread.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use std::sync::Arc;
    ///
    /// use gaemi::volume::{Options, Solver, Volume};
    ///
    /// let volume = Arc::new(Volume::from_fn([4, 4, 4], |_| true)?);
    /// let mut solver = Solver::shared(volume, &Options::new())?;
    /// let thread = std::thread::spawn(move || solver.length([0, 0, 0], [3, 3, 3]));
    /// assert_eq!(thread.join().unwrap()?.found(), Some(9.0));
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn shared(volume: Arc<Volume>, options: &Options) -> Result<Self, Error> {
        Self::holding(Holder::Shared(volume), options)
    }
}

impl<'a> Solver<'a> {
    /// Prepares to search `volume` under `options`. Buffers are made when they are first needed.
    ///
    /// # Errors
    /// If the spacing, the greatest distance or the kind of step is not valid.
    pub fn new(volume: &'a Volume, options: &Options) -> Result<Self, Error> {
        Self::holding(Holder::Borrowed(volume), options)
    }

    fn holding(volume: Holder<'a, Volume>, options: &Options) -> Result<Self, Error> {
        let rules = Rules::new(&volume, options)?;
        Ok(Self { volume, rules, hook: options.hook.clone(), searches: Searches::default() })
    }

    /// Makes the `calls` with `hook` in place of the [options' own](Options::on_progress).
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use std::ops::ControlFlow;
    ///
    /// use gaemi::Outcome;
    /// use gaemi::volume::{Options, Solver, Volume};
    ///
    /// let volume = Volume::from_fn([50, 50, 50], |_| true)?;
    /// let mut solver = Solver::new(&volume, &Options::new())?;
    /// let cancel = |_| ControlFlow::Break(());
    /// let outcome = solver.with_progress(cancel, |solver| solver.field([0, 0, 0]))?;
    /// assert!(matches!(outcome, Outcome::Stopped(_)));
    /// assert!(matches!(solver.field([0, 0, 0])?, Outcome::Found(_)));
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    pub fn with_progress<T>(
        &mut self,
        hook: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
        calls: impl FnOnce(&mut Self) -> T,
    ) -> T {
        progress::with_hook(self, |solver| &mut solver.hook, Hook::new(hook), calls)
    }

    /// Finds a shortest route between the nearest pair of cells of `from` and `to`; with costs, a
    /// cheapest one.
    ///
    /// Of equally cheap routes it takes the shortest. If that means comparing more than about
    /// 30,000 cells, as on a wide plain with obstacles, it may take a slightly longer one.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use gaemi::volume::{Options, Solver, Volume};
    ///
    /// let volume = Volume::from_fn([1, 2, 2], |cell| cell != [0, 0, 1])?;
    /// let mut solver = Solver::new(&volume, &Options::new())?;
    /// let route = solver.route([0, 0, 0], [0, 1, 1])?.found().unwrap();
    /// assert_eq!(route.points(), [[0, 0, 0], [0, 1, 0], [0, 1, 1]]);
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    ///
    /// # Errors
    /// If an end is a cell that is solid or outside, a mask of another shape, or a region with no
    /// open cell; if the route costs more than 1e200; or if memory runs out.
    pub fn route(
        &mut self,
        from: impl Into<Region>,
        to: impl Into<Region>,
    ) -> Result<Outcome<Route>, Error> {
        let ends = [from.into(), to.into()];
        self.answer(ends, |searches, query, ends| {
            let route = searches.route(query, ends, true)?;
            Ok(route.map(|route| route.into_given(query.volume.orientation)))
        })
    }

    /// Returns the length of the [`route`](Self::route). In a small volume, that is less work.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use gaemi::Outcome;
    /// use gaemi::volume::{Options, Solver, Volume};
    ///
    /// let volume = Volume::from_fn([1, 1, 5], |cell| cell != [0, 0, 3])?;
    /// let mut solver = Solver::new(&volume, &Options::new())?;
    /// assert_eq!(solver.length([0, 0, 0], [0, 0, 2])?, Outcome::Found(2.0));
    /// assert_eq!(solver.length([0, 0, 0], [0, 0, 4])?, Outcome::Unreachable);
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`route`](Self::route).
    pub fn length(
        &mut self,
        from: impl Into<Region>,
        to: impl Into<Region>,
    ) -> Result<Outcome<f64>, Error> {
        if self.rules.step.is_none() {
            return self.cost(from, to);
        }
        Ok(self.route(from, to)?.map(|route| route.length))
    }

    /// Returns the [cost](Route::cost) of the [`route`](Self::route), which is often less work.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use gaemi::Outcome;
    /// use gaemi::volume::{Options, SliceOptions, Solver, Volume};
    ///
    /// let volume = Volume::from_costs([1, 1, 3], &[1.0, 2.0, 7.0], &SliceOptions::new())?;
    /// let mut solver = Solver::new(&volume, &Options::new())?;
    /// assert_eq!(solver.cost([0, 0, 0], [0, 0, 2])?, Outcome::Found(6.0));
    /// assert_eq!(solver.length([0, 0, 0], [0, 0, 2])?, Outcome::Found(2.0));
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`route`](Self::route).
    pub fn cost(
        &mut self,
        from: impl Into<Region>,
        to: impl Into<Region>,
    ) -> Result<Outcome<f64>, Error> {
        self.answer([from.into(), to.into()], |searches, query, ends| {
            Ok(searches.route(query, ends, false)?.map(|route| route.cost))
        })
    }

    /// Finds the distance from the nearest cell of `from` to every cell. The outcome is never
    /// `Unreachable`.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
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
    /// As for [`route`](Self::route), and if a distance is too large for an `f32`.
    pub fn field(&mut self, from: impl Into<Region>) -> Result<Outcome<Field>, Error> {
        self.answer([from.into()], |searches, query, [from]| {
            searches.field(query, Seeds::Region(from)).map(Some)
        })
    }

    /// As [`field`](Self::field), from a list of [`Sources`], which has an example.
    ///
    /// # Errors
    /// As for [`field`](Self::field), but a solid source is an error only if all are.
    pub fn field_from(&mut self, sources: &Sources) -> Result<Outcome<Field>, Error> {
        self.answer([], |searches, query, []| searches.field(query, Seeds::List(sources)).map(Some))
    }

    /// Returns the [summary](Field::summary) of the field from `sources`. With a small
    /// [greatest distance](Options::max_distance), it takes time and memory only for the cells
    /// within it.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use gaemi::volume::{Options, Solver, Sources, Volume};
    ///
    /// let volume = Volume::from_fn([100, 100, 100], |_| true)?;
    /// let mut sources = Sources::new();
    /// sources.push([50, 50, 50])?;
    /// let mut solver = Solver::new(&volume, &Options::new().max_distance(1.0))?;
    /// assert_eq!(solver.field_summary(&sources)?.found().unwrap().reached_count(), 7);
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`field_from`](Self::field_from).
    pub fn field_summary(&mut self, sources: &Sources) -> Result<Outcome<Summary>, Error> {
        self.answer([], |searches, query, []| {
            searches.summary(query, Seeds::List(sources)).map(Some)
        })
    }

    /// Counts the cells that can be reached from `from`, its own included, but stops at `most`. The
    /// outcome is never `Unreachable`.
    ///
    /// # Errors
    /// As for [`route`](Self::route).
    pub fn reachable_count(
        &mut self,
        from: impl Into<Region>,
        most: usize,
    ) -> Result<Outcome<usize>, Error> {
        self.answer([from.into()], |_, query, [from]| {
            flood::reachable_count(query, from, most).map(Some)
        })
    }

    /// Explains why there is no route: finds the end that reaches fewer cells, and how many. The
    /// work grows with that number, not with the cells that the other end reaches.
    ///
    /// It does not check that there is no route. The outcome is never `Unreachable`.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use gaemi::volume::{End, Options, Solver, Volume};
    ///
    /// let volume = Volume::from_fn([1, 1, 9], |cell| cell != [0, 0, 6])?;
    /// let mut solver = Solver::new(&volume, &Options::new())?;
    /// let shut_in = solver.shut_in([0, 0, 0], [0, 0, 8])?.found().unwrap();
    /// assert_eq!((shut_in.end(), shut_in.reachable_count()), (End::Goal, 2));
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`route`](Self::route).
    pub fn shut_in(
        &mut self,
        from: impl Into<Region>,
        to: impl Into<Region>,
    ) -> Result<Outcome<ShutIn>, Error> {
        let ends = [from.into(), to.into()];
        self.answer(ends, |_, query, ends| {
            let count = |end, limit| match end {
                End::Start => flood::reachable_count(query, &ends[0], limit),
                End::Goal => flood::reachable_count(query, &ends[1], limit),
            };
            ShutIn::find(count).map(Some)
        })
    }

    /// Finds whether [cutting corners](Options::cut_corners) would give a route where there is
    /// none. That takes another search, unless the moves have no diagonals or cut corners already.
    ///
    /// It does not check that there is no route. The outcome is never `Unreachable`.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use gaemi::Outcome;
    /// use gaemi::volume::{Moves, Options, Solver, Volume};
    ///
    /// let volume = Volume::from_fn([1, 2, 2], |[_, row, column]| row == column)?;
    /// let mut solver = Solver::new(&volume, &Options::new().moves(Moves::TwentySix))?;
    /// assert_eq!(solver.length([0, 0, 0], [0, 1, 1])?, Outcome::Unreachable);
    /// assert_eq!(solver.cutting_corners_helps([0, 0, 0], [0, 1, 1])?, Outcome::Found(true));
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`route`](Self::route).
    pub fn cutting_corners_helps(
        &mut self,
        from: impl Into<Region>,
        to: impl Into<Region>,
    ) -> Result<Outcome<bool>, Error> {
        let ends = [from.into(), to.into()];
        self.answer(ends, |searches, query, ends| {
            let Some(rules) = query.rules.with_corners_cut() else { return Ok(Some(false)) };
            // The buffers fit only the solver's own rules. Free them before making others.
            *searches = Searches::default();
            let route = Searches::default().route(&mut query.under(&rules), ends, false)?;
            Ok(Some(route.is_some()))
        })
    }

    /// Finds whether [cutting corners](Options::cut_corners) would join `sources` to at least twice
    /// the cells that their field reaches, as on a skeleton. `reached_count` returns the number
    /// of those, and is called only if there are corners to cut.
    ///
    /// It spends about a millisecond and a small share of the field's time, and gives false if that
    /// does not settle it. It also gives false if a source has an initial distance, or if the field
    /// has ended at the [greatest distance](Options::max_distance). The outcome is never
    /// `Unreachable`.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use gaemi::Outcome;
    /// use gaemi::volume::{Moves, Options, Solver, Sources, Volume};
    ///
    /// let volume = Volume::from_fn([1, 9, 9], |[_, row, column]| row == column)?;
    /// let mut sources = Sources::new();
    /// sources.push([0, 0, 0])?;
    /// let mut solver = Solver::new(&volume, &Options::new().moves(Moves::Eight))?;
    /// let field = solver.field_from(&sources)?.found().unwrap();
    /// let widens = solver.cutting_corners_widens(&sources, || field.reached_count())?;
    /// assert_eq!((field.reached_count(), widens), (1, Outcome::Found(true)));
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`field_from`](Self::field_from).
    pub fn cutting_corners_widens(
        &mut self,
        sources: &Sources,
        reached_count: impl FnOnce() -> usize,
    ) -> Result<Outcome<bool>, Error> {
        self.answer([], |_, query, []| {
            corners::cutting_widens(query, sources, reached_count).map(Some)
        })
    }

    /// Finds the open cell that is nearest to `cell` in a straight line, under the spacing. That is
    /// `cell` itself if it is open, and of equally near ones the first in C order. The outcome is
    /// `Unreachable` if every cell is solid.
    ///
    /// The work grows with the distance to the answer, not with the size of the volume.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use gaemi::volume::{Options, Solver, Volume};
    ///
    /// let volume = Volume::from_fn([1, 4, 4], |cell| cell == [0, 1, 0] || cell == [0, 0, 3])?;
    /// let mut solver = Solver::new(&volume, &Options::new().spacing([1.0, 5.0, 1.0]))?;
    /// assert_eq!(solver.nearest_open_cell([0, 0, 0])?.found(), Some([0, 0, 3]));
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `cell` is outside the volume.
    pub fn nearest_open_cell(&mut self, cell: [usize; 3]) -> Result<Outcome<[usize; 3]>, Error> {
        let shape = self.volume.shape();
        if !shape::contains(shape, cell) {
            return Err(Error::Outside { cell, shape });
        }
        let orientation = self.volume.orientation;
        self.answer([], |_, query, []| {
            let nearest = nearest::open_cell(query, orientation.to_stored(cell))?;
            Ok(nearest.map(|cell| orientation.to_given(cell)))
        })
    }

    /// Returns the least straight distance between the centres of a cell of `from` and a cell of
    /// `to`, under the spacing and through any solid cells. A route's
    /// [tortuosity](Route::tortuosity) is measured against it. The outcome is never `Unreachable`.
    ///
    /// A box or a mask counts with all its cells, solid ones too, so two opposite faces are always
    /// the volume's depth apart. One that has no open cell at all does not count. With heights or
    /// on the globe, both ends must be cells, and the distance includes the rise between them.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use gaemi::volume::{Options, Solver, Volume};
    ///
    /// let volume = Volume::from_fn([11, 5, 5], |_| true)?;
    /// let mut solver = Solver::new(&volume, &Options::new().spacing([0.5, 1.0, 1.0]))?;
    /// let distance = solver.straight_distance([0..1, 0..5, 0..5], [10, 2, 2])?;
    /// assert_eq!(distance.found(), Some(5.0));
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`route`](Self::route).
    pub fn straight_distance(
        &mut self,
        from: impl Into<Region>,
        to: impl Into<Region>,
    ) -> Result<Outcome<f64>, Error> {
        let ends = [from.into(), to.into()];
        self.answer(ends, |_, query, ends| straight::distance(query, ends).map(Some))
    }

    /// Checks the `ends`, converts them to the stored axes, and calls `search`, which returns
    /// `None` if there is no route.
    pub(super) fn answer<T, const N: usize>(
        &mut self,
        mut ends: [Region; N],
        search: impl FnOnce(&mut Searches, &mut Query, &[Region; N]) -> Result<Option<T>, Error>,
    ) -> Result<Outcome<T>, Error> {
        let mut query = Query::new(&self.volume, &self.rules, &self.hook);
        let mut meter = query.cell_meter(Phase::Checking);
        let checked =
            ends.iter_mut().try_for_each(|end| end.check_and_permute(query.volume, &mut meter));
        match checked.and_then(|()| search(&mut self.searches, &mut query, &ends)) {
            Ok(Some(answer)) => Ok(Outcome::Found(answer)),
            Ok(None) => Ok(Outcome::Unreachable),
            Err(Error::Cancelled) => Ok(Outcome::stopped(query.lower_bound())),
            Err(error) => Err(error),
        }
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("volume", &*self.volume).finish_non_exhaustive()
    }
}
