//! A large field, on two threads.
//!
//! Each *half* is a whole search, with labels and a queue of its own. In a round, both take windows of
//! the same bucket. Then each learns the labels that the other has found, and they even out their
//! queues. A label that comes late only lets some useless windows live longer.
//!
//! One thread does the same rounds, one half after the other, so it gives the same field to the bit.

use std::thread;

use super::labels::News;
use super::run::VertexMeter;
use super::state::WindowSearch;
use super::trail::Trails;
use crate::batch::{Pool, thread_count};
use crate::memory::Zeroed;
use crate::surface::topology::Topology;
use crate::{Error, memory};

/// A field is halved once so many windows wait in one bucket, with at least so many vertices reached
/// for each edge on which windows were trimmed.
const MIN_FRONT: usize = 1024;
const VERTICES_PER_TRIMMED_EDGE: usize = 8;

/// A half ends its round after this many windows, so that the hook is called soon enough.
const ROUND_WINDOWS: usize = 1 << 14;

/// A round that begins with fewer windows is not worth handing to another thread.
const MIN_SHARED_WINDOWS: usize = 128;

struct Half<'a> {
    search: &'a mut WindowSearch,
    /// The number of windows and comparisons in its last round.
    effort: Result<usize, Error>,
}

impl WindowSearch {
    /// Returns true if the field has a long front, and does little trimming. Windows trim only those
    /// of their own half.
    pub(super) fn is_worth_halving(&self) -> bool {
        self.queue.current_slot().len() >= MIN_FRONT
            && self.trimmer.touched_count() * VERTICES_PER_TRIMMED_EDGE <= self.labels.reached.len()
    }

    /// Completes the field that it has begun, on up to two of `threads` threads.
    pub(super) fn finish_in_halves(
        &mut self,
        topology: &Topology,
        threads: usize,
        progress: &mut VertexMeter,
    ) -> Result<(), Error> {
        let mut twin = self.empty_twin(topology)?;
        self.labels.news = Some(self.labels.all_as_news()?);
        twin.labels.news = Some(News::default());
        let work = |half: &mut Half| half.effort = half.search.take_round(topology);
        let searches = [&mut *self, &mut twin];
        let result = thread::scope(|scope| {
            let pool = Pool::start(scope, usize::from(thread_count(threads) > 1), &work);
            let mut halves = Vec::from(searches.map(|search| Half { search, effort: Ok(0) }));
            while let Some(windows) = prepare_round(&mut halves, progress)? {
                if windows < MIN_SHARED_WINDOWS {
                    halves.iter_mut().for_each(work);
                } else {
                    pool.run(&mut halves);
                }
            }
            Ok(())
        });
        self.labels.news = None;
        self.windows_taken += twin.windows_taken;
        result?;
        self.trails.append(twin.trails, &mut self.labels.trails, &self.labels.reached)
    }

    fn empty_twin(&self, topology: &Topology) -> Result<Self, Error> {
        let arrivals = self.arrivals.as_ref().map(|arrivals| Zeroed::new(arrivals.len()));
        Ok(Self {
            queue: self.queue.empty_twin(),
            arrivals: arrivals.transpose()?,
            trails: Trails::of_second_half(),
            limit: self.limit,
            ..Self::new(topology)?
        })
    }

    /// Takes windows from the current bucket. Returns the number of windows and comparisons.
    fn take_round(&mut self, topology: &Topology) -> Result<usize, Error> {
        let mut effort = 0;
        let mut buffers = self.take_buffers();
        while effort < ROUND_WINDOWS && self.queue.pop_current(&mut buffers.batch)? {
            self.cross_batch::<false>(topology, None, &mut buffers, |_, more| {
                effort += more;
                Ok(())
            })?;
        }
        self.buffers = Some(buffers);
        Ok(effort)
    }

    /// Takes the labels in the `news` of `other` that are shorter than its own.
    fn learn_from(&mut self, other: &Self, news: &mut News) -> Result<(), Error> {
        if news.is_incomplete {
            return Err(memory::refused::<u32>(news.vertices.len() + news.edges.len()));
        }
        for vertex in news.vertices.drain(..) {
            if self.labels.improve(vertex, other.labels.distance(vertex)) {
                let vertex = vertex as usize;
                self.labels.trails[vertex] = other.labels.trails[vertex];
                if let (Some(own), Some(theirs)) = (&mut self.arrivals, &other.arrivals) {
                    own[vertex] = theirs[vertex];
                }
            }
        }
        for edge in news.edges.drain(..) {
            self.labels.improve_split(edge, *other.labels.split(edge));
        }
        Ok(())
    }
}

/// Reports the last round and sets up the next. Returns about how many windows it begins with, or
/// `None` if the field is complete.
fn prepare_round(halves: &mut [Half], progress: &mut VertexMeter) -> Result<Option<usize>, Error> {
    let effort = halves[0].effort.clone()? + halves[1].effort.clone()?;
    let [Half { search: first, .. }, Half { search: second, .. }] = halves else {
        unreachable!("a field has two halves");
    };
    exchange_labels(first, second)?;
    first.report(progress, effort)?;
    while !first.queue.has_current() && !second.queue.has_current() {
        first.queue.advance();
        second.queue.advance();
        let is_empty = first.queue.is_empty() && second.queue.is_empty();
        if is_empty || first.queue.least_key() > first.limit {
            return Ok(None);
        }
        first.report(progress, 1)?;
    }
    first.queue.share_with(&mut second.queue)?;
    Ok(Some(2 * first.queue.current_slot().len()))
}

fn exchange_labels(first: &mut WindowSearch, second: &mut WindowSearch) -> Result<(), Error> {
    // With the news taken out, what a half learns does not become news in turn.
    let mut of_first = first.labels.news.take().unwrap_or_default();
    let mut of_second = second.labels.news.take().unwrap_or_default();
    second.learn_from(first, &mut of_first)?;
    first.learn_from(second, &mut of_second)?;
    first.labels.news = Some(of_first);
    second.labels.news = Some(of_second);
    Ok(())
}

#[cfg(test)]
mod tests {
    use gaemi_testkit::soup::Soup;
    use gaemi_testkit::{Rng, for_seeds};

    use super::{VertexMeter, WindowSearch, Zeroed};
    use crate::progress::Hook;
    use crate::surface::Mesh;

    fn any_soup(rng: &mut Rng) -> Soup {
        let side = rng.usize(2..16);
        if rng.bool() { Soup::any(rng, side) } else { Soup::any_with_slivers(rng).1 }
    }

    #[test]
    fn a_field_that_is_halved_from_its_start_has_the_same_distances_and_true_routes() {
        for_seeds(200, |rng| {
            let hook = &Hook::default();
            let soup = any_soup(rng);
            let mesh = Mesh::new(&soup.points, &soup.triangles).unwrap();
            let topology = &*mesh.topology;
            let vertices = 0..topology.points.len() as u32;
            let any_vertex = |_| topology.at_vertex(rng.u32(vertices.clone()));
            let sources: Vec<_> = (0..2).map(any_vertex).collect();
            let limit = [f64::INFINITY, 2.0 * topology.longest_edge][rng.usize(..2)];

            let mut search = WindowSearch::new(topology).unwrap();
            search.begin_field(topology, &sources, limit, hook).unwrap();
            search.arrivals = Some(Zeroed::new(vertices.len()).unwrap());
            search.finish_in_halves(topology, 2, &mut VertexMeter::new(topology, hook)).unwrap();
            let tree = search.take_tree(&sources, hook).unwrap().unwrap();

            for vertex in vertices.step_by(5) {
                let goal = [topology.at_vertex(vertex)];
                let length = |source| search.route(topology, &[source], &goal, hook).unwrap();
                let expected = sources.iter().copied().map(length).fold(f64::INFINITY, f64::min);
                if expected >= limit {
                    continue;
                }
                let waypoints = tree.trace(topology, vertex).unwrap();
                let steps = waypoints.array_windows().map(|[a, b]| a.position.distance(b.position));
                for got in [tree.distance(vertex), steps.sum()] {
                    assert!((got - expected).abs() <= 1e-9 * expected + 1e-11, "{got}, {expected}");
                }
            }
        });
    }
}
