//! A level's check and its route, in words and in figures.
//!
//! | File | Job |
//! |---|---|
//! | `report`, `stuck`, `itinerary` | the plain reports of a check and of a route |
//! | `figures` | their drawings |
//! | `findings` | a check with the walk that gets stuck, and its words for programs |
//! | `locks` | the locks that a user names |
//! | `named` | a level's things and places, as its file or its editor calls them |

mod figures;
mod findings;
mod itinerary;
mod locks;
mod named;
mod report;
mod stuck;

pub use figures::{check_figure, route_figure};
pub use findings::{Findings, cause_name, why_name};
pub use itinerary::write_itinerary;
pub use locks::{LockNames, known_locks, lock_name};
pub use named::{Complaint, NamedLevel, pick_level};
pub use report::{Advice, write_report};
