//! STL meshes, text and binary.

#![no_main]

use gaemi_fuzz::{check_mesh, if_format};
use libfuzzer_sys::Corpus;

/// A binary file has no signature, but a header of this many bytes.
const HEADER_LEN: usize = 84;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| -> Corpus {
    let is_stl = bytes.starts_with(b"solid") || (bytes.len() >= HEADER_LEN && bytes.contains(&0));
    if_format(is_stl, || check_mesh(bytes))
});
