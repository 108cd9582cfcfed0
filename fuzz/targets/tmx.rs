//! Tiled's maps, tilesets, templates and object types as XML.

#![no_main]

use gaemi_fuzz::{check_tiled, if_format};
use libfuzzer_sys::Corpus;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| -> Corpus {
    if_format(!bytes.starts_with(b"{"), || check_tiled(bytes))
});
