//! Decides whether a matrix builds the saddle vertex graph, from the work of a few sample rows.
//!
//! It counts steps and reads no clock, so the same question always gets the same method.

use std::f64::consts::TAU;

use super::columns::Columns;
use super::row::RowSearch;
use crate::batch::BatchProgress;
use crate::surface::graph::{SaddleGraph, Sample, Scene};
use crate::surface::mesh::{Location, Mesh};
use crate::surface::options::Options;
use crate::surface::topology::{Topology, TriangleKind, UNUSED, VertexKind};
use crate::{Error, memory};

/// The graph never takes more memory than this.
const MAX_BYTES: usize = 1 << 30;

const SAMPLE_ROWS: usize = 4;
/// With fewer rows, the samples would be a large part of the work.
const MIN_ROWS: usize = 16 * SAMPLE_ROWS;
/// No samples are taken if the graph needs the legs of more vertices than this for each row.
const MAX_BENDS_PER_ROW: usize = 16;
/// Nor is the scene built, unless the rows would take this many times as long.
const MIN_GAIN_OVER_SCENE: f64 = 8.0;
/// A vertex may have this many crossings for each window of a mean row.
const MAX_CROSSINGS_PER_WINDOW: usize = 32;

// The measured times of the steps, in nanoseconds. Only their ratios matter.
const WINDOW: f64 = 45.0;
const SCENE_PER_TRIANGLE: f64 = 400.0;
const CROSSING: f64 = 15.0;
const LEG: f64 = 100.0;
/// A node, in the search for bounds or in that of a row.
const NODE: f64 = 80.0;
const RELAXATION: f64 = 3.0;

/// Returns the graph, if the rows of `sources` are found sooner with it, and it fits in memory.
pub(super) fn graph_if_it_pays<'a>(
    mesh: &'a Mesh,
    sources: &[Location],
    columns: &'a Columns,
    options: &Options,
) -> Result<Option<SaddleGraph<'a>>, Error> {
    match choose(mesh, sources, columns, options) {
        Err(Error::Memory { .. }) => Ok(None),
        result => result,
    }
}

fn choose<'a>(
    mesh: &'a Mesh,
    sources: &[Location],
    columns: &'a Columns,
    options: &Options,
) -> Result<Option<SaddleGraph<'a>>, Error> {
    let topology = &*mesh.topology;
    // A row from a point takes the general search in any case.
    let rows = memory::collect(sources.iter().filter_map(|&source| match source {
        Location::Vertex(vertex) => Some(mesh.vertex_numbers[vertex]).filter(|&row| row != UNUSED),
        Location::Point(_) => None,
    }))?;
    let scene_bytes = topology.triangles.len().saturating_mul(Scene::BYTES_PER_TRIANGLE);
    if rows.len() < MIN_ROWS || scene_bytes > MAX_BYTES {
        return Ok(None);
    }
    let bends = Bends::of(topology);
    let is_regular = topology.triangles.iter().all(|it| it.kind == TriangleKind::Regular);
    if !is_regular || bends.count / MAX_BENDS_PER_ROW > rows.len() {
        return Ok(None);
    }

    let samples: [u32; SAMPLE_ROWS] =
        std::array::from_fn(|index| rows[rows.len() / (2 * SAMPLE_ROWS) * (2 * index + 1)]);
    let hook = BatchProgress::new(&options.hook, "preparing", topology.points.len()).search_hook();
    let limit = options.limit(mesh.unit);
    let mut search = RowSearch::new(mesh, columns, None, limit, hook.clone())?;
    let windows = search.count_windows(&samples)? / SAMPLE_ROWS;
    drop(search);
    let time_without = WINDOW * windows as f64 * rows.len() as f64;
    if time_without < MIN_GAIN_OVER_SCENE * SCENE_PER_TRIANGLE * topology.triangles.len() as f64 {
        return Ok(None);
    }

    let max_crossings = windows.saturating_mul(MAX_CROSSINGS_PER_WINDOW);
    let scene = Scene::new(topology, &columns.targets, limit, max_crossings, &hook)?;
    let Some(sample) = SaddleGraph::sample(&scene, &samples, &hook)? else { return Ok(None) };
    let max_legs = (MAX_BYTES - scene_bytes) / SaddleGraph::BYTES_PER_LEG;
    let fits = bends.count.saturating_mul(sample.legs / SAMPLE_ROWS) <= max_legs;
    if !fits || time_with_graph(topology, &rows, &bends, &sample) > time_without {
        return Ok(None);
    }
    SaddleGraph::build(scene, max_legs, options.threads, &options.hook)
}

/// The vertices at which a route can bend.
struct Bends {
    count: usize,
    /// The sum of the shares of their legs on which a route can go on.
    onward_shares: f64,
}

impl Bends {
    fn of(topology: &Topology) -> Self {
        let shares = topology.vertex_kinds.iter().filter_map(|&kind| match kind {
            VertexKind::FlatOrConvex => None,
            VertexKind::Saddle { excess } => Some(excess / (TAU + excess)),
            VertexKind::Singular => Some(1.0),
        });
        Self { count: shares.clone().count(), onward_shares: shares.sum() }
    }
}

/// Estimates the time to build the graph, and to find the `rows` over it.
fn time_with_graph(topology: &Topology, rows: &[u32], bends: &Bends, sample: &Sample) -> f64 {
    let [nodes, crossings, legs] =
        [sample.nodes, sample.crossings, sample.legs].map(|sum| sum as f64 / SAMPLE_ROWS as f64);
    let finding_legs = NODE * nodes + CROSSING * crossings + LEG * legs;
    let share_reached = (nodes / topology.points.len() as f64).min(1.0);
    let searching = NODE * nodes + RELAXATION * legs * bends.onward_shares * share_reached;
    let without_legs = rows.iter().filter(|&&vertex| !topology.can_bend_at(vertex)).count();
    (bends.count + without_legs) as f64 * finding_legs + rows.len() as f64 * searching
}
