//! Maps of the editor Tiled, as described at <https://doc.mapeditor.org/en/stable/reference>.
//!
//! A map, a tileset and a template are each XML or JSON, in any mix. Both are parsed into one
//! model, so that what a file means is worked out only once.
//!
//! | File | Job |
//! |---|---|
//! | `model.rs` | what the files say, as they say it; JSON is deserialized into it |
//! | `xml.rs`, `tmx.rs` | XML to that model |
//! | `properties.rs` | reads custom properties from either |
//! | `data.rs` | decodes and unpacks the cells of a layer |
//! | `library.rs` | loads tilesets and templates, and looks up tiles |
//! | `project.rs` | finds the defaults of classes |
//! | `projection.rs` | relates the screen to the grid |
//! | `object.rs` | works out what an object inherits, and the area that it covers |
//! | `map.rs` | puts the layers together |
//! | `world.rs` | finds the maps of a world, and their positions |

mod data;
mod library;
mod map;
mod model;
mod object;
mod project;
mod projection;
mod properties;
mod tmx;
mod world;
mod xml;

pub(super) use map::{Reader, is_map};
pub(super) use world::maps as maps_of_world;
