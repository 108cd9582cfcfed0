//! Numbers the different tiles of a map, so that a legend is matched once for each of them and
//! not once for each cell.

use std::hash::Hash;

use hashbrown::HashMap;

use super::scene::Attributes;
use crate::Error;
use gaemi_core::memory;

/// The tiles met so far, by whatever `Key` the editor knows them by.
pub(super) struct Palette<Key> {
    indices: HashMap<Key, u32>,
    tiles: Vec<Attributes>,
}

impl<Key: Eq + Hash> Palette<Key> {
    pub(super) fn new() -> Self {
        Self { indices: HashMap::new(), tiles: Vec::new() }
    }

    /// Returns the index of the tile with this `key`. Calls `make` if it is new.
    pub(super) fn index(
        &mut self,
        key: Key,
        make: impl FnOnce() -> Result<Attributes, Error>,
    ) -> Result<u32, Error> {
        /// Tilesets have thousands of tiles. Only random data has so many, and each takes 100 bytes.
        const MAX_TILES: usize = 1 << 20;

        if let Some(&index) = self.indices.get(&key) {
            return Ok(index);
        }
        if self.tiles.len() == MAX_TILES {
            return Err(Error::new(format!(
                "it has too many different tiles; expected at most {MAX_TILES}"
            )));
        }
        let index = self.tiles.len() as u32;
        memory::push(&mut self.tiles, make()?)?;
        self.indices.insert(key, index);
        Ok(index)
    }

    pub(super) fn into_tiles(self) -> Vec<Attributes> {
        self.tiles
    }
}
