//! Every search is held to the testkit's plain Dijkstra, on seeded random inputs.
//!
//! A test computes its reference once for each seed, and then runs on every vector back end.

mod any_angle;
mod building;
mod cancelling;
mod corners;
mod cost_limits;
mod costs;
mod ends;
mod fields;
mod inputs;
mod landscape;
mod orientations;
mod probes;
mod routes;
mod shortcuts;
mod threads;
mod ties;
mod tortuosity;
mod world;
