//! Distance matrices: one search for each row, on all cores, delivered in order.
//!
//! A search ends at the greatest distance, or as soon as all targets that it can reach have their
//! distances. All that depends on the size of the mesh or on the number of targets is prepared
//! once, in `Columns`, so a sparse row costs only what its search touches.
//!
//! Many rows from vertices are searched over the [saddle vertex graph](super::graph), where `choice`
//! finds that it pays.

mod choice;
mod columns;
mod row;

use self::columns::Columns;
use self::row::{RowSearch, SPARSE_ROW_END};
use super::mesh::{Location, Mesh};
use super::options::{Options, UnusedVertex};
use crate::batch::{self, BatchProgress, Halt};
use crate::{Error, Outcome};

impl Mesh {
    /// Finds the distance from each of `sources` to each of the vertices `targets`. Both lists may
    /// be in any order, and may have repeats. The outcome is never `Unreachable`.
    ///
    /// `each_row` gets one row for each source, in order and on one thread at a time, so the matrix
    /// need not fit in memory. An entry is infinity if there is no route, if it is beyond
    /// [`Options::max_distance`], or if either end is a vertex on no open face.
    ///
    /// A row takes one search, which ends at the farthest target. Many rows first prepare a graph of
    /// up to 1 GiB, where that saves time. The rows are spread over [`Options::threads`], and are the
    /// same on any number. Any of them may call the hook, which counts the rows.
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
        let targets = targets.iter().copied().map(Location::Vertex);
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
        each_row: impl FnMut(&[(usize, f64)]) -> Result<(), E> + Send,
    ) -> Result<Outcome<()>, E> {
        let targets = targets.iter().copied().map(Location::Vertex);
        self.within_locations(sources, targets, options, each_row)
    }

    /// As [`within`](Self::within), where a target may also be a point.
    #[doc(hidden)]
    pub fn within_locations<E: From<Error> + Send>(
        &self,
        sources: &[Location],
        targets: impl Iterator<Item = Location>,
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
    targets: impl Iterator<Item = Location>,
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
    let limit = options.limit(mesh.unit);
    let graph = choice::graph_if_it_pays(mesh, sources, &columns, options)?;

    let progress = BatchProgress::new(&options.hook, "rows", sources.len());
    let new_worker = || {
        let hook = progress.search_hook();
        let mut search = RowSearch::new(mesh, &columns, graph.as_ref(), limit, hook)?;
        let append_row = &append_row;
        Ok(move |&source: &Location, entries: &mut Vec<Entry>| {
            Ok(append_row(&mut search, source, entries)?)
        })
    };
    batch::long_answers_in_order(sources, columns.count, options.threads, new_worker, |entries| {
        let count = deliver(entries).map_err(|error| progress.abandon(error))?;
        Ok(progress.advance(count)?)
    })
}
