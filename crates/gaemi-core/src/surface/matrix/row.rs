//! One row of a matrix.
//!
//! A thread returns several rows as one flat list of entries, with a sentinel after each row. So a
//! row may be empty, and needs no allocation of its own.

use super::columns::Columns;
use crate::progress::Hook;
use crate::surface::mesh::{Location, Mesh};
use crate::surface::options::UnusedVertex;
use crate::surface::search::WindowSearch;
use crate::{Error, memory};

/// The sentinels. No distance is NaN, and no column is this large.
const DENSE_ROW_END: f64 = f64::NAN;
pub(super) const SPARSE_ROW_END: (usize, f64) = (usize::MAX, f64::NAN);

/// What one thread needs to find rows.
pub(super) struct RowSearch<'a> {
    pub(super) mesh: &'a Mesh,
    pub(super) columns: &'a Columns,
    /// The greatest distance, in the internal unit.
    pub(super) limit: f64,
    pub(super) hook: Hook,
    pub(super) search: WindowSearch,
}

impl RowSearch<'_> {
    pub(super) fn append_dense(
        &mut self,
        source: Location,
        entries: &mut Vec<f64>,
    ) -> Result<(), Error> {
        self.search_from(source)?;
        let row_start = entries.len();
        memory::reserve(entries, self.columns.count + 1)?;
        entries.resize(row_start + self.columns.count, f64::INFINITY);
        let row = &mut entries[row_start..];
        self.paths().for_each(|(column, length)| row[column] = row[column].min(length));
        entries.push(DENSE_ROW_END);
        Ok(())
    }

    pub(super) fn append_sparse(
        &mut self,
        source: Location,
        entries: &mut Vec<(usize, f64)>,
    ) -> Result<(), Error> {
        self.search_from(source)?;
        let mut row = memory::collect(self.paths())?;
        row.sort_unstable_by_key(|&(column, _)| column);
        let shortest = |paths: &[(usize, f64)]| {
            (paths[0].0, paths.iter().map(|&(_, length)| length).fold(f64::INFINITY, f64::min))
        };
        memory::extend(entries, row.chunk_by(|a, b| a.0 == b.0).map(shortest))?;
        memory::push(entries, SPARSE_ROW_END)
    }

    /// Gives each target that is within the limit its final distance.
    fn search_from(&mut self, source: Location) -> Result<(), Error> {
        let topology = &self.mesh.topology;
        let start = self.mesh.locate_or_skip(source, UnusedVertex::Skipped)?;
        let wanted = self.columns.reachable_from(topology, &start);
        self.search.field_to(
            topology,
            &start,
            self.limit,
            &self.columns.targets,
            wanted,
            &self.hook,
        )
    }

    /// Returns the column and the length, in the caller's unit, of each path within the limit that
    /// the last search found. A point inside a triangle may have several.
    fn paths(&self) -> impl Iterator<Item = (usize, f64)> {
        let through_vertices = self.search.reached().iter().flat_map(|&vertex| {
            let distance = self.search.distances()[vertex as usize];
            let near = &self.columns.near_vertex[vertex as usize];
            near.iter().map(move |&(column, offset)| (column, distance + offset))
        });
        let direct = self.search.direct_paths();
        through_vertices
            .chain(direct.map(|(target, length)| (self.columns.of_target[target], length)))
            .filter(|&(_, length)| length <= self.limit)
            .map(|(column, length)| (column, length * self.mesh.unit))
    }
}

#[cfg(test)]
mod tests {
    use gaemi_testkit::Rng;
    use gaemi_testkit::soup::Soup;

    use super::{Columns, Hook, Location, Mesh, RowSearch, WindowSearch};
    use crate::surface::Options;

    #[test]
    fn a_row_ends_at_the_limit_or_at_the_farthest_target_that_it_can_reach() {
        let rng = &mut Rng::with_seed(1);
        let mut soup = Soup::sheet(rng, 40, |x, y| [x as f64, y as f64, 0.0]);
        let island = soup.points.len();
        soup.add(&Soup::sheet(rng, 1, |x, y| [x as f64, y as f64, 9.0]));
        let mesh = Mesh::new(&soup.points, &soup.triangles).unwrap();

        let all = Vec::from_iter((0..soup.points.len()).map(Location::Vertex));
        let points = Vec::from_iter((0..1000).map(|_| Location::Point(soup.any_point(rng).1)));
        let few = [3, island, 1].map(Location::Vertex);
        for (targets, max_distance) in
            [(&all[..], 3.0), (&points, 3.0), (&few, 1e3), (&few, f64::INFINITY)]
        {
            let mut row = RowSearch {
                mesh: &mesh,
                columns: &Columns::new(&mesh, targets.iter().copied(), &Hook::default()).unwrap(),
                limit: Options::new().max_distance(max_distance).limit(mesh.unit),
                hook: Hook::default(),
                search: WindowSearch::new(&mesh.topology).unwrap(),
            };
            row.search_from(Location::Vertex(0)).unwrap();
            assert!((3..60).contains(&row.search.reached().len()));
        }
    }
}
