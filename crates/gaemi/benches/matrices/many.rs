//! Many sources on a cortex: matrices, territories, and queries with one start.

use std::cell::LazyCell;
use std::time::Instant;

use gaemi::Error;
use gaemi::surface::{Field, Location, Mesh, Options};
use gaemi_testkit::Rng;
use gaemi_testkit::bench::{is_wanted, timed};
use gaemi_testkit::soup::Soup;

use crate::cortex::cortex;
use crate::peer::{PEER_ERROR, Peers};
use crate::table::{Baseline, Target, assert_agree, print_row};

/// The levels of subdivision for 2,562, 10,242 and 163,842 vertices.
const TINY_LEVELS: usize = 4;
const SMALL_LEVELS: usize = 5;
const LARGE_LEVELS: usize = 7;

/// So many rows are compared with the peer's, and stand for its full matrix.
const PEER_ROWS: usize = 20;
/// A sparse matrix has at most so many rows, which only the largest mesh exceeds.
const SPARSE_ROWS: usize = 20_000;
const TERRITORY_COUNT: usize = 200;
const QUERY_COUNT: usize = 500;
const OUR_ERROR: f64 = 1e-9;

/// Work on two threads is 1.8 times as fast as on one, or better.
const TWO_THREADS: Target = Target::TimesAsFast(1.8);

struct Cortex {
    soup: Soup,
    mesh: Mesh,
    vertices: Vec<usize>,
}

pub(crate) fn measure(peers: &Peers) {
    let small = &LazyCell::new(|| Cortex::new(SMALL_LEVELS));
    let large = &LazyCell::new(|| Cortex::new(LARGE_LEVELS));
    let row = |task: &str, measure: &dyn Fn(&str)| {
        if is_wanted(task) {
            measure(task);
        }
    };
    row("all pairs within a radius, 100 a vertex, 10,000 vertices", &|task| {
        within_beside_peer(task, peers, small, 100);
    });
    // The peer has no call for only some of these rows, and would take minutes on a larger mesh.
    row("all pairs within a radius, 500 a vertex, 2,500 vertices", &|task| {
        within_beside_peer(task, peers, &Cortex::new(TINY_LEVELS), 500);
    });
    row("pairs within a radius, 100 a vertex, 160,000 vertices", &|task| {
        growth(task, small, large)
    });
    row("points within a radius, 100 a vertex", &|task| within_to_points(task, small));
    row("full matrix of 10,000 vertices", &|task| full_beside_peer(task, peers, small));
    row("two threads, sparse", &|task| within_on_two_threads(task, small));
    row("two threads, dense", &|task| full_on_two_threads(task, &Cortex::new(TINY_LEVELS)));
    row("nearest sources", &|task| nearest_sources(task, large));
    row("500 queries with one start", &|task| shared_start(task, small));
}

fn within_beside_peer(task: &str, peers: &Peers, cortex: &Cortex, count: usize) {
    let radius = cortex.radius_for(count);
    let (_, seconds) = timed(|| cortex.all_within(radius, 1));
    let sample = cortex.sample(PEER_ROWS);
    let theirs = peers.run(&cortex.soup, "within", radius, &sample);

    let mut ours = Vec::new();
    let options = Options::new().max_distance(radius);
    let outcome = cortex.mesh.within(&locations(&sample), &cortex.vertices, &options, |entries| {
        let mut row = vec![f64::INFINITY; cortex.vertices.len()];
        for &(column, distance) in entries {
            row[column] = distance;
        }
        ours.extend(row);
        Ok::<_, Error>(())
    });
    outcome.unwrap().found().unwrap();
    assert_agree(task, &ours, &theirs.rows.concat(), PEER_ERROR);
    let baseline = Baseline { name: "tvb-gdist", seconds: theirs.seconds };
    print_row(task, seconds, &baseline, Target::TimesAsFast(12.0));
}

fn within_to_points(task: &str, cortex: &Cortex) {
    let radius = cortex.radius_for(100);
    let (_, vertex_seconds) = timed(|| cortex.all_within(radius, 1));
    let rng = &mut Rng::with_seed(1);
    let points: Vec<_> = cortex.vertices.iter().map(|_| cortex.soup.any_point(rng).1).collect();
    let sources = locations(&cortex.vertices);
    let options = Options::new().max_distance(radius).threads(1);
    let (last_row, seconds) = timed(|| {
        let mut last_row = Vec::new();
        let targets = points.iter().copied().map(Location::Point);
        let outcome = cortex.mesh.within_locations(&sources, targets, &options, |row| {
            row.clone_into(&mut last_row);
            Ok::<_, Error>(())
        });
        outcome.unwrap().found().unwrap();
        last_row
    });
    for (column, distance) in last_row {
        let route = cortex.mesh.route(sources[sources.len() - 1], points[column], &options);
        assert_agree(task, &[distance], &[route.unwrap().found().unwrap().length()], OUR_ERROR);
    }
    let baseline = Baseline { name: "vertices as targets", seconds: vertex_seconds };
    print_row(task, seconds, &baseline, Target::TimesAsLong(3.0));
}

/// The times are for a million entries, so that a radius that is a little off does not count.
fn growth(task: &str, small: &Cortex, large: &Cortex) {
    let [small_seconds, large_seconds] = [small, large].map(|cortex| {
        let radius = cortex.radius_for(100);
        let (digest, seconds) = timed(|| cortex.all_within(radius, 1));
        seconds / digest.entries as f64 * 1e6
    });
    let baseline =
        Baseline { name: "10,000 vertices, for a million pairs", seconds: small_seconds };
    print_row(task, large_seconds, &baseline, Target::TimesAsLong(1.5));
}

fn full_beside_peer(task: &str, peers: &Peers, cortex: &Cortex) {
    let sample = cortex.sample(PEER_ROWS);
    let mut ours = vec![Vec::new(); PEER_ROWS];
    let mut sources = cortex.vertices.iter();
    let keep_sample = |row: &[f64]| {
        let source = sources.next();
        for (kept, _) in ours.iter_mut().zip(&sample).filter(|(_, vertex)| Some(*vertex) == source)
        {
            *kept = row.to_vec();
        }
        Ok::<_, Error>(())
    };
    // It takes a minute, so it is timed only once.
    let start = Instant::now();
    let options = Options::new().threads(1);
    let all = locations(&cortex.vertices);
    cortex.mesh.matrix(&all, &cortex.vertices, &options, keep_sample).unwrap().found().unwrap();
    let seconds = start.elapsed().as_secs_f64();

    let theirs = peers.run(&cortex.soup, "rows", f64::INFINITY, &sample);
    assert_agree(task, &ours.concat(), &theirs.rows.concat(), PEER_ERROR);
    let their_seconds = theirs.seconds * cortex.vertices.len() as f64;
    let baseline = Baseline { name: "tvb-gdist, from a sample", seconds: their_seconds };
    print_row(task, seconds, &baseline, Target::TimesAsFast(30.0));
}

fn within_on_two_threads(task: &str, cortex: &Cortex) {
    let radius = cortex.radius_for(100);
    on_two_threads(task, |threads| cortex.all_within(radius, threads));
}

fn full_on_two_threads(task: &str, cortex: &Cortex) {
    on_two_threads(task, |threads| cortex.full_matrix(threads));
}

fn on_two_threads<T: PartialEq>(task: &str, work: impl Fn(usize) -> T) {
    let (on_one, seconds_on_one) = timed(|| work(1));
    let (on_two, seconds) = timed(|| work(2));
    assert!(on_one == on_two, "{task}: the threads changed the answer");
    print_row(
        task,
        seconds,
        &Baseline { name: "one thread", seconds: seconds_on_one },
        TWO_THREADS,
    );
}

fn nearest_sources(task: &str, cortex: &Cortex) {
    let sources = cortex.sample(TERRITORY_COUNT);
    let options = Options::new().threads(1);
    let (plain, plain_seconds) = timed(|| cortex.field(&sources, &options));
    let (field, seconds) = timed(|| cortex.field(&sources, &options.clone().nearest(true)));
    assert_agree(task, field.distances(), plain.distances(), 0.0);
    for vertex in cortex.vertices.iter().copied().step_by(1000) {
        let [from, to] =
            [sources[field.nearest_source(vertex).unwrap()], vertex].map(Location::Vertex);
        let route = cortex.mesh.route(from, to, &Options::new()).unwrap().found().unwrap();
        assert_agree(task, &[route.length()], &[field.distances()[vertex]], OUR_ERROR);
    }
    let baseline = Baseline { name: "a field without them", seconds: plain_seconds };
    print_row(task, seconds, &baseline, Target::TimesAsLong(1.2));
}

fn shared_start(task: &str, cortex: &Cortex) {
    let goals = cortex.sample(QUERY_COUNT);
    let pairs: Vec<_> = goals.iter().map(|&goal| [0, goal].map(Location::Vertex)).collect();
    let options = Options::new().threads(1);
    let (field, field_seconds) = timed(|| cortex.field(&[0], &options));
    let (lengths, seconds) = timed(|| cortex.mesh.distances(&pairs, &options).unwrap());
    let expected: Vec<_> = goals.iter().map(|&goal| field.distances()[goal]).collect();
    assert_agree(task, &lengths.found().unwrap(), &expected, OUR_ERROR);
    let baseline = Baseline { name: "one field", seconds: field_seconds };
    print_row(task, seconds, &baseline, Target::TimesAsLong(1.5));
}

fn locations(vertices: &[usize]) -> Vec<Location> {
    vertices.iter().copied().map(Location::Vertex).collect()
}

/// Enough of a sparse matrix to tell it from another.
#[derive(Default, PartialEq)]
struct Digest {
    entries: usize,
    sum: f64,
}

impl Cortex {
    fn new(levels: usize) -> Self {
        let soup = cortex(levels);
        let mesh = Mesh::new(&soup.points, &soup.triangles).unwrap();
        let vertices = (0..soup.points.len()).collect();
        Self { soup, mesh, vertices }
    }

    /// Random vertices. A longer sample begins with a shorter one.
    fn sample(&self, count: usize) -> Vec<usize> {
        let mut rng = Rng::with_seed(1);
        (0..count).map(|_| rng.usize(..self.vertices.len())).collect()
    }

    fn field(&self, sources: &[usize], options: &Options) -> Field {
        self.mesh.field(locations(sources), options).unwrap().found().unwrap()
    }

    /// The radius within which a vertex has about `count` others.
    fn radius_for(&self, count: usize) -> f64 {
        /// In square millimetres: about twice the area of the surface.
        const AREA: f64 = 150_000.0;
        // A disc of this radius holds several times the count.
        let searched = (AREA * count as f64 / self.vertices.len() as f64).sqrt();
        let mut distances = Vec::new();
        for source in self.sample(PEER_ROWS) {
            distances.extend(
                self.field(&[source], &Options::new().max_distance(searched)).into_distances(),
            );
        }
        // It lies between two distances, so that rounding cannot decide whether one is within it.
        distances.sort_unstable_by(f64::total_cmp);
        distances[PEER_ROWS * count].midpoint(distances[PEER_ROWS * count + 1])
    }

    fn all_within(&self, radius: f64, threads: usize) -> Digest {
        let options = Options::new().max_distance(radius).threads(threads);
        let sources = &self.vertices[self.vertices.len().saturating_sub(SPARSE_ROWS)..];
        let mut digest = Digest::default();
        let outcome = self.mesh.within(&locations(sources), &self.vertices, &options, |row| {
            digest.entries += row.len();
            digest.sum += row.iter().map(|&(_, distance)| distance).sum::<f64>();
            Ok::<_, Error>(())
        });
        outcome.unwrap().found().unwrap();
        digest
    }

    fn full_matrix(&self, threads: usize) -> Vec<Vec<f64>> {
        let sources = locations(&self.vertices);
        let mut rows = Vec::new();
        let outcome =
            self.mesh.matrix(&sources, &self.vertices, &Options::new().threads(threads), |row| {
                rows.push(row.to_vec());
                Ok::<_, Error>(())
            });
        outcome.unwrap().found().unwrap();
        rows
    }
}
