//! From an editor's maps and a legend's selectors to a level.
//!
//! | File | Job |
//! |---|---|
//! | `thing.rs` | what a selector can ask of a tile or an object |
//! | `pick.rs` | finds the things that the selectors pick |
//! | `near_miss.rs` | finds those that they miss only by case or space |
//! | `kinds.rs` | sorts keys, doors and links into kinds |
//! | `lattice.rs` | turns pixels into the editor's cells |
//! | `raster.rs` | finds the cells that a shape covers |
//! | `grid.rs` | the level's box of cells |
//! | `ground.rs` | lays floor and wall |
//! | `build.rs` | runs those steps, and puts the things on their cells |
//! | `sketch.rs` | lays all things on those cells, for a picture that needs no legend |
//! | `source_map.rs` | keeps the editor's terms for each cell, for reports |
//! | `vocabulary.rs` | knows the names that a file has, to find a wrong legend |
//! | `spelling.rs` | says which names are nearly the same |

pub(super) mod build;
mod grid;
mod ground;
mod kinds;
mod lattice;
mod near_miss;
pub(super) mod pick;
pub(super) mod raster;
pub(super) mod sketch;
pub(super) mod source_map;
mod spelling;
mod thing;
pub(super) mod vocabulary;
