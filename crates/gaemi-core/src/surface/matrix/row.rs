//! One row of a matrix.
//!
//! A thread returns several rows as one flat list of entries, with a sentinel after each row. So a
//! row may be empty, and needs no allocation of its own.

use super::columns::Columns;
use crate::progress::Hook;
use crate::surface::graph::{GraphSearch, SaddleGraph};
use crate::surface::mesh::{Location, Mesh};
use crate::surface::options::UnusedVertex;
use crate::surface::search::WindowSearch;
use crate::surface::topology::SurfacePoint;
use crate::{Error, memory};

/// The sentinels. No distance is NaN, and no column is this large.
const DENSE_ROW_END: f64 = f64::NAN;
pub(super) const SPARSE_ROW_END: (usize, f64) = (usize::MAX, f64::NAN);

/// What one thread needs to find rows.
pub(super) struct RowSearch<'a> {
    mesh: &'a Mesh,
    columns: &'a Columns,
    /// The greatest distance, in the internal unit.
    limit: f64,
    hook: Hook,
    windows: WindowSearch,
    graph: Option<GraphSearch<'a>>,
    /// The column and the length, in the caller's unit, of each path within the limit that the last
    /// search found. A point inside a triangle may have several.
    paths: Vec<(usize, f64)>,
}

impl<'a> RowSearch<'a> {
    pub(super) fn new(
        mesh: &'a Mesh,
        columns: &'a Columns,
        graph: Option<&'a SaddleGraph<'a>>,
        limit: f64,
        hook: Hook,
    ) -> Result<Self, Error> {
        let windows = WindowSearch::new(&mesh.topology)?;
        let graph = graph.map(GraphSearch::new).transpose()?;
        Ok(Self { mesh, columns, limit, hook, windows, graph, paths: Vec::new() })
    }

    pub(super) fn append_dense(
        &mut self,
        source: Location,
        entries: &mut Vec<f64>,
    ) -> Result<(), Error> {
        self.find_paths(source)?;
        let row_start = entries.len();
        memory::reserve(entries, self.columns.count + 1)?;
        entries.resize(row_start + self.columns.count, f64::INFINITY);
        let row = &mut entries[row_start..];
        for &(column, length) in &self.paths {
            row[column] = row[column].min(length);
        }
        entries.push(DENSE_ROW_END);
        Ok(())
    }

    pub(super) fn append_sparse(
        &mut self,
        source: Location,
        entries: &mut Vec<(usize, f64)>,
    ) -> Result<(), Error> {
        self.find_paths(source)?;
        self.paths.sort_unstable_by_key(|&(column, _)| column);
        let shortest = |paths: &[(usize, f64)]| {
            (paths[0].0, paths.iter().map(|&(_, length)| length).fold(f64::INFINITY, f64::min))
        };
        memory::extend(entries, self.paths.chunk_by(|a, b| a.0 == b.0).map(shortest))?;
        memory::push(entries, SPARSE_ROW_END)
    }

    /// Returns the number of windows that the rows of these vertices of the topology take.
    pub(super) fn count_windows(&mut self, vertices: &[u32]) -> Result<usize, Error> {
        let before = self.windows.windows_taken;
        for &vertex in vertices {
            self.find_paths_from(&[self.mesh.topology.at_vertex(vertex)])?;
        }
        Ok(self.windows.windows_taken - before)
    }

    fn find_paths(&mut self, source: Location) -> Result<(), Error> {
        self.find_paths_from(&self.mesh.locate_or_skip(source, UnusedVertex::Skipped)?)
    }

    /// Fills `paths`, over the graph if there is one and `start` is a vertex.
    fn find_paths_from(&mut self, start: &[SurfacePoint]) -> Result<(), Error> {
        let Self { mesh, columns, limit, hook, windows, graph, paths } = self;
        let topology = &mesh.topology;
        paths.clear();
        let mut add_paths = |node: usize, distance: f64| {
            for &(column, offset) in &columns.near_node[node] {
                if distance + offset <= *limit {
                    memory::push(paths, (column, (distance + offset) * mesh.unit))?;
                }
            }
            Ok(())
        };

        if let (Some(graph), [SurfacePoint { edge, is_vertex: true, .. }]) = (graph, start)
            && let Some(mut row) = graph.row(topology.start(*edge), hook)?
        {
            return row.try_for_each(|(node, distance)| add_paths(node as usize, distance));
        }

        let wanted = columns.reachable_from(topology, start);
        windows.field_to(topology, start, *limit, &columns.targets, wanted, hook)?;
        for &vertex in windows.reached() {
            add_paths(vertex as usize, windows.distances()[vertex as usize])?;
        }
        let mut direct = windows.direct_paths();
        direct.try_for_each(|(target, length)| add_paths(topology.points.len() + target, length))
    }
}

#[cfg(test)]
mod tests {
    use gaemi_testkit::Rng;
    use gaemi_testkit::soup::Soup;

    use super::{Columns, Hook, Location, Mesh, RowSearch};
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
            let hook = Hook::default();
            let columns = Columns::new(&mesh, targets.iter().copied(), &hook).unwrap();
            let limit = Options::new().max_distance(max_distance).limit(mesh.unit);
            let mut row = RowSearch::new(&mesh, &columns, None, limit, hook).unwrap();
            row.find_paths(Location::Vertex(0)).unwrap();
            assert!((3..60).contains(&row.windows.reached().len()));
        }
    }
}
