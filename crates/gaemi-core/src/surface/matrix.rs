//! Distance matrices: one search for each row, on all cores, delivered in order.
//!
//! A search ends at the greatest distance, or as soon as all targets that it can reach have their
//! distances. All that depends on the size of the mesh or on the number of targets is prepared
//! once, in `Columns`, so a sparse row costs only what its search touches.
//!
//! A thread returns several rows as one flat list of entries, with a sentinel after each row. So a
//! row may be empty, and needs no allocation of its own.

use super::mesh::{Location, Mesh};
use super::options::{Options, UnusedVertex};
use super::search::WindowSearch;
use super::topology::{SurfacePoint, Topology, UNUSED};
use crate::batch::{self, BatchProgress, Halt};
use crate::lists::Lists;
use crate::progress::Hook;
use crate::{Error, Outcome, memory};

/// The sentinels. No distance is NaN, and no column is this large.
const DENSE_ROW_END: f64 = f64::NAN;
const SPARSE_ROW_END: (usize, f64) = (usize::MAX, f64::NAN);

impl Mesh {
    /// Finds the distance from each of `sources` to each of the vertices `targets`. Both lists may
    /// be in any order, and may have repeats. The outcome is never `Unreachable`.
    ///
    /// `each_row` gets one row for each source, in order and on one thread at a time, so the matrix
    /// need not fit in memory. An entry is infinity if there is no route, if it is beyond
    /// [`Options::max_distance`], or if either end is a vertex on no open face.
    ///
    /// A row takes one search, which ends at the farthest target. The rows are spread over
    /// [`Options::threads`], and are the same on any number. Any of them may call the hook, which
    /// counts the rows.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use gaemi::surface::Location::Vertex;
    /// use gaemi::surface::{Mesh, Options};
    ///
    /// let mesh = Mesh::new(&[[0., 0., 0.], [4., 0., 0.], [0., 3., 0.]], &[[0, 1, 2]])?;
    /// let mut rows = Vec::new();
    /// let outcome = mesh.matrix(&[Vertex(0), Vertex(2)], &[0, 1, 2], &Options::new(), |row| {
    ///     rows.push(row.to_vec());
    ///     Ok::<_, gaemi::Error>(())
    /// })?;
    /// assert!(outcome.found().is_some());
    /// assert_eq!(rows, [[0.0, 4.0, 3.0], [3.0, 5.0, 0.0]]);
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`route`](Self::route) with any source or target, and the first error of `each_row`.
    /// Both lists are checked before the first row.
    pub fn matrix<E: From<Error> + Send>(
        &self,
        sources: &[Location],
        targets: &[usize],
        options: &Options,
        mut each_row: impl FnMut(&[f64]) -> Result<(), E> + Send,
    ) -> Result<Outcome<()>, E> {
        let deliver = |entries: &[f64]| {
            let rows = entries.chunks_exact(targets.len() + 1);
            let count = rows.len();
            for row in rows {
                each_row(&row[..targets.len()])?;
            }
            Ok(count)
        };
        let append_row =
            |search: &mut RowSearch, source, entries: &mut _| search.append_dense(source, entries);
        batch::outcome_of(find_rows(self, sources, targets, options, append_row, deliver))
    }

    /// As [`matrix`](Self::matrix), but a row has only its finite entries, zeros included: those
    /// within [`Options::max_distance`]. Each is a column, which is an index into `targets`, and a
    /// distance. The columns ascend, as in the compressed sparse row (CSR) layout.
    ///
    /// The time of a row depends on the area that it covers, and not on the size of the mesh.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use gaemi::surface::Location::Vertex;
    /// use gaemi::surface::{Mesh, Options};
    ///
    /// let mesh = Mesh::new(&[[0., 0., 0.], [4., 0., 0.], [0., 3., 0.]], &[[0, 1, 2]])?;
    /// let options = Options::new().max_distance(3.0);
    /// let mut rows = Vec::new();
    /// let outcome = mesh.within(&[Vertex(0), Vertex(1)], &[0, 1, 2], &options, |row| {
    ///     rows.push(row.to_vec());
    ///     Ok::<_, gaemi::Error>(())
    /// })?;
    /// assert!(outcome.found().is_some());
    /// assert_eq!(rows, [vec![(0, 0.0), (2, 3.0)], vec![(1, 0.0)]]);
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`matrix`](Self::matrix).
    pub fn within<E: From<Error> + Send>(
        &self,
        sources: &[Location],
        targets: &[usize],
        options: &Options,
        mut each_row: impl FnMut(&[(usize, f64)]) -> Result<(), E> + Send,
    ) -> Result<Outcome<()>, E> {
        let deliver = |mut entries: &[(usize, f64)]| {
            let mut count = 0;
            // Entries without a sentinel after them belong to a row that ran out of memory.
            while let Some(end) = entries.iter().position(|&(column, _)| column == SPARSE_ROW_END.0)
            {
                each_row(&entries[..end])?;
                entries = &entries[end + 1..];
                count += 1;
            }
            Ok(count)
        };
        let append_row =
            |search: &mut RowSearch, source, entries: &mut _| search.append_sparse(source, entries);
        batch::outcome_of(find_rows(self, sources, targets, options, append_row, deliver))
    }
}

/// Runs `append_row` for each source. `deliver` gets the entries of some rows, in order, and
/// returns the number of those rows.
fn find_rows<Entry: Send, E: Send>(
    mesh: &Mesh,
    sources: &[Location],
    targets: &[usize],
    options: &Options,
    append_row: impl Fn(&mut RowSearch, Location, &mut Vec<Entry>) -> Result<(), Error> + Sync,
    mut deliver: impl FnMut(&[Entry]) -> Result<usize, E> + Send,
) -> Result<(), Halt<E>> {
    options.check()?;
    let mut meter = options.hook.meter("checking", sources.len() as u64);
    for &source in sources {
        mesh.check_location(source, UnusedVertex::Skipped)?;
        meter.advance(1)?;
    }
    let columns = Columns::new(mesh, targets, &options.hook)?;

    let progress = BatchProgress::new(&options.hook, "rows", sources.len());
    let new_worker = || {
        let mut search = RowSearch {
            mesh,
            columns: &columns,
            limit: options.limit(mesh.unit),
            hook: progress.search_hook(),
            search: WindowSearch::new(&mesh.topology)?,
        };
        let append_row = &append_row;
        Ok(move |&source: &Location, entries: &mut Vec<Entry>| {
            Ok(append_row(&mut search, source, entries)?)
        })
    };
    batch::long_answers_in_order(sources, targets.len(), options.threads, new_worker, |entries| {
        let count = deliver(entries).map_err(|error| progress.abandon(error))?;
        Ok(progress.advance(count)?)
    })
}

/// What one thread needs to find rows.
struct RowSearch<'a> {
    mesh: &'a Mesh,
    columns: &'a Columns,
    /// The greatest distance, in the internal unit.
    limit: f64,
    hook: Hook,
    search: WindowSearch,
}

impl RowSearch<'_> {
    fn append_dense(&mut self, source: Location, entries: &mut Vec<f64>) -> Result<(), Error> {
        self.search_from(source)?;
        let vertices = &self.columns.vertices;
        memory::reserve(entries, vertices.len() + 1)?;
        entries.extend(vertices.iter().map(|&vertex| self.distance(vertex)));
        entries.push(DENSE_ROW_END);
        Ok(())
    }

    fn append_sparse(
        &mut self,
        source: Location,
        entries: &mut Vec<(usize, f64)>,
    ) -> Result<(), Error> {
        self.search_from(source)?;
        let row_start = entries.len();
        for &vertex in self.search.reached() {
            let distance = self.distance(vertex);
            if distance.is_finite() {
                for &column in self.columns.of_vertex(vertex) {
                    memory::push(entries, (column, distance))?;
                }
            }
        }
        entries[row_start..].sort_unstable_by_key(|&(column, _)| column);
        memory::push(entries, SPARSE_ROW_END)
    }

    /// Gives each target that is within the limit its final distance.
    fn search_from(&mut self, source: Location) -> Result<(), Error> {
        let topology = &self.mesh.topology;
        let start = self.mesh.locate_or_skip(source, UnusedVertex::Skipped)?;
        let Some(first) = start.first() else {
            // A search without sources clears the last row's distances.
            return self.search.field_to(topology, &[], self.limit, &[], &self.hook);
        };
        if start.iter().all(|point| topology.are_connected(first, point)) {
            let targets = self.columns.reachable_from(topology, first);
            self.search.field_to(topology, &start, self.limit, targets, &self.hook)
        } else {
            // The source lies where components touch. That is too rare to merge their targets for,
            // so search the whole field.
            self.search.field(topology, &start, self.limit, false, &self.hook)?;
            Ok(())
        }
    }

    /// Returns the distance to a `vertex` of the topology, in the caller's unit.
    fn distance(&self, vertex: u32) -> f64 {
        if vertex == UNUSED {
            return f64::INFINITY;
        }
        let distance = self.search.distances()[vertex as usize];
        if distance <= self.limit { distance * self.mesh.unit } else { f64::INFINITY }
    }
}

/// The targets of a matrix, with the indexes that its rows need.
struct Columns {
    /// For each column, its vertex of the topology, or [`UNUSED`].
    vertices: Vec<u32>,
    /// For each vertex of the topology, its columns. Repeats and welding can give it several.
    by_vertex: Lists<usize>,
    /// For each connected component, its vertices that have a column.
    by_component: Lists<SurfacePoint>,
}

impl Columns {
    fn new(mesh: &Mesh, targets: &[usize], hook: &Hook) -> Result<Self, Error> {
        let topology = &mesh.topology;
        let vertex_count = topology.points.len();
        let mut meter = hook.meter("indexing", (targets.len() + vertex_count) as u64);

        let mut vertices = memory::with_capacity(targets.len())?;
        for &target in targets {
            mesh.check_location(Location::Vertex(target), UnusedVertex::Skipped)?;
            vertices.push(mesh.vertex_numbers[target]);
            meter.advance(1)?;
        }
        let columns = vertices.iter().copied().zip(0..).filter(|&(vertex, _)| vertex != UNUSED);
        let by_vertex = Lists::grouped(vertex_count, columns)?;

        let mut points = Vec::new();
        let mut component_count = 0;
        for (vertex, &component) in topology.components.iter().enumerate() {
            component_count = component_count.max(component as usize + 1);
            if !by_vertex[vertex].is_empty() {
                memory::push(&mut points, (component, topology.at_vertex(vertex as u32)))?;
            }
            meter.advance(1)?;
        }
        let by_component = Lists::grouped(component_count, points.iter().copied())?;
        Ok(Self { vertices, by_vertex, by_component })
    }

    /// The columns of a `vertex` of the topology.
    fn of_vertex(&self, vertex: u32) -> &[usize] {
        &self.by_vertex[vertex as usize]
    }

    /// Returns the targets in the component of `start`, each once.
    fn reachable_from(&self, topology: &Topology, start: &SurfacePoint) -> &[SurfacePoint] {
        let component = topology.component(start);
        &self.by_component[component as usize]
    }
}

#[cfg(test)]
mod tests {
    use gaemi_testkit::Rng;
    use gaemi_testkit::soup::Soup;

    use super::{Columns, Hook, Location, Mesh, Options, RowSearch, WindowSearch};

    #[test]
    fn a_row_ends_at_the_limit_or_at_the_farthest_target_that_it_can_reach() {
        let rng = &mut Rng::with_seed(1);
        let mut soup = Soup::sheet(rng, 40, |x, y| [x as f64, y as f64, 0.0]);
        let island = soup.points.len();
        soup.add(&Soup::sheet(rng, 1, |x, y| [x as f64, y as f64, 9.0]));
        let mesh = Mesh::new(&soup.points, &soup.triangles).unwrap();

        let all = Vec::from_iter(0..soup.points.len());
        let few = [3, island, 1];
        for (targets, max_distance) in [(&all[..], 3.0), (&few, 1e3), (&few, f64::INFINITY)] {
            let mut row = RowSearch {
                mesh: &mesh,
                columns: &Columns::new(&mesh, targets, &Hook::default()).unwrap(),
                limit: Options::new().max_distance(max_distance).limit(mesh.unit),
                hook: Hook::default(),
                search: WindowSearch::new(&mesh.topology).unwrap(),
            };
            row.search_from(Location::Vertex(0)).unwrap();
            assert!((3..60).contains(&row.search.reached().len()));
        }
    }
}
