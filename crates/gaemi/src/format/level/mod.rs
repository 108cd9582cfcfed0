//! Levels drawn as text.
//!
//! A level is rows of symbols, whose meaning a [`Legend`] gives. An empty line starts the next
//! floor. Short rows and floors are padded with wall, and nothing is de-indented.
//!
//! ```
//! use gaemi::format::level::{self, Legend};
//!
//! let contents = level::read("\n#a.@.A>\n".as_bytes(), &Legend::default())?;
//! assert_eq!(contents.level().shape(), [1, 1, 7]);
//! assert_eq!(contents.place([0, 0, 3]).unwrap().line(), 2);
//! # Ok::<(), gaemi::format::Error>(())
//! ```

mod contents;
mod drawing;
mod editor;
mod legend;
mod links;
mod read;
// Without the feature, no legend has more than the default's rules.
#[cfg_attr(not(feature = "legend"), allow(dead_code))]
mod role;
#[allow(dead_code)]
mod selector;
#[cfg(test)]
mod tests;
mod text;
#[cfg(feature = "legend")]
mod toml;
mod unknown;

pub use contents::Contents;
pub use legend::Legend;
pub use read::read;
