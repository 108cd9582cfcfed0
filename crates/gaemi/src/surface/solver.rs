//! Questions about a mesh, in the caller's terms.

use std::fmt;

use super::mesh::Place;
use super::search::{End, Search};
use super::tolerance::TIE;
use super::{Field, Location, Mesh, Options, Route};
use crate::progress::Meter;
use crate::{Error, Outcome};

/// Answers many questions about one mesh. It keeps its buffers between them, so a short route over a
/// large mesh costs only the area searched. Give each thread its own.
pub struct Solver<'a> {
    mesh: &'a Mesh,
    options: Options,
    search: Search<'a>,
}

impl<'a> Solver<'a> {
    /// Prepares to search `mesh` under `options`.
    ///
    /// # Errors
    /// If the greatest distance is negative or NaN, or if memory runs out.
    pub fn new(mesh: &'a Mesh, options: &Options) -> Result<Self, Error> {
        if !(0.0..=f64::INFINITY).contains(&options.max_distance) {
            let distance = options.max_distance;
            return Err(Error::invalid(format!(
                "the greatest distance is {distance:?}; expected 0 or more"
            )));
        }
        Ok(Self { mesh, options: options.clone(), search: Search::new(&mesh.topology)? })
    }

    /// Finds a shortest route, exact to 1e-9 of its length. There is none if the ends lie on different
    /// parts of the mesh.
    ///
    /// # Errors
    /// If an end is a vertex that does not exist or has a coordinate that is not finite, or if memory
    /// runs out.
    pub fn route(
        &mut self,
        from: impl Into<Location>,
        to: impl Into<Location>,
    ) -> Result<Outcome<Route>, Error> {
        let from = self.mesh.locate(from.into())?;
        Ok(self.search_to(&from, to.into())?.map(|length| {
            let steps = self.search.trace(from[0].point);
            // Adding zero turns -0.0 into 0.0.
            let points =
                steps.iter().map(|&(point, _)| (point * self.mesh.unit + 0.0).into()).collect();
            let faces = steps[..steps.len() - 1].iter().map(|&(_, face)| face as usize).collect();
            Route { length, points, faces }
        }))
    }

    /// The length of the [`route`](Self::route), which is a little less work to find.
    ///
    /// # Errors
    /// As for [`route`](Self::route).
    pub fn length(
        &mut self,
        from: impl Into<Location>,
        to: impl Into<Location>,
    ) -> Result<Outcome<f64>, Error> {
        self.search_to(&self.mesh.locate(from.into())?, to.into())
    }

    /// Finds the distance from the nearest of `sources` to every vertex, up to
    /// [`Options::max_distance`]. The outcome is never `Unreachable`.
    ///
    /// # Errors
    /// As for [`route`](Self::route), and if there is no source.
    pub fn field(
        &mut self,
        sources: impl IntoIterator<Item: Into<Location>>,
    ) -> Result<Outcome<Field>, Error> {
        let mesh = self.mesh;
        let sources = sources
            .into_iter()
            .map(|source| mesh.locate(source.into()))
            .collect::<Result<Vec<_>, _>>()?
            .concat();
        if sources.is_empty() {
            return Err(Error::invalid("a field has no source; expected at least one"));
        }
        // A vertex at the greatest distance is included, however its own was rounded.
        let limit = self.options.max_distance / mesh.unit * (1.0 + TIE);
        if let End::Cancelled(bound) = self.search.field(&sources, limit, self.meter())? {
            return Ok(Outcome::stopped(bound * mesh.unit));
        }
        let distance = |&vertex: &u32| match self.search.distances().get(vertex as usize) {
            Some(&distance) if distance <= limit => distance * mesh.unit,
            _ => f64::INFINITY,
        };
        Ok(Outcome::Found(Field { distances: mesh.inner.iter().map(distance).collect() }))
    }

    fn meter(&self) -> Meter {
        self.options.hook.meter("searching", self.mesh.topology.points.len() as u64)
    }

    fn search_to(&mut self, from: &[Place], to: Location) -> Result<Outcome<f64>, Error> {
        let (to, topology) = (self.mesh.locate(to)?, &self.mesh.topology);
        let part = |place: &Place| topology.parts[topology.side(place.edge).corner as usize];
        if !from.iter().any(|from| to.iter().any(|to| part(from) == part(to))) {
            return Ok(Outcome::Unreachable);
        }
        Ok(match self.search.route(from, &to, self.meter())? {
            End::Done if self.search.length().is_infinite() => Outcome::Unreachable,
            End::Done => Outcome::Found(self.search.length() * self.mesh.unit),
            End::Cancelled(bound) => Outcome::stopped(bound * self.mesh.unit),
        })
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("mesh", self.mesh).finish_non_exhaustive()
    }
}
