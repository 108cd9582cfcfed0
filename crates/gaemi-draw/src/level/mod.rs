//! A level's check and its route, in words and in figures.
//!
//! | File | Job |
//! |---|---|
//! | `report`, `stuck`, `itinerary` | the plain reports of a check and of a route |
//! | `figures` | their drawings |
//! | `blame`, `places` | what a drawing sets apart, and its coordinates and maps |
//! | `named` | a level's things and places, as its file or its editor calls them |

mod blame;
mod figures;
mod itinerary;
mod named;
mod places;
mod report;
mod stuck;

pub use figures::{check_figure, plain_figure, route_figure};
pub use itinerary::{itinerary, write_itinerary};
pub use named::{LevelError, NamedLevel};
pub use report::{Advice, headline, write_report};
