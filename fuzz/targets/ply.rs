//! PLY meshes, text and binary.

#![no_main]

use gaemi_fuzz::{check_mesh, if_format};
use libfuzzer_sys::Corpus;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| -> Corpus {
    let is_ply = bytes.starts_with(b"ply");
    if_format(is_ply, || check_mesh(bytes))
});
