//! Levels drawn as text, or made in Tiled or LDtk.
//!
//! # Text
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
//!
//! # Editors' files
//!
//! Wherever a legend takes symbols, it takes a selector for these, or a list of selectors.
//! `docs/levels.md` gives their fields, and says which cells a thing covers.
//!
//! ```
//! # #[cfg(feature = "tiled")] {
//! use gaemi::format::level::{self, Legend};
//! use gaemi::level::Tile;
//!
//! let map = r#"<map orientation="orthogonal" width="4" height="1" tilewidth="8" tileheight="8">
//!     <objectgroup name="things">
//!         <object id="1" type="Gate" x="8" y="0" width="16" height="8">
//!             <properties><property name="colour" value="red"/></properties>
//!         </object>
//!     </objectgroup>
//! </map>"#;
//! let legend = Legend::read(r#"
//!     start = { at = [0, 0] }
//!     [locks.card]
//!     door = { class = "Gate", kind = "colour" }
//! "#.as_bytes())?;
//!
//! let levels = level::read_with("map.tmx", &legend, |_| Ok(map.as_bytes()))?;
//! let red = levels[0].legend().lock("card:red").unwrap();
//! assert_eq!(levels[0].level().tile([0, 0, 2]), Tile::Door(red));
//! assert_eq!(levels[0].describe([0, 0, 2], None).unwrap(), "`Gate` (object 1) at x 8, y 0");
//! # }
//! # Ok::<(), gaemi::format::Error>(())
//! ```

mod answers;
mod contents;
mod drawing;
mod editor;
mod folder;
mod legend;
mod links;
mod lock_names;
mod marks;
mod open;
mod read;
// Without the feature, no legend has more than the default's rules.
#[cfg_attr(not(feature = "legend"), allow(dead_code))]
mod role;
mod select;
#[cfg_attr(not(feature = "legend"), allow(dead_code))]
mod selector;
#[doc(hidden)]
pub mod sketch;
#[cfg(test)]
mod tests;
mod text;
#[cfg(feature = "legend")]
mod toml;
mod unknown;
mod unmatched;

#[doc(hidden)]
pub use answers::{CheckAnswer, Field, List, RouteAnswer};
pub use contents::Contents;
pub use folder::levels_among;
pub use legend::Legend;
#[doc(hidden)]
pub use lock_names::{LockNames, UnknownLock};
pub use open::{open_in_memory, open_on_disk};
pub use read::{read, read_joined, read_level, read_path, read_with};
pub use unmatched::Unmatched;
