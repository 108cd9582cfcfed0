//! Breadth-first search with six equal steps, 512 cells at a time, for volumes of any size.
//!
//! A tile of 8 x 8 x 8 cells is one vector of bits, so a step of all its frontier cells is a few
//! shifts. A route is sought from both ends (bidirectional search), always moving the cheaper
//! frontier. That also makes quick work of an end that is shut in: its side runs out first.
//!
//! | File | Holds |
//! |---|---|
//! | [`search`] | the calls, and the loops over steps |
//! | [`frontier`], [`seed`] | one side's frontier and a step of it; its first cells |
//! | [`layout`], [`tiles`], [`cut`] | how tiles are numbered, their state, and their bits from a volume |
//! | [`recorder`] | what is told of each cell reached: [`trail`] for a route, [`paint`] for a field |

mod cut;
mod frontier;
mod layout;
mod paint;
mod recorder;
mod search;
mod seed;
mod tiles;
mod trail;

pub(super) use search::BreadthFirst;
