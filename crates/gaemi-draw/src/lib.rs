//! Finished answers in, pictures out, for the `gaemi` command, the Python package and the page.
//!
//! **This API is internal** and may change in any release. Only that of the `gaemi` crate is stable.
//!
//! | An answer about | becomes | which is drawn by |
//! |---|---|---|
//! | a [`level`], a [`contest`] problem, or tortuosity | a [`Figure`] | [`svg()`], [`Board`], [`write_figures_png`] or [`Terminal::figure`] |
//! | a [`volume`] or a [`surface`] | an [`Image`] | [`write_png`] or [`Terminal::image`] |
//!
//! [`level`] also has the words of a level's reports.
//! Nothing here searches, opens a file, prints, or looks at the environment.
//!
//! ```
//! use gaemi::format::level::{Legend, read};
//! use gaemi::level::Options;
//! use gaemi_draw::level::{NamedLevel, check_figure};
//! use gaemi_draw::{Framing, Terminal, svg};
//!
//! let contents = read("a@.A>".as_bytes(), &Legend::default())?;
//! let hall = NamedLevel { file: "hall".into(), contents };
//! let answer = hall.contents.check(&Options::new())?;
//!
//! let figure = check_figure(&hall, &answer, Framing::Cropped);
//! assert_eq!(figure.title, "hall: can be won, and a player can never get stuck");
//! assert!(svg(&[&figure], None).starts_with("<svg"));
//! assert!(Terminal::new(80, false).figure(&figure).contains("a @ 1 A >"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod contest;
pub mod level;
pub mod surface;
pub mod text;
pub mod volume;

mod board;
mod figure;
mod palette;
mod raster;
mod round;
mod svg;
mod terminal;
mod vector;
mod view;

pub use board::{Board, BoardFloor};
pub use figure::Figure;
pub use figure::tiles::Framing;
pub use raster::image::Image;
pub use raster::overlay::Overlay;
pub use raster::page::write_png;
pub use raster::shapes::write_figures_png;
pub use svg::svg;
pub use terminal::Terminal;
pub use view::View;
