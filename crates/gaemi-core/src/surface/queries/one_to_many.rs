//! The distances from one source to many targets: by A* to each, or by one search to them all.
//!
//! Which is less work depends on the mesh. On flat ground A* explores a thin ellipse, and among
//! folds much of the disc round the source. So the targets get A* one by one, nearest first, which
//! measures the vertices reached per unit of ellipse area at little cost. The remaining targets
//! share one search as soon as
//!
//! `work_done / area_done * remaining_area > shared_work`
//!
//! where `shared_work` estimates a search of the disc out to the farthest target.

use crate::lists::Lists;
use crate::surface::solver::Solver;
use crate::surface::topology::{SurfacePoint, Topology};
use crate::{Error, memory};

/// A shared search to a radius of `r` typical steps costs `DISC_WORK * r^2`, in units of A*'s work
/// for a vertex. The disc has about `2 r^2` vertices. The remaining factor is measured: a disc has
/// more windows per vertex than an ellipse.
const DISC_WORK: f64 = 6.0;

/// A reachable target.
struct Target {
    index: usize,
    /// The straight distance from the source in typical steps, plus one, since no search does less.
    steps: f64,
}

impl Target {
    /// Returns the area that A* explores, up to a factor that depends on the mesh. It is a thin
    /// ellipse, whose width grows at least as the square root of its length.
    fn ellipse_area(&self) -> f64 {
        self.steps * self.steps.sqrt()
    }
}

/// Returns the length to each of `targets` in the caller's unit, with infinity for no route.
pub(super) fn lengths(
    solver: &mut Solver,
    source: &[SurfacePoint],
    targets: &Lists<SurfacePoint>,
) -> Result<Vec<f64>, Error> {
    let mut lengths = memory::filled(targets.len(), f64::INFINITY)?;
    let by_distance = reachable_targets(&solver.mesh.topology, source, targets)?;
    let Some(farthest) = by_distance.last() else { return Ok(lengths) };
    let vertex_count = solver.mesh.topology.points.len() as f64;
    let shared_work = (DISC_WORK * farthest.steps.powi(2)).min(vertex_count);

    let total_area: f64 = by_distance.iter().map(Target::ellipse_area).sum();
    let mut area_done = 0.0;
    let mut work_done = 0.0;
    let mut meter = solver.options.hook.meter("searching", by_distance.len() as u64);
    for (done, target) in by_distance.iter().enumerate() {
        let remaining_area = total_area - area_done;
        if done > 0 && work_done / area_done * remaining_area > shared_work {
            share_search(solver, source, targets, &by_distance[done..], &mut lengths)?;
            break;
        }
        let outcome = solver.find_length(source, &targets[target.index])?;
        lengths[target.index] = outcome.found().unwrap_or(f64::INFINITY);
        // A target in the source's own triangle reaches no vertex, but is not free.
        let work = solver.search.reached().len() + 1;
        area_done += target.ellipse_area();
        work_done += work as f64;
        meter.advance_uneven(1, work)?;
    }
    Ok(lengths)
}

/// Returns the targets in the source's component, nearest first.
fn reachable_targets(
    topology: &Topology,
    source: &[SurfacePoint],
    targets: &Lists<SurfacePoint>,
) -> Result<Vec<Target>, Error> {
    let mut reachable = Vec::new();
    for index in 0..targets.len() {
        let points = &targets[index];
        if let Some(point) = points.iter().find(|point| is_connected(topology, source, point)) {
            let steps = source[0].position.distance(point.position) / topology.typical_step + 1.0;
            memory::push(&mut reachable, Target { index, steps })?;
        }
    }
    reachable.sort_unstable_by(|a, b| a.steps.total_cmp(&b.steps));
    Ok(reachable)
}

fn is_connected(topology: &Topology, source: &[SurfacePoint], point: &SurfacePoint) -> bool {
    source.iter().any(|start| topology.are_connected(start, point))
}

/// Fills in the `lengths` of the `remaining` targets by one search.
fn share_search(
    solver: &mut Solver,
    source: &[SurfacePoint],
    targets: &Lists<SurfacePoint>,
    remaining: &[Target],
    lengths: &mut [f64],
) -> Result<(), Error> {
    let topology = &solver.mesh.topology;
    let mut points = Vec::new();
    let mut indices = Vec::new();
    for target in remaining {
        // A point in another component would keep the search going to its end.
        for point in &targets[target.index] {
            if is_connected(topology, source, point) {
                memory::push(&mut points, *point)?;
                memory::push(&mut indices, target.index)?;
            }
        }
    }
    let distances = solver.search.distances_to(topology, source, points, &solver.options.hook)?;
    for (index, distance) in indices.into_iter().zip(distances) {
        lengths[index] = lengths[index].min(distance * solver.mesh.unit);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use gaemi_testkit::Rng;
    use gaemi_testkit::soup::Soup;

    use crate::surface::{Location, Mesh, Options, Solver};

    const SIDE: usize = 30;

    /// Returns the work of a query from a corner of rough ground to `targets`, divided by that of a
    /// field.
    fn work_in_fields(targets: impl Iterator<Item = usize>) -> f64 {
        let mut noise = Rng::with_seed(1);
        let mut soup = Soup::sheet(&mut noise, SIDE, |x, y| [x as f64, y as f64, 0.0]);
        for point in &mut soup.points {
            point[2] = noise.f64();
        }
        let mesh = Mesh::new(&soup.points, &soup.triangles).unwrap();
        let options = Options::new();
        let mut solver = Solver::new(&mesh, &options).unwrap();
        let source = solver.locate(Location::Vertex(0)).unwrap();
        let targets = mesh.locate_all(targets.map(Location::Vertex), &options).unwrap();
        super::lengths(&mut solver, &source, &targets).unwrap();
        let query_work = solver.windows_taken();
        assert!(solver.field([Location::Vertex(0)]).unwrap().found().is_some());
        query_work as f64 / (solver.windows_taken() - query_work) as f64
    }

    #[test]
    fn many_targets_take_about_one_field() {
        assert!(work_in_fields((0..SIDE * SIDE).step_by(3)) < 1.2);
    }

    #[test]
    fn near_targets_take_a_small_part_of_a_field() {
        assert!(work_in_fields((0..100).map(|target| target % 6)) < 0.1);
    }

    #[test]
    fn one_far_target_among_a_few_near_ones_takes_no_field() {
        assert!(work_in_fields([1, 2, 3, 1, 2, 3, 4, SIDE].into_iter()) < 0.3);
    }
}
