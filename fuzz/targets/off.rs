//! OFF meshes, text and binary.

#![no_main]

use gaemi_fuzz::{check_mesh, if_format};
use libfuzzer_sys::Corpus;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| -> Corpus {
    let is_off = bytes.windows(3).take(4).any(|word| word == b"OFF");
    if_format(is_off, || check_mesh(bytes))
});
