//! The shortest walk that wins a level.
//!
//! The problem contains the travelling salesman's, so it is solved by branch and bound. The graph of
//! rooms rejects what cannot be won. A greedy walk and a minimum spanning tree then bound the answer in
//! about linear time, and are often equal. If not, A* closes the gap on a small graph.
//!
//! | File | Job |
//! |---|---|
//! | [`branch_and_bound`] | runs the stages, and keeps the best walk and the lower bound |
//! | [`walker`], [`breadth_first`] | walk on cells: the upper bound, the final route, and a walk that gets stuck |
//! | [`spanning_tree`] | the first lower bound |
//! | [`site_graph`], [`sites`] | shrink the level to a weighted graph |
//! | [`astar`], [`dijkstra`] | the search over states, and its moves |
//! | [`heuristic`], [`landmarks`], [`bridges`], [`loops`] | A*'s lower bound on the steps left |
//! | [`detours`] | a dominance rule that drops states |
//! | [`exhaustive`] | the last resort: a plain search of every state |
//!
//! A *site* is a node of the small graph: the start, a spot, or a fork.

mod astar;
mod branch_and_bound;
mod breadth_first;
mod bridges;
mod detours;
mod dijkstra;
mod exhaustive;
mod heuristic;
mod landmarks;
mod loops;
mod site_graph;
mod sites;
mod spanning_tree;
mod walker;

pub(super) use branch_and_bound::find_route;
pub(super) use walker::stuck_route;
