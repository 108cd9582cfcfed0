//! Exact distances over a mesh, by window propagation.
//!
//! This is the algorithm of Chen and Han ("Shortest paths on a polyhedron", 1990), with the
//! priority queue and the filter of Xin and Wang ("Improving Chen and Han's algorithm on the
//! discrete geodesic problem", 2009). It takes any [topology](super::topology), manifold or not.
//!
//! A shortest route is straight once the triangles that it crosses are unfolded into a plane. It
//! bends only at saddles and singular vertices. So the search follows whole bundles of straight
//! rays:
//!
//! 1. A *source* sends a *window* of rays through each edge around it.
//! 2. The nearest window is taken from a queue, and crosses its next triangle. If its rays pass on
//!    both sides of the apex, it gives that vertex a distance, and splits in two.
//! 3. A vertex at which routes can bend becomes a *pseudo-source*, and sends out windows of its own.
//! 4. Rays are dropped where a known path through a vertex is shorter. Without that, the windows would
//!    double at every vertex.
//!
//! A field goes on until the queue is empty. A route has a goal, and takes the windows in A* order:
//! by their distance plus the Euclidean distance to the goal. Functions with the parameter
//! `HAS_GOAL` are compiled once for each, so that a field pays nothing for A* or for the turns of
//! trails.
//!
//! Every distance is that of a real route, so rounding can only cost its own size.
//!
//! | File | Holds |
//! |---|---|
//! | `run` | the main loop; start here |
//! | `halves` | the loop of a large field, on two threads |
//! | `sources` | steps 1 and 3 |
//! | `cross`, `lanes` | step 2 |
//! | `filter`, `trim` | step 4 |
//! | `targets` | the distances to many points, and when to stop |
//! | `relax` | what is done with a new distance or a new window |
//! | `state`, `labels`, `queue`, `window` | the data |
//! | `trail`, `trace` | from a length to a polyline |
//! | `arrival`, `tree` | the routes of a field |

mod arrival;
mod cross;
mod filter;
mod halves;
mod labels;
mod lanes;
mod queue;
mod relax;
mod run;
mod sources;
mod state;
mod targets;
mod trace;
mod trail;
mod tree;
mod trim;
mod window;

pub(super) use state::WindowSearch;
pub(super) use targets::Targets;
pub(super) use trace::Waypoint;
#[cfg(test)]
pub(super) use tree::SEARCHED_LEGS;
pub(super) use tree::Tree;
